import msgspec
import pytest

from games.core.move import Limits
from games.systems.memory import Memory, remember
from games.systems.play import Ending
from tests.support.game import ALICE, BOB, Game
from tests.support.system_game import SystemGame

# On the wheel, 1 is red and 2 is black.
W, L = "1 ", "2 "


@pytest.mark.parametrize(
    ("name", "results", "stakes"),
    [
        ("martingale", L * 3 + W, [20, 40, 80, 10]),
        ("grand martingale", L * 3 + W, [30, 70, 150, 10]),
        ("paroli", W * 4 + L, [20, 40, 10, 20, 10]),
        ("1-3-2-6", W * 5 + L, [30, 20, 60, 10, 30, 10]),
        ("d'Alembert", L * 2 + W * 3, [20, 30, 20, 10, 10]),
        ("fibonacci", L * 5 + W * 3, [10, 20, 30, 50, 80, 30, 10, 10]),
        ("labouchere", W * 2 + L + W * 3, [50, 50, 60, 60, 30, 50]),
        ("oscar's grind", L * 4 + W + L + W * 3, [10, 10, 10, 10, 20, 20, 30, 10, 10]),
    ],
)
def test_a_progression_sizes_its_bet_from_wins_and_losses(name, results, stakes):
    assert SystemGame(name).stakes_after(results) == stakes


def test_molly_keeps_two_come_bets_with_odds():
    game = SystemGame("3-point molly").throw("1-5 3-5 3-1 4-5")
    assert game.bets() == {
        "pass": 10,
        "pass odds": 50,
        "come 8": 10,
        "come odds 8": 50,
        "come 4": 10,
        "come odds 4": 30,
    }


def test_dolly_lays_odds_to_win_the_multiple():
    assert SystemGame("dolly").throw("2-2 3-3").bets() == {
        "dont pass": 10,
        "dont pass odds": 60,
        "dont come 6": 10,
        "dont come odds 6": 60,
        "dont come": 10,
    }


def test_the_squeeze_spreads_presses_and_regresses():
    assert SystemGame("squeeze").stakes_after("2-2 3-3 4-4 4-5 4-5 3-4 2-2") == [66, 86, 108, 64, 64, 0, 66]


def test_before_keeps_a_removed_bet_down_until_the_next_shooter():
    assert SystemGame("two hits and down").stakes_after("2-2 3-3 4-4 4-5 3-4 2-2") == [44, 44, 0, 0, 0, 44]


def test_always_odds_goes_behind_bets_made_by_hand_and_leaves_them_when_it_ends():
    game = SystemGame("always odds").bet("pass 10").throw("2-2")
    assert game.bets() == {"pass": 10, "pass odds": 30}
    assert game.throw("3-1").memory.net == 60


def test_a_wager_never_adds_to_a_bet_that_is_up():
    game = SystemGame(rules="downtown").bet("place 6 $6").start("place 6 8 12")
    assert game.bets() == {"place 6": 6, "place 8": 12}


def test_except_point_takes_the_bet_off_a_new_point():
    game = SystemGame("hedged don't").throw("2-2 2-2 3-3")
    assert game.bets() == {"dont pass": 30, "place 8": 12}


def test_a_spread_that_fits_only_without_the_point_waits_for_such_a_point():
    assert SystemGame("27 across").stakes_after("3-3 3-3 2-2") == [0, 0, 27]


def test_odds_go_behind_each_bet_that_their_name_means():
    both = SystemGame("pass 10, dont pass 10, double odds").throw("2-2")
    assert both.bets() == {"pass": 10, "dont pass": 10, "pass odds": 20, "dont pass odds": 40}
    assert SystemGame("pass 10, odds on the 9 $20").stakes_after("2-2 2-2 4-5") == [10, 10, 30]


def test_the_size_multiplies_units():
    assert SystemGame("place 6 2 units; throw: up 1; throw: remove all, place 6 1 unit").stakes_after("1-1") == [12]


def test_times_limits_a_wager_for_each_shooter():
    assert SystemGame("point: field 5 2 times").stakes_after("2-2 3-3 3-3 3-4 2-2") == [5, 5, 0, 0, 5]


