import pytest

from games.core.errors import Illegal
from tests.support.game import ALICE, BOB, CAROL, Game


def two_bettors():
    return Game("sicbo").bet("small 10", ALICE).bet("big 10", BOB)


def test_anyone_with_a_bet_can_roll_and_the_others_have_20_seconds():
    game = two_bettors().call(BOB).wait(19)
    assert game.table.bets
    game.wait(1, "6-5-4")
    assert (game.balance(ALICE), game.balance(BOB), game.table.bets) == (990, 1010, ())


def test_a_member_with_no_bet_cannot_roll():
    with pytest.raises(Illegal, match="small 10"):
        two_bettors().join(CAROL).call(CAROL)


def test_there_is_no_shooter_and_nothing_is_faded():
    game = two_bettors()
    with pytest.raises(Illegal, match="no shooter"):
        game.table.give_up_dice(game.actor(ALICE))
    with pytest.raises(Illegal, match="Nothing is faded"):
        game.fade(BOB, ALICE)


def test_an_idle_table_closes_and_returns_its_bets():
    game = two_bettors().wait(600)
    assert (game.table.is_open, game.balance(ALICE), game.balance(BOB)) == (False, 1000, 1000)


@pytest.mark.parametrize(
    ("dice", "call"),
    [
        ("4-3-1", "Total 8: small, even."),
        ("5-1-5", "Total 11: big, odd. Double 5."),
        ("3-3-3", "Triple 3, total 9. Small, big, odd and even lose."),
    ],
)
def test_the_dealer_calls_what_the_throw_wins(dice, call):
    assert two_bettors().throw(dice).events[0].call == call
