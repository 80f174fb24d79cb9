"""Pressing: raising a bet that is up, or setting its total."""

from typing import TypeVar

from msgspec.structs import replace

from games.actions.bet import add_to_bet, make_bet, remember_wager
from games.actions.take_down import held_bets, remove_bet, share_of, take_down
from games.core.errors import Illegal
from games.core.move import Actor, Move
from games.core.table import Table
from games.wagers.amounts import Amount
from games.wagers.names import Target

T = TypeVar("T", bound=Table)


def press_by(table: T, actor: Actor, target: Target, amount: Amount | None) -> Move[T]:
    """Double a bet, or add the amount to it."""
    parts = held_bets(table, actor.member, target)
    if amount is not None:
        held_only = replace(target, parts=tuple((spot.name, share) for spot, _, share in parts))
        move = make_bet(table, actor, held_only, amount)
        seat = table.seat_of(actor.member)
        return remember_wager(move, actor, seat.last_stake if seat else 0)
    move = Move(table)
    for spot, held, _ in parts:
        move = move.then(add_to_bet(move.table, actor.after(move), spot, held.stake))
    return move


def press_to(table: T, actor: Actor, target: Target, amount: Amount) -> Move[T]:
    """Set a bet's total, up or down."""
    move = Move(table)
    for spot, held, share in held_bets(table, actor.member, target):
        one = Target.of(spot.name)
        if isinstance(amount, int):
            total = share_of(target, share, amount)
        else:
            # A share, a multiple or the most is sized as if the bet were made afresh.
            down = take_down(move.table, held, held.stake)
            without_button_state = make_bet(down.table, actor.after(move.then(down)), one, amount)
            total = without_button_state.table.stakes[actor.member] - down.table.stakes[actor.member]
        if total > held.stake:
            move = move.then(add_to_bet(move.table, actor.after(move), spot, total - held.stake))
        elif total < held.stake:
            move = move.then(remove_bet(move.table, actor.after(move), one, held.stake - total))
    if not move.events:
        raise Illegal(f"Your {target.name} is at that amount already.")
    return move


def parlay(table: T, actor: Actor, target: Target) -> Move[T]:
    """Add a bet's last win to it. A winner that came down goes back up with its win."""
    seat = table.seat_of(actor.member)
    winners = {past.spot: past for past in seat.decided if past.net > 0} if seat else {}
    move = Move(table)
    for name, _ in target.parts:
        spot = table.spot_for(actor.member, name)
        held, past = table.bet_on(actor.member, spot), winners.get(spot.name)
        chips = held.last_win if held else 0
        if past and not chips:
            chips = past.net if held else past.stake + past.net
        if chips:
            move = move.then(add_to_bet(move.table, actor.after(move), spot, chips))
    if not move.events:
        raise Illegal(f"Your {target.name} has no win to parlay. `/press {target.name}` doubles it.")
    return move
