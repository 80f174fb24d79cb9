"""Safe copies of a database, and putting one back."""

import asyncio
import os
import shutil
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from glob import escape
from pathlib import Path

import aiosqlite

from data import audit, files
from data.connection import Connection
from data.damage import Damage
from data.files import DatabaseError

DAILY_BACKUPS_KEPT = 7
PAGES_TO_A_SYNC = 1000
# A database is its file and up to three others, whose names add these.
SUFFIXES = ("", "-wal", "-shm", "-journal")


class Backups:
    """The backups that Boxcars makes of one database. By default, their folder is `backups` beside it."""

    def __init__(self, database: Path, folder: Path | None = None) -> None:
        self.database = database
        self.folder = folder or database.parent / "backups"

    async def daily(self, now: float) -> Path | None:
        """Make today's backup unless there is one, then drop the oldest."""
        target = self.path(f"daily-{datetime.fromtimestamp(now, UTC):%Y-%m-%d}")
        if target.exists():
            return None
        await copy(self.database, target)
        for old in self._matching("daily-????-??-??.db")[:-DAILY_BACKUPS_KEPT]:
            await asyncio.to_thread(old.unlink)
        return target

    async def before_migration(self, version: int) -> Path:
        target = self.path(f"format-{version}-{_stamp()}")
        await copy(self.database, target)
        return target

    def newest(self) -> Path | None:
        made = self._matching("daily-*.db") + self._matching("format-*.db")
        return max(made, key=lambda backup: backup.stat().st_mtime, default=None)

    def delete_unfinished(self) -> None:
        """Delete the copies that a kill cut short, which hold members' data. The caller must have the lock."""
        restoring = self.database.parent.glob(f"{escape(self.database.name)}.restoring*")
        for unfinished in (*self._matching("daily-*.partial*"), *self._matching("format-*.partial*"), *restoring):
            unfinished.unlink()

    def path(self, label: str) -> Path:
        return self.folder / f"{self.database.name}.{label}.db"

    def _matching(self, pattern: str) -> list[Path]:
        return sorted(self.folder.glob(f"{escape(self.database.name)}.{pattern}"))


async def copy(path: Path, target: Path, edit: Callable[[Connection], Awaitable[None]] | None = None) -> None:
    """Write one consistent, self-contained file. It appears under its name only when it is whole, and edited."""
    partial = target.with_name(f"{target.name}.partial")
    async with files.stored_snapshot(path) as source:
        with files.explained(target):
            if target.exists():
                raise DatabaseError(f"{target} already exists. Name a new file.")
            target.parent.mkdir(parents=True, exist_ok=True)
            _delete(partial)
            try:
                partial.touch(mode=0o600)
                async with (connection := Connection(partial)):
                    await _copy_pages(source, connection, partial)
                    await connection.execute_fetchall("PRAGMA journal_mode = DELETE")
                    await files.check_pages(connection, path)
                    if edit:
                        await edit(connection)
                partial.replace(target)
            finally:
                _delete(partial)


async def _copy_pages(source: aiosqlite.Connection, target: Connection, path: Path) -> None:
    try:
        with path.open("r+b") as file:
            # One sync of the whole copy would keep the disk from the bot's commits for seconds.
            await source.backup(target, pages=PAGES_TO_A_SYNC, progress=lambda *_: os.fsync(file))
    finally:
        # A cancelled copy goes on in the source's thread until a sync finds the file closed. This waits for that.
        await source.rollback()


async def restore(source: Path, path: Path, backup_folder: Path | None = None) -> tuple[Path | None, Damage]:
    """Replace the database with a backup whose books balance. Returns where the old one was put, and any damage."""
    faults, damage = await audit.check(source)
    if faults:
        raise DatabaseError(f"The books in {source} do not balance, so it was not restored: {faults[0]}")
    aside = Backups(path, backup_folder).path(f"replaced-{_stamp()}") if path.exists() else None
    incoming = path.with_name(f"{path.name}.restoring")
    with files.explained(path):
        held = files.lock(path)
        try:
            _delete(incoming)
            await copy(source, incoming)
            if aside:
                _copy_files(path, aside)
            # The old log must go too: SQLite would replay it into the new file.
            _delete(path)
            incoming.replace(path)
        finally:
            _delete(incoming)
            held.release()
    return aside, damage


def _copy_files(path: Path, target: Path) -> None:
    """Copy a database that nobody has open, log and all. Unlike `copy`, this works on a corrupt one."""
    with files.explained(target):
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            for suffix in SUFFIXES:
                if Path(f"{path}{suffix}").exists():
                    shutil.copy2(f"{path}{suffix}", f"{target}{suffix}")
        except BaseException:
            _delete(target)
            raise


def _delete(database: Path) -> None:
    for suffix in SUFFIXES:
        Path(f"{database}{suffix}").unlink(missing_ok=True)


def _stamp() -> str:
    return f"{datetime.now(UTC):%Y-%m-%d-%H%M%S-%f}"
