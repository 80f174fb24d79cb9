"""A roulette layout, as it is printed. Each number sits to the left of its box, clear of every chip."""

from functools import lru_cache

from bot.pictures.background import Background
from bot.pictures.canvas import GOLD, INK, WHITE, XY, Box, Canvas, railed
from games.roulette import geometry
from games.roulette.bets import ORDINALS, wheel_spots
from games.roulette.wheels import Wheel

HEIGHT = 858
HUB, DIAMETER = (90, 94), 148
NUMBERS = Box(180, 130, 702, 786)
# From the left of a pocket's box: the middle of its number, and where its number ends.
NUMERAL, CLEAR = 44, 62
_PAINT = {"red": "#a81826", "black": INK, "green": "#12884a", "yellow": "#e0ae12"}
_LINE, _BRASS = "#c9d6cd", "#c79b3b"


def paint(wheel: Wheel, pocket: str) -> tuple[str, str]:
    """A pocket's colour, and the colour of its number. Where green is taken, the zeros are black."""
    colour = wheel.colour(pocket) or ("black" if "green" in wheel.colours else "green")
    return _PAINT[colour], INK if colour == "yellow" else "#ffffff"


def on_layout(wheel: Wheel, across: float, down: float) -> XY:
    return NUMBERS.at(across / wheel.columns, down / (wheel.rows + 1))


def pocket_box(wheel: Wheel, pocket: str) -> Box:
    left, top, right, bottom = geometry.cells(wheel)[pocket]
    return Box(*on_layout(wheel, left, top), *on_layout(wheel, right, bottom))


def wheel_angle(wheel: Wheel, pocket: str) -> float:
    """Where the pocket is on the wheel, in degrees clockwise from the top."""
    return 360 * wheel.order.index(pocket) / len(wheel.order)


@lru_cache(maxsize=8)
def outside_boxes(wheel: Wheel) -> dict[str, Box]:
    top, block = on_layout(wheel, 0, 1)[1], "dizaine" if wheel.is_forty else "dozen"
    evens = ("low", "even", *wheel.colours, "odd", "high")
    boxes = dict(zip(evens, Box(18, top, 100, NUMBERS.bottom).rows(len(evens)), strict=True))
    blocks = Box(100, top, NUMBERS.left, NUMBERS.bottom).rows(wheel.columns)
    columns = Box(NUMBERS.left, NUMBERS.bottom, NUMBERS.right, HEIGHT - 16).columns(wheel.columns)
    for n in range(1, wheel.columns + 1):
        boxes |= {f"{block} {n}": blocks[n - 1], f"column {n}": columns[n - 1]}
    return boxes | ({"zeros": Box(18, NUMBERS.bottom, NUMBERS.left, HEIGHT - 16)} if wheel.zeros_pay else {})


@lru_cache(maxsize=5)
def printed(wheel: Wheel) -> Background:
    canvas = railed(HEIGHT, "#123f66" if wheel.is_forty else "#0c5a35")
    _print_wheel(canvas, wheel)
    for pocket in wheel.pockets:
        box, (fill, ink) = pocket_box(wheel, pocket), paint(wheel, pocket)
        canvas.rectangle(box, fill, _LINE)
        canvas.text((box.left + NUMERAL, box.centre[1]), pocket, 30, ink)
    for name, box in outside_boxes(wheel).items():
        _print_outside(canvas, wheel, name, box)
    return Background(canvas)


def _print_wheel(canvas: Canvas, wheel: Wheel) -> None:
    canvas.disc(HUB, DIAMETER, "#4a2a15", _BRASS, 3)
    half = 180 / len(wheel.order)
    for pocket in wheel.order:
        angle = wheel_angle(wheel, pocket)
        canvas.wedge(HUB, DIAMETER - 14, angle - half, angle + half, paint(wheel, pocket)[0], _BRASS)
    canvas.disc(HUB, DIAMETER - 56, "#5d361b", _BRASS, 3)
    for spoke in (Box.around(HUB, 64, 6), Box.around(HUB, 6, 64)):
        canvas.rectangle(spoke, GOLD, radius=3)
    canvas.disc(HUB, 24, GOLD, _BRASS, 3)


def _print_outside(canvas: Canvas, wheel: Wheel, name: str, box: Box) -> None:
    spot, top = wheel_spots(wheel)[name], (box.centre[0], box.top + 20)
    canvas.rectangle(box, _PAINT.get(name), _LINE)
    if name.startswith("column"):
        canvas.text((box.left + NUMERAL, box.centre[1]), spot.pays, 24)
    elif name == "zeros":
        canvas.text((box.left + 8, box.centre[1]), "ZEROS", 22, WHITE, "lm")
    elif name[-1].isdigit():
        canvas.text((box.left + 29, box.top + 20), ORDINALS[int(name[-1])], 23)
        canvas.text((box.left + 29, box.top + 44), str(len(spot.chips[0])), 23)
    else:
        words = spot.note or name.upper()
        canvas.text(top, words, 23 if len(words) < 6 else 19, INK if name == "yellow" else WHITE)
