"""Chips are whole numbers, and odds are exact fractions."""

from fractions import Fraction

LOSE, PUSH, EVEN_MONEY = Fraction(-1), Fraction(0), Fraction(1)
COLOURS = {5000: "brown", 1000: "yellow", 500: "purple", 100: "black", 25: "green", 5: "red", 1: "white"}


def pay(stake: int, odds: Fraction) -> int:
    """A bet's net result: worked out exactly, then rounded down once."""
    return stake * odds.numerator // odds.denominator


def to_one(odds: Fraction) -> str:
    return f"{odds.numerator}:{odds.denominator}"


def round_up(chips: int, step: int) -> int:
    return -(-chips // step) * step


def rack(chips: int) -> dict[int, int]:
    """How many of each denomination make up `chips`, coloured up as far as they go."""
    counts = {}
    for value in COLOURS:
        count, chips = divmod(chips, value)
        if count:
            counts[value] = count
    return counts
