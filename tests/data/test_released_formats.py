"""A database that a release stored opens, whole, in every later one."""

import json
import shutil
from pathlib import Path

import pytest
from msgspec.json import decode

from data import formats
from data.database import Database
from data.records import GuildSettings, Profile, TableKey
from games.catalogue import TABLES
from tests.support.room import Room

FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format-1.db"


@pytest.fixture
async def room(tmp_path):
    opened = await Room.open(shutil.copy(FORMAT_1, tmp_path / "casino.db"))
    yield opened
    await opened.close()


async def test_format_1_is_played_out_under_every_choice_of_rules(room):
    players = ("alice", "bob", "carol")
    assert [await room.chips(name) for name in players] == [(2036, 174), (1918, 130), (1944, 91)]

    room.seeds.queue("dice", "3-3", list(TABLES.values()))
    await room.wait(8)
    assert "**3-3**" in room.announced[0].text
    await room.play("boss: /casino pace 0 0 0")
    await room.play("dice 3-4 2-2 3-4", "alice: /roll", "boss: /table close dice", channel=1)
    await room.play("dice 3-3", "alice: /roll", "boss: /table close dice", channel=2)
    await room.play("dice 3-4", "bob: /roll", channel=3)
    await room.play("dice 6-5", "boss: /table close dice", channel=4)
    await room.play("dice 2-2", "alice: /roll", channel=5)
    for channel, pocket in enumerate(["0", "0", "00", "2", "00"], 1):
        await room.play(f"wheel {pocket}", "carol: /spin", channel=channel)

    assert [await room.chips(name) for name in players] == [(2378, 0), (2065, 0), (2158, 0)]


async def test_format_1_keeps_its_settings_macros_clocks_and_records(room):
    assert "1 to 5,000 a bet" in (await room.play("boss: /casino show")).text
    assert "bets **10** on place 5 (off for this throw), **5** on field" in (await room.play("alice: /bet iron")).text
    assert "next daily" in await room.refusal("alice: /daily")
    assert "on a break" in await room.refusal("resting: /bet pass 5")
    assert await room.chips("gone") == (0, 0)
    assert "**+35** roulette 17" in (await room.play("carol: /history")).text
    assert "+35" in (await room.play("carol: /leaderboard")).text


def holds(written, stored):
    if isinstance(stored, dict):
        return all(name in written and holds(written[name], value) for name, value in stored.items())
    # A set is stored as a list, in any order.
    return sorted(written, key=repr) == sorted(stored, key=repr) if isinstance(stored, list) else written == stored


async def test_no_stored_field_is_dropped_on_reading(tmp_path):
    """A renamed field would be read as its default, with no error, unless a migration renamed it too."""
    readers = {
        "SELECT settings FROM guilds": lambda text: formats.dump(decode(text, type=GuildSettings)),
        "SELECT profile FROM members": lambda text: formats.dump(decode(text, type=Profile)),
    }
    readers["SELECT state FROM tables"] = lambda text: formats.dump_table(formats.load_table(TableKey(1, 1, ""), text))
    database = await Database.open(shutil.copy(FORMAT_1, tmp_path / "casino.db"))
    stored = [(read, text) for sql, read in readers.items() for (text,) in await database.reader.execute_fetchall(sql)]
    await database.close()
    assert len(stored) == 17
    assert all(holds(json.loads(read(text)), json.loads(text)) for read, text in stored)


async def test_a_1995_wheel_that_format_1_stored_is_not_reopened_by_a_bet(room):
    assert (await room.record("wheel", channel=5)).table.rules.name == "forty-1995"
    await room.play("boss: /table close wheel", channel=5)
    assert (await room.record("wheel", channel=5)).table.rules.name == "american"
