"""What a running system remembers from throw to throw."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from games.core.events import ChipEvent, Decided, Event, HandOver, Result
from games.core.table import Table
from games.systems.moments import Count, Streak
from games.systems.sizing import Progress
from games.systems.system import System


class Win(Struct, frozen=True):
    spot: str
    stake: int
    net: int
    stays_up: bool


class LastThrow(Struct, frozen=True, omit_defaults=True):
    """What a system needs to know of a throw, until it has acted on it."""

    outcome: int | None = None
    new_shooter: bool = False
    # For each of the system's counts: the number that this throw brought it to, or 0 if it added nothing.
    reached: tuple[int, ...] = ()
    # 1 if the system's bets won on the whole, and -1 if they lost.
    sign: int = 0
    wins: tuple[Win, ...] = ()


class Memory(Struct, frozen=True, omit_defaults=True):
    """What a running system has counted so far. It is stored with the table, beside the line that gives it meaning."""

    progress: Progress
    # In the order of `System.counts`. Each stops at the highest number that a moment asks about.
    counts: tuple[int, ...] = ()
    # A wager with a limit such as `3 times` has its place among the actions here once for each time that it was made.
    made: tuple[int, ...] = ()
    # Of its decided bets and vig.
    net: int = 0
    last: LastThrow = LastThrow()


def first_memory(system: System, table: Table) -> Memory:
    """The memory of a system that is starting. Results that the table still shows count towards a streak."""
    counts = [0] * len(system.counts)
    for at, (count, highest) in enumerate(system.counts.items()):
        if isinstance(count, Streak):
            for outcome in table.recent:
                counts[at] = min(counts[at] + 1, highest) if outcome in count.outcomes else 0
    return Memory(system.sizing.start, tuple(counts), last=LastThrow(new_shooter=True))


def remember(system: System, memory: Memory, member: int, events: Iterable[Event]) -> Memory:
    """Update the memory from a throw's events, or from the vig on a bet that was made or taken down by hand.

    The vig on the system's own bets is counted by `act`.
    """
    net, outcome, seven_out, decided = memory.net, None, False, []
    for event in events:
        if isinstance(event, ChipEvent):
            if event.member == member and event.spot in system.spots and not getattr(event, "bettor", None):
                net += event.winnings
                if isinstance(event, Decided):
                    decided.append(event)
        elif isinstance(event, Result):
            outcome = event.outcome
        elif isinstance(event, HandOver):
            # A hand also ends when the dice are passed, but never straight after a throw.
            seven_out = outcome is not None
    if outcome is None:
        return replace(memory, net=net)

    reached, counts = [], []
    for (count, highest), before in zip(system.counts.items(), memory.counts, strict=True):
        if isinstance(count, Streak):
            adds, kept = outcome in count.outcomes, outcome in count.outcomes
        else:
            adds, kept = _adds_to(count, decided), not seven_out
        reached.append(before + 1 if adds else 0)
        counts.append(min(before + adds, highest) if kept else 0)
    wins = [Win(bet.spot, bet.stake, bet.net, bet.stays_up) for bet in decided if system.pressed_spots and bet.net > 0]
    last = LastThrow(outcome, seven_out, tuple(reached), _sign(decided), tuple(wins))
    return Memory(memory.progress, tuple(counts), () if seven_out else memory.made, net, last)


def _adds_to(count: Count, decided: list[Decided]) -> bool:
    if count.what == "throw":
        return True
    watched = [bet for bet in decided if bet.spot in count.bets.spots] if count.bets else decided
    return _sign(watched) == (1 if count.what == "win" else -1)


def _sign(decided: list[Decided]) -> int:
    net = sum([bet.net for bet in decided])
    return (net > 0) - (net < 0)
