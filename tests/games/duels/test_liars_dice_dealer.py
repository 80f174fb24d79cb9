import random

import pytest

from games.duels.liars_dice_dealer import choose
from tests.support import liars

LUCKS = [n / 20 for n in range(20)]


def test_every_move_is_legal_whatever_the_dice_and_bids():
    rng = random.Random(0)
    for _ in range(300):
        hand, unseen = tuple(rng.choices(range(1, 7), k=rng.randint(1, 5))), rng.randint(1, 5)
        every = liars.raises(hand, unseen, [])
        bids = sorted(rng.sample(every, rng.randint(0, 8)))
        move = choose(hand, unseen, bids, rng.choice((0, rng.random(), 1 - 2**-53)))
        assert move in liars.raises(hand, unseen, bids) or (move is None and bids)


def test_a_bid_that_cannot_be_true_is_called():
    assert {choose((2, 3, 3, 4, 5), 2, [(3, 6)], luck) for luck in LUCKS} == {None}


def test_a_bid_that_its_own_hand_makes_true_is_never_called():
    assert None not in {choose((1, 4, 4, 2, 3), 5, [(3, 4)], luck) for luck in LUCKS}


def test_it_sometimes_opens_on_a_face_that_it_lacks_and_sometimes_on_one_that_it_holds():
    rng = random.Random(0)
    hands = [tuple(rng.choices(range(2, 7), k=5)) for _ in range(100)]
    bluffs = sum(choose(hand, 5, [], rng.random())[1] not in hand for hand in hands)
    assert 10 < bluffs < 70


def test_it_reads_a_face_that_the_rival_keeps_to_as_one_that_they_hold():
    hand = (6, 2, 2, 3, 4)
    kept_to_fives = [(1, 5), (1, 6), (2, 5), (3, 2), (3, 5)]
    came_to_fives_late = [(1, 4), (1, 6), (2, 4), (3, 2), (3, 5)]
    calls = [sum(choose(hand, 5, bids, luck) is None for luck in LUCKS) for bids in (kept_to_fives, came_to_fives_late)]
    assert calls[0] < calls[1]


@pytest.mark.parametrize("rival", [liars.careful_counter, liars.reader])
def test_it_wins_most_games(rival):
    assert sum(liars.beats(liars.dealer, rival, seed) for seed in range(30)) >= 20
