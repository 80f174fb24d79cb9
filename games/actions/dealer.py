"""Running any table: time to bet, the throw, leaving and closing."""

from collections import defaultdict
from typing import TypeVar

from msgspec.structs import replace

from games.actions import fades
from games.actions.take_down import take_down
from games.core.bets import PastBet
from games.core.errors import Illegal, Refusal
from games.core.events import CalledOff, Closed, Countdown, Decided, Event, Result, Returned, Travelled
from games.core.move import Actor, Conditions, Draw, Move, Pace
from games.core.table import Table

T = TypeVar("T", bound=Table)

RECENT = 12


def request_throw(table: T, actor: Actor, draw: Draw) -> Move[T]:
    """A member's /roll or /spin: the result, or a countdown to it."""
    move = table.request_throw(actor)
    move = move.then(proceed(move.table, actor.conditions, draw))
    if move.table.due is None:
        return move
    return move.then(Move(move.table, (Countdown(move.table.due, waiting_for(move.table, actor.conditions)),)))


def waiting_for(table: Table, conditions: Conditions) -> tuple[int, ...]:
    since = conditions.now - conditions.pace.active
    return tuple(seat.member for seat in table.seated if not seat.ready and seat.acted_at > since)


def proceed(table: T, conditions: Conditions, draw: Draw) -> Move[T]:
    """Make a throw that has been called for, once everyone is ready or time is up."""
    if table.due is None or (conditions.now < table.due and waiting_for(table, conditions)):
        return Move(table)
    try:
        table.check_throw()
    except Refusal:
        return Move(replace(table, due=None), (CalledOff(),))
    return throw(table, conditions, draw)


def throw(table: T, conditions: Conditions, draw: Draw) -> Move[T]:
    move = table.throw(conditions, draw)
    decided = defaultdict(list)
    for event in move.events:
        if isinstance(event, Decided) and event.bettor is None:
            again = table.spots[event.spot].made_as or event.spot
            decided[event.member].append(PastBet(again, event.stake, event.net))
    riding = move.table.stakes
    seats = tuple(
        replace(seat, ready=False, decided=tuple(decided[seat.member]), decided_at=conditions.now)
        if seat.member in decided
        else replace(seat, ready=False)
        for seat in move.table.seats
        if not seat.left or seat.member in riding
    )
    outcomes = tuple(event.outcome for event in move.events if isinstance(event, Result))
    table = replace(move.table, seats=seats, due=None, recent=(table.recent + outcomes)[-RECENT:])
    return Move(table.restart_clocks(conditions.now), tuple(sorted(move.events, key=_take_pay_place)))


def _take_pay_place(event: Event) -> int:
    match event:
        case Result():
            return 0
        case Decided(net=net):
            return 1 if net < 0 else 2
        case Returned():
            return 3
        case Travelled():
            return 4
    return 5


def leave(table: T, member: int, conditions: Conditions) -> Move[T]:
    """Bets that ride stay and are paid. The rest go back."""
    if not table.is_seated(member):
        raise Illegal("You have no seat here, so there is nothing to leave.")
    move = _return_loose_chips(table, member)
    return move.then(move.table.stand(member, conditions))


def close(table: T, conditions: Conditions, draw: Draw) -> Move[T]:
    """Return what can go back, then throw out what rides."""
    move = Move(table)
    for member in table.stakes:
        move = move.then(_return_loose_chips(move.table, member))
    while move.table.bets:
        # With no dice in anyone's hand, the throws are the dealer's.
        for seat in move.table.seated:
            move = Move(move.table.stand(seat.member, conditions).table, move.events)
        move = move.then(throw(move.table, conditions, draw))
    return move.then(Move(replace(table.emptied(), recent=move.table.recent), (Closed(),)))


def _return_loose_chips(table: T, member: int) -> Move[T]:
    move = fades.withdraw(table, member)
    for bet in move.table.bets_of(member):
        if not table.rides(bet):
            move = move.then(take_down(move.table, bet, bet.stake))
    return move


def deadline(table: Table, pace: Pace) -> float | None:
    """When the table next acts by itself."""
    if table.due is not None or table.idle_since is None:
        return table.due
    return table.idle_since + pace.idle_table


def expire(table: T, conditions: Conditions, draw: Draw) -> Move[T]:
    """Do what the deadline was set for. Before the deadline, nothing."""
    at = deadline(table, conditions.pace)
    if at is None or conditions.now < at:
        return Move(table)
    return close(table, conditions, draw) if table.due is None else proceed(table, conditions, draw)
