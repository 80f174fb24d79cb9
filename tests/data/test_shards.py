import pytest

from data import shards
from data.files import DatabaseError
from tests.support.process import boxcars
from tests.support.room import Room


async def test_a_part_holds_nothing_of_other_shards_and_the_original_is_left_as_it_was(room, tmp_path):
    for shard in range(4):
        await room.play(f"player{shard}: /bet pass 10", guild=(4 + shard) << 22)
    with pytest.raises(DatabaseError, match="locked by another Boxcars"):
        await shards.split(room.path, 4, [[0]])
    await room.casino.close()
    original = room.path.read_bytes()

    assert "two parts" in boxcars(tmp_path, "split", 4, "0-2", "2-3", "--db", room.path).stderr
    assert "In no part: 1 server. Keep" in boxcars(tmp_path, "split", 4, "0-1", "2", "--db", room.path).stdout
    assert room.path.read_bytes() == original
    part = tmp_path / "casino.shard-0-of-4.db"
    assert [b"player%d" % shard in part.read_bytes() for shard in range(4)] == [True, True, False, False]
    async with Room.opened(part) as resumed:
        assert await resumed.chips("player1", guild=5 << 22) == (990, 10)
