"""What is said round a street game."""

from games.dice.two_dice import Dice, announce
from games.street.bets import passes

HOUSE_RULES = [
    "There is no house. Only the faded part of a bet plays, and the rest goes back at the throw.",
    "Everyone joins, then `/roll` throws high dice for the first shooter.",
    "The shooter bets any amount, and comes out once some of it is faded.",
    "The nearest member to the left who fades the whole bet gets it. Otherwise it is filled seat by seat.",
    "Anyone can offer `pass` or `dont pass` on the side: even money before the come-out, true odds after.",
    "12 is not barred. A seven-out passes the dice left.",
]


def call(point: int | None, dice: Dice) -> str:
    number, passed = announce(dice), passes(point, dice)
    if passed is None:
        return f"{number}. Still looking for {point}." if point else f"{number}. The point is {dice.total}."
    if passed:
        return f"{number}, winner! The shooter makes the point." if point else f"{number}, a natural!"
    return "Seven out. The faders collect." if point else f"{number}, craps. The shooter loses, but shoots again."
