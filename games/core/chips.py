"""Chips are whole numbers, and odds are exact fractions."""

from fractions import Fraction

LOSE, PUSH, EVEN_MONEY = Fraction(-1), Fraction(0), Fraction(1)


def pay(stake: int, odds: Fraction) -> int:
    """A bet's net result: worked out exactly, then rounded down once."""
    return stake * odds.numerator // odds.denominator


def to_one(odds: Fraction) -> str:
    return f"{odds.numerator}:{odds.denominator}"


def round_up(chips: int, step: int) -> int:
    return -(-chips // step) * step
