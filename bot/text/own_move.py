"""A member's own move, in one short line."""

from collections.abc import Sequence

from bot.text.lines import Line, Text, joined, within
from bot.text.systems import endings
from games.core.chips import round_up
from games.core.events import Countdown, Displaced, Event, NewShooter, Offered, Placed, Returned, Skipped
from games.core.table import Table
from games.core.wording import SMALL_PRINT, Mention, Timestamp

BUDGET = 350


def move(table: Table, member: int, events: Sequence[Event], balance: str, did: Line = "") -> Text:
    """Tell a member's move. `balance` says what they have now. `did` adds what no event shows, such as "is ready"."""
    placed = [event for event in events if isinstance(event, Placed)]
    # Each bet is looked up, which on a crowded table would hold the event loop.
    own = table.only(member) if len(placed) > 1 else table
    deeds: Text = [("bets ", *within(BUDGET, [_placed(own, event) for event in placed]))] if placed else []
    sentences, small_print = Text(), _rounding(table, placed) + _dear_vig(placed)
    if len(placed) < len(events):
        deeds += _other_deeds(member, events)
        did = did or _dice_moved(events)
        sentences, small_print = _consequences(table, member, events), _skipped(events) + small_print
    if did or deeds:
        opening = (Mention(member), " ", *joined([did, *deeds] if did else deeds, " and "), ".")
        sentences = [(*opening, " ", balance) if balance and deeds else opening, *sentences]
    return [joined(sentences, " "), *small_print] if sentences else []


def _other_deeds(member: int, events: Sequence[Event]) -> Text:
    """Tell the member's fades, or what they took back. An offer that replaces an earlier one speaks for both."""
    if offers := [_offered(event) for event in events if isinstance(event, Offered)]:
        return offers
    own = [_returned(event) for event in events if isinstance(event, Returned) and event.member == member]
    return [("takes back ", *within(BUDGET, own))] if own else []


def _dice_moved(events: Sequence[Event]) -> str:
    passed = [event for event in events if isinstance(event, NewShooter) and event.passed]
    return f"moves {passed[0].has} on from an idle player" if passed else ""


def _consequences(table: Table, member: int, events: Sequence[Event]) -> Text:
    others = [(Mention(e.member), f" {_returned(e)}") for e in events if isinstance(e, Returned) and e.member != member]
    sentences: Text = [("Returned: ", *within(BUDGET // 2, others), ".")] if others else []
    sentences += _displaced([event for event in events if isinstance(event, Displaced)])
    sentences += endings(events, BUDGET, table)
    return sentences + [new_shooter(event) for event in events if isinstance(event, NewShooter)]


def new_shooter(event: NewShooter) -> Line:
    return Mention(event.member), f" has {event.has}."


def countdown(table: Table, event: Countdown) -> Line:
    waiting = within(BUDGET // 3, [(Mention(member),) for member in event.waiting_for])
    verb = "presses" if len(event.waiting_for) == 1 else "press"
    return (
        f"⏳ **Last bets!** The {table.verb} comes ",
        Timestamp(event.until),
        ", or when ",
        *waiting,
        f" {verb} Ready.",
    )


def label(table: Table, name: str) -> str:
    """Return a spot's label, or its name if it has left the layout, as odds on the line do with the point."""
    spot = table.spots.get(name)
    return spot.label if spot else name


def _placed(table: Table, event: Placed) -> str:
    spot, extras = table.spots.get(event.spot), []
    if event.vig:
        extras.append(f"{event.vig:,} vig")
    if event.total != event.chips:
        extras.append(f"now {event.total:,}")
    if spot and table.can_be_off(spot) and (bet := table.bet_on(event.member, spot)) and not table.is_working(bet):
        extras.append("off for this throw")
    words = f"**{event.chips:,}** on {label(table, event.spot)}"
    return f"{words} ({', '.join(extras)})" if extras else words


def _displaced(events: list[Displaced]) -> Text:
    if not events:
        return []
    members = within(BUDGET // 2, [(Mention(event.member),) for event in events])
    return [(*members, ": ", Mention(events[0].by), " has the whole bet, so your fade comes back at the throw.")]


def _offered(event: Offered) -> Line:
    risk = f", putting up {event.stake:,}" if event.stake != event.cover else ""
    return (
        f"fades {'all ' if event.whole else ''}**{event.cover:,}** of ",
        Mention(event.bettor),
        f"'s {event.spot}{risk}",
    )


def _returned(event: Returned) -> str:
    vig = f" (and {event.vig:,} vig)" if event.vig else ""
    return f"{event.chips:,} from {'a fade' if event.bettor else event.spot}{vig}"


def _skipped(events: Sequence[Event]) -> Text:
    skipped = [(f"{e.spot} {e.stake:,} (", *e.reason, ")") for e in events if isinstance(e, Skipped)]
    return [(f"{SMALL_PRINT}Skipped: ", *within(BUDGET, skipped))] if skipped else []


def _rounding(table: Table, placed: list[Placed]) -> Text:
    for event in placed:
        spot = table.spots.get(event.spot)
        if spot and event.total % spot.proper:
            proper = round_up(event.total, spot.proper)
            advice = f"pays in full only on multiples of {spot.proper}, such as {proper:,}"
            return [f"{SMALL_PRINT}{spot.name.capitalize()} {advice}."]
    return []


def _dear_vig(placed: list[Placed]) -> Text:
    for event in placed:
        if event.vig * 10 > event.total:
            return [
                f"{SMALL_PRINT}The vig is at least 1, which is over a tenth of this bet. It costs less on a bigger one."
            ]
    return []
