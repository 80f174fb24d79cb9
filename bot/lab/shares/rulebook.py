"""What the rules say of a system's bets, whatever their stakes. It is found by trying bets at a real table."""

from collections.abc import Hashable
from fractions import Fraction
from functools import cache, partial
from math import lcm
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from bot.lab.effects import Thrower
from bot.lab.machine import Numbers
from bot.lab.outcomes import Classes
from bot.lab.positions import MEMBER
from bot.lab.shares.arrays import Lookup
from games.core.bets import Bet
from games.core.errors import Refusal
from games.core.events import Decided, HandOver
from games.core.move import Actor, Conditions
from games.core.table import Table
from games.systems.bets import trial_stake, with_a_point
from games.systems.betting import Betting, is_on_the_point
from games.systems.plan import Plan
from games.systems.stakes import odds_chips
from games.systems.system import System
from games.wagers.amounts import MAX_CHIPS, Times

# A flat bet of which any odds limit, and any multiple that can be typed, is a whole number of chips.
_TRIAL_FLAT = 10**6 * lcm(*range(1, 13))
# A mean is kept as a whole number of these parts of a chip.
MEAN_PARTS = 2**40


class Settlement(NamedTuple):
    """What a throw does to each of some bets."""

    # The net for each chip staked, as a fraction.
    numerator: Numbers
    denominator: Numbers
    # Its mean over all outcomes, in `MEAN_PARTS`.
    mean: Numbers
    # The bet as it stays on the table, or 0, and its stack.
    shape: Numbers
    stack: Numbers
    pays_vig_again: Numbers


class Terms(NamedTuple):
    """What the rules allow on one spot, in each of some sessions."""

    can_add: Numbers
    is_locked: Numbers
    is_on_the_point: Numbers
    # The bet that is there, or else the one that would be made.
    shape: Numbers
    least: Numbers
    # The most is a fraction: of the flat bet for odds, and otherwise of one chip.
    most_numerator: Numbers
    most_denominator: Numbers


