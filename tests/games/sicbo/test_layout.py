import pytest

from games.catalogue import TABLES
from games.core.errors import Ambiguous, Refusal
from games.wagers.parser import read_bet
from tests.support.game import ALICE, Game


@pytest.mark.parametrize(
    ("typed", "bet"),
    [
        ("Tài 10", "big"),
        ("xỉu 10", "small"),
        ("odd 10", "total odd"),
        ("10 on even", "total even"),
        ("total 10 10", "total 10"),
        ("$10 on the 9", "total 9"),
        ("single 4 10", "face 4"),
        ("combo 4-1 10", "combo 1-4"),
        ("combo 1 and 4 10", "combo 1-4"),
        ("5-2 $10", "combo 2-5"),
        ("3-3 $10", "double 3"),
        ("double three 10", "double 3"),
        ("pair of 3s 10", "double 3"),
        ("triple 4-4-4 10", "triple 4"),
        ("4-4-4 $10", "triple 4"),
        ("any three of a kind 10", "any triple"),
    ],
)
def test_a_bet_goes_by_what_players_call_it(typed, bet):
    assert Game("sicbo").join(ALICE).bet(typed).bets() == {bet: 10}


@pytest.mark.parametrize(
    ("typed", "instead"),
    [
        ("total 3 10", ["triple 1 $10"]),
        ("total 18 10", ["triple 6 $10"]),
        ("combo 2-2 10", ["double 2 $10"]),
        ("triple 10", ["any triple 10"]),
        ("$10 on 5", ["face 5 $10", "total 5 $10"]),
        ("face 7 10", []),
        ("combo 1-7 10", []),
    ],
)
def test_a_bet_that_is_not_on_the_layout_is_refused_with_any_that_it_could_mean(typed, instead):
    with pytest.raises(Refusal) as refused:
        Game("sicbo").join(ALICE).bet(typed)
    assert list(refused.value.instead) == instead


@pytest.mark.parametrize(
    ("typed", "bet"), [("odd 10", "total odd"), ("even 10", "total even"), ("single 4 10", "face 4")]
)
def test_a_name_that_the_wheel_shares_is_sic_bos_until_a_wheel_is_open_too(typed, bet):
    dice, wheel = Game("sicbo").join(ALICE).table, Game("european").join(ALICE).table
    for sic_bo in (dice, TABLES["sicbo"]):
        assert read_bet(typed, [sic_bo, TABLES["european"]], ALICE)[0].target.name == bet
    with pytest.raises(Ambiguous) as refused:
        read_bet(typed, [dice, wheel], ALICE)
    assert [read_bet(text, [dice, wheel], ALICE)[0].kind for text in refused.value.instead] == ["dice", "wheel"]
