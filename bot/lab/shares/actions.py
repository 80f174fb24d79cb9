"""Carrying out a system's actions in many sessions at once. `games.systems.betting` does the same at one table."""

from functools import cache, partial

import numpy as np
from numpy.typing import NDArray

from bot.lab.machine import Numbers
from bot.lab.shares.arrays import Lookup, chips_for_each, pay_each
from bot.lab.shares.rulebook import Rulebook
from bot.lab.shares.tables import Tables, Throws
from games.systems.actions import Make, Press, Remove, SetWorking
from games.systems.bets import travelled_spots
from games.systems.stakes import pressed, target_now, wagered
from games.systems.system import System
from games.wagers.amounts import Amount, Share, Times


class BatchBetting:
    def __init__(self, system: System, rulebook: Rulebook) -> None:
        self._system = system
        self._rules = rulebook
        self._target = cache(lambda wager, stage: target_now(wager, rulebook.stages[stage]))
        # For each wager, by stage and part: whether the wager covers that part.
        self._covers = {wager: Lookup(partial(self._does_cover, wager), 1) for wager in system.wagers}

    def carry_out(self, at: int, tables: Tables, sessions: Numbers, sizes: Numbers, last: Throws | None) -> Numbers:
        """Do the action that has this place. It returns the sessions in which that did something."""
        done = [sessions[:0]]
        match action := self._system.actions[at]:
            case Make():
                done += self._make(action, tables, sessions, sizes)
            case Press():
                done += self._press(action, self._system.pressed_spots[at], tables, sessions, last)
            case Remove(bets):
                for name in sorted({name for name, _ in bets.parts} if bets else self._system.spots):
                    held = sessions[self._are_on(name, tables.shapes, sessions)]
                    done.append(tables.lower_to(name, held, np.zeros_like(held)))
            case SetWorking():
                before = tables.stages[sessions]
                tables.stages[sessions] = self._rules.after_call(before, np.full_like(before, at))[0]
                done.append(sessions[tables.stages[sessions] != before])
            case _:
                return sessions
        return np.concatenate(done)

    def _make(self, wager: Make, tables: Tables, due: Numbers, sizes: Numbers) -> list[Numbers]:
        done = []
        # A share is of the balance before any of the wager's parts.
        balances = tables.balances.copy()
        for part, (name, share) in enumerate(wager.bets.parts):
            sessions = due if wager.except_point else due[tables.stakes_on(name, due) == 0]
            if flat := self._rules.flat_of.get(name):
                sessions = sessions[tables.stakes_on(flat, sessions) > 0]
            if len(sessions):
                stages = tables.stages[sessions]
                sessions = sessions[self._covers[wager](stages, np.full_like(stages, part))[0] > 0]
            if wager.except_point and len(sessions):
                is_point, is_up = tables.terms(name, sessions).is_on_the_point > 0, tables.stakes_on(name, sessions) > 0
                tables.lower_to(name, held := sessions[is_point & is_up], np.zeros_like(held))
                sessions = sessions[~is_point & ~is_up]
            if wager.most_up:
                up = self._rules.are_on(tables.shapes[:, sessions], wager.bets.spots).sum(axis=0)
                sessions = sessions[up < wager.most_up]
            if not len(sessions):
                continue
            if isinstance(wager.amount, Share):
                chips = pay_each(balances[sessions], *wager.amount.fraction.as_integer_ratio())
                totals = np.maximum(chips // wager.bets.shares, 1) * share
            elif isinstance(wager.amount, Times):
                totals = self._odds(name, wager.amount, tables, sessions)
            else:
                stake = partial(self._wagered, wager, name, share)
                totals = chips_for_each(stake, tables.stages[sessions], sizes[sessions])
            done.append(tables.raise_to(name, sessions, totals))
        return done

    def _press(
        self, press: Press, spots: frozenset[str], tables: Tables, due: Numbers, last: Throws | None
    ) -> list[Numbers]:
        travelled = travelled_spots(self._system.layout)
        made_as = {spot: travelled.get(spot, spot) for spot in spots}
        done = []
        for name, share in press.bets.parts if press.bets else [(name, 0) for name in sorted(set(made_as.values()))]:
            if name not in self._rules.stack_of:
                continue
            held = tables.stakes_on(name, due)
            stakes, won = self._after_wins([spot for spot in spots if made_as[spot] == name], held, due, last)
            has = np.flatnonzero((stakes if press.bets and press.how != "parlay" else won) > 0)
            if not len(has):
                continue
            sessions, held = due[has], held[has]
            odds = self._odds(name, press.amount, tables, sessions)
            total = partial(self._pressed, press, name, share)
            totals = chips_for_each(total, tables.stages[sessions], stakes[has], won[has], odds)
            falls = totals < held
            done.append(tables.lower_to(name, sessions[falls], totals[falls]))
            done.append(tables.raise_to(name, sessions[~falls], totals[~falls]))
        return done

    def _after_wins(
        self, spots: list[str], held: Numbers, sessions: Numbers, last: Throws | None
    ) -> tuple[Numbers, Numbers]:
        """The stakes to press from, and the wins, of the largest bet that has just won on one of these spots."""
        stakes, largest, won = held, np.zeros_like(held), np.zeros_like(held)
        for spot in spots if last else ():
            assert last
            stack = self._rules.stack_of[spot]
            staked, nets = last.stakes[stack][sessions], last.nets[stack][sessions]
            wins = (nets > 0) & (staked > largest) & self._are_on(spot, last.shapes, sessions)
            stakes = np.where(wins, np.where(last.stayed_up[stack][sessions], held, staked), stakes)
            largest, won = np.where(wins, staked, largest), np.where(wins, nets, won)
        return stakes, won * (stakes > 0)

    def _odds(self, name: str, amount: Amount | None, tables: Tables, sessions: Numbers) -> Numbers:
        if not (isinstance(amount, Times) and (flat := self._rules.flat_of.get(name))):
            return np.zeros_like(sessions)
        return pay_each(tables.stakes_on(flat, sessions), *self._rules.multiples(name, amount, tables.stages[sessions]))

    def _are_on(self, name: str, shapes: Numbers, sessions: Numbers) -> NDArray[np.bool_]:
        return self._rules.are_on(shapes[self._rules.stack_of[name]][sessions], frozenset([name]))

    def _does_cover(self, wager: Make, stage: int, part: int) -> tuple[bool]:
        return (wager.bets.parts[part] in self._target(wager, stage).parts,)

    def _wagered(self, wager: Make, name: str, share: int, stage: int, size: int) -> int:
        spot = self._rules.stages[stage].spots[name]
        return wagered(wager, spot, share, self._target(wager, stage).unit, size, balance=0, odds=0)

    def _pressed(self, press: Press, name: str, share: int, stage: int, stake: int, won: int, odds: int) -> int:
        spot = self._rules.stages[stage].spots.get(name)
        return pressed(press, spot, share, stake, won, odds) if spot else 0
