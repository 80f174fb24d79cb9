"""A member's say over their own play and data."""

from msgspec.structs import replace

from bot.casino.actions import tables, tournaments
from bot.casino.draft import Draft
from bot.casino.table_play import News
from data.records import MINT, Member, Profile, deleted_member_id
from games.core.errors import Illegal


def take_break(draft: Draft, seconds: int) -> tuple[float, list[News]]:
    """Returns when the break ends, and what the tables must be told. A break can be lengthened, never shortened."""
    until = max(draft.me.profile.clocks.break_until, draft.now + seconds)
    draft.update_cooldowns(draft.request.member, break_until=until)
    return until, tables.leave_everywhere(draft)


def delete_data(draft: Draft) -> list[News]:
    """Erase the account. `LongWork.finish_deletions` then clears its old rows."""
    news = tables.leave_everywhere(draft)
    tournaments.forget(draft, draft.request.member)
    me = draft.me
    if me.staked:
        raise Illegal(
            f"You have {me.staked:,} on bets that must be played out. They end when the dice decide them, "
            "or when their table closes. Delete your data then."
        )
    for record in draft.all_records():
        draft.save_table(record.without(me.id))
    draft.guild = replace(draft.guild, records=draft.guild.records.without(me.id))
    draft.transfer(me.id, MINT, me.balance, "data deleted")
    # Losses stay, or deleting would be a way up the leaderboard.
    left = Member(
        deleted_member_id(draft.guild.id, me.id), 0, 0, min(0, me.winnings), Profile(clocks=me.profile.clocks)
    )
    draft.save_member(left)
    draft.erase_member(me.id)
    return news
