import pytest
from PIL import Image

from bot.palette import seat_colour
from bot.pictures.canvas import Box
from bot.pictures.chips import ODDS, ODDS_OFF, Chip, ChipState, blank_chip
from bot.pictures.piles import arrange, lay_out
from games.core.seats import MAX_SEATS
from tests.bot.pictures.scenes import pixels_of

FLATS = [Chip((seat,), 10) for seat in range(1, 9)]
ODDS_CHIPS = [Chip((seat,), 50, ODDS) for seat in range(1, 9)]
EVERYONE = tuple(range(1, 9))


def test_chips_lie_apart_while_there_is_room():
    assert arrange(FLATS, 46, 400, 1) == [FLATS]
    assert arrange(FLATS, 46, 200, 2) == [FLATS[:4], FLATS[4:]]


def test_a_crowded_spot_has_a_total_for_flats_and_one_for_odds():
    assert arrange(FLATS + ODDS_CHIPS, 46, 114, 1) == [[Chip(EVERYONE, 80), Chip(EVERYONE, 400, ODDS)]]


def test_odds_that_are_off_pile_up_as_odds():
    mixed = [Chip((1,), 10), Chip((1,), 20, ODDS), Chip((2,), 30, ODDS_OFF)]
    assert arrange(mixed, 46, 114, 1) == [[Chip((1,), 10), Chip((1, 2), 50, ODDS)]]


def test_winnings_are_never_added_to_stakes():
    won, lost = Chip((1,), 90, state=ChipState.WON), Chip((2,), -5, state=ChipState.LOST)
    assert arrange([*FLATS, won, lost], 46, 68, 1) == [[Chip((1, 2), 85, state=ChipState.WON)]]


@pytest.mark.parametrize("seat", range(1, 9))
def test_a_pile_shows_each_owners_colour(seat):
    picture = Image.new("RGB", (114, 60))
    lay_out(picture, Box(0, 0, 114, 60), FLATS)
    assert pixels_of(seat_colour(seat), picture) > 30


def test_no_two_seats_have_the_same_chip():
    assert len({blank_chip(seat, 46, 46).tobytes() for seat in range(1, MAX_SEATS + 1)}) == MAX_SEATS
