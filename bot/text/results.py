"""A throw or a spin, as the dealer works it: the call, the losers, the winners, and what moves."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from bot.casino.updates import HandSummary
from bot.text.lines import Line, Text, counted, signed, width, within
from bot.text.own_move import label, new_shooter
from bot.text.systems import endings
from data.records import Recap
from games.core.events import (
    Closed,
    Decided,
    Event,
    Forfeited,
    HandOver,
    HighDice,
    NewShooter,
    Placed,
    Result,
    Returned,
    SatOut,
    Travelled,
    Turn,
    nets,
)
from games.core.table import Table
from games.core.wording import Mention
from games.tournament.dealer import FORFEIT

BUDGET = 1000
NETS_BUDGET = 500
ENDINGS_BUDGET = 220
RETURNS_BUDGET = 80
MISSES_SHOWN = 3
FORFEITS = f"Forfeit, for having under {FORFEIT} up"
STAGES = ("Lost", FORFEITS, "Won", "Tied", "Returned", "Moved", "Off", "Systems bet")
_Dealt = Decided | Forfeited | Returned | Travelled | SatOut | Placed


def result(table: Table, events: Sequence[Event], balances: Mapping[int, int], budget: int = BUDGET) -> Text:
    last = net_line(nets(tuple(events)), balances)
    if not any(isinstance(event, HandOver) for event in events):
        last += [new_shooter(event) for event in events if isinstance(event, NewShooter)]
    last += endings(events, ENDINGS_BUDGET)
    room = budget - _length(last)
    if turns := [turn for event in events if isinstance(event, Result) for turn in event.turns]:
        calls = _round(table, turns, room - RETURNS_BUDGET)
        # Each turn has said who won, and the nets say how much.
        events = [event for event in events if not isinstance(event, Decided)]
    else:
        calls = _calls(table, events)
    return [*calls, *_stages(table, events, room - _length(calls)), *last]


def _length(text: Text) -> int:
    return sum(width(line) + 1 for line in text)


def recap(table: Table, last: Recap | None) -> Text:
    if not last:
        return [f"**{table.title}**"]
    shown, call, _ = last.worded(table)
    return [f"Last {table.verb}: **{shown}** {call}", *net_line(dict(last.nets), {})]


def hand_summary(summary: HandSummary) -> Text:
    hand = summary.hand
    whose = (Mention(hand.shooter), "'s hand") if hand.shooter else ("The hand",)
    points = f"{counted(hand.points_made, 'point')} made" if hand.points_made else "no point made"
    record = " **That is the server's longest hand!**" if summary.is_record else ""
    heading = ("🎲 ", *whose, f" is over: **{counted(hand.throws, 'throw')}**, {points}.{record}")
    return [heading, *net_line(summary.nets, {}, "For the whole hand")]


def _calls(table: Table, events: Sequence[Event]) -> Text:
    results = [event for event in events if isinstance(event, Result)]
    if closed := next((event for event in events if isinstance(event, Closed)), None):
        who = (Mention(closed.by), " **closes the table.**") if closed.by else ("**The table closes.**",)
        thrown = within(150, [table.layout.format_outcome(event.outcome) for event in results])
        return [(*who, *((" The dealer throws out the last bets: ", *thrown, ".") if results else ()))]
    rounds = [event for event in events if isinstance(event, HighDice)]
    return [f"**{table.layout.format_outcome(event.outcome)}** {event.call}" for event in results] + [
        (
            "**Tied, so again:** " if again else "**High dice:** ",
            *within(
                800 // len(rounds),
                [(Mention(m), f" {table.layout.format_outcome(outcome)}") for m, outcome in throws.throws],
                " · ",
            ),
        )
        for again, throws in enumerate(rounds)
    ]


def _round(table: Table, turns: list[Turn], room: int) -> Text:
    """Give each turn a line. Without room for that, later turns share one, with only the throws that counted."""
    first, *rest = lines = [_turn(table, turn) for turn in turns]
    if not rest or _length(lines) <= room:
        return lines
    brief = [(Mention(turn.member), f" **{table.layout.format_outcome(turn.outcomes[-1])}**") for turn in turns[1:]]
    return [first, within(room - _length([first]), brief, " · ")]


def _turn(table: Table, turn: Turn) -> Line:
    *misses, last = map(table.layout.format_outcome, turn.outcomes)
    missed = ", ".join(misses) if len(misses) <= MISSES_SHOWN else f"{len(misses):,} times"
    before = f"{missed} (no score), then " if misses else ""
    return Mention(turn.member), f" throws {before}**{last}**. {turn.call}"


def net_line(by_member: Mapping[int, int], balances: Mapping[int, int], heading: str = "Net") -> Text:
    items: Text = [
        (Mention(member), f" **{signed(net)}**" + (f" (has {balances[member]:,})" if member in balances else ""))
        for member, net in sorted(by_member.items(), key=lambda item: -item[1])
    ]
    return [(f"{heading}: ", *within(NETS_BUDGET, items, " · "))] if items else []


def _stages(table: Table, events: Sequence[Event], room: int) -> Text:
    stages: dict[str, dict[int, list[str]]] = {stage: defaultdict(list) for stage in STAGES}
    for event in events:
        if isinstance(event, _Dealt):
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
    """List one item for each bet, so that a budget can cut in anywhere."""
    items: Text = []
    for member, bets in members.items():
        first, *rest = [f"{bet}," for bet in bets[:-1]] + bets[-1:]
        items += [("· " if items else "", Mention(member), f" {first}"), *rest]
    return items


def _dealt(table: Table, event: _Dealt) -> tuple[str, str]:
    if isinstance(event, Forfeited):
        return FORFEITS, signed(event.winnings)
    if isinstance(event, Placed):
        return "Systems bet", f"{event.chips:,} on {label(table, event.spot)}"
    if isinstance(event, SatOut):
        return "Off", f"{event.spot} sits out"
    if isinstance(event, Travelled):
        return "Moved", f"{event.spot} {event.stake:,} to the {event.number}"
    name = "fade" if event.bettor else label(table, event.spot)
    if isinstance(event, Returned):
        return "Returned", f"{name} {event.paid:,}" + (" (odds were off)" if event.was_off else "")
    renewal = f" for {event.vig:,} vig" if event.vig else ""
    stays = f" (stays up{renewal})" if event.stays_up else ""
    if not event.net:
        return "Tied", f"{name}{stays}"
    return "Lost" if event.net < 0 else "Won", f"{name} {signed(event.net)}{stays}"
