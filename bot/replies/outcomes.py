"""From a committed move to the messages that show it."""

from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from bot.casino.updates import ActionResult, DuelUpdate, News, TableUpdate, TournamentUpdate
from bot.replies import live_table as live
from bot.replies import tournaments
from bot.replies.duels import announce_duel
from bot.replies.live_table import LiveTable
from bot.replies.message import Button, Changed, Ended, Message, Private, Public
from bot.text import own_move, results, seeds
from bot.text.lines import Line, Text, pieces, width
from data.records import RevealedSeed, TableRecord
from games.actions import fades
from games.core.events import (
    CalledOff,
    Countdown,
    Displaced,
    Event,
    HighDice,
    NewShooter,
    Offered,
    Placed,
    Result,
)
from games.core.wording import SMALL_PRINT, Mention
from games.fairness import seed_hash

# With `/casino confirmations auto`, this many active members make confirmations private.
BUSY_TABLE = 5


class Source(Struct, frozen=True):
    """Who made a move and, if by a button, what kind of message it was on."""

    member: int
    on_table: bool = False
    on_private: bool = False


def announce(source: Source, result: ActionResult, did: Line = "") -> list[Message]:
    """Show a member's move and what followed. `did` is what the member did, where no chips show it."""
    messages, member = [], source.member
    for update in result.updates:
        table = update.view.record.table
        if update.moved_on:
            own, _ = _split(update)
            messages += announce_result(update, own_move.move(table, member, own, "", did), member)
        else:
            line = own_move.move(table, member, update.events, _balance_after(update, result, member), did)
            messages += _announce_move(source, update, line)
        if update.tournament_end:
            messages += tournaments.end_of(update)
    return messages


def announce_news(news: News) -> list[Message]:
    """Tell a channel of something that nobody there asked for."""
    if isinstance(news, DuelUpdate):
        return announce_duel(news)
    if isinstance(news, TournamentUpdate):
        return announce_tournament(news)
    if news.moved_on or not news.view.tournament:
        return announce_result(news) + tournaments.end_of(news)
    return _news(_first_hash(news)) + (tournaments.end_of(news) or tournaments.unseen_move(news.view))


def announce_tournament(update: TournamentUpdate) -> list[Message]:
    # The channel's usual table closes to make way for one that is starting.
    closed = update.tables[:-1] if update.what == "started" else ()
    return [*(message for each in closed for message in announce_result(each)), *tournaments.messages(update)]


def announce_result(update: TableUpdate, line: Text | None = None, actor: int | None = None) -> list[Message]:
    """Show a table that has moved on. If a member's move did that, `line` tells the move."""
    own, dealt = _split(update)
    if line is None:
        line = [own_move.new_shooter(event) for event in own if isinstance(event, NewShooter)]
    if update.has(CalledOff):
        line = [*line, _called_off(update)]
    room = results.BUDGET - sum(width(part) + 1 for part in line)
    if update.closing_nets is not None:
        return [Ended(LiveTable(update.key.kind)), _closing(update, update.closing_nets)]
    if update.view.tournament:
        return [*_news(_first_hash(update)), *tournaments.throw(update, actor)]
    balances = {member: account.balance for member, account in update.view.members.items()}
    head = line + results.result(update.record.table, dealt, balances, room)
    message = replace(live.table_message(update.view, head, dealt), is_news=True)

    told = live.system_owners(update.events, actor)
    ending = results.hand_summary(update.hand) if update.hand else []
    called: tuple[int, ...] = ()
    if shooter := next((event for event in reversed(update.events) if isinstance(event, NewShooter)), None):
        ping = () if shooter.member == actor else (shooter.member,)
        if not (update.hand and dealt):
            told = ping + told
        elif shooter in dealt and shooter.member != update.hand.hand.shooter:
            # The next shooter is called after the last one's hand has been summed up.
            ending, called = [*ending, own_move.new_shooter(shooter)], ping
    message = replace(message, pings=told)
    # A hash comes before any result drawn from its seed, and outside the live table, which is edited.
    first, last = _news(_first_hash(update)), _news(ending + _reveal(update), called)
    return [*first, message, *last] if dealt or last else [message, *first]


def announce_restart(record: TableRecord, spent: RevealedSeed | None) -> list[Message]:
    """Tell the owners of standing bets that a new seed will decide them."""
    table = record.table
    text: Text = ["The casino has restarted. Every bet is as it was.", *results.recap(table, record.recap)]
    text += seeds.reveal(record, spent) if spent else [seeds.promise(table, seed_hash(record.seed.secret))]
    # A clock has started afresh, so the live table that counts it down is wrong.
    changed = [] if table.due is None else [Changed(LiveTable(record.key.kind))]
    return [Public(text, [[live.throw_button(record), live.show_button(record)]]), *changed]


def _balance_after(update: TableUpdate, result: ActionResult, member: int) -> str:
    """Say what the member has now. An entrant has two kinds of chips, and must never take one for the other."""
    if update.view.tournament and (entrant := update.view.tournament.entrant(member)):
        return f"{entrant.chips:,} tournament chips left."
    return f"{result.balance:,} of their own chips left." if result.is_entrant else f"{result.balance:,} left."


