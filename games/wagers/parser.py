"""From words to a wager: which table, which bet, how much."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from games.actions.bet import proper_amount
from games.core.errors import Ambiguous, Refusal, Unreadable
from games.core.layout import Layout
from games.core.table import Table
from games.core.wording import UserText, quoted
from games.wagers.amounts import CHIP_WORDS, Amount, amount_of, is_amount, spell
from games.wagers.did_you_mean import nearest
from games.wagers.names import FILLERS, Target
from games.wagers.tokens import read_words, signature

EXAMPLE_CHIPS = 10


class Wager(Struct, frozen=True):
    kind: str
    target: Target
    amount: Amount | None

    def __str__(self) -> str:
        return spell(self.target.name, self.amount)


class _Found(Struct, frozen=True):
    layout: Layout
    target: Target


def read_bet(text: str, tables: Sequence[Table], member: int) -> tuple[Wager, Amount]:
    """Read one new bet, and its amount. The amount comes last unless `$`, `on` or the name shows otherwise."""
    at, name, wager, amount = _read_bet(text, *[table.layout for table in tables])
    for table in tables:
        if table is not tables[at] and (other_readings := table.other_readings(member, name, tables[at])):
            own = wager.target.name
            # Offering the name that was typed would lead straight back here.
            own = tables[at].spots[own].aliases[0] if own == name else own
            readings = [spell(reading, amount) for reading in (*other_readings, own)]
            raise Ambiguous(f"That could be for the dice or the wheel. Type {quoted(readings)}.", instead=readings)
    return wager, amount


@lru_cache(maxsize=4096)
def _read_bet(text: str, *layouts: Layout) -> tuple[int, str, Wager, Amount]:
    """Find the table and the bet. Cached: the result depends only on the text and the rules."""
    words = read_words(text)
    found, name, amount = _read(words[1:] if words[:1] == ["bet"] else words, layouts, name_first=False)
    if amount is None:
        raise _needs_an_amount(found, name)
    return layouts.index(found.layout), signature(name), Wager(found.layout.kind, found.target, amount), amount


def read_held(text: str, tables: Sequence[Table]) -> Wager:
    """Read the name of a bet, with or without an amount. Here `come 8` is the come bet on 8."""
    found, _, amount = _read(read_words(text), [table.layout for table in tables], name_first=True)
    return Wager(found.layout.kind, found.target, amount)


def read_press(text: str, tables: Sequence[Table]) -> tuple[Wager, Literal["by", "to", "parlay"]]:
    words, layouts = read_words(text), [table.layout for table in tables]
    how: Literal["by", "to", "parlay"] = "parlay" if "parlay" in words else "by"
    words = [word for word in words if word not in ("parlay", "by", "up", "it")]
    marked = [word for word in words if word not in CHIP_WORDS]
    if how == "by" and marked[-2:-1] == ["to"] and not isinstance(_find(marked, layouts), _Found):
        words, how = [*marked[:-2], "for", marked[-1]], "to"
    found, _, amount = _read(words, layouts, name_first=True)
    if how == "parlay" and amount is not None:
        raise Unreadable(f"A parlay adds the last win, so it takes no amount: `{found.target.name} parlay`.")
    return Wager(found.layout.kind, found.target, amount), how


def _read(words: list[str], layouts: Sequence[Layout], *, name_first: bool) -> tuple[_Found, list[str], Amount | None]:
    words, marked = _take_marked_amount(words)
    whole = _find(words, layouts) if marked or name_first else None
    if marked:
        if not isinstance(whole, _Found):
            raise _with_amount(whole, marked) if whole else _unknown(words, marked, layouts)
        return whole, words, amount_of(marked)

    ends_in_amount = bool(words) and is_amount(words[-1])
    last = _find(words[:-1], layouts) if ends_in_amount else None
    if isinstance(last, _Found):
        _refuse_doubt(last, words[-1])
        if not isinstance(whole, _Found):
            return last, words[:-1], amount_of(words[-1])

    whole = whole or _find(words, layouts)
    if len(words) == 1 and ends_in_amount and not (name_first and isinstance(whole, _Found)):
        raise _unknown([], words[0], layouts)
    if isinstance(whole, _Found):
        return whole, words, None

    # "37 5" must never be read backwards, as 37 chips on the 5.
    first = None
    if last is None and len(words) > 1 and is_amount(words[0]) and not (ends_in_amount and words[1].isdigit()):
        first = _find(words[1:], layouts)
        if isinstance(first, _Found):
            return first, words[1:], amount_of(words[0])
    for refusal in (last, first, whole):
        if isinstance(refusal, Refusal):
            raise _with_amount(refusal, words[-1] if refusal is last else None)
    raise _unknown(words[:-1], words[-1], layouts) if ends_in_amount else _unknown(words, None, layouts)


def _take_marked_amount(words: list[str]) -> tuple[list[str], str | None]:
    """Split off an amount shown by `$10`, `10 chips`, `for 10` or `10 on`, and drop the filler words."""
    around = list(zip(["", *words], words, [*words[1:], ""], strict=False))
    amounts = [(at, *near) for at, near in enumerate(around) if is_amount(near[1])]
    marked = [at for at, _, word, after in amounts if "$" in word or after in CHIP_WORDS]
    marked = marked or [at for at, before, _, _ in amounts if before == "for"]
    marked = marked or [at for at, _, _, after in amounts if after == "on"]
    if len(marked) > 1:
        raise Ambiguous("That has two amounts. Put `;` between bets, as in `pass 10; field 5`.")
    rest = [word for at, word in enumerate(words) if at not in marked]
    name = [word for word in rest if word not in FILLERS and word not in CHIP_WORDS]
    return name, words[marked[0]] if marked else None


def _find(name: list[str], layouts: Sequence[Layout]) -> _Found | Refusal | None:
    """The table that takes this name. Failing that, why a table that knows the name does not."""
    key, refusal = signature(name), None
    for layout in layouts:
        try:
            if target := layout.find_bet(key):
                return _Found(layout, target)
        except Refusal as error:
            refusal = refusal or error
    return refusal


def _with_amount(refusal: Refusal, word: str | None) -> Refusal:
    """A table suggests names. They are only wagers once they have the member's amount."""
    amount = amount_of(word) if word and refusal.instead else None
    return type(refusal)(*refusal.reason, instead=[spell(name, amount) for name in refusal.instead if amount])


