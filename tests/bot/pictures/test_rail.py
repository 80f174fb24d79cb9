import pytest
from msgspec.structs import replace

from bot.pictures.scene import Nameplate, Scene
from games.catalogue import TABLES
from tests.bot.pictures.scenes import drawn

TABLE = TABLES["downtown"]


def rail(count, table=TABLE, **changes):
    """With the changes made to the last player."""
    *others, last = (Nameplate(seat, seat, "Alice", 1000, 5) for seat in range(1, count + 1))
    return drawn(Scene(table, (*others, replace(last, **changes))))


@pytest.mark.parametrize("count", [1, 8, 50])
def test_the_rail_shows_everything_about_a_player(count):
    plain = rail(count)
    for change in ({"name": "Bob"}, {"chips": 1001}, {"net": -5}, {"net": None}, {"on_system": True}):
        assert rail(count, **change) != plain, change
    assert rail(count, replace(TABLE, shooter=count)) != plain


def test_a_name_that_cannot_be_drawn_is_shown_as_its_seat():
    assert rail(2, name="山田太郎") == rail(2, name="Seat 2")


@pytest.mark.parametrize("count", [1, 8, 50])
def test_a_long_name_is_cut_short_of_the_chips(count):
    long, brief = rail(count, name="W" * 32), rail(count)
    figures = (640, 0, 720, long.height)
    assert long != brief
    assert long.crop(figures) == brief.crop(figures)


def test_in_a_tournament_the_rail_follows_the_standings(monkeypatch):
    written = []
    monkeypatch.setattr("bot.pictures.rail.write", lambda picture, at, words, *_, **room: written.append(words) or 0)
    drawn(Scene(TABLE, (Nameplate(1, 1, "Alice", 900, stack=1000), Nameplate(2, 2, "Bob", 400, stack=1014))))
    assert written == ["1,014", "B", "Bob", "1,000", "A", "Alice"]
