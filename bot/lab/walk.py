"""Walking a batch of sessions through a system's machines together, one throw at a time."""

from collections.abc import Callable, Collection, Iterator
from functools import reduce
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.lab.machine import Machine, Numbers
from bot.lab.outcomes import Classes
from bot.lab.parts import split
from games.core.move import Conditions, Limits
from games.core.table import Table
from games.systems.system import System

# For each throw, every session's outcome.
Dice = Iterator[NDArray[np.integer[Any]]]
# The most that the machines remember, in units of `Machine.size`. It keeps the worker well under 150 MB.
MAX_SIZE = 300_000


class Batch(NamedTuple):
    """The results of a batch of sessions. Each array has an element for each session."""

    final: Numbers
    # How much better the throws were than their means. The rest of the result is the house's edge.
    luck: NDArray[np.float64]
    ran_short: NDArray[np.bool_]
    # The bankroll, bets included, after each of the throws that were asked for.
    along_the_way: list[Numbers]


class Walker:
    """Plays batches of sessions of a system whose stakes do not depend on the balance."""

    # Under a deadline, batches start this small and grow, so that the slowest system still finishes some.
    first_batch = 1

    def __init__(self, system: System, empty: Table, limits: Limits, tick: Callable[[], None] = lambda: None) -> None:
        self._system = system
        self._empty = empty
        classes = Classes(system, empty)
        self._class_of = np.array(classes.of_outcome, np.int64)
        self._machines = [Machine(part, classes, Conditions(0, limits), tick) for part in split(system, empty)]

    @property
    def done(self) -> set[int]:
        """The places of the actions that have done something."""
        return {at for machine in self._machines for at in machine.done}

    @property
    def cut(self) -> set[str]:
        """The spots on which a stake has been cut to the limit."""
        return {spot for machine in self._machines for spot in machine.cut}

    def walk(self, dice: Dice, sessions: int, bankroll: int, throws: int, noted: Collection[int] = ()) -> Batch:
        """Play each session for so many throws, or until the system ends, and then throw out the bets that ride."""
        machines, throws = self._machines, min(throws, self._system.most_throws or throws)
        starts = [machine.start(self._empty) for machine in machines]
        states = [np.full(sessions, state, np.int64) for state, _ in starts]
        worth = np.full(sessions, bankroll - sum(vig for _, vig in starts), np.int64)
        batch = Batch(worth, np.zeros(sessions), np.zeros(sessions, np.bool_), [])
        if worth[0] < self._stakes(states)[0]:
            worth[:], batch.ran_short[:] = bankroll, True
            return batch._replace(along_the_way=[worth] * len(noted))

        playing = np.ones(sessions, np.bool_)
        for throw in range(1, throws):
            classes = self._class_of.take(next(dice))
            states = self._play_on([state + classes for state in states], batch, playing, bankroll)
            if throw in noted:
                batch.along_the_way.append(worth.copy())
            if sum(machine.size for machine in machines) > MAX_SIZE:
                states = [machine.forget_all_but(state) for machine, state in zip(machines, states, strict=True)]
        self._throw_out(states, dice, batch)
        batch.along_the_way.extend([worth] * (len(noted) - len(batch.along_the_way)))
        return batch

    def _play_on(self, cells: list[Numbers], batch: Batch, playing: NDArray[np.bool_], bankroll: int) -> list[Numbers]:
        """Make one throw and the system's next turn, and return the new states."""
        system, worth, parts = self._system, batch.final, list(zip(self._machines, cells, strict=True))
        states = [machine.next_states(cell) for machine, cell in parts]
        gain = _total([machine.gain.take(cell) for machine, cell in parts])
        np.add(batch.luck, _total([machine.luck.take(cell) for machine, cell in parts]), out=batch.luck)

        ending = None
        if system.goal or system.loss_limit:
            net = worth + _total([machine.net.take(cell) for machine, cell in parts]) - bankroll
            ending = playing & ((net >= (system.goal or np.inf)) | (net <= -(system.loss_limit or np.inf)))
        worth += gain
        if worth.min() < sum(machine.most_stakes for machine in self._machines):
            short = worth < self._stakes(states)
            np.logical_or(batch.ran_short, short if ending is None else short & ~ending, out=batch.ran_short)
            ending = short if ending is None else ending | short
        if ending is not None and len(ended := np.flatnonzero(ending)):
            playing[ended] = False
            worth[ended] -= gain[ended]
            for (machine, cell), state in zip(parts, states, strict=True):
                state[ended] = machine.ended_states(cell[ended])
                worth[ended] += machine.gain_if_ended.take(cell[ended])
        return states

    def _throw_out(self, states: list[Numbers], dice: Dice, batch: Batch) -> None:
        """Make the last throw, end the system, and go on throwing for as long as any bet rides."""
        riding = np.arange(len(batch.final))
        while len(riding):
            classes = self._class_of.take(next(dice)[riding])
            for at, machine in enumerate(self._machines):
                cells = states[at] + classes
                states[at] = machine.ended_states(cells)
                batch.final[riding] += machine.gain_if_ended.take(cells)
                batch.luck[riding] += machine.luck.take(cells)
            still = self._stakes(states) > 0
            riding, states = riding[still], [state[still] for state in states]

    def _stakes(self, states: list[Numbers]) -> Numbers:
        return _total([machine.stakes.take(state) for machine, state in zip(self._machines, states, strict=True)])


def _total(arrays: list[NDArray[Any]]) -> NDArray[Any]:
    return reduce(np.add, arrays)
