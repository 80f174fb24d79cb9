"""Reading the phrases of a line: one bet, one moment or one action."""

import re
from collections.abc import Sequence
from typing import Any, Literal

from games.core.errors import Ambiguous, Illegal, Refusal, Unreadable
from games.core.move import Actor, Conditions
from games.core.names import Target, signature_of
from games.core.table import Table
from games.core.tokens import read_words
from games.core.wording import UserText, either, quoted
from games.systems.actions import Action, Make, Press, Remove, Resize, SetWorking, Stop
from games.systems.bets import Bets, trial_nets, with_a_point, with_each_point
from games.systems.moments import (
    After,
    Before,
    ComeOut,
    Count,
    Counted,
    InARow,
    Moment,
    NewHand,
    Point,
    Rolled,
    Streak,
)
from games.wagers.amounts import CHIP_WORDS, Amount, Times, amount_of, spell
from games.wagers.parser import Wager, read_bet, read_held

MAX_COUNT = 1000
_NOBODY = Actor(0, 0, Conditions(now=0))

_WHAT = r"(win|los[se]|throw|roll|spin|hit)(?:e?s)?(?: (.+))?"
_COUNTS: dict[str, Literal["win", "loss", "throw"]] = {"win": "win", "hit": "win", "loss": "loss", "lose": "loss"}
_NEXT_MOMENT = re.compile(
    r" and (?=come ?out|point|new |rolled|win|los[se]|after|before|\d+(?:st|nd|rd|th) |.* in a row)"
)
_AMOUNT = rf"(\$?\d[\d.,]*[km]?\$?)(?: (?:{'|'.join(CHIP_WORDS)}))?"
_RESIZE = re.compile(r"(double|reset|next)|(up|down|back)(?: by)?(?: (\d+))?")
_KEYWORD = re.compile(r"(press|parlay|remove|take down|working)\b ?(.*)")
_LIMIT = re.compile(r"(.+) (?:up to (\d+)|(\d+) times?|(once|twice)|(except(?: on)?(?: the)? point))")


def tidied(text: str) -> str:
    """The text's words with a space between each, in a form that reads as the text does."""
    return re.sub(r"\b(\d+)u\b", r"\1 units", " ".join(read_words(text)))


def is_wager(phrase: str) -> bool:
    return not (phrase == "stop" or _RESIZE.fullmatch(phrase) or _KEYWORD.fullmatch(phrase))


def without_limits(phrase: str) -> tuple[str, dict[str, Any]]:
    """Take `up to 2`, `3 times` and `except point` off the end of a wager."""
    limits: dict[str, Any] = {}
    while match := _LIMIT.fullmatch(phrase):
        phrase, up, times, often, _ = match.groups()
        if up:
            limits["most_up"] = read_count(up)
        elif times or often:
            limits["most_times"] = read_count(times) if times else 1 + (often == "twice")
        else:
            limits["except_point"] = True
    return phrase, limits


def read_count(digits: str) -> int:
    if not 0 < int(digits) <= MAX_COUNT:
        raise Unreadable(f"A count in a system is from 1 to {MAX_COUNT:,}.")
    return int(digits)


def read_chips(word: str) -> int:
    chips = amount_of(word)
    if not isinstance(chips, int):
        raise Unreadable(UserText(word), " is not a number of chips. Try `100`.")
    return chips


