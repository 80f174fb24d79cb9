"""Format 2: tournaments, records and titles, nets by table and by hand, quick bets, and long work in steps."""

import sqlite3
from typing import Any

from data.schema import rewrite_json, run_script

SCRIPT = """
ALTER TABLE guilds ADD COLUMN records TEXT NOT NULL DEFAULT '{}';
ALTER TABLE guilds ADD COLUMN pause TEXT;
ALTER TABLE guilds ADD COLUMN paused_by INTEGER;
CREATE VIEW erased_guilds AS SELECT id FROM guilds WHERE pause = 'erasing';

ALTER TABLE members ADD COLUMN is_ranked INTEGER NOT NULL DEFAULT 0;
UPDATE members SET is_ranked = 1
WHERE winnings OR CASE WHEN json_valid(profile) THEN json_extract(profile, '$.stats.wagered') END;
CREATE INDEX leaders ON members (guild, winnings DESC) WHERE is_ranked;

CREATE INDEX open_tables ON tables (guild) WHERE is_open;
CREATE INDEX history_by_other ON history (other, guild) WHERE other IS NOT NULL;

-- Only those that are to come, or under way. `chips` is the entries that it holds.
CREATE TABLE tournaments (
    guild   INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    chips   INTEGER NOT NULL CHECK (chips >= 0),
    state   TEXT NOT NULL,
    UNIQUE (guild, channel)
);

CREATE TABLE titles (
    guild  INTEGER NOT NULL,
    at     REAL NOT NULL,
    event  TEXT NOT NULL,
    place  INTEGER NOT NULL,
    member INTEGER,
    detail TEXT NOT NULL
);
CREATE INDEX titles_by_guild ON titles (guild);

-- Deleted members whose id is still in old rows. Later rows than these last ones are those of a new account.
CREATE TABLE deletions (
    guild         INTEGER NOT NULL,
    member        INTEGER NOT NULL,
    last_entry    INTEGER NOT NULL,
    last_transfer INTEGER NOT NULL,
    -- The ledger is clear of the member up to this id.
    done_to       INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (guild, member)
) WITHOUT ROWID;

-- Members whom the host has asked to have erased from every guild.
CREATE TABLE erasure_requests (member INTEGER PRIMARY KEY);

-- Where the bot's user is a member. A guild can have the commands without it.
CREATE TABLE joined_guilds (guild INTEGER PRIMARY KEY);
"""
# Each of a guild's records starts as the best among its members' stats.
RECORD = """
UPDATE guilds SET records = json_set(records, :record, json_object('value', best.value, 'member', best.id))
FROM (
    SELECT guild, id, max(json_extract(profile, :stat)) AS value FROM members WHERE json_valid(profile) GROUP BY guild
) AS best
WHERE best.guild = guilds.id AND best.value > 0
"""


def migrate(connection: sqlite3.Connection) -> None:
    run_script(SCRIPT, connection)
    for record, stat in (("longest_hand", "longest_hand"), ("biggest_win", "best_win")):
        connection.execute(RECORD, {"record": f"$.{record}", "stat": f"$.stats.{stat}"})
    rewrite_json(connection, "guilds", "settings", _settings)
    rewrite_json(connection, "tables", "state", _table)


def _settings(settings: dict[str, Any]) -> dict[str, Any]:
    """Only new guilds get "auto"."""
    settings["confirmations"] = "private" if settings.pop("private_bets", False) else "public"
    return settings


def _table(stored: dict[str, Any]) -> dict[str, Any]:
    state = stored["state"]
    if state["idle_since"] is not None:
        state["throws"] = len(state["recent"])
    elif stored["recap"]:
        stored["recap"]["nets"] = []
    return {**stored, "format": 2, "seats": [[*seat, 0, []] for seat in stored["seats"]], "nets": {}, "hand_nets": {}}
