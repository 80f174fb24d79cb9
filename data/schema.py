"""Numbered migrations. SQLite's `user_version` holds the number of the last one applied."""

from importlib.resources import files

import aiosqlite

# "BXCR", so that another program's database is never mistaken for ours.
APPLICATION_ID = 0x42584352


def migrations() -> list[str]:
    scripts = (file for file in (files("data") / "migrations").iterdir() if file.name.endswith(".sql"))
    return [file.read_text(encoding="utf-8") for file in sorted(scripts, key=lambda file: file.name)]


async def migrate(connection: aiosqlite.Connection, version: int) -> None:
    """Bring the database from `version` to the newest, wholly or not at all."""
    scripts = migrations()
    stamp = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {len(scripts)};"
    await connection.executescript("\n".join(["BEGIN IMMEDIATE;", *scripts[version:], stamp, "COMMIT;"]))