class Phrases:
    """Reads a line's phrases for one table. It expects each to have been through `tidied`."""

    def __init__(self, table: Table, tables: Sequence[Table]) -> None:
        self._table = table
        self._layout = table.layout
        self._others = [other for other in tables if other.kind != table.kind]

    def moments(self, phrase: str) -> tuple[Moment, ...]:
        return tuple(map(self._moment, _NEXT_MOMENT.split(phrase)))

    def action(self, phrase: str) -> Action:
        if phrase == "stop":
            return Stop()
        if match := _RESIZE.fullmatch(phrase):
            how: Any = match[1] or match[2]
            return Resize(how, read_count(match[3] or "1") if match[2] else 0)
        if not (match := _KEYWORD.fullmatch(phrase)):
            return self._make(phrase)
        verb, rest = match.groups()
        if verb in ("press", "parlay"):
            return self._press(verb, rest)
        if verb == "working":
            return self._set_working(rest)
        if not rest:
            raise Unreadable(f"Remove what? Try `remove {self._layout.first_bet}` or `remove all`.")
        return Remove(None if signature_of(rest) in ("all", "everything") else self._bets(rest))

    def wager(self, bets: Bets, amount: Amount, **limits: Any) -> Make:
        """Build the action for a wager, so that its printed form reads back as the same wager."""
        if isinstance(amount, int) and amount % bets.unit:
            fitted = (table.fitted(bets.target, amount) for table in with_each_point(self._table.emptied()))
            if all(amount % target.unit for target in fitted):
                _check_divides(bets, amount)
        plain = f"{bets} {amount}"
        looks_like_a_number = plain != spell(bets.name, amount) and (
            len(str(amount)) == 1 or str(amount) in bets.name.split()
        )
        marked = isinstance(amount, int) and (looks_like_a_number or not self._reads_as(plain, bets, amount))
        return Make(bets, amount, marked, **limits)

    def _reads_as(self, text: str, bets: Bets, amount: Amount) -> bool:
        try:
            wager, _ = read_bet(text, [self._table], _NOBODY.member)
        except Refusal:
            return False
        return (wager.target.name, wager.amount) == (bets.name, amount)

    def _moment(self, phrase: str) -> Moment:
        phrase = re.sub(r"^(?:(?:on|if|when|a|the|each|every) )+", "", phrase)
        if match := re.fullmatch(r"(\d+) (.+) in a row", phrase):
            return InARow(self._streak(match[2]), read_count(match[1]))
        if match := re.fullmatch(rf"(after|before) (\d+) {_WHAT}", phrase):
            return (After if match[1] == "after" else Before)(self._count(match[3], match[4]), read_count(match[2]))
        if match := re.fullmatch(r"roll(?:ed)? ((?:\d+|or|[ ,&-])+)", phrase):
            totals = {total for outcome in range(self._layout.outcomes) if (total := self._layout.total(outcome))}
            if not totals:
                raise self._lacks("dice to roll", f"2 {self._layout.first_bet} in a row")
            return Rolled(_numbers(match[1], sorted(totals), "total"))
        if match := re.fullmatch(rf"(?:(\d+)(?:st|nd|rd|th) )?{_WHAT}", phrase):
            return Counted(self._count(match[2], match[3]), read_count(match[1]) if match[1] else 0)
        if match := re.fullmatch(r"(come ?out)|(new shooter)|point(?: is)?((?:\d+|or|[ ,&-])*)", phrase):
            if not self._layout.points:
                raise self._lacks("shooter" if match[2] else "point", "win", "loss")
            if match[3] is not None:
                return Point(_numbers(match[3], self._layout.points, "point"))
            return ComeOut() if match[1] else NewHand()
        examples = ("come-out", "point") * bool(self._layout.points) + ("win", "loss", "after 2 wins")
        raise Unreadable(UserText(phrase or ":"), f" is not a moment. Before a `:`, try {quoted(examples)}.")

    def _lacks(self, what: str, *moments: str) -> Illegal:
        return Illegal(f"{self._table.title} has no {what}. Leave that moment out, or try {quoted(moments)}.")

    def _count(self, word: str, named: str | None) -> Count:
        what = _COUNTS.get(word, "throw")
        if what == "throw" and named:
            raise Unreadable("A count of throws names no bet. Try `after 3 throws`.")
        return Count(what, self._bets(named) if named else None)

    def _streak(self, named: str) -> Streak:
        singular = named.removesuffix("s")
        bets = self._bets(singular if self._find(singular) and not self._find(named) else named)
        empty = self._table.emptied()
        nets = [trial_nets(empty, name) for name, _ in bets.parts if name in empty.spots]
        if len(nets) != 1 or None in nets[0]:
            examples = [name for name in empty.common_bets() if None not in trial_nets(empty, name)]
            raise Illegal(f"`in a row` is for one bet that every result decides, such as {quoted(examples)}.")
        return Streak(bets.name, frozenset(outcome for outcome, net in enumerate(nets[0]) if net and net > 0))

    def _make(self, phrase: str) -> Make:
        text, limits = without_limits(phrase)
        wager, amount = read_bet(text, [self._table], _NOBODY.member)
        bets = Bets.of(wager.target, self._layout)
        make = self.wager(bets, amount, **limits)
        if isinstance(amount, Times) and not self._needs_a_flat_bet(bets):
            raise Unreadable(f"`{amount}` is for odds. Give {bets} a number of chips.")
        if make.most_up and len(bets.spots) == len(bets.parts):
            raise Illegal(f"`up to` is for come bets. A system makes {bets} only when it is not up, so leave it out.")
        if make.except_point and not self._layout.points:
            raise Illegal(f"{self._table.title} has no point. Leave `except point` out.")
        return make

    def _needs_a_flat_bet(self, bets: Bets) -> bool:
        """Whether a member with no other bet has no room for these, as with odds."""
        table = with_a_point(self._table.emptied())
        return all(table.limits(_NOBODY, table.spots[name])[1] == 0 for name, _ in bets.parts)

    def _press(self, verb: str, rest: str) -> Press:
        how: Any = "double" if verb == "press" else "parlay"
        amount = most = 0
        if match := re.fullmatch(rf"(.*?) ?\bup to {_AMOUNT}", rest):
            rest, most = match[1], read_chips(match[2])
        if match := re.fullmatch(r"(.*?) ?(?:\bby )?(?:\ba )?\b(\d+) units", rest):
            rest, how, amount = match[1], "units", read_count(match[2])
        elif not self._find(rest) and (match := re.fullmatch(rf"(.*?) ?\b(by|to) {_AMOUNT}", rest)):
            rest, how, amount = match[1], match[2], read_chips(match[3])
        if verb == "parlay" and amount:
            raise Unreadable("A parlay adds the win, so it takes no amount. Limit it as in `parlay up to 100`.")
        if rest.isdigit():
            raise Ambiguous(f"Is {rest} a bet or an amount? Name the bet in full, or type `press by {rest}`.")
        return self.press(how, None if rest in ("", "it", "it up") else self._bets(rest), amount, most)

    def press(self, how: Any, bets: Bets | None, amount: int, most: int) -> Press:
        if bets:
            _check_divides(bets, most)
            _check_divides(bets, 0 if how == "units" else amount)
        return Press(how, bets, amount, most)

    def _set_working(self, rest: str) -> SetWorking:
        working: Any
        working, _, named = rest.partition(" ")
        if working not in ("on", "off", "house"):
            raise Unreadable("Say which: `working on` or `working off`, and then any bet.")
        bets = self._bets(named) if named else None
        spots = tuple(self._layout.all_spots[name] for name, _ in bets.parts) if bets else ()
        with_a_point(self._table.emptied()).set_working(_NOBODY, working, spots)
        return SetWorking(working, bets)

    def _find(self, named: str) -> Target | None:
        try:
            return self._layout.find_bet(signature_of(named)) if named else None
        except Refusal:
            return None

    def _bets(self, named: str) -> Bets:
        if not (target := self._find(named)):
            wager = read_held(named, [self._table, *self._others])
            check_one_game(self._table, wager)
            if wager.amount is not None:
                raise Unreadable(
                    f"Name the bet there with no amount: `{wager.target.name}`. A press takes `by` or `to` before one."
                )
            target = wager.target
        return Bets.of(target, self._layout)


def check_one_game(table: Table, wager: Wager) -> None:
    if wager.kind != table.kind:
        raise Illegal(
            f"A system plays one game, and {wager.target.name} is not a {table.game} bet. Make it two systems."
        )


def _check_divides(bets: Bets, chips: int) -> None:
    if over := chips % bets.unit:
        nearest = [near for near in (chips - over, chips - over + bets.unit) if near]
        raise Illegal(f"In a system, `{bets}` goes in multiples of {bets.unit}. Try {either(nearest)}.")


def _numbers(text: str, possible: Sequence[int], what: str) -> tuple[int, ...]:
    numbers = tuple(sorted({int(digits) for digits in re.findall(r"\d+", text)}))
    if not set(numbers) <= set(possible) or (text and not numbers):
        raise Illegal(f"The {what} can only be {either(possible)}.")
    return numbers
