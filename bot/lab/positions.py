"""The real rules, asked each question once: what a throw does to some bets, and what a plan then makes of them."""

from collections.abc import Hashable
from dataclasses import dataclass, field

from msgspec.structs import replace

from bot.lab.outcomes import Classes
from games.core.bets import Bet
from games.core.events import ChipEvent, Event, HandOver, Result
from games.core.move import Actor, Conditions
from games.core.table import Table
from games.systems.bets import throw_outcome
from games.systems.betting import Betting
from games.systems.plan import Plan
from games.systems.system import System

MEMBER = 1


@dataclass(eq=False, slots=True)
class Position:
    """The bets as they stand before a throw."""

    table: Table
    stakes: int
    # The next throw's mean net.
    expectation: float
    # By class of outcome.
    throws: dict[int, "Throw"] = field(default_factory=dict)


@dataclass(eq=False, slots=True)
class Change:
    """What a system's turn did."""

    position: Position
    vig: int
    done: list[int]
    stopped: bool


@dataclass(eq=False, slots=True)
class Settled:
    """The bets as a throw has left them. The changes are by plan, and by the balance where a share needs it."""

    table: Table
    stakes: int
    changes: dict[tuple[Plan | None, int], Change] = field(default_factory=dict)


@dataclass(eq=False, slots=True)
class Throw:
    settled: Settled
    events: tuple[Event, ...]
    net: int


class Positions:
    def __init__(self, system: System, classes: Classes, conditions: Conditions) -> None:
        self._system = system
        self._classes = classes
        self._conditions = conditions
        self._positions: dict[Hashable, Position] = {}
        self._settled: dict[Hashable, Settled] = {}
        self._expectations: dict[Hashable, float] = {}
        # Roughly how many bets, events and records are being kept.
        self.size = 0

    def at(self, table: Table) -> Position:
        key = _key(table)
        if not (position := self._positions.get(key)):
            expectation = sum([self._expectation(table, bet) for bet in table.bets])
            position = self._positions[key] = Position(table, _stakes(table), expectation)
            self.size += 3 + 2 * len(table.bets)
        return position

    def throw(self, position: Position, number: int) -> Throw:
        """Throw an outcome of this class."""
        if throw := position.throws.get(number):
            return throw
        move = throw_outcome(position.table, self._classes.examples[number], self._conditions)
        table = move.table
        events = tuple([event for event in move.events if isinstance(event, ChipEvent | Result | HandOver)])
        # With no point on, which bets are taken can depend on the throw that has just been made.
        key = _key(table), None if table.point_on else (number, position.table.point_on is None)
        if not (settled := self._settled.get(key)):
            settled = self._settled[key] = Settled(table, _stakes(table))
        throw = position.throws[number] = Throw(settled, events, _net(events))
        self.size += 3 + len(events) + len(table.bets)
        return throw

    def change(self, settled: Settled, plan: Plan | None, balance: int = 0) -> Change:
        """Carry out a plan. With none, the system ends."""
        if change := settled.changes.get((plan, balance)):
            return change
        betting = Betting(self._system, settled.table, Actor(MEMBER, balance, self._conditions, by_system=True))
        if plan:
            betting.carry_out(plan)
        else:
            betting.return_loose_bets()
        change = Change(self.at(betting.table), betting.vig, betting.done, betting.stopped)
        settled.changes[plan, balance] = change
        self.size += 2
        return change

    def unlink(self) -> None:
        for position in self._positions.values():
            position.throws.clear()

    def _expectation(self, table: Table, bet: Bet) -> float:
        key = table.phase, bet.spot, bet.stake, bet.number, bet.marks
        if (mean := self._expectations.get(key)) is None:
            alone, classes = replace(table, bets=(bet,)), self._classes
            nets = (_net(throw_outcome(alone, outcome, self._conditions).events) for outcome in classes.examples)
            mean = self._expectations[key] = sum(net * p for net, p in zip(nets, classes.chances, strict=True))
            self.size += 1
        return mean


def _key(table: Table) -> Hashable:
    return table.phase, frozenset([(bet.spot, bet.stake, bet.number, bet.marks, bet.thrown) for bet in table.bets])


def _stakes(table: Table) -> int:
    return sum([bet.stake for bet in table.bets])


def _net(events: tuple[Event, ...]) -> int:
    return sum([event.winnings for event in events if isinstance(event, ChipEvent)])
