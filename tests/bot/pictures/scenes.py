"""Scenes to draw, and ways to look at the result."""

from io import BytesIO
from math import dist

from PIL import Image, ImageColor

from bot.pictures.painters import draw_table
from bot.pictures.scene import Nameplate, Scene
from games.core.events import Result
from games.core.move import Move

NAMES = ("Alice", "Bob", "Carol", "Dave", "Erin", "Frank", "Grace", "Heidi")


def scene_of(game, names=NAMES):
    """The game as its last move left it."""
    results = [event for event in game.events if isinstance(event, Result)]
    events = game.events if results else ()
    nets = Move(game.table, events).winnings
    players = tuple(
        Nameplate(member, seat, names[(seat - 1) % len(names)], game.balance(member), nets.get(member))
        for member, seat in game.table.seat_numbers.items()
    )
    return Scene(game.table, players, results[-1].headline if results else "", events)


def opened(png):
    return Image.open(BytesIO(png))


def drawn(scene):
    return opened(draw_table(scene)).convert("RGB")


def pixels_of(colour, picture):
    """The palette may hold a near match in place of the colour itself."""
    wanted = ImageColor.getrgb(colour)
    return sum(count for count, found in picture.convert("RGB").getcolors(2**16) if dist(found, wanted) < 8)
