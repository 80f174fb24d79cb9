"""Keeping a member's stats for the season."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from bot.casino.draft import Draft
from bot.casino.luck import expected_winnings
from data.records import Stats
from games.core.bets import FADE
from games.core.events import ChipEvent, Decided, Result
from games.core.move import Move
from games.core.table import Table
from games.craps.bets import craps_spots
from games.craps.rules import BOX_BETS, FLATS, ODDS, RUNS, Family
from games.craps.table import CrapsTable
from games.dice.point import PointTable
from games.dice.two_dice import THROWS, TOTALS

# These kinds of bet are stored. At any other game, the kind is the game.
CRAPS_KINDS = {
    **dict.fromkeys(FLATS, "line"),
    **dict.fromkeys(ODDS, "odds"),
    **dict.fromkeys((*BOX_BETS, Family.BIG), "numbers"),
    **dict.fromkeys(RUNS, "runs"),
    Family.FIELD: "field",
    Family.HARDWAY: "hardways",
    Family.PROPOSITION: "props",
}


def note_move(draft: Draft, before: Table, move: Move[Table]) -> None:
    """Count a move's throws, and its nets beside what they should have been."""
    nets: dict[int, dict[str, int]] = defaultdict(lambda: defaultdict(int))
    for event in move.events:
        if isinstance(event, Result) and event.shooter and isinstance(move.table, PointTable):
            _note_throw(draft, event.shooter, event)
        elif isinstance(event, ChipEvent) and (event.winnings or isinstance(event, Decided)):
            nets[event.member][_kind(move.table, event)] += event.winnings
    expected = expected_winnings(before, move)
    for member in dict.fromkeys((*nets, *expected)):
        if member in nets or expected[member]:
            note_nets(draft, member, nets[member], expected[member])


def note_nets(draft: Draft, member: int, nets: Mapping[str, int], expected: float) -> None:
    stats = _started(draft, member)
    totals = stats.nets | {kind: stats.nets.get(kind, 0) + net for kind, net in nets.items()}
    draft.update_profile(member, stats=replace(stats, nets=totals, expected=round(stats.expected + expected, 6)))


def note_decided(draft: Draft, member: int, decided: Sequence[Decided]) -> None:
    stats = draft.member(member).profile.stats
    tally = replace(
        stats,
        won=stats.won + sum(bet.net > 0 for bet in decided),
        lost=stats.lost + sum(bet.net < 0 for bet in decided),
        wagered=stats.wagered + sum(bet.stake for bet in decided),
        best_win=max([stats.best_win, *(bet.net for bet in decided)]),
    )
    draft.update_profile(member, stats=tally)


def _note_throw(draft: Draft, shooter: int, result: Result) -> None:
    stats = _started(draft, shooter)
    throws = list(stats.throws or [0] * len(TOTALS))
    throws[TOTALS.index(THROWS[result.outcome].total)] += 1
    longest = max(stats.longest_hand, result.hand)
    draft.update_profile(shooter, stats=replace(stats, throws=tuple(throws), longest_hand=longest))


def _started(draft: Draft, member: int) -> Stats:
    stats = draft.member(member).profile.stats
    return stats if stats.since else replace(stats, since=int(draft.now))


def _kind(table: Table, event: ChipEvent) -> str:
    if not isinstance(table, CrapsTable):
        return table.game
    if isinstance(event, Decided) and event.bettor:
        return FADE
    # Any point will do: it only has to put the line's odds on the layout.
    return CRAPS_KINDS[craps_spots(table.rules, table.rules.points[0])[event.spot].family]
