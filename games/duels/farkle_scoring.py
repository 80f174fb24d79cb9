"""What farkle's dice score, and which of them are worth setting aside."""

from collections import Counter
from functools import cache
from itertools import combinations
from typing import NamedTuple

Dice = tuple[int, ...]

GOAL = 3000
DICE = 6
SINGLES = {1: 100, 5: 50}
STRAIGHT_OR_THREE_PAIRS = 1500
# One more die to throw is worth more than a lone 5, and less than a lone 1.
_DIE_WORTH = 75


class Keep(NamedTuple):
    """Dice set aside from one throw, their points, and how many dice are thrown next."""

    dice: Dice
    points: int
    left: int


def score(dice: Dice) -> int:
    """The most that these dice score together, or 0 if any of them does not score."""
    counts = Counter(dice)
    by_face = [_alike(face, count) for face, count in counts.items()]
    points = sum(by_face) if all(by_face) else 0
    if len(dice) == DICE and (len(counts) == DICE or all(count % 2 == 0 for count in counts.values())):
        return max(points, STRAIGHT_OR_THREE_PAIRS)
    return points


def keep_from(throw: Dice, dice: Dice) -> Keep | None:
    """Set these dice aside. None unless they are all in the throw, and all score."""
    points = score(dice)
    if not points or Counter(dice) - Counter(throw):
        return None
    return Keep(tuple(sorted(dice)), points, len(throw) - len(dice) or DICE)


def sensible_keeps(throw: Dice) -> tuple[Keep, ...]:
    """The keep that scores most for each number of dice, with the most points first. A farkle has none.

    Any other keep leaves the same dice to throw for fewer points. The first is what a bank sets aside.
    """
    return _sensible_keeps(tuple(sorted(throw)))


def offered_keeps(throw: Dice) -> list[Keep]:
    """The three keeps or fewer that get a button, with the fewest dice first. A perfect player needs no other."""
    keeps = sorted(sensible_keeps(throw), key=lambda keep: len(keep.dice))
    if (most := sensible_keeps(throw)[0]).left == DICE:
        return [most]
    if len(keeps) <= 3:
        return keeps
    return [keeps[0], max(keeps[1:-1], key=lambda keep: keep.points + _DIE_WORTH * keep.left), keeps[-1]]


@cache
def _sensible_keeps(throw: Dice) -> tuple[Keep, ...]:
    keeps = []
    for size in range(len(throw), 0, -1):
        dice = max(combinations(throw, size), key=_cached_score)
        if keep := keep_from(throw, dice):
            keeps.append(keep)
    return tuple(sorted(keeps, key=lambda keep: -keep.points))


def _alike(face: int, count: int) -> int:
    if count < 3:
        return SINGLES.get(face, 0) * count
    three = 1000 if face == 1 else 100 * face
    return three << (count - 3)


_cached_score = cache(score)
