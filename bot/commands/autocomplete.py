"""Autocomplete. A client may send a label in place of its value, so every label reads as its value does."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from bot.casino.actions import macros
from bot.casino.draft import Draft
from bot.text.payouts import preview
from games.actions.bet import proper_amount
from games.catalogue import GAMES, KINDS
from games.core.errors import Refusal
from games.core.table import Table
from games.wagers.amounts import Amount, amount_of, is_amount, spell
from games.wagers.names import Target, signature_of
from games.wagers.parser import EXAMPLE_CHIPS, read_bet
from games.wagers.tokens import read_words, split_wagers

MAX_SUGGESTIONS = 25
MAX_SUGGESTION_LENGTH = 100


def wagers(draft: Draft, typed: str) -> dict[str, str]:
    """What has been typed comes first, if it is a wager, so that Enter never changes it."""
    try:
        *earlier, last = split_wagers(typed)
    except Refusal:
        earlier, last = [], ""
    if re.search(r"(;|, )\s*$", typed) and last:
        earlier, last = [*earlier, last], ""
    before = "".join(f"{piece}; " for piece in earlier)
    found: dict[str, str] = {}
    for value, detail in islice(_candidates(draft, last), 4 * MAX_SUGGESTIONS):
        label = f"{before}{value} {detail}"
        if len(label) > MAX_SUGGESTION_LENGTH:
            # Offering only the rest would put another wager under the Enter key.
            break
        found.setdefault(before + value, label)
    return found


def _candidates(draft: Draft, typed: str) -> Iterator[tuple[str, str]]:
    by_kind = draft.tables()
    tables = sorted(by_kind.values(), key=lambda table: not table.is_open)
    saved = {macros.key(macro.name): macro for macro in draft.me.profile.macros}
    names = sorted((name for name in saved if name.startswith(macros.key(typed))), key=len)
    playable = [(saved[name].name, f"(macro of {len(saved[name].wagers)})") for name in names]
    try:
        read_bet(typed, tables, draft.request.member)
        texts = [typed]
    except Refusal as refusal:
        yield from playable
        texts = _completions(draft, tables, typed) or list(refusal.instead)
    for text in texts:
        try:
            wager, _ = read_bet(text, tables, draft.request.member)
            table = by_kind[wager.kind]
            spots = [table.spot_for(draft.request.member, name) for name, _ in wager.target.parts]
        except Refusal:
            continue
        yield str(wager), preview(spots)


def _completions(draft: Draft, tables: list[Table], typed: str) -> list[str]:
    """Bets that can be made now, and whose names start with what was typed."""
    try:
        words = read_words(typed)
        readings: list[tuple[str, Amount | None]] = [(signature_of(" ".join(words)), None)]
        if len(words) > 1 and is_amount(words[-1]):
            readings.append((signature_of(" ".join(words[:-1])), amount_of(words[-1])))
    except Refusal:
        return []
    for start, amount in readings:
        found = (
            spell(
                target.name,
                amount or proper_amount(table.spots, target, max(EXAMPLE_CHIPS, draft.settings.limits.least)),
            )
            for table in tables
            for target in _starting_with(table, start)
            if can_bet(table, draft.request.member, target)
        )
        if texts := list(islice(found, MAX_SUGGESTIONS)):
            return texts
    return []


def _starting_with(table: Table, start: str) -> list[Target]:
    if not start:
        odds = [table.layout.names["odds"]] if "odds" in table.layout.names else []
        return [Target.of(name) for name in table.common_bets()] + odds
    found = [target for key, target in table.layout.names.items() if key.startswith(start)]
    # A bet's own name comes before another's alias.
    found.sort(key=lambda target: not target.name.replace(" ", "").startswith(start))
    with suppress(Refusal):
        if named := table.layout.find_bet(start):
            found.insert(0, named)
    return list(dict.fromkeys(found))


def can_bet(table: Table, member: int, target: Target) -> bool:
    try:
        for name, _ in target.parts:
            table.check_bet(member, table.spot_for(member, name))
    except Refusal:
        return False
    return True


def own_bets(draft: Draft, typed: str) -> dict[str, str]:
    held = [bet.spot for table in draft.tables().values() for bet in table.bets_of(draft.request.member)]
    return matching(held, typed)


def removable(draft: Draft, typed: str) -> dict[str, str]:
    return own_bets(draft, typed) | matching(["all", "fade"], typed)


def own_macros(draft: Draft, typed: str) -> dict[str, str]:
    return matching([macro.name for macro in draft.me.profile.macros], typed)


def games(draft: Draft, typed: str) -> dict[str, str]:
    return matching([*KINDS, *GAMES], typed)


def matching(values: list[str], typed: str) -> dict[str, str]:
    start = macros.key(typed)
    found = sorted(
        (value for value in values if macros.key(value).startswith(start)), key=lambda v: macros.key(v) != start
    )
    return {value: value for value in found}
