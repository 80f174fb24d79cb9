"""A game of cee-lo: a row for each member, with their stake before the round and their throws after it."""

from functools import cache
from math import ceil
from typing import NamedTuple

from PIL import Image

from bot.pictures import heading
from bot.pictures.background import Background
from bot.pictures.canvas import GOLD, INK, LOST, MUTED, RAIL, RED, WHITE, WIDTH, WON, Box, Canvas, put
from bot.pictures.chips import NO_SEAT, Chip, ChipState, draw_chip
from bot.pictures.dice import die, draw_die
from bot.pictures.lettering import shorten, write
from bot.pictures.names import drawable_name
from bot.pictures.rail import with_rail
from bot.pictures.scene import Scene
from games.actions import fades
from games.ceelo.round import Part
from games.ceelo.scores import LOSES, WINS, score
from games.ceelo.table import CeeLoTable
from games.core.bets import Bet
from games.dice.three_dice import THROWS, Faces

TOP = 262
GROUND, BANKERS_GROUND = "#2b2f34", "#4a3a17"
_LEAST_HEIGHT, _MARGIN = 280, 10
# With more members than this, the rows are in two columns and show only the throw that scored.
_MOST_IN_FULL = 8
_MISSES_SHOWN = 2
# The key: each meaning with its colour, one throw, and the rest in words.
_SCORES = {
    "WINS": (WON, (4, 5, 6), "or any triple, or a pair and a 6"),
    "POINT": (GOLD, (2, 2, 5), "the odd die beside a pair: 2 to 5"),
    "LOSES": (LOST, (1, 2, 3), "or a pair and a 1"),
}


class ThrowerRow(NamedTuple):
    member: int
    note: str
    # The stake, or the net once it is decided.
    amount: int
    state: ChipState = ChipState.UP
    throws: tuple[Faces, ...] = ()


def draw_cee_lo(scene: Scene, table: CeeLoTable) -> bytes:
    rows = _stakes(table, table.bank) if table.bank else [_played(part) for part in table.last_round]
    columns = 1 if len(rows) <= _MOST_IN_FULL else 2
    down = ceil(len(rows) / columns)
    pitch = 50 if columns > 1 else 92 if down <= 4 else 74
    height = max(_LEAST_HEIGHT, down * pitch)
    picture = with_rail(_backdrop(), scene, height + _MARGIN)
    _draw_heading(picture, scene, table)
    area = Box(_MARGIN, TOP, WIDTH - _MARGIN, TOP + down * pitch)
    cells = [cell for column in area.columns(columns) for cell in column.rows(down)]
    for row, cell in zip(rows, cells, strict=False):
        _draw_row(picture, cell.inset(3), scene, row, is_banker=row is rows[0])
    if len(rows) < 2:
        waiting = "Who will fade it?" if rows else "The banker bets next" if table.shooter else "Who will bank?"
        write(picture, (WIDTH / 2, (area.bottom + TOP + height) / 2), waiting, 44, MUTED)
    return _backdrop().png(picture)


def _draw_heading(picture: Image.Image, scene: Scene, table: CeeLoTable) -> None:
    heading.draw_name(picture)
    if table.bank:
        # The last round's headline would be taken for this one's.
        scene = Scene(table, caption=scene.caption)
    has_lost = bool(table.last_round) and table.last_round[0].net < 0
    state = f"BANK {table.bank.stake:,}" if table.bank else "NO BANK YET"
    heading.draw_headline(picture, Box(300, 16, 700, 108), scene, state, RED if has_lost else GOLD)


def _stakes(table: CeeLoTable, bank: Bet) -> list[ThrowerRow]:
    covers = {fade.member: fade.cover for fade in fades.rank(table, bank)[0].fades}
    offers = [ThrowerRow(fade.member, f"Covers {covers.get(fade.member, 0):,}", fade.stake) for fade in bank.fades]
    return [ThrowerRow(bank.member, f"{sum(covers.values()):,} covered", bank.stake), *offers]


