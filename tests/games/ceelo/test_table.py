import pytest

from games.actions import dealer
from games.core.errors import Illegal
from games.core.events import HandOver
from tests.support.game import ALICE, BOB, CAROL, DAVE, Game


def faded():
    return Game("ceelo").bet("100").fade(BOB, ALICE, 30).fade(CAROL, ALICE, 20)


def play(game, throws):
    """One round, which must use every throw."""
    draw = game.draw(throws)
    game.apply(dealer.throw(game.table, game.conditions, draw))
    with pytest.raises(StopIteration):
        draw()
    return game


def nets(game):
    return [game.balance(member) - 1000 for member in (ALICE, BOB, CAROL)]


def test_the_first_to_bet_is_the_banker_whoever_sat_down_first():
    game = Game("ceelo").join(BOB)
    assert game.table.shooter is None
    assert game.bet("50", ALICE).table.shooter == ALICE


def test_there_are_no_side_bets():
    with pytest.raises(Illegal, match="only bet"):
        faded().bet("10", BOB)


def test_the_bank_is_limited_by_the_balance_alone():
    assert Game("ceelo", chips=50_000).bet("all").bets() == {"bank": 50_000}


def test_the_banker_needs_an_offer_to_roll():
    with pytest.raises(Illegal, match="Nobody has faded"):
        Game("ceelo").bet("100").call(ALICE)


def test_a_whole_offer_shuts_nobody_out():
    game = faded().fade(DAVE, ALICE)
    play(game, "4-5-6")
    assert [*nets(game), game.balance(DAVE) - 1000] == [100, -30, -20, -50]


@pytest.mark.parametrize(
    ("throws", "won", "banker"),
    [
        ("6-4-5", [50, -30, -20], ALICE),
        ("1-1-1", [50, -30, -20], ALICE),
        ("1-2-4 2-6-2", [50, -30, -20], ALICE),
        ("3-1-2", [-50, 30, 20], BOB),
        ("6-6-1", [-50, 30, 20], BOB),
        ("3-3-4 2-2-5 6-6-4", [-30, 30, 0], ALICE),
        ("3-3-4 1-3-5 2-4-6 6-6-3 1-2-3", [50, -30, -20], ALICE),
        ("3-3-5 1-1-6 5-5-1", [-10, 30, -20], ALICE),
        ("3-3-5 1-1-6 4-5-6", [-50, 30, 20], CAROL),
        ("3-3-5 1-1-1 4-5-6", [-50, 30, 20], BOB),
    ],
)
def test_a_round_settles_every_cover_and_decides_who_banks_next(throws, won, banker):
    game = play(faded(), throws)
    assert (nets(game), game.table.shooter, game.table.chips) == (won, banker, 0)
    assert not any(isinstance(event, HandOver) for event in game.events)


def test_faders_throw_from_the_bankers_left_in_whatever_order_they_offered():
    game = Game("ceelo").join(CAROL, ALICE, BOB).bet("100").fade(CAROL, ALICE, 20).fade(BOB, ALICE, 30)
    assert nets(play(game, "3-3-4 2-2-5 2-2-3")) == [-10, 30, -20]


def test_a_fader_who_is_left_no_cover_does_not_throw():
    game = Game("ceelo").bet("1").fade(BOB, ALICE).fade(CAROL, ALICE)
    assert nets(play(game, "3-3-4 2-2-5")) == [-1, 1, 0]


def test_a_faded_bank_is_rolled_for_an_idle_banker():
    game = faded()
    with pytest.raises(Illegal, match="has the bank"):
        game.call(BOB)
    game.wait(60).call(BOB, "4-5-6")
    assert (nets(game), game.table.shooter, game.table.away) == ([50, -30, -20], ALICE, True)


def test_an_idle_bankers_unfaded_bank_goes_back_and_the_bank_goes_left():
    game = Game("ceelo").bet("100").join(BOB, CAROL).wait(60).call(CAROL)
    assert (game.balance(ALICE), game.table.shooter) == (1000, BOB)


@pytest.mark.parametrize(
    "give_up", [lambda game: game.leave(ALICE), lambda game: game.apply(game.table.give_up_dice(game.actor(ALICE)))]
)
def test_a_banker_who_gives_up_the_bank_returns_every_stake(give_up):
    game = give_up(faded())
    assert (nets(game), game.table.shooter) == ([0, 0, 0], BOB)


def test_an_idle_table_closes_and_returns_every_stake():
    game = faded().wait(600)
    assert (nets(game), game.table.is_open) == ([0, 0, 0], False)


def test_forgetting_a_member_forgets_the_round_that_they_were_in():
    table = play(faded(), "4-5-6").leave(BOB).table
    assert table.forget(DAVE).last_round
    assert not table.forget(BOB).last_round


@pytest.mark.parametrize(
    ("throws", "headline"),
    [
        ("4-5-6", "BANKER WINS"),
        ("2-2-4 3-3-2 3-3-5", "BANKER WINS"),
        ("2-2-4 3-3-5 3-3-2", "BANKER LOSES"),
        ("2-2-4 3-3-4 1-1-4", "BANKER EVEN"),
    ],
)
def test_a_rounds_headline_is_how_the_banker_did_over_all(throws, headline):
    assert play(faded(), throws).events[0].headline == headline
