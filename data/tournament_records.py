"""How a tournament is stored, and where its chips are in the ledger. The field names are part of the format."""

from msgspec import Struct
from msgspec.structs import replace

from data.records import TableKey, TableRecord, deleted_member_id, table_account
from games.core.events import SystemEnded
from games.tournament.dealer import unseat
from games.tournament.play import PublicState, TournamentTable
from games.tournament.tournament import CallOff, Tournament

# Stands for a kind of table in a tournament's key, and begins the names of its accounts.
TOURNAMENT = "tournament"
# Seconds before the start.
REMINDER = 15 * 60


class TournamentRecord(Struct, frozen=True):
    # Its kind is TOURNAMENT.
    key: TableKey
    tournament: Tournament
    # Its table, once it has started. That takes the place of the channel's table of the same kind.
    table_record: TableRecord | None = None
    public: PublicState | None = None
    # The id of the message that announces it.
    post_id: int | None = None
    # Why it is about to be called off.
    call_off_reason: CallOff | None = None
    # The systems that ended when they were to bet on the last throw. The channel is told with its result.
    secret_endings: tuple[SystemEnded, ...] = ()
    # Whether its channel has still to be told that it starts soon.
    needs_reminder: bool = False

    @property
    def account(self) -> str:
        """Where its entries are held."""
        return table_account(self.key.channel, TOURNAMENT)

    @property
    def deadline(self) -> float:
        if self.table_record:
            return self.table_record.table.due or 0
        return 0 if self.call_off_reason else self.tournament.starts_at - REMINDER * self.needs_reminder

    def not_after(self, now: float) -> "TournamentRecord":
        """Pull back a deadline that is further off than its own length, as it is after the clock is set back."""
        tournament = self.tournament
        if self.table_record and self.deadline > now + tournament.seconds_to_bet:
            return self.with_play(self.in_play.with_clock_started(now))
        if tournament.delay and tournament.starts_at > now + tournament.delay and not self.table_record:
            return replace(self, tournament=replace(tournament, starts_at=now + tournament.delay))
        return self

    @property
    def in_play(self) -> TournamentTable:
        """What the rules need of one that has started."""
        assert self.table_record
        return TournamentTable(self.tournament, self.table_record.table, self.public, self.secret_endings)

    def with_play(self, play: TournamentTable) -> "TournamentRecord":
        assert self.table_record
        return replace(
            self,
            tournament=play.tournament,
            table_record=replace(self.table_record, table=play.table),
            public=play.public,
            secret_endings=play.secret_endings,
        )

    def seen_by(self, member: int) -> tuple[Tournament, TableRecord | None]:
        """Return the tournament and its table without the other entrants' secret moves."""
        if not self.table_record:
            return self.tournament, None
        tournament, table = self.in_play.seen_by(member)
        return tournament, replace(self.table_record, table=table)

    def without(self, member: int) -> "TournamentRecord":
        """Forget a member who is no longer playing in it."""
        deleted_id = deleted_member_id(self.key.guild, member)
        public = self.public and PublicState(
            unseat(self.public.table, member).table, self.public.tournament.without(member, deleted_id)
        )
        table_record = self.table_record and self.table_record.without(member)
        tournament = self.tournament.without(member, deleted_id)
        endings = tuple(ending for ending in self.secret_endings if ending.member != member)
        return replace(self, tournament=tournament, table_record=table_record, public=public, secret_endings=endings)


class TournamentAccounts(Struct, frozen=True):
    """Where a running tournament's own chips are. None of them ever deals with an account outside these."""

    prefix: str
    tournament: Tournament

    @property
    def bank(self) -> str:
        return f"{self.prefix}bank"

    @property
    def table(self) -> str:
        return f"{self.prefix}table"

    def stack(self, member: int) -> str:
        """Name an entrant's account. It goes by their number, so that the ledger holds no id to erase."""
        return f"{self.prefix}{self.tournament.number_of(member)}"


def tournament_accounts(channel: int, tournament: Tournament) -> TournamentAccounts:
    return TournamentAccounts(f"{TOURNAMENT}:{channel}:{int(tournament.started_at or 0)}:", tournament)
