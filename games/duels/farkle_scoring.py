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
