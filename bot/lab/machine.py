"""One part of a system as a state machine, whose transitions are worked out when a session first meets them."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from bot.lab.outcomes import Classes
from bot.lab.positions import MEMBER, Change, Position, Positions, Settled
from games.core.move import Conditions
from games.core.table import Table
from games.systems.memory import Memory, first_memory, remember
from games.systems.plan import make_plan
from games.systems.play import count_made
from games.systems.system import System

Numbers = NDArray[np.int64]
_UNKNOWN = -1
_FIRST_CELLS = 1024


class State(NamedTuple):
    position: Position
    # None once the system has ended, and its last bets ride.
    memory: Memory | None


class Machine:
    """Numbers the states of one part of a system, and keeps their transitions in arrays.

    A state has one cell in each array for each class of outcome, and its number is the index of its first cell.
    So a session's state plus its throw's class is the index of its transition.
    """

    def __init__(self, system: System, classes: Classes, conditions: Conditions, tick: Callable[[], None]) -> None:
        """Start with no states. `tick` is called before each transition is worked out, and may raise to give up."""
        self._system = system
        self._classes = classes
        self._width = len(classes)
        self._conditions = conditions
        self._tick = tick
        # The places of the actions that have done something.
        self.done: set[int] = set()
        # The spots on which a stake has been cut to the limit.
        self.cut: set[str] = set()
        self._clear()

    def _clear(self) -> None:
        self._positions = Positions(self._system, self._classes, self._conditions)
        self._states: list[State] = []
        self._numbers: dict[State, int] = {}
        self.most_stakes = 0
        # For each cell: the throw's net, and how far that is above its mean.
        self.net = np.zeros(_FIRST_CELLS, np.int64)
        self.luck = np.zeros(_FIRST_CELLS, np.float64)
        # If the system plays on: the next state, and the net less vig. Then the same if it ends.
        self.next = np.full(_FIRST_CELLS, _UNKNOWN, np.int64)
        self.gain = np.zeros(_FIRST_CELLS, np.int64)
        self.next_if_ended = np.full(_FIRST_CELLS, _UNKNOWN, np.int64)
        self.gain_if_ended = np.zeros(_FIRST_CELLS, np.int64)
        # By state.
        self.stakes = np.zeros(_FIRST_CELLS, np.int64)

    @property
    def size(self) -> int:
        """A measure of the memory in use."""
        return self._positions.size + len(self._states) * (2 + self._width // 2)

    def start(self, empty: Table) -> tuple[int, int]:
        """The state after the system's first turn, and the vig paid."""
        state, change = self._take_turn(Settled(empty, 0), first_memory(self._system, empty))
        return self._number(state), change.vig

    def next_states(self, cells: Numbers) -> Numbers:
        states = self.next.take(cells)
        if states.min() == _UNKNOWN:
            for cell in set(cells[states == _UNKNOWN].tolist()):
                self._learn(cell)
            states = self.next.take(cells)
        return states

    def ended_states(self, cells: Numbers) -> Numbers:
        states = self.next_if_ended.take(cells)
        if states.min() == _UNKNOWN:
            for cell in set(cells[states == _UNKNOWN].tolist()):
                self._learn_ending(cell)
            states = self.next_if_ended.take(cells)
        return states

    def forget_all_but(self, numbers: Numbers) -> Numbers:
        """Free the memory, and give these states their new numbers."""
        in_use, places = np.unique(numbers, return_inverse=True)
        kept = [self._states[number // self._width] for number in in_use.tolist()]
        # Positions refer to each other in circles, which would otherwise wait for the garbage collector.
        self._positions.unlink()
        self._clear()
        renumbered = [self._number(state._replace(position=self._positions.at(state.position.table))) for state in kept]
        return np.array(renumbered, np.int64)[places]

    def _learn(self, cell: int) -> None:
        self._tick()
        position, memory = self._states[cell // self._width]
        throw = self._positions.throw(position, cell % self._width)
        if memory is None:
            change = self._positions.change(throw.settled, None)
            state = State(change.position, None)
        else:
            memory = remember(self._system, memory, MEMBER, throw.events)
            state, change = self._take_turn(throw.settled, memory)
        number = self._number(state)
        self.next[cell], self.gain[cell] = number, throw.net - change.vig
        self.net[cell], self.luck[cell] = throw.net, throw.net - position.mean_net

    def _learn_ending(self, cell: int) -> None:
        self._tick()
        position = self._states[cell // self._width].position
        throw = self._positions.throw(position, cell % self._width)
        change = self._positions.change(throw.settled, None)
        number = self._number(State(change.position, None))
        self.next_if_ended[cell], self.gain_if_ended[cell] = number, throw.net - change.vig
        self.luck[cell] = throw.net - position.mean_net

    def _take_turn(self, settled: Settled, memory: Memory) -> tuple[State, Change]:
        """Take the system's turn as `play.act` does, but leave out its stops and the check that it can pay.

        Those differ from session to session, so `Walker` makes them.
        """
        system = self._system
        plan, memory = make_plan(system, memory, settled.table.point_on)
        change = self._positions.change(settled, plan)
        self.done.update(change.done)
        self.cut.update(change.cut)
        if change.stopped:
            return State(change.position, None), change
        memory = replace(count_made(system, memory, change.done), net=0, throws=0)
        return State(change.position, memory), change

    def _number(self, state: State) -> int:
        number = self._numbers.get(state)
        if number is None:
            number = self._numbers[state] = len(self._states) * self._width
            self._states.append(state)
            if number + self._width > len(self.next):
                self._grow()
            self.stakes[number] = state.position.stakes
            self.most_stakes = max(self.most_stakes, state.position.stakes)
        return number

    def _grow(self) -> None:
        for name in ("net", "luck", "next", "gain", "next_if_ended", "gain_if_ended", "stakes"):
            array = getattr(self, name)
            setattr(self, name, np.concatenate([array, np.full_like(array, _UNKNOWN)]))
