"""A roulette table: its chips, and where the ball fell."""

from collections import defaultdict
from functools import lru_cache

from PIL import Image

from bot.pictures import pieces, roulette_layout
from bot.pictures.canvas import GOLD, INK, WHITE, Box, Canvas, put
from bot.pictures.pieces import Chip, Stack
from games.roulette.bets import WheelSpot
from games.roulette.table import RouletteTable
from games.roulette.wheels import Wheel

CHIP = 30
RECENT = Box(22, 430, 306, 578)


def draw_roulette(table: RouletteTable) -> bytes:
    wheel = table.rules
    background = roulette_layout.printed(wheel)
    picture = background.fresh()
    cells = [cell for row in RECENT.rows(3) for cell in row.columns(4)]
    for outcome, cell in zip(reversed(table.recent), cells, strict=False):
        put(picture, _badge(wheel, table.layout.format_outcome(outcome), 46), cell.centre)
    if table.recent:
        pocket = table.layout.format_outcome(table.recent[-1])
        box = roulette_layout.pocket_box(wheel, pocket)
        put(picture, _badge(wheel, pocket, 150), roulette_layout.HUB)
        put(picture, _ball(), roulette_layout.on_wheel(wheel, pocket, roulette_layout.DIAMETER / 2 - 55))
        if not table.bets:
            put(picture, _dolly(round(box.width), round(box.height)), box.centre)
    for box, stacks in _stacks(table).items():
        _pile(picture, box, stacks)
    return background.png(picture)


def _stacks(table: RouletteTable) -> dict[Box, list[Stack]]:
    """The bets that are up. Straight after a spin, the winners, as a croupier leaves them."""
    seats = table.seat_numbers
    winners = [
        (seat.number, past.spot)
        for seat in table.seats
        if seat.decided_at == table.idle_since
        for past in seat.decided
        if past.net > 0
    ]
    stacks: dict[Box, list[Stack]] = defaultdict(list)
    for seat, name in [(seats[bet.member], bet.spot) for bet in table.bets] or winners:
        stacks[_room(table.rules, table.spots[name])].append([Chip(seat)])
    return stacks


def _room(wheel: Wheel, spot: WheelSpot) -> Box:
    outside = roulette_layout.outside_boxes(wheel)
    if spot.position:
        return Box.around(roulette_layout.on_layout(wheel, *spot.position), CHIP + 14, CHIP)
    if spot.name.startswith("columns"):
        # On the line between the two columns' boxes.
        return Box.around(outside[f"column {spot.name[-1]}"].at(0, 0.5), CHIP + 14, CHIP)
    return outside.get(spot.name) or roulette_layout.CALLS.part(0.03, 0.24, 0.97, 0.98)


def _pile(picture: Image.Image, box: Box, stacks: list[Stack]) -> None:
    if box.height > CHIP or len(stacks) < 3:
        pieces.lay_out(picture, box, stacks, CHIP + 4 if box.height > CHIP else CHIP)
    else:
        # There is no room to spread them, so the pile says how many it holds.
        put(picture, _heap(len(stacks)), box.centre)


@lru_cache(maxsize=256)
def _badge(wheel: Wheel, pocket: str, size: int) -> Image.Image:
    canvas, (fill, ink) = Canvas(size, size), roulette_layout.paint(wheel, pocket)
    canvas.disc(canvas.box.centre, size, fill, WHITE, 1.5 + size / 60)
    canvas.text(canvas.box.centre, pocket, size * 0.58, ink)
    return canvas.finish()


@lru_cache(maxsize=1)
def _ball() -> Image.Image:
    canvas = Canvas(24, 24)
    canvas.disc(canvas.box.centre, 22, "#ffffff", INK, 2)
    return canvas.finish()


@lru_cache(maxsize=16)
def _dolly(width: int, height: int) -> Image.Image:
    canvas = Canvas(width + 16, height + 16)
    canvas.rectangle(canvas.box.inset(6), None, INK, 10, 9)
    canvas.rectangle(canvas.box.inset(6), None, pieces.HIGHLIGHT, 6, 7)
    return canvas.finish()


@lru_cache(maxsize=64)
def _heap(count: int) -> Image.Image:
    canvas = Canvas(CHIP + 6, CHIP + 14)
    x, y = canvas.box.centre
    for rise in (4, 0, -4):
        canvas.disc((x, y + rise), CHIP + 3, GOLD, INK, 1.5)
    canvas.text((x, y - 4), f"x{count}", 17 if count < 10 else 15, INK)
    return canvas.finish()
