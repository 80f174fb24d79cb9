"""The dealer's play at two-player liar's dice, from its own dice and the round's bids alone.

It weighs each rival that it can imagine by how well they explain the bids. Then it tries each of a few bids against
them: they call, or they raise and are answered. Chance picks among the moves that come out nearly best. A bid on a face
that it lacks often comes out well, by misleading a rival who reads bids, and so it bluffs.

A bid is its rank here, from 0 for one 2.
"""

from collections.abc import Sequence

import numpy as np

from games.duels.liars_dice_rivals import EVERYONE, FACES, Rivals, Weights, matches

# These four bound the work of a move.
BIDS_READ = 3
RAISES_EXPECTED = 10
HIGH_BIDS_TRIED = 3
RIVALS_TRIED = 250
# Anyone may make any bid, so no hand is ever ruled out.
CHANCE_OF_ANY_BID = 0.004
# A raise that is sure to be true has not won yet: the rival can raise again.
WORTH_OF_A_TRUE_RAISE = 0.75
# A move is e times less likely to be picked for each this much chance of winning that it gives up, up to a limit.
VARIETY = 0.02
MOST_COST = 0.08

_IS_HIGHER = np.triu(np.ones((RAISES_EXPECTED, 2 * RAISES_EXPECTED), np.float32), 1)


def choose(
    hand: Sequence[int], rival_dice: int, bids: Sequence[tuple[int, int]], luck: float
) -> tuple[int, int] | None:
    """The dealer's bid as a count and a face, or None to call.

    `bids` are the round's, oldest first. `luck` is a random number from 0 up to 1, which the rival must not know.
    """
    ranks = [(count - 1) * len(FACES) + FACES.index(face) for count, face in bids]
    moves = _chances(hand, rival_dice, ranks)
    best = max(moves.values())
    costs = {move: best - chance for move, chance in moves.items() if best - chance <= MOST_COST}
    odds = np.exp(-np.array(list(costs.values()), float) / VARIETY).cumsum()
    rank = list(costs)[odds.searchsorted(luck * odds[-1])]
    return None if rank is None else (rank // len(FACES) + 1, FACES[rank % len(FACES)])


def _chances(hand: Sequence[int], rival_dice: int, bids: list[int]) -> dict[int | None, float]:
    """The chance of winning the round with each move worth trying. None is the call."""
    every_bid = range((len(hand) + rival_dice) * len(FACES))
    rivals = _read_bids(len(hand), rival_dice, bids, every_bid)
    counts, faces = np.divmod(np.arange(len(every_bid)), len(FACES))
    on_the_table = rivals.held + np.array(matches(hand))[:, None]
    is_true = (on_the_table[faces] > counts[:, None]).astype(np.float32)
    truth = is_true.mean(axis=1)

    raises = every_bid[bids[-1] + 1 :] if bids else every_bid
    moves: dict[int | None, float] = {}
    if bids and (truth[bids[-1]] < 1 or not raises):
        moves[None] = 1 - truth[bids[-1]]
    # The lowest raise on each face, and the highest raises that are likely, which leave the rival little room.
    likely = [bid for bid in raises[len(FACES) :] if truth[bid] > 0.55]
    for bid in [*raises[: len(FACES)], *likely[-HIGH_BIDS_TRIED:]]:
        moves[bid] = _chance_after(rivals, len(hand), [bid, *bids[-2::-2]], is_true)
    return moves


def _read_bids(dice: int, rival_dice: int, bids: list[int], every_bid: range) -> Rivals:
    """A sample of the rivals who would have made the rival's latest bids."""
    rivals, belief = EVERYONE[rival_dice]
    for turn in range(len(bids) - 1, -1, -2)[:BIDS_READ]:
        bid, own_bids = bids[turn], bids[:turn][::-2]
        # A leap is read as a choice among the bids around it.
        lowest = max(own_bids[0] + 1 if own_bids else 0, bid - RAISES_EXPECTED + 3)
        _, raises = rivals.replies(dice, own_bids, every_bid[lowest:][:RAISES_EXPECTED])
        belief = belief * (raises[bid - lowest] + CHANCE_OF_ANY_BID)
    return rivals.sample(belief, RIVALS_TRIED)


def _chance_after(rivals: Rivals, dice: int, own_bids: list[int], is_true: Weights) -> float:
    """The chance of winning the round after the first of these bids, answering any raise as well as possible."""
    bid = own_bids[0]
    expected = range(bid + 1, len(is_true))[:RAISES_EXPECTED]
    if not expected:
        return float(is_true[bid].mean())
    calls, raises = rivals.replies(dice, own_bids, expected)
    # For each raise, in how many cases it is made and each bid above the dealer's is true.
    true = raises @ is_true[bid + 1 :][: 2 * RAISES_EXPECTED].T
    calling = raises.sum(axis=1) - true.diagonal()
    raising = WORTH_OF_A_TRUE_RAISE * (true * _IS_HIGHER[: len(true), : true.shape[1]]).max(axis=1)
    return float(calls @ is_true[bid] + np.maximum(calling, raising).sum()) / RIVALS_TRIED


# numpy sets up each kind of operation at its first use, which would make the first move after a start the slowest.
choose((1, 2, 3, 4, 5), 5, [(1, 2), (1, 3)], 0)
