"""Each game's painter. A new game registers here."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from bot.pictures.craps import draw_craps
from bot.pictures.roulette import draw_roulette
from bot.pictures.scene import Scene
from bot.pictures.street import draw_street

PAINTERS: dict[str, Callable[[Any], bytes]] = {
    "craps": draw_craps,
    "street": draw_street,
    "roulette": draw_roulette,
}


def draw_table(scene: Scene) -> bytes:
    return PAINTERS[scene.table.game](scene.table)


def draw_own_bets(scene: Scene, member: int) -> bytes:
    return draw_table(replace(scene, table=replace(scene.table, bets=tuple(scene.table.bets_of(member)))))
