"""How the liar's dice dealer imagines its rival: as one of a few styles of player, holding one of the possible hands.

A bid is its rank here, from 0 for one 2.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations_with_replacement
from math import comb, factorial, prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Weights = NDArray[np.float32]
Whole = NDArray[np.intp]

FACES = range(2, 7)
MOST_DICE = 5
# A rival's kind, for one face, is their style and how many of their dice match it.
KINDS_TO_A_STYLE = MOST_DICE + 1
# How quickly a rival goes from raising to calling, as a bid gets less likely.
DECISIVENESS = 12


class RivalStyle(NamedTuple):
    share: float
    # The chance that they give each of the dealer's dice to match a face that it has bid.
    trust: float
    # How likely they want a raise to seem, and how closely they keep to that.
    aim: float
    care: float
    # How much they prefer a face that they hold, and a low bid.
    honesty: float
    thrift: float
    # They call when the last bid seems less likely than this. A good raise puts them off by up to `patience`.
    doubt: float
    patience: float


# A counter, a plain player, a bold one, one who reads bids, and a bluffer.
STYLES = (
    RivalStyle(share=0.20, trust=1 / 3, aim=1.0, care=30, honesty=0.3, thrift=0.25, doubt=1.0, patience=1.0),
    RivalStyle(share=0.20, trust=0.38, aim=0.9, care=4, honesty=1.5, thrift=0.25, doubt=0.65, patience=0.3),
    RivalStyle(share=0.15, trust=0.35, aim=0.6, care=10, honesty=1.0, thrift=0, doubt=0.8, patience=0.7),
    RivalStyle(share=0.25, trust=0.55, aim=1.0, care=8, honesty=0.3, thrift=0.15, doubt=0.9, patience=0.8),
    RivalStyle(share=0.20, trust=0.45, aim=0.8, care=2, honesty=-0.2, thrift=0.25, doubt=0.6, patience=0.4),
)


class Rivals(NamedTuple):
    """Possible rivals, one to a column. `held` and `kinds` have a row for each face."""

    held: Whole
    kinds: Whole
    doubt: Weights
    patience: Weights

    def sample(self, belief: Weights, size: int) -> "Rivals":
        """Equally likely rivals that stand for these, each taken about as often as it is believed in."""
        total = belief.cumsum()
        picked = total.searchsorted((np.arange(size) + 0.5) / size * total[-1])
        return Rivals(*(column.take(picked, axis=-1) for column in self))

    def replies(self, dealer_dice: int, dealer_bids: Sequence[int], raises: range) -> tuple[Weights, Weights]:
        """Each rival's chance to call the dealer's newest bid, which is listed first, and to make each raise."""
        trusted = {bid % len(FACES) for bid in dealer_bids}
        bids = [*raises, *dealer_bids[:1]]
        rows = np.array([(2 * bid + (bid % len(FACES) in trusted)) * len(STYLES) * KINDS_TO_A_STYLE for bid in bids])
        cells = rows[:, None] + self.kinds[[bid % len(FACES) for bid in bids]]
        seeming, appeal = _OPINIONS[dealer_dice]
        seems, liked = seeming.take(cells), appeal.take(cells[: len(raises)])
        calls = np.zeros_like(self.doubt)
        if dealer_bids:
            calls = 1 / (1 + np.exp(DECISIVENESS * (seems[-1] + self.patience * seems[:-1].max(axis=0) - self.doubt)))
        return calls, liked * ((1 - calls) / liked.sum(axis=0))


def matches(hand: Sequence[int]) -> list[int]:
    """How many of a hand's dice count for each face. Ones are wild."""
    return [sum(die in (1, face) for die in hand) for face in FACES]


def _everyone(dice: int) -> tuple[Rivals, Weights]:
    """Every style with every hand of this size, and how likely each is before any bid."""
    hands = list(combinations_with_replacement(range(1, 7), dice))
    chances = [factorial(dice) / prod(map(factorial, Counter(hand).values())) / 6**dice for hand in hands]
    held = np.tile(np.array([matches(hand) for hand in hands]).T, len(STYLES))
    styles = np.arange(len(STYLES)).repeat(len(hands))
    share, doubt, patience = np.array([(each.share, each.doubt, each.patience) for each in STYLES], np.float32)[
        styles
    ].T
    rivals = Rivals(held, styles * KINDS_TO_A_STYLE + held, doubt.copy(), patience.copy())
    return rivals, share * np.tile(np.array(chances, np.float32), len(STYLES))


def _opinions(dealer_dice: int) -> tuple[Weights, Weights]:
    """How likely a bid seems to a rival, and how much they like to make it.

    Both are by the bid, whether the dealer has bid its face, the rival's style, and their dice that match.
    """
    bids, held = np.arange((dealer_dice + MOST_DICE) * len(FACES))[:, None], np.arange(KINDS_TO_A_STYLE)
    needed = np.clip(bids // len(FACES) + 1 - held, 0, dealer_dice + 1)
    seems, appeal = np.empty((2, len(bids), 2, len(STYLES), KINDS_TO_A_STYLE), np.float32)
    for index, style in enumerate(STYLES):
        for trusted, chance in enumerate((1 / 3, style.trust)):
            seems[:, trusted, index] = likely = np.take(_at_least(dealer_dice, chance), needed)
            liking = style.honesty * held - style.care * abs(likely - style.aim) - style.thrift * bids
            appeal[:, trusted, index] = np.exp(liking)
    return seems, appeal


def _at_least(dice: int, chance: float) -> list[float]:
    """The chance that at least 0, 1, 2 and so on of these dice match, up to one more than there are."""
    exactly = [comb(dice, n) * chance**n * (1 - chance) ** (dice - n) for n in range(dice + 1)]
    return [sum(exactly[n:]) for n in range(dice + 2)]


# Worked out on import, so that the first move after a start is as quick as any other.
EVERYONE = {dice: _everyone(dice) for dice in range(1, MOST_DICE + 1)}
_OPINIONS = {dice: _opinions(dice) for dice in EVERYONE}
