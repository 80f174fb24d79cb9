"""From a committed outcome to the messages that show it."""

from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from bot.casino.actions.tables import ActionResult
from bot.casino.table_play import TableUpdate
from bot.replies import live_table as live
from bot.replies.message import Button, Message
from bot.text import own_move, results, seeds
from bot.text.lines import Text, pieces, width
from data.records import RevealedSeed, TableRecord
from games.actions import fades
from games.core.events import CalledOff, Closed, Countdown, Event, HighDice, NewShooter, Offered, Placed, Result
from games.core.wording import SMALL_PRINT
from games.fairness import seed_hash


class Source(Struct, frozen=True):
    """Who made a move and, if by a button, what kind of message it was on."""

    member: int
    on_table: bool = False
    on_private: bool = False


def announce(source: Source, result: ActionResult, did: str = "") -> list[Message]:
    """`did` is what the member did, where no chips show it."""
    messages = []
    for update in result.updates:
        own, _ = _split(update)
        balance = None if update.moved_on else result.balance
        line = own_move.move(update.record.table, source.member, own, balance, did)
        if update.moved_on:
            messages += announce_result(update, line, source.member)
        else:
            messages += _with_hash(update, _move(source, update, line))
    return messages


def announce_result(update: TableUpdate, line: Text | None = None, actor: int | None = None) -> list[Message]:
    """The table has moved on, by a member's move, which `line` tells, or with nobody's asking."""
    record, (own, dealt) = update.record, _split(update)
    if line is None:
        line = [own_move.new_shooter(event) for event in own if isinstance(event, NewShooter)]
    if any(isinstance(event, CalledOff) for event in update.events):
        line = [*line, _called_off(update)]
    room = results.BUDGET - sum(width(part) + 1 for part in line)
    head = line + results.result(record.table, dealt, update.balances, room)
    shooters = [event.member for event in update.events if isinstance(event, NewShooter) and event.member != actor]
    message = replace(
        live.live_table(record, update.settings.limits, head),
        private=False,
        is_news=True,
        ping=shooters[-1] if shooters else None,
        awaits_result=record.table.due is not None,
    )
    # A hash comes before any result drawn from its seed, and outside the live table, which is edited.
    hashes = _hash(update)
    messages = [*hashes, message] if dealt or update.revealed else [message, *hashes]
    return messages + _reveal(update)


def announce_restart(record: TableRecord, spent: RevealedSeed | None) -> Message:
    """Bets that were standing will be decided by a new seed, and their owners should hear so."""
    table = record.table
    text: Text = ["The casino has restarted. Every bet is as it was.", *results.recap(table, record.recap)]
    text += seeds.reveal(record, spent) if spent else [seeds.promise(table, seed_hash(record.seed.secret))]
    return Message(text, [[live.throw_button(record), live.show_button(record)]], private=False)


def _split(update: TableUpdate) -> tuple[tuple[Event, ...], tuple[Event, ...]]:
    """The member's own move, and then what the dealer did."""
    if not update.moved_on:
        return update.events, ()
    if any(isinstance(event, Closed) for event in update.events):
        return (), update.events
    own = tuple(takewhile(lambda event: not isinstance(event, Result | HighDice), update.events))
    return own, update.events[len(own) :]


def _move(source: Source, update: TableUpdate, line: Text) -> list[Message]:
    record, settings = update.record, update.settings
    for event in update.events:
        if isinstance(event, Countdown):
            again = update.before.table.due is not None
            buttons = [live.ready_button(record), live.picker_button(record)]
            return [Message([own_move.countdown(record.table, event)], [buttons], again, awaits_result=not again)]
        if isinstance(event, CalledOff):
            return [Message([*line, _called_off(update)], private=False)]

    private = _is_private(update)
    buttons = [] if private else _fade_buttons(source, update)
    if record.table.thrower in (None, source.member):
        buttons.append(live.throw_button(record))
    if source.on_private or not update.before.table.is_open:
        # There may be no live table in sight yet.
        buttons += [live.picker_button(record), live.show_button(record)]
    told = Message(line, [buttons] if buttons else [], private, is_news=not private)
    if not source.on_table:
        return [told]
    table = replace(live.live_table(record, settings.limits, note=line[:1]), private=source.on_private, replaces=True)
    if source.on_private and not private:
        return [table, told]
    return [table, Message(line[1:])] if line[1:] else [table]


def _is_private(update: TableUpdate) -> bool:
    table = update.record.table
    if not update.events:
        # Joining and leaving are news, but being ready is not.
        return len(table.seated) == len(update.before.table.seated)
    # A bet against another member is no use unless they hear of it.
    against_members = not table.banked or any(isinstance(event, Offered) for event in update.events)
    return update.settings.confirmations == "private" and not against_members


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


def _with_hash(update: TableUpdate, messages: list[Message]) -> list[Message]:
    """A public line is never edited, so it can carry the hash and save a request."""
    hashes, last = _hash(update) + _reveal(update), messages[-1]
    if hashes and not last.private and not last.is_table:
        return [*messages[:-1], replace(last, text=last.text + [line for m in hashes for line in m.text], is_news=True)]
    return messages + hashes


def _hash(update: TableUpdate) -> list[Message]:
    if not update.first_hash:
        return []
    table, last = update.record.table, update.before.recap
    # A hash is unseen after a restart, and the result before a crash may be unseen too.
    text: Text = [(SMALL_PRINT, *pieces(line)) for line in results.recap(table, last)] if last else []
    return [Message([*text, seeds.promise(table, update.first_hash)], private=False, is_news=True)]


def _reveal(update: TableUpdate) -> list[Message]:
    if not update.revealed:
        return []
    return [Message(seeds.reveal(update.record, update.revealed), private=False, is_news=True)]
