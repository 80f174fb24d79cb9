"""One command's play at a tournament's table, where the chips are the tournament's and the dealer throws."""

from msgspec.structs import replace

from bot.casino import tournament_bookkeeping as bookkeeping
from bot.casino.draft import Draft
from bot.casino.request import NOBODY
from bot.casino.seeds import ResultSource
from bot.casino.table_play import TablePlay
from bot.casino.table_view import TableView, tournament_view
from bot.casino.updates import TableUpdate, TournamentUpdate
from data.records import TableRecord
from data.tournament_records import PublicState, TournamentRecord, tournament_accounts
from games.actions import dealer
from games.core.bets import Bet
from games.core.events import Event, SystemEnded
from games.core.move import Draw, Move
from games.core.table import Table
from games.systems import running
from games.tournament import dealer as tournament_dealer
from games.tournament.tournament import STARTING_CHIPS, Tournament


def play_at(draft: Draft, kind: str, channel: int | None = None) -> TablePlay:
    """Begin a play at a channel's table of this kind: a tournament's, while one is running there."""
    if record := draft.tournament_at(kind, channel):
        return TournamentPlay(draft, record)
    return TablePlay(draft, draft.record(kind, channel))


class TournamentPlay(TablePlay):
    """Its `table` is the whole one, secret bets included. Only a view is ever shown."""

    def __init__(self, draft: Draft, record: TournamentRecord) -> None:
        assert record.table_record
        self._saved, self._tournament, self._public = record, record.tournament, record.public
        self._secret_endings = record.secret_endings
        self._threw = self._throw_now = False
        self._last_bets: tuple[Bet, ...] = ()
        # The events of a throw that everyone may see.
        self._public_events: tuple[Event, ...] | None = None
        super().__init__(draft, record.table_record)
        self.conditions = draft.tournament_conditions

    def apply(self, move: Move[Table]) -> None:
        """A member's move. Before the last throw, it was made on a table that hid everyone else's."""
        if self._public:
            member = self._draft.request.member
            move = Move(self.table.merged(member, move.table.only(member)), move.events)
        super().apply(move)

    def seat(self, member: int) -> None:
        """Give an entrant their chips and a seat. The first starts the clock."""
        now, tournament = self._draft.now, self._tournament
        accounts = tournament_accounts(self.key.channel, tournament)
        self._draft.transfer(accounts.bank, accounts.stack(member), STARTING_CHIPS, "tournament chips")
        table = tournament_dealer.seat(self.table, tournament, member, now)
        self._extend(Move(table if table.is_open else self._timed(table.restart_clocks(now))))

    def request_throw(self) -> None:
        self.apply(self.table.get_ready(self.actor))
        self._throw_now = self._draft.request.local

    def leave(self, member: int) -> None:
        self._extend(tournament_dealer.unseat(self.table, member))
        self._tournament = self._tournament.withdraw(member)

    def resume(self) -> None:
        self._extend(Move(self._timed(self.table)))
        if self._public:
            self._public = replace(self._public, table=self._timed(self._public.table))

    def finish(self, reason: str, results: ResultSource) -> TableUpdate:
        update = super().finish(reason, results)
        if self._public_events is not None:
            update = replace(update, events=self._public_events)
        return (
            replace(update, tournament_end=self._conclude(results))
            if self._tournament.is_over and self.table.is_open
            else update
        )

    def close(self, results: ResultSource) -> tuple[TableUpdate, TournamentRecord]:
        """Throw out the last bets, and count what each entrant ends with."""
        self._extend(dealer.close(self.table, self.conditions, self.drawing(results)))
        self._tournament = self._tournament.after_throw({}, self._tournament.thrown)
        return self.finish("close", results), self._saved

    def _conclude(self, results: ResultSource) -> TournamentUpdate:
        """Close the table, and pay the prizes."""
        draft = self._draft
        closed, record = TournamentPlay(draft, replace(self._saved, public=None)).close(results)
        bookkeeping.collect_chips(draft, record)
        bookkeeping.pay_prizes(draft, record)
        names = {member: draft.member(member).profile.name for member in record.tournament.members}
        following = bookkeeping.remove(draft, record, called_off=False)
        return TournamentUpdate("finished", record, "", (closed,), self._last_bets, names, following)

    def _timed(self, table: Table) -> Table:
        return replace(table, due=self._draft.now + self._tournament.seconds_to_bet)

    def _extend(self, move: Move[Table]) -> None:
        super()._extend(move)
        paid = move.transfers
        entrants = (
            replace(e, chips=e.chips + paid[e.member]) if e.member in paid else e for e in self._tournament.entrants
        )
        self._tournament = replace(self._tournament, entrants=tuple(entrants))

    def _balances(self) -> dict[int, int]:
        seated = self.table.seat_numbers
        return {entrant.member: entrant.chips for entrant in self._tournament.entrants if entrant.member in seated}

    def _throw_if_due(self, draw: Draw) -> None:
        if self._tournament.is_over or (not self._throw_now and dealer.countdown(self.table, self.conditions)):
            return
        forfeits = tournament_dealer.take_forfeits(self.table, self._balances())
        self._last_bets, self._threw = forfeits.table.bets, True
        thrown = dealer.throw(forfeits.table, self.conditions, draw)
        TablePlay.apply(self, Move(thrown.table, thrown.events + forfeits.events))
        self._tournament = self._tournament.after_throw(self.table.stakes, self._tournament.thrown + 1)
        self._extend(Move(self._timed(self.table)))

    def _play_systems(self) -> None:
        thrown, tournament = self.move, self._tournament
        if not tournament.is_over:
            super()._play_systems()
        if not self._threw:
            return
        self._extend(self._unseat_the_broke(self.table))
        if tournament.is_secret:
            self._begin_secrecy(thrown, tournament)
        elif self._public:
            self._end_secrecy()

    def _begin_secrecy(self, thrown: Move[Table], tournament: Tournament) -> None:
        """Keep the public view as the throw left it. What the systems have done since is for the last throw."""
        self._public = PublicState(self._unseat_the_broke(thrown.table).table, tournament)
        self._public_events, secret = thrown.events, self.move.events[len(thrown.events) :]
        self._secret_endings = tuple(event for event in secret if isinstance(event, SystemEnded))

    def _end_secrecy(self) -> None:
        self._public, self._public_events = None, self.move.events + self._secret_endings

    def _unseat_the_broke(self, table: Table) -> Move[Table]:
        move = Move(table)
        for entrant in self._tournament.entrants:
            if entrant.broke_at and table.is_seated(entrant.member):
                move = move.then(running.stop(move.table, entrant.member, running.Interruption.BROKE))
                move = move.then(tournament_dealer.unseat(move.table, entrant.member))
        return move

    def _take_first_hash(self) -> str | None:
        # Showing it would tell the channel that someone has just moved.
        return None if self._saved.public and not self._threw else super()._take_first_hash()

    def _seed_is_spent(self) -> bool:
        return not self.table.is_open

    def _book(self, reason: str) -> None:
        if any(entrant.chips < 0 for entrant in self._tournament.entrants):
            raise RuntimeError("a move would overdraw an entrant")
        accounts = tournament_accounts(self.key.channel, self._tournament)
        self._draft.transfer(accounts.bank, accounts.table, sum(self.move.winnings.values()), reason)
        for member, chips in self.move.transfers.items():
            self._draft.transfer(accounts.table, accounts.stack(member), chips, reason)

    def _with_nets(self, record: TableRecord) -> TableRecord:
        return record

    def _store(self, record: TableRecord) -> None:
        self._saved = self._draft.save_tournament(
            replace(
                self._saved,
                tournament=self._tournament,
                table_record=record,
                public=self._public,
                secret_endings=self._secret_endings,
            )
        )

    def _view(self, record: TableRecord) -> TableView:
        viewer = NOBODY if self._threw else self._draft.request.member
        return tournament_view(self._draft, self._saved, viewer, None if self._saved.public else self._before.table)
