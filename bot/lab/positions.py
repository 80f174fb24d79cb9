"""A member's bets as a whole: what a throw does to them, and what a plan then makes of them."""

from collections.abc import Hashable
from dataclasses import dataclass, field

from msgspec.structs import replace

from bot.lab.effects import Effects, Thrower, key_of
from bot.lab.outcomes import Classes
from games.core.events import Event
from games.core.move import Actor, Conditions, Move
from games.core.table import Table
from games.systems.betting import Betting
from games.systems.plan import Plan
from games.systems.system import System

MEMBER = 1


@dataclass(eq=False, slots=True)
class Position:
    """The bets as they stand before a throw."""

    table: Table
    stakes: int
    effects: list[Effects]
    empty_throws: list[Move[Table]]
    mean_net: float
    # By class of outcome.
    throws: dict[int, "Throw"] = field(default_factory=dict)


@dataclass(eq=False, slots=True)
class Change:
    """What a system's turn did."""

    position: Position
    vig: int
    done: list[int]
    cut: tuple[str, ...]
    stopped: bool


@dataclass(eq=False, slots=True)
class Settled:
    """The bets as a throw has left them. `changes` remembers what each plan made of them."""

    table: Table
    stakes: int
    changes: dict[Plan | None, Change] = field(default_factory=dict)


@dataclass(eq=False, slots=True)
class Throw:
    """What one class of outcome does to a position."""

    settled: Settled
    events: tuple[Event, ...]
    net: int


class Positions:
    """Works out throws and turns for one system's bets, and remembers each."""

    def __init__(self, system: System, classes: Classes, conditions: Conditions) -> None:
        self._system = system
        self._conditions = conditions
        self._thrower = Thrower(classes)
        self._positions: dict[Hashable, Position] = {}
        self._settled: dict[Hashable, Settled] = {}
        self._size = 0

    @property
    def size(self) -> int:
        """Roughly how many small records are being kept."""
        return self._size + 12 * len(self._thrower)

    def at(self, table: Table) -> Position:
        key = table.phase, frozenset(map(key_of, table.bets))
        if not (position := self._positions.get(key)):
            effects = [self._thrower.effects(table, bet) for bet in table.bets]
            mean_net = sum([each.mean_net for each in effects])
            position = Position(table, table.chips, effects, self._thrower.empty_throws(table), mean_net)
            self._positions[key] = position
            self._size += 6 + 2 * len(table.bets)
        return position

    def throw(self, position: Position, number: int) -> Throw:
        """Throw an outcome of this class."""
        if throw := position.throws.get(number):
            return throw
        empty, effects = position.empty_throws[number], [each.by_class[number] for each in position.effects]
        # With no point on, which bets are taken can depend on the throw that has just been made.
        last_throw = None if empty.table.point_on else (number, position.table.point_on is None)
        key = empty.table.phase, last_throw, frozenset([key for effect in effects for key in effect.keys])
        if not (settled := self._settled.get(key)):
            table = replace(empty.table, bets=tuple([bet for effect in effects for bet in effect.bets]))
            settled = self._settled[key] = Settled(table, table.chips)
            self._size += 6 + len(table.bets)
        events = (*empty.events, *[event for effect in effects for event in effect.events])
        throw = position.throws[number] = Throw(settled, events, sum([effect.net for effect in effects]))
        self._size += 2
        return throw

    def change(self, settled: Settled, plan: Plan | None) -> Change:
        """Carry out a plan. With none, the system ends."""
        if change := settled.changes.get(plan):
            return change
        betting = Betting(self._system, settled.table, Actor(MEMBER, 0, self._conditions, by_system=True))
        if plan:
            betting.carry_out(plan)
        else:
            betting.return_loose_bets()
        change = Change(self.at(betting.table), betting.vig, betting.done, tuple(betting.cut), betting.stopped)
        settled.changes[plan] = change
        self._size += 3
        return change

    def unlink(self) -> None:
        for position in self._positions.values():
            position.throws.clear()
