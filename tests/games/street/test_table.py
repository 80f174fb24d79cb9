import pytest

from games.core.errors import Illegal
from games.dice.two_dice import THROWS
from tests.support.game import ALICE, BOB, CAROL, Game


def alice_shoots():
    return Game("street").join(ALICE, BOB, CAROL).call(ALICE, "6-6 1-2 1-3")


def on_a_point(dice="2-2"):
    return alice_shoots().bet("10").fade(BOB, ALICE).throw(dice)


def test_high_dice_need_two_and_ties_throw_again():
    with pytest.raises(Illegal, match="two or more"):
        Game("street").join(ALICE).call(ALICE)
    assert Game("street").join(ALICE, BOB, CAROL).call(ALICE, "2-3 6-4 5-5 1-2 4-4").table.shooter == CAROL


def test_the_shooter_cannot_come_out_until_faded_and_the_unfaded_part_goes_back():
    game = alice_shoots().bet("50")
    with pytest.raises(Illegal, match="faded"):
        game.call(ALICE)
    game.fade(BOB, ALICE, 20).throw("2-2")
    assert (game.balance(), game.staked()) == (980, 20)


@pytest.mark.parametrize("point", [None, "2-2", "2-3", "3-3", "4-4", "4-5", "5-5"])
@pytest.mark.parametrize("side", ["pass", "dont pass"])
def test_the_centre_and_side_bets_against_every_throw(point, side):
    for dice in THROWS:
        game = on_a_point(point) if point else alice_shoots().bet("10").fade(BOB, ALICE)
        number = game.table.point
        game.bet(f"{side} 60", CAROL).fade(BOB, CAROL).throw(str(dice))
        wins, loses = ([number], [7]) if number else ([7, 11], [2, 3, 12])
        fate = (dice.total in wins) - (dice.total in loses)
        pays = {None: (60, 60), 4: (120, 30), 5: (90, 40), 6: (72, 50)}[number and min(number, 14 - number)]
        carol = {1: pays[side != "pass"], 0: 0, -1: -60}[fate if side == "pass" else -fate]
        assert [game.worth(member) - 1000 for member in (ALICE, CAROL, BOB)] == [10 * fate, carol, -10 * fate - carol]
        assert game.table.shooter == (BOB if number and dice.total == 7 else ALICE)


def test_a_cover_is_cut_down_to_one_that_wins_whole_chips():
    game = on_a_point("3-3").bet("pass 12", CAROL)
    with pytest.raises(Illegal, match="smallest cover"):
        game.fade(ALICE, CAROL, 4)
    assert game.fade(ALICE, CAROL).events[0].whole
    assert (game.events[0].cover, game.events[0].stake) == (10, 12)


def test_a_side_bet_is_separate_from_one_that_rides():
    game = on_a_point().bet("pass 30").throw("3-3")
    assert game.staked() == 10


def test_only_the_shooter_has_a_centre_bet():
    with pytest.raises(Illegal, match="shooter"):
        alice_shoots().bet("50", BOB)


@pytest.mark.parametrize("how", ["gives up", "stalls"])
def test_when_the_dice_pass_the_centre_bet_and_its_fades_go_back(how):
    game = alice_shoots().bet("50").fade(CAROL, ALICE)
    game.wait(60).call(CAROL) if how == "stalls" else game.apply(game.table.give_up_dice(game.actor(ALICE)))
    assert (game.table.shooter, game.table.chips) == (BOB, 0)


def test_a_shooter_who_leaves_on_a_point_still_loses():
    assert on_a_point().leave(ALICE).throw("3-4").balance() == 990
