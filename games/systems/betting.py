"""Carrying out a plan on a draft of the table, whether or not the member can pay for it."""

from contextlib import suppress
from typing import Generic, TypeVar

from msgspec.structs import replace

from games.actions.bet import add_to_bet, check_stake, times_flat
from games.actions.take_down import take_down
from games.core.bets import Bet
from games.core.chips import pay
from games.core.errors import Ambiguous, Refusal
from games.core.events import ChipEvent, Event
from games.core.move import Actor, Move
from games.core.names import Target
from games.core.spots import Spot
from games.core.table import Table
from games.systems.actions import Make, Press, Remove, Resize, SetWorking, Stop
from games.systems.memory import Win
from games.systems.plan import Plan
from games.systems.system import System
from games.wagers.amounts import MAX_CHIPS, Amount, Most, Share, Times, Units

T = TypeVar("T", bound=Table)

# The rules are shown this balance, because a draft is costed once, at the end.
_AMPLE = MAX_CHIPS**2


class Betting(Generic[T]):
    """Makes one system's bets before one throw, and skips any that the rules refuse.

    It works on a table that holds only its member's bets.
    """

    def __init__(self, system: System, table: T, actor: Actor) -> None:
        self._system = system
        self._actor = replace(actor, balance=_AMPLE)
        self._member = actor.member
        self.table = table
        self.events: list[Event] = []
        # It goes below zero if the member cannot pay.
        self.balance = actor.balance
        self.vig = 0
        # The places of the actions that did something.
        self.done: list[int] = []
        self.stopped = False

    def carry_out(self, plan: Plan) -> None:
        for at in plan.due:
            action, before = self._system.actions[at], self.table
            match action:
                case Make():
                    if self._make(action, plan.size):
                        self.done.append(at)
                    continue
                case Press():
                    self._press(action, self._system.pressed_spots[at], plan.wins)
                case Remove(bets):
                    self._remove({name for name, _ in bets.parts} if bets else set(self._system.spots))
                case SetWorking():
                    self._set_working(action)
                case Stop():
                    self.done.append(at)
                    self.stopped = True
                    self.return_loose_bets()
                    return
            if self.table is not before or isinstance(action, Resize):
                self.done.append(at)

    def return_loose_bets(self) -> None:
        for bet in self.table.bets_of(self._member):
            if bet.spot in self._system.spots and not self.table.rides(bet):
                self._apply(take_down(self.table, bet, bet.stake))

    def _make(self, action: Make, size: int) -> bool:
        bets, made, balance = action.bets, False, self.balance
        target, parts, spots = bets.target, bets.parts, self.table.spots
        if isinstance(action.amount, int) and action.amount % target.unit:
            # Such as `27 across`, which waits for a point that it can leave out.
            target = self.table.fitted(target, action.amount)
            parts = () if action.amount % target.unit else tuple(part for part in parts if part in target.parts)
        for name, share in parts:
            table = self.table
            if not (spot := spots.get(name)):
                continue
            if action.except_point and table.point_on and table.new_bet(self._member, spot).number == table.point_on:
                if held := table.bet_on(self._member, spot):
                    self._lower(held, 0)
            elif self._has_room(action, spot):
                self._raise(spot, None, self._stake(action.amount, target, spot, share, size, balance))
                made |= self.table is not table
        return made

    def _has_room(self, action: Make, spot: Spot) -> bool:
        table, target = self.table, action.bets.target
        if table.bet_on(self._member, spot) or table.limits(self._actor, spot)[1] == 0:
            return False
        if action.most_up and sum(bet.spot in action.bets.spots for bet in table.bets) >= action.most_up:
            return False
        if len(action.bets.parts) <= len(target.parts):
            return True
        try:
            return spot in table.spots_for(self._member, target.name)
        except Refusal as refusal:
            # `odds` could go behind either of two bets, so it goes behind each.
            return isinstance(refusal, Ambiguous)

    def _stake(self, amount: Amount, target: Target, spot: Spot, share: int, size: int, balance: int) -> int:
        match amount:
            case int():
                return amount // target.unit * share * size
            case Units(count):
                return count * spot.betting_unit * size
            case Times():
                return times_flat(self.table, self._member, spot, amount)
            case Share(fraction):
                return max(pay(balance, fraction) // sum(share for _, share in target.parts), 1) * share
            case Most():
                return MAX_CHIPS

    def _press(self, action: Press, spots: frozenset[str], wins: tuple[Win, ...]) -> None:
        every_spot = self._system.layout.all_spots
        # A come bet that has won on its number is made again in the come.
        won = {every_spot[win.spot].made_as or win.spot: win for win in wins if win.spot in spots}
        unit = action.bets.unit if action.bets else 0
        for name, share in action.bets.parts if action.bets else [(name, 0) for name in won]:
            if not (spot := self.table.spots.get(name)):
                continue
            held, win = self.table.bet_on(self._member, spot), won.get(name)
            stake = win.stake if win and not win.stays_up else held.stake if held else 0
            if not stake or (action.how == "parlay" and not win):
                continue
            amount, most = (chips // unit * share if unit else chips for chips in (action.amount, action.most))
            total = {
                "double": 2 * stake,
                "by": stake + amount,
                "units": stake + action.amount * spot.betting_unit,
                "to": amount,
                "parlay": stake + (win.net if win else 0),
            }[action.how]
            if most:
                total = min(total, max(most, stake))
            if held and total < held.stake:
                self._lower(held, total)
            else:
                self._raise(spot, held, total)

    def _remove(self, spots: set[str]) -> None:
        for bet in self.table.bets_of(self._member):
            # Odds come down with their flat bet, so they may have gone already.
            if bet.spot in spots and bet in self.table.bets:
                self._lower(bet, 0)

    def _set_working(self, action: SetWorking) -> None:
        spots = tuple(self.table.spots[name] for name, _ in action.bets.parts) if action.bets else ()
        called = self.table.set_working(self._actor, action.working, spots)
        # No spots would mean every bet, which a call that names some must never do.
        if (spots or not action.bets) and called.phase != self.table.phase:
            self.table = called

    def _raise(self, spot: Spot, held: Bet | None, total: int) -> None:
        """Bring a bet up to this total, or as near as the limit allows."""
        _, most = self.table.limits(self._actor, spot)
        total = total if most is None else min(total, most)
        chips = total - total % spot.unit - (held.stake if held else 0)
        if chips > 0:
            with suppress(Refusal):
                self._apply(add_to_bet(self.table, self._actor, spot, chips))

    def _lower(self, held: Bet, total: int) -> None:
        if self.table.why_locked(held):
            return
        with suppress(Refusal):
            if total:
                check_stake(self.table, self._actor, self.table.spots[held.spot], total)
            self._apply(take_down(self.table, held, held.stake - total))
            for odds, chips in self.table.excess_bets(self._actor):
                self._apply(take_down(self.table, odds, chips))

    def _apply(self, move: Move[T]) -> None:
        self.table = move.table
        self.events += move.events
        for event in move.events:
            if isinstance(event, ChipEvent) and event.member == self._member:
                self.balance += event.paid
                self.vig -= event.winnings
