"""Betting systems that the dealer plays for a member."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated

from msgspec.structs import replace

from bot.casino.actions import macros, systems, tournaments
from bot.casino.draft import Draft
from bot.commands.autocomplete import MAX_SUGGESTION_LENGTH
from bot.commands.registry import Context, Option, button, command
from bot.replies.message import ActionRow, Button, Menu, Message, Private, Public, is_table
from bot.replies.outcomes import announce
from bot.text import own_move
from bot.text import systems as system_text
from bot.text.lines import Text, width
from data.records import Macro
from games.core.errors import Refusal
from games.core.events import SystemEnded
from games.core.table import Table
from games.core.wording import SMALL_PRINT, UserText
from games.systems.named import NAMED, Named
from games.systems.reading import read_system
from games.systems.running import Interruption

# Past this, a system's line gets a message of its own.
LONG_LINE = 1500
# Parts a suggestion's name from its line. A client may send the whole label, so what follows is dropped on reading.
_BEFORE_LINE = " = "


def suggest_systems(draft: Draft, typed: str) -> dict[str, str]:
    """Suggest systems. What has been typed comes first, if it is a system, so that Enter never changes it."""
    lines = {own.name: own.wagers[0] for own in draft.me.profile.systems} | {named.name: named.line for named in NAMED}
    found = {name: lines[name] for name in lines if macros.key(typed) in macros.key(name)}
    if len(typed) > MAX_SUGGESTION_LENGTH:
        return {}
    with suppress(Refusal):
        system = read_system(systems.expand(draft, typed), [table for table in draft.tables().values() if table.banked])
        found = {typed.strip(): system.line} | found
    labels = {name: name if macros.key(name) == line else f"{name}{_BEFORE_LINE}{line}" for name, line in found.items()}
    return {name: _fitted(label, name) for name, label in labels.items()}


def _fitted(label: str, name: str) -> str:
    if len(label) <= MAX_SUGGESTION_LENGTH:
        return label
    return label[: MAX_SUGGESTION_LENGTH - 1] + "…" if len(name) + 5 < MAX_SUGGESTION_LENGTH else name


def without_preview(text: str) -> str:
    return text.partition(_BEFORE_LINE)[0]


def _own_systems(draft: Draft, typed: str) -> dict[str, str]:
    return {own.name: own.name for own in draft.me.profile.systems if macros.key(typed) in macros.key(own.name)}


@command("system start")
async def start_system(
    ctx: Context, system: Annotated[str, Option("A name, such as iron cross, or a line", suggest=suggest_systems)]
) -> list[Message]:
    """Have the dealer make your bets for you

    Name a system, such as `iron cross` or `martingale 5x on pass`, or type its line. You have one at each table.
    """
    tables = await ctx.read(lambda draft: draft.tables())
    started, result = await ctx.write(lambda draft: systems.start(draft, without_preview(system)))
    messages = announce(ctx.source, result, ("starts ", *system_text.name_of(started.name)))
    note: Text = [f"{SMALL_PRINT}`{started.line}`"]
    note += [
        f"{SMALL_PRINT}That has opened the {started.kind}. To play it at the {table.kind}, start `{there}`."
        for table in tables.values()
        if table.is_open and table.banked and not tables[started.kind].is_open
        if (there := systems.variant_for(started, table))
    ]
    stop = [Button("Stop my system", "stop-system", (started.kind,))]
    first, [update] = messages[0], result.updates
    if not isinstance(first, Private | Public) or is_table(first) or sum(map(width, note + first.text)) > LONG_LINE:
        earlier = [e for e in update.events if isinstance(e, SystemEnded) and e.why == Interruption.REPLACED]
        ended = system_text.endings(earlier, own_move.BUDGET, update.record.table)
        return [*messages, Private([("You are on ", *system_text.name_of(started.name), "."), *note, *ended], [stop])]
    return [replace(first, text=[first.text[0], *note, *first.text[1:]], rows=[*first.rows, stop]), *messages[1:]]


@command("system stop")
async def stop_system(ctx: Context) -> list[Message]:
    """Stop your system

    Every bet stays as it is.
    """
    return announce(ctx.source, await ctx.write(systems.stop))


@button("stop-system")
async def stop_at_table(ctx: Context, kind: str) -> list[Message]:
    return announce(ctx.source, await ctx.write(lambda draft: systems.stop(draft, kind)))


@command("system show")
async def show_system(ctx: Context) -> list[Message]:
    """See the system that you are on, and how it is doing"""
    found = await ctx.read(systems.running_here)
    if not found:
        return [Private(["You have no system running here."], [[Button("Choose one…", "system list")]])]
    text = [line for table, system in found for line in system_text.running(table, system)]
    label = "Stop my system" if len(found) == 1 else "Stop it at the {}"
    return [Private(text, [[Button(label.format(table.kind), "stop-system", (table.kind,)) for table, _ in found]])]


@command("system list")
async def list_systems(ctx: Context) -> list[Message]:
    """See the named systems, and your own"""

    def look(draft: Draft) -> Message:
        saved, playing = draft.me.profile.systems, tournaments.own_table(draft)
        tables = [playing] if playing else list(draft.tables().values())
        return Private(system_text.catalogue(saved), _menus(saved, tables))

    return [await ctx.read(look)]


@button("system-panel")
async def system_panel(ctx: Context, kind: str) -> list[Message]:
    saved, table = await ctx.read(lambda draft: (draft.me.profile.systems, draft.tables()[kind]))
    seat, menus = table.seat_of(ctx.request.member), _menus(saved, [table])
    if seat and seat.system:
        stop = [Button("Stop my system", "stop-system", (kind,), style="danger")]
        return [Private(system_text.running(table, seat.system), [stop, *menus])]
    text = "Choose a system, and the dealer makes its bets for you until you stop it. None beats the house."
    return [Private([text], menus)]


def _menus(saved: Sequence[Macro], tables: list[Table]) -> list[ActionRow]:
    """List the systems that can be played at these tables."""
    banked = [table for table in tables if table.banked]
    in_play = [table for table in banked if table.is_open]
    named = [
        (found, each.summary)
        for each in NAMED
        if (found := _playable_name(each, in_play) or _playable_name(each, banked))
    ]
    own = [(each.name, each.wagers[0]) for each in saved if _is_playable(each.wagers[0], banked)]
    return [
        Menu(
            prompt, [Button(name[0].upper() + name[1:], "system start", (name,), detail=about) for name, about in some]
        )
        for prompt, some in (("Start a system…", named), ("Start one of yours…", own))
        if some
    ]


def _playable_name(named: Named, tables: list[Table]) -> str | None:
    """Name a system for this table. Away from the wheel, a progression goes on the table's first bet."""
    names = [named.name, *(f"{named.name} on {table.layout.first_bet}" for table in tables if named.is_progression)]
    return next((name for name in names if _is_playable(name, tables)), None)


def _is_playable(text: str, tables: list[Table]) -> bool:
    with suppress(Refusal):
        return bool(tables and read_system(text, tables))
    return False


@command("system save")
async def save_system(
    ctx: Context,
    name: Annotated[str, Option("What to call it")],
    line: Annotated[str, Option("Such as: pass 10, odds max; stop at +200")],
) -> list[Message]:
    """Save a system of your own under a name

    Then `/system start` and `/lab` take the name.
    """
    saved = await ctx.write(lambda draft: systems.save(draft, name, line))
    text: Text = [("Saved ", UserText(saved.name), f": `{saved.wagers[0]}`")]
    return [Private(text, [[Button("Start it", "system start", (saved.name,))]])]


@command("system delete")
async def delete_system(ctx: Context, name: Annotated[str, Option("Which one", suggest=_own_systems)]) -> list[Message]:
    """Delete a system of your own"""
    await ctx.write(lambda draft: systems.delete(draft, name))
    return [Private([("Deleted ", UserText(name), ".")])]
