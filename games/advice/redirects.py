"""Text in `/bet` that is no bet here, but that another command or another choice of rules would take."""

import re
from collections.abc import Sequence
from contextlib import suppress

from games.advice.rewording import reworded
from games.catalogue import TABLES
from games.core.errors import MAX_ARGUMENT, Illegal, Redirect, Refusal
from games.core.names import as_said, group_key, key_of, signature_of
from games.core.table import Table
from games.core.tokens import Words, read_words
from games.core.wording import quoted
from games.systems.reading import find_named
from games.wagers.amounts import is_amount, spell
from games.wagers.did_you_mean import nearest
from games.wagers.grammar import EXAMPLE_CHIPS, UnknownBet
from games.wagers.parser import Wager, name_in, read_bet, read_press
from games.wagers.phrase import read_phrase

# What is said, with the command that does it. A pattern's groups are the command's arguments.
_COMMANDS = {
    r"(?:same|same bets?|same again|again|repeat|repeat bets?|rebet|re bet)": "rebet",
    r"(?:press|raise|increase) (.+)": "press",
    r"((?:parlay|double my|(?:full|half) press) .+|.+ parlay)": "press",
    r"(?:take down|take off|take back|pull down|pull|remove|cancel|clear) (.+)": "remove",
    r"take (.+) (?:down|off|back)": "remove",
    r"(?:call |turn )?(?:all |my )*(?:bets?|im|everything)? ?(?:are |is )?(off)": "working",
    r"(?:call|turn) (?:all |my )*(?:bets?|me|everything) (?:back )?(on)": "working",
    r"(?:call |turn )?(off) (?:on )?(.+)": "working",
    r"(?=.* (off)$)(?:call |turn )?(.+?)(?: are| is)? off": "working",
    r"working (on|off)": "working",
    r"(roll|spin|join|leave|help|balance|daily|refill|payouts)(?: it| the dice| the wheel)?": "",
}
_WHOLE = {"undo": "last", "take down": "all", "clear": "all"}


def redirect(text: str, refusal: Refusal, tables: Sequence[Table], member: int) -> Refusal:
    """A more useful refusal than the reader's, if there is one."""
    if isinstance(refusal, UnknownBet):
        better = _to_command(text) or _to_system(text) or _to_rules(text, tables, member)
    else:
        # A table that knows the name and has a bet near it has already given the better advice.
        better = _to_rules(text, tables, member) if isinstance(refusal, Illegal) and not refusal.instead else None
    return better or reworded(text, refusal, tables, member) or refusal


def to_open_table(wager: Wager, tables: Sequence[Table]) -> Refusal | None:
    """Suggest an open table's bet for one that a closed table has refused, as `odd` for `odds`."""
    if any(table.is_open and table.kind == wager.kind for table in tables):
        return None
    meant = nearest(signature_of(wager.target.name), [table.layout for table in tables if table.is_open])
    instead = [spell(meant.name, wager.amount)] if meant else []
    return Illegal(f"Did you mean {quoted(instead)}?", instead=instead) if instead else None


def to_press(text: str, tables: Sequence[Table], member: int) -> Redirect | None:
    """Offer `/press` for text in `/remove` that sets a bet's total, as `6 to 6` does."""
    with suppress(Refusal):
        wager, how = read_press(text, tables, member)
        if how == "to":
            return _another_command("press", [f"{wager.target.name} to {wager.amount}"])
    return None


def _to_command(text: str) -> Redirect | None:
    said = as_said(read_words(text))
    said = f"remove {_WHOLE[said]}" if said in _WHOLE else said
    for pattern, name in _COMMANDS.items():
        if match := re.fullmatch(pattern, said):
            command, *args = (name, *match.groups()) if name else match.groups()
            return _another_command(command, ["all" if arg in ("me", "it", "them", "my bets") else arg for arg in args])
    return None


def _to_system(text: str) -> Redirect | None:
    return _another_command("system start", [as_said(read_words(text))]) if find_named(text) else None


def _another_command(command: str, args: Sequence[str]) -> Redirect | None:
    if len(" ".join(args)) > MAX_ARGUMENT:
        return None
    return Redirect(f"That is for another command: `/{' '.join([command, *args])}`.", command=command, args=args)


def _to_rules(text: str, tables: Sequence[Table], member: int) -> Refusal | None:
    """Offer the rules that have a bet which is named in words. A bare number is far more often a slip."""
    words = read_phrase(read_words(text)).words
    is_named = len(words) > 1 or not all(map(is_amount, words))
    if not (is_named and any(map(str.isalpha, words))) or any(_reading(text, table, member) for table in tables):
        return None
    for other in TABLES.values():
        if not other.rules.warning and (found := _reading(text, other, member)):
            return _played_elsewhere(*found, other, tables)
    return None


def _played_elsewhere(wager: Wager, name: Words, other: Table, tables: Sequence[Table]) -> Refusal | None:
    """Say that the table being played lacks the bet as it was typed, and which rules have it."""
    replaced = next(table for table in tables if table.kind == other.kind)
    here = replaced if replaced.is_open else next((table for table in tables if table.is_open), replaced)
    key, layout = key_of(name), here.layout
    kind_of_bet = group_key(signature_of(wager.target.parts[0][0].rpartition(" ")[0]))
    if kind_of_bet in replaced.layout.named_groups or layout.example_of(key):
        # This table has that kind of bet, so its number is the slip.
        return None
    common, lacks = here.common_bets(), f"{here.title} has no {as_said(name) or wager.target.name}"
    # With only a bet or two to choose from, offering them is no guess.
    offers = common if len(layout.spots) == len(common) else ()
    if namesakes := layout.named_groups.get(group_key(key)):
        # Sic bo's `big` is not craps' `big 6`.
        lacks, common = f"{lacks} by itself", namesakes[: len(common)]
    elif near := nearest(key, [layout]):
        common = offers = (near.name,)
    reason = f"{lacks}. Bet {quoted(common)}, or `/table open {other.rules.name}`"
    instead = [spell(offer, wager.amount) for offer in offers]
    if replaced.bets:
        return Illegal(f"{reason} once the bets here are decided.", instead=instead)
    return Redirect(f"{reason}.", command="table open", args=[other.rules.name], instead=instead)


def _reading(text: str, table: Table, member: int) -> tuple[Wager, Words] | None:
    """A wager, and the words that name it. A name that still lacks its amount counts too."""
    for wager in (text, f"{text} ${EXAMPLE_CHIPS}"):
        with suppress(Refusal):
            return read_bet(wager, [table], member)[0], name_in(wager, [table], member)
    return None
