"""From what a member typed to a system: a name, `NAME 5x`, `NAME on BET`, or a line."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches
from fractions import Fraction
from functools import lru_cache

from msgspec import structs

from games.core.errors import Illegal, Refusal, Unreadable
from games.core.names import signature_of
from games.core.table import Table
from games.core.wording import UserText
from games.systems.actions import Action, Make, Press
from games.systems.lines import check_length, read_line
from games.systems.named import BY_SIGNATURE, Named
from games.systems.phrases import Phrases, read_chips, tidied
from games.systems.system import Rule, System
from games.wagers.amounts import Times, amount_of, proper_amount, spell
from games.wagers.parser import read_bet, read_held


class Misspelt(Unreadable):
    """The text is close to a system's name. `meant` is all of it, corrected."""

    def __init__(self, text: str, meant: str, name: str) -> None:
        super().__init__("I cannot read ", UserText(text), f" as a system. Did you mean `{name}`?")
        self.meant = meant


def read_system(text: str, tables: Sequence[Table]) -> System:
    """Read a system for one of these tables, or refuse it."""
    check_length(text)
    # Only a table's rules, and whether it is open, change what a phrase means.
    blanks = (table.emptied().restart_clocks(0) if table.is_open else table.emptied() for table in tables)
    return _read_system(text, *blanks)


def find_named(text: str) -> Named | None:
    """The named system that the text asks for, with or without `5x` or `on BET`."""
    return BY_SIGNATURE.get(signature_of(_name_parts(text)[0]))


@lru_cache(maxsize=1024)
def _read_system(text: str, *tables: Table) -> System:
    name, multiple, bet = _name_parts(text)
    if named := find_named(text):
        system = _read_named(named, bet, tables)
        system = _multiplied(system, multiple, tables) if multiple else system
    else:
        try:
            system = read_line(text, tables)
        except Refusal:
            if name and (close := get_close_matches(signature_of(name), BY_SIGNATURE, 1, cutoff=0.8)):
                meant = BY_SIGNATURE[close[0]].name
                raise Misspelt(text, " ".join(filter(None, (meant, multiple, bet and f"on {bet}"))), meant) from None
            if name.replace(" ", "").isalpha() and not _is_bet(name, tables):
                raise Unreadable(
                    UserText(text), " is not a system. `/system list` has the names, or type a line such as `pass 10`."
                ) from None
            raise
    check_length(system.line)
    return system


def _name_parts(text: str) -> tuple[str, str, str]:
    """Split text such as `martingale 5x on pass` into a name, a multiple and a bet. A missing part is empty."""
    with suppress(Refusal):
        if not re.search("[;:]", text):
            words = re.sub(r"\bx (\d+)\b", r"\1x", tidied(text)).split()
            multiples = [word for word in words if re.fullmatch(r"[\d.,]+x", word)]
            name, _, bet = " ".join(word for word in words if word not in multiples[:1]).partition(" on ")
            return name.removesuffix(" system"), "".join(multiples[:1]), bet
    return "", "", ""


def _is_bet(name: str, tables: Sequence[Table]) -> bool:
    try:
        read_held(name, tables)
    except Refusal as refusal:
        return not isinstance(refusal, Unreadable)
    return True


def _read_named(named: Named, bet: str, tables: Sequence[Table]) -> System:
    line, name = named.line, named.name
    if named.is_progression:
        usual, _, sizing = line.partition("; ")
        wager = _wager_on(bet, usual, tables) if bet else _nearest_wager(usual, tables)
        line = f"{wager}; {sizing}"
    elif bet:
        raise Illegal(f"`on` gives a progression another bet, as in `martingale on pass`. {name} has its own bets.")
    elif named.adapts:
        line = ", ".join(wager for wager in line.split(", ") if _is_offered(wager, tables)) or line
    system = read_line(line, tables)
    if bet and isinstance(first := system.actions[0], Make):
        name = f"{name} on {first if wager == bet else first.bets}"
    return replace(system, name=name)


def _wager_on(bet: str, usual: str, tables: Sequence[Table]) -> str:
    """The wager for `on BET`: the usual amount, or the next that suits the bet."""
    wager = read_held(bet, tables)
    if wager.amount is not None:
        return bet
    spots = next(table.spots for table in tables if table.kind == wager.kind)
    return spell(bet, proper_amount(spots, wager.target, int(usual.split()[-1])))


def _nearest_wager(usual: str, tables: Sequence[Table]) -> str:
    """A progression's usual wager, or the same on the first colour of a wheel that has no red."""
    try:
        read_bet(usual, tables, 0)
    except Refusal as refusal:
        if isinstance(refusal, Illegal) and refusal.instead:
            return refusal.instead[0]
        raise Illegal(
            "That system bets on a wheel. Give it another bet with `on`, as in `martingale on pass`."
        ) from None
    return usual


def _is_offered(wager: str, tables: Sequence[Table]) -> bool:
    with suppress(Refusal):
        return bool(read_bet(wager, tables, 0))
    return False


def _multiplied(system: System, word: str, tables: Sequence[Table]) -> System:
    """Multiply every amount of chips."""
    times = amount_of(word)
    multiple = times.multiple if isinstance(times, Times) else Fraction(1)
    phrases = Phrases(next(table for table in tables if table.kind == system.kind), tables)

    def more(chips: int) -> int:
        if (chips * multiple).denominator > 1:
            raise Illegal(f"{times} of {chips:,} is not a whole number of chips. Try `2x` or `5x`.")
        return chips and read_chips(str(chips * multiple))

    def scaled(action: Action) -> Action:
        if isinstance(action, Make) and isinstance(action.amount, int):
            wager = phrases.wager(action.bets, more(action.amount))
            return structs.replace(action, amount=wager.amount, marked=wager.marked)
        if isinstance(action, Press):
            amount = action.amount if action.how == "units" else more(action.amount)
            return phrases.press(action.how, action.bets, amount, more(action.most))
        return action

    rules = tuple(Rule(rule.moments, tuple(map(scaled, rule.actions))) for rule in system.rules)
    return replace(system, rules=rules, name=f"{system.name} {times}")
