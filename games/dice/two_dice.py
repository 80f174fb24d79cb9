"""Two dice."""

from fractions import Fraction
from typing import NamedTuple


class Dice(NamedTuple):
    first: int
    second: int

    @property
    def total(self) -> int:
        return self.first + self.second

    @property
    def is_pair(self) -> bool:
        return self.first == self.second

    @property
    def outcome(self) -> int:
        return THROWS.index(self)

    def __str__(self) -> str:
        return f"{self.first}-{self.second}"


THROWS = tuple(Dice(first, second) for first in range(1, 7) for second in range(1, 7))
TOTALS = range(2, 13)
POINTS = (4, 5, 6, 8, 9, 10)
NATURALS = (7, 11)
CRAPS = (2, 3, 12)
SPOKEN = dict(enumerate(["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"], 2))
SPOKEN |= {11: "eleven", 12: "twelve"}


def ways(total: int) -> int:
    return 6 - abs(total - 7)


def true_odds(number: int) -> Fraction:
    """The odds against the number coming before a 7."""
    return Fraction(ways(7), ways(number))


def announce(dice: Dice) -> str:
    """The number, as the stick says it."""
    total, word = dice.total, SPOKEN[dice.total]
    if total in CRAPS:
        nickname = {2: "aces", 3: "ace-deuce", 12: "boxcars"}[total]
        return f"{word.capitalize()}, {nickname}"
    if total == 11:
        return "Yo eleven"
    if total % 2 == 0:
        return f"{word.capitalize()}, {'hard' if dice.is_pair else 'easy'} {word}"
    return word.capitalize()


def headline(dice: Dice, point_before: int | None, point_after: int | None) -> str:
    """What the throw meant for the line, in a word or two."""
    if point_before and not point_after:
        return "SEVEN OUT" if dice.total == 7 else "POINT MADE"
    if point_after:
        return f"POINT IS {point_after}"
    return "NATURAL" if dice.total in NATURALS else "CRAPS"
