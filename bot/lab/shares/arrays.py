"""Applying plain Python functions to arrays that have an element for each session."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from types import SimpleNamespace
from typing import cast

import numpy as np

from bot.lab.machine import Numbers
from games.core.chips import pay
from games.wagers.amounts import MAX_CHIPS

_LARGEST = 2**63 - 1


class Lookup:
    """A function of two small whole numbers that gives several numbers. It is called once for each pair."""

    def __init__(self, function: Callable[[int, int], Sequence[int]], results: int) -> None:
        self._function = function
        self._known = np.zeros((0, 0), np.bool_)
        self._results = np.zeros((results, 0, 0), np.int64)

    def __call__(self, first: Numbers, second: Numbers) -> Numbers:
        """One array for each of the function's results."""
        height, width = self._known.shape
        growth = [(0, max(int(first.max()) + 1 - height, 0)), (0, max(int(second.max()) + 1 - width, 0))]
        if growth != [(0, 0), (0, 0)]:
            self._known, self._results = np.pad(self._known, growth), np.pad(self._results, [(0, 0), *growth])
        cells = first * self._known.shape[1] + second
        if not (known := self._known.take(cells)).all():
            for row, column in set(zip(first[~known].tolist(), second[~known].tolist(), strict=True)):
                self._results[:, row, column] = self._function(row, column)
                self._known[row, column] = True
        return self._results.reshape(len(self._results), -1).take(cells, axis=1)


def distinct(*columns: Numbers) -> tuple[list[tuple[int, ...]], Numbers]:
    """The different rows that these columns make, and each row's place among them."""
    codes = np.zeros(len(columns[0]), np.int64)
    for column in columns:
        digits = column - column.min()
        if (int(codes.max()) + 1) * (int(digits.max()) + 1) > _LARGEST:
            codes, digits = (np.unique(wide, return_inverse=True)[1] for wide in (codes, digits))
        codes = codes * (digits.max() + 1) + digits
    unique, places = np.unique(codes, return_inverse=True)
    examples = np.empty(len(unique), np.int64)
    examples[places] = np.arange(len(codes))
    return list(zip(*(column[examples].tolist() for column in columns), strict=True)), places


def chips_for_each(function: Callable[..., int], *columns: Numbers) -> Numbers:
    """The chips that a function gives for each row of these columns. It is called once for each different row."""
    rows, places = distinct(*columns)
    # More chips than there are is over any limit, so the excess does not matter.
    return np.array([min(function(*row), MAX_CHIPS + 1) for row in rows], np.int64)[places]


def pay_each(stakes: Numbers, numerators: Numbers | int, denominators: Numbers | int) -> Numbers:
    """The rules' own `pay`, for many stakes at once."""
    odds = cast(Fraction, SimpleNamespace(numerator=numerators, denominator=denominators))
    if int(np.abs(stakes).max()) * int(np.max(numerators)) <= _LARGEST:
        return cast(Numbers, pay(cast(int, stakes), odds))
    exact = pay(cast(int, stakes.astype(object)), odds)
    return cast(Numbers, np.minimum(exact, MAX_CHIPS + 1).astype(np.int64))
