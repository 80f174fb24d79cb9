"""One command's play at one table: the rules' moves, turned into ledger entries and a new record."""

from math import inf

from msgspec.structs import replace

from bot.casino import bookkeeping
from bot.casino.bookkeeping import nets
from bot.casino.draft import Draft
from bot.casino.seeds import ResultSource
from bot.casino.table_view import TableView, view_of
from bot.casino.updates import HandSummary, TableUpdate
from data.records import (
    Recap,
    RevealedSeed,
    Seed,
    TableRecord,
)
from games import fairness
from games.actions import dealer
from games.core.events import ChipEvent, Closed, Decided, Event, HandOver, HighDice, NewShooter, Result
from games.core.move import Actor, Draw, Move
from games.core.table import Table
from games.systems import running
from games.systems.system import System


class TablePlay:
    """Begin one with `play_at`, which knows whether a tournament has the table."""

    def __init__(self, draft: Draft, record: TableRecord) -> None:
        self.conditions = draft.conditions
        self._draft = draft
        self._before = self._record = record
        self._seed = record.seed
        self.key = record.key
        self.move: Move[Table] = Move(record.table)
        # What has happened that the table's systems have yet to take in.
        self._unseen: list[Event] = []
        self._hand: HandSummary | None = None
        self._closing_nets: dict[int, int] | None = None
        if self._seed.run != draft.seeds.run:
            # A restored backup would otherwise replay results that the channel has already seen.
            self._replace_seed()

    @property
    def table(self) -> Table:
        return self.move.table

    @property
    def actor(self) -> Actor:
        """The member who is playing, with their chips as the play has left them so far."""
        return self._draft.actor_at(self.key.kind).after(self.move)

    @property
    def has_drawn(self) -> bool:
        return bool(self._seed.results)

    def apply(self, move: Move[Table]) -> None:
        self._extend(move)
        self._unseen += move.events

    def start_system(self, system: System) -> None:
        # A system counts its own bets, so it is not told of them.
        self._extend(running.start(self.table, self.actor, system))

    def request_throw(self) -> None:
        self.apply(dealer.request_throw(self.table, self.actor))

    def drawing(self, results: ResultSource) -> Draw:
        """Return what the rules call for each result from this table's seed."""

        def draw() -> int:
            outcome, self._seed = results.for_table(self._seed, self.table)
            return outcome

        return draw

    def reopen(self, table: Table) -> None:
        """Put another table in the place of an empty one."""
        if self._seed.results:
            self._replace_seed()
        self._record = TableRecord(self.key, table, self._seed, self._record.throw + 1, rules_chosen=True)
        self.move = Move(table.restart_clocks(self._draft.now), running.interrupted(self.table, Move(table)))

    def finish(self, reason: str, results: ResultSource) -> TableUpdate:
        """Make any throw that is now due, and save. The caller shows the outcome in the channel."""
        self._throw_if_due(self.drawing(results))
        first_hash = self._take_first_hash()
        revealed = self._replace_seed() if self._seed_is_spent() else None
        if revealed:
            # A closed table's next hash waits for it to open.
            self._seed = replace(self._seed, hash_shown=self.table.is_open)
        record = self._save(reason)
        return TableUpdate(
            self._view(record),
            self._before,
            self.move.events,
            self._draft.guild.settings.confirmations,
            first_hash,
            revealed,
            self._hand,
            self._closing_nets,
            record.throw != self._before.throw,
        )

    def finish_quietly(self, reason: str) -> TableRecord:
        """Save, when the channel will be told nothing."""
        if self._seed_is_spent():
            self._replace_seed()
        return self._save(reason)

    def _extend(self, move: Move[Table]) -> None:
        self.move = self.move.then(move)

    def _balances(self) -> dict[int, int]:
        """Each seated member's chips in hand, as the play has left them so far."""
        paid = self.move.transfers
        return {
            seat.member: self._draft.member(seat.member).balance + paid.get(seat.member, 0) for seat in self.table.seats
        }

    def _throw_if_due(self, draw: Draw) -> None:
        if self.move.table.due is not None:
            self.apply(dealer.proceed(self.table, self.conditions, draw))

    def _take_first_hash(self) -> str | None:
        if self._seed.hash_shown:
            return None
        self._seed = replace(self._seed, hash_shown=True)
        return fairness.seed_hash(self._seed.secret)

    def _seed_is_spent(self) -> bool:
        if len(self._seed.results) >= (self.move.table.results_to_a_seed or inf):
            return True
        for event in self.move.events:
            if isinstance(event, Closed) or (isinstance(event, NewShooter) and (event.passed or self.has_drawn)):
                return True
        return False

    def _replace_seed(self) -> RevealedSeed:
        spent: Seed = self._seed
        revealed = RevealedSeed(self._draft.now, self._before.table.rules.name, spent.secret, spent.results)
        if spent.hash_shown or spent.results:
            self._draft.changes.add_seed(self.key, revealed)
        self._seed = self._draft.seeds.new_seed()
        return revealed

    def _save(self, reason: str) -> TableRecord:
        self._play_systems()
        move = self.move
        bookkeeping.check_chips(self._before.table, move)
        self._book(move.table.verb if move.has(Result) and move.table.is_open else reason)
        record = self._with_nets(replace(self._record, table=move.table, seed=self._seed))
        if any(map(_moves_on, move.events)):
            record = replace(record, throw=record.throw + 1, recap=self._recap())
        self._store(record)
        return record

    def _book(self, reason: str) -> None:
        bookkeeping.book(self._draft, self.key, self.move, reason)

    def _store(self, record: TableRecord) -> None:
        self._draft.save_table(record)
        self._draft.deadlines[record.key] = dealer.deadline(record.table, self.conditions.pace)

    def _view(self, record: TableRecord) -> TableView:
        return view_of(self._draft, record, self._before.table if record.throw != self._before.throw else None)

    def _play_systems(self) -> None:
        """In the throw's own transaction, so that a restart can neither skip a system's turn nor repeat it."""
        if self.move.table.has_systems:
            self._extend(running.follow(self.table, self._unseen, self._balances(), self.conditions))
        if self._before.table.has_systems:
            self._extend(Move(self.table, running.interrupted(self._before.table, self.move)))

    def _with_nets(self, record: TableRecord) -> TableRecord:
        """Add the move to each member's nets, and end those of a hand or a table that is over."""
        overall, hand = dict(record.nets), dict(record.hand_nets)
        for event in self.move.events:
            if isinstance(event, ChipEvent) and (event.winnings or isinstance(event, Decided)):
                overall[event.member] = overall.get(event.member, 0) + event.winnings
                if record.table.thrower or self._before.table.thrower:
                    hand[event.member] = hand.get(event.member, 0) + event.winnings
            elif isinstance(event, HandOver):
                self._hand, hand = HandSummary(event, hand, bookkeeping.note_hand(self._draft, event)), {}
            elif isinstance(event, Closed):
                self._closing_nets, overall, hand = overall, {}, {}
        return replace(record, nets=overall, hand_nets=hand)

    def _recap(self) -> Recap | None:
        results = [event for event in self.move.events if isinstance(event, Result)]
        if not results:
            return None
        last = results[-1]
        shown = self.table.layout.format_outcome(last.outcome)
        if not self.table.is_open:
            return Recap(shown, "The table closed, and the dealer threw out the last bets.", ())
        return Recap(shown, last.call, tuple(nets(self.move.events).items()), last.headline)


def _moves_on(event: Event) -> bool:
    """Whether the buttons that were showing are stale after it."""
    return isinstance(event, (Result, HighDice, Closed)) or (isinstance(event, NewShooter) and event.passed)
