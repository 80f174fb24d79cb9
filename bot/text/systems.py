"""Systems at a table, in words."""

from collections.abc import Sequence

from bot.text.lines import Text, signed, within
from data.records import Macro
from games.core.events import Event, SystemEnded
from games.core.seats import RunningSystem
from games.core.table import Table
from games.core.wording import SMALL_PRINT, Mention, TextPiece, UserText
from games.systems.named import NAMED
from games.systems.play import Ending
from games.systems.running import MAX_IDLE_SECONDS, Interruption

_WHY: dict[str, str] = {
    Ending.GOAL: "it reached its goal",
    Ending.LOSS_LIMIT: "it reached its loss limit",
    Ending.STOP: "it came to its `stop`",
    Ending.RAN_SHORT: "it ran short of the {needed:,} for its next bets",
    Interruption.ASKED: "it was stopped, and its bets stay up",
    Interruption.IDLE: f"they did nothing for {MAX_IDLE_SECONDS // 60} minutes",
    Interruption.LEFT: "they left the table",
    Interruption.CLOSED: "the table closed",
    Interruption.SHUT: "the casino is no longer open in this channel",
    Interruption.BROKE: "they are out of the tournament",
    Interruption.REPLACED: "another took its place, and its bets stay up",
}


def name_of(name: str) -> tuple[TextPiece, ...]:
    """Write a system's name. A saved one's is the member's own text."""
    return (UserText(name),) if name else ("a system",)


def endings(events: Sequence[Event], budget: int, table: Table | None = None) -> Text:
    """Tell which systems have ended, and why. Given a table, each names it, since a member can have two."""

    def which(ended: SystemEnded) -> tuple[TextPiece, ...]:
        if table and ended.name:
            return "'s system ", UserText(ended.name)
        return (f"'s system at the {table.kind}" if table else "'s system",)

    ended: Text = [
        (Mention(e.member), *which(e), f" ends at **{signed(e.net)}**: {_WHY[e.why].format(needed=e.needed)}.")
        for e in events
        if isinstance(e, SystemEnded)
    ]
    return [("🤖 ", *within(budget, ended, " "))] if ended else []


def running(table: Table, system: RunningSystem) -> Text:
    return [
        (f"**{table.title}:** you are on ", *name_of(system.name), f", at **{signed(system.memory.net)}** so far."),
        f"`{system.line}`",
    ]


def catalogue(saved: Sequence[Macro]) -> Text:
    text: Text = ["**Systems.** The dealer makes the bets for you. None beats the house: `/lab` shows what each does."]
    text += [f"- **{named.name}:** {named.summary}." for named in NAMED]
    text += ["**Yours**", *((UserText(own.name), f": `{own.wagers[0]}`") for own in saved)] if saved else []
    return [*text, f"{SMALL_PRINT}Or write your own: `/system start pass 10, odds max; stop at +200`."]
