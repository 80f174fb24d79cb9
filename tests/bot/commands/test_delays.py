import pytest

from bot.commands.delays import read_delay
from games.core.errors import Refusal


@pytest.mark.parametrize(
    ("text", "seconds"), [("5m", 300), ("2d 4h", 187_200), ("In 1 hour and 30 mins", 5400), ("1.5h", 5400)]
)
def test_a_delay_is_read_as_people_write_it(text, seconds):
    assert read_delay(text) == seconds


@pytest.mark.parametrize("text", ["5", "soon", "0m", "-5m", "5 months", "8pm"])
def test_anything_else_is_no_delay(text):
    with pytest.raises(Refusal):
        read_delay(text)
