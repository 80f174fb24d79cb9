"""One command's play at one table: the rules' moves, turned into ledger entries and a new record."""

from collections import defaultdict
from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from bot.casino.draft import Draft
from data.records import HOUSE, GuildSettings, Recap, RevealedSeed, Seed, Stats, TableRecord, table_account
from games import fairness
from games.actions import dealer
from games.core.events import Closed, Decided, Event, HighDice, NewShooter, Result
from games.core.move import Move
from games.core.table import Table

BETS_IN_A_HISTORY_LINE = 4
# After these, the buttons that were showing are stale.
_MOVE_ON = (Result, HighDice, Closed)


class TableUpdate(Struct, frozen=True):
    """A committed outcome. Whoever receives one must show it in the table's channel."""

    record: TableRecord
    before: TableRecord
    events: tuple[Event, ...]
    settings: GuildSettings
    # Of the members whose bets were decided.
    balances: dict[int, int]
    # The hash of the seed that was in use, if the channel has not seen it yet.
    first_hash: str | None
    # The seed that this play has spent. The record has the next one.
    revealed: RevealedSeed | None

    @property
    def moved_on(self) -> bool:
        return self.record.throw != self.before.throw


class TablePlay:
    def __init__(self, draft: Draft, kind: str, channel: int | None = None) -> None:
        self._draft = draft
        self._before = self._record = draft.record(kind, channel)
        self._seed = self._record.seed
        self.move: Move[Table] = Move(self._record.table)
        if self._seed.run != draft.seeds.run:
            # A restored backup would otherwise replay results that the channel has already seen.
            self._replace_seed()

    @property
    def table(self) -> Table:
        return self.move.table

    @property
    def has_drawn(self) -> bool:
        return bool(self._seed.results)

    def apply(self, move: Move[Table]) -> None:
        self.move = self.move.then(move)

    def draw(self) -> int:
        outcome = self._draft.seeds.queued(self.table)
        if outcome is None:
            outcome = fairness.result(self._seed.secret, len(self._seed.results), self.table.layout.outcomes)
            self._seed = replace(self._seed, results=(*self._seed.results, outcome))
        return outcome

    def reopen(self, table: Table) -> None:
        """Put another table in the place of an empty one."""
        if self._seed.results:
            self._replace_seed()
        self._record = replace(self._record, throw=self._record.throw + 1, rules_chosen=True, recap=None)
        self.move = Move(table.restart_clocks(self._draft.now))

    def finish(self, reason: str) -> TableUpdate:
        """Make any throw that is now due, and save. The caller shows the outcome in the channel."""
        if self.table.due is not None:
            self.apply(dealer.proceed(self.table, self._draft.conditions, self.draw))
        first_hash = None if self._seed.hash_shown else fairness.seed_hash(self._seed.secret)
        if first_hash:
            self._seed = replace(self._seed, hash_shown=True)
        revealed = self._replace_seed() if self._game_is_over() else None
        if revealed:
            self._seed = replace(self._seed, hash_shown=True)
        record, events = self._save(reason), self.move.events
        balances = {member: self._draft.member(member).balance for member in nets(events)}
        return TableUpdate(record, self._before, events, self._draft.settings, balances, first_hash, revealed)

    def finish_quietly(self, reason: str) -> TableRecord:
        """Save, when the channel will be told nothing."""
        if self._game_is_over():
            self._replace_seed()
        return self._save(reason)

    def _game_is_over(self) -> bool:
        for event in self.move.events:
            if isinstance(event, NewShooter) and (event.passed or self.has_drawn):
                return True
            if isinstance(event, Closed) or (
                isinstance(event, Result) and len(self._seed.results) == self.table.results_to_a_seed
            ):
                return True
        return False

    def _replace_seed(self) -> RevealedSeed:
        spent: Seed = self._seed
        revealed = RevealedSeed(self._draft.now, self._before.table.rules.name, spent.secret, spent.results)
        if spent.hash_shown or spent.results:
            self._draft.changes.add_seed(self._record.key, revealed)
        self._seed = self._draft.seeds.new_seed()
        return revealed

    def _save(self, reason: str) -> TableRecord:
        table, results, closed, moved_on = self.table, [], False, False
        for event in self.move.events:
            if isinstance(event, Result):
                results.append(event)
            closed |= isinstance(event, Closed)
            moved_on |= isinstance(event, _MOVE_ON) or (isinstance(event, NewShooter) and event.passed)
        self._book(reason if closed or not results else table.verb, results)
        record = replace(self._record, table=table, seed=self._seed)
        if moved_on:
            record = replace(record, throw=record.throw + 1, recap=self._recap(results, closed))
        self._draft.save_table(record)
        self._draft.deadlines[record.key] = dealer.deadline(table, self._draft.settings.pace)
        return record

    def _recap(self, results: list[Result], closed: bool) -> Recap | None:
        if not results:
            return None
        call = "The table closed, and the dealer threw out the last bets." if closed else results[-1].call
        return Recap(self.table.layout.format_outcome(results[-1].outcome), call, tuple(nets(self.move.events).items()))

    def _book(self, reason: str, results: list[Result]) -> None:
        """One transfer for each member, and one for the house."""
        draft, key = self._draft, self._record.key
        transfers, winnings = self.move.transfers, self.move.winnings
        expected, after = dict(self._before.table.stakes), self.table.stakes
        for member, chips in transfers.items():
            expected[member] = expected.get(member, 0) + winnings[member] - chips
        if after != {member: chips for member, chips in expected.items() if chips}:
            raise RuntimeError(f"{reason} at {key} would lose track of chips: {after} in place of {expected}")

        account = table_account(key.channel, key.kind)
        draft.transfer(HOUSE, account, sum(winnings.values()), reason)
        for member, chips in transfers.items():
            draft.transfer(account, member, chips, reason)
            stored, net = draft.member(member), winnings[member]
            draft.save_member(replace(stored, staked=stored.staked + net - chips, winnings=stored.winnings + net))
        if results or any(winnings.values()):
            self._keep_records(results, winnings)

    def _keep_records(self, results: list[Result], winnings: Mapping[int, int]) -> None:
        """History, leaderboards and stats."""
        draft, key = self._draft, self._record.key
        decided = defaultdict(list)
        for event in self.move.events:
            if isinstance(event, Decided):
                decided[event.member].append(event)
        for member, net in winnings.items():
            if net or member in decided:
                draft.changes.add_winnings(key.guild, draft.now, member, net)
                draft.add_to_history(member, self._describe(results, decided[member]), net)
                draft.update_profile(member, stats=_tally(draft.member(member).profile.stats, decided[member]))
        for result in results:
            if result.shooter and result.hand > (stats := draft.member(result.shooter).profile.stats).longest_hand:
                draft.update_profile(result.shooter, stats=replace(stats, longest_hand=result.hand))

    def _describe(self, results: list[Result], decided: list[Decided]) -> str:
        if not decided:
            return "vig"
        bets = [f"{'fade' if bet.bettor else bet.spot} {bet.net:+,}" for bet in decided[:BETS_IN_A_HISTORY_LINE]]
        more = f" and {len(decided) - len(bets)} more" if len(decided) > len(bets) else ""
        shown = self.table.layout.format_outcome(results[0].outcome) if len(results) == 1 else "thrown out"
        return f"{self.table.game} {shown}: {', '.join(bets)}{more}"


def nets(events: tuple[Event, ...]) -> dict[int, int]:
    """Each member's net from the bets that were decided."""
    found: dict[int, int] = defaultdict(int)
    for event in events:
        if isinstance(event, Decided):
            found[event.member] += event.winnings
    return found


def _tally(stats: Stats, decided: list[Decided]) -> Stats:
    return replace(
        stats,
        won=stats.won + sum(bet.net > 0 for bet in decided),
        lost=stats.lost + sum(bet.net < 0 for bet in decided),
        wagered=stats.wagered + sum(bet.stake for bet in decided),
        best_win=max([stats.best_win, *(bet.net for bet in decided)]),
    )
