"""A new season, in steps. The guild's play is paused throughout, and its pause says which step comes next."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.casino import tournament_ledger
from bot.casino.actions import duel_upkeep
from bot.casino.actions.guards import require_manager
from bot.casino.draft import Draft
from bot.casino.plays import play_at
from bot.casino.seeds import Accepted, ResultSource
from bot.casino.updates import TableUpdate
from data.records import Stats, Title
from data.reports import Leader
from games.actions import dealer
from games.core.errors import Illegal
from games.tournament.tournament import CallOff

PLACES_KEPT = 3


def begin_ending(draft: Draft, season: int) -> None:
    """Start ending a season. Naming it makes a second click of the button harmless."""
    require_manager(draft)
    if season != draft.guild.season:
        raise Illegal(f"Season {season} is over already.")
    draft.guild = replace(draft.guild, pause="ending season", paused_by=draft.request.member)
    duel_upkeep.end_for_new_season(draft)
    # All at once: a weekly one's next opens between the steps, and must be left alone.
    for record in draft.all_tournaments():
        if not record.call_off_reason:
            tournament_ledger.call_off(draft, record, CallOff.NEW_SEASON)


def close_a_table(draft: Draft) -> Accepted[TableUpdate | None]:
    """Close one of the guild's tables. The result is None if none was open."""
    record = next(iter(draft.all_records()), None)

    def finish(results: ResultSource) -> TableUpdate | None:
        if not record:
            return None
        play = play_at(draft, record.key.kind, record.key.channel)
        play.apply(dealer.close(play.table, draft.conditions, play.drawing(results), by=draft.guild.paused_by))
        return play.finish("close", results)

    return Accepted(finish)


def end(draft: Draft, best: Sequence[Leader]) -> None:
    guild = draft.guild
    for place, member, net in best:
        draft.changes.add_title(guild.id, Title(draft.now, place, member, season=guild.season, net=net))
    draft.guild = replace(guild, season=guild.season + 1, pause="starting season")


def reset_members(draft: Draft, members: Sequence[int]) -> None:
    """Give members the starting chips. Any who are reset already are left alone, so the work can be run again."""
    guild = draft.guild
    for member in map(draft.member, members):
        if member.profile.clocks.season != guild.season:
            change = draft.settings.starting_chips - member.balance
            draft.grant(member.id, change, "season", by=guild.paused_by)
            clocks = replace(member.profile.clocks, season=guild.season)
            draft.save_member(replace(draft.update_profile(member.id, clocks=clocks, stats=Stats()), winnings=0))


def start(draft: Draft) -> None:
    draft.guild = replace(draft.guild, pause=None, paused_by=None)
