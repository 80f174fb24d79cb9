"""From a move at a table to ledger entries, history, stats and the guild's records."""

from collections import defaultdict

from msgspec.structs import replace

from bot.casino.draft import Draft
from data.records import HOUSE, Record, Stats, TableKey, house_reason, table_account
from games.core.events import ChipEvent, Decided, Event, HandOver, Result
from games.core.move import Move
from games.core.table import Table
from games.tournament.dealer import Forfeited

BETS_IN_A_HISTORY_LINE = 4


def check_chips(before: Table, move: Move[Table]) -> None:
    """Fail unless the move's events account for every chip that came onto the table or left it.

    At a table with no house, they must also show that every chip won was lost by another member.
    """
    unexplained = move.table.stakes_since(before)
    for event in move.events:
        if isinstance(event, ChipEvent):
            unexplained[event.member] += event.paid - event.winnings
    if any(unexplained.values()):
        raise RuntimeError(f"a move would lose track of chips. By member: {dict(unexplained)}")
    if not before.banked and sum(move.winnings.values()) != 0:
        raise RuntimeError("a move would involve the house at a table that has none")


def book(draft: Draft, key: TableKey, move: Move[Table], reason: str) -> None:
    """Make one transfer for each member, and one for the house."""
    account, winnings = table_account(key.channel, key.kind), move.winnings
    if from_house := sum(winnings.values()):
        draft.transfer(HOUSE, account, from_house, house_reason(move.table.rules.name))
    for member, chips in move.transfers.items():
        draft.transfer(account, member, chips, reason)
        stored, net = draft.member(member), winnings[member]
        draft.save_member(replace(stored, staked=stored.staked + net - chips, winnings=stored.winnings + net))
    if move.has(Result) or any(winnings.values()):
        _record_winnings(draft, move)
        _record_hands(draft, move)


def _record_winnings(draft: Draft, move: Move[Table]) -> None:
    results = [event for event in move.events if isinstance(event, Result)]
    decided = defaultdict(list)
    for event in move.events:
        if isinstance(event, Decided):
            decided[event.member].append(event)
    for member, net in move.winnings.items():
        if net or member in decided:
            draft.changes.add_winnings(draft.guild.id, draft.now, member, net)
            draft.add_to_history(member, _describe(move.table, results, decided[member]), net)
            draft.update_profile(member, stats=_tally(draft.member(member).profile.stats, decided[member]))
            if (win := max((bet.net for bet in decided[member]), default=0)) > draft.guild.records.biggest_win.value:
                _set_record(draft, biggest_win=Record(win, member))


def _record_hands(draft: Draft, move: Move[Table]) -> None:
    for event in move.events:
        if isinstance(event, Result) and event.shooter:
            stats = draft.member(event.shooter).profile.stats
            if event.hand > stats.longest_hand:
                draft.update_profile(event.shooter, stats=replace(stats, longest_hand=event.hand))


def note_hand(draft: Draft, hand: HandOver) -> bool:
    """Keep the hand if it is the guild's longest. Returns whether it beat an earlier one."""
    longest = draft.guild.records.longest_hand.value
    if hand.throws <= longest or hand.shooter is None:
        return False
    _set_record(draft, longest_hand=Record(hand.throws, hand.shooter))
    return longest > 0


def _set_record(draft: Draft, **best: Record) -> None:
    draft.guild = replace(draft.guild, records=replace(draft.guild.records, **best))


def _describe(table: Table, results: list[Result], decided: list[Decided]) -> str:
    if not decided:
        return "vig"
    bets = [f"{'fade' if bet.bettor else bet.spot} {bet.net:+,}" for bet in decided[:BETS_IN_A_HISTORY_LINE]]
    more = f" and {len(decided) - len(bets)} more" if len(decided) > len(bets) else ""
    shown = table.layout.format_outcome(results[0].outcome) if len(results) == 1 else "thrown out"
    return f"{table.game} {shown}: {', '.join(bets)}{more}"


def _tally(stats: Stats, decided: list[Decided]) -> Stats:
    return replace(
        stats,
        won=stats.won + sum(bet.net > 0 for bet in decided),
        lost=stats.lost + sum(bet.net < 0 for bet in decided),
        wagered=stats.wagered + sum(bet.stake for bet in decided),
        best_win=max([stats.best_win, *(bet.net for bet in decided)]),
    )


def nets(events: tuple[Event, ...]) -> dict[int, int]:
    """Each member's net from the bets that were decided, and any forfeit."""
    found: dict[int, int] = defaultdict(int)
    for event in events:
        if isinstance(event, Decided | Forfeited):
            found[event.member] += event.winnings
    return found
