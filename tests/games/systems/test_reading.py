import re
from pathlib import Path

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from games.catalogue import TABLES
from games.core.errors import Refusal
from games.systems.named import NAMED
from games.systems.reading import read_system
from tests.support.system_game import CHANNEL, SystemGame

BANKED = [table for table in TABLES.values() if table.banked]


@pytest.mark.parametrize("named", NAMED, ids=lambda named: named.name)
def test_a_named_system_is_its_line(named):
    system = read_system(named.name.upper(), CHANNEL)
    assert (system.name, system.line) == (named.name, named.line.replace("line 13 $5", "line 13-18 $5"))
    assert system == read_system(named.line, CHANNEL)


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("Three point Molly", "pass 10, odds max, come 10 up to 2, come odds max"),
        ("iron cross 5x", "point: place 5 50, place 6 8 60, field 50"),
        ("inside regression x2", "point: inside 220; 1st win inside: press inside to 88"),
        ("martingale on don\u2019t pass 2x", "dont pass 20; loss: double; win: reset"),
        ("paroli on place 6", "place 6 12; steps 1 2 4; win: next; loss: reset"),
        ("oscars grind on black 25", "black 25; grind"),
        ("Pass Line $10,full odds\nStop at +1k, -300;", "pass 10, odds max; stop at +1000 or -300"),
        ("red 5, steps 1, 2, 4; on a win: next", "red 5; steps 1 2 4; win: next"),
        ("come out and second win: yo 1 once", "come-out and 2nd win: yo 1 1 time"),
        ("point 6 and 8 and rolled 2, 3: field 5", "point 6 8 and rolled 2 3: field 5"),
        ("point: place 6, 8 for 12, field 5; win: press it up", "point: place 6 8 12, field 5; win: press"),
        ("red 5; loss: up 1, 17 5, 20 5", "red 5; loss: up 1, straight 17 $5, straight 20 $5"),
        ("3 blacks in a row: red 10", "3 black in a row: red 10"),
        ("low 10; win: press 1 to 18", "low 10; win: press low"),
        ("place 6 12; win place 6 and 8: press 2 units", "place 6 12; win place 6 8: press by 2 units"),
    ],
)
def test_ordinary_typing_reads_as_the_clean_line(typed, line):
    system = read_system(typed, CHANNEL)
    assert system.line == line
    assert read_system(system.name or line, CHANNEL) == system


