"""Chips on the table."""

from msgspec import Struct

# Stands for a spot's name among a member's past bets.
FADE = "fade"


class Fade(Struct, frozen=True, array_like=True):
    """`member` takes the bank's side of `cover` chips of a bet, and puts up `stake` to do it."""

    member: int
    cover: int
    stake: int


class Bet(Struct, frozen=True, array_like=True):
    """It is stored as a list, so the order of its fields is part of the format."""

    member: int
    spot: str
    stake: int
    vig: int = 0
    # The number that the bet is waiting for, once it has one.
    number: int | None = None
    # The numbers that a run has collected.
    marks: frozenset[int] = frozenset()
    # Until the dice have been thrown for the bet, its fades are only offers.
    thrown: bool = False
    fades: tuple[Fade, ...] = ()
    last_win: int = 0

    @property
    def covered(self) -> int:
        return sum(fade.cover for fade in self.fades)


class PastBet(Struct, frozen=True, array_like=True):
    spot: str
    stake: int
    net: int
