"""Moments: when a rule holds. Each prints as the words that read back to it."""

from typing import Literal

from msgspec import Struct

from games.systems.bets import Bets


class Count(Struct, frozen=True, cache_hash=True):
    """A count of this hand's throws, wins or losses. Wins and losses are on `bets`, or else on all of the system's."""

    what: Literal["win", "loss", "throw"]
    bets: Bets | None = None

    def spell(self, times: int = 1) -> str:
        noun = self.what if times == 1 else "losses" if self.what == "loss" else f"{self.what}s"
        return f"{noun} {self.bets}" if self.bets else noun


class Streak(Struct, frozen=True, cache_hash=True):
    """A count of the latest results in a row on which a one-result bet would have won."""

    name: str
    outcomes: frozenset[int]


class ComeOut(Struct, frozen=True):
    def __str__(self) -> str:
        return "come-out"


class Point(Struct, frozen=True):
    # With none, any point.
    numbers: tuple[int, ...] = ()

    def __str__(self) -> str:
        return " ".join(["point", *map(str, self.numbers)])


class NewHand(Struct, frozen=True):
    def __str__(self) -> str:
        return "new shooter"


class Rolled(Struct, frozen=True):
    totals: tuple[int, ...]

    def __str__(self) -> str:
        return " ".join(["rolled", *map(str, self.totals)])


class Counted(Struct, frozen=True):
    """Holds when the last throw added to a count. If `times` is set, it must have brought the count to that number."""

    count: Count
    times: int = 0

    def __str__(self) -> str:
        return f"{ordinal(self.times)} {self.count.spell()}" if self.times else self.count.spell()


class After(Struct, frozen=True):
    count: Count
    times: int

    def __str__(self) -> str:
        return f"after {self.times} {self.count.spell(self.times)}"


class Before(Struct, frozen=True):
    count: Count
    times: int

    def __str__(self) -> str:
        return f"before {self.times} {self.count.spell(self.times)}"


class InARow(Struct, frozen=True):
    count: Streak
    times: int

    def __str__(self) -> str:
        return f"{self.times} {self.count.name} in a row"


CountingMoment = Counted | After | Before | InARow
Moment = ComeOut | Point | NewHand | Rolled | CountingMoment


def ordinal(number: int) -> str:
    suffix = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"
