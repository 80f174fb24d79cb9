"""Format 3 adds duels and the puzzle, stores history, titles and recaps as codes, and labels the house's transfers."""

import sqlite3
from typing import Any

from data.schema import rewrite_json, run_script

SCRIPT = """
-- The house's transfers up to this id do not name their table's rules.
CREATE TABLE unlabelled_transfers (last_id INTEGER NOT NULL);
INSERT INTO unlabelled_transfers SELECT coalesce(max(id), 0) FROM ledger;

-- The latest daily puzzle's secret and board, as JSON.
ALTER TABLE guilds ADD COLUMN puzzle TEXT NOT NULL DEFAULT 'null';

-- A code and its values, as JSON. Only older lines have words in `what`.
ALTER TABLE history ADD COLUMN cause TEXT;

-- A season's title has `season` and `net`, and a tournament's has `rules` and `entrants`. Older ones have `words`.
ALTER TABLE titles RENAME TO old_titles;
CREATE TABLE titles (
    guild    INTEGER NOT NULL,
    at       REAL NOT NULL,
    place    INTEGER NOT NULL,
    member   INTEGER,
    season   INTEGER,
    net      INTEGER,
    rules    TEXT,
    entrants INTEGER,
    words    TEXT
);
INSERT INTO titles (guild, at, place, member, season, words)
SELECT guild, at, place, member, CASE WHEN event LIKE 'Season %' THEN substr(event, 8) END, detail
FROM old_titles ORDER BY rowid;
DROP TABLE old_titles;
CREATE INDEX titles_by_guild ON titles (guild);

-- `members` lists the ids that `state` holds, as JSON. A duel that has ended is kept for its review and its seeds.
CREATE TABLE duels (
    guild    INTEGER NOT NULL,
    channel  INTEGER NOT NULL,
    kind     TEXT NOT NULL,
    chips    INTEGER NOT NULL CHECK (chips >= 0),
    ended_at REAL,
    members  TEXT NOT NULL,
    state    TEXT NOT NULL,
    UNIQUE (guild, channel, kind)
);
CREATE INDEX duels_by_end ON duels (guild, ended_at);
"""
CALL_OFFS = {
    "": None,
    "it was cancelled": "cancelled",
    "a new season has begun": "new_season",
    "fewer than two have joined": "too_few",
    "someone who has not joined has a bet on the table": "outsider_bet",
    "the casino was shut at its start": "missed",
}


def migrate(connection: sqlite3.Connection) -> None:
    run_script(SCRIPT, connection)
    rewrite_json(connection, "tables", "state", _table)
    rewrite_json(connection, "tournaments", "state", _tournament)


def _table(stored: dict[str, Any] | None) -> dict[str, Any] | None:
    if stored and (old := stored["recap"]):
        stored["recap"] = {"nets": old["nets"], "words": [old["shown"], old["call"], old.get("headline", "")]}
    return stored


def _tournament(stored: dict[str, Any]) -> dict[str, Any]:
    # Who had bet was not kept, and nobody should lose a title for that.
    for tournament in filter(None, (stored["tournament"], stored["public_tournament"])):
        for entrant in tournament["entrants"]:
            entrant["has_bet"] = tournament["thrown"] > 0
    stored["call_off"] = CALL_OFFS[stored.pop("interruption")]
    return {**stored, "play": _table(stored["play"]), "public_table": _table(stored["public_table"])}
