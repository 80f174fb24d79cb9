"""A channel's tournament."""

from typing import Annotated

from msgspec.structs import replace

from bot.casino.actions import tournaments
from bot.casino.draft import Draft
from bot.casino.table_view import view_of
from bot.casino.updates import ActionResult, TournamentUpdate
from bot.commands.delays import read_delay
from bot.commands.registry import Context, Option, button, command
from bot.replies import live_table as live
from bot.replies.confirmation import confirmation
from bot.replies.message import Message, Private
from bot.replies.outcomes import announce, announce_tournament
from bot.replies.tournaments import POST_CHANGED, post
from bot.text.lines import Line
from games.catalogue import TABLES
from games.core.wording import Timestamp
from games.tournament.conditions import can_host

RULES = {name: f"{name}: {t.rules.summary}" for name, t in TABLES.items() if can_host(t)}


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
    entry = f" Your entry of {tournament.entry:,} is held." if tournament.entry else ""
    if not update.tables:
        return _changed(
            ctx,
            update,
            (f"You are in!{entry} You will be pinged when it starts, ", Timestamp(tournament.starts_at), "."),
        )
    told = Private([f"You are in!{entry} Make a bet, and press Ready."])
    return [
        told,
        POST_CHANGED,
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


async def ask_before_leaving(ctx: Context, kind: str | None, confirm: str) -> list[Message]:
    """Ask first, if the member is on Discord and would leave a tournament that has started."""
    table, record = await ctx.read(lambda draft: (tournaments.own_table(draft), draft.tournament()))
    if ctx.request.local or not (table and record and kind in (None, table.kind)):
        return []
    question = "Leave the tournament? You will finish below everyone who stays, and you cannot join it again."
    entry = f" Your entry of {record.tournament.entry:,} stays in the prizes." if record.tournament.entry else ""
    return confirmation(question + entry, "Leave it", confirm, *([kind] if kind else []))


def _changed(ctx: Context, update: TournamentUpdate, told: Line) -> list[Message]:
    if ctx.on_table and not ctx.on_private:
        return [replace(post(update.record), replaces=True), Private([told])]
    return [Private([told]), POST_CHANGED]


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
        if record.table_record and (tournaments.own_table(draft) or not record.tournament.takes_entries):
            return live.table_message(view_of(draft, record.table_record)).in_private()
        return post(record).in_private()

    return [await ctx.read(look)]