class Rulebook:
    """Answers for many sessions at once, about three things that it numbers.

    A stage is the table without its bets. A shape is a bet without its stake, and 0 is no bet. A stack is a place for
    one bet: nearly always one spot's, but `put 6` and `come 6` share one.
    """

    def __init__(self, system: System, empty: Table, classes: Classes, conditions: Conditions) -> None:
        self._system = system
        self._classes = classes
        self._actor = Actor(MEMBER, 0, conditions, by_system=True)
        self._thrower = Thrower(classes)
        self.stages = [empty]
        self._last_throws: list[Hashable] = [None]
        self._stage_numbers: dict[Hashable, int] = {(empty.phase, None): 0}
        self._shapes = [Bet(MEMBER, "", 0)]
        self._shape_numbers: dict[Bet, int] = {}

        table = with_a_point(empty)
        holding = {name: _holding(table, name, 1, table.point_on) for name in sorted(system.spots)}
        first = {
            name: next(other for other in holding if holding[other].bet_on(MEMBER, table.spots[name]))
            for name in holding
        }
        # Each stack's first spot, and each spot's stack.
        self.stacks = list(dict.fromkeys(first.values()))
        self.stack_of = {name: self.stacks.index(first[name]) for name in holding}
        # For each odds bet, the flat bet that it goes behind.
        self.flat_of = {
            name: flat
            for name in holding
            for flat in self.stacks
            if holding[flat].stake_to_multiply(MEMBER, table.spots[name])
        }

        # By stage and class of outcome: the next stage, whether it made the point, and whether it was a seven-out.
        self.after_throw = Lookup(self._after_throw, 3)
        # By stage and the place of a `working` action: the next stage.
        self.after_call = Lookup(self._after_call, 1)
        # By stage and shape.
        self.rides = Lookup(lambda stage, shape: [self.stages[stage].rides(self._shapes[shape])], 1)
        self._settlements = Lookup(self._settlement, len(Settlement._fields))
        self._terms = {name: Lookup(partial(self._terms_on, name), len(Terms._fields)) for name in holding}
        self._multiples = cache(lambda name, times: Lookup(partial(self._multiple, name, times), 2))

    def settlements(self, stages: Numbers, classes: Numbers, shapes: Numbers) -> Settlement:
        return Settlement(*self._settlements(stages * len(self._classes) + classes, shapes))

    def terms(self, name: str, stages: Numbers, shapes: Numbers) -> Terms:
        return Terms(*self._terms[name](stages, shapes))

    def multiples(self, name: str, times: Times, stages: Numbers) -> Numbers:
        """The numerators and denominators of what an amount such as `2x` is of the flat bet behind these odds."""
        return self._multiples(name, times)(stages, np.zeros_like(stages))

    def are_on(self, shapes: Numbers, spots: frozenset[str]) -> NDArray[np.bool_]:
        return np.array([shape.spot in spots for shape in self._shapes]).take(shapes)

    def _stage(self, table: Table, last_throw: Hashable) -> int:
        # With no point on, which bets are taken can depend on the throw that has just been made.
        last_throw = last_throw if table.layout.points and not table.point_on else None
        key = table.phase, last_throw
        if key not in self._stage_numbers:
            self._stage_numbers[key] = len(self.stages)
            self.stages.append(table)
            self._last_throws.append(last_throw)
        return self._stage_numbers[key]

    def _shape(self, bet: Bet) -> int:
        shape = replace(bet, stake=0, vig=0, last_win=0)
        if shape not in self._shape_numbers:
            self._shape_numbers[shape] = len(self._shapes)
            self._shapes.append(shape)
        return self._shape_numbers[shape]

    def _after_throw(self, stage: int, number: int) -> tuple[int, bool, bool]:
        table = self.stages[stage]
        move = self._thrower.empty_throws(table)[number]
        made = table.point_on is not None and table.point_on == table.layout.total(self._classes.examples[number])
        return self._stage(move.table, (number, table.point_on is None)), made, move.has(HandOver)

    def _after_call(self, stage: int, at: int) -> tuple[int]:
        table = self.stages[stage]
        betting = Betting(self._system, table, self._actor)
        betting.carry_out(Plan((at,), 1, ()))
        return (self._stage(betting.table, self._last_throws[stage]),)

    def _settlement(self, cell: int, shape: int) -> tuple[int, ...]:
        stage, number = divmod(cell, len(self._classes))
        table, bet = self.stages[stage], self._shapes[shape]
        stake = trial_stake(table.spots[bet.spot])
        effects = self._thrower.effects(table, replace(bet, stake=stake)).by_class
        decided = [[event for event in effect.events if isinstance(event, Decided)] for effect in effects]
        nets = [sum(event.net for event in events) for events in decided]
        mean = sum(net * chance for net, chance in zip(nets, self._classes.chances, strict=True)) / stake
        stays = next(((self._shape(kept), self.stack_of[kept.spot]) for kept in effects[number].bets), (0, 0))
        odds = Fraction(nets[number], stake)
        return *odds.as_integer_ratio(), round(mean * MEAN_PARTS), *stays, any(each.vig for each in decided[number])

    def _with_flat(self, name: str, stage: int) -> Table:
        table = self.stages[stage]
        if name not in self.flat_of:
            return table
        return _holding(table, self.flat_of[name], _TRIAL_FLAT, table.new_bet(MEMBER, table.spots[name]).number)

    def _terms_on(self, name: str, stage: int, shape: int) -> tuple[int, ...]:
        if not (spot := self.stages[stage].spots.get(name)):
            return False, False, False, 0, 1, 0, 1
        table = self._with_flat(name, stage)
        bet = self._shapes[shape] if shape else table.new_bet(MEMBER, spot)
        if shape:
            table = table.with_bet(None, replace(bet, stake=trial_stake(spot)))
        try:
            table.check_bet(MEMBER, spot)
            can_add = True
        except Refusal:
            can_add = False
        least, most = table.limits(self._actor, spot)
        limit = Fraction(MAX_CHIPS if most is None else most, _TRIAL_FLAT if name in self.flat_of else 1)
        about = can_add, bool(table.why_locked(bet)), is_on_the_point(table, spot), self._shape(bet)
        return *about, max(least, spot.least_to_win), *limit.as_integer_ratio()

    def _multiple(self, name: str, times: Times, stage: int, _: int) -> tuple[int, int]:
        if not (spot := self.stages[stage].spots.get(name)):
            return 0, 1
        multiple = Fraction(odds_chips(self._with_flat(name, stage), MEMBER, spot, times), _TRIAL_FLAT)
        # No table allows nearly so much, and a larger fraction might not fit in an array.
        return min(multiple, Fraction(10**6)).as_integer_ratio()


def _holding(table: Table, name: str, stake: int, number: int | None) -> Table:
    """The table with one bet on it, which is waiting for this number if it has none of its own."""
    bet = table.new_bet(MEMBER, table.spots[name])
    return table.with_bet(None, replace(bet, stake=stake, number=bet.number or number))
