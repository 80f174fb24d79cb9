"""A roulette wheel and its layout, as they are printed."""

from functools import lru_cache
from math import cos, radians, sin

from bot.pictures.background import Background
from bot.pictures.canvas import GOLD, INK, RED, WHITE, Box, Canvas, Point, railed
from games.roulette import geometry
from games.roulette.bets import ORDINALS, wheel_spots
from games.roulette.wheels import Wheel

HEIGHT = 780
HUB, DIAMETER = (164, 232), 296
CALLS = Box(22, 590, 306, 760)
_PAINT = {"red": RED, "black": INK, "green": "#12884a", "yellow": "#f0c419"}
_NUMBERS = Box(436, 20, 702, 702)


def paint(wheel: Wheel, pocket: str) -> tuple[str, str]:
    """A pocket's colour, and the colour of its number. Where green is taken, the zeros are black."""
    colour = wheel.colour(pocket) or ("black" if "green" in wheel.colours else "green")
    return _PAINT[colour], INK if colour == "yellow" else "#ffffff"


def on_layout(wheel: Wheel, across: float, down: float) -> Point:
    return _NUMBERS.at(across / wheel.columns, down / (wheel.rows + 1))


def pocket_box(wheel: Wheel, pocket: str) -> Box:
    left, top, right, bottom = geometry.cells(wheel)[pocket]
    return Box(*on_layout(wheel, left, top), *on_layout(wheel, right, bottom))


def on_wheel(wheel: Wheel, pocket: str, radius: float) -> Point:
    angle = radians(_angle(wheel, pocket))
    return HUB[0] + radius * sin(angle), HUB[1] - radius * cos(angle)


def _angle(wheel: Wheel, pocket: str) -> float:
    return 360 * wheel.order.index(pocket) / len(wheel.order)


@lru_cache(maxsize=8)
def outside_boxes(wheel: Wheel) -> dict[str, Box]:
    top, block = on_layout(wheel, 0, 1)[1], "dizaine" if wheel.is_forty else "dozen"
    evens = ("low", "even", *wheel.colours, "odd", "high")
    boxes = dict(zip(evens, Box(318, top, 380, _NUMBERS.bottom).rows(len(evens)), strict=True))
    blocks = Box(380, top, _NUMBERS.left, _NUMBERS.bottom).rows(wheel.columns)
    columns = Box(_NUMBERS.left, _NUMBERS.bottom, _NUMBERS.right, 760).columns(wheel.columns)
    for n in range(1, wheel.columns + 1):
        boxes |= {f"{block} {n}": blocks[n - 1], f"column {n}": columns[n - 1]}
    return boxes | ({"zeros": Box(318, _NUMBERS.top, _NUMBERS.left, top)} if wheel.zeros_pay else {})


@lru_cache(maxsize=5)
def printed(wheel: Wheel) -> Background:
    canvas = railed(HEIGHT, "#123f66" if wheel.is_forty else "#0c5a35")
    canvas.text((HUB[0], 48), wheel.name.upper(), 38, GOLD)
    _print_wheel(canvas, wheel)
    for pocket in wheel.pockets:
        box, (fill, ink) = pocket_box(wheel, pocket), paint(wheel, pocket)
        canvas.rectangle(box, fill, WHITE)
        canvas.text(box.centre, pocket, 32, ink)
    for name, box in outside_boxes(wheel).items():
        _print_outside(canvas, wheel, name, box)
    canvas.text((HUB[0], 412), "RECENT", 22, WHITE)
    if not wheel.is_forty:
        canvas.rectangle(CALLS, None, WHITE, 2, 14)
        canvas.text((HUB[0], CALLS.top + 22), "CALL BETS", 22, WHITE)
    else:
        canvas.text(CALLS.at(0.5, 0.42), "40 NUMBERS", 34, "#6f9cc4")
        canvas.text(CALLS.at(0.5, 0.68), f"{len(wheel_spots(wheel))} BETS", 34, "#6f9cc4")
    return Background(canvas)


def _print_wheel(canvas: Canvas, wheel: Wheel) -> None:
    canvas.disc(HUB, DIAMETER, "#4a2a15", "#c79b3b", 3)
    half = 180 / len(wheel.order)
    for pocket in wheel.order:
        angle, (fill, ink) = _angle(wheel, pocket), paint(wheel, pocket)
        canvas.wedge(HUB, DIAMETER - 20, angle - half, angle + half, fill, "#c79b3b")
        canvas.text(
            on_wheel(wheel, pocket, DIAMETER / 2 - 27), pocket, 16, ink, turn=angle - 90 if angle < 180 else angle + 90
        )
    canvas.disc(HUB, DIAMETER - 86, None, "#c79b3b", 2)
    canvas.disc(HUB, DIAMETER - 136, "#5d361b", "#c79b3b", 3)
    for spoke in (Box.around(HUB, 104, 8), Box.around(HUB, 8, 104)):
        canvas.rectangle(spoke, GOLD, radius=4)
    canvas.disc(HUB, 34, GOLD, "#c79b3b", 3)


def _print_outside(canvas: Canvas, wheel: Wheel, name: str, box: Box) -> None:
    spot = wheel_spots(wheel)[name]
    canvas.rectangle(box, None, WHITE)
    if name in wheel.colours:
        for inset, fill in ((0, WHITE), (2.5, _PAINT[name])):
            gem = Box.around(box.centre, 46 - 2 * inset, 84 - 4 * inset)
            canvas.polygon([gem.at(0.5, 0), gem.at(1, 0.5), gem.at(0.5, 1), gem.at(0, 0.5)], fill)
    elif name.startswith("column"):
        canvas.text(box.centre, spot.pays, 26)
    elif name == "zeros":
        canvas.text(box.centre, "ZEROS", 26)
    else:
        words = f"{ORDINALS[int(name[-1])]} {len(spot.chips[0])}" if name[-1].isdigit() else spot.note or name.upper()
        canvas.text(box.centre, words, 28, turn=-90)
