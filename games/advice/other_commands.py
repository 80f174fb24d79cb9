"""Text that is no bet, but that another command would take."""

import re
from collections.abc import Sequence
from contextlib import suppress

from games.core.errors import MAX_ARGUMENT, Redirect, Refusal
from games.core.names import as_said
from games.core.table import Table
from games.core.tokens import Words
from games.systems.reading import find_named
from games.wagers.parser import read_press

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
# A rule of a system: `loss: double`, `stop at +100`, `double after a loss`.
_RULE = re.compile(
    r"\b(?:wins?|loss(?:es)?|lose|hits?|miss(?:es)?|point(?: made)?|come.?out|seven.?out|start)\b[^:]{0,30}:"
    r"|^(?:stop (?:at|loss|win|when)|take profit|steps \d|cancel \d+ \d+ \d|grind$|reset\b)"
    r"|\b(?:after|on|if|when) (?:an? |each |every |i |you |it )?(?:wins?|loss(?:es)?|loses?)\b"
)
_WHOLE = {"undo": "last", "take down": "all", "clear": "all"}


def to_press(text: str, tables: Sequence[Table], member: int) -> Redirect | None:
    """Offer `/press` for text in `/remove` that sets a bet's total, as `6 to 6` does."""
    with suppress(Refusal):
        wager, how = read_press(text, tables, member)
        if how == "to":
            return _another_command("press", [f"{wager.target.name} to {wager.amount}"])
    return None


def to_command(words: Words) -> Redirect | None:
    said = as_said(words)
    said = f"remove {_WHOLE[said]}" if said in _WHOLE else said
    for pattern, name in _COMMANDS.items():
        if match := re.fullmatch(pattern, said):
            command, *args = (name, *match.groups()) if name else match.groups()
            return _another_command(command, ["all" if arg in ("me", "it", "them", "my bets") else arg for arg in args])
    return None


def to_system(text: str, wager: str) -> Refusal | None:
    """Offer `/system start` for the whole text, if the wager in it that was refused is a system's name or rule."""
    if not _RULE.search(wager) and not find_named(wager):
        return None
    return _another_command("system start", [" ".join(text.split())]) or Refusal(
        "That is a betting system. Give it to `/system start`, and the dealer plays it for you."
    )


def _another_command(command: str, args: Sequence[str]) -> Redirect | None:
    if len(" ".join(args)) > MAX_ARGUMENT or not re.fullmatch(r"[a-zA-Z\d $%&+,./:;'-]*", "".join(args)):
        return None
    return Redirect(f"That is for another command: `/{' '.join([command, *args])}`.", command=command, args=args)
