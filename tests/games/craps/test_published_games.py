"""The figures of a dealer's guide, and the 21-roll lesson of the 1992 Shooter! manual."""

import pytest

from tests.support.game import Game

# Wager, throw, net downtown, net on the strip. The guide misprints the four for a horn high that loses its high side.
PROPOSITIONS = [
    ("c&e 5", "1-1", 15, 15),
    ("c&e 5", "5-6", 35, 32),
    ("any seven 5", "3-4", 20, 20),
    ("3 way seven 6", "5-2", 26, 24),
    ("any craps 2", "1-2", 14, 14),
    ("3 way craps 6", "1-2", 26, 24),
    ("3 way craps 6", "6-6", 56, 54),
    ("hard 8 5", "4-4", 45, 45),
    ("horn 10", "1-1", 67, 65),
    ("horn 5", "1-2", 15, 13),
    ("horn high 11 5", "5-6", 27, 25),
    ("horn high 12 10", "1-2", 22, 20),
    ("horn high 2 25", "1-1", 285, 275),
    ("horn high 3 5", "6-6", 26, 25),
    ("3/11 10", "1-2", 70, 65),
    ("hi lo yo 10", "6-6", 93, 90),
    ("hi lo yo 6", "5-6", 26, 24),
    ("hi lo 10", "6-6", 145, 140),
    ("hop 6-3 5", "3-6", 75, 70),
    ("hop 3-3 10", "3-3", 300, 290),
    ("world 5", "1-1", 26, 25),
    ("world 5", "1-2", 11, 10),
    ("world 5", "6-1", 0, 0),
    ("world 5", "5-6", 11, 10),
    ("world 5", "6-6", 26, 25),
]


@pytest.mark.parametrize(("wager", "dice", "downtown", "strip"), PROPOSITIONS)
def test_a_proposition_pays_as_the_guide_works_it(wager, dice, downtown, strip):
    assert Game("downtown").bet(wager).net(dice) == downtown
    assert Game("strip").bet(wager).net(dice) == strip


def test_the_guides_line_field_place_come_and_buy():
    game = Game().bet("pass 10; field 10")
    assert game.net("6-6") == 20
    assert game.bet("pass 10").throw("4-4").bet("odds 50; place 8 12; come 10").net("5-3") == 84
    assert game.remove("place 8").bet("come odds 8 50").working("on").net("6-2") == 70
    assert game.bet("buy 10 25").net("6-4") == 50
    assert game.balance() == 1223


def test_the_guides_dont_side():
    game = Game().bet("dont pass 10").throw("4-4").bet("odds 30; dont come 10")
    assert game.net("5-3") == -40
    assert game.bet("dont come odds 8 30").remove("dont come 8").balance() == 960
    assert game.bet("dont pass 10").throw("6-2").bet("odds 30").net("3-4") == 35


TUTOR = [
    ("pass 5", "4-3", 1005), ("pass 10", "2-4", 995), ("", "5-1", 1015), ("pass 15", "1-4", 1000), ("", "3-4", 1000),
    ("pass 10", "4-5", 990), ("come 10", "1-5", 980), ("field 10; boxcars 2", "6-6", 1070), ("", "3-6", 1090),
    ("pass 10; hard 6 2", "3-3", 1118), ("come 10", "6-5", 1128), ("come 10", "6-1", 1138), ("pass 100", "1-2", 1038),
    ("pass 10", "4-6", 1028), ("place 6 6; buy 4 20; lay 9 30; odds 20", "2-4", 963), ("", "1-3", 1023),
    ("", "5-5", 1103), ("dont pass 10", "3-4", 1093), ("dont pass 10", "2-2", 1083),
    ("dont come 10; odds 20", "4-1", 1053), ("", "5-2", 1173),
]  # fmt: skip


def test_the_tutors_21_rolls():
    game = Game("classic")
    for wagers, dice, balance in TUTOR:
        assert (game.bet(wagers) if wagers else game).throw(dice).balance() == balance, (wagers, dice)
    assert (len(TUTOR), game.staked()) == (21, 0)
