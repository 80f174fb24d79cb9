"""One member's bets in any game, as a list: each chip, what it pays, and what it would win."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from PIL import Image

from bot.pictures.amounts import full, short
from bot.pictures.background import Background
from bot.pictures.canvas import GOLD, MUTED, NIGHT, WHITE, WIDTH, WON, Box, Canvas
from bot.pictures.chips import NO_SEAT, Chip, draw_chip
from bot.pictures.lettering import shorten, write
from bot.pictures.names import drawable_name
from bot.pictures.scene import Nameplate, Scene
from games.actions import fades
from games.core.bets import Bet
from games.core.chips import pay, to_one
from games.core.table import Table

MOST_ROWS = 15
_TOP, _PITCH, _STRIPE = 148, 62, "#272b32"
_PAYS, _WINS = 520, WIDTH - 22


class BetRow(NamedTuple):
    name: str
    group: str
    stake: int
    # For each way that it can win: the odds, and the chips won.
    odds: tuple[Fraction, ...]
    wins: tuple[int, ...]
    note: str = ""
    bets: int = 1


def draw_own_bets(scene: Scene, member: int) -> bytes:
    table, rows = scene.table, own_rows(scene, member)
    player = _player(scene, member)
    picture = _sheet().fresh(max(1, len(rows)) * _PITCH + 10)
    name = drawable_name(player.name, player.seat) if player.seat != NO_SEAT else "Your bets"
    write(picture, (22, 38), shorten(name, 42, 380), 42, WHITE, "left", 380)
    write(picture, (22, 82), scene.caption or table.title, 26, MUTED, "left", 380)
    write(picture, (_WINS, 38), f"{full(table.stakes.get(member, 0))} on the table", 34, GOLD, "right", 280)
    if player in scene.players:
        write(picture, (_WINS, 82), f"{full(player.chips)} in hand", 26, MUTED, "right")
    for n, row in enumerate(rows):
        top = _TOP + n * _PITCH
        if n % 2 == 0:
            picture.paste(_STRIPE, (0, top, WIDTH, top + _PITCH))
        _draw_row(picture, top + _PITCH / 2, row, player.seat)
    if not rows:
        write(picture, (WIDTH / 2, _TOP + _PITCH / 2), "No bets yet", 32, MUTED)
    return _sheet().png(picture)


def own_rows(scene: Scene, member: int) -> list[BetRow]:
    """A row for each bet and fade. If they are too many, the largest groups get one row each."""
    rows = [*(_bet_row(scene.table, bet) for bet in scene.table.bets_of(member)), *_fade_rows(scene, member)]
    groups = defaultdict(list)
    for row in rows:
        groups[row.group].append(row)
    for name in sorted(groups, key=lambda name: -len(groups[name])):
        if sum(map(len, groups.values())) > MOST_ROWS and len(groups[name]) > 1:
            groups[name] = [_summary(name, groups[name])]
    return [row for group in groups.values() for row in group]


def _player(scene: Scene, member: int) -> Nameplate:
    unnamed = Nameplate(member, scene.table.seat_numbers.get(member, NO_SEAT), "", 0)
    return next((player for player in scene.players if player.member == member), unnamed)


def _bet_row(table: Table, bet: Bet) -> BetRow:
    spot, notes = table.spots[bet.spot], table.bet_notes(bet)
    if table.banked:
        odds, wins = spot.payouts, tuple(pay(bet.stake, odds) for odds in spot.payouts)
    else:
        # With no house, a bet wins what its faders have put up.
        playing = fades.rank(table, bet)[0]
        put_up = sum(fade.stake for fade in playing.fades)
        odds, wins = ((Fraction(put_up, playing.covered),), (put_up,)) if put_up else (spot.payouts, ())
        if playing.covered < bet.stake:
            notes = [*notes, f"{full(playing.covered)} faded" if put_up else "not faded yet"]
    return BetRow(spot.label, spot.group, bet.stake, odds, wins, ", ".join(notes))


def _fade_rows(scene: Scene, member: int) -> Iterator[BetRow]:
    for bet in scene.table.bets:
        for fade in bet.fades:
            if fade.member == member:
                bettor = _player(scene, bet.member)
                note = ("against " if bet.thrown else "offered to ") + drawable_name(bettor.name, bettor.seat)
                odds = Fraction(fade.cover, fade.stake)
                yield BetRow(f"fade of {bet.spot}", "fades", fade.stake, (odds,), (fade.cover,), note)


def _summary(group: str, rows: list[BetRow]) -> BetRow:
    odds, wins = tuple(odds for row in rows for odds in row.odds), tuple(won for row in rows for won in row.wins)
    return BetRow(group, group, sum(row.stake for row in rows), odds, wins, f"{len(rows)} bets", len(rows))


def _draw_row(picture: Image.Image, y: float, row: BetRow, seat: int) -> None:
    draw_chip(picture, (56, y), Chip((seat,), row.stake), 52, 80)
    name = row.name.capitalize().replace("Dont", "Don't")
    write(picture, (104, y - 12 if row.note else y), name, 30, WHITE, "left", 270)
    if row.note:
        write(picture, (104, y + 16), shorten(row.note, 24, 270), 24, GOLD, "left", 270)
    odds = dict.fromkeys(map(to_one, (min(row.odds), max(row.odds))))
    write(picture, (_PAYS, y), " to ".join(odds), 28, WHITE, "right", 140)
    if row.wins:
        least, most = min(row.wins), max(row.wins)
        wins = full(most) if least == most else f"{short(least)} to {short(most)}"
        write(picture, (_WINS, y - 10 if row.bets > 1 else y), f"+{wins}", 32, WON, "right", 164)
        if row.bets > 1:
            write(picture, (_WINS, y + 17), "each", 22, MUTED, "right")


@cache
def _sheet() -> Background:
    canvas = Canvas(WIDTH, _TOP, NIGHT, scale=2)
    canvas.rectangle(Box(0, 0, WIDTH, 108), "#0c5a35")
    canvas.rectangle(Box(0, 108, WIDTH, 111), _STRIPE)
    for x, words, anchor in ((104, "BET", "lm"), (_PAYS, "PAYS", "rm"), (_WINS, "WINS", "rm")):
        canvas.text((x, 130), words, 22, MUTED, anchor)
    return Background(canvas)
