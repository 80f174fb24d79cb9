"""Macros: a member's named sets of bets."""

from collections.abc import Sequence

from bot.casino.draft import Draft
from data.records import Macro
from games.catalogue import DEFAULTS, TABLES
from games.errors import Illegal, Refusal, Typed, Unreadable
from games.wagers.amounts import is_amount
from games.wagers.reading import read_bet, read_held
from games.wagers.words import MOST_WAGERS, fold, split_wagers

MOST_MACROS = 25
LONGEST_NAME = 32


def key(name: str) -> str:
    return " ".join(fold(name).strip(" .,!?").split())


def expand(macros: tuple[Macro, ...], text: str) -> Sequence[str]:
    """The wagers in the text, with each macro's name replaced by its bets."""
    if not macros:
        return split_wagers(text)
    saved = {key(macro.name): macro.wagers for macro in macros}
    wagers = [wager for piece in split_wagers(text) for wager in saved.get(key(piece), [piece])]
    if len(wagers) > MOST_WAGERS:
        raise Unreadable(f"That comes to over {MOST_WAGERS} bets. Send it as two commands.")
    return wagers


def save(draft: Draft, name: str, text: str) -> Macro:
    name = " ".join(name.split())
    _check_name(name)
    others = _without(draft, name)
    if len(others) >= MOST_MACROS:
        raise Illegal(f"You have {MOST_MACROS} macros, the most allowed. `/macro delete` one first.")
    # A macro outlives the table that happens to be open, so the usual games' bets are read too.
    tables = [*draft.tables().values(), *(TABLES[usual] for usual in DEFAULTS.values())]
    tables = [table for at, table in enumerate(tables) if table.game not in [other.game for other in tables[:at]]]
    pieces = expand(draft.me.profile.macros, text)
    macro = Macro(name, tuple(str(read_bet(piece, tables, draft.call.member)[0]) for piece in pieces))
    draft.update_profile(draft.call.member, macros=(*others, macro))
    return macro


def delete(draft: Draft, name: str) -> None:
    others = _without(draft, name)
    if others == draft.me.profile.macros:
        raise Illegal("You have no macro called ", Typed(name), ". `/macro list` shows yours.")
    draft.update_profile(draft.call.member, macros=others)


def _without(draft: Draft, name: str) -> tuple[Macro, ...]:
    return tuple(macro for macro in draft.me.profile.macros if key(macro.name) != key(name))


def _check_name(name: str) -> None:
    if not key(name) or len(name) > LONGEST_NAME or any("\ud800" <= c <= "\udfff" for c in name):
        raise Unreadable(f"A macro's name takes 1 to {LONGEST_NAME} characters.")
    if list(map(key, split_wagers(name))) != [key(name)]:
        raise Unreadable("A macro's name cannot hold `;` or `,`, because they separate bets.")
    try:
        taken = is_amount(key(name)) or read_held(name, list(TABLES.values()))
    except Refusal:
        return
    if taken:
        raise Illegal(Typed(name), " already means a bet or an amount. Choose another name.")