@pytest.mark.parametrize(
    ("action", "stakes"),
    [
        ("press", [24, 48, 96]),
        ("press up to 30", [24, 30, 30]),
        ("press by 12", [24, 36, 48]),
        ("press by 1 unit", [18, 24, 30]),
        ("press place 6 to 6", [6, 6, 6]),
        ("parlay up to 60", [26, 56, 60]),
        ("full press", [26, 56, 121]),
        ("press by half", [18, 27, 40]),
        ("press through 6 18 30", [18, 30, 30]),
        ("regress to 6", [6, 6, 6]),
    ],
)
@pytest.mark.parametrize("rules", ["downtown", "classic"])
def test_a_winner_is_pressed_from_its_stake_whether_or_not_it_came_down(rules, action, stakes):
    game = SystemGame(f"point: place 6 12; win: {action}", rules).throw("2-2")
    assert game.stakes_after("3-3 3-3 3-3") == stakes


def test_a_press_that_names_no_bet_takes_the_wins_that_its_rule_names():
    game = SystemGame("pass 10; point: place 6 12; win place 6: press").throw("3-3 3-3")
    assert game.bets() == {"place 6": 24, "pass": 10}


def test_a_come_bet_that_wins_on_its_number_is_pressed_in_the_come():
    assert SystemGame("come 10 up to 1; win come: press").throw("2-2 3-3 3-3").bets() == {"come": 20}


def test_the_seven_out_counts_as_a_loss_and_then_restarts_the_counts():
    game = SystemGame("point: place 6 12; 1st loss: yo 1; after 1 loss: aces 1; new shooter: field 5")
    assert game.throw("2-2 3-4").bets() == {"yo": 1, "field": 5}


def test_a_push_is_neither_a_win_nor_a_loss():
    assert SystemGame("martingale on dont pass").stakes_after("3-4 6-6 3-4") == [20, 20, 40]


def test_rolled_and_point_name_their_numbers():
    game = SystemGame("rolled 2 3: yo 1; point 6 8: field 5")
    assert game.stakes_after("1-1 6-6 2-2 2-2 3-3 1-2") == [1, 0, 0, 0, 5, 6]


def test_a_streak_counts_results_from_before_the_system_started():
    game = SystemGame(rules="european").bet("odd 1").throw(L * 2).start("3 black in a row: red 10")
    assert game.stakes_after(L + L + W + L) == [10, 10, 0, 0]


def test_working_calls_bets_on_for_the_come_out():
    assert SystemGame("place 6 12, working on").net("3-3") == 14


def test_a_stake_over_the_limit_is_cut_to_it():
    game = SystemGame("martingale")
    game.limits = Limits(1, 25)
    assert game.stakes_after(L * 2) == [20, 25]


def test_a_share_is_of_the_balance_at_that_action_and_at_least_1():
    assert SystemGame("red 10%, odd 10%").bets() == {"red": 100, "odd": 90}
    assert SystemGame("red 10%", chips=5).bets() == {"red": 1}


def test_a_draft_that_cannot_be_paid_for_is_not_made_at_all():
    game = SystemGame("pass with odds", chips=39).throw("2-2")
    assert (game.ended, game.bets(), game.balance()) == (Ending.RAN_SHORT, {"pass": 10}, 29)


def test_a_draft_is_costed_once_so_a_later_take_down_pays_for_an_earlier_bet():
    game = SystemGame("come-out: place 6 60; point: place 8 60, remove place 6", chips=60).throw("2-2")
    assert (game.ended, game.bets()) == (None, {"place 8": 60})


@pytest.mark.parametrize(
    ("rule", "results", "ending"),
    [
        ("stop at +25", "2-2 3-3 3-3", Ending.GOAL),
        ("stop at +100 or -12", "2-2 3-4", Ending.LOSS_LIMIT),
        ("2nd throw: stop", "2-2 1-1", Ending.STOP),
    ],
)
def test_a_system_that_ends_returns_its_own_loose_bets_and_no_others(rule, results, ending):
    game = SystemGame(f"point: place 6 12; {rule}")
    *earlier, last = results.split()
    assert game.throw(" ".join(earlier)).ended is None
    game.bet("place 6 $6", BOB).bet("lay 10 40; lay 4 40").throw(last)
    assert game.ended == ending
    assert set(game.bets()) == (set() if last == "3-4" else {"lay 10", "lay 4"})
    assert game.bets(BOB) == ({} if last == "3-4" else {"place 6": 6})


