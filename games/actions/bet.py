"""Putting chips up, at any table."""

from bisect import bisect_right
from collections.abc import Mapping
from math import lcm
from typing import TypeVar

from msgspec.structs import replace

from games.core.bets import FADE
from games.core.chips import pay, round_up
from games.core.errors import Illegal, Refusal, Unaffordable, Unreadable
from games.core.events import Placed, Skipped
from games.core.move import Actor, Move
from games.core.spots import Spot
from games.core.table import Table
from games.core.wording import quoted
from games.wagers.amounts import Amount, Most, Share, Times, spell
from games.wagers.names import Target

T = TypeVar("T", bound=Table)
Parts = list[tuple[Spot, int]]

MAX_BETS = 200


def make_bet(table: T, actor: Actor, target: Target, amount: Amount) -> Move[T]:
    try:
        parts = [(table.spot_for(actor.member, name), share) for name, share in target.parts]
        for spot, _ in parts:
            table.check_bet(actor.member, spot)
    except Illegal as refusal:
        # The rules name the bets that are allowed instead; the member's amount goes with them.
        raise Illegal(*refusal.reason, instead=(spell(name, amount) for name in refusal.instead)) from None
    units = _units(table, actor, target, parts, amount)
    move = Move(table)
    for spot, share in parts:
        move = move.then(add_to_bet(move.table, actor.after(move), spot, units * share))
    return move


def add_to_bet(table: T, actor: Actor, spot: Spot, chips: int) -> Move[T]:
    """Make a bet, or add to the member's bet on that spot."""
    table.check_bet(actor.member, spot)
    held = table.bet_on(actor.member, spot)
    if not held and len(table.bets_of(actor.member)) >= MAX_BETS:
        raise Illegal(f"You have {MAX_BETS} bets here, the most allowed. Add to one, or take one down.")
    base = held or table.new_bet(actor.member, spot)
    total = base.stake + chips
    check_stake(table, actor, spot, total)
    vig = spot.vig(total) - base.vig
    if chips + vig > actor.balance:
        raise Unaffordable(chips + vig, actor.balance)
    seated = table.sit_to_bet(actor)
    table = seated.table if table.bets or actor.by_system else seated.table.restart_clocks(actor.conditions.now)
    table = table.with_bet(held, replace(base, stake=total, vig=base.vig + vig))
    return Move(table, (Placed(actor.member, base.spot, chips, total, vig), *seated.events))


def check_stake(table: Table, actor: Actor, spot: Spot, total: int) -> None:
    """Refuse a total that could not be bet afresh."""
    least, most = table.limits(actor, spot)
    if most is not None and total > most:
        room = _room(table, actor, spot) or 0
        raise Illegal(
            f"The most on {spot.name} is {most:,}, and " + (f"that would make {total:,}." if room else "you have it."),
            instead=[spell(spot.name, room)] if room >= least else [],
        )
    if total < least:
        raise Illegal(f"The least on {spot.name} is {least:,}.", instead=[spell(spot.name, least)])
    if total % spot.unit:
        raise _does_not_divide(spot.name, spot.unit, total)
    if not pay(total, spot.payouts[-1]):
        raise Illegal(
            f"{total:,} on {spot.name} could never win a whole chip. Try {spot.proper}.",
            instead=[spell(spot.name, spot.proper)],
        )


def proper_amount(spots: Mapping[str, Spot], target: Target, chips: int) -> int:
    """The nearest amount, from `chips` up, that divides and loses nothing to rounding."""
    if target.unit > 1:
        return round_up(chips, target.unit)
    return round_up(chips, lcm(*(spots[name].proper for name, _ in target.parts if name in spots)))


def repeat_bets(table: T, actor: Actor) -> Move[T]:
    """Repeat the member's bets that were last decided. Those that cannot be made now are skipped."""
    seat = table.seat_of(actor.member)
    if not seat or not seat.decided:
        raise Illegal("None of your bets has been decided here yet. Make one with `/bet`.")
    move = Move(table)
    for past in seat.decided:
        try:
            if past.spot == FADE:
                raise Illegal("A fade is of one bet, so it cannot be repeated. Use `/fade` on the next.")
            spot = table.spot_for(actor.member, past.spot)
            if table.bet_on(actor.member, spot):
                raise Illegal("It is already up.")
            move = move.then(add_to_bet(move.table, actor.after(move), spot, past.stake))
        except Refusal as refusal:
            move = move.then(Move(move.table, (Skipped(past.spot, past.stake, str(refusal)),)))
    skipped = [event for event in move.events if isinstance(event, Skipped)]
    if len(skipped) == len(seat.decided):
        reasons = (f"\n{event.spot} {event.stake:,}: {event.reason}" for event in skipped)
        raise Illegal("Nothing can be repeated now.", *reasons)
    return move


def _units(table: Table, actor: Actor, target: Target, parts: Parts, amount: Amount) -> int:
    match amount:
        case int():
            if amount % target.unit:
                raise _does_not_divide(target.name, target.unit, amount)
            return amount // target.unit
        case Times(multiple):
            stake = table.stake_to_multiply(actor.member, parts[0][0])
            if not stake:
                raise Unreadable(f"`{amount}` is for odds. Give {target.name} a number of chips.")
            units = pay(stake, multiple)
        case Share(fraction):
            wanted = pay(actor.balance, fraction) // sum(share for _, share in parts)
            units = min(wanted, _affordable(table, actor, parts))
            if not units and _affordable(table, actor, parts):
                raise Illegal(f"`{amount}` of {actor.balance:,} is too little for {target.name}. Bet more.")
        case Most():
            rooms = [room // share for spot, share in parts if (room := _room(table, actor, spot)) is not None]
            units = min([_affordable(table, actor, parts), *rooms])
    # With no room or no chips, trying the smallest bet gives the refusal that says why.
    return max(units, 1)


def _room(table: Table, actor: Actor, spot: Spot) -> int | None:
    _, most = table.limits(actor, spot)
    held = table.bet_on(actor.member, spot)
    return None if most is None else most - (held.stake if held else 0)


def _affordable(table: Table, actor: Actor, parts: Parts) -> int:
    """The most units that the balance pays for, vig included."""
    bases = [table.bet_on(actor.member, spot) or table.new_bet(actor.member, spot) for spot, _ in parts]

    def cost(units: int) -> int:
        return sum(
            units * share + spot.vig(base.stake + units * share) - base.vig
            for (spot, share), base in zip(parts, bases, strict=True)
        )

    return bisect_right(range(1, actor.balance + 1), actor.balance, key=cost)


def _does_not_divide(name: str, unit: int, chips: int) -> Illegal:
    nearest = [spell(name, near) for near in (chips - chips % unit, round_up(chips, unit)) if near]
    return Illegal(f"`{name}` goes in multiples of {unit}. Try {quoted(nearest)}.", instead=nearest)
