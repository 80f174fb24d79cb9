"""Text in `/bet` that is no bet here, but that another command or another choice of rules would take."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress

from games.catalogue import TABLES
from games.core.errors import Illegal, Refusal
from games.core.table import Table
from games.core.wording import TextPiece, quoted
from games.wagers.amounts import is_amount, spell
from games.wagers.grammar import EXAMPLE_CHIPS, UnknownBet
from games.wagers.names import group_key, signature_of
from games.wagers.parser import Wager, read_bet
from games.wagers.phrase import read_phrase
from games.wagers.tokens import read_words

# What a button's id has room for.
MAX_ARGUMENT = 40
# What is said, with the command that does it. A pattern's groups are the command's arguments.
_COMMANDS = {
    r"(?:same|same bets?|same again|again|repeat|repeat bets?|rebet|re bet)": "rebet",
    r"(?:press|raise|increase) (.+)": "press",
    r"((?:parlay|double my|(?:full|half) press) .+|.+ parlay)": "press",
    r"(?:take down|take off|take back|pull down|pull|remove|cancel|clear) (.+)": "remove",
    r"take (.+) (?:down|off|back)": "remove",
    r"(?:call |turn )?(?:all |my )*(?:bets?|im|everything)? ?(?:are |is )?(off)": "working",
    r"(roll|spin|join|leave|help|balance|daily|refill|payouts)(?: it| the dice| the wheel)?": "",
}
_WHOLE = {"undo": "last", "take down": "all", "clear": "all"}


class Redirect(Refusal):
    """A refusal that names the command to use. The reply offers it as a button."""

    def __init__(self, *reason: TextPiece, command: str, args: Sequence[str] = (), instead: Iterable[str] = ()) -> None:
        super().__init__(*reason, instead=instead)
        self.command = command
        self.arguments = tuple(args)


def redirect(text: str, refusal: Refusal, tables: Sequence[Table], member: int) -> Refusal:
    """A more useful refusal than the reader's, if there is one."""
    if isinstance(refusal, UnknownBet):
        return _to_command(text) or _to_rules(text, tables, member) or refusal
    # A table that knows the name and has a bet near it has already given the better advice.
    if isinstance(refusal, Illegal) and not refusal.instead:
        return _to_rules(text, tables, member) or refusal
    return refusal


def _to_command(text: str) -> Redirect | None:
    said = " ".join(read_words(text)).replace("&", " and ")
    said = f"remove {_WHOLE[said]}" if said in _WHOLE else said
    for pattern, name in _COMMANDS.items():
        if (match := re.fullmatch(pattern, said)) and len(said) <= MAX_ARGUMENT:
            command, *args = (name, *match.groups()) if name else match.groups()
            args = ["all" if arg in ("me", "it", "them", "my bets") else arg for arg in args]
            return Redirect(
                f"That is for another command: `/{' '.join([command, *args])}`.", command=command, args=args
            )
    return None


def _to_rules(text: str, tables: Sequence[Table], member: int) -> Refusal | None:
    """Only for a bet that is named in words: a bare number that is not on this wheel is far more often a slip."""
    words = read_phrase(read_words(text)).words
    is_named = len(words) > 1 or not all(map(is_amount, words))
    if not (is_named and any(map(str.isalpha, words))) or any(_reading(text, table, member) for table in tables):
        return None
    for other in TABLES.values():
        if not other.rules.warning and (wager := _reading(text, other, member)):
            here = next(table for table in tables if table.kind == other.kind)
            if group_key(signature_of(wager.target.name.rpartition(" ")[0])) in here.layout.named_groups:
                # This table has that kind of bet, so its number is the slip.
                return None
            common, opening = here.common_bets(), f"`/table open {other.rules.name}`"
            lacks = f"{here.title} has no {wager.target.name}"
            if namesakes := here.layout.named_groups.get(group_key(signature_of(wager.target.name))):
                # Sic bo's `big` is not craps' `big 6`.
                lacks, common = f"{lacks} by itself", namesakes[: len(common)]
            reason = f"{lacks}. Bet {quoted(common)}, or {opening}"
            # With only a bet or two to choose from, offering them is no guess.
            instead = [spell(name, wager.amount) for name in common if len(here.layout.spots) == len(common)]
            if here.bets:
                return Illegal(f"{reason} once the bets here are decided.", instead=instead)
            return Redirect(f"{reason}.", command="table open", args=[other.rules.name], instead=instead)
    return None


def _reading(text: str, table: Table, member: int) -> Wager | None:
    """A name that still lacks its amount counts too."""
    for wager in (text, f"{text} ${EXAMPLE_CHIPS}"):
        with suppress(Refusal):
            return read_bet(wager, [table], member)[0]
    return None
