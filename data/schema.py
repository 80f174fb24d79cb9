"""Numbered migrations. SQLite's `user_version` holds the number of the last one applied.

A migration is a file in `migrations/`: SQL, or Python with a function `migrate(connection)`. Python ones import none
of today's records, so that they do the same in every later release.
"""

import json
import logging
import sqlite3
from collections.abc import Callable
from functools import partial
from importlib import import_module
from importlib.resources import files
from typing import Any

log = logging.getLogger(__name__)

# "BXCR", so that another program's database is never mistaken for ours.
APPLICATION_ID = 0x42584352
# For `UPDATE ... FROM`, which migrations and play both use.
OLDEST_SQLITE = (3, 33)
# While a table of this name exists, old rows may be readable in the file's free space.
VACUUM_DUE = "vacuum_due"

Migration = Callable[[sqlite3.Connection], None]


def migrations() -> list[Migration]:
    found: list[Migration] = []
    for file in sorted((files("data") / "migrations").iterdir(), key=lambda file: file.name):
        if file.name.endswith(".sql"):
            found.append(partial(run_script, file.read_text(encoding="utf-8")))
        elif file.name.endswith(".py") and file.name[0].isdigit():
            found.append(import_module(f"data.migrations.{file.name.removesuffix('.py')}").migrate)
    return found


def migrate(connection: sqlite3.Connection) -> None:
    """Bring the database to the newest format, wholly or not at all."""
    steps = migrations()
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        [(version,)] = connection.execute("PRAGMA user_version")
        for step in steps[version:]:
            step(connection)
        if 0 < version < len(steps):
            note_vacuum_due(connection)
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {len(steps)}")


def note_vacuum_due(connection: sqlite3.Connection) -> None:
    """Store that the file must be rewritten, so that this is still known after a failure or a kill."""
    connection.execute(f"CREATE TABLE IF NOT EXISTS {VACUUM_DUE} (unused)")


def run_script(script: str, connection: sqlite3.Connection) -> None:
    """Run SQL statements inside the open transaction, which `executescript` would commit."""
    statement = ""
    for part in script.split(";"):
        statement += f"{part};"
        if sqlite3.complete_statement(statement):
            connection.execute(statement)
            statement = ""


def rewrite_json(connection: sqlite3.Connection, table: str, column: str, change: Callable[[Any], Any]) -> None:
    """Replace each row's JSON with `change` of it. A row that cannot be read or changed is logged and left alone."""

    def rewritten(stored: bytes, row: str) -> str | None:
        try:
            return json.dumps(change(json.loads(stored)), separators=(",", ":"))
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            log.warning("Could not migrate %s.%s of row %s: %s", table, column, row, type(error).__name__)
            return None

    columns = [name for _, name, *_ in connection.execute(f"PRAGMA table_info({table})")]
    key = ", ".join(name for name in columns if name in ("guild", "channel", "kind", "id"))
    connection.create_function("rewritten", 2, rewritten)
    # As a blob, because a damaged row may not be UTF-8.
    new = f"rewritten(CAST({column} AS BLOB), json_array({key}))"
    connection.execute(f"UPDATE {table} SET {column} = coalesce({new}, {column})")
