"""The top of a table: the last throw, what it meant, and the table's name."""

from collections.abc import Sequence
from functools import lru_cache

from PIL import Image

from bot.pictures.canvas import GOLD, INK, RED, WHITE, Box, Canvas, put
from bot.pictures.dice import die, puck
from bot.pictures.lettering import write
from bot.pictures.scene import Scene
from games.dice.point import PointTable
from games.dice.two_dice import THROWS

HEIGHT = 112
_MIDDLE = 60


def draw_headline(picture: Image.Image, box: Box, scene: Scene, otherwise: str, colour: str = GOLD) -> None:
    """The headline over the caption. At the moment of a throw, it is on a banner of this colour."""
    banner, ink = box.part(0, 0, 1, 0.64), GOLD
    if scene.events and scene.headline:
        put(picture, _banner(round(banner.width), round(banner.height), colour), banner.centre)
        ink = INK if colour == GOLD else "#ffffff"
    write(picture, banner.centre, scene.headline or otherwise, 48, ink, room=box.width - 20)
    write(picture, box.at(0.5, 0.84), scene.caption or scene.table.title, 26, room=box.width)


def draw_name(picture: Image.Image) -> None:
    write(picture, (146, _MIDDLE), "BOXCARS", 54)


def draw_last_throw(picture: Image.Image, faces: Sequence[int], colour: str = RED, pips: str = "#ffffff") -> None:
    """Two or three dice and their total, in the left of the heading. Before any throw, the casino's name."""
    if not faces:
        draw_name(picture)
        return
    size = 152 // len(faces)
    for face, cell in zip(faces, Box(20, 0, 186, 2 * _MIDDLE).columns(len(faces)), strict=True):
        put(picture, die(face, size, colour, pips), cell.centre)
    write(picture, (230, _MIDDLE), str(sum(faces)), 76)


def draw_shooters_heading(
    picture: Image.Image, scene: Scene, table: PointTable, colour: str = RED, pips: str = "#ffffff"
) -> None:
    """The whole heading, for a game with two dice and a point."""
    draw_last_throw(picture, THROWS[table.recent[-1]] if table.recent else (), colour, pips)
    state = f"POINT IS {table.point}" if table.point else "COME-OUT"
    line_lost = scene.headline in ("SEVEN OUT", "CRAPS")
    draw_headline(picture, Box(282, 16, 610, 108), scene, state, RED if line_lost else GOLD)
    put(picture, puck(bool(table.point), 78), (660, _MIDDLE))


@lru_cache(maxsize=16)
def _banner(width: int, height: int, colour: str) -> Image.Image:
    canvas = Canvas(width, height)
    canvas.rectangle(canvas.box.inset(1), colour, WHITE, 2, 12)
    return canvas.finish()
