"""One round: sharing the bank between its faders, and everyone's turn."""

from bisect import bisect_right
from collections.abc import Sequence

from msgspec import Struct

from games.ceelo.scores import bankers_net, is_point, score
from games.core.bets import Bet
from games.core.move import Draw
from games.dice.three_dice import THROWS, Faces


class Part(Struct, frozen=True):
    """One member's part in a round."""

    member: int
    # Only the last one scores. A fader has none if the banker won or lost at once.
    outcomes: tuple[int, ...]
    net: int

    @property
    def dice(self) -> Faces:
        """The throw that scored, if they threw."""
        return THROWS[self.outcomes[-1]] if self.outcomes else ()


def share_evenly(bank: int, offers: Sequence[int]) -> list[int]:
    """Cut the offers to the largest cap at which they fit. The spare chips go, one each, to the first that were cut."""
    cap = bisect_right(range(1, bank + 1), bank, key=lambda cap: sum(min(offer, cap) for offer in offers))
    covers = [min(offer, cap) for offer in offers]
    cut = [at for at, offer in enumerate(offers) if offer > cap]
    for at in cut[: bank - sum(covers)]:
        covers[at] += 1
    return covers


def play_round(bank: Bet, draw: Draw) -> tuple[Part, ...]:
    """Play the banker's turn, and then each fader's. The bank's fades are already ranked."""
    bankers_turn, to_beat = _take_turn(draw)
    faders = []
    for fade in bank.fades:
        turn, scored = _take_turn(draw) if is_point(to_beat) else ((), None)
        faders.append(Part(fade.member, turn, -bankers_net(to_beat, scored) * fade.cover))
    return Part(bank.member, bankers_turn, -sum(part.net for part in faders)), *faders


def _take_turn(draw: Draw) -> tuple[tuple[int, ...], int]:
    """Throw until the dice score. Returns the outcomes, and the score."""
    outcomes = [draw()]
    while (scored := score(THROWS[outcomes[-1]])) is None:
        outcomes.append(draw())
    return tuple(outcomes), scored
