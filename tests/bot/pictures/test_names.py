import pytest

from bot.pictures.names import drawable_name


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("Zoë Nguyễn", "Zoë Nguyễn"),
        ("Карина", "Карина"),
        ("🎲 Bob 👨\u200d👩\u200d👧", "Bob"),
        ("\U0001d4d4\U0001d4fb\U0001d4f2\U0001d4f7", "Erin"),
        ("Z\u0334\u0322a\u0337l\u0336g\u0335o\u0338", "Zalgo"),
        ("two\nlines\u202e", "two lines"),
        ("Kenji 山", "Kenji"),
        ("007", "007"),
    ],
)
def test_a_name_keeps_what_the_font_can_draw(name, drawn):
    assert drawable_name(name, 3) == drawn


@pytest.mark.parametrize(
    "name", ["", " ", "\u3164", "\u200b", "🎲🎲", "山田太郎", "山田太郎 x", "محمد", "דוד", "山田1"]
)
def test_a_name_that_cannot_be_drawn_is_the_seats_number(name):
    assert drawable_name(name, 3) == "Seat 3"
