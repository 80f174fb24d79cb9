"""Each game's painter. A new game registers here."""

from collections.abc import Callable
from typing import Any

from bot.pictures.craps import draw_craps
from bot.pictures.roulette import draw_roulette
from bot.pictures.street import draw_street
from games.core.table import Table

PAINTERS: dict[str, Callable[[Any], bytes]] = {
    "craps": draw_craps,
    "street": draw_street,
    "roulette": draw_roulette,
}


def draw_table(table: Table) -> bytes:
    return PAINTERS[table.game](table)
