"""The rail under a table: each player's colour, name, chips and last net."""

from math import ceil

from PIL import Image

from bot.pictures import amounts
from bot.pictures.background import Background
from bot.pictures.canvas import GOLD, INK, LOST, MUTED, WHITE, WIDTH, WON, XY, Box, put
from bot.pictures.chips import blank_chip, ink_on, tag
from bot.pictures.dice import die
from bot.pictures.lettering import length_of, shorten, write
from bot.pictures.names import drawable_name, initial
from bot.pictures.scene import Nameplate, Scene

_MARGIN = 10


def with_rail(background: Background, scene: Scene, gap: int = 0) -> Image.Image:
    """A fresh picture of the table, then `gap` pixels for the painter's own use, then the rail."""
    players = sorted(scene.players, key=lambda player: (-(player.stack or 0), player.seat))
    if not players:
        return background.fresh(gap)
    columns, size = (1, 30) if len(players) <= 3 else (2, 26) if len(players) <= 20 else (3, 22)
    rows, pitch = ceil(len(players) / columns), size * 3 // 2
    picture = background.fresh(gap + rows * pitch + _MARGIN)
    rail = Box(4, picture.height - rows * pitch - _MARGIN, WIDTH - 4, picture.height - _MARGIN)
    cells = [cell for column in rail.columns(columns) for cell in column.rows(rows)]
    figures = [_figures(player, is_brief=columns == 3) for player in players]
    widths = [max(length_of(words, size) for words in column) for column in zip(*figures, strict=True)]
    for player, (chips, net), cell in zip(players, figures, cells, strict=False):
        right, y = cell.right - _MARGIN, cell.centre[1]
        if net:
            colour = MUTED if not player.net else WON if player.net > 0 else LOST
            write(picture, (right, y), net, size, colour, "right")
        right -= widths[1] and widths[1] + size / 3
        right -= write(picture, (right, y), chips, size, GOLD, "right") + size / 4
        _draw_player(picture, Box(cell.left + _MARGIN, cell.top, right, cell.bottom), player, scene, size)
    return picture


def draw_seat(picture: Image.Image, centre: XY, seat: int, size: int, label: str) -> None:
    """A chip of the seat's colour."""
    put(picture, blank_chip(seat, size, size), centre)
    write(picture, centre, label, min(size // 3 * 2, 54), ink_on(seat), room=size * 0.7)


def _figures(player: Nameplate, *, is_brief: bool) -> tuple[str, str]:
    written = amounts.short if is_brief else amounts.full
    net = "" if player.net is None else amounts.sign(player.net) + written(abs(player.net))
    return written(player.chips if player.stack is None else player.stack), net


def _draw_player(picture: Image.Image, box: Box, player: Nameplate, scene: Scene, size: int) -> None:
    y, chip = box.centre[1], size + 4
    # Beside a tournament's standings, a seat's number would be read as a place.
    label = str(player.seat) if player.stack is None else initial(player.name, player.seat)
    draw_seat(picture, (box.left + chip / 2, y), player.seat, chip, label)
    badges = [die(5, size, WHITE, INK)] if player.member == scene.table.thrower else []
    badges += [tag("AUTO" if box.width > 6 * size else "A")] if player.on_system else []
    x = box.left + chip + size / 4
    room = box.right - x - sum(badge.width + 4 for badge in badges)
    name = shorten(drawable_name(player.name, player.seat), size, room)
    x += write(picture, (x, y), name, size, WHITE, "left", max(room, size))
    for badge in badges:
        put(picture, badge, (x + 4 + badge.width / 2, y))
        x += badge.width + 4
