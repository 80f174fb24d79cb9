import random

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.core.errors import Refusal
from games.duels.catalogue import DUEL_GAMES
from games.duels.duel import DEALER, Duel, NoResult
from tests.support.duel import ALICE, BOB, CAROL, Match

ONE = "1 2 3 4 6 6"


def test_a_death_roll_shrinks_until_someone_rolls_1():
    match = Match("death-roll")
    match.move("roll", "57")
    assert (match.game.most, match.duel.to_move) == (57, ALICE)
    match.move("roll", "1")
    assert match.duel.winner == BOB


def test_a_death_roll_is_never_resigned_however_many_moves_are_missed():
    match = Match("death-roll")
    with pytest.raises(Refusal, match="cannot be resigned"):
        match.resign(BOB)
    for number in ["9", "8", "7", "6", "5"]:
        match.time_out(number)
    assert (match.game.most, match.duel.is_over) == (5, False)


def test_a_players_second_missed_move_in_a_row_resigns():
    match = Match("farkle", ONE)
    match.time_out(ONE)
    match.move("bank", ONE)
    match.move("bank", ONE)
    match.move("bank", ONE)
    match.time_out(ONE)
    match.move("bank", ONE)
    assert (match.game.banked, match.duel.is_over) == ((300, 300), False)
    match.time_out()
    assert match.duel.winner == ALICE


def test_a_missed_move_at_liars_dice_is_the_lowest_bid_or_a_call():
    match = Match("liars-dice", "3 " * 10)
    match.time_out()
    assert match.game.state()["bids"] == [(1, 2)]
    match.time_out("3 " * 9)
    assert match.game.dice_left == (4, 5)


def test_against_the_dealer_the_member_is_first_and_idling_has_no_result():
    duel = Duel("death-roll", 100, ALICE, BOB, 0).against_dealer().start(None, 0)
    assert (duel.players, duel.pot, duel.ends_at, duel.reminder_at) == ((ALICE, DEALER), 0, 600, None)
    assert duel.time_out(None, 600).no_result is NoResult.IDLE


@pytest.mark.parametrize(("game", "named", "full_at"), [("death-roll", None, 2), ("farkle", None, 6), ("farkle", 2, 2)])
def test_a_challenge_is_full_when_nobody_else_could_join(game, named, full_at):
    duel = Duel(game, 0, ALICE, named, 0)
    while not duel.is_full:
        duel = duel.accept(len(duel.players) + 1)
    assert duel.players == (*range(2, full_at + 1), ALICE)


@pytest.mark.parametrize("game", DUEL_GAMES)
@given(text=st.text() | st.text("0123456789 keps", max_size=600))
def test_any_text_is_a_move_or_is_refused(game, text):
    match = Match(game, f"{ONE} {ONE}")
    try:
        move = match.duel.read_move(BOB, text)
    except Refusal:
        return
    assert match.duel.move(move, lambda sides: 1, 0).play.steps == 1


@pytest.mark.parametrize("game", DUEL_GAMES)
@pytest.mark.parametrize("seed", range(5))
def test_every_offered_move_is_legal_and_every_game_ends_and_can_be_stored(game, seed):
    chance = random.Random(seed)
    others = (BOB, CAROL, 4, 5, 6)[: min(1 + seed, DUEL_GAMES[game].max_players - 1)]
    duel = Duel(game, 0, ALICE, None, 0, others).start(roll := lambda sides: chance.randint(1, sides), 0)
    while not duel.is_over:
        choice = chance.choice(duel.play.choices())
        assert duel.read_move(duel.to_move, choice.move) == duel.read_move(duel.to_move, choice.label) == choice.move
        duel = duel.move(choice.move, roll, 0)
    assert msgspec.json.decode(msgspec.json.encode(duel), type=Duel) == duel


@pytest.mark.parametrize(("game", "faces", "at"), [("farkle", ONE, 30), ("death-roll", "9", None)])
def test_a_player_who_missed_a_move_is_pinged_again_only_if_missing_another_resigns(game, faces, at):
    match = Match(game, faces)
    match.time_out(faces)
    match.time_out(faces)
    assert match.duel.reminder_at == at
