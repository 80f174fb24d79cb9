"""Makes the farkle dealer's stored table from the rules. `make farkle` runs it."""

import sys
from itertools import combinations_with_replacement

import numpy as np

from games.duels.farkle_scoring import DICE
from games.duels.farkle_turn import STEPS, Chances, solve_turn

DECIMALS = 10
HEADER = (
    "Made by `make farkle`. The chance of whoever starts a turn: a row for their score, a column for their rival's."
)


def solve_openings() -> Chances:
    """The chance of winning at the start of a turn, for every pair of scores, by value iteration."""
    openings = np.full((STEPS, STEPS), 0.5)
    # Scores only rise, so a pair depends on higher pairs, and through a farkle on its own mirror image.
    for low, high in sorted(combinations_with_replacement(range(STEPS), 2), key=sum, reverse=True):
        change = 1.0
        while change > 10 ** -(DECIMALS + 1):
            before = openings[low, high]
            openings[high, low] = solve_turn(openings, high, low)[0, DICE]
            openings[low, high] = solve_turn(openings, low, high)[0, DICE]
            change = abs(openings[low, high] - before)
    return openings


if __name__ == "__main__":
    np.savetxt(sys.argv[1], solve_openings(), fmt=f"%.{DECIMALS}f", header=HEADER)
