"""What craps bets are called: nicknames, spreads, and several numbers at once."""

import re
from collections.abc import Mapping
from functools import cache

from games.core.errors import Ambiguous, Illegal
from games.core.wording import either
from games.craps.bets import craps_spots
from games.craps.rules import DOWNTOWN, Family, HouseRules
from games.wagers.names import Names, Target, name_spots, signature_of

# Which flat bet these odds go behind is settled when they are placed.
ODDS = Target.of("odds")
SPREADS = {"inside": (5, 6, 8, 9), "outside": (4, 5, 9, 10), "across": (4, 5, 6, 8, 9, 10)}
NICKNAMES = {"aces": 2, "snakeeyes": 2, "acedeuce": 3, "littlejoe": 4, "fever": 5, "nina": 9, "yoleven": 11, "yo": 11}
NICKNAMES |= {"boxcars": 12, "midnight": 12, "ace": 1, "deuce": 2, "trey": 3}
_NUMBER = "|".join((r"\d+(?!\d)", *NICKNAMES))
_BY_NUMBER = {
    signature_of(stem): stem for stem in ("place", "buy", "lay", "place to lose", "put", "hard", "big", "horn high")
} | {"comeodds": "come odds", "dontcomeodds": "dont come odds"}
_NUMBERED = re.compile(f"({'|'.join(_BY_NUMBER)}|hop)((?:-?(?:{_NUMBER})){{0,10}})")


@cache
def odds_names(rules: HouseRules) -> Mapping[str, tuple[str, ...]]:
    """Names that leave the flat bet unsaid, each with the odds that it can mean. The member's bets settle which."""
    line = (Family.PASS_ODDS.value, Family.DONT_PASS_ODDS.value)
    come = (Family.COME_ODDS.value, Family.DONT_COME_ODDS.value)
    meanings = {ODDS.name: line} | {odds: tuple(f"{odds} {n}" for n in rules.points) for odds in come}
    meanings |= {f"odds on the {n}": (*line, *(f"{odds} {n}" for odds in come)) for n in rules.points}
    spots = craps_spots(rules, rules.points[0])
    return {name: found for name, meant in meanings.items() if (found := tuple(s for s in meant if s in spots))}


@cache
def names(rules: HouseRules) -> Names:
    found = name_spots(craps_spots(rules, rules.points[0]).values())
    found |= {signature_of(name): ODDS for name in ("odds", "free odds", "true odds")}
    for name, numbers in SPREADS.items():
        parts = tuple((f"place {n}", 6 if n in (6, 8) else 5) for n in numbers)
        found[name] = found[f"place{name}"] = Target(name, parts, sum(share for _, share in parts))
    return found


def find_bet(rules: HouseRules, name: str) -> Target | None:
    offered = names(rules)
    if name in offered:
        return offered[name]
    _refuse_two_readings(name)
    match = _NUMBERED.fullmatch(name)
    numbers = [str(NICKNAMES.get(word, word)) for word in re.findall(_NUMBER, match[2])] if match else []
    name = match[1] + "-".join(numbers) if match else name
    if name in offered:
        return offered[name]
    if elsewhere := names(DOWNTOWN).get(name):
        raise Illegal(f"There is no {elsewhere.name} in {rules.name} rules. `/payouts` lists what there is.")
    if match and match[1] == "hop":
        raise Illegal("A hop names both faces, each from 1 to 6, as in `hop 6-3 5`.")
    return _on_numbers(rules, _BY_NUMBER[match[1]], numbers) if match else None


def _refuse_two_readings(name: str) -> None:
    if name in ("allhardways", "allhardway"):
        raise Ambiguous("Is that on each, or in all? Give the amount on each, as in `hard 4 6 8 10 $1`.")
    if pair := re.fullmatch(r"([2-5])-\1", name):
        readings = [f"hard {2 * int(pair[1])}", f"hop {name}"]
        raise Ambiguous(f"`{readings[0]}` stays up, and `{readings[1]}` is for one throw. Name one.", instead=readings)


def _on_numbers(rules: HouseRules, stem: str, numbers: list[str]) -> Target:
    """The same amount on each number, as in `place 6 8`."""
    legal = [str(n) for n in range(2, 13) if f"{stem} {n}" in craps_spots(rules, None)]
    if not legal:
        raise Illegal(f"There is no {stem} in {rules.name} rules. `/payouts` lists what there is.")
    if not numbers or not set(numbers) <= set(legal) or len(set(numbers)) < len(numbers):
        raise Illegal(
            f"`{stem}` needs its number: {either(legal)}. Any amount goes last, as in `{stem} {legal[0]} 20`."
        )
    return Target(f"{stem} {' '.join(numbers)}", tuple((f"{stem} {n}", 1) for n in numbers))


def amount_may_be_a_number(rules: HouseRules, target: Target, chips: int) -> Target | None:
    """`place 6 8`: players name sister numbers together, or a list of them, and 8 is no proper stake on the 6."""
    spots = [spot for name, _ in target.parts if (spot := craps_spots(rules, None).get(name))]
    numbers = [spot.number for spot in spots]
    belongs = 14 - chips in numbers or len(numbers) > 1
    if chips not in rules.points or chips in numbers or not belongs or target.unit > 1:
        return None
    stem = spots[0].name.rpartition(" ")[0]
    proper = all(chips % spot.proper == 0 for spot in spots)
    if stem != "big" and (proper or stem not in ("place", "buy", "lay")):
        return None
    return _on_numbers(rules, stem, [*map(str, numbers), str(chips)])