@pytest.mark.parametrize(
    ("text", "correction"),
    [
        ("", "never makes a bet"),
        ("loss: double", "never makes a bet"),
        ("pass 10; red 10", "one game"),
        ("pass 10, two come bets", "`come 10 up to 2`"),
        ("place 6 8 12; win: add 6", "`press by 6`"),
        ("red 10; loss: add 5", "whole first bets"),
        ("66 inside, after the first hit drop to 22", "`regress inside to 22`"),
        ("1-3-2-4", "`red 10; steps 1 3 2 4;"),
        ("pass 10; win red: stop", "one game"),
        ("red 10; win: next", "`steps 1 2 4`"),
        ("red 10; grind; loss: double", "two kinds of sizing"),
        ("red 10; steps 1 2; cancel 1 2", "two kinds of sizing"),
        ("point: red 10", "has no point"),
        ("new shooter: red 10", "has no shooter"),
        ("point 7: field 5", "4, 5, 6, 8, 9 or 10"),
        ("rolled 13: field 5", "11 or 12"),
        ("2 pass in a row: field 5", "`field`"),
        ("sometimes: field 5", "not a moment"),
        ("feild 5", "`field 5`"),
        ("martingail", "`martingale`"),
        ("nonsense", "/system list"),
        ("iron cross on red", "`martingale on pass`"),
        ("pass 10 up to 2", "for come bets"),
        ("red 10; win: press 10", "`press by 10`"),
        ("pass 2x", "is for odds"),
        ("pass 10, working on pass", "always works"),
        ("inside 44; win: press inside to 50", "44 or 66"),
        ("red 10; stop at 200", "`stop at +200`"),
        ("red 10; win: stop at +5", "by itself"),
        ("red 10; loss: double win: reset", "`;`"),
        ("red 10; loss 2: stop", "`2nd loss`"),
        ("straight 2 $5; loss 2: stop", "`2nd loss`"),
        ("red 10; win 100: stop", "`stop at +100`"),
        ("red 10; 2 wins: stop", "`2 wins in a row`"),
        ("red 10, double after a win, reset after 3 wins", "`3 wins in a row:`"),
        ("point: place 6 12; win: up a unit", "`press by 1 unit`"),
        ("point: place 6 12; 1st hit: collect", "leave that out"),
        ("point: place 6 12; win: press through 30 18", "rise"),
        ("red 10; loss: halve", "`down 1`"),
        ("red 10; loss: double; win: back to 20", "`red 10`"),
        ("come 10 2 times 3 times", "twice"),
        ("point 6-8: field 5", "`6 8`"),
        ("always odds 2x", "`odds 2x, come odds 2x"),
        ("reverse d'alembert", "`red 10; win: up 1; loss: down 1`"),
        ("mini martingale", "martingale is `red 10; loss: double"),
        ("red 1, " * 41, "40 actions"),
        ("red 1" + " " * 500, "500 characters"),
    ],
)
def test_a_line_that_cannot_work_is_refused_with_a_correction(text, correction):
    with pytest.raises(Refusal) as refusal:
        read_system(text, CHANNEL)
    assert correction in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("red 10; loss: press", "loss: press"),
        ("red 10; 2 losses in a row: parlay red", "2 losses in a row: parlay red"),
        ("loss: press red; red 10", "loss: press red"),
        ("red 10; loss: red 20", "loss: red 20"),
        ("loss: red 20; 2nd loss: red 40; red 10", "2nd loss: red 40"),
        ("point: field 5; point 6: field 10", "point 6: field 10"),
        ("come-out: come 10", "come-out: come 10"),
        ("point: pass 10", "point: pass 10"),
        ("come-out and point: field 5", "come-out and point: field 5"),
        ("rolled 7 and point: field 5", "rolled 7 and point: field 5"),
        ("red 10; win and loss: stop", "win and loss: stop"),
        ("after 3 wins and before 2 wins: red 10", "after 3 wins and before 2 wins: red 10"),
        ("2 red in a row and 2 black in a row: odd 5", "2 red in a row and 2 black in a row: odd 5"),
        ("point: place 6 8 12; 2nd loss: stop", "2nd loss: stop"),
        ("red 10; loss: stop; 2nd loss: double", "2nd loss: double"),
        ("red 10; win: press up to 10", "win: press up to 10"),
        ("red 10; win: reset", "reset"),
        ("red 10; steps 1 2 4", "steps 1 2 4"),
        ("red 10%; loss: double", "double"),
        ("red 10; stop", "stop"),
    ],
)
def test_a_rule_that_can_never_act_is_refused(text, rule):
    with pytest.raises(Refusal, match=re.escape(f"`{rule}` would never do anything")):
        read_system(text, CHANNEL)


@pytest.mark.parametrize(
    "line",
    [
        "loss: red 20; red 10",
        "red 10; loss: press red",
        "point: place 6 12, field 5; loss field: press",
        "place 6 12; win: remove place 6, place 6 24",
        "point: hard 6 $5; 2nd loss: stop",
        "place 6 12, working on; 2nd loss: stop",
        "come 10 up to 1; rolled 6: come 20",
    ],
)
def test_a_rule_that_can_sometimes_act_is_accepted(line):
    assert read_system(line, CHANNEL).line == line


@pytest.mark.parametrize("text", ["pass 10", "iron cross", "always odds", "martingale on pass"])
def test_a_table_with_no_house_takes_no_system(text):
    with pytest.raises(Refusal, match="no house"):
        read_system(text, [TABLES["street"], TABLES["european"]])


def test_names_suit_themselves_to_the_table():
    assert read_system("martingale", [TABLES["forty"]]).line == "green 10; loss: double; win: reset"
    assert read_system("always odds", [TABLES["crapless"]]).line == "odds max, come odds max"


