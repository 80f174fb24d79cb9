"""A casino craps table, with its chips where a dealer would put them."""

from collections import defaultdict

from PIL import Image

from bot.pictures import chips, craps_layout
from bot.pictures.canvas import GOLD, INK, Box, put
from bot.pictures.chips import Chip, ChipState
from bot.pictures.dice import puck
from bot.pictures.heading import draw_shooters_heading
from bot.pictures.lettering import write
from bot.pictures.piles import SIZE, lay_out
from bot.pictures.rail import with_rail
from bot.pictures.scene import Scene
from bot.pictures.scene_chips import chips_by_spot
from games.craps.rules import ODDS, Family, HouseRules
from games.craps.spots import CrapsSpot
from games.craps.table import CrapsTable

_BEHIND = (Family.DONT_COME, Family.DONT_COME_ODDS, Family.LAY, Family.PLACE_TO_LOSE)
_TAGS = {Family.BUY: "BUY", Family.LAY: "LAY", Family.PLACE_TO_LOSE: "PLACE"}


def draw_craps(scene: Scene, table: CrapsTable) -> bytes:
    background = craps_layout.printed(table.rules)
    picture = with_rail(background, scene)
    draw_shooters_heading(picture, scene, table)
    if table.point:
        _mark_point(picture, table.point, craps_layout.number_boxes(table.rules)[table.point].numeral)
    rooms = _chips_by_room(scene, table)
    for box in rooms:
        # Chips would half cover the faint word that is printed here.
        _fill(picture, box.inset(3), picture.getpixel((round(box.left + 3), round(box.top + 3))) or 0)
    for box, here in rooms.items():
        lay_out(picture, box, here, min(SIZE, int(box.height) - 4))
    return background.png(picture)


def _fill(picture: Image.Image, box: Box, colour: str | float | tuple[int, ...]) -> None:
    left, top, right, bottom = map(round, box)
    picture.paste(colour, (left, top, right, bottom))


def _mark_point(picture: Image.Image, point: int, box: Box) -> None:
    _fill(picture, box.inset(1), GOLD)
    has_room_for_puck = box.width > 80
    write(picture, box.at(0.3, 0.5) if has_room_for_puck else box.centre, str(point), 48, INK)
    if has_room_for_puck:
        put(picture, puck(True, 42), box.at(0.76, 0.5))


def _chips_by_room(scene: Scene, table: CrapsTable) -> dict[Box, list[Chip]]:
    """The chips in each box. Each player's are together, with odds after their flat bet."""
    # The odds on the line may have gone with the point.
    spots = table.layout.all_spots
    rooms: dict[Box, list[Chip]] = defaultdict(list)
    for name, here in sorted(chips_by_spot(scene).items(), key=lambda found: spots[found[0]].family in ODDS):
        rooms[_room(table.rules, spots[name])] += [_tagged(chip, spots[name]) for chip in here]
    return {box: sorted(here, key=lambda chip: (chip.tag == chips.FADE, chip.seats)) for box, here in rooms.items()}


def _tagged(chip: Chip, spot: CrapsSpot) -> Chip:
    if spot.family in ODDS and chip.state is not ChipState.RETURNED:
        return chip._replace(tag=chips.ODDS_OFF if chip.tag else chips.ODDS)
    return chip._replace(tag=chip.tag or _TAGS.get(spot.family, ""))


def _room(rules: HouseRules, spot: CrapsSpot) -> Box:
    areas = craps_layout.areas(rules)
    for name in (spot.name.removesuffix(" odds"), spot.group):
        if name in areas:
            return craps_layout.chip_room(name, areas[name])
    boxes = craps_layout.number_boxes(rules)[spot.number or 0]
    if spot.family in _BEHIND:
        return boxes.behind
    return boxes.place if spot.family in (Family.PLACE, Family.BUY) else boxes.come
