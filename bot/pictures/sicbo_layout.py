"""What is printed on a sic bo table, and where each spot lies."""

from collections.abc import Mapping
from functools import cache

from PIL import Image

from bot.pictures.background import Background
from bot.pictures.canvas import GOLD, INK, RED, WHITE, Box, Canvas, railed
from bot.pictures.dice import draw_die
from games.sicbo.bets import SicBoSpot, sic_bo_spots
from games.sicbo.rules import PayTable

HEIGHT = 884
FELT, LIT = "#123c5c", "#f8e094"
RECENT = Box(14, 114, 706, 166)
# How much of a spot's height its print takes. The chips go below.
PRINT_HEIGHT = 39
_EVEN_MONEY, _GRID = Box(14, 170, 706, 282), Box(14, 282, 706, 870)
_TOP_ROW = {"small": 0.23, "total odd": 0.15, "any triple": 0.24, "total even": 0.15, "big": 0.23}
# From the top, with how many rows each takes. All but the totals start with a cell that gives their name and pay.
_GROUPS = {"total": 2, "face": 1, "combo": 2, "double": 1, "triple": 1}


@cache
def boxes(pays: PayTable) -> Mapping[str, Box]:
    """Each printed box, by the name of its spot, or of a group for the cell that names it."""
    found, left = {}, 0.0
    for name, width in _TOP_ROW.items():
        found[name], left = _EVEN_MONEY.part(left, 0, left + width, 1), left + width
    rows = iter(_GRID.rows(sum(_GROUPS.values())))
    for group, count in _GROUPS.items():
        names = [spot.name for spot in sic_bo_spots(pays).values() if spot.group == group and spot.name not in _TOP_ROW]
        names = names if group == "total" else [group, *names]
        cells = [cell for _ in range(count) for cell in next(rows).columns(len(names) // count)]
        found |= zip(names, cells, strict=True)
    return found


def chip_room(pays: PayTable, name: str) -> Box:
    box = boxes(pays)[name]
    return Box(box.left + 3, box.top + PRINT_HEIGHT + (22 if name in _TOP_ROW else 0), box.right - 3, box.bottom - 1)


@cache
def printed(pays: PayTable) -> Background:
    return Background(_layout(pays, FELT, WHITE, GOLD, (WHITE, INK)))


@cache
def lit(pays: PayTable) -> Image.Image:
    """The layout with every spot lit, from which the winners are copied."""
    return _layout(pays, LIT, INK, INK, (RED, "#ffffff")).finish().convert("RGB")


def _layout(pays: PayTable, fill: str, ink: str, pay_ink: str, dice: tuple[str, str]) -> Canvas:
    canvas, spots = railed(HEIGHT, FELT), sic_bo_spots(pays)
    for name, box in boxes(pays).items():
        canvas.rectangle(box, fill if name in spots else "#0b2639", "#8fb0c9", 2)
        x, y = box.centre[0], box.top + PRINT_HEIGHT / 2 + 2
        if name not in spots:
            example = next(spot for spot in spots.values() if spot.group == name and spot.faces)
            canvas.text(box.at(0.5, 0.33), name.upper(), 22, ink)
            canvas.text(box.at(0.5, 0.68), _pay(example), 21 if len(example.odds) > 1 else 24, pay_ink)
        elif name in _TOP_ROW:
            title, spot = name.removeprefix("total ").upper(), spots[name]
            canvas.text((x, y), title, 25 if " " in title else 34, ink)
            canvas.text((x, y + 27), f"{spot.note} · {spot.pays}" if spot.note else spot.pays, 23, pay_ink)
        elif faces := spots[name].faces:
            size = min(34, (box.width - 6) / len(faces) - 2)
            for n, face in enumerate(faces):
                draw_die(canvas, (x + (n - (len(faces) - 1) / 2) * (size + 2), y), size, face, *dice)
        else:
            canvas.text((box.left + 6, y), name.removeprefix("total "), 33, ink, "lm")
            canvas.text((box.right - 5, y), spots[name].pays, 22, pay_ink, "rm")
    return canvas


def _pay(spot: SicBoSpot) -> str:
    return "/".join(map(str, spot.odds)) + ":1"
