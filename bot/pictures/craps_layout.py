"""The craps layout, as it is printed."""

from functools import lru_cache
from typing import NamedTuple

from bot.pictures import heading
from bot.pictures.background import Background
from bot.pictures.canvas import GOLD, LOST, WHITE, Box, Canvas, railed
from bot.pictures.dice import draw_die
from games.craps.bets import craps_spots
from games.craps.propositions import FIELD_PAYS
from games.craps.rules import Family, HouseRules

HEIGHT = 872
CLOTH, SHADE, FAINT, LINE = "#0c6239", "#094d2d", "#62ad86", "#b9d8c3"
NUMBERS = Box(18, heading.HEIGHT, 702, 390)
CENTRE = Box(422, 398, 702, 766)
_HEADINGS = {
    "pass": ("PASS LINE", 24, WHITE),
    "come": ("COME", 26, LOST),
    "dont pass": ("DON'T PASS · BAR 12", 22, WHITE),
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
    """The parts of a number's box, from the top: the don't side, the printed number, come bets and place bets."""

    behind: Box
    numeral: Box
    come: Box
    place: Box


@lru_cache(maxsize=8)
def number_boxes(rules: HouseRules) -> dict[int, NumberBox]:
    # With no don't side there are more numbers, so a come bet's odds go below it.
    cuts = (0, 0, 0.18, 0.6, 1) if Family.LAY in rules.not_offered else (0, 0.22, 0.4, 0.62, 1)
    return {
        point: NumberBox(*(column.part(0, cuts[n], 1, cuts[n + 1]) for n in range(4)))
        for point, column in zip(rules.points, NUMBERS.columns(len(rules.points)), strict=True)
    }


@lru_cache(maxsize=8)
def areas(rules: HouseRules) -> dict[str, Box]:
    """Each printed box, by the name of its bet, or of its group where bets share a box."""
    spots = craps_spots(rules, None)
    if "dont pass" in spots:
        found = {"dont come": Box(18, 398, 168, 494), "come": Box(168, 398, 414, 494), "field": Box(18, 494, 414, 610)}
        found["dont pass"], bigs = Box(18, 674, 414, 766), Box(18, 610, 414, 666)
    else:
        found, bigs = {"come": Box(18, 398, 414, 538), "field": Box(18, 538, 414, 704)}, Box(18, 704, 414, 766)
    found["big 6"], found["big 8"] = bigs.columns(2)
    found["pass"] = Box(18, 772, 702, 858)
    names = ["any seven", "any craps", *_FACES, "split bets", "hops"]
    names += [spot.name for spot in spots.values() if spot.group == "runs"]
    pairs = [names[at : at + 2] for at in range(0, len(names), 2)]
    for pair, row in zip(pairs, CENTRE.rows(len(pairs)), strict=True):
        found |= dict(zip(pair, row.columns(len(pair)), strict=True))
    return found


def chip_room(name: str, box: Box) -> Box:
    """The part of an area where chips leave its name showing."""
    if name in _HEADINGS or name == "field":
        return Box(box.left + 4, box.top + (54 if name == "field" else 28), box.right - 4, box.bottom - 2)
    return Box(box.left + (80 if name.startswith("big") else 72), box.top, box.right, box.bottom)


@lru_cache(maxsize=4)
def printed(rules: HouseRules) -> Background:
    canvas = railed(HEIGHT, CLOTH)
    for point, boxes in number_boxes(rules).items():
        _print_number(canvas, point, boxes)
    for name, box in areas(rules).items():
        canvas.rectangle(box, SHADE if box.left >= CENTRE.left or "dont" in name else None, LINE)
        _print_area(canvas, name, box)
    return Background(canvas)


def _print_number(canvas: Canvas, point: int, boxes: NumberBox) -> None:
    size = 20 if boxes.numeral.width > 80 else 18
    if boxes.behind.height:
        canvas.rectangle(boxes.behind, SHADE, LINE)
        canvas.text(boxes.behind.centre, "DON'T", size, FAINT)
    canvas.rectangle(Box(*boxes.numeral[:2], *boxes.come[2:]), None, LINE)
    canvas.rectangle(boxes.place, None, LINE)
    canvas.text(boxes.numeral.centre, str(point), 46, GOLD)
    canvas.text(boxes.come.centre, "COME", size, FAINT)
    canvas.text(boxes.place.centre, "PLACE", size, FAINT)


def _print_area(canvas: Canvas, name: str, box: Box) -> None:
    left, middle = box.left + 6, box.centre[1]
    if name in _FACES:
        for n, face in enumerate(_FACES[name]):
            draw_die(canvas, (left + 15 + 32 * n, middle), 29, face, WHITE, SHADE)
        words = "HARD" if name.startswith("hard") else str(sum(_FACES[name]))
        canvas.text(chip_room(name, box).centre, words, 20, FAINT)
    elif name in _HEADINGS:
        words, size, colour = _HEADINGS[name]
        canvas.text((box.centre[0], box.top + 15), words, size, colour)
    elif name == "field":
        canvas.text((left, box.top + 28), "FIELD", 28, GOLD, "lm")
        cells = Box(box.left + 96, box.top, box.right - 4, box.top + 56).columns(len(FIELD_PAYS))
        for (total, odds), cell in zip(FIELD_PAYS.items(), cells, strict=True):
            if odds > 1:
                canvas.disc(cell.centre, 40, None, GOLD)
            canvas.text(cell.centre, str(total), 25, GOLD if odds > 1 else WHITE)
    else:
        colour = LOST if name.startswith(("big", "any")) else WHITE
        canvas.text((left, middle), _SHORT.get(name, name.upper()), 26 if name.startswith("big") else 18, colour, "lm")
