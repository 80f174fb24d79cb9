"""Every game's choices of rules, each as an empty table. A new game registers here."""

from games.core.table import Table
from games.craps.rules import HOUSE_RULES
from games.craps.table import CrapsTable
from games.roulette.table import RouletteTable
from games.roulette.wheels import WHEELS
from games.street.table import STREET, StreetTable

_TABLES: tuple[Table, ...] = (
    *(CrapsTable(rules=rules) for rules in HOUSE_RULES),
    StreetTable(rules=STREET),
    *(RouletteTable(rules=wheel) for wheel in WHEELS),
)

TABLES = {table.rules.name: table for table in _TABLES}
GAMES = {table.game: type(table) for table in _TABLES}
KINDS = tuple(dict.fromkeys(table.kind for table in _TABLES))
# The first rules of each kind are its default.
DEFAULTS = {kind: next(name for name, table in TABLES.items() if table.kind == kind) for kind in KINDS}
