"""The words that a table sees."""

import pytest

from bot.text.lines import width, within
from bot.text.results import BUDGET
from tests.support.room import member

ALICE, BOB = (f"<@{member(name)}>" for name in ("alice", "bob"))


async def test_a_result_comes_in_take_pay_place_order_and_says_what_stays_up(room):
    await room.play("boss: /casino pace 0 0 0", "dice 2-2 4-4", "alice: /bet pass 10", "alice: /roll")
    await room.play("alice: /bet come 10; place 8 12", "bob: /bet field 5")
    call, *dealt = (await room.play("alice: /roll")).text.splitlines()[:7]
    assert call.startswith("**4-4** Eight, hard eight")
    assert dealt == [
        f"Lost: {BOB} field -5",
        f"Won: {ALICE} place 8 +14 (stays up)",
        f"Moved: {ALICE} come 10 to the 8",
        f"Net: {ALICE} **+14** (has 982) · {BOB} **-5** (has 995)",
        "",
        "Pass line: 4 wins, 7 loses.",
    ]


async def test_a_stake_that_loses_chips_to_rounding_is_taken_with_a_hint(room):
    assert "in full only on multiples of 6, such as 12" in (await room.play("alice: /bet place 6 $10")).text
    assert "multiples" not in (await room.play("alice: /bet place 6 $2")).text


async def test_a_bet_that_was_off_says_so_when_its_number_comes(room):
    reply = await room.play("dice 3-3", "alice: /bet pass 10; place 6 12", "alice: /roll")
    assert f"Off: {ALICE} place 6 sits out" in reply.text


async def test_a_refusal_names_a_next_step_that_works_now(room):
    await room.play("dice 3-3", "alice: /bet pass 10")
    assert "wait for the roll" in await room.refusal("alice: /bet odds 10")
    await room.play("alice: /roll", "alice: /bet odds max")
    assert "is 50, and you have it" in await room.refusal("alice: /bet odds 5")
    assert "Name `pass` or `pass odds`" in await room.refusal("alice: /press 17")


async def test_rebet_lists_what_it_skipped(room):
    await room.play("dice 2-2 3-4", "alice: /bet pass 10", "alice: /roll", "alice: /bet odds 20", "alice: /roll")
    text = (await room.play("alice: /rebet")).text
    assert "bets **10** on pass" in text
    assert "Skipped: " in text
    assert "odds 20" in text


def test_a_long_list_stops_at_its_budget_and_counts_the_rest():
    items = [f"item {n}" for n in range(100)]
    assert "".join(within(40, items)) == "item 0, item 1, and 98 more"
    assert "".join(within(40, items[:5])) == ", ".join(items[:5])


async def cee_lo_round(room, faders, throws):
    await room.play("boss: /casino pace 0 0 0", "alice: /table open ceelo", "alice: /bet 100")
    return await room.play(*(f"{name}: /fade alice 30" for name in faders), f"dice {throws}", "alice: /roll")


async def test_a_round_of_turns_gives_each_member_a_line(room):
    reply = await cee_lo_round(room, ["bob"], "1-2-4 3-3-4 " + "1-3-5 " * 4 + "2-2-5")
    assert reply.text.splitlines()[:4] == [
        f"{ALICE} throws 1-2-4 (no score), then **3-3-4**. A pair and a 4, so the banker's point is 4.",
        f"{BOB} throws 4 times (no score), then **2-2-5**. Point 5 beats 4.",
        f"Returned: {ALICE} bank 70",
        f"Net: {BOB} **+30** (has 1,030) · {ALICE} **-30** (has 970)",
    ]


@pytest.mark.parametrize(("faders", "shown"), [(7, 7), (49, 5)])
async def test_a_crowded_round_keeps_to_its_budget_and_shows_the_throws_that_counted(room, faders, shown):
    reply = await cee_lo_round(room, [f"fader{n}" for n in range(faders)], "3-3-4 " + "1-2-4 1-3-5 2-2-5 " * faders)
    assert reply.text.count("**2-2-5**") >= shown
    assert sum(width(line) + 1 for line in reply[0].result) <= BUDGET
