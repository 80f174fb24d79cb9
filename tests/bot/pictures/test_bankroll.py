import pytest

from bot.pictures.bankroll import draw_bankroll
from tests.bot.pictures.scenes import opened


@pytest.mark.parametrize("worths", [[0], [1000, 1000], [0, 10**12, 3], list(range(200))])
def test_a_bankroll_chart_is_drawn_for_any_history(worths):
    assert len(opened(draw_bankroll(worths)).getcolors()) > 3


def test_the_chart_names_no_gain():
    assert len(opened(draw_bankroll([1000, 1860])).crop((400, 0, 720, 90)).getcolors()) == 1
