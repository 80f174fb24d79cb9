from itertools import product

import pytest

from games.duels.farkle_scoring import Keep, keep_from, score, sensible_keeps


def dice(text):
    return tuple(map(int, text))


@pytest.mark.parametrize(
    ("faces", "points"),
    {
        "1": 100,
        "5": 50,
        "1155": 300,
        "222": 200,
        "111": 1000,
        "4444": 800,
        "66666": 2400,
        "111111": 8000,
        "222222": 1600,
        "222333": 500,
        "33315": 450,
        "615243": 1500,
        "223344": 1500,
        "222233": 1500,
        "111155": 2100,
        "111122": 1500,
        "12": 0,
        "2233": 0,
        "12345": 0,
        "": 0,
    }.items(),
)
def test_dice_score_in_the_way_that_gives_most_and_only_if_all_of_them_score(faces, points):
    assert score(dice(faces)) == points


@pytest.mark.parametrize(("count", "farkles"), [(1, 4), (2, 16), (3, 60), (4, 204), (5, 600), (6, 1080)])
def test_farkles_come_as_often_as_is_published(count, farkles):
    assert sum(not sensible_keeps(throw) for throw in product(range(1, 7), repeat=count)) == farkles


def test_the_sensible_keeps_are_the_best_for_each_number_of_dice():
    assert sensible_keeps(dice("521232")) == (
        Keep(dice("12225"), 350, 1),
        Keep(dice("1222"), 300, 2),
        Keep(dice("222"), 200, 3),
        Keep(dice("15"), 150, 4),
        Keep(dice("1"), 100, 5),
    )


def test_setting_every_die_aside_leaves_six_to_throw():
    assert keep_from((5, 1), (5, 1)) == Keep((1, 5), 150, 6)


@pytest.mark.parametrize("kept", ["2", "11", "144", "", "7"])
def test_only_scoring_dice_of_the_throw_can_be_kept(kept):
    assert keep_from(dice("152344"), dice(kept)) is None