def _refuse_doubt(found: _Found, word: str) -> None:
    both = found.layout.amount_may_be_a_number(found.target, int(word)) if word.isdigit() else None
    if both:
        readings = [spell(found.target.name, int(word)), _example(found.layout, both)]
        raise Ambiguous(f"Is {int(word)} the amount or another number? Type {quoted(readings)}.", instead=readings)


def _example(layout: Layout, target: Target) -> str:
    return spell(target.name, proper_amount(layout.spots, target, EXAMPLE_CHIPS))


def _needs_an_amount(found: _Found, name: list[str]) -> Refusal:
    example = _example(found.layout, found.target)
    if name and name[-1].isdigit() and found.target.name == " ".join(name):
        stem = " ".join(name[:-1])
        return Ambiguous(
            f"Is {name[-1]} the number or the amount? Give both: `{example}` if it is the number, "
            f"or `{stem} N ${name[-1]}` if it is the amount.",
            instead=[example],
        )
    return Unreadable(f"How much on {found.target.name}? Try `{example}`.", instead=[example])


def _unknown(name: list[str], amount: str | None, layouts: Sequence[Layout]) -> Refusal:
    if not name:
        readings = [spell(layout.first_bet, amount_of(amount or str(EXAMPLE_CHIPS))) for layout in layouts]
        return Unreadable(f"Name a bet and an amount, such as {quoted(readings)}.", instead=readings)
    if amount and is_amount(name[-1]) and name[:-1] and isinstance(found := _find(name[:-1], layouts), _Found):
        readings = [spell(found.target.name, amount_of(word)) for word in (name[-1], amount)]
        return Ambiguous(f"That has two amounts. Type {quoted(readings)}.", instead=readings)
    if any(is_amount(name[at]) and isinstance(_find(name[:at], layouts), _Found) for at in range(1, len(name) - 1)):
        return Unreadable("That looks like two bets. Put `;` between them, as in `pass 10; field 5`.")
    if amount is None and len(name) > 1 and is_amount(name[0]):
        amount, *name = name
    meant = nearest(signature(name), layouts)
    said = (UserText(" ".join(name)), " is not a bet. ")
    if not meant:
        return Unreadable(*said, "`/payouts` lists them all. Put `;` between bets, as in `pass 10; field 5`.")
    instead = [spell(meant.name, amount_of(amount))] if amount else []
    return Unreadable(*said, f"Did you mean {quoted(instead or [meant.name])}?", instead=instead)