def _closing(update: TableUpdate, nets: dict[int, int]) -> Public:
    """Tell a table's closing, seed and all. It is one message, since many tables can close at once."""
    record = update.record
    thrown = any(isinstance(event, Result) for event in update.events)
    result = _first_hash(update) if thrown else []
    result += results.result(record.table, update.events, {}, results.BUDGET - results.NETS_BUDGET // 2)
    result += results.net_line(nets, {}, "Since the table opened") + _reveal(update)
    buttons = [live.picker_button(record), live.show_button(record)]
    return Public(result, [buttons], pings=live.system_owners(update.events, None), is_news=True)


def _split(update: TableUpdate) -> tuple[tuple[Event, ...], tuple[Event, ...]]:
    """Split the events into the member's own move, and what the dealer then did."""
    if not update.moved_on:
        return update.events, ()
    if update.closing_nets is not None:
        return (), update.events
    own = tuple(takewhile(lambda event: not isinstance(event, Result | HighDice), update.events))
    return own, update.events[len(own) :]


def _announce_move(source: Source, update: TableUpdate, line: Text) -> list[Message]:
    """Show a move that was not followed by a throw."""
    hashes = _first_hash(update) + (results.hand_summary(update.hand) if update.hand else []) + _reveal(update)
    if update.view.tournament:
        line = line or [(Mention(source.member), " is ready.")]
        shown = tournaments.move(
            update.view, source.member, line, on_table=source.on_table, on_private=source.on_private
        )
        return shown + _news(hashes)
    if update.has(CalledOff):
        line = [*line, _called_off(update)]
    waiting = update.has(Countdown)
    told: Private | Public | None = _countdown(update, line) if waiting else _confirmation(source, update, line)
    edit: list[Message] = []
    changed: list[Message] = [Changed(LiveTable(update.key.kind), line[0] if line else None)]
    if source.on_table:
        table = live.table_message(update.view)
        if source.on_private:
            edit = [table.in_private(replaces=True)]
        else:
            edit, changed = [replace(table, notes=line[:1], replaces=True)], []
        if not (isinstance(told, Public) and (waiting or source.on_private or _needs_an_answer(update))):
            # The edit tells the move, all but its small print.
            told = Private(line[1:]) if line[1:] else None
    if isinstance(told, Public) and not waiting:
        # A public line is never edited or deleted, so it can carry a hash and save a message.
        told, hashes = replace(told, text=told.text + hashes), []
    return [*edit, *([told] if told else []), *_news(hashes), *changed]


def _countdown(update: TableUpdate, line: Text) -> Private | Public:
    """Say that a throw is coming: in public wherever public confirmations push the live table up the screen."""
    record = update.record
    waiting = next(event for event in update.events if isinstance(event, Countdown))
    text, table = [*line, own_move.countdown(record.table, waiting)], LiveTable(record.key.kind)
    if update.before.table.due is None and _confirms_in_public(update):
        return Public(text, [[live.ready_button(record), live.picker_button(record)]], expires_with=table)
    return Private(text, [[live.picker_button(record)]], expires_with=table)


def _confirmation(source: Source, update: TableUpdate, line: Text) -> Private | Public:
    record = update.view.record
    # Joining and leaving are news, but being ready is not.
    is_news = bool(update.events) or len(record.table.seated) != len(update.before.table.seated)
    public = _needs_an_answer(update) or (is_news and _confirms_in_public(update))
    buttons = _fade_buttons(source, update) if public else []
    if record.table.thrower in (None, source.member):
        buttons.append(live.throw_button(record))
    elif not public and update.events and record.table.due is not None:
        buttons.append(live.ready_button(record))
    rows = [buttons] if buttons else []
    return Public(line, rows, pings=_displaced(source, update), is_news=True) if public else Private(line, rows)


def _displaced(source: Source, update: TableUpdate) -> tuple[int, ...]:
    return tuple(e.member for e in update.events if isinstance(e, Displaced) and e.member != source.member)


def _needs_an_answer(update: TableUpdate) -> bool:
    """Whether the move is a bet against other members, which is no use unless they hear of it."""
    return update.has(Offered) or (not update.view.record.table.banked and update.has(Placed))


def _confirms_in_public(update: TableUpdate) -> bool:
    if update.confirmations == "auto":
        return len(update.view.record.table.active_members(update.view.conditions)) < BUSY_TABLE
    return update.confirmations == "public"


def _fade_buttons(source: Source, update: TableUpdate) -> list[Button]:
    placed = {event.spot for event in update.events if isinstance(event, Placed)}
    found = [
        (bet, odds)
        for bet in update.record.table.bets_of(source.member)
        if bet.spot in placed and (odds := update.record.table.fade_odds(bet))
    ]
    return [
        Button(
            ("Fade it" if len(found) == 1 else f"Fade {bet.spot}")
            + ("" if odds == 1 else f" for {int(fades.largest_cover(bet.stake, odds) * odds):,}"),
            "cover",
            (bet.member, bet.spot, bet.stake, "all"),
            live.shown_throw(update.record),
        )
        for bet, odds in found
    ]


def _called_off(update: TableUpdate) -> str:
    return f"No {update.record.table.verb}: the bets that it was for have come down."


def _news(text: Text, pings: tuple[int, ...] = ()) -> list[Message]:
    return [Public(text, is_news=True, pings=pings)] if text else []


def _first_hash(update: TableUpdate) -> Text:
    if not update.first_hash:
        return []
    table, last = update.record.table, update.before.recap
    # A hash is unseen after a restart, and the result before a crash may be unseen too.
    is_same_game = update.before.table.is_open and table.is_open and update.before.table.rules == table.rules
    recap = results.recap(table, last) if last and is_same_game else []
    return [*((SMALL_PRINT, *pieces(line)) for line in recap), seeds.promise(table, update.first_hash)]


def _reveal(update: TableUpdate) -> Text:
    return seeds.reveal(update.record, update.revealed) if update.revealed else []
