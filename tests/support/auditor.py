"""An auditor that shares no code with Boxcars. It reads the database with sqlite3, and keeps its own books."""

import hmac
import json
import sqlite3
from collections import Counter

MINTED = {"starting chips", "daily chips", "refill", "granted by", "taken by", "new season started by", "data deleted"}
POCKETS = {"european": 37, "french": 37, "american": 38, "forty": 42, "forty-1995": 42}


class Auditor:
    def __init__(self, path):
        self.path = path
        self._books = Counter()
        self._last_transfer = self._last_seed = 0
        self._seeds = set()

    def check(self):
        """Returns the transfers since the last check, as (guild, actor, reason)."""
        connection = sqlite3.connect(f"{self.path.as_uri()}?mode=ro", uri=True)
        try:
            connection.execute("BEGIN")
            transfers = self._follow_ledger(connection)
            self._check_accounts(connection)
            self._check_seeds(connection)
            return transfers
        finally:
            connection.close()

    def _follow_ledger(self, connection):
        rows = connection.execute("SELECT * FROM ledger WHERE id > ? ORDER BY id", [self._last_transfer]).fetchall()
        # Deleting a member's data renames their old rows, some at a time.
        deletions = connection.execute("SELECT guild, 'member:' || member, last_transfer FROM deletions")
        deleted_to, unread = {(guild, account): last for guild, account, last in deletions}, rows
        if deleted_to or any("deleted" in row[3:5] for row in rows):
            self._books, unread = Counter(), connection.execute("SELECT * FROM ledger ORDER BY id")
        for row, guild, _, *accounts, chips, reason, _ in unread:
            self._last_transfer = row
            source, destination = ("deleted" if row <= deleted_to.get((guild, a), 0) else a for a in accounts)
            assert chips > 0
            assert ("mint" in (source, destination)) == (reason in MINTED), f"{reason}: {source} to {destination}"
            in_tournament = source.startswith("tournament:")
            assert in_tournament == destination.startswith("tournament:"), "a tournament chip met a real one"
            if not in_tournament:
                self._books[guild, source] -= chips
                self._books[guild, destination] += chips
        return [(guild, actor, reason) for _, guild, _, _, _, _, reason, actor in rows]

    def _check_accounts(self, connection):
        stored, staked, on_tables = Counter(), Counter(), Counter()
        for guild, house, mint in connection.execute("SELECT id, house, mint FROM guilds"):
            stored[guild, "house"], stored[guild, "mint"] = house, mint
        for guild, member, balance, stake in connection.execute("SELECT guild, id, balance, staked FROM members"):
            stored[guild, f"member:{member}"], staked[guild, member] = balance, stake
        for guild, channel, kind, state in connection.execute("SELECT guild, channel, kind, state FROM tables"):
            table, account = json.loads(state), (guild, f"table:{channel}:{kind}")
            for bettor, _, stake, *_, fades, _ in table["bets"]:
                for member, chips in [(bettor, stake), *((fader, put_up) for fader, _, put_up in fades)]:
                    assert chips > 0
                    stored[account] += chips
                    on_tables[guild, member] += chips
        for guild, channel, state in connection.execute("SELECT guild, channel, state FROM tournaments"):
            tournament = json.loads(state)["tournament"]
            for entrant in tournament["entrants"]:
                stored[guild, f"table:{channel}:tournament"] += tournament["entry"]
                on_tables[guild, entrant["member"]] += tournament["entry"] * (entrant["member"] > 0)
        assert staked == on_tables, "members' stakes are not what the tables hold"
        assert stored == self._books, (
            f"accounts differ from the ledger: {(stored - self._books) + (self._books - stored)}"
        )

    def _check_seeds(self, connection):
        sql = "SELECT id, rules, seed, results FROM revealed_seeds WHERE id > ? ORDER BY id"
        for row, rules, seed, results in connection.execute(sql, [self._last_seed]):
            self._last_seed = row
            assert seed not in self._seeds, "a seed was used twice"
            self._seeds.add(seed)
            for n, outcome in enumerate(json.loads(results)):
                digest = hmac.new(seed, str(n).encode(), "sha256").hexdigest()
                assert outcome == int(digest, 16) % POCKETS.get(rules, 36), "a result is not its seed's"
