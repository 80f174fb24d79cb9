"""Tournaments, and the server's champions."""

import re
from typing import Annotated

from msgspec.structs import replace

from bot.casino.actions import tournaments
from bot.casino.actions.tables import ActionResult
from bot.casino.draft import Draft
from bot.casino.table_view import view_of
from bot.casino.tournament_books import EVENT, TournamentUpdate
from bot.commands.prefs import confirmation
from bot.commands.registry import Context, Option, button, command
from bot.replies import live_table as live
from bot.replies.message import Message, TableChange
from bot.replies.outcomes import announce, announce_tournament
from bot.replies.tournaments import post
from bot.text import champions as champion_text
from bot.text.lines import Line
from data import reports
from data.tournament_records import TOURNAMENT
from games.catalogue import TABLES
from games.core.errors import Unreadable
from games.core.wording import Timestamp, UserText
from games.wagers.tokens import fold

RULES = {name: f"{name}: {t.rules.summary}" for name, t in TABLES.items() if t.banked and not t.rules.warning}
_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86_400, "w": 604_800}
_SPAN = re.compile(
    r"(\d{1,7}(?:\.\d+)?) ?(s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?|w(?:eeks?)?)"
)
_DELAY = re.compile(rf"(?:in )?(?:{_SPAN.pattern}(?:,? (?:and )?)?)+")


def read_delay(text: str) -> int:
    """Seconds, from such text as `5m` or `2 days 4 hours`."""
    words = " ".join(fold(text[:100]).strip(" .!").split())
    if not _DELAY.fullmatch(words):
        raise Unreadable(UserText(text), " is not a delay. Try `5m`, `1h 30m` or `2d 4h`.")
    seconds = round(sum(float(number) * _SECONDS[unit[0]] for number, unit in _SPAN.findall(words)))
    if not seconds:
        raise Unreadable("People need time to join. Try `5m`, and `/tournament start` when everyone is in.")
    return seconds


@command("tournament open")
async def open_tournament(
    ctx: Context,
    rules: Annotated[str | None, Option("The game. This channel's dice, if you leave this out", RULES)] = None,
    starts: Annotated[str, Option("How long from now, such as 5m or 2d 4h. 5m, if you leave this out")] = "5m",
    throws: Annotated[int, Option("How many throws. 20, if you leave this out", between=(5, 100))] = 20,
    entry: Annotated[
        int, Option("Chips to enter, which make the prizes. 0, if you leave this out", between=(0, 100))
    ] = 0,
    weekly: Annotated[bool, Option("Open it again every week")] = False,
) -> list[Message]:
    """Open a tournament in this channel

    Everyone starts with 1,000 tournament chips, and the most after the last throw wins. You are not in it until
    you join.
    """
    delay = read_delay(starts)
    return announce_tournament(
        await ctx.write(lambda draft: tournaments.open_tournament(draft, rules, delay, throws, entry, weekly))
    )


@command("tournament join")
async def join(ctx: Context) -> list[Message]:
    """Enter this channel's tournament

    You can still join until the third throw.
    """
    update = await ctx.write(tournaments.join)
    tournament = update.record.tournament
    held = f" Your entry of {tournament.entry:,} is held." if tournament.entry else ""
    if not update.tables:
        return _changed(
            ctx,
            update,
            (f"You are in!{held} You will be pinged when it starts, ", Timestamp(tournament.starts_at), "."),
        )
    told = Message([f"You are in!{held} Make a bet, and press Ready."], change=TableChange(TOURNAMENT))
    return [
        told,
        *announce(replace(ctx.source, on_table=False), ActionResult(list(update.tables), 0), "joins the tournament"),
    ]


@command("tournament leave")
async def leave(ctx: Context) -> list[Message]:
    """Leave this channel's tournament

    Before the start, your entry comes back. After it, the entry stays and you cannot join again.
    """
    return await ask_before_leaving(ctx, None, "quit-tournament") or await quit_tournament(ctx)


@button("quit-tournament")
async def quit_tournament(ctx: Context) -> list[Message]:
    update = await ctx.write(lambda draft: tournaments.leave(draft, tournaments.current(draft)))
    if update.tables:
        return announce(ctx.source, ActionResult(list(update.tables), 0), "leaves the tournament")
    return _changed(
        ctx, update, "You have left the tournament." + " Your entry is back." * bool(update.record.tournament.entry)
    )


def is_playing(draft: Draft, kind: str | None = None) -> bool:
    record = draft.tournament_at(kind) if kind else draft.tournament()
    return bool(record and record.play and record.play.table.is_seated(draft.request.member))


async def ask_before_leaving(ctx: Context, kind: str | None, confirm: str) -> list[Message]:
    """The question, if the member is on Discord and would leave a tournament that has started."""
    if ctx.request.local:
        return []
    record = await ctx.read(lambda draft: draft.tournament() if is_playing(draft, kind) else None)
    if not record:
        return []
    question = "Leave the tournament? You will finish below everyone who stays, and you cannot join it again."
    entry = f" Your entry of {record.tournament.entry:,} stays in the prizes." if record.tournament.entry else ""
    return confirmation(question + entry, "Leave it", confirm, *([kind] if kind else []))


def _changed(ctx: Context, update: TournamentUpdate, told: Line) -> list[Message]:
    if ctx.on_table and not ctx.on_private:
        return [replace(post(update.record), replaces=True), Message([told])]
    return [Message([told], change=TableChange(TOURNAMENT))]


@command("tournament start")
async def start(ctx: Context) -> list[Message]:
    """Start the tournament now

    For the member who opened it, or a manager.
    """
    return announce_tournament(await ctx.write(tournaments.start_early))


@command("tournament cancel")
async def cancel(ctx: Context) -> list[Message]:
    """Call the tournament off, and return the entries

    For a manager, or for the member who opened it until it starts. A weekly one does not open again.
    """
    return announce_tournament(await ctx.write(tournaments.cancel))


@command("tournament show")
async def show(ctx: Context) -> list[Message]:
    """See this channel's tournament: its entrants, or its standings"""

    def look(draft: Draft) -> Message:
        record = tournaments.current(draft)
        if record.play and (is_playing(draft) or not record.tournament.takes_entries):
            return live.table_message(view_of(draft, record.play))
        return replace(post(record), private=True)

    return [await ctx.read(look)]


@command("champions")
async def champions(ctx: Context) -> list[Message]:
    """Show the server's tournament winners, past seasons and records"""
    reader, guild = ctx.casino.reports(ctx.request.guild), ctx.request.guild
    records, waiting = await ctx.read(lambda draft: (draft.guild.records, draft.all_tournaments()))
    found = await reports.champions(reader, guild, EVENT, champion_text.SHOWN)
    coming = [record for record in waiting if not record.play and not record.interruption]
    following = min(coming, key=lambda record: record.tournament.starts_at, default=None)
    return [Message(champion_text.champions(found, records, following), private=False)]
