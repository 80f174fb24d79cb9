"""A table, and what it takes to show it."""

from msgspec import Struct

from bot.casino.draft import Draft
from data.records import Member, TableRecord
from games.actions import dealer
from games.core.events import Countdown
from games.core.move import Conditions
from games.core.table import Table


class TableView(Struct, frozen=True):
    record: TableRecord
    conditions: Conditions
    # Everyone who has a seat, or had one before the move that is being shown.
    members: dict[int, Member]
    # Their seats' numbers before that move.
    earlier_seats: dict[int, int] = {}

    @property
    def table(self) -> Table:
        return self.record.table

    @property
    def countdown(self) -> Countdown | None:
        return dealer.countdown(self.table, self.conditions)


def view_of(draft: Draft, record: TableRecord, before: Table | None = None) -> TableView:
    earlier = before.seat_numbers if before else {}
    members = {member: draft.member(member) for member in record.table.seat_numbers | earlier}
    return TableView(record, draft.conditions, members, earlier)
