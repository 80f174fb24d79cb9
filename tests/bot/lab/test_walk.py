import numpy as np
import pytest

from bot.lab import walk
from bot.lab.parts import split
from bot.lab.walk import Walker
from games.catalogue import TABLES
from games.core.move import Limits
from games.systems.betting import Betting
from games.systems.play import Ending
from games.systems.reading import read_system
from tests.support.game import ALICE, Game
from tests.support.system_game import CHANNEL, SystemGame

THROWS, SESSIONS = 50, 8
LINES = [
    "pass 10, odds max; point: place 6 8 12; win place 6 8: press up to 48; stop at +90 or -120",
    "point: place 6 8 12, field 10; win: press",
    "point: across 32, hard 6 8 $1; win across: parlay up to 100; rolled 11: press hard 6 8; 9th throw: remove all",
    "buy 4 10 $20, lay 6 24, working on; win buy 4 10: press by 1 unit; after 4 wins: stop",
    "place 6 8 12, working on place 6; win: press",
    "point: inside 22 5 times; win inside: press",
    "fire 1, small 1, tall 1; dont come 10 up to 3, dont come odds 2x",
    "pass 10%, odds max; point: field 5%",
    "2 field in a row: field 5; loss: double; win: reset",
    "point: 27 across; win across: press; come 5; win come: press",
]


def at_a_table(line, rules, bankroll, outcomes):
    """The final bankroll and whether it ran short, with every throw made by the rules."""
    game = SystemGame(line, rules, bankroll)
    results = map(game.table.layout.format_outcome, outcomes)
    for _ in range(THROWS - 1):
        game.throw(next(results))
    Game.throw(game, next(results))
    betting = Betting(game.system, game.table, game.actor(ALICE))
    betting.return_loose_bets()
    game.table = betting.table
    game.paid[ALICE] = betting.balance - bankroll
    while game.staked():
        Game.throw(game, next(results))
    return game.balance(), game.ended is Ending.RAN_SHORT


def check_against_the_rules(line, rules, bankroll):
    table = TABLES[rules]
    dice = np.random.default_rng(bankroll).integers(table.layout.outcomes, size=(500, SESSIONS))
    batch = Walker(read_system(line, [table]), table, Limits()).walk(iter(dice), SESSIONS, bankroll, THROWS)
    played = [at_a_table(line, rules, bankroll, outcomes) for outcomes in dice.T.tolist()]
    assert list(zip(batch.final.tolist(), batch.ran_short.tolist(), strict=True)) == played


@pytest.mark.parametrize("bankroll", [5000, 130])
@pytest.mark.parametrize("line", LINES)
def test_a_walk_ends_on_the_same_chip_as_the_rules(line, bankroll):
    check_against_the_rules(line, "downtown", bankroll)


@pytest.mark.parametrize(
    ("line", "rules"),
    [("across and press", "classic"), ("molly", "crapless"), ("labouchere", "french"), ("paroli", "forty")],
)
def test_a_walk_follows_the_house_rules(line, rules):
    check_against_the_rules(line, rules, 400)


def test_forgetting_states_to_save_memory_changes_no_result(monkeypatch):
    monkeypatch.setattr(walk, "MAX_SIZE", 500)
    check_against_the_rules(LINES[0], "downtown", 200)


@pytest.mark.parametrize(
    ("line", "parts"),
    [
        ("across and press", 6),
        ("pass 10, odds max; point: place 6 8 12; win place 6 8: press", 3),
        ("point: place 6 8 12, field 10; win: press", 1),
        ("point: place 6 8 12; 2nd win: press", 1),
        ("squeeze", 1),
    ],
)
def test_pressed_bets_that_no_rule_ties_are_walked_apart(line, parts):
    assert len(split(read_system(line, CHANNEL), TABLES["downtown"])) == parts
