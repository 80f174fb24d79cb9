from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageColor

from bot.palette import seat_colour
from bot.pictures.bankroll import draw_bankroll
from bot.pictures.painters import draw_table
from bot.pictures.scene import Scene
from games.catalogue import TABLES
from games.core.errors import Refusal
from tests.support.game import ALICE, BOB, Game


def opened(png):
    return Image.open(BytesIO(png))


def pixels_of(seat, table):
    colours = {colour: count for count, colour in opened(draw_table(Scene(table))).convert("RGB").getcolors()}
    return colours.get(ImageColor.getrgb(seat_colour(seat)), 0)


@pytest.mark.parametrize("rules", TABLES)
def test_a_table_is_a_small_palette_png_that_is_near_square(rules):
    png = draw_table(Scene(TABLES[rules]))
    picture = opened(png)
    assert (picture.format, picture.mode) == ("PNG", "P")
    assert 0.75 < picture.width / picture.height < 1.35
    assert len(png) < 100_000


@pytest.mark.parametrize(
    ("rules", "results"), [("downtown", ""), ("crapless", "2-2"), ("downtown", "2-2"), ("american", ""), ("forty", "")]
)
def test_every_bet_puts_a_chip_of_its_seats_colour_on_the_table(rules, results):
    def table_with(wager):
        game = Game(rules).join(ALICE, BOB)
        if results:
            game.bet("pass 10", ALICE).throw(results)
        return game.bet(wager, BOB).table if wager else game.table

    bare, drawn = table_with(""), 0
    none = pixels_of(2, bare)
    # One of each group is enough on a wheel, where a chip's place comes from its numbers.
    spots = bare.spots.values() if bare.kind == "dice" else {spot.group: spot for spot in bare.spots.values()}.values()
    for spot in spots:
        try:
            table = table_with(f"{spot.name} $30")
        except Refusal:
            continue
        assert pixels_of(2, table) > none, spot.name
        drawn += 1
    assert drawn >= 7


@pytest.mark.parametrize(("rules", "results"), [("downtown", ("2-2", "4-6")), ("european", ("17", "32"))])
def test_the_picture_shows_the_result(rules, results):
    wager = "pass 5" if rules == "downtown" else "red 5"
    first, second = (
        opened(draw_table(Scene(Game(rules).bet(wager).throw(shown).table))).convert("RGB") for shown in results
    )
    assert ImageChops.difference(first, second).getbbox()


def test_a_street_picture_shows_the_centre_bet_and_its_fades():
    game = Game("street").join(ALICE, BOB).call(ALICE, "6-6 1-2")
    seated = game.table
    assert pixels_of(1, game.bet("50").table) > pixels_of(1, seated)
    assert pixels_of(2, game.fade(BOB, ALICE, 20).table) > pixels_of(2, seated)


@pytest.mark.parametrize("worths", [[0], [1000, 1000], [0, 10**12, 3], list(range(200))])
def test_a_bankroll_chart_is_drawn_for_any_history(worths):
    assert len(opened(draw_bankroll(worths)).getcolors()) > 3
