import pytest

from games.core.errors import Ambiguous, Illegal, Unaffordable
from games.core.events import Decided, Result, Travelled
from games.core.move import Limits
from games.craps.rules import Family
from games.craps.stick import stick_call
from games.dice.two_dice import THROWS
from tests.support.game import ALICE, BOB, Game


def on_six(rules="downtown", line="pass 10"):
    return Game(rules).bet(line).throw("2-4")


@pytest.mark.parametrize(
    ("rules", "line", "dice", "most"),
    [
        *[("downtown", "pass", dice, most) for dice, most in (("2-2", 30), ("2-3", 40), ("3-3", 50))],
        *[("downtown", "dont pass", dice, 60) for dice in ("2-2", "2-3", "3-3")],
        *[("classic", "pass", "2-2", 20), ("classic", "dont pass", "2-2", 40), ("classic", "dont pass", "3-3", 24)],
        *[("crapless", "pass", "1-1", 10), ("crapless", "pass", "5-6", 20)],
    ],
)
def test_odds_are_limited_by_their_multiple(rules, line, dice, most):
    game = Game(rules).bet(f"{line} 10").throw(dice)
    with pytest.raises(Illegal, match=str(most)):
        game.bet(f"odds {most + 1}")
    assert game.bet("full odds").bets()[f"{line} odds"] == most


def test_odds_are_outside_the_table_limits():
    game = on_six()
    game.limits = Limits(10, 10)
    assert game.bet("odds 50").staked() == 60


def test_odds_must_name_a_side_when_both_are_held():
    game = on_six(line="pass 10; dont pass 10")
    with pytest.raises(Ambiguous):
        game.bet("odds 10")
    assert game.bet("dont pass odds 2x").bets()["dont pass odds"] == 20


@pytest.mark.parametrize(
    ("rules", "line", "wager", "allowed_now"),
    [
        ("downtown", "field 5", "pass 10", "come"),
        ("downtown", "field 5", "dont pass 10", "dont come"),
        ("downtown", "dont pass 10", "dont pass 5", "dont come"),
        ("classic", "pass 10", "pass 5", "come"),
        ("downtown", "pass 10", "fire 1", "Wait for the dice to pass"),
        ("downtown", "pass 10", "tall 1", "after a 7"),
        ("downtown", "pass 10", "come odds 5 10", "pass odds"),
        ("classic", "pass 10", "put 5 10", "/payouts"),
        ("crapless", "pass 10", "lay 4 40", "/payouts"),
    ],
)
def test_a_bet_that_is_not_allowed_says_what_is(rules, line, wager, allowed_now):
    with pytest.raises(Illegal, match=allowed_now):
        on_six(rules, line).bet(wager)


@pytest.mark.parametrize(
    ("rules", "wager"), [("downtown", "come 10"), ("downtown", "put 6 10"), ("classic", "place 6 12")]
)
def test_some_bets_wait_for_a_point(rules, wager):
    with pytest.raises(Illegal, match="point"):
        Game(rules).bet(wager)


def test_a_contract_bet_never_comes_down_but_its_odds_do():
    game = on_six().bet("odds 20; come 5; put 9 10").throw("2-2")
    for name in ("pass", "come 4", "put 9"):
        with pytest.raises(Illegal, match="stays"):
            game.remove(name)
    assert game.remove("all").bets() == {"pass": 10, "come 4": 5, "put 9": 10}


def test_reducing_a_dont_bet_trims_its_odds():
    game = on_six(line="dont pass 10").bet("odds 60").remove("dont pass $5")
    assert game.bets() == {"dont pass": 5, "dont pass odds": 30}
    assert game.remove("dont pass").balance() == 1000


def test_classic_keeps_a_dont_bet_on_its_number():
    with pytest.raises(Illegal, match="classic"):
        on_six("classic", "dont pass 10").remove("dont pass")


def test_vig_is_charged_and_returned_by_the_difference():
    game = Game()
    assert [game.bet(f"buy 4 {chips}").worth() for chips in (10, 10, 39, 1)] == [999, 999, 998, 997]
    assert game.remove("buy 4 $40").worth() == 999
    assert game.remove("buy 4").balance() == 1000
    assert game.bet("lay 4 80").worth() == 998


def test_all_leaves_room_for_the_vig():
    game = Game().bet("buy 4 all")
    assert (game.balance(), game.staked()) == (0, 953)
    with pytest.raises(Unaffordable):
        game.bet("field 1")


def test_a_bet_that_could_never_win_a_chip_is_refused_and_so_is_such_a_remainder():
    with pytest.raises(Illegal, match="whole chip"):
        Game().bet("lay 10 1")
    with pytest.raises(Illegal, match="leave 1"):
        Game().bet("lay 10 40").remove("lay 10 $39")


