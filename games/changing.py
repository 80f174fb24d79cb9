"""Changing bets that are up: taking them down and pressing them."""

from typing import TypeVar

from msgspec.structs import replace

from games import betting, fades
from games.bets import Bet
from games.errors import Illegal, quoted
from games.events import Returned
from games.moves import Move, Turn
from games.spots import Spot
from games.table import Table
from games.wagers.amounts import Amount, part_of
from games.wagers.names import Target

T = TypeVar("T", bound=Table)


def remove(table: T, turn: Turn, target: Target, amount: Amount | None) -> Move[T]:
    move = Move(table)
    for spot, held, share in _held(table, turn.member, target):
        if reason := table.why_it_stays(held):
            raise Illegal(reason)
        chips = _part(target, share, amount) if isinstance(amount, int) else part_of(held.stake, amount)
        if not 0 < chips <= held.stake:
            raise Illegal(f"You have {held.stake:,} on {held.spot}. Take down from 1 to that many.")
        if chips < held.stake:
            try:
                betting.check_stake(table, turn, spot, held.stake - chips)
            except Illegal as refusal:
                leaves = f"That would leave {held.stake - chips:,}, which could not be bet. "
                raise Illegal(leaves, *refusal.reason) from None
        move = move.then(take_down(move.table, held, chips))
    move = move.then(_trim_odds(move.table, turn))
    return move.then(move.table.sit(turn)) if table.is_seated(turn.member) else move


def remove_all(table: T, turn: Turn) -> Move[T]:
    """Take down whatever of the member's may come down."""
    move = fades.withdraw(table, turn.member)
    for held in move.table.bets_of(turn.member):
        if not table.why_it_stays(held):
            move = move.then(take_down(move.table, held, held.stake))
    return move


def take_down(table: T, held: Bet, chips: int) -> Move[T]:
    """Return chips with the difference in vig, and every offer on the bet."""
    left = held.stake - chips
    vig = table.spots[held.spot].vig(left)
    rest = replace(held, stake=left, vig=vig, fades=()) if left else None
    returned = Returned(held.member, held.spot, chips, held.vig - vig)
    return Move(table.with_bet(held, rest), (returned, *fades.returns(held, held.fades)))


def press(table: T, turn: Turn, target: Target, amount: Amount | None) -> Move[T]:
    """Double a bet, or add the amount to it."""
    parts = _held(table, turn.member, target)
    if amount is not None:
        held_only = replace(target, parts=tuple((spot.name, share) for spot, _, share in parts))
        return betting.bet(table, turn, held_only, amount)
    move = Move(table)
    for spot, held, _ in parts:
        move = move.then(betting.add(move.table, turn.after(move), spot, held.stake))
    return move


def press_to(table: T, turn: Turn, target: Target, amount: Amount) -> Move[T]:
    """Set a bet's total, up or down."""
    move = Move(table)
    for spot, held, share in _held(table, turn.member, target):
        one = Target.of(spot.name)
        if isinstance(amount, int):
            total = _part(target, share, amount)
        else:
            # A share, a multiple or the most is sized as if the bet were made afresh.
            down = take_down(move.table, held, held.stake)
            afresh = betting.bet(down.table, turn.after(move.then(down)), one, amount)
            total = afresh.table.stakes[turn.member] - down.table.stakes[turn.member]
        if total > held.stake:
            move = move.then(betting.add(move.table, turn.after(move), spot, total - held.stake))
        elif total < held.stake:
            move = move.then(remove(move.table, turn.after(move), one, held.stake - total))
    if not move.events:
        raise Illegal(f"Your {target.name} is at that amount already.")
    return move


def parlay(table: T, turn: Turn, target: Target) -> Move[T]:
    """Add a bet's last win to it. A winner that came down goes back up with its win."""
    seat = table.seat_of(turn.member)
    winners = {past.spot: past for past in seat.decided if past.net > 0} if seat else {}
    move = Move(table)
    for name, _ in target.parts:
        spot = table.spot_for(turn.member, name)
        held, past = table.bet_on(turn.member, spot), winners.get(spot.name)
        chips = held.last_win if held else 0
        if past and not chips:
            chips = past.net if held else past.stake + past.net
        if chips:
            move = move.then(betting.add(move.table, turn.after(move), spot, chips))
    if not move.events:
        raise Illegal(f"Your {target.name} has no win to parlay. `/press {target.name}` doubles it.")
    return move


def _held(table: Table, member: int, target: Target) -> list[tuple[Spot, Bet, int]]:
    """The member's bets among those that the target names, each with its share of an amount."""
    spots = [(table.spot_for(member, name), share) for name, share in target.parts]
    found = [(spot, held, share) for spot, share in spots if (held := table.bet_on(member, spot))]
    if found:
        return found
    own = table.bets_of(member)
    for held in own:
        if held.spot == spots[0][0].name and (reason := table.why_it_stays(held)):
            raise Illegal(reason)
    raise not_held(target, own)


def not_held(target: Target, own: list[Bet]) -> Illegal:
    names = list(dict.fromkeys(held.spot for held in own))[:12]
    hint = f"Name {quoted(names)}, and mark any amount with `$`." if names else "Make one with `/bet`."
    return Illegal(f"You have no {target.name} bet. {hint}")


def _part(target: Target, share: int, chips: int) -> int:
    if chips % target.unit:
        raise Illegal(f"`{target.name}` goes in multiples of {target.unit}.")
    return chips // target.unit * share


def _trim_odds(table: T, turn: Turn) -> Move[T]:
    move = Move(table)
    for held in table.bets_of(turn.member):
        spot = table.spots[held.spot]
        if spot.group == "odds":
            most = table.limits(turn, spot)[1] or 0
            if held.stake > most:
                move = move.then(take_down(move.table, held, held.stake - most))
    return move
