import random
from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement, product

import pytest

from games.duels.farkle_dealer import best_move, chance, chance_after, cost, opening_chance
from games.duels.farkle_scoring import GOAL, keep_from, offered_keeps, score, sensible_keeps


@cache
def throws(count):
    """Each throw's probability, with the points and dice left of every legal keep, sensible or not."""
    ways = Counter(tuple(sorted(throw)) for throw in product(range(1, 7), repeat=count))
    kinds = Counter()
    for throw, number in ways.items():
        subsets = {dice for size in range(1, count + 1) for dice in combinations(throw, size)}
        kinds[frozenset((score(dice), count - len(dice) or 6) for dice in subsets if score(dice))] += number / 6**count
    return kinds


def by_the_rules(mine, theirs):
    """The chance at the start of a turn, from a plain search of the turn and the stored chances after it."""

    def banked(turn):
        return 1 if mine + turn >= GOAL else 1 - opening_chance(theirs, mine + turn)

    @cache
    def throwing(turn, count):
        return sum(probability * choosing(turn, keeps) for keeps, probability in throws(count).items())

    def choosing(turn, keeps):
        if not keeps:
            return banked(0)
        bank = banked(turn + max(keeps)[0])
        return 1 if bank == 1 else max(bank, *(throwing(turn + points, left) for points, left in keeps))

    return throwing(0, 6)


@pytest.mark.parametrize(
    ("mine", "theirs"),
    [(0, 0), (0, 2950), (2950, 0), (2950, 2950), *random.Random(0).sample([*product(range(0, GOAL, 50), repeat=2)], 8)],
)
def test_the_stored_table_follows_from_the_rules(mine, theirs):
    assert opening_chance(mine, theirs) == pytest.approx(by_the_rules(mine, theirs), abs=1e-9)


def test_the_first_player_wins_more_often_unless_well_behind():
    assert round(opening_chance(0, 0), 4) == 0.5602
    assert round(opening_chance(0, 1000), 4) == 0.3492


def test_a_game_between_perfect_players_has_about_23_throws():
    rng, thrown, games = random.Random(0), 0, 150
    for _ in range(games):
        mine, theirs, turn, count = 0, 0, 0, 6
        while theirs < GOAL:
            throw = tuple(rng.choices(range(1, 7), k=count))
            thrown += 1
            keeps = sensible_keeps(throw)
            if keeps and (keep := best_move(mine, theirs, turn, throw)):
                turn, count = turn + keep.points, keep.left
            else:
                mine, theirs, turn, count = theirs, mine + (turn + keeps[0].points if keeps else 0), 0, 6
    assert thrown / games == pytest.approx(23, abs=2)


def test_the_same_throw_is_banked_when_ahead_and_thrown_on_when_far_behind():
    throw = (1, 3, 4)
    assert best_move(1500, 0, 400, throw) is None
    assert best_move(0, 2800, 400, throw) == keep_from(throw, (1,))


def test_the_best_move_costs_nothing_and_any_other_costs_the_difference():
    throw = (2, 5, 1, 3, 1, 4)
    assert round(chance(0, 0, 0, throw), 4) == 0.5220
    assert cost(0, 0, 0, throw, best_move(0, 0, 0, throw)) == 0
    assert cost(0, 0, 0, throw, None) == pytest.approx(0.5220 - (1 - opening_chance(0, 250)), abs=1e-4)
    assert cost(0, 0, 0, throw, keep_from(throw, (5,))) > cost(0, 0, 0, throw, keep_from(throw, (1,)))


def test_throwing_on_with_enough_to_win_risks_only_a_farkle():
    throw = (1, 1, 1, 1, 1, 2)
    assert chance(2900, 1000, 9000, throw) == 1
    after_farkle = 1 - opening_chance(1000, 2900)
    keep = keep_from(throw, (1,) * 5)
    assert chance_after(2900, 1000, 9000, throw, keep) == pytest.approx(1 / 3 + 2 / 3 * after_farkle)


def test_a_farkle_leaves_the_chance_that_the_rival_does_not_have():
    assert chance(500, 1000, 350, (2, 3)) == 1 - opening_chance(1000, 500)


@pytest.mark.parametrize("position", [(0, 0, 0), (0, 1000, 300), (50, 2950, 900), (0, 2800, 300), (2400, 2600, 50)])
def test_the_best_move_is_always_among_the_three_keeps_on_offer(position):
    for count in range(1, 7):
        for throw in filter(sensible_keeps, combinations_with_replacement(range(1, 7), count)):
            offered = offered_keeps(throw)
            assert len(offered) <= 3
            assert best_move(*position, throw) in (None, *offered), throw