_BETS = st.sampled_from(["", "pass", "come", "place 6 8", "inside", "odds", "come odds", "field", "red", "17", "buy 4"])
_NUMBERS = st.sampled_from(["0", "1", "2", "6", "12", "44", "max", "2x", "10%", "2 units", "1k", "9" * 20])
_MOMENTS = ["point", "come-out", "win {}", "2nd loss {}", "after {1} throws", "{1} {0} in a row", "rolled {1}"]
_MOMENTS += ["every {1} wins {0}", "{1} losses in a row", "{1} no {0} in a row", "point made", "loss {1}"]
_ACTIONS = ["{} {}", "{} {} 2 times", "{} {} except point", "{} {} up to 2", "press {} by {}", "press {} to {}"]
_ACTIONS += [
    "parlay {} up to {}",
    "remove {}",
    "working on {}",
    "up {1}",
    "double",
    "stop",
    "steps {1}",
    "stop at +{1}",
    "press {} through {}",
    "half press {}",
    "regress {} to {}",
    "stop after {1} throws",
]


def _phrases(forms):
    return st.builds(str.format, st.sampled_from(forms), _BETS, _NUMBERS)


_RULES = st.one_of(_phrases(_ACTIONS), st.builds("{}: {}".format, _phrases(_MOMENTS), _phrases(_ACTIONS)))
_LINES = st.builds("{}; {}".format, st.sampled_from(["pass 10", "come 5", "odd 5", "inside 22"]), _RULES)
_NAMES = st.builds("{} on {} {}".format, st.sampled_from([named.name for named in NAMED]), _BETS, _NUMBERS)


@settings(max_examples=400, derandomize=True, deadline=None)
@given(st.one_of(st.text(), _LINES, _NAMES, st.lists(_RULES).map("; ".join)), st.sampled_from(BANKED))
def test_any_text_gives_a_refusal_or_a_system_that_reads_back_and_plays(text, table):
    try:
        system = read_system(text, [table])
    except Refusal as refusal:
        assert str(refusal).endswith((".", "?"))
        return
    assert read_system(system.line, [table]) == system
    game, layout = SystemGame(text, table.rules.name), table.layout
    for outcome in (7, 14, 14, 21, 5, 0):
        assert game.throw(layout.format_outcome(outcome)).balance() >= 0


_SPARE_WORDS = st.sampled_from(["banana", "every", "2", "3rd", "no", "half", "twice", "2x", "red", "stop", "in a row"])
_EXAMPLES = [read_system(named.name, CHANNEL).line for named in NAMED] + [
    "point 6 8 and every 2nd win place 6: press place 6 through 18 30 up to 24; place 6 12 3 times except point",
    "come 10 up to 2, come odds 2x; rolled 2 3: working off; point made: remove all; stop after 20 throws",
    "red 10; 3 losses in a row: triple; 2 no black in a row: reset; win: press by half; stop at +200 or -300",
]


def _reading(words):
    try:
        return read_system(" ".join(words), CHANNEL)
    except Refusal:
        return None


@settings(max_examples=600, derandomize=True, deadline=None)
@given(st.one_of(st.sampled_from(_EXAMPLES), _LINES), _SPARE_WORDS, st.integers(0, 99))
def test_an_accepted_line_uses_every_word_of_its_text(line, spare, place):
    """A word that is put into a line changes what it means, or has it refused."""
    words = re.sub("([;:,])", r" \1", line).split()
    at = place % (len(words) + 1)
    # `every win` means `win`, so `every` need only change what an ordinal means.
    assume(spare != "every" or re.match(r"[2-9](nd|rd|th) ", " ".join(words[at:])))
    if system := _reading(words):
        assert _reading([*words[:at], spare, *words[at:]]) != system


@pytest.mark.parametrize("line", _EXAMPLES)
def test_no_number_of_a_line_is_passed_over(line):
    system = _reading([line])
    for number in re.finditer(r"\d+", line):
        assert _reading([line[: number.start()] + str(int(number[0]) + 1) + line[number.end() :]]) != system


def test_the_manual_lists_every_named_system():
    page = (Path(__file__).parents[3] / "docs" / "systems.md").read_text("utf-8")
    assert [named.name for named in NAMED if f"| {named.name} | `{named.line}` |" not in page] == []
