"""Safe copies of a database, and putting one back."""

import asyncio
import os
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from glob import escape
from pathlib import Path

from data import audit, files
from data.connection import Connection
from data.damage import Damage
from data.files import DatabaseError

DAILY_BACKUPS_KEPT = 7
PAGES_TO_A_SYNC = 1000


async def copy(path: Path, target: Path, edit: Callable[[Connection], Awaitable[None]] | None = None) -> None:
    """Write one consistent, self-contained file. It appears under its name only when it is whole, and edited."""
    partial = target.with_name(f"{target.name}.partial")
    async with files.stored_snapshot(path) as source:
        with files.explained(target):
            if target.exists():
                raise DatabaseError(f"{target} already exists. Name a new file.")
            target.parent.mkdir(parents=True, exist_ok=True)
            partial.unlink(missing_ok=True)
            partial.touch(mode=0o600)
            try:
                with partial.open("r+b") as file:
                    async with (connection := Connection(partial)):
                        # One sync of the whole copy would keep the disk from the bot's commits for seconds.
                        await source.backup(connection, pages=PAGES_TO_A_SYNC, progress=lambda *_: os.fsync(file))
                        await connection.execute_fetchall("PRAGMA journal_mode = DELETE")
                        await files.check_pages(connection, path)
                        if edit:
                            await edit(connection)
                partial.replace(target)
            finally:
                partial.unlink(missing_ok=True)


async def daily(path: Path, now: float) -> Path | None:
    """Make today's backup unless there is one, then drop the oldest."""
    target = _in_backups(path, f"daily-{datetime.fromtimestamp(now, UTC):%Y-%m-%d}")
    if target.exists():
        return None
    await copy(path, target)
    for old in sorted(target.parent.glob(f"{escape(path.name)}.daily-????-??-??.db"))[:-DAILY_BACKUPS_KEPT]:
        await asyncio.to_thread(old.unlink)
    return target


async def before_migration(path: Path, version: int) -> Path:
    target = _in_backups(path, f"format-{version}-{_stamp()}")
    await copy(path, target)
    return target


async def restore(source: Path, path: Path) -> tuple[Path | None, Damage]:
    """Replace the database with a backup whose books balance. Returns where the old one was put, and any damage."""
    faults, damage = await audit.check(source)
    if faults:
        raise DatabaseError(f"The books in {source} do not balance, so it was not restored: {faults[0]}")
    with files.explained(path):
        held = files.lock(path)
        try:
            incoming = path.with_name(f"{path.name}.restoring")
            incoming.unlink(missing_ok=True)
            await copy(source, incoming)
            aside = _in_backups(path, f"replaced-{_stamp()}") if path.exists() else None
            # The old log goes with the old file: SQLite would replay it into the new one.
            for suffix in ("", "-wal", "-shm"):
                old = Path(f"{path}{suffix}")
                if aside and old.exists():
                    aside.parent.mkdir(exist_ok=True)
                    old.replace(f"{aside}{suffix}")
                old.unlink(missing_ok=True)
            incoming.replace(path)
        finally:
            held.release()
    return aside, damage


def _in_backups(path: Path, label: str) -> Path:
    return path.parent / "backups" / f"{path.name}.{label}.db"


def _stamp() -> str:
    return f"{datetime.now(UTC):%Y-%m-%d-%H%M%S-%f}"