def _played(part: Part) -> ThrowerRow:
    scored = score(part.dice) if part.outcomes else None
    note = {None: "Did not throw", WINS: "Wins at once", LOSES: "Loses at once"}.get(scored, f"Point {scored}")
    state = ChipState.WON if part.net > 0 else ChipState.LOST if part.net < 0 else ChipState.RETURNED
    return ThrowerRow(part.member, note, part.net, state, tuple(THROWS[outcome] for outcome in part.outcomes))


def _draw_row(picture: Image.Image, box: Box, scene: Scene, row: ThrowerRow, *, is_banker: bool) -> None:
    left, top, right, bottom = map(round, box)
    picture.paste(BANKERS_GROUND if is_banker else GROUND, (left, top, right, bottom))
    player = next((player for player in scene.players if player.member == row.member), None)
    seat = player.seat if player else scene.table.seat_numbers.get(row.member, NO_SEAT)
    name = drawable_name(player.name if player else "", seat) if seat != NO_SEAT else "Has left"
    is_full, y, size = box.width > WIDTH / 2, box.centre[1], min(64, round(box.height) - 12)
    chip_room = 100 if is_full else 76
    draw_chip(picture, (right - chip_room / 2 - 4, y), Chip((seat,), row.amount, state=row.state), size, chip_room - 8)
    edge = right - chip_room - 6.0
    if row.throws:
        edge = _draw_throw(picture, edge, y, row.throws[-1], size - 4, (WHITE, INK))
    if is_full:
        edge = _draw_misses(picture, edge, y, row.throws[:-1])
        note = f"Banker · {row.note}" if is_banker else row.note
        write(picture, (left + 12, y + 17), note, 26, GOLD, "left", edge - left - 18)
    room, letters = edge - left - 18, 32 if is_full else 26
    write(picture, (left + 12, y - 15 * is_full), shorten(name, letters, room), letters, WHITE, "left", room)


def _draw_misses(picture: Image.Image, right: float, y: float, misses: tuple[Faces, ...]) -> float:
    """The last throws that scored nothing, in grey, after a count of any before them. Returns their left edge."""
    shown = misses[-_MISSES_SHOWN:]
    edge = right
    for n, dice in enumerate(shown):
        edge = _draw_throw(picture, right - 10, y + (n - (len(shown) - 1) / 2) * 32, dice, 28, (MUTED, INK))
    if earlier := len(misses) - len(shown):
        edge -= write(picture, (edge - 4, y), f"+{earlier}", 26, MUTED, "right") + 4
    return edge


def _draw_throw(picture: Image.Image, right: float, y: float, dice: Faces, size: int, inks: tuple[str, str]) -> float:
    """Draw a throw's dice, and return their left edge."""
    box = Box(right - len(dice) * (size + 4), y, right, y)
    for face, cell in zip(dice, box.columns(len(dice)), strict=True):
        put(picture, die(face, size, *inks), cell.centre)
    return box.left


@cache
def _backdrop() -> Background:
    """The heading's wall, and a key to the scores."""
    canvas = Canvas(WIDTH, TOP, RAIL, scale=2)
    canvas.rectangle(Box(0, 0, WIDTH, 116), "#1d2b3a")
    key = Box(_MARGIN + 3, 124, WIDTH - _MARGIN - 3, TOP - 8)
    canvas.rectangle(key, GROUND, BANKERS_GROUND, 3, 10)
    for (meaning, (colour, dice, words)), line in zip(_SCORES.items(), key.inset(4).rows(3), strict=True):
        y = line.centre[1]
        canvas.text((line.left + 12, y), meaning, 28, colour, "lm")
        for at, face in enumerate(dice):
            draw_die(canvas, (line.left + 132 + 35 * at, y), 32, face, WHITE, INK)
        canvas.text((line.left + 232, y), words, 26, MUTED, "lm")
    return Background(canvas)
