"""Choosing the most useful refusal for a wager in `/bet`."""

import re
from collections.abc import Sequence

from games.advice.other_commands import to_command
from games.advice.other_rules import to_rules
from games.advice.rewording import reworded
from games.core.errors import Illegal, Refusal
from games.core.names import signature_of
from games.core.table import Table
from games.core.tokens import read_words
from games.core.wording import quoted
from games.wagers.amounts import spell
from games.wagers.did_you_mean import nearest
from games.wagers.grammar import UnknownBet
from games.wagers.parser import Wager

# Longer text is no slip, and is not read again for advice.
_MOST_WORDS = 14


def redirect(text: str, refusal: Refusal, tables: Sequence[Table], member: int) -> Refusal:
    """A more useful refusal than the reader's, if there is one."""
    if len(re.findall(r"[a-z]+|\d+|[^\0-\x7f]", text)) > _MOST_WORDS:
        return refusal
    try:
        words = read_words(text)
    except Refusal:
        # Another game's vocabulary may still read it.
        words = ()
    if isinstance(refusal, UnknownBet):
        better = to_command(words) or to_rules(text, words, tables, member)
    else:
        # A table that knows the name and has a bet near it has already given the better advice.
        better = to_rules(text, words, tables, member) if isinstance(refusal, Illegal) and not refusal.instead else None
    return better or reworded(text, refusal, tables, member) or refusal


def to_open_table(wager: Wager, tables: Sequence[Table]) -> Refusal | None:
    """Suggest an open table's bet for one that a closed table has refused, as `odd` for `odds`."""
    if any(table.is_open and table.kind == wager.kind for table in tables):
        return None
    meant = nearest(signature_of(wager.target.name), [table.layout for table in tables if table.is_open])
    instead = [spell(meant.name, wager.amount)] if meant else []
    return Illegal(f"Did you mean {quoted(instead)}?", instead=instead) if instead else None
