"""The craps layout, as it is printed."""

from functools import lru_cache
from typing import NamedTuple

from bot.pictures.background import Background
from bot.pictures.canvas import GOLD, WHITE, Box, Canvas, railed
from bot.pictures.pieces import draw_die
from games.craps.bets import craps_spots
from games.craps.propositions import FIELD_PAYS
from games.craps.rules import Family, HouseRules

HEIGHT = 830
CLOTH, SHADE, FAINT, SALMON = "#0c6239", "#094d2d", "#5aa37d", "#ff8f80"
NUMBERS = Box(18, 118, 702, 400)
CENTRE = Box(450, 408, 702, 722)
_HEADINGS = {
    "pass": ("PASS LINE", 30, WHITE),
    "come": ("COME", 32, SALMON),
    "dont pass": ("DON'T PASS  -  BAR 12", 20, WHITE),
    "dont come": ("DON'T COME", 20, WHITE),
}
_SHORT = {"any seven": "ANY 7", "any craps": "CRAPS", "split bets": "HORN+", "make em all": "ALL"}
_FACES = {
    **{f"hard {n}": (n // 2, n // 2) for n in (4, 10, 6, 8)},
    "aces": (1, 1),
    "boxcars": (6, 6),
    "ace deuce": (1, 2),
    "yo": (5, 6),
}


class NumberBox(NamedTuple):
    """From the top: the don't side, the printed number, come bets, and place bets on the line below them."""

    behind: Box
    numeral: Box
    come: Box
    place: Box


@lru_cache(maxsize=8)
def number_boxes(rules: HouseRules) -> dict[int, NumberBox]:
    behind = 0 if Family.LAY in rules.not_offered else 0.19
    cuts = (0, behind, behind + 0.22, (behind + 1.22) / 2, 1)
    return {
        point: NumberBox(*(column.part(0, cuts[n], 1, cuts[n + 1]) for n in range(4)))
        for point, column in zip(rules.points, NUMBERS.columns(len(rules.points)), strict=True)
    }


@lru_cache(maxsize=8)
def areas(rules: HouseRules) -> dict[str, Box]:
    """By the name of a bet, or of its group where bets share a box."""
    spots = craps_spots(rules, None)
    if "dont pass" in spots:
        found = {"dont come": Box(18, 408, 158, 492), "come": Box(158, 408, 442, 492), "field": Box(18, 492, 442, 590)}
        found["dont pass"], bigs = Box(18, 654, 442, 722), Box(18, 590, 442, 646)
    else:
        found, bigs = {"come": Box(18, 408, 442, 530), "field": Box(18, 530, 442, 656)}, Box(18, 656, 442, 722)
    found["big 6"], found["big 8"] = bigs.columns(2)
    found["pass"] = Box(18, 730, 702, 812)
    names = ["any seven", "any craps", *_FACES, "split bets", "hops"]
    names += [spot.name for spot in spots.values() if spot.group == "runs"]
    pairs = [names[at : at + 2] for at in range(0, len(names), 2)]
    for pair, row in zip(pairs, CENTRE.rows(len(pairs)), strict=True):
        found |= dict(zip(pair, row.columns(len(pair)), strict=True))
    return found


def chip_room(name: str, box: Box) -> Box:
    """The part of an area where chips leave its name showing."""
    if name in _HEADINGS:
        return Box(box.left + 4, box.top + _HEADINGS[name][1] + 2, box.right - 4, box.bottom - 4)
    if name == "field":
        return Box(box.left + 4, box.top + 52, box.right - 4, box.bottom)
    return box.part(0.42 if name.startswith("big") else 0.55, 0, 1, 1)


@lru_cache(maxsize=4)
def printed(rules: HouseRules) -> Background:
    canvas = railed(HEIGHT, CLOTH)
    for point, boxes in number_boxes(rules).items():
        _print_number(canvas, point, boxes)
    for name, box in areas(rules).items():
        canvas.rectangle(box, SHADE if box.left >= CENTRE.left or "dont" in name else None, WHITE)
        _print_area(canvas, name, box)
    return Background(canvas)


def _print_number(canvas: Canvas, point: int, boxes: NumberBox) -> None:
    if boxes.behind.height:
        canvas.rectangle(boxes.behind, SHADE, WHITE)
        canvas.text(boxes.behind.centre, "DON'T", 19, FAINT)
    canvas.rectangle(Box(*boxes.numeral[:2], *boxes.come[2:]), None, WHITE)
    canvas.rectangle(boxes.place, None, WHITE)
    canvas.text(boxes.numeral.centre, str(point), 54 if boxes.numeral.width > 80 else 46, GOLD)
    canvas.text(boxes.come.centre, "COME", 19, FAINT)
    canvas.text(boxes.place.centre, "PLACE", 19, FAINT)


def _print_area(canvas: Canvas, name: str, box: Box) -> None:
    left, middle = box.left + 6, box.centre[1]
    if name in _FACES:
        for n, face in enumerate(_FACES[name]):
            draw_die(canvas, (left + 14 + 30 * n, middle), 27, face, WHITE, SHADE)
        total = sum(_FACES[name])
        canvas.text(box.at(0.77, 0.5), "HARD" if name.startswith("hard") else str(total), 19, FAINT)
    elif name in _HEADINGS:
        words, size, colour = _HEADINGS[name]
        canvas.text((box.centre[0], box.top + size / 2 + 4), words, size, colour)
    elif name == "field":
        canvas.text((left, box.top + 28), "FIELD", 32, GOLD, "lm")
        cells = Box(box.left + 106, box.top, box.right - 4, box.top + 56).columns(len(FIELD_PAYS))
        for (total, odds), cell in zip(FIELD_PAYS.items(), cells, strict=True):
            if odds > 1:
                canvas.disc(cell.centre, 42, None, GOLD)
            canvas.text(cell.centre, str(total), 27, GOLD if odds > 1 else WHITE)
    else:
        colour = SALMON if name.startswith(("big", "any")) else WHITE
        canvas.text((left, middle), _SHORT.get(name, name.upper()), 28 if name.startswith("big") else 19, colour, "lm")
