"""A casino craps table, with its chips where a dealer would put them."""

from collections import defaultdict

from PIL import Image

from bot.pictures import craps_layout, pieces
from bot.pictures.canvas import GOLD, RED, WHITE, Box, put
from bot.pictures.pieces import Chip, Stack
from games.core.bets import Bet
from games.craps.rules import ODDS, Family
from games.craps.table import CrapsTable
from games.dice.shooter import DiceTable
from games.dice.two_dice import THROWS

_BEHIND = (Family.DONT_COME, Family.LAY, Family.PLACE_TO_LOSE)
_MARKERS = {Family.BUY: "BUY", Family.LAY: "LAY", **dict.fromkeys(ODDS, "ODDS")}


def draw_craps(table: CrapsTable) -> bytes:
    background = craps_layout.printed(table.rules)
    picture = background.fresh()
    draw_heading(picture, table)
    if table.point:
        numeral = craps_layout.number_boxes(table.rules)[table.point].numeral
        put(picture, pieces.marked_point(table.point, round(numeral.width), round(numeral.height)), numeral.centre)
    for box, stacks in _stacks(table).items():
        in_centre = box.left >= craps_layout.CENTRE.left and box.top >= craps_layout.CENTRE.top
        if in_centre or box.bottom <= craps_layout.NUMBERS.bottom:
            # Chips would half cover the faint word that is printed here.
            left, top, right, bottom = map(round, box.inset(2))
            picture.paste(picture.getpixel((left, top)) or 0, (left, top, right, bottom))
        if in_centre and len(stacks) > 2:
            box = box.part(-1, 0, 1, 1)
        pieces.lay_out(picture, box, stacks)
    return background.png(picture)


def draw_heading(picture: Image.Image, table: DiceTable, colour: str = RED, pips: str = "#ffffff") -> None:
    """The last throw on the left, and the state of the game on the right."""
    if table.recent:
        thrown = THROWS[table.recent[-1]]
        put(picture, pieces.dice(thrown, 78, colour, pips), (112, 62))
        put(picture, pieces.lettering(str(thrown.total), 80), (254, 62))
    else:
        put(picture, pieces.lettering("BOXCARS", 50), (160, 62))
    put(picture, pieces.lettering(f"POINT IS {table.point}" if table.point else "COME-OUT", 44, GOLD), (460, 48))
    put(picture, pieces.lettering(table.title.upper(), 22, WHITE), (460, 90))
    put(picture, pieces.puck(bool(table.point), 80), (654, 62))


def fade_chips(bet: Bet, seats: dict[int, int]) -> list[Chip]:
    return [Chip(seats[fade.member], "FADE") for fade in bet.fades[:3]]


def _stacks(table: CrapsTable) -> dict[Box, list[Stack]]:
    seats = table.seat_numbers
    odds = {
        id(table.flat_behind(bet.member, spot)): bet
        for bet in table.bets
        if (spot := table.spots[bet.spot]).family in ODDS
    }
    stacks: dict[Box, list[Stack]] = defaultdict(list)
    for bet in table.bets:
        if table.spots[bet.spot].family not in ODDS:
            own = [Chip(seats[bet.member], _marker(table, one)) for one in (bet, odds.get(id(bet))) if one]
            stacks[_room(table, bet)].append([*own, *fade_chips(bet, seats)])
    return stacks


def _marker(table: CrapsTable, bet: Bet) -> str:
    return _MARKERS.get(table.spots[bet.spot].family, "") if table.is_working(bet) else "OFF"


def _room(table: CrapsTable, bet: Bet) -> Box:
    spot, areas = table.spots[bet.spot], craps_layout.areas(table.rules)
    for name in (spot.name, spot.group):
        if name in areas:
            return craps_layout.chip_room(name, areas[name])
    boxes = craps_layout.number_boxes(table.rules)[spot.number or 0]
    if spot.family in _BEHIND:
        return boxes.behind.inset(1)
    return (boxes.place if spot.family in (Family.PLACE, Family.BUY) else boxes.come).inset(1)
