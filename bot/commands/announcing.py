"""From a committed outcome to the messages that show it."""

from itertools import takewhile

from msgspec.structs import replace

from bot.casino.play import Played
from bot.casino.tables import Outcome
from bot.commands import live
from bot.commands.messages import Button, Message
from bot.commands.registry import Ask
from bot.text import moves, results, seeds
from bot.text.lines import SMALL, Text, pieces, width
from data.records import RevealedSeed, TableRecord
from games import fades
from games.events import CalledOff, Closed, Countdown, Event, HighDice, NewShooter, Offered, Placed, Result
from games.fairness import seed_hash


def announce(ask: Ask, outcome: Outcome, did: str = "") -> list[Message]:
    """`did` is what the member did, where no chips show it."""
    messages = []
    for played in outcome.played:
        own, _ = _split(played)
        balance = None if played.moved_on else outcome.balance
        line = moves.move(played.record.table, ask.call.member, own, balance, did)
        if played.moved_on:
            messages += announce_result(played, line, ask.call.member)
        else:
            messages += _with_hash(played, _move(ask, played, line))
    return messages


def announce_result(played: Played, line: Text | None = None, actor: int | None = None) -> list[Message]:
    """The table has moved on, by a member's move, which `line` tells, or with nobody's asking."""
    record, (own, dealt) = played.record, _split(played)
    if line is None:
        line = [moves.new_shooter(event) for event in own if isinstance(event, NewShooter)]
    if any(isinstance(event, CalledOff) for event in played.events):
        line = [*line, _called_off(played)]
    room = results.BUDGET - sum(width(part) + 1 for part in line)
    head = line + results.result(record.table, dealt, played.balances, room)
    shooters = [event.member for event in played.events if isinstance(event, NewShooter) and event.member != actor]
    message = replace(
        live.live_table(record, played.settings.limits, head),
        private=False,
        is_news=True,
        ping=shooters[-1] if shooters else None,
        awaits_result=record.table.due is not None,
    )
    # A hash comes before any result drawn from its seed, and outside the live table, which is edited.
    hashes = _hash(played)
    messages = [*hashes, message] if dealt or played.revealed else [message, *hashes]
    return messages + _reveal(played)


def announce_restart(record: TableRecord, spent: RevealedSeed | None) -> Message:
    """Bets that were standing will be decided by a new seed, and their owners should hear so."""
    table = record.table
    text: Text = ["The casino has restarted. Every bet is as it was.", *results.recap(table, record.recap)]
    text += seeds.reveal(record, spent) if spent else [seeds.promise(table, seed_hash(record.seed.secret))]
    return Message(text, [[live.throw_button(record), live.show_button(record)]], private=False)


def _split(played: Played) -> tuple[tuple[Event, ...], tuple[Event, ...]]:
    """The member's own move, and then what the dealer did."""
    if not played.moved_on:
        return played.events, ()
    if any(isinstance(event, Closed) for event in played.events):
        return (), played.events
    own = tuple(takewhile(lambda event: not isinstance(event, Result | HighDice), played.events))
    return own, played.events[len(own) :]


def _move(ask: Ask, played: Played, line: Text) -> list[Message]:
    record, settings = played.record, played.settings
    for event in played.events:
        if isinstance(event, Countdown):
            again = played.before.table.due is not None
            buttons = [live.ready_button(record), live.picker_button(record)]
            return [Message([moves.countdown(record.table, event)], [buttons], again, awaits_result=not again)]
        if isinstance(event, CalledOff):
            return [Message([*line, _called_off(played)], private=False)]

    private = _is_private(played)
    buttons = [] if private else _fade_buttons(ask, played)
    if record.table.thrower in (None, ask.call.member):
        buttons.append(live.throw_button(record))
    if ask.on_private or not played.before.table.is_open:
        # There may be no live table in sight yet.
        buttons += [live.picker_button(record), live.show_button(record)]
    told = Message(line, [buttons] if buttons else [], private, is_news=not private)
    if not ask.on_table:
        return [told]
    table = replace(live.live_table(record, settings.limits, note=line[:1]), private=ask.on_private, replaces=True)
    if ask.on_private and not private:
        return [table, told]
    return [table, Message(line[1:])] if line[1:] else [table]


def _is_private(played: Played) -> bool:
    table = played.record.table
    if not played.events:
        # Joining and leaving are news, but being ready is not.
        return len(table.seated) == len(played.before.table.seated)
    # A bet against another member is no use unless they hear of it.
    against_members = not table.banked or any(isinstance(event, Offered) for event in played.events)
    return played.settings.private_bets and not against_members


def _fade_buttons(ask: Ask, played: Played) -> list[Button]:
    placed = {event.spot for event in played.events if isinstance(event, Placed)}
    found = [
        (bet, odds)
        for bet in played.record.table.bets_of(ask.call.member)
        if bet.spot in placed and (odds := played.record.table.fade_odds(bet))
    ]
    return [
        Button(
            ("Fade it" if len(found) == 1 else f"Fade {bet.spot}")
            + ("" if odds == 1 else f" for {int(fades.largest_cover(bet.stake, odds) * odds):,}"),
            "cover",
            (bet.member, bet.spot, bet.stake, "all"),
            live.saw(played.record),
        )
        for bet, odds in found
    ]


def _called_off(played: Played) -> str:
    return f"No {played.record.table.verb}: the bets that it was for have come down."


def _with_hash(played: Played, messages: list[Message]) -> list[Message]:
    """A public line is never edited, so it can carry the hash and save a request."""
    hashes, last = _hash(played) + _reveal(played), messages[-1]
    if hashes and not last.private and not last.is_table:
        return [*messages[:-1], replace(last, text=last.text + [line for m in hashes for line in m.text], is_news=True)]
    return messages + hashes


def _hash(played: Played) -> list[Message]:
    if not played.first_hash:
        return []
    table, last = played.record.table, played.before.recap
    # A hash is unseen after a restart, and the result before a crash may be unseen too.
    text: Text = [(SMALL, *pieces(line)) for line in results.recap(table, last)] if last else []
    return [Message([*text, seeds.promise(table, played.first_hash)], private=False, is_news=True)]


def _reveal(played: Played) -> list[Message]:
    if not played.revealed:
        return []
    return [Message(seeds.reveal(played.record, played.revealed), private=False, is_news=True)]
