"""A sic bo table: its chips, the spots that the last throw won, and the recent results."""

from functools import lru_cache

from PIL import Image

from bot.pictures import heading, sicbo_layout
from bot.pictures.canvas import GOLD, INK, MUTED, RED, WHITE, Box, Canvas, put
from bot.pictures.lettering import write
from bot.pictures.piles import lay_out
from bot.pictures.rail import with_rail
from bot.pictures.scene import Scene
from bot.pictures.scene_chips import chips_by_spot
from games.dice.three_dice import THROWS, Faces, is_triple
from games.sicbo.table import SicBoTable

_CHIP = 42
_RECENT_SHOWN = 9


def draw_sic_bo(scene: Scene, table: SicBoTable) -> bytes:
    background = sicbo_layout.printed(table.rules)
    picture = with_rail(background, scene)
    heading.draw_last_throw(picture, THROWS[table.recent[-1]] if table.recent else ())
    heading.draw_headline(picture, Box(300, 16, 700, 108), scene, "PLACE YOUR BETS")
    _draw_recent(picture, table)
    # New bets on lit spots would look as if they had won.
    if table.recent and (scene.events or not table.bets):
        _light_winners(picture, table, THROWS[table.recent[-1]])
    for name, chips in chips_by_spot(scene).items():
        lay_out(picture, sicbo_layout.chip_room(table.rules, name), chips, _CHIP)
    return background.png(picture)


def _light_winners(picture: Image.Image, table: SicBoTable, dice: Faces) -> None:
    lit, boxes = sicbo_layout.lit(table.rules), sicbo_layout.boxes(table.rules)
    for spot in table.spots.values():
        if spot.hits(dice):
            left, top, right, bottom = map(round, boxes[spot.name])
            picture.paste(lit.crop((left, top, right, bottom)), (left, top))


def _draw_recent(picture: Image.Image, table: SicBoTable) -> None:
    """Draw the recent throws, newest first: each total, and whether it was small, big or a triple."""
    if not table.recent:
        write(picture, sicbo_layout.RECENT.centre, "Bet on the next throw of three dice", 28, MUTED)
    for outcome, cell in zip(reversed(table.recent), sicbo_layout.RECENT.columns(_RECENT_SHOWN), strict=False):
        dice = THROWS[outcome]
        kind = "T" if is_triple(dice) else "S" if table.spots["small"].hits(dice) else "B"
        put(picture, _badge(kind, sum(dice)), cell.centre)


@lru_cache(maxsize=32)
def _badge(kind: str, total: int) -> Image.Image:
    fill, ink = {"S": (WHITE, INK), "B": (RED, "#ffffff"), "T": (GOLD, INK)}[kind]
    canvas = Canvas(70, 42)
    canvas.rectangle(canvas.box, fill, radius=12)
    canvas.text(canvas.box.centre, f"{kind} {total}", 28, ink)
    return canvas.finish()
