import pytest

from games.actions.bet import MAX_BETS, repeat_bets
from games.core.errors import Illegal
from games.core.events import Skipped
from games.core.move import Limits
from games.core.seats import MAX_SEATS
from tests.support.game import ALICE, Game


@pytest.mark.parametrize(
    ("press", "stake"),
    [("place 6", 24), ("place 6 to 18", 18), ("place 6 to 6", 6), ("place 6 $6", 18), ("place 6 to max", 1000)],
)
def test_pressing(press, stake):
    assert Game().bet("place 6 12").press(press).bets() == {"place 6": stake}


@pytest.mark.parametrize("rules", ["downtown", "classic"])
def test_a_parlay_adds_the_last_win_whether_or_not_the_winner_stayed_up(rules):
    assert Game(rules).bet("hard 8 5").throw("4-4").press("hard 8 parlay").bets() == {"hard 8": 50}


def test_there_is_no_parlay_without_a_win():
    with pytest.raises(Illegal, match="no win"):
        Game().bet("hard 8 5").press("hard 8 parlay")


def test_come_with_a_number_names_the_bet_on_it():
    game = Game().bet("pass 5").throw("2-2").bet("dont come 10").throw("4-4").bet("dont come 20")
    assert game.remove("dont come $8").bets() == {"pass": 5, "dont come 8": 10, "dont come": 12}
    assert game.remove("dont come 8").bets() == {"pass": 5, "dont come": 12}


def test_rebet_repeats_what_is_legal_and_lists_the_rest():
    game = Game().bet("pass 10").throw("2-2").bet("odds 20; field 5").throw("1-3")
    game.apply(repeat_bets(game.table, game.actor(ALICE)))
    assert game.bets() == {"pass": 10, "field": 5}
    assert [event.spot for event in game.events if isinstance(event, Skipped)] == ["pass odds"]


def test_limits_are_on_the_total():
    game = Game()
    game.limits = Limits(5, 50)
    for wager, limit in (("pass 4", "least"), ("pass 51", "most")):
        with pytest.raises(Illegal, match=limit):
            game.bet(wager)
    assert game.bet("pass 5; pass 1; pass max").bets() == {"pass": 50}


def test_the_limit_on_bets_leaves_room_for_the_whole_layout():
    game = Game("european", chips=10_000)
    spots = list(game.table.spots.values())
    assert len(spots) <= MAX_BETS
    for spot in spots:
        game.bet(f"{spot.name} ${spot.unit}")
    assert len(game.bets()) == len(spots)


def test_a_full_table_gives_up_only_the_seats_of_those_who_have_gone_quiet():
    game = Game().join(*range(1, MAX_SEATS + 1)).bet("field 5", 2)
    with pytest.raises(Illegal, match="seats are taken"):
        game.join(99)
    game.now += 301
    assert [seat.member for seat in game.join(99).table.seats] == [1, 2, 99]


@pytest.mark.parametrize(("odds", "stake"), [("single odds", 20), ("double odds", 40), ("odds 2x", 20)])
def test_odds_named_in_words_measure_the_win_on_the_dont_side(odds, stake):
    assert Game().bet("dont pass 10").throw("2-2").bet(odds).bets()["dont pass odds"] == stake


def test_a_full_press_adds_the_last_win_but_full_odds_are_the_most():
    game = Game().bet("pass 10; place 6 12").throw("2-2 3-3").bet("odds 10")
    assert game.press("full place 6").press("full odds").bets() == {"pass": 10, "place 6": 26, "pass odds": 30}


def test_one_members_changes_merge_back_in_their_places():
    game = Game().bet("pass 5; field 5").bet("yo 1", 2).bet("horn 4")
    whole, game.table = game.table, game.table.only(ALICE)
    merged = whole.merged(ALICE, game.remove("field").bet("pass 5; aces 1").table)
    assert [(bet.spot, bet.stake) for bet in merged.bets] == [("pass", 10), ("yo", 1), ("horn", 4), ("aces", 1)]
    assert len(merged.seats) == 2


@pytest.mark.parametrize(
    ("rules", "bets", "removed", "left"),
    [
        ("downtown", "3/11 $10; place 5 5; yo 5", "3/11 5", {"3/11": 5, "place 5": 5, "yo": 5}),
        ("european", "17 20; straight 5 20", "17 5", {"straight 17": 15, "straight 5": 20}),
        ("european", "17 20; red 5", "17 all", {"red": 5}),
    ],
)
def test_a_name_and_an_amount_outrank_a_list_of_numbers(rules, bets, removed, left):
    assert Game(rules).bet(bets).remove(removed).bets() == left
