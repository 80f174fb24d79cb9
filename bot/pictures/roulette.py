"""A roulette table: its chips, and where the ball fell."""

from collections import defaultdict
from collections.abc import Container
from functools import lru_cache
from math import ceil, cos, radians, sin

from PIL import Image

from bot.pictures import roulette_layout
from bot.pictures.canvas import GOLD, INK, WHITE, WIDTH, Box, Canvas, put
from bot.pictures.chips import Chip, chip_width
from bot.pictures.heading import draw_headline
from bot.pictures.lettering import write
from bot.pictures.piles import lay_out, pile
from bot.pictures.rail import with_rail
from bot.pictures.roulette_layout import CLEAR, DIAMETER, HEIGHT, HUB
from bot.pictures.scene import Scene
from bot.pictures.scene_chips import chips_by_spot
from games.roulette.bets import WheelSpot
from games.roulette.geometry import Position
from games.roulette.table import RouletteTable
from games.roulette.wheels import Wheel

_RECENT = Box(514, 22, 702, 118)
_ROUND, _FLAT = 42, 25
# How far a chip on a line reaches to each side of it.
_REACH = 26
_CALL_HEIGHT, _CALLS_ACROSS, _MOST_CALLS = 56, 2, 6


def draw_roulette(scene: Scene, table: RouletteTable) -> bytes:
    wheel, spots = table.rules, table.spots
    chips = chips_by_spot(scene)
    calls = _call_bets({spots[name]: chips.pop(name) for name in list(chips) if len(spots[name].chips) > 1})
    background = roulette_layout.printed(wheel)
    picture = with_rail(background, scene, ceil(len(calls) / _CALLS_ACROSS) * _CALL_HEIGHT)
    pockets = [table.layout.format_outcome(outcome) for outcome in reversed(table.recent)]
    banner = roulette_layout.paint(wheel, pockets[0])[0] if pockets else GOLD
    draw_headline(picture, Box(180, 22, 504, 120), scene, "PLACE YOUR BETS", banner)
    if pockets:
        _draw_results(picture, wheel, pockets, is_marked=bool(scene.events) or not table.bets)
    taken = {spots[name].position for name in chips}
    for name, here in chips.items():
        position = spots[name].position
        box = _inside_room(wheel, position, here, taken) if position else _outside_room(wheel, spots[name])
        lay_out(picture, box, here, min(_ROUND, round(box.height)))
    _draw_call_bets(picture, calls)
    return background.png(picture)


def _draw_results(picture: Image.Image, wheel: Wheel, pockets: list[str], *, is_marked: bool) -> None:
    """Draw the newest result on the wheel, and the eight before it beside the headline."""
    cells = [cell for row in _RECENT.rows(2) for cell in row.columns(4)]
    for pocket, cell in zip(pockets[1:], cells, strict=False):
        put(picture, _badge(wheel, pocket, 44), cell.centre)
    put(picture, _badge(wheel, pockets[0], 96), HUB)
    angle, radius = radians(roulette_layout.wheel_angle(wheel, pockets[0])), DIAMETER / 2 - 16
    put(picture, _ball(), (HUB[0] + radius * sin(angle), HUB[1] - radius * cos(angle)))
    if is_marked:
        box = roulette_layout.pocket_box(wheel, pockets[0])
        put(picture, _dolly(round(box.width), round(box.height)), box.centre)


def _outside_room(wheel: Wheel, spot: WheelSpot) -> Box:
    outside = roulette_layout.outside_boxes(wheel)
    if spot.name.startswith("columns"):
        # On the line between the two columns' boxes.
        return Box.around(outside[f"column {spot.name[-1]}"].at(0, 0.5), 2 * _REACH, _ROUND)
    left, top, right, bottom = outside[spot.name]
    if spot.name.startswith("column"):
        return Box(left + CLEAR, top, right - (_REACH if wheel.is_forty else 0), bottom)
    if spot.name == "zeros":
        return Box(left + 84, top, right, bottom)
    if spot.name[-1].isdigit():
        return Box(left, top + 58, right - _REACH + 2, bottom)
    return Box(left, top + 34, right, bottom)


def _inside_room(wheel: Wheel, position: Position, chips: list[Chip], taken: Container[Position | None]) -> Box:
    """The room for an inside bet's chips: flat beside a neighbour, and wider for a long amount if there is space."""
    across, down = position
    x, y = roulette_layout.on_layout(wheel, across, down)
    if down == 1:
        # Several bets lie close together on the line below the zeros.
        return Box.around((x, y), _ROUND if len(wheel.zeros) > 1 and not wheel.is_forty else 3 * _REACH, _FLAT)
    height = _FLAT if (across, down - 0.5) in taken or (across, down + 0.5) in taken else _ROUND
    room = Box.around((x, y), 2 * _REACH, height)
    is_in_box = across % 1 == 0.5 and down > 1
    half = roulette_layout.NUMBERS.width / wheel.columns / 2
    if is_in_box:
        room = room._replace(left=x - half + CLEAR, right=x + half - _REACH + 2)
    wanted = chip_width(pile(chips), height) - room.width
    beside = across + (0.5 if is_in_box else -0.5)
    if wanted <= 0 or any((beside, down + step) in taken for step in (-0.5, 0, 0.5)):
        return room
    extra = min(wanted, _REACH - 4)
    return room._replace(right=room.right + extra) if is_in_box else room._replace(left=room.left - extra)


def _call_bets(chips: dict[WheelSpot, list[Chip]]) -> dict[str, list[Chip]]:
    """The call bets' chips by label. When there are too many, the neighbours bets share one."""
    labelled: dict[str, list[Chip]] = defaultdict(list)
    for spot, here in chips.items():
        labelled[spot.group if len(chips) > _MOST_CALLS and spot.group == "neighbours" else spot.name] += here
    return labelled


def _draw_call_bets(picture: Image.Image, calls: dict[str, list[Chip]]) -> None:
    for n, (label, chips) in enumerate(calls.items()):
        row, column = divmod(n, _CALLS_ACROSS)
        top = HEIGHT + row * _CALL_HEIGHT
        cell = Box(10, top, WIDTH - 10, top + _CALL_HEIGHT - 6).columns(_CALLS_ACROSS)[column]
        length = write(picture, (cell.left + 6, cell.centre[1]), label.capitalize(), 26, WHITE, "left")
        room = cell._replace(left=cell.left + length + 20)
        lay_out(picture, room._replace(right=min(room.right, room.left + 68 * len(chips))), chips, _ROUND)


@lru_cache(maxsize=192)
def _badge(wheel: Wheel, pocket: str, size: int) -> Image.Image:
    canvas, (fill, ink) = Canvas(size, size), roulette_layout.paint(wheel, pocket)
    canvas.disc(canvas.box.centre, size, fill, WHITE, 1 + size / 60)
    canvas.text(canvas.box.centre, pocket, size * 0.58, ink)
    return canvas.finish()


@lru_cache(maxsize=1)
def _ball() -> Image.Image:
    canvas = Canvas(20, 20)
    canvas.disc(canvas.box.centre, 18, "#ffffff", INK, 2)
    return canvas.finish()


@lru_cache(maxsize=16)
def _dolly(width: int, height: int) -> Image.Image:
    canvas = Canvas(width + 16, height + 16)
    canvas.rectangle(canvas.box.inset(7), None, INK, 10, 9)
    canvas.rectangle(canvas.box.inset(7), None, GOLD, 6, 7)
    return canvas.finish()
