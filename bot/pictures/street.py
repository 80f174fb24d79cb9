"""A street game: the centre bet and its fades in a chalk ring, and the side bets below."""

from functools import cache
from math import ceil

from PIL import Image

from bot.pictures import heading
from bot.pictures.background import Background
from bot.pictures.canvas import INK, MUTED, RAIL, WHITE, WIDTH, Box, Canvas
from bot.pictures.chips import FADE, Chip, ChipState
from bot.pictures.lettering import write
from bot.pictures.piles import lay_out
from bot.pictures.rail import with_rail
from bot.pictures.scene import Scene
from bot.pictures.scene_chips import chips_by_spot
from games.core.events import Decided, Event, Result, Returned
from games.street.table import StreetTable

HEIGHT = 690
CHALK, GROUND = "#e9e6dc", "#2b2f34"
RING = Box(24, 132, 696, 448)
SIDES = {"pass": Box(18, 464, 354, 672), "dont pass": Box(366, 464, 702, 672)}


def draw_street(scene: Scene, table: StreetTable) -> bytes:
    picture = with_rail(_pavement(), scene)
    heading.draw_shooters_heading(picture, scene, table, WHITE, INK)
    centre = table.centre_bet
    in_centre, on_the_side = _split_events(scene.events)
    _draw_centre(picture, table, chips_by_spot(scene, [centre] if centre else [], in_centre)["pass"])
    sides = [
        chips_by_spot(
            scene,
            [bet for bet in table.bets_of(member) if bet is not centre],
            sorted((event for event in on_the_side if _bettor(event) == member), key=lambda event: bool(event.bettor)),
        )
        for member in sorted({bet.member for bet in table.bets} | set(map(_bettor, on_the_side)))
    ]
    for name, box in SIDES.items():
        _draw_side(picture, box, [side[name] for side in sides if side[name]])
    return _pavement().png(picture)


@cache
def _pavement() -> Background:
    canvas = Canvas(WIDTH, HEIGHT, RAIL, scale=2)
    canvas.rectangle(Box(0, 120, WIDTH, HEIGHT - 8), "#383c43")
    for row in range(4):
        for left in range(-45 * (row % 2), WIDTH, 90):
            canvas.rectangle(Box(left + 2, row * 30 + 1, left + 88, row * 30 + 28), "#40221d", radius=3)
    canvas.rectangle(RING, GROUND, CHALK, 4, 130)
    canvas.text(RING.at(0.5, 0.1), "CENTRE BET", 26, CHALK)
    for name, box in SIDES.items():
        canvas.rectangle(box, GROUND, CHALK, 3, 14)
        canvas.text((box.centre[0], box.top + 22), "SIDE BETS: " + ("PASS" if name == "pass" else "DON'T"), 24, CHALK)
    return Background(canvas)


def _bettor(event: Decided | Returned) -> int:
    return event.bettor or event.member


def _split_events(events: tuple[Event, ...]) -> tuple[list[Decided], list[Decided | Returned]]:
    """Part the centre bet's events from the side bets'. The centre is the shooter's first pass bet and its fades."""
    shooter = next((event.shooter for event in events if isinstance(event, Result)), None)
    decided = [event for event in events if isinstance(event, Decided)]
    own = [event for event in decided if (event.spot, _bettor(event)) == ("pass", shooter)]
    centre = [event for event in own if not event.bettor][:1]
    for fade in own:
        if fade.bettor and sum(event.net for event in centre):
            centre.append(fade)
    unfaded = (event for event in events if isinstance(event, Returned) and not event.bettor)
    sides = [event for event in decided if not any(event is taken for taken in centre)]
    return centre, [*sides, *(event for event in unfaded if (event.spot, event.member) != ("pass", shooter))]


def _draw_side(picture: Image.Image, box: Box, bettors: list[list[Chip]]) -> None:
    """Draw each bettor's chips beside their faders', while there is room to keep them apart."""
    room = Box(box.left + 6, box.top + 42, box.right - 6, box.bottom - 4)
    if len(bettors) > 4:
        lay_out(picture, room, [chip for chips in bettors for chip in chips], 52)
    elif bettors:
        cells = [cell for row in room.rows(min(2, len(bettors))) for cell in row.columns(ceil(len(bettors) / 2))]
        for cell, chips in zip(cells, bettors, strict=False):
            lay_out(picture, cell.inset(6), chips, 56)


def _draw_centre(picture: Image.Image, table: StreetTable, chips: list[Chip]) -> None:
    if not chips:
        waiting = "High dice for the first shot" if table.shooter is None else "The shooter bets next"
        write(picture, RING.centre, waiting, 38, MUTED)
        return
    fades = [chip._replace(tag="") for chip in chips if chip.tag == FADE]
    lay_out(picture, RING.part(0.2, 0.17, 0.8, 0.52), [chip for chip in chips if chip.tag != FADE], 96)
    is_offered = chips[0].state is ChipState.UP and not table.point
    state = "Who will fade it?" if not fades else "Offers to fade" if is_offered else "Faded by"
    write(picture, RING.at(0.5, 0.6 if fades else 0.7), state, 28 if fades else 38, CHALK)
    lay_out(picture, RING.part(0.1, 0.68, 0.9, 0.92), fades, 60)
