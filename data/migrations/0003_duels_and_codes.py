"""Format 3: history, titles and recaps as codes, and house transfers that name their rules."""

import sqlite3

from data.schema import run_script

SCRIPT = """
-- The house's transfers up to this id do not name their table's rules.
CREATE TABLE unlabelled_transfers (last_id INTEGER NOT NULL);
INSERT INTO unlabelled_transfers SELECT coalesce(max(id), 0) FROM ledger;
"""


def migrate(connection: sqlite3.Connection) -> None:
    run_script(SCRIPT, connection)
