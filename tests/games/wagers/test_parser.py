from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.catalogue import TABLES
from games.core.errors import Ambiguous, Refusal, Unreadable
from games.wagers.amounts import Most, Share, Times, read_amount, spell
from games.wagers.commas import separate
from games.wagers.parser import read_bet, read_held, read_press
from tests.support.game import ALICE, Game

USUAL = [TABLES["downtown"], TABLES["european"]]


def read(text, tables=USUAL):
    return [str(read_bet(piece, tables, ALICE)[0]) for piece in separate(text, tables)]


SPELLINGS = {
    "pass 10": "PASS 10|  Pass  Line  10|passline $10|10 on pass|$10 on the pass line|10 pass|pass for 10 chips"
    "|front line ten|pass 10.|pass 10!|pass: 10|pass\u00a010|\uff50\uff41\uff53\uff53 \uff11\uff10|pass 10$|pass10",
    "dont pass 5": "don't pass 5|don\u2019t pass 5|dont-pass 5|dont\u2013pass 5|dp 5|DON`T PASS five|back line 5",
    "dont come 5": "dc 5|5 on don't come",
    "hard 8 $5": "hard8 5|hard eight 5|hardway 8 5|$5 hard 8|5 on hard eight",
    "place 4 20": "place little joe 20|place four for twenty|20 on place 4",
    "place 6 8 $12": "place 6 8 12|place 6-8 12|place 6/8 $12|place six and eight for 12",
    "hard 6 8 $5": "hard 6 and 8 5|hard 6 & 8 for 5",
    "any craps 5": "all craps 5",
    "column 2 $5": "middle column 5",
    "even 5": "even numbers 5|pair 5",
    "line 1-6 $5": "six line 1-6 5",
    "hop 3-6 $5": "hop 6-3 5|hop 3/6 5|hopping 6-3 5",
    "aces 5": "snake eyes 5|hop 1-1 5|1-1 5",
    "c&e 10": "C & E 10|c and e 10",
    "corner 1-2-4-5 $5": "corner 1-2-4-5 5|en carr\u00e9 5/4/2/1 5|1-2-4-5 5",
    "dozen 2 $5": "2nd dozen 5|second dozen 5|13-24 5|dozen two 5",
    "straight 17 $5": "17 5|seventeen 5|5 on 17",
    "pass 1500": "pass 1,500|pass 1.5k|pass 1.5 K|pass fifteen hundred|pass one thousand five hundred",
    "pass 50%": "pass half|pass 50 %",
    "pass all": "pass all in|all on pass",
    "odds max": "full odds|odds MAX",
    "odds 2x": "odds 2\u00d7|2x odds",
    "odds double": "double odds",
}


@pytest.mark.parametrize(("typed", "wager"), [(typed, w) for w, all_ in SPELLINGS.items() for typed in all_.split("|")])
def test_a_wager_is_read_as_people_type_it(typed, wager):
    assert read(typed) == [wager]


def test_several_wagers_split_on_a_semicolon_or_a_comma_and_a_space():
    assert read("pass 1,000, red 5;field 5,") == ["pass 1000", "red 5", "field 5"]


@pytest.mark.parametrize(
    ("typed", "readings"),
    [
        ("pass 1.000", ["be 1000 or 1."]),
        ("place 6", ["place 6 $12", "place N $6"]),
        ("place 6 8", ["place 6 $8", "place 6 8"]),
        ("place 5 9", ["place 5 $9", "place 5 9"]),
        ("place 4 5 6", ["place 4 5 $6", "place 4 5 6"]),
        ("3-3 5", ["hard 6", "hop 3-3"]),
        ("all hardways 4", ["on each", "in all"]),
        ("6 12", ["place 6", "straight 6"]),
        ("pass 10 20", ["pass 10", "pass 20"]),
    ],
)
def test_two_readings_are_refused_with_both(typed, readings):
    with pytest.raises(Ambiguous) as refusal:
        read(typed)
    assert all(reading in str(refusal.value) for reading in readings)


def test_a_bare_small_number_is_for_the_wheel_when_only_the_wheel_is_open():
    assert read("6 12", [TABLES["downtown"], Game("european").bet("red 1").table]) == ["straight 6 $12"]


def test_odd_is_doubted_from_someone_on_the_line_with_no_wheel_open():
    with pytest.raises(Ambiguous, match="odds 10"):
        read("odd 10", [Game().bet("pass 5").table, TABLES["european"]])
    assert read("odd 10") == ["odd 10"]


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        *[("feild 10", "field 10"), ("pass", "How much"), ("pass 0", "more than nothing"), ("pass -10", "negative")],
        *[("hard 6 and 8", "How much"), ("field 5 yo 1", "`;` between")],
        *[("pass 10.5", "whole"), ("pass 150%", "100%"), ("pass 10\u00b2", "cannot read"), ("", "Name a bet")],
        *[("pass " + "9" * 30, "more chips than"), ("x" * 501, "500 characters"), ("pass 1;" * 41, "40 bets")],
    ],
)
def test_what_cannot_be_read_says_why(typed, hint):
    with pytest.raises(Unreadable, match=hint):
        read(typed)


WORDS = "pass dont come odds place buy lay to hard hop split corner line red on for all max half 2x 0 00 6 8 17 1.5k"
WORDS += " $ % - / ; , . 1,000 1.000 1e9 six hundred twenty parlay chips 1st double \u00bd \u0663 \ud800 ( )"
almost_wagers = st.lists(st.sampled_from([*WORDS.split(), " ", " ", " "]), max_size=9).flatmap(
    lambda words: st.sampled_from([" ".join(words), "".join(words)])
)


@settings(max_examples=800)
@given(st.text() | almost_wagers, st.sampled_from(list(TABLES.values())))
def test_any_text_is_read_or_gets_our_own_refusal(text, table):
    tables = [table, *(usual for usual in USUAL if usual.kind != table.kind)]
    for reader in (read_held, read_press, lambda text, tables: read_amount(text)):
        with suppress(Refusal):
            reader(text, tables)
    try:
        printed = read(text, tables)
    except Refusal as refusal:
        assert refusal.reason
    else:
        assert read("; ".join(printed), tables) == printed


hundredths = st.integers(1, 10_000).map(lambda n: Fraction(n, 100))
amounts = st.integers(1, 13) | st.integers(1, 10**15) | st.just(Most()) | hundredths.map(Times)


@settings(max_examples=600)
@given(st.data(), st.sampled_from(list(TABLES.values())), amounts | hundredths.map(lambda n: Share(n / 100)))
def test_a_printed_wager_reads_back_as_itself(data, table, amount):
    target = data.draw(st.sampled_from(list(table.layout.names.values())))
    wager, _ = read_bet(spell(target.name, amount, takes_a_number=target.name.endswith("come odds")), [table], ALICE)
    assert (wager.target, wager.amount) == (target, amount)
