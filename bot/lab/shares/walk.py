"""Walking a batch of sessions of a system that stakes shares, one throw at a time."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from bot.lab.machine import Numbers
from bot.lab.outcomes import Classes
from bot.lab.shares.actions import BatchBetting
from bot.lab.shares.arrays import distinct
from bot.lab.shares.rulebook import Rulebook
from bot.lab.shares.tables import Tables, Throws
from bot.lab.walk import Batch, Dice
from games.core.move import Conditions, Limits
from games.core.table import Table
from games.systems.actions import Stop
from games.systems.memory import Memory, count_throw, first_memory
from games.systems.plan import Plan, make_plan
from games.systems.play import count_made
from games.systems.system import System

MAX_REMEMBERED = 50_000


class Playing:
    """The sessions whose system has not ended, each with its memory's place in a list."""

    def __init__(self, sessions: int, memory: Memory) -> None:
        self.sessions = np.arange(sessions)
        self.memories = [memory]
        self.places = np.zeros(sessions, np.int64)

    def remember(self, memories: Sequence[Memory], places: Numbers) -> None:
        """Give each session the memory at its place. Equal memories are kept once."""
        numbers: dict[Memory, int] = {}
        self.places = np.array([numbers.setdefault(memory, len(numbers)) for memory in memories], np.int64)[places]
        self.memories = list(numbers)

    def end(self, ending: NDArray[np.bool_]) -> None:
        self.sessions, self.places = self.sessions[~ending], self.places[~ending]


class ShareWalker:
    """Plays batches of sessions of a system that stakes shares of the balance."""

    # A throw costs nearly as much for one session as for this many.
    first_batch = 250

    def __init__(self, system: System, empty: Table, limits: Limits) -> None:
        self._system = system
        self._empty = empty
        self._classes = Classes(system, empty)
        self._class_of = np.array(self._classes.of_outcome, np.int64)
        self._rules = Rulebook(system, empty, self._classes, Conditions(0, limits))
        self._betting = BatchBetting(system, self._rules)
        self._plan = lru_cache(MAX_REMEMBERED)(self._plan_after)
        # The places of the actions that have done something, and the spots on which a stake has been cut.
        self.done: set[int] = set()
        self.cut: set[str] = set()

    def walk(self, dice: Dice, sessions: int, bankroll: int, throws: int, noted: Collection[int] = ()) -> Batch:
        """Play each session for so many throws, or until the system ends, and then throw out the bets that ride."""
        system, tables = self._system, Tables(self._rules, self._system.layout, sessions, bankroll)
        luck, ran_short, along_the_way = np.zeros(sessions), np.zeros(sessions, np.bool_), []
        plan, memory = make_plan(system, first_memory(system, self._empty), None)
        playing = Playing(sessions, memory)
        ran_short[self._take_turn(tables, playing, [plan], playing.places, None)] = True
        thrown, throws = 0, min(throws, system.most_throws or throws)
        while thrown < throws or tables.stakes.any():
            classes = self._class_of.take(next(dice))
            last, thrown = tables.throw(classes), thrown + 1
            luck += last.luck
            net = tables.worths[playing.sessions] - bankroll
            playing.end((thrown >= throws) | (net >= (system.goal or np.inf)) | (-net >= (system.loss_limit or np.inf)))
            if len(playing.sessions) < sessions:
                tables.return_loose_bets(np.delete(np.arange(sessions), playing.sessions))
            if len(playing.sessions):
                plans, places = self._plans(tables, playing, classes, last)
                ran_short[self._take_turn(tables, playing, plans, places, last)] = True
            if thrown in noted:
                along_the_way.append(tables.worths)
        self.cut |= tables.cut
        along_the_way += [tables.worths] * (len(noted) - len(along_the_way))
        return Batch(tables.worths, luck, ran_short, along_the_way)

    def _plans(self, tables: Tables, playing: Playing, classes: Numbers, last: Throws) -> tuple[list[Plan], Numbers]:
        """Let each session take in the throw. It returns the different plans, and each session's place among them."""
        watched = self._system.watched_spots
        signs = [np.sign((last.nets * self._rules.are_on(last.shapes, spots)).sum(axis=0)) for spots in watched]
        facts = (tables.stages, classes, last.point_made, last.seven_out, *signs)
        rows, places = distinct(playing.places, *(fact[playing.sessions] for fact in facts))
        plans, memories = zip(*(self._plan(playing.memories[at], *row) for at, *row in rows), strict=True)
        playing.remember(memories, places)
        numbers: dict[Plan, int] = {}
        places = np.array([numbers.setdefault(plan, len(numbers)) for plan in plans], np.int64)[places]
        return list(numbers), places

    def _plan_after(
        self, memory: Memory, stage: int, number: int, made: int, seven_out: int, *signs: int
    ) -> tuple[Plan, Memory]:
        memory = count_throw(self._system, memory, self._classes.examples[number], bool(made), bool(seven_out), signs)
        return make_plan(self._system, memory, self._rules.stages[stage].point_on)

    def _take_turn(
        self, tables: Tables, playing: Playing, plans: list[Plan], places: Numbers, last: Throws | None
    ) -> Numbers:
        """Carry out each session's plan, as `play.act` does. It returns the sessions that ran short."""
        before, sessions = tables.copy(), playing.sessions
        sizes, stopped = np.ones_like(tables.balances), np.zeros(len(sessions), np.bool_)
        sizes[sessions] = np.array([plan.size for plan in plans], np.int64)[places]
        made = {}
        for at in sorted({at for plan in plans for at in plan.due}):
            is_due = np.array([at in plan.due for plan in plans])[places] & ~stopped
            if not is_due.any():
                continue
            done = self._betting.carry_out(at, tables, sessions[is_due], sizes, last)
            if len(done):
                self.done.add(at)
            if at in self._system.limited:
                made[at] = np.isin(sessions, done).astype(np.int64)
            if isinstance(self._system.actions[at], Stop):
                stopped |= is_due
                tables.return_loose_bets(done)
        if made:
            rows, places = distinct(playing.places, *made.values())
            counted = (count_made(self._system, playing.memories[at], compress(made, row)) for at, *row in rows)
            playing.remember(list(counted), places)
        is_short = tables.balances[sessions] < 0
        short = sessions[is_short]
        tables.put_back(short, before)
        tables.return_loose_bets(short)
        playing.end(stopped | is_short)
        return short
