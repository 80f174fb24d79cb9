import json
import sqlite3
from contextlib import closing

import pytest

from tests.support.room import member

DAY = 86_400


async def confirm(room, line):
    question = await room.play(line)
    return await room.press(line.partition(":")[0], question[0].rows[0][0])


@pytest.mark.parametrize("command", ["/bet pass 5", "/join", "/fade @bob 5", "/daily", "/give @bob 5", "/rebet"])
async def test_a_break_stops_play_until_it_ends(room, command):
    await room.play("dice 3-4", "alice: /bet pass 10", "alice: /roll", "bob: /bet pass 10")
    await confirm(room, "alice: /prefs break hour")
    assert "on a break" in await room.refusal(f"alice: {command}")
    room.now += 3600
    assert "on a break" not in (await room.say(f"alice: {command}")).text


async def test_nothing_cuts_a_break_short(room):
    await confirm(room, "boss: /prefs break week")
    await confirm(room, "boss: /prefs break hour")
    await confirm(room, "boss: /casino reset")
    await confirm(room, "boss: /prefs delete")
    await room.restart(down_for=6 * DAY)
    assert "on a break" in await room.refusal("boss: /bet pass 5")


async def test_a_break_escapes_no_bet_that_rides(room):
    await room.play("dice 2-2 3-4", "alice: /bet pass 10; place 6 12", "alice: /roll")
    await confirm(room, "alice: /prefs break day")
    assert await room.chips("alice") == (990, 10)
    await room.wait(600)
    assert await room.chips("alice") == (990, 0)


@pytest.mark.parametrize("command", ["/prefs break day", "/prefs delete"])
async def test_a_channel_hears_only_that_the_dice_have_passed(room, command):
    await room.play("alice: /join", "bob: /join", "carol: /join")
    await confirm(room, f"carol: {command}")
    await confirm(room, f"alice: {command}")
    await room.restart()
    [told] = room.announced
    assert told.text.startswith(f"<@{member('bob')}> has the dice.")
    assert str(member("alice")) not in told.text


async def test_an_export_holds_the_members_own_data_and_nobody_elses(room):
    await room.play("alice: /bet pass 10", "bob: /bet field 5", "alice: /macro save mine field 5")
    _, exported = (await room.play("alice: /prefs export"))[0].file
    data = json.loads(exported)
    assert (data["balance"], data["on_table"], data["profile"]["macros"][0]["name"]) == (990, 10, "mine")
    assert [transfer["chips"] for transfer in data["ledger"]] == [10, 1000]
    assert str(member("bob")).encode() not in exported


async def test_data_is_deleted_only_once_live_bets_end_and_leaves_no_trace(room):
    await room.play("alice: /give @bob 5", "alice: /working on", "dice 2-2 2-2", "alice: /bet pass 10", "alice: /roll")
    assert "must be played out" in (await confirm(room, "alice: /prefs delete")).text
    await room.play("alice: /roll")
    assert not (await confirm(room, "alice: /prefs delete")).refused
    with closing(sqlite3.connect(room.path)) as connection:
        dump = "\n".join(connection.iterdump())
    assert str(member("bob")) in dump
    assert str(member("alice")) not in dump
    assert "alice" not in dump


async def test_deleting_data_renews_no_grant(room):
    await room.play("alice: /daily", "boss: /casino take @alice all", "alice: /refill")
    await confirm(room, "alice: /prefs delete")
    await room.restart()
    assert await room.chips("alice") == (0, 0)
    await room.refusal("alice: /daily")
    await room.refusal("alice: /refill")
