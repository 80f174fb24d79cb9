"""A throw or a spin, as the dealer works it: call, take, pay, place."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from bot.casino.table_play import nets
from bot.text.lines import Line, Text, signed, width, within
from bot.text.own_move import label, new_shooter
from data.records import Recap
from games.core.events import Closed, Decided, Event, HighDice, NewShooter, Result, Returned, SatOut, Travelled
from games.core.table import Table
from games.core.wording import Mention

BUDGET = 1080
NETS_BUDGET = 600
STAGES = ("Take", "Pay", "Back", "Place", "Off")


def result(table: Table, events: Sequence[Event], balances: Mapping[int, int], budget: int = BUDGET) -> Text:
    calls, last = _calls(table, events), _nets(nets(tuple(events)), balances)
    threw = [event.shooter for event in events if isinstance(event, Result)]
    last += [new_shooter(event) for event in events if isinstance(event, NewShooter) and event.member not in threw]
    room = budget - sum(width(line) + 1 for line in calls + last)
    return [*calls, *_stages(table, events, room), *last]


def recap(table: Table, last: Recap | None) -> Text:
    if not last:
        return [f"**{table.title}**"]
    return [f"Last {table.verb}: **{last.shown}** {last.call}", *_nets(dict(last.nets), {})]


def _calls(table: Table, events: Sequence[Event]) -> Text:
    results = [event for event in events if isinstance(event, Result)]
    if any(isinstance(event, Closed) for event in events):
        thrown = within(150, [table.layout.format_outcome(event.outcome) for event in results])
        return [
            ("**The table closes.**", *((" The dealer throws out the last bets: ", *thrown, ".") if results else ()))
        ]
    rounds = [event for event in events if isinstance(event, HighDice)]
    return [f"**{table.layout.format_outcome(event.outcome)}** {event.call}" for event in results] + [
        (
            "**Tied, so again:** " if again else "**High dice:** ",
            *within(
                900 // len(rounds),
                [(Mention(m), f" {table.layout.format_outcome(outcome)}") for m, outcome in throws.throws],
                " · ",
            ),
        )
        for again, throws in enumerate(rounds)
    ]


def _nets(by_member: Mapping[int, int], balances: Mapping[int, int]) -> Text:
    items: Text = [
        (Mention(member), f" **{signed(net)}**" + (f" (has {balances[member]:,})" if member in balances else ""))
        for member, net in sorted(by_member.items(), key=lambda item: -item[1])
    ]
    return [("Net: ", *within(NETS_BUDGET, items, " · "))] if items else []


def _stages(table: Table, events: Sequence[Event], room: int) -> Text:
    stages: dict[str, dict[int, list[str]]] = {stage: defaultdict(list) for stage in STAGES}
    for event in events:
        if isinstance(event, Decided | Returned | Travelled | SatOut):
            stage, words = _dealt(table, event)
            stages[stage][event.member].append(words)
    items = {stage: _by_member(members) for stage, members in stages.items() if members}
    lines: dict[str, Line] = {}
    # The shortest stages go first, so that what they do not use is left for the longest.
    for stage in sorted(items, key=lambda stage: len(items[stage])):
        heading = f"{stage}: "
        lines[stage] = (heading, *within(room // (len(items) - len(lines)) - len(heading) - 1, items[stage], " "))
        room -= width(lines[stage]) + 1
    return [lines[stage] for stage in items]


def _by_member(members: Mapping[int, list[str]]) -> Text:
    """One item for each bet, so that a budget can cut in anywhere."""
    items: Text = []
    for member, bets in members.items():
        first, *rest = [f"{bet}," for bet in bets[:-1]] + bets[-1:]
        items += [("· " if items else "", Mention(member), f" {first}"), *rest]
    return items


def _dealt(table: Table, event: Decided | Returned | Travelled | SatOut) -> tuple[str, str]:
    if isinstance(event, SatOut):
        return "Off", f"{event.spot} sits out"
    if isinstance(event, Travelled):
        return "Place", f"{event.spot} {event.stake:,} goes to the {event.number}"
    name = "fade" if event.bettor else label(table, event.spot)
    if isinstance(event, Returned):
        return "Back", f"{name} {event.paid:,}"
    renewal = f" for {event.vig:,} vig" if event.vig else ""
    stays = f" (stays up{renewal})" if event.stays_up else ""
    return "Take" if event.net < 0 else "Pay", f"{name} {signed(event.net) if event.net else 'pushes'}{stays}"
