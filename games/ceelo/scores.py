"""What a throw of three dice scores, and which of two scores wins."""

from collections import Counter
from fractions import Fraction

from games.dice.three_dice import THROWS, Faces, is_triple

# A score is a point from 2 to 5, or one of these.
LOSES, WINS = 1, 6
HIGH_RUN, LOW_RUN = (4, 5, 6), (1, 2, 3)


def score(dice: Faces) -> int | None:
    """What the dice score, or None if they must be thrown again."""
    low, middle, high = ordered = tuple(sorted(dice))
    if takes_the_bank(dice):
        return WINS
    if ordered == LOW_RUN:
        return LOSES
    # The odd die beside a pair is the score, so a 6 wins at once and a 1 loses.
    return high if low == middle else low if middle == high else None


def takes_the_bank(dice: Faces) -> bool:
    return is_triple(dice) or tuple(sorted(dice)) == HIGH_RUN


def is_point(scored: int) -> bool:
    return LOSES < scored < WINS


def bankers_net(banker: int, fader: int | None) -> int:
    """The banker's net for each chip covered. A fader throws only against a point, and has no score otherwise."""
    if fader is None or not is_point(banker):
        return 1 if banker == WINS else -1
    return (banker > fader) - (banker < fader)


def bankers_chances() -> dict[Fraction, Fraction]:
    """The probability of each net, over every pair of scores."""
    scores = [scored for dice in THROWS if (scored := score(dice))]
    ways = Counter(bankers_net(banker, fader) for banker in scores for fader in scores)
    return {Fraction(net): Fraction(count, len(scores) ** 2) for net, count in ways.items()}
