"""Commands for seats, throws, and opening and closing tables."""

from msgspec import Struct
from msgspec.structs import replace

from bot.casino.draft import Draft
from bot.casino.guards import require_manager, require_no_break, require_play_here
from bot.casino.play import Play, Played
from data.records import TableRecord
from games import dealing
from games.catalogue import TABLES
from games.errors import Ambiguous, Illegal
from games.events import NewShooter
from games.moves import Move
from games.shooting import DICE


class Outcome(Struct, frozen=True):
    played: list[Played]
    # The member's balance after their own move, before any throw that it set off.
    balance: int


def outcome(draft: Draft, played: list[Played], balance: int | None = None) -> Outcome:
    return Outcome(played, draft.me.balance if balance is None else balance)


def throw(draft: Draft, kind: str) -> Outcome:
    require_no_break(draft)
    play = Play(draft, kind)
    play.apply(dealing.call(play.table, draft.turn, play.draw))
    return outcome(draft, [play.finish(play.table.verb)])


def ready(draft: Draft, kind: str) -> Outcome:
    play = Play(draft, kind)
    if not play.table.is_seated(draft.call.member):
        raise Illegal("Nobody is waiting for you. Make a bet to play.")
    play.apply(play.table.sit(draft.turn, ready=True))
    return outcome(draft, [play.finish("ready")])


def join(draft: Draft) -> Outcome:
    require_play_here(draft)
    play = Play(draft, DICE)
    play.apply(play.table.sit(draft.turn))
    return outcome(draft, [play.finish("join")])


def leave(draft: Draft) -> Outcome:
    here = [kind for kind, table in draft.tables().items() if table.is_seated(draft.call.member)]
    if not here:
        raise Illegal("You have no seat in this channel, so there is nothing to leave.")
    return outcome(draft, [_leave(draft, kind, draft.call.channel).finish("leave") for kind in here])


def leave_everywhere(draft: Draft) -> list[Played]:
    """Why a member leaves is their own business, so a channel is to be told only if the dice pass."""
    news = []
    for record in draft.all_records():
        if record.table.is_seated(draft.call.member):
            play = _leave(draft, record.key.kind, record.key.channel)
            if any(isinstance(event, NewShooter) for event in play.move.events):
                news.append(play.finish("leave"))
            else:
                play.finish_quietly("leave")
    return news


def _leave(draft: Draft, kind: str, channel: int) -> Play:
    play = Play(draft, kind, channel)
    play.apply(dealing.leave(play.table, draft.call.member, draft.house))
    return play


def next_shooter(draft: Draft) -> Outcome:
    play = Play(draft, DICE)
    play.apply(play.table.give_up_dice(draft.turn))
    return outcome(draft, [play.finish("pass the dice")])


def open_table(draft: Draft, rules: str) -> Outcome:
    require_play_here(draft)
    table = TABLES[rules]
    if table.rules.warning:
        require_manager(draft, f"Only a member with Manage Server can open {rules}. {table.rules.warning}")
    play = Play(draft, table.kind)
    if play.table.bets:
        raise Illegal(f"There are bets on the {play.table.rules.name} table. Play them out, or `/table close` it.")
    play.reopen(table)
    return outcome(draft, [play.finish("open")])


def close(draft: Draft, kind: str | None) -> Outcome:
    kinds = [found for found, table in draft.tables().items() if table.is_open and kind in (None, found)]
    if not kinds:
        raise Illegal("There is no such table open here, so there is nothing to close.")
    if len(kinds) > 1:
        raise Ambiguous("Two tables are open. Type " + " or ".join(f"`/table close {kind}`" for kind in kinds) + ".")
    play = Play(draft, kinds[0])
    if play.table.stakes.keys() - {draft.call.member}:
        require_manager(draft, "Others have bets here, so closing needs Manage Server. You can `/leave` instead.")
    play.apply(dealing.close(play.table, draft.house, play.draw))
    return outcome(draft, [play.finish("close")])


def close_everywhere(draft: Draft) -> None:
    for play in _open_tables(draft):
        play.apply(dealing.close(play.table, draft.house, play.draw))
        play.finish_quietly("close")


def expire(draft: Draft, kind: str, when: float) -> Played | None:
    """A timer has fired. The table's own deadline decides what happens, so a stale timer does nothing."""
    if not draft.tables()[kind].is_open:
        return None
    # The loop's clock can run a hair ahead of the wall clock.
    draft.now = max(draft.now, when)
    play = Play(draft, kind)
    had_bets, was_due = bool(play.table.bets), play.table.due is not None
    play.apply(dealing.expire(play.table, draft.house, play.draw))
    if play.move.events and (had_bets or was_due):
        return play.finish("close")
    play.finish_quietly("close")
    return None


def resume(draft: Draft) -> None:
    """After a restart: replace the open tables' seeds, and set their timers."""
    for play in _open_tables(draft):
        play.apply(Move(play.table.resume(draft.house)))
        play.finish_quietly("resume")


def note_hash_shown(draft: Draft, shown: TableRecord) -> None:
    record = draft.record(shown.key.kind)
    if record.seed.secret == shown.seed.secret:
        draft.save_table(replace(record, seed=replace(record.seed, hash_shown=True)))


def set_timers(draft: Draft) -> None:
    for record in draft.all_records():
        draft.deadlines[record.key] = dealing.deadline(record.table, draft.settings.pace)


def with_live_seeds(draft: Draft, kind: str | None) -> list[TableRecord]:
    """The tables to look at, saved so that a hash that is shown is the hash that is used."""
    return [Play(draft, record.key.kind).finish_quietly("look") for record in to_look_at(draft, kind)]


def to_look_at(draft: Draft, kind: str | None) -> list[TableRecord]:
    """The table of that kind; or else the open ones; or else the dice."""
    kinds = [kind] if kind else [found for found, table in draft.tables().items() if table.is_open]
    return [draft.record(found) for found in kinds or [DICE]]


def _open_tables(draft: Draft) -> list[Play]:
    return [Play(draft, record.key.kind, record.key.channel) for record in draft.all_records() if record.table.is_open]
