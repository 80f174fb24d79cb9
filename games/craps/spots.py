"""How each kind of craps bet is decided."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from games.core.chips import EVEN_MONEY, LOSE, PUSH
from games.core.probability import solve
from games.core.spots import Spot
from games.craps.rules import Family
from games.dice.two_dice import NATURALS, THROWS, Dice

BARRED = 12


class Progress(NamedTuple):
    """How far an undecided bet has got."""

    number: int | None = None
    marks: frozenset[int] = frozenset()


# A fraction is the net result for each chip staked.
Verdict = Fraction | Progress


@dataclass(frozen=True, kw_only=True, eq=False)
class CrapsSpot(Spot):
    family: Family
    number: int | None = None

    @abstractmethod
    def decide(self, progress: Progress, dice: Dice) -> Verdict: ...

    def work_out_chances(self) -> Mapping[Fraction, Fraction]:
        return solve(Progress(self.number), lambda now: Counter(self.decide(now, dice) for dice in THROWS))

    def paid_on(self, odds: Fraction) -> str:
        totals = {dice.total for dice in THROWS if self.decide(Progress(self.number), dice) == odds}
        return ", ".join(map(str, sorted(totals)))


@dataclass(frozen=True, kw_only=True, eq=False)
class Flat(CrapsSpot):
    """A flat bet: pass, come or put, or with `dont` their opposites."""

    points: tuple[int, ...]
    dont: bool = False

    def decide(self, progress: Progress, dice: Dice) -> Verdict:
        if progress.number:
            if dice.total not in (progress.number, 7):
                return progress
            passes = dice.total == progress.number
        elif dice.total in self.points:
            return Progress(dice.total)
        elif self.dont and dice.total == BARRED:
            return PUSH
        else:
            passes = dice.total in NATURALS
        return LOSE if passes == self.dont else EVEN_MONEY


@dataclass(frozen=True, kw_only=True, eq=False)
class Race(CrapsSpot):
    """The number against the 7: odds, place, buy, big 6 and 8; and with `dont`, lay and place to lose."""

    odds: Fraction
    dont: bool = False

    def decide(self, progress: Progress, dice: Dice) -> Verdict:
        if dice.total not in (self.number, 7):
            return progress
        return self.odds if (dice.total == 7) == self.dont else LOSE


@dataclass(frozen=True, kw_only=True, eq=False)
class Hardway(CrapsSpot):
    odds: Fraction

    def decide(self, progress: Progress, dice: Dice) -> Verdict:
        if dice.total not in (self.number, 7):
            return progress
        return self.odds if dice.is_pair else LOSE


@dataclass(frozen=True, kw_only=True, eq=False)
class OneRoll(CrapsSpot):
    winners: Mapping[Dice, Fraction]

    def decide(self, progress: Progress, dice: Dice) -> Fraction:
        return self.winners.get(dice, LOSE)


@dataclass(frozen=True, kw_only=True, eq=False)
class Split(CrapsSpot):
    """A stake cut into equal one-roll bets. It nets the winning part's pay, less the losing parts."""

    parts: tuple[OneRoll, ...]

    @property
    def pieces(self) -> int:
        return len(self.parts)

    def decide(self, progress: Progress, dice: Dice) -> Verdict:
        return Fraction(sum(part.decide(progress, dice) for part in self.parts), len(self.parts))


@dataclass(frozen=True, kw_only=True, eq=False)
class Fire(CrapsSpot):
    points: tuple[int, ...]
    # By how many different points were made.
    odds: Mapping[int, int]

    def decide(self, progress: Progress, dice: Dice) -> Verdict:
        point, made = progress
        if not point:
            return Progress(dice.total, made) if dice.total in self.points else progress
        if dice.total == point:
            made |= {point}
            if len(made) < len(self.points):
                return Progress(None, made)
        elif dice.total != 7:
            return progress
        return Fraction(self.odds.get(len(made), LOSE))

    def paid_on(self, odds: Fraction) -> str:
        return next(f"{made} points" for made, pays in self.odds.items() if pays == odds)


@dataclass(frozen=True, kw_only=True, eq=False)
class Collection(CrapsSpot):
    """Small, tall and make em all: every one of the totals before any 7."""

    totals: frozenset[int]
    odds: Fraction

    def decide(self, progress: Progress, dice: Dice) -> Verdict:
        if dice.total == 7:
            return LOSE
        marks = progress.marks | (self.totals & {dice.total})
        return self.odds if marks == self.totals else Progress(None, marks)
