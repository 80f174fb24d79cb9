"""The messages that are kept up to date, as they should be now."""

from bot.casino.actions import tournaments
from bot.casino.draft import Draft
from bot.casino.request import Request
from bot.casino.service import Casino
from bot.casino.table_view import view_of
from bot.replies.live_table import table_message
from bot.replies.message import Message
from bot.replies.tournaments import post
from data.records import TableKey
from data.tournament_records import TOURNAMENT


async def current_message(casino: Casino, key: TableKey) -> Message | None:
    """A live table, or a tournament's post. None if the table is closed or the tournament is over."""

    def look(draft: Draft) -> Message | None:
        if key.kind == TOURNAMENT:
            record = draft.tournament()
            return post(record) if record and not record.call_off_reason else None
        view = view_of(draft, draft.record(key.kind))
        return table_message(view) if view.table.is_open else None

    return await casino.read(Request(key.guild, key.channel), look)


async def store_post(casino: Casino, key: TableKey, message: int) -> None:
    """A tournament's post can stand for a week, so its id must outlast a restart."""
    await casino.write(Request(key.guild, key.channel), lambda draft: tournaments.note_post(draft, message))
