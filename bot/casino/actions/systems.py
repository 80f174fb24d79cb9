"""Starting and stopping a betting system, and a member's saved ones."""

import dataclasses
from collections.abc import Iterable
from contextlib import suppress

from bot.casino.actions import macros, tournaments
from bot.casino.actions.guards import require_play_here
from bot.casino.actions.tables import accept
from bot.casino.draft import Draft
from bot.casino.plays import play_at
from bot.casino.seeds import Accepted
from bot.casino.updates import ActionResult
from data.records import Macro
from games.actions.bet import unaffordable
from games.catalogue import DEFAULTS, TABLES
from games.core.errors import MAX_ARGUMENT, Ambiguous, Illegal, Redirect, Refusal, Unreadable
from games.core.events import SystemEnded
from games.core.seats import RunningSystem
from games.core.table import Table
from games.core.wording import UserText
from games.systems import running
from games.systems.reading import Misspelt, find_named, read_system
from games.systems.system import System


def expand(draft: Draft, text: str) -> str:
    """The line that the member saved under this name, or else the text itself."""
    saved = _find(draft, text)
    return saved.wagers[0] if saved else text


def start(draft: Draft, text: str) -> Accepted[tuple[System, ActionResult]]:
    require_play_here(draft)
    tables = draft.tables()
    system = _read(expand(draft, text), [table for table in tables.values() if table.banked], tables.values())
    if saved := _find(draft, text):
        system = dataclasses.replace(system, name=saved.name)
    elif (table := tournaments.own_table(draft)) and (there := variant_for(system, table)):
        reason = f"{system.name} bets your own chips at the {system.kind}. For the tournament, play `{there}`."
        raise Redirect(reason[0].upper() + reason[1:], command="system start", args=[there])
    play = play_at(draft, system.kind)
    play.start_system(system)
    for event in play.move.events:
        if isinstance(event, SystemEnded) and event.needed:
            actor = draft.actor_at(system.kind)
            raise unaffordable(actor, event.needed, actor.balance)
    return accept(draft, [play], "bet", play.actor.balance).then(lambda result: (system, result))


def variant_for(system: System, table: Table) -> str | None:
    """What to type to play a progression at this table, if it was given no bet and so is for another."""
    named = find_named(system.name)
    if not (named and named.is_progression) or " on " in system.name or system.kind == table.kind:
        return None
    return f"{system.name} on {table.layout.first_bet}"


def _read(line: str, banked: list[Table], tables: Iterable[Table]) -> System:
    """A system that is for a table with a house is told so, where the channel's table has none."""
    try:
        return read_system(line, banked)
    except Refusal as refusal:
        if isinstance(refusal, Misspelt) and len(refusal.meant) <= MAX_ARGUMENT:
            raise Redirect(*refusal.reason, command="system start", args=[refusal.meant]) from None
        for table in tables:
            if not table.banked and table.is_open:
                with suppress(Unreadable, Ambiguous):
                    read_system(line, [TABLES[DEFAULTS[table.kind]]])
                    raise Illegal(f"{table.title} has no house, so the dealer plays no system here.") from None
        raise


def stop(draft: Draft, kind: str | None = None) -> Accepted[ActionResult]:
    """With no kind, at both of the channel's tables."""
    plays = []
    for found, _ in running_here(draft):
        if kind in (None, found.kind):
            play = play_at(draft, found.kind)
            play.apply(running.stop(play.table, draft.request.member))
            plays.append(play)
    if not plays:
        raise Illegal("You have no system running here. `/system list` has some to try.")
    return accept(draft, plays, "bet")


def running_here(draft: Draft) -> list[tuple[Table, RunningSystem]]:
    seats = ((table, table.seat_of(draft.request.member)) for table in draft.tables().values())
    return [(table, seat.system) for table, seat in seats if seat and seat.system]


def secret_endings(draft: Draft, kind: str) -> list[SystemEnded]:
    """The member's own, at a tournament's table before its last throw."""
    record = draft.tournament_at(kind)
    return [ending for ending in record.secret_endings if ending.member == draft.request.member] if record else []


def save(draft: Draft, name: str, text: str) -> Macro:
    name = " ".join(name.split())
    _check_name(name)
    others = _without(draft, name)
    if len(others) >= macros.MAX_MACROS:
        raise Illegal(f"You have {macros.MAX_MACROS} systems, the most allowed. `/system delete` one first.")
    # A saved system outlives the table that happens to be open.
    tables = [table if table.banked else TABLES[DEFAULTS[kind]] for kind, table in draft.tables().items()]
    saved = Macro(name, (read_system(expand(draft, text), tables).line,))
    draft.update_profile(draft.request.member, systems=(*others, saved))
    return saved


def delete(draft: Draft, name: str) -> None:
    if not _find(draft, name):
        raise Illegal("You have no system called ", UserText(name), ". `/system list` shows yours.")
    draft.update_profile(draft.request.member, systems=_without(draft, name))


def _find(draft: Draft, name: str) -> Macro | None:
    return next((saved for saved in draft.me.profile.systems if macros.key(saved.name) == macros.key(name)), None)


def _without(draft: Draft, name: str) -> tuple[Macro, ...]:
    return tuple(saved for saved in draft.me.profile.systems if macros.key(saved.name) != macros.key(name))


def _check_name(name: str) -> None:
    if not macros.key(name) or len(name) > macros.MAX_NAME_LENGTH or not name.isprintable():
        raise Unreadable(f"A system's name takes 1 to {macros.MAX_NAME_LENGTH} characters.")
    if set(name) & set(";:,|") or "vs" in macros.key(name).split():
        raise Unreadable("A system's name cannot hold `;`, `:`, `,`, `|` or `vs`.")
    try:
        taken = find_named(name) or read_system(name, [TABLES[usual] for usual in DEFAULTS.values()])
    except Refusal:
        return
    if taken:
        raise Illegal(UserText(name), " already means a system. Choose another name.")
