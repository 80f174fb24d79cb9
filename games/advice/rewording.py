"""Text that is refused, but would be read if it were put a little differently. It is offered, never assumed."""

from collections.abc import Sequence

from games.core.errors import Ambiguous, Illegal, Refusal
from games.core.table import Table
from games.core.tokens import fold
from games.core.wording import quoted
from games.wagers.parser import read_bet


def reworded(text: str, refusal: Refusal, tables: Sequence[Table], member: int) -> Refusal | None:
    """A refusal that offers the reworded wagers, if there are any."""
    words = fold(text).split()
    if "quarter" in words:
        texts = ([amount if word == "quarter" else word for word in words] for amount in ("$25", "25%"))
        if wagers := [wager for said in texts if (wager := _spelt(said, tables, member))]:
            return Ambiguous(f"A quarter can be 25 chips or 25%. Type {quoted(wagers)}.", instead=wagers)
    if isinstance(refusal, Illegal) or refusal.instead:
        return None
    cuts = (
        f"{first}; {second}"
        for at in range(2, len(words) - 1)
        if (first := _spelt(words[:at], tables, member)) and (second := _spelt(words[at:], tables, member))
    )
    if pairs := list(dict.fromkeys(cuts)):
        return Ambiguous(f"That looks like two bets. Put `;` between them: {quoted(pairs)}.", instead=pairs)
    return None


def _spelt(words: Sequence[str], tables: Sequence[Table], member: int) -> str | None:
    """The wager that the words make at a table that is being played."""
    try:
        wager, _ = read_bet(" ".join(words), tables, member)
    except Refusal:
        return None
    playing = [table.kind for table in tables if table.is_open]
    return str(wager) if wager.kind in playing or not playing else None