@pytest.mark.parametrize(
    ("stop", "results", "ending"),
    [("+20", W * 2, Ending.GOAL), ("+21", W * 2, None), ("-20", L * 2, Ending.LOSS_LIMIT), ("-21", L * 2, None)],
)
def test_a_stop_is_reached_at_exactly_its_net(stop, results, ending):
    assert SystemGame(f"red 10; stop at {stop}").throw(results).ended == ending


@pytest.mark.parametrize(
    "amount", ["", "double", "triple", "2x", "by half", "by 25%", "by 6", "one unit", "by 2 units", "to 30", "to half"]
)
def test_a_press_makes_the_stake_that_the_command_would(amount):
    by_hand = Game("downtown").bet("place 6 24").press(f"place 6 {amount}")
    assert SystemGame(f"place 6 24; rolled 2: press place 6 {amount}").throw("1-1").bets() == by_hand.bets()


def test_a_ladder_for_a_spread_is_of_its_totals():
    game = SystemGame("point: inside 22; win inside: press inside through 44 110")
    assert game.stakes_after("2-2 3-3 4-4 4-5") == [22, 44, 110, 110]


@pytest.mark.parametrize(
    ("line", "results", "stakes"),
    [
        ("red 10; loss: triple; win: reset", L * 2 + W, [30, 90, 10]),
        ("red 10; every 2nd win: up 1", W + L + W * 5, [10, 10, 20, 20, 30, 30, 40]),
        ("red 10; every 2nd throw: up 1; 3rd throw: reset; every 3rd throw: up 2", L * 6, [10, 20, 30, 40, 40, 70]),
        ("red 10; loss: double; 3 losses in a row: reset", L * 2 + W + L * 3, [20, 40, 40, 80, 160, 10]),
        ("2 no dozen 1 in a row: dozen 1 $5", "0 20 30 1", [0, 5, 5, 0]),
        ("red 10; stop after 3 spins", W * 3, [10, 10, 0]),
        ("point made: field 5", "3-4 2-2 1-1 3-1 2-2 3-4", [0, 0, 0, 5, 0, 0]),
        ("2nd point made: field 5", "2-2 2-2 2-2 3-4 2-2 2-2 3-3 3-3", [0] * 7 + [5]),
        ("field 5; stop after 4 throws", "2-2 3-4 2-2 3-4", [5, 5, 5, 0]),
        ("field 5; stop after 2 shooters", "3-4 2-2 3-4 2-2 3-4", [5, 5, 5, 5, 0]),
    ],
)
def test_counts_runs_and_stops_hold_when_they_say(line, results, stakes):
    assert SystemGame(line, chips=5000).stakes_after(results) == stakes


def test_a_run_of_losses_lasts_through_pushes_and_seven_outs():
    assert SystemGame("dont pass 10; 3 losses in a row: stop").throw("3-4 6-6 5-6 2-2 2-2").ended == Ending.STOP
    assert SystemGame("pass 10; 2 losses in a row: stop").throw("2-2 3-4 2-2 3-4").ended == Ending.STOP


def test_a_run_changes_the_size_once_and_not_at_every_throw_that_decides_nothing():
    game = SystemGame("pass 10; 2 losses in a row: double").throw("1-1 1-1 2-2 3-3 4-4 2-2")
    assert game.bets() == {"pass": 20}


def test_a_memory_stored_in_format_2_counts_on():
    game = SystemGame("martingale")
    game.memory = msgspec.json.decode(b'{"progress":[4],"counts":[0,0],"net":-30}', type=Memory)
    assert game.stakes_after(L) == [80]


def test_vig_counts_towards_the_net_whoever_made_the_bet():
    game = SystemGame("point: buy 4 10 $20").bet("buy 4 100")
    game.memory = remember(game.system, game.memory, ALICE, game.events)
    assert game.throw("3-3").memory.net == -6


def test_a_system_ignores_its_members_fades():
    game = SystemGame("martingale on pass").bet("pass 50", BOB).fade(ALICE, BOB).throw("3-4")
    assert (game.bets(), game.memory.net) == ({"pass": 10}, 10)
