"""What lies on a table: chips, markers, dice and the puck."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from math import ceil
from typing import NamedTuple

from PIL import Image, ImageColor

from bot.palette import seat_colour
from bot.pictures.canvas import GOLD, INK, RED, WHITE, Box, Canvas, Point, font, put
from games.dice.two_dice import Dice

CHIP = 36
HIGHLIGHT = "#5ff2ff"
MARKERS = {"BUY": "#1456b8", "LAY": "#a3121f", "OFF": INK, "ODDS": "#7a5a00", "FADE": "#6526a8"}
# In chips: between two bets, and from a flat bet to its odds.
_GAP, _BESIDE = 0.1, 0.84
_PIPS = {1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8]}


class Chip(NamedTuple):
    seat: int
    marker: str = ""


# A bet with whatever belongs beside it: its odds, and its fades.
Stack = Sequence[Chip]


@lru_cache(maxsize=1024)
def chip(seat: int, size: int = CHIP, marker: str = "") -> Image.Image:
    canvas, colour = Canvas(size + 8, size + 12), seat_colour(seat)
    x, y = centre = canvas.box.centre
    red, green, blue = ImageColor.getrgb(colour)[:3]
    ink = INK if 0.3 * red + 0.6 * green + 0.1 * blue > 145 else "#ffffff"
    canvas.disc((x, y + 1), size + 4, "#000000c0")
    canvas.disc(centre, size, colour)
    for angle in range(0, 360, 60):
        canvas.wedge(centre, size, angle - 11, angle + 11, "#30343a" if colour == "#f2f2f2" else "#ffffff")
    canvas.disc(centre, size * 0.76, colour)
    canvas.disc(centre, size, None, INK, 1)
    canvas.text((x, y - size * 0.09 if marker else y), str(seat), size * (0.6 if seat < 10 else 0.52), ink)
    if marker:
        tag = Box.around((x, y + size * 0.41), size * (0.95 if len(marker) < 4 else 1.14), size * 0.4)
        canvas.rectangle(tag, MARKERS[marker], "#ffffff", 1, 4)
        canvas.text(tag.centre, marker, size * 0.37, "#ffffff")
    return canvas.finish()


def draw_die(canvas: Canvas, centre: Point, size: float, face: int, colour: str = RED, pips: str = "#ffffff") -> None:
    box = Box.around(centre, size)
    canvas.rectangle(box, colour, radius=size / 6)
    for pip in _PIPS[face]:
        canvas.disc(box.at(0.25 + pip % 3 / 4, 0.25 + pip // 3 / 4), size / 5, pips)


@lru_cache(maxsize=128)
def dice(thrown: Dice, size: int, colour: str = RED, pips: str = "#ffffff") -> Image.Image:
    canvas = Canvas(2.2 * size + 4, size * 1.1 + 4)
    for face, (x, y) in zip(thrown, (half.centre for half in canvas.box.columns(2)), strict=True):
        canvas.rectangle(Box.around((x + 1, y + size / 20), size), "#00000080", radius=size / 6)
        draw_die(canvas, (x, y), size, face, colour, pips)
    return canvas.finish()


@lru_cache(maxsize=8)
def puck(on: bool, size: int) -> Image.Image:
    canvas = Canvas(size + 4, size + 8)
    x, y = centre = canvas.box.centre
    face, ink = ("#ffffff", INK) if on else (INK, "#ffffff")
    canvas.disc((x, y + 3), size, "#00000090")
    canvas.disc(centre, size, face, ink, 2)
    canvas.text(centre, "ON" if on else "OFF", size * (0.48 if on else 0.38), ink)
    return canvas.finish()


@lru_cache(maxsize=32)
def marked_point(point: int, width: int, height: int) -> Image.Image:
    """The point's box, lit up, with the puck on it."""
    canvas = Canvas(width - 2, height - 2, GOLD)
    wide = width > 80
    canvas.text(canvas.box.at(0.28, 0.5) if wide else canvas.box.centre, str(point), 50 if wide else 46, INK)
    lit = canvas.finish()
    if wide:
        lit.alpha_composite(puck(True, 46), (width - 54, (height - 54) // 2))
    return lit


@lru_cache(maxsize=512)
def lettering(words: str, size: int, colour: str = WHITE) -> Image.Image:
    canvas = Canvas(font(size).getlength(words) * 1.05 + 6, size * 1.3, scale=2)
    canvas.text(canvas.box.centre, words, size, colour)
    return canvas.finish()


def lay_out(picture: Image.Image, box: Box, stacks: Sequence[Stack], size: int = CHIP) -> None:
    """In seat order, in rows. Where the box is crowded, the chips shrink a little and then overlap."""
    if not stacks:
        return
    length = sum(map(_length, stacks))
    if length * size > box.width * (box.height // size):
        size = round(size * 0.84)
    count = min(len(stacks), ceil(length * size / box.width), max(1, int(box.height / (0.84 * size))))
    rows: list[list[Stack]] = [[] for _ in range(count)]
    laid = 0.0
    for stack in sorted(stacks, key=lambda stack: stack[0].seat):
        rows[int((laid + _length(stack) / 2) / length * count)].append(stack)
        laid += _length(stack)
    drop = min(size * 1.14, (box.height - size) / max(1, count - 1))
    # From the bottom up, so that no row hides the markers of the row above.
    for n, row in reversed(list(enumerate(rows))):
        _lay_row(picture, box, box.centre[1] + (n - (count - 1) / 2) * drop, row, size)


def _length(stack: Stack) -> float:
    """In chips, with a gap after it."""
    return _GAP + 1 + _offsets(stack)[-1]


def _offsets(stack: Stack) -> list[float]:
    """In chips, from the first. Chips overlap, but never so that one marker hides another."""
    steps = (1.14 if left.marker and right.marker else _BESIDE for left, right in pairwise(stack))
    return list(accumulate(steps, initial=0.0))


def _lay_row(picture: Image.Image, box: Box, y: float, row: list[Stack], size: int) -> None:
    span = sum(map(_length, row)) - _GAP - 1
    step = min(size, max(0, box.width - size) / span) if span > 0.01 else 0
    x = box.centre[0] - span * step / 2
    for stack in row:
        for one, offset in zip(stack, _offsets(stack), strict=True):
            put(picture, chip(one.seat, size, one.marker), (x + offset * step, y))
        x += _length(stack) * step
