"""What is said round a game of cee-lo."""

from collections.abc import Sequence

from games.ceelo.round import Part
from games.ceelo.scores import HIGH_RUN, LOW_RUN, WINS, is_point, score
from games.core.events import Result, Turn
from games.dice.three_dice import Faces, is_triple

HOUSE_RULES = [
    "There is no house. The banker puts up any amount, the others `/fade` it, and every cover is paid 1:1.",
    "If the offers total more than the bank, the largest are cut until they fit. What is not used goes back.",
    "A turn is three dice, thrown until they score. One `/roll` plays everyone's turn, the banker's first.",
    "4-5-6, a triple, or a pair and a 6 wins at once. 1-2-3, or a pair and a 1, loses at once.",
    "With any other pair, the odd die is the point. The higher point wins, and equal points tie.",
    "The bank goes left if the banker loses at once, or else to the first fader who throws 4-5-6 or a triple.",
]


def result(parts: Sequence[Part]) -> Result:
    banker, *faders = parts
    scored = score(banker.dice) or WINS
    if is_point(scored):
        verdict = f"the banker's point is {scored}."
    else:
        verdict = f"the banker {'wins' if scored == WINS else 'loses'} at once."
    headline = "BANKER WINS" if banker.net > 0 else "BANKER LOSES" if banker.net < 0 else "BANKER EVEN"
    turns = [Turn(banker.member, banker.outcomes, f"{name_of(banker.dice).capitalize()}, so {verdict}")]
    turns += [Turn(fader.member, fader.outcomes, _faders_call(fader, scored)) for fader in faders if fader.outcomes]
    return Result(banker.outcomes[-1], verdict.capitalize(), headline, banker.member, turns=tuple(turns))


def name_of(dice: Faces) -> str:
    """What a throw that scores is called."""
    if is_triple(dice):
        return "a triple"
    runs: dict[Faces, str] = {HIGH_RUN: "the high run", LOW_RUN: "the low run"}
    return runs.get(tuple(sorted(dice))) or f"a pair and a {score(dice)}"


def _faders_call(fader: Part, to_beat: int) -> str:
    scored = score(fader.dice) or WINS
    if is_point(scored):
        verb = "beats" if fader.net > 0 else "loses to" if fader.net < 0 else "ties with"
        return f"Point {scored} {verb} {to_beat}."
    verb = "wins" if scored == WINS else "loses"
    return f"{name_of(fader.dice).capitalize()} {verb} at once."
