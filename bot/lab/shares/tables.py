"""A batch of sessions' tables, held in arrays, and the moves that can be made at all of them at once."""

from copy import copy
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.lab.machine import Numbers
from bot.lab.shares.arrays import chips_for_each, pay_each
from bot.lab.shares.rulebook import MEAN_PARTS, Rulebook, Terms
from games.core.layout import Layout
from games.wagers.amounts import MAX_CHIPS


class Throws(NamedTuple):
    """What one throw did in every session. The first four have a row for each stack, as it was before the throw."""

    shapes: Numbers
    stakes: Numbers
    nets: Numbers
    stayed_up: NDArray[np.bool_]
    point_made: Numbers
    seven_out: Numbers
    # How far each session's net was above its mean.
    luck: NDArray[np.float64]


class Tables:
    """One table for each session. A move takes the numbers of the sessions that make it."""

    def __init__(self, rulebook: Rulebook, layout: Layout, sessions: int, bankroll: int) -> None:
        self._rules = rulebook
        self._spots = layout.all_spots
        self.stages = np.zeros(sessions, np.int64)
        self.balances = np.full(sessions, bankroll, np.int64)
        # A row for each stack.
        self.shapes = np.zeros((len(rulebook.stacks), sessions), np.int64)
        self.stakes = np.zeros_like(self.shapes)
        # The spots on which a stake has been cut to the limit.
        self.cut: set[str] = set()

    @property
    def worths(self) -> Numbers:
        worths: Numbers = self.balances + self.stakes.sum(axis=0)
        return worths

    def copy(self) -> "Tables":
        tables = copy(self)
        tables.stages, tables.balances = self.stages.copy(), self.balances.copy()
        tables.shapes, tables.stakes = self.shapes.copy(), self.stakes.copy()
        return tables

    def put_back(self, sessions: Numbers, earlier: "Tables") -> None:
        self.stages[sessions], self.balances[sessions] = earlier.stages[sessions], earlier.balances[sessions]
        self.shapes[:, sessions], self.stakes[:, sessions] = earlier.shapes[:, sessions], earlier.stakes[:, sessions]

    def throw(self, classes: Numbers) -> Throws:
        shapes, stakes, stages, count = self.shapes, self.stakes, self.stages, len(classes)
        self.stages, point_made, seven_out = self._rules.after_throw(stages, classes)
        self.shapes, self.stakes = np.zeros_like(shapes), np.zeros_like(stakes)
        nets, stayed_up, luck = np.zeros_like(stakes), np.zeros(stakes.shape, np.bool_), np.zeros(count)
        if len(bets := np.flatnonzero(shapes)):
            sessions, staked = bets % count, stakes.take(bets)
            does = self._rules.settlements(stages.take(sessions), classes.take(sessions), shapes.take(bets))
            nets.put(bets, pay_each(staked, does.numerator, does.denominator))
            # This leaves out the rounding of wins, so that its mean is exactly 0.
            luck += np.bincount(sessions, staked * (does.numerator / does.denominator - does.mean / MEAN_PARTS), count)
            stays = np.flatnonzero(does.shape)
            stayed_up.put(bets[stays], True)
            places = does.stack[stays] * count + sessions[stays]
            self.shapes.put(places, does.shape[stays])
            self.stakes.put(places, staked[stays])
            self.balances += (nets + stakes - self.stakes).sum(axis=0)
            for stack in np.unique(does.stack[again := np.flatnonzero(does.pays_vig_again)]):
                own = again[does.stack[again] == stack]
                self.balances[sessions[own]] -= self._vig(stack, staked[own])
        return Throws(shapes, stakes, nets, stayed_up, point_made, seven_out, luck)

    def terms(self, name: str, sessions: Numbers) -> Terms:
        return self._rules.terms(name, self.stages[sessions], self.shapes[self._rules.stack_of[name]][sessions])

    def stakes_on(self, name: str, sessions: Numbers) -> Numbers:
        stakes: Numbers = self.stakes[self._rules.stack_of[name]][sessions]
        return stakes

    def raise_to(self, name: str, sessions: Numbers, totals: Numbers) -> Numbers:
        """Bring bets up to these totals, or as near as the limit allows. It returns the sessions that bet."""
        if not len(sessions):
            return sessions
        terms = self.terms(name, sessions)
        most = self._most(name, sessions, terms)
        allowed = np.minimum(totals, most)
        allowed -= allowed % self._spots[name].unit
        if (terms.can_add & (most > 0) & (totals > most) & (totals != MAX_CHIPS)).any():
            self.cut.add(name)
        does = np.flatnonzero(terms.can_add & (allowed > self.stakes_on(name, sessions)) & (allowed >= terms.least))
        self._set(self._rules.stack_of[name], sessions[does], allowed[does], terms.shape[does])
        return sessions[does]

    def lower_to(self, name: str, sessions: Numbers, totals: Numbers) -> Numbers:
        """Bring bets down to these totals, with any odds that are then over their limit. It returns those that did."""
        if not len(sessions):
            return sessions
        terms = self.terms(name, sessions)
        could_be_bet = (totals >= terms.least) & (totals % self._spots[name].unit == 0)
        does = np.flatnonzero((terms.is_locked == 0) & ((totals == 0) | could_be_bet))
        stack, lowered = self._rules.stack_of[name], sessions[does]
        self._set(stack, lowered, totals[does], terms.shape[does])
        for odds, flat in self._rules.flat_of.items():
            if self._rules.stack_of[flat] == stack and len(held := lowered[self.stakes_on(odds, lowered) > 0]):
                terms = self.terms(odds, held)
                kept = np.minimum(self.stakes_on(odds, held), self._most(odds, held, terms))
                self._set(self._rules.stack_of[odds], held, kept, terms.shape)
        return lowered

    def return_loose_bets(self, sessions: Numbers) -> None:
        for stack in np.flatnonzero(self.shapes[:, sessions].any(axis=1)).tolist():
            held = sessions[self.shapes[stack][sessions] > 0]
            loose = held[self._rules.rides(self.stages[held], self.shapes[stack][held])[0] == 0]
            self._set(stack, loose, np.zeros_like(loose), np.zeros_like(loose))

    def _most(self, name: str, sessions: Numbers, terms: Terms) -> Numbers:
        if flat := self._rules.flat_of.get(name):
            return pay_each(self.stakes_on(flat, sessions), terms.most_numerator, terms.most_denominator)
        return terms.most_numerator

    def _set(self, stack: int, sessions: Numbers, totals: Numbers, shapes: Numbers) -> None:
        before = self.stakes[stack][sessions]
        self.balances[sessions] += before - totals + self._vig(stack, before) - self._vig(stack, totals)
        self.stakes[stack][sessions], self.shapes[stack][sessions] = totals, shapes * (totals > 0)

    def _vig(self, stack: int, stakes: Numbers) -> Numbers | int:
        spot = self._spots[self._rules.stacks[stack]]
        return chips_for_each(spot.vig, stakes) if spot.vig_rate and len(stakes) else 0
