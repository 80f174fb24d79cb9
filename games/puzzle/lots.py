"""Choices that follow from a seed, so that a question can be made again and need not be stored."""

from collections.abc import Sequence
from itertools import count
from typing import TypeVar

from games import fairness

T = TypeVar("T")


class Lots:
    """Draws lots. Unlike `random`'s, they are the same in every version of Python, and do not reveal the seed."""

    def __init__(self, seed: bytes) -> None:
        self._seed = seed
        self._drawn = count()

    def pick(self, choices: Sequence[T]) -> T:
        return choices[fairness.result(self._seed, next(self._drawn), len(choices))]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        left = list(items)
        return [left.pop(self.pick(range(len(left)))) for _ in items]
