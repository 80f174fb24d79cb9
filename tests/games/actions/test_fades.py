import pytest

from games.actions import fades
from games.core.errors import Ambiguous, Illegal, Unaffordable
from tests.support.game import ALICE, BOB, CAROL, DAVE, Game


def four_seats():
    return Game().join(ALICE, BOB, CAROL, DAVE).bet("pass 100", BOB)


def worths(game):
    return [game.worth(member) for member in (ALICE, BOB, CAROL, DAVE)]


def test_offers_are_filled_from_the_bettors_left():
    game = four_seats().fade(ALICE, BOB, 60).fade(DAVE, BOB, 30).fade(CAROL, BOB, 50)
    assert worths(game.throw("1-1")) == [1020, 900, 1050, 1030]


def test_the_nearest_whole_offer_gets_all_of_the_bet():
    game = four_seats().fade(CAROL, BOB, 99).fade(ALICE, BOB).fade(DAVE, BOB, 100)
    assert worths(game.throw("3-4")) == [1000, 1100, 1000, 900]


def test_whole_is_judged_against_the_bet_at_the_throw():
    game = four_seats().fade(ALICE, BOB).fade(CAROL, BOB, 80).bet("pass 50", BOB)
    assert worths(game.throw("1-1")) == [1070, 850, 1080, 1000]


def test_a_second_offer_replaces_the_first():
    game = four_seats().fade(ALICE, BOB, 40).fade(ALICE, BOB, "half")
    assert (game.balance(), game.staked()) == (950, 50)
    assert game.apply(fades.withdraw(game.table, ALICE)).balance() == 1000


def test_reducing_a_bet_returns_its_offers():
    assert four_seats().fade(ALICE, BOB, 10).remove("pass $1", BOB).balance() == 1000


def test_a_barred_twelve_returns_the_fades():
    game = Game().bet("dont pass 10").fade(BOB, ALICE).throw("6-6")
    assert (game.staked(), game.balance(BOB)) == (10, 1000)


@pytest.mark.parametrize("line", ["pass", "dont pass"])
def test_from_the_throw_a_faded_bet_and_its_fades_stay_as_they_are(line):
    game = Game().bet(f"{line} 10").fade(BOB, ALICE, 5).throw("2-2")
    for change in (lambda: game.bet(f"{line} 5"), lambda: game.remove(line), lambda: game.fade(CAROL, ALICE, 5)):
        with pytest.raises(Illegal):
            change()
    assert game.remove("all", BOB).leave(BOB).staked(BOB) == 5


def test_offers_that_are_refused():
    game = Game().bet("pass 10; dont pass 900")
    game.paid[BOB] = -500
    for refusal, offer in [
        (Illegal, (ALICE, ALICE)),
        (Illegal, (BOB, CAROL)),
        (Ambiguous, (BOB, ALICE)),
        (Illegal, (BOB, ALICE, 11, "pass")),
        (Unaffordable, (BOB, ALICE, None, "dont pass")),
    ]:
        with pytest.raises(refusal):
            game.fade(*offer)
    assert game.fade(BOB, ALICE, "max", "dont pass").staked(BOB) == 500
