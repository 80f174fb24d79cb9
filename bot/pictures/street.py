"""A street game: a chalk ring, the centre bet, and its fades."""

from functools import cache
from math import cos, sin, tau

from PIL import Image

from bot.pictures import pieces
from bot.pictures.background import Background
from bot.pictures.canvas import GOLD, INK, WHITE, WIDTH, Box, Canvas, put
from bot.pictures.craps import draw_heading, fade_chips
from games.core.bets import Bet
from games.dice.two_dice import Dice
from games.street.table import StreetTable

HEIGHT = 760
CHALK, FAINT = "#e9e6dc", "#8b9097"
RING = Box(58, 158, 662, 528)
SIDES = {"pass": Box(18, 578, 356, 744), "dont pass": Box(364, 578, 702, 744)}


@cache
def _pavement() -> Background:
    canvas = Canvas(WIDTH, HEIGHT, "#33373d", scale=2)
    canvas.rectangle(Box(0, 0, WIDTH, 120), "#2a1c1a")
    for row in range(4):
        for left in range(-45 * (row % 2), WIDTH, 90):
            canvas.rectangle(Box(left + 2, row * 30 + 1, left + 88, row * 30 + 28), "#4a2620", radius=3)
    canvas.oval(RING, "#2b2f34", CHALK, 4)
    for name, box in SIDES.items():
        canvas.rectangle(box, "#2b2f34", CHALK, 3, 14)
        canvas.text((box.centre[0], box.top + 22), "SIDE BETS: " + ("PASS" if name == "pass" else "DON'T"), 24, CHALK)
    return Background(canvas)


def draw_street(table: StreetTable) -> bytes:
    picture = _pavement().fresh()
    draw_heading(picture, table, WHITE, INK)
    seats = table.seat_numbers
    _draw_seats(picture, table)
    centre = table.centre_bet
    if centre:
        _draw_centre(picture, centre, seats)
    else:
        waiting = "HIGH DICE FOR FIRST SHOT" if table.shooter is None else "SHOOTER TO BET"
        put(picture, pieces.lettering(waiting, 34, FAINT), RING.centre)
    for name, box in SIDES.items():
        bets = [bet for bet in table.bets if bet.spot == name and bet is not centre]
        stacks = [[pieces.Chip(seats[bet.member]), *fade_chips(bet, seats)] for bet in bets]
        pieces.lay_out(picture, Box(box.left + 6, box.top + 40, box.right - 6, box.bottom - 4), stacks, 46)
    return _pavement().png(picture)


def _draw_seats(picture: Image.Image, table: StreetTable) -> None:
    """Clockwise from the top, which is to each player's left."""
    size = 56 if len(table.seats) <= 20 else 30
    for place, seat in enumerate(table.seats):
        angle = tau * place / len(table.seats)
        x, y = RING.at(0.5 + sin(angle) / 2, 0.5 - cos(angle) / 2)
        put(picture, pieces.chip(seat.number, size), (x, y))
        if seat.member == table.shooter:
            put(picture, pieces.dice(Dice(3, 4), 22, WHITE, INK), (x, y + size / 2 + 6))


def _draw_centre(picture: Image.Image, bet: Bet, seats: dict[int, int]) -> None:
    x, y = RING.centre
    amount = pieces.lettering(_short(bet.stake), 72, GOLD)
    put(picture, pieces.chip(seats[bet.member], 76), (x - amount.width / 2 - 6, y - 72))
    put(picture, amount, (x + 44, y - 72))
    state = "FADED BY" if bet.thrown else "OFFERS TO FADE" if bet.fades else "WHO WILL FADE IT?"
    put(picture, pieces.lettering(state, 26, CHALK), (x, y - 4))
    fades = bet.fades[:6]
    for fade, cell in zip(fades, Box.around((x, y + 66), 74 * max(1, len(fades)), 90).columns(len(fades)), strict=True):
        put(picture, pieces.chip(seats[fade.member], 48), cell.at(0.5, 0.25))
        put(picture, pieces.lettering(_short(fade.cover), 26), cell.at(0.5, 0.72))
    if more := len(bet.fades) - len(fades):
        put(picture, pieces.lettering(f"and {more} more", 24, CHALK), (x, y + 120))


def _short(chips: int) -> str:
    for unit, letter in ((10**12, "T"), (10**9, "B"), (10**6, "M"), (10**3, "K")):
        if chips >= 10 * unit:
            return f"{chips // unit:,}{letter}"
    return f"{chips:,}"
