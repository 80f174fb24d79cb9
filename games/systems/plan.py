"""Judging a system's moments: which of its actions are due before this throw, and at what size."""

from msgspec import Struct

from games.systems.actions import Make, Resize
from games.systems.memory import Memory, Win
from games.systems.moments import After, Before, ComeOut, Counted, InARow, Moment, NewHand, Point, Rolled
from games.systems.system import System


class Plan(Struct, frozen=True):
    """What a system is to do before one throw: the actions that are due, the size, and the wins that it may press."""

    # Places among the system's actions, in written order.
    due: tuple[int, ...]
    size: int
    wins: tuple[Win, ...]


def make_plan(system: System, memory: Memory, point: int | None) -> tuple[Plan, Memory]:
    """Judge every moment once, and change the size. The memory that it returns no longer holds the last throw."""
    sizing, progress, last = system.sizing, memory.progress, memory.last
    if last.sign:
        progress = sizing.after_result(progress, won=last.sign > 0)
    due, first = [], 0
    for rule in system.rules:
        if not rule.moments or all(_holds(moment, system, memory, point) for moment in rule.moments):
            for at, action in enumerate(rule.actions, first):
                if isinstance(action, Resize):
                    progress = sizing.start if action.how == "reset" else sizing.resized(progress, action)
                if not (isinstance(action, Make) and 0 < action.most_times <= memory.made.count(at)):
                    due.append(at)
        first += len(rule.actions)
    return Plan(tuple(due), sizing.size(progress), last.wins), Memory(progress, memory.counts, memory.made, memory.net)


def _holds(moment: Moment, system: System, memory: Memory, point: int | None) -> bool:
    last = memory.last
    match moment:
        case Counted(count, times):
            reached = last.reached[system.count_places[count]] if last.reached else 0
            return reached == times if times else reached > 0
        case Point(numbers):
            return point in numbers if numbers else point is not None
        case ComeOut():
            return point is None
        case After() | InARow():
            return memory.counts[system.count_places[moment.count]] >= moment.times
        case Before(count, times):
            return memory.counts[system.count_places[count]] < times
        case NewHand():
            return last.new_shooter
        case Rolled(totals):
            return last.outcome is not None and system.layout.total(last.outcome) in totals
