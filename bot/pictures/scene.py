"""What a painter is given."""

from msgspec import Struct

from games.core.events import Event
from games.core.table import Table


class Nameplate(Struct, frozen=True):
    """A line of the rail."""

    member: int
    seat: int
    name: str
    # In hand, without those on the table.
    chips: int
    # From the last throw. None if it decided nothing of theirs.
    net: int | None = None
    on_system: bool = False
    # In a tournament: their figure in the standings, which the rail shows in place of `chips`.
    stack: int | None = None


class Scene(Struct, frozen=True):
    table: Table
    # Everyone with a seat, and anyone whom `events` name.
    players: tuple[Nameplate, ...] = ()
    # The last throw in a word or two, such as "SEVEN OUT". Empty before the first.
    headline: str = ""
    # What the throw did, when the picture is of that moment. The table is as the throw left it.
    events: tuple[Event, ...] = ()
    # Shown in place of the table's title, such as "Throw 7 of 20".
    caption: str = ""
