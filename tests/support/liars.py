"""Opponents for the liar's dice dealer, and a two-player game to meet it in.

A player takes its hand, the rival's number of dice, the round's bids and a `Random`. It returns a bid, or None to call.
"""

import random
from functools import cache
from math import comb

from games.duels.liars_dice_dealer import choose

FACES = range(2, 7)


def held(hand, face):
    return hand.count(1) + hand.count(face)


@cache
def at_least(needed, dice, chance):
    if needed <= 0:
        return 1
    return sum(comb(dice, n) * chance**n * (1 - chance) ** (dice - n) for n in range(needed, dice + 1))


def likelihood(bid, hand, unseen, chance=1 / 3):
    return at_least(bid[0] - held(hand, bid[1]), unseen, chance)


def raises(hand, unseen, bids):
    every = ((count, face) for count in range(1, len(hand) + unseen + 1) for face in FACES)
    return [bid for bid in every if not bids or bid > bids[-1]]


def likeliest_or_call(hand, unseen, bids, reckon):
    best = max(raises(hand, unseen, bids), key=reckon, default=None)
    return None if bids and (best is None or 1 - reckon(bids[-1]) > reckon(best)) else best


def dealer(hand, unseen, bids, rng):
    return choose(hand, unseen, bids, rng.random())


def careful_counter(hand, unseen, bids, rng):
    """Gives each unseen die a chance of 1/3, and makes the likeliest raise unless the last bid is likelier false."""
    return likeliest_or_call(hand, unseen, bids, lambda bid: likelihood(bid, hand, unseen))


def bluffer(hand, unseen, bids, rng):
    """Counts carefully, but makes half of its raises on a face picked at random."""
    move = careful_counter(hand, unseen, bids, rng)
    return rng.choice(raises(hand, unseen, bids)[:5]) if move and rng.random() < 0.5 else move


def quick_caller(hand, unseen, bids, rng):
    """Calls any bid that is not at least 60% likely."""
    if bids and likelihood(bids[-1], hand, unseen) < 0.6:
        return None
    return careful_counter(hand, unseen, bids, rng)


def honest_bidder(hand, unseen, bids, rng):
    """Bids only what its own hand holds, and calls when it cannot."""
    return next((bid for bid in raises(hand, unseen, bids) if bid[0] <= held(hand, bid[1])), None)


def reader(hand, unseen, bids, rng):
    """Exploits an honest bidder: takes the rival to be long in the faces that they bid, and short in the others."""
    named = {face for _, face in bids[::-2]}

    def reckon(bid):
        return likelihood(bid, hand, unseen, 0.6 if bid[1] in named else 0.27 if named else 1 / 3)

    return likeliest_or_call(hand, unseen, bids, reckon)


def leaper(hand, unseen, bids, rng):
    """Goes straight to the highest bid that is likelier than not."""
    likely = [bid for bid in raises(hand, unseen, bids) if likelihood(bid, hand, unseen) > 0.5]
    return likely[-1] if likely else careful_counter(hand, unseen, bids, rng)


def trapper(hand, unseen, bids, rng):
    """Opens on its shortest face to mislead, and then reads the rival."""
    if len(bids) < 2 and len(hand) + unseen > 4:
        near = [bid for bid in raises(hand, unseen, bids)[:5] if likelihood(bid, hand, unseen, 0.4) > 0.5]
        if near:
            return min(near, key=lambda bid: (held(hand, bid[1]), rng.random()))
    return reader(hand, unseen, bids, rng)


RIVALS = (careful_counter, bluffer, quick_caller, honest_bidder, reader, leaper, trapper)


def beats(player, rival, seed):
    """Play one game, and say whether `player` won. Even seeds let it open."""
    rng, players, dice, mover = random.Random(seed), (player, rival), [5, 5], seed % 2
    while all(dice):
        hands, bids = [tuple(rng.choices(range(1, 7), k=count)) for count in dice], []
        while bid := players[mover](hands[mover], dice[1 - mover], bids, rng):
            assert bid in raises(hands[mover], dice[1 - mover], bids), (bid, bids)
            bids.append(bid)
            mover = 1 - mover
        count, face = bids[-1]
        if held(hands[0] + hands[1], face) < count:
            mover = 1 - mover
        dice[mover] -= 1
    return dice[0] > 0
