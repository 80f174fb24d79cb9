from collections import Counter
from itertools import combinations

import pytest

from games.core.errors import Unreadable
from games.craps.rules import DOWNTOWN
from games.duels import farkle_dealer
from games.duels.farkle_scoring import GOAL, keep_from, sensible_keeps
from games.puzzle.daily import QUESTIONS, daily_question, read_letter
from games.puzzle.decisions import FarkleQuestion


@pytest.fixture(scope="module")
def month():
    return [[daily_question(b"%d" % day, DOWNTOWN, number) for number in range(QUESTIONS)] for day in range(30)]


def decisions(day):
    return [question for question in day if isinstance(question, FarkleQuestion)]


def test_a_day_has_two_payouts_and_three_decisions_with_different_morals(month):
    assert {len({question.moral for question in decisions(day)}) for day in month} == {3}
    assert {len(decisions(day)) for day in month} == {3}
    assert len({repr(day) for day in month}) == len(month)


def test_the_same_secret_gives_the_same_questions(month):
    daily_question.cache_clear()
    assert [daily_question(b"7", DOWNTOWN, number) for number in range(QUESTIONS)] == month[7]


def test_the_right_move_beats_every_other_legal_one_by_a_point(month):
    for question in (question for day in month for question in decisions(day)):
        game, right = question.game, question.answers[question.right].keep
        kept = (dice for size in range(1, 7) for dice in combinations(game.throw, size))
        others = {None, *(keep_from(game.throw, dice) for dice in kept)} - {right}
        assert min(farkle_dealer.cost(*game.decision, move) for move in others) >= 0.01
        assert None in [answer.keep for answer in question.answers]
        assert len(game.aside + game.throw) == 6
        assert game.banked[0] + game.turn + sensible_keeps(game.throw)[0].points < GOAL


def test_one_decision_a_day_turns_on_the_score(month):
    def turns_on_the_score(game):
        return farkle_dealer.best_move(*game.decision) != farkle_dealer.best_move(0, 0, game.turn, game.throw)

    assert {sum(turns_on_the_score(question.game) for question in decisions(day)) for day in month} == {1}


def test_no_letter_and_no_habit_is_right_most_of_the_time(month):
    assert max(Counter(question.right for day in month for question in day).values()) < 60
    banks = [question.answers[question.right].keep is None for day in month for question in decisions(day)]
    assert 0.25 < sum(banks) / len(banks) < 0.6


@pytest.mark.parametrize("typed", ["b", " B ", "b.", "(B)", "\N{FULLWIDTH LATIN CAPITAL LETTER B}"])
def test_a_letter_is_read_however_it_is_typed(typed):
    assert read_letter(typed, 4) == 1


@pytest.mark.parametrize("typed", ["", "Z", "AB", "22", "D"])
def test_only_a_letter_that_is_offered_is_an_answer(typed):
    with pytest.raises(Unreadable):
        read_letter(typed, 3)
