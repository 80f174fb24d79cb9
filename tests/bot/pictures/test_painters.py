import pytest
from msgspec.structs import replace
from PIL import ImageChops

from bot.palette import seat_colour
from bot.pictures import craps_layout, roulette_layout
from bot.pictures.canvas import LOST, WON, Box
from bot.pictures.painters import draw_table
from bot.pictures.scene import Scene
from bot.pictures.street import RING, SIDES
from games.catalogue import TABLES
from games.core.errors import Refusal
from tests.bot.pictures.scenes import drawn, opened, pixels_of, scene_of
from tests.support.game import ALICE, BOB, CAROL, Game


def felt(game):
    """Without the rail, which would differ whenever a balance does."""
    return drawn(replace(scene_of(game), players=()))


@pytest.mark.parametrize("rules", TABLES)
def test_a_table_with_no_players_is_a_small_palette_png_that_is_near_square(rules):
    png = draw_table(Scene(TABLES[rules]))
    picture = opened(png)
    assert (picture.format, picture.mode) == ("PNG", "P")
    assert 0.75 < picture.width / picture.height < 1.35
    assert len(png) < 100_000


@pytest.mark.parametrize(
    ("rules", "results"),
    [("downtown", ""), ("crapless", "2-2"), ("downtown", "2-2"), ("american", ""), ("forty", ""), ("sicbo", "")],
)
def test_every_bet_puts_a_chip_of_its_seats_colour_on_the_table(rules, results):
    def game_with(wager):
        game = Game(rules).join(ALICE, BOB)
        if results:
            game.bet("pass 10", ALICE).throw(results)
        return game.bet(wager, BOB) if wager else game

    bare, count = game_with("").table, 0
    none = pixels_of(seat_colour(2), felt(game_with("")))
    # One of each group is enough on a wheel, where a chip's place comes from its numbers.
    spots = bare.spots.values() if bare.kind == "dice" else {spot.group: spot for spot in bare.spots.values()}.values()
    for spot in spots:
        try:
            game = game_with(f"{spot.name} $30")
        except Refusal:
            continue
        assert pixels_of(seat_colour(2), felt(game)) > none, spot.name
        count += 1
    assert count >= 7


@pytest.mark.parametrize(
    ("rules", "bet"), [("downtown", "field"), ("european", "straight 17"), ("street", "pass"), ("ceelo", "bank")]
)
def test_a_chip_shows_its_amount(rules, bet):
    assert felt(Game(rules).bet(f"{bet} $10")) != felt(Game(rules).bet(f"{bet} $20"))


def test_odds_show_their_amount_and_are_told_from_flats():
    def line(flat, odds):
        return felt(Game().bet(f"pass {flat}").throw("3-3").bet(f"odds {odds}"))

    assert line(100, 500) != line(100, 5)
    assert line(20, 10) != line(10, 20)


@pytest.mark.parametrize(("result", "shown", "not_shown"), [("3-3", WON, LOST), ("3-4", LOST, WON)])
def test_the_line_shows_what_it_won_or_lost_after_its_odds_have_gone(result, shown, not_shown):
    game = Game().bet("pass 10").throw("3-3").bet("odds 20").throw(result)
    line = craps_layout.areas(game.table.rules)["pass"]
    assert pixels_of(shown, felt(game).crop(line)) > 100
    assert pixels_of(not_shown, felt(game).crop(line)) < 10
    assert pixels_of(shown, drawn(replace(scene_of(game), events=())).crop(line)) < 10


def test_a_closing_is_drawn_though_it_has_many_results_and_no_seats():
    game = Game().bet("pass 10").throw("3-3").bet("come 5").throw("2-2").close("2-2 5-5 3-3")
    picture, rules = felt(game), game.table.rules
    assert pixels_of(WON, picture.crop(craps_layout.areas(rules)["pass"]))
    assert pixels_of(WON, picture.crop(craps_layout.number_boxes(rules)[4].come))


@pytest.mark.parametrize("rules", ["downtown", "street", "sicbo", "ceelo", "european"])
@pytest.mark.parametrize("field", ["headline", "caption"])
def test_the_heading_shows_the_scenes_words(rules, field):
    assert drawn(Scene(TABLES[rules], **{field: "THROW 7"})) != drawn(Scene(TABLES[rules], **{field: "THROW 8"}))


@pytest.mark.parametrize(("rules", "results"), [("downtown", ("2-2", "1-3")), ("european", ("17", "32"))])
def test_the_picture_shows_the_result(rules, results):
    wager = "pass 5" if rules == "downtown" else "red 5"
    first, second = (drawn(Scene(Game(rules).bet(wager).throw(shown).table)) for shown in results)
    assert first != second


@pytest.mark.parametrize("rules", ["european", "american", "forty"])
def test_no_roulette_chip_hides_a_number(rules):
    game = Game(rules, chips=10**7)
    for spot in game.table.spots.values():
        if spot.position:
            game.bet(f"{spot.name} $2500").bet(f"{spot.name} $5", BOB if len(spot.chips[0]) % 2 else ALICE)
    wheel = game.table.rules
    changed = ImageChops.difference(felt(game), felt(Game(rules)))
    for pocket in wheel.pockets:
        box = roulette_layout.pocket_box(wheel, pocket)
        number = Box.around((box.left + roulette_layout.NUMERAL, box.centre[1]), 32, 20)
        assert changed.crop(number).getbbox() is None, pocket


def street():
    return Game("street").join(ALICE, BOB, CAROL).call(ALICE, "6-6 1-2 1-2").bet("50")


def test_street_fades_show_their_amounts():
    assert felt(street().fade(BOB, ALICE, 20)) != felt(street().fade(BOB, ALICE, 30))
    side = [felt(street().bet("dont pass 40", BOB).fade(CAROL, BOB, cover)) for cover in (20, 30)]
    assert side[0] != side[1]


def test_a_street_result_keeps_the_centre_apart_from_the_shooters_side_bet():
    game = street().fade(BOB, ALICE).throw("3-3").bet("pass 10").fade(CAROL, ALICE).throw("3-3")
    centre, side = (felt(game).crop(box) for box in (RING, SIDES["pass"]))
    assert [pixels_of(seat_colour(seat), centre) > 0 for seat in (1, 2, 3)] == [True, True, False]
    assert [pixels_of(seat_colour(seat), side) > 0 for seat in (1, 2, 3)] == [True, False, True]
