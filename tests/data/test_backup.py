import asyncio
import shutil

import pytest

from data import backup
from data.files import DatabaseError
from tests.support.auditor import Auditor
from tests.support.room import Room


async def test_a_backup_made_during_play_balances(room, tmp_path):
    async def play():
        for _ in range(100):
            await room.play("alice: /bet field 1", "alice: /roll")

    playing, copies = asyncio.create_task(play()), []
    while not playing.done():
        copies.append(tmp_path / f"{len(copies)}.db")
        await backup.copy(room.path, copies[-1])
    await playing
    assert len({len(Auditor(copy).check()) for copy in copies}) > 1


async def test_a_backup_never_overwrites(room):
    with pytest.raises(DatabaseError, match="already exists"):
        await backup.copy(room.path, room.path)


async def test_a_restored_game_plays_on_and_the_crashed_database_is_kept_with_its_log(room, tmp_path):
    await room.play("dice 2-2", "alice: /bet pass 10", "alice: /roll")
    await backup.copy(room.path, tmp_path / "copy.db")
    await room.play("alice: /bet odds 30")
    crashed = tmp_path / "crashed.db"
    for suffix in ("", "-wal"):
        shutil.copy(f"{room.path}{suffix}", f"{crashed}{suffix}")

    aside, _ = await backup.restore(tmp_path / "copy.db", crashed)
    for path, chips in ((crashed, 1010), (aside, 1070)):
        async with Room.opened(path) as reopened:
            await reopened.play("dice 2-2", "alice: /roll")
            assert await reopened.chips("alice") == (chips, 0)


async def test_a_restore_is_refused_beside_a_running_bot_or_from_books_that_do_not_balance(room, tmp_path):
    await room.play("alice: /bet pass 10")
    await backup.copy(room.path, copy := tmp_path / "copy.db")
    with pytest.raises(DatabaseError, match="locked by another Boxcars"):
        await backup.restore(copy, room.path)
    Room(copy).tamper("UPDATE members SET balance = 5000")
    with pytest.raises(DatabaseError, match="do not balance"):
        await backup.restore(copy, tmp_path / "new.db")
    assert not (tmp_path / "new.db").exists()
