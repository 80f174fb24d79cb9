"""Where a chip can lie among the numbers, and which of them it then covers."""

from collections import defaultdict
from statistics import fmean

from games.roulette.wheels import Wheel

# In cells: across from the left edge, and down from the top of the zeros.
Position = tuple[float, float]


def cells(wheel: Wheel) -> dict[str, tuple[float, float, float, float]]:
    """Each pocket's box on the layout: left, top, right, bottom."""
    width = wheel.columns / len(wheel.zeros)
    boxes = {zero: (at * width, 0.0, (at + 1) * width, 1.0) for at, zero in enumerate(wheel.zeros)}
    for number in wheel.numbers:
        row, column = divmod(number - 1, wheel.columns)
        boxes[str(number)] = (column, row + 1, column + 1, row + 2)
    return boxes


def meetings(wheel: Wheel) -> dict[tuple[str, ...], Position]:
    """Every set of boxes that one chip can touch: a box, a line between two, or a corner of three or four."""
    boxes = cells(wheel)
    touching = defaultdict(list)
    # Quarter steps across, because 0 and 00 can meet halfway along a box.
    for y in (step / 2 for step in range(1, 2 * wheel.rows + 2)):
        row = [(pocket, left, right) for pocket, (left, top, right, bottom) in boxes.items() if top <= y <= bottom]
        for x in (step / 4 for step in range(1, 4 * wheel.columns)):
            touching[tuple(pocket for pocket, left, right in row if left <= x <= right)].append((x, y))
    return {pockets: (fmean(x for x, _ in points), fmean(y for _, y in points)) for pockets, points in touching.items()}


def rows(wheel: Wheel, first: int, count: int) -> tuple[str, ...]:
    """The pockets in `count` rows. Row 0 holds the zeros."""
    return tuple(pocket for pocket, (_, top, _, _) in cells(wheel).items() if first <= top < first + count)
