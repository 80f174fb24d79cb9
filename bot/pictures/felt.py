"""The craps layout, as it is printed on the cloth."""

from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from bot.pictures.canvas import GOLD, WHITE, Box, Canvas, railed
from bot.pictures.pieces import draw_die
from games.craps.layout import layout
from games.craps.propositions import FIELD_PAYS
from games.craps.rules import Family, HouseRules

HEIGHT = 830
CLOTH, SHADE, SALMON = "#0c6239", "#094d2d", "#ff8f80"
_NUMBERS = Box(18, 118, 702, 400)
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
        for point, column in zip(rules.points, _NUMBERS.columns(len(rules.points)), strict=True)
    }


@lru_cache(maxsize=8)
def areas(rules: HouseRules) -> dict[str, Box]:
    """By the name of a bet, or of its group where bets share a box."""
    spots = layout(rules, None)
    donts, runs = "dont pass" in spots, [spot.name for spot in spots.values() if spot.group == "runs"]
    found = {
        "come": Box(138 if donts else 18, 408, 462, 492),
        "field": Box(18, 492, 462, 590),
        "big 6": Box(18, 590, 240, 652),
        "big 8": Box(240, 590, 462, 652),
        "pass": Box(18, 730 if donts else 660, 702, 812),
    }
    if donts:
        found |= {"dont come": Box(18, 408, 138, 492), "dont pass": Box(18, 660, 462, 722)}
    cells = [("any seven", "any craps"), ("hard 4", "hard 10"), ("hard 6", "hard 8"), ("aces", "boxcars")]
    cells += [("ace deuce", "yo"), ("split bets", "hops")]
    rows: list[tuple[str, ...]] = [*cells, *([tuple(runs)] if runs else [])]
    for names, row in zip(rows, Box(470, 408, 702, 722 if donts else 652).rows(len(rows)), strict=True):
        found |= dict(zip(names, row.columns(len(names)), strict=True))
    return found


def chip_room(name: str, box: Box) -> Box:
    """The part of an area where chips leave its name showing."""
    if name in ("pass", "dont pass", "come", "field", "dont come"):
        return Box(
            box.left + 4,
            box.top + (50 if name == "field" else 24 if name == "dont pass" else 36),
            box.right - 4,
            box.bottom,
        )
    return box.part(0.36, 0, 0.99, 1) if name.startswith("big") else box.part(0.5 if name in _FACES else 0.02, 0, 1, 1)


@lru_cache(maxsize=4)
def printed(rules: HouseRules) -> Image.Image:
    canvas = railed(HEIGHT, CLOTH)
    for point, boxes in number_boxes(rules).items():
        _print_number(canvas, point, boxes)
    for name, box in areas(rules).items():
        canvas.rectangle(box, SHADE if box.left >= 470 or "dont" in name else None, WHITE)
        _print_area(canvas, name, box)
    return canvas.finish().convert("RGB")


def _print_number(canvas: Canvas, point: int, boxes: NumberBox) -> None:
    faint = "#4d9470"
    if boxes.behind.height:
        canvas.rectangle(boxes.behind, SHADE, WHITE)
        canvas.text(boxes.behind.centre, "DON'T", 19, faint)
    canvas.rectangle(Box(*boxes.numeral[:2], *boxes.come[2:]), None, WHITE)
    canvas.rectangle(boxes.place, None, WHITE)
    canvas.text(boxes.numeral.centre, str(point), 54 if boxes.numeral.width > 80 else 46, GOLD)
    canvas.text(boxes.come.centre, "COME", 19, faint)
    canvas.text(boxes.place.centre, "PLACE", 19, faint)


def _print_area(canvas: Canvas, name: str, box: Box) -> None:
    middle = box.centre[0]
    if name in _FACES:
        size = min(26, box.height - 10)
        for face, across in zip(_FACES[name], (0.16, 0.41), strict=True):
            draw_die(canvas, box.at(across, 0.5), size, face, WHITE, SHADE)
        canvas.text(
            box.at(0.77, 0.5),
            "HARD" if name.startswith("hard") else str(sum(_FACES[name])),
            17 if name.startswith("hard") else 24,
            GOLD,
        )
    elif name == "field":
        canvas.text((box.left + 62, box.top + 28), "FIELD", 34, GOLD)
        for (total, odds), cell in zip(
            FIELD_PAYS.items(), box.part(0.28, 0, 0.99, 0.57).columns(len(FIELD_PAYS)), strict=True
        ):
            if odds > 1:
                canvas.disc(cell.centre, 42, None, GOLD)
            canvas.text(cell.centre, str(total), 27, GOLD if odds > 1 else WHITE)
    elif name.startswith("big"):
        canvas.text(box.at(0.2, 0.5), name.upper(), 28, SALMON)
    elif box.left >= 470:
        short = {"any seven": "ANY 7", "any craps": "CRAPS", "split bets": "HORN, C&E", "make em all": "ALL"}
        canvas.text(
            box.centre, short.get(name, name.upper()), 20 if box.width > 100 else 16, SALMON if "any" in name else WHITE
        )
    else:
        words, size, colour = {
            "pass": ("PASS LINE", 34, WHITE),
            "come": ("COME", 34, SALMON),
            "dont pass": ("DON'T PASS  -  BAR 12", 22, WHITE),
            "dont come": ("DON'T COME", 18, WHITE),
        }[name]
        canvas.text((middle, box.top + size * 0.5 + 4), words, size, colour)
