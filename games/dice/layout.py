"""What the layouts of the two-dice games share."""

import re

from games.core.chips import to_one
from games.core.layout import Layout
from games.core.tokens import Words
from games.core.wording import SMALL_PRINT
from games.dice.two_dice import POINTS, THROWS, true_odds, ways


class TwoDiceLayout(Layout):
    outcomes = len(THROWS)

    @property
    def points(self) -> tuple[int, ...]:
        return POINTS

    def total(self, outcome: int) -> int:
        return THROWS[outcome].total

    def format_outcome(self, outcome: int) -> str:
        return str(THROWS[outcome])

    def short_outcome(self, outcome: int) -> str:
        return str(THROWS[outcome].total)

    def extra_payout_lines(self) -> list[str]:
        lines = ["", "**Two dice**", f"{SMALL_PRINT}Total: ways in 36 · faces · odds against it before a 7"]
        for total in range(2, 13):
            faces = " ".join(str(dice) for dice in THROWS if dice.total == total)
            odds = f" · {to_one(true_odds(total))}" if total != 7 else ""
            lines.append(f"**{total}**: {ways(total)} · {faces}{odds}")
        return lines


def totals_in(name: Words) -> list[int]:
    """The numbers of a name that is nothing but different totals of two dice. Otherwise none."""
    numbers = re.split("[ &-]", " ".join(name))
    are_totals = len(set(numbers)) == len(numbers) and set(numbers) <= set(map(str, range(2, 13)))
    return list(map(int, numbers)) if are_totals else []