def test_come_odds_that_are_off_go_back_with_the_flat():
    game = on_six().bet("come 10").throw("2-2").bet("come odds 4 30").throw("3-3")
    assert game.net("3-4") == -10
    assert game.staked() == 0


def test_working_holds_until_it_is_called_back_to_the_house():
    game = Game().bet("place 6 12; place 8 12")
    assert game.working("on", "place 6").net("3-3") == 14
    assert game.working("off").net("3-4") == 0
    assert game.working("house").throw("2-2").net("3-4") == -24


@pytest.mark.parametrize(("winners", "up"), [("house", {"place 4"}), ("down", set()), ("up", {"place 4", "buy 4"})])
def test_a_member_chooses_whether_winners_stay_up(winners, up):
    game = on_six().bet("place 4 10; buy 4 20")
    game.winners = winners
    assert game.net("1-3") == 18 + 40 - (winners == "up")
    assert game.bets().keys() - {"pass"} == up


def test_an_equal_come_bet_is_paid_off_and_on():
    game = on_six().bet("come 10").throw("2-2").bet("come odds 4 20; come 10")
    game.winners = "up"
    assert game.net("1-3") == 50
    assert game.bets() == {"pass": 10, "come 4": 10, "come odds 4": 20, "come": 10}


@pytest.mark.parametrize(("made", "net"), [(3, -1), (4, 24), (5, 249), (6, 999)])
def test_fire_pays_by_the_different_points_made(made, net):
    points = ["2-2", "2-3", "3-3", "4-4", "4-5", "5-5"][:made]
    game = Game().bet("fire 1").throw("2-2 2-2 3-4 " + " ".join(f"{dice} {dice}" for dice in points))
    assert game.throw("2-2 3-4").balance() == 1000 + net


def test_small_tall_and_all_pay_as_they_are_completed():
    game = Game().bet("small 1; tall 1; make em all 1")
    assert game.net("1-1 1-2 2-2 2-3 3-3") == 30
    assert game.net("4-4 4-5 5-5 5-6 6-6") == 180


def test_a_run_under_way_is_fixed_and_keeps_its_progress_whoever_shoots():
    game = Game().bet("small 1").join(BOB).throw("1-1 1-2")
    game.apply(game.table.give_up_dice(game.actor(ALICE)))
    for change in (lambda: game.bet("small 5"), lambda: game.remove("small")):
        with pytest.raises(Illegal, match="under way"):
            change()
    assert game.bet("small 1", BOB).net("2-2 2-3 3-3") == 30
    assert game.bets(BOB) == {"small": 1}


def test_spreads_make_separate_place_bets():
    assert Game().bet("inside 44").bets() == {"place 5": 10, "place 6": 12, "place 8": 12, "place 9": 10}
    assert Game().bet("outside 20").bets() == {f"place {n}": 5 for n in (4, 5, 9, 10)}
    with pytest.raises(Illegal, match="across 32"):
        Game().bet("across 30")


def test_the_dealer_takes_then_pays_then_places():
    game = on_six().bet("come 5; place 5 5; field 5").throw("2-3")
    assert [(type(event), getattr(event, "net", None)) for event in game.events] == [
        (Result, None),
        (Decided, -5),
        (Decided, 7),
        (Travelled, None),
    ]


@pytest.mark.parametrize("rules", ["downtown", "crapless"])
def test_the_stick_has_a_different_call_for_every_total_in_every_phase(rules):
    rules = Game(rules).table.rules
    for point in (None, *rules.points):
        calls = {dice.total: stick_call(rules, point, dice, Family) for dice in THROWS}
        assert len(set(calls.values())) == 11
        assert ("Seven out" in calls[7]) == bool(point)
        assert {total for total, call in calls.items() if "winner" in call} == (
            {point} if point else {7, 11} - set(rules.points)
        )


def test_lay_odds_never_go_behind_a_pass_bet():
    game = Game().bet("pass 10").bet("dont pass 10", BOB).throw("2-2")
    with pytest.raises(Illegal):
        game.bet("lay odds 20")
    assert game.bet("lay odds 20", BOB).bets(BOB) == {"dont pass": 10, "dont pass odds": 20}
    assert game.bet("take odds 20").bets() == {"pass": 10, "pass odds": 20}


def test_the_stick_calls_only_the_bets_that_are_on_the_table():
    game = Game().bet("pass 10").throw("3-3")
    assert game.throw("1-3").events[0].call == "Four, easy four."
    assert game.bet("come 5; field 5").throw("1-3").events[0].call == "Four, easy four. Comes go to 4, pay the field."
    assert game.throw("3-4").events[0].call == "Seven out. The point was 6. Line away."
