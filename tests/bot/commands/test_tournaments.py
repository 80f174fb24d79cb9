import asyncio
import json
import sqlite3
from contextlib import closing

import pytest

from bot.commands import dispatch
from bot.commands.registry import PRESSABLE, Context
from bot.replies.current import current_message
from bot.replies.message import Button
from data.records import TableKey
from games.catalogue import TABLES
from tests.support.room import Reply, Room, member

ALICE, BOB, CAROL = (f"<@{member(name)}>" for name in ("alice", "bob", "carol"))
DAY, WEEK = 86_400, 7 * 86_400
READY = Button("", "ready", ("dice",))


async def under_way(room, options="rules:european throws:5 entry:100", names=("alice", "bob")):
    await room.play(f"boss: /tournament open {options}", *(f"{name}: /tournament join" for name in names))
    return await room.play("boss: /tournament start")


async def throws(room, results):
    """Nobody is ready, so each comes when its time is up."""
    kind, *results = results.split()
    for result in results:
        room.seeds.queue(kind, result, list(TABLES.values()))
        await room.wait(60)
    return room.announced[-1]


async def stacks(room):
    record = await room.casino.read(room.request("boss"), lambda draft: draft.tournament())
    return [
        entrant.chips + record.table_record.table.stakes.get(entrant.member, 0)
        for entrant in record.tournament.entrants
    ]


async def confirm(room, line):
    return await room.press(line.partition(":")[0], (await room.play(line))[0].rows[0][0], on_private=True)


@pytest.mark.parametrize("options", ["starts:61m", "weekly:true", "starts:8d", ""])
async def test_a_member_cannot_open_a_late_weekly_or_unbanked_one(room, options):
    await room.play("alice: /table open " + ("strip" if options else "street"))
    await room.refusal(f"alice: /tournament open {options}")
    assert "no tournament" in await room.refusal("alice: /tournament join")


async def test_entrants_are_pinged_once_and_then_there_is_one_message_a_throw(room):
    call, table = await under_way(room, "throws:5")
    assert (call.pings, table.pings) == ((member("alice"), member("bob")), ())
    assert all(message.private for message in await room.play("alice: /bet pass 100"))
    await throws(room, "dice 2-2 3-4 3-4")
    assert [[message.pings for message in told if message.lines] for told in room.announced] == [[()]] * 3
    assert f"After throw 3 of 5:** 1. {BOB} **970** · 2. {ALICE} **890** (80 behind)" in room.announced[-1].text


async def test_the_dealer_throws_when_all_are_ready_and_no_bet_counts_as_ready(room):
    await under_way(room, "throws:5")
    await room.play("dice 3-4", "alice: /bet pass 10", "bob: /system start pass 20", "alice: /roll")
    assert await stacks(room) == [1000, 1000]
    assert "**3-4**" in (await room.press("bob", READY)).text
    assert await stacks(room) == [1010, 1020]


async def test_roll_means_ready_at_a_wheel_too_unless_the_entrant_is_also_at_the_dice(room):
    await under_way(room)
    assert f"{ALICE} is ready" in (await room.play("alice: /roll")).text
    assert "**3-4**" in (await room.play("dice 3-4", "bob: /bet pass 10", "bob: /roll")).text
    assert await stacks(room) == [1000, 1000]


async def test_a_forfeit_is_listed_above_the_net_that_counts_it(room):
    await under_way(room)
    await room.play("alice: /bet red 10", "bob: /bet 17 $5")
    assert (await throws(room, "wheel 1")).text.splitlines()[1:5] == [
        f"Lost: {BOB} straight 17 -5",
        f"Forfeit, for having under 10 up: {BOB} -10",
        f"Won: {ALICE} red +10",
        f"Net: {ALICE} **+10** · {BOB} **-15**",
    ]


async def test_a_sic_bo_night_has_its_limits_systems_and_prizes(room):
    await under_way(room, "sicbo 5m 5 100", ("alice", "bob", "carol", "dave"))
    assert "50" in await room.refusal("alice: /bet triple 6 $51")
    await room.play("alice: /bet triple 6 $2", "bob: /system start paroli on big", "carol: /bet small 500")
    await throws(room, "dice 6-6-6 6-5-4 6-5-4 6-5-4")
    await room.play("carol: /bet small 460")
    last = await throws(room, "dice 1-2-3")
    assert f"**The last bets:** {BOB} 10 on big · {CAROL} 460 on small" in last.text
    pays = TABLES["sicbo"].spots["triple 6"].payouts[-1]
    assert f"🥇 {ALICE} **{950 + 2 * int(pays):,}**, and wins 280 chips\n🥈 {BOB} **1,050**, and wins 120" in last.text
    assert [(await room.chips(name))[0] for name in ("alice", "bob", "carol", "dave")] == [1180, 1020, 900, 900]


async def test_tournament_chips_touch_no_balance_stat_or_leaderboard(room):
    await under_way(room, "rules:european throws:5")
    await room.play("alice: /bet red 500; pass 7")
    assert await room.chips("alice") == (993, 7)
    await throws(room, "wheel 1 1 1 1 1")
    assert await room.chips("alice") == (993, 7)
    assert await room.rows("SELECT * FROM hourly_winnings") == []
    assert "Titles: 1" in (await room.play("alice: /stats")).text


async def test_a_throw_gives_each_entrant_one_total_in_its_words_and_its_picture(room):
    await under_way(room, "throws:5")
    await room.play("alice: /bet pass 400; field 10", "bob: /bet place 6 60")
    [message] = told = await throws(room, "dice 2-2")
    assert f"Net: {ALICE} **+10**\n" in told.text
    assert f"1. {ALICE} **1,010** · 2. {BOB} **1,000**" in told.text
    [scene] = message.picture.draw.args
    assert [player.stack for player in scene.players] == [1010, 1000]


async def test_an_entrant_is_always_told_which_chips_they_have(room):
    _, table = await under_way(room, "throws:5")
    mine, picker = [await room.press("alice", Reply([table]).button(label)) for label in ("My bets", "Bet…")]
    assert "**1,000** tournament chips" in mine.text
    assert "**1,000** tournament chips" in picker.text
    assert "Refill" not in mine.labels
    assert "900 tournament chips left." in (await room.play("alice: /bet pass 100")).text
    assert "990 of their own chips left." in (await room.play("alice: /bet red 10")).text
    assert ". 990 left." in (await room.play("carol: /bet red 10")).text
    short = await room.say("alice: /system start come 500, field 500, place 6 480")
    assert (short.text, short.labels) == ("That takes 980, and you have 900 tournament chips. Try less.", [])


async def test_a_progression_with_no_bet_named_never_takes_an_entrants_own_chips(room):
    await under_way(room, "sicbo 5m 5")
    assert "Martingale" not in (await room.play("bob: /system list")).labels
    refused = await room.say("bob: /system start martingale 2x")
    await room.press("bob", refused.button("/system start martingale 2x on small"))
    assert (await room.record()).table.stakes == {member("bob"): 20}
    assert await room.chips("bob") == (1000, 0)
    assert "990 of their own chips" in (await room.play("bob: /system start martingale on red")).text


async def test_the_audit_finds_a_tournament_chip_that_reaches_a_balance(room):
    await under_way(room)
    [(bank,)] = await room.rows("SELECT DISTINCT source FROM ledger WHERE source LIKE '%bank'")
    room.tamper("INSERT INTO ledger VALUES (999, 1, 0, ?, ?, 5, 'bet', NULL)", bank, f"member:{member('alice')}")
    room.tamper("UPDATE members SET balance = balance + 5 WHERE id = ?", member("alice"))
    assert any("left their tournament" in fault for fault in await room.faults())
    room.tamper("DELETE FROM ledger WHERE id = 999")
    room.tamper("UPDATE members SET balance = balance - 5 WHERE id = ?", member("alice"))


@pytest.mark.parametrize(
    "line",
    [
        "alice: /bet pass 9",
        "alice: /bet pass 501",
        "alice: /bet yo 51",
        "alice: /bet fire 5",
        "alice: /fade @bob",
        "carol: /bet pass 10",
        "carol: /roll",
        "carol: /join",
        "boss: /table close",
        "boss: /table open strip",
    ],
)
async def test_the_table_has_its_own_limits_and_is_the_entrants_alone(room, line):
    await under_way(room, "throws:5")
    await room.play("bob: /bet pass 500; yo 1")
    await room.refusal(line)


async def test_bets_that_are_called_off_escape_no_forfeit(room):
    await under_way(room, "throws:5")
    await room.play("alice: /bet place 5 500; place 9 500", "alice: /working off", "bob: /bet place 5 10")
    await throws(room, "dice 3-4")
    assert await stacks(room) == [990, 1000]


async def test_an_entrant_who_goes_broke_is_not_waited_for(room):
    await under_way(room, names=("alice", "bob", "carol"))
    await room.play("alice: /bet red 500; odd 500")
    assert f"{ALICE} is out" in (await throws(room, "wheel 2")).text
    assert "you are out of it" in await room.refusal("alice: /bet red 10")
    assert "Forfeit" in (await room.play("bob: /spin", "carol: /spin")).text


@pytest.mark.parametrize(
    ("system", "by_hand", "ending"),
    [
        ("red 500", "odd 500", "**-500**: it ran short"),
        ("before 1 throw: red 500", "odd 500", "**-500**: they are out of the tournament"),
    ],
)
async def test_an_entrant_who_goes_broke_on_a_system_is_told_and_play_goes_on(room, system, by_hand, ending):
    await under_way(room)
    await room.play(f"alice: /system start {system}", f"alice: /bet {by_hand}")
    told = await throws(room, "wheel 2")
    assert ending in told.text
    assert f"{ALICE} is out" in told.text
    assert f"{BOB} **wins" in (await throws(room, "wheel 2 2 2 2")).text


# A value for each required option, by its name. A new one that has none here fails the test of secrecy.
EXAMPLES = {"kind": "dice", "game": "craps", "rules": "strip", "period": "all", "length": "hour", "choice": "up"}
EXAMPLES |= {"wager": "field 10", "wagers": "field 10", "system": "field 10", "line": "field 10", "name": "field"}
EXAMPLES |= {"amount": "10", "least": "1", "most": "50", "state": "on", "change": "all", "page": "", "key": "none"}
EXAMPLES |= {"bettor": member("alice"), "spot": "field", "stake_shown": 246, "chips": 10, "codes": "0"}
EXAMPLES |= {"season": 1, "skip": 0, "place": 0, "step": 0}
# These work on the database or in another process, outside the draft that the walk throws away.
NOT_WALKED = ("delete", "prefs export", "lab")


async def everything_shown_to_others(room):
    """Every command, button and autocomplete, tried and not kept, as another entrant and as an onlooker."""
    shown = [await current_message(room.casino, TableKey(1, 10, kind)) for kind in ("dice", "tournament")]
    examples, seen = EXAMPLES | {"player": room.player("alice")}, []
    for name in ("bob", "dave"):
        shown += await room.say(f"{name}: /fairness")
        for command in PRESSABLE.values():
            if command.name not in NOT_WALKED:
                arguments = {p.name: examples[p.name] for p in command.parameters if p.required or p.name == "player"}
                shown += await dispatch.answer(Looking(room.casino, room.request(name)), command, arguments)
            for parameter in command.parameters:
                for typed in ("", "p", "odds") if parameter.option.suggest else ():
                    context = Context(room.casino, room.request(name))
                    seen.append(await dispatch.suggestions(context, parameter.option.suggest, typed))
    pictures = [(message.picture.alt, message.picture.draw()) for message in shown if message.picture]
    return Reply(shown).text, [message.rows for message in shown], pictures, seen


class Looking(Context):
    def write(self, action, *others):
        return self.read(action, *others)


async def test_nothing_that_another_member_can_see_changes_before_the_last_throw(room):
    await under_way(room, "throws:5", names=("alice", "bob", "carol", "erin"))
    await room.play("alice: /system start point: place 6 8 66", "erin: /system start 4th throw: stop; win: field 10")
    await room.play("dave: /daily")
    fourth = await throws(room, "dice 3-4 3-4 3-4 2-2")
    assert "66" not in fourth.text
    assert "system ends" not in fourth.text
    assert await stacks(room) == [960] * 4
    before = await everything_shown_to_others(room)
    assert len(before[2]) >= 4
    assert "`stop`" not in before[0]
    assert dispatch.INTERNAL_ERROR not in before[0]

    moves = ["alice: /bet buy 4 77; field 123", "alice: /press field", "alice: /working off", "alice: /system stop"]
    replies = [
        await room.play(line)
        for line in (*moves, "alice: /remove place 6", "alice: /roll", "carol: /system start field 33")
    ]
    replies += [await room.press("carol", fourth.button("Come"), on_table=True), await confirm(room, "erin: /leave")]
    assert all(message.private and not message.change for reply in replies for message in reply)
    assert await everything_shown_to_others(room) == before
    assert "246" in (await room.play("alice: /balance")).text

    await room.restart()
    last = await throws(room, "dice 1-2")
    assert f"**The last bets:** {ALICE} 66 on place 8, 77 on buy 4, 246 on field · {CAROL} 33 on field" in last.text
    assert f"{ALICE} **wins the Downtown craps tournament!**" in last.text
    assert last[-1].picture.draw().startswith(b"\x89PNG")


async def test_a_system_that_ends_before_the_last_throw_is_shown_to_its_owner_and_told_with_the_result(room):
    await under_way(room)
    await room.play("alice: /system start red 10; stop at -40")
    fourth = await throws(room, "wheel 2 2 2 2")
    assert "My bets shows what it has bet, or that it has ended" in fourth.text
    ending = "ends at **-40**: it reached its loss limit"
    mine = [(await room.press(name, fourth.button("My bets"))).text for name in ("alice", "bob")]
    assert [ending in text for text in (fourth.text, *mine)] == [False, True, False]
    await room.restart()
    assert (await throws(room, "wheel 2")).text.count(ending) == 1


async def test_leaving_before_the_start_returns_the_entry_and_its_part_of_the_gift_cap(room):
    await room.play("boss: /casino gifts on 100", "boss: /tournament open entry:100", "alice: /tournament join")
    assert "0 of that left" in await room.refusal("alice: /give @bob 1")
    assert "days old" in await room.refusal("newbie: /tournament join")
    await room.play("alice: /tournament leave", "alice: /give @bob 100")
    assert "counts as a gift" in await room.refusal("alice: /tournament join")


async def test_a_held_entry_counts_once_towards_a_refill(room):
    await room.play("boss: /casino take @alice 940", "boss: /tournament open entry:50", "alice: /tournament join")
    assert "**40**" in (await room.play("alice: /refill")).text


@pytest.mark.parametrize("line", ["/leave", "/tournament leave", "/prefs break day"])
async def test_leaving_asks_first_and_the_entry_stays(room, line):
    await under_way(room)
    await room.play("alice: /bet red 500")
    await confirm(room, f"alice: {line}")
    assert ("on a break" if "break" in line else "second time") in await room.refusal("alice: /tournament join")
    await throws(room, "wheel 1 1 1 1 1")
    assert [await room.chips(name) for name in ("alice", "bob")] == [(900, 0), (1100, 0)]


@pytest.mark.parametrize("line", ["alice: /leave", "alice: /tournament leave"])
async def test_an_entrant_who_leaves_is_warned_of_the_entry_and_keeps_a_row_in_the_standings(room, line):
    await under_way(room)
    assert "Your entry of 100 stays" in (await room.play(line)).text
    left = await confirm(room, line)
    assert (left.text, left.labels) == ("You have left the tournament.", [])
    assert f"2. {ALICE} has left" in (await throws(room, "wheel 1")).text


@pytest.mark.parametrize(("thrown", "systems"), [("wheel 1", 1), ("wheel 2 1 1 1", 1), ("wheel 1 1 1 1", 0)])
async def test_a_deleted_entrant_leaves_their_entry_and_no_trace(room, thrown, systems):
    await room.play("alice: /tournament open european 5m 5 100", "alice: /tournament join", "bob: /tournament join")
    await room.play("alice: /tournament start", "alice: /system start red 10; stop at +40")
    await throws(room, thrown)
    exported = json.loads((await room.play("alice: /prefs export"))[0].file[1])
    assert [len(exported["running_systems"]), len(exported["tournaments"][0]["entrants"])] == [systems, 1]
    assert not (await confirm(room, "alice: /prefs delete")).refused
    await room.casino.long_work.finish_deletions(1)
    with closing(sqlite3.connect(room.path)) as connection:
        assert str(member("alice")) not in "".join(connection.iterdump())
    assert await room.faults() == []
    await throws(room, "wheel 1 1 1 1")
    assert await room.chips("bob") == (1100, 0)


@pytest.mark.parametrize(("thrown", "changes"), [("wheel 1", ["wheel"]), ("wheel 1 1 1 1", [])])
async def test_a_break_brings_the_live_table_up_to_date_except_before_the_last_throw(room, thrown, changes):
    await under_way(room)
    await throws(room, thrown)
    room.announced.clear()
    await confirm(room, "alice: /prefs break day")
    await asyncio.sleep(0)
    assert [message.change.kind for told in room.announced for message in told] == changes


async def test_deleting_their_data_buys_nobody_a_second_entry(room):
    await under_way(room)
    await confirm(room, "alice: /prefs delete")
    assert "second time" in await room.refusal("alice: /tournament join")
    await room.play("carol: /tournament join")


async def test_when_everyone_has_left_the_last_to_leave_wins(room):
    await under_way(room)
    assert "Leave to end it" not in (await room.play("alice: /table show")).text
    await confirm(room, "bob: /leave")
    assert "Leave to end it" in (await room.play("alice: /table show")).text
    assert f"{ALICE} **wins" in (await confirm(room, "alice: /leave")).text
    assert await room.chips("alice") == (1100, 0)


async def test_a_members_tournament_gives_way_to_someone_elses_bet_and_a_managers_does_not(room):
    for opener in ("alice", "boss"):
        await room.play(
            f"{opener}: /tournament open starts:1m entry:10", "alice: /tournament join", "bob: /tournament join"
        )
        await room.play("carol: /bet field 5")
        if opener == "alice":
            assert "has a bet on the table" in await room.refusal("alice: /tournament start")
        await room.wait(60)
    called_off, started = room.announced
    assert "is off: someone who has not joined" in called_off.text
    assert "The table closes" in started.text
    assert [await room.chips(name) for name in ("alice", "carol")] == [(990, 10), (1000, 0)]


@pytest.mark.parametrize(("down_for", "starts"), [(300 + 900, True), (300 + 901, False)])
async def test_it_starts_after_a_restart_unless_that_is_over_15_minutes_late(room, down_for, starts):
    await room.play("boss: /tournament open entry:10", "alice: /tournament join", "bob: /tournament join")
    await room.restart(down_for)
    await room.wait(0)
    assert ("starts now" in room.announced[0].text) == starts
    assert await room.chips("alice") == ((990, 10) if starts else (1000, 0))


async def test_after_a_restart_the_throws_clock_starts_afresh(room):
    await under_way(room)
    await room.restart(down_for=25)
    await room.wait(29)
    assert room.announced == []
    await room.wait(1)
    assert await stacks(room) == [990, 990]


async def test_a_weekly_one_opens_again_by_itself_until_three_in_a_row_are_called_off(room):
    await under_way(room, "rules:european throws:5 weekly:true")
    assert "It starts" in (await throws(room, "wheel 1 1 1 1 1")).text
    for _ in range(3):
        assert "**Next:**" in (await room.play("dave: /champions")).text
        await room.restart(down_for=WEEK - 1000)
        await room.wait(1000)
    assert "It will not open again" in room.announced[-1].text
    assert await room.rows("SELECT * FROM tournaments") == []


@pytest.mark.parametrize("line", ["/tournament cancel", "/casino reset"])
async def test_a_cancel_or_a_new_season_returns_the_entries(room, line):
    await under_way(room)
    await room.play("alice: /bet red 100")
    assert "Manage Server" in await room.refusal("alice: /tournament cancel")
    await (confirm(room, f"boss: {line}") if "reset" in line else room.play(f"boss: {line}"))
    await room.wait(0)
    assert await room.rows("SELECT * FROM tournaments") == []
    await room.play("alice: /bet red 5")
    assert await room.chips("alice") == (995, 5)


async def test_the_books_balance_when_one_starts_in_the_second_that_another_was_cancelled(room):
    for _ in range(2):
        await under_way(room)
        await room.play("alice: /bet red 100")
        assert await room.faults() == []
        assert "Seed revealed" in (await room.play("boss: /tournament cancel")).text


async def test_a_new_season_calls_a_weekly_one_off_once_and_never_for_good(room):
    await room.play("boss: /tournament open european 2d 5 10 true")
    for season in range(1, 4):
        await room.play("alice: /tournament join")
        for channel in range(11, 16):
            await room.play("bob: /bet pass 10", channel=channel)
        await confirm(room, "boss: /casino reset")
        await room.wait(0)
        assert sum("is off: a new season" in told.text for told in room.announced) == season
        assert await room.chips("alice") == (1000, 0)
    assert "It starts" in (await room.play("bob: /tournament show")).text


async def test_a_damaged_tournament_gives_back_its_entries(tmp_path):
    room = await Room.open(tmp_path / "casino.db")
    await under_way(room)
    await room.casino.close()
    room.tamper("UPDATE tournaments SET state = substr(state, 1, 50)")
    await room.start()
    assert await room.chips("alice") == (1000, 0)
    await room.close()


async def test_champions_names_winners_seasons_records_and_the_next_tournament(room):
    await room.play("dice 2-2 3-4", "carol: /bet pass 10; field 50", "carol: /roll", "carol: /roll")
    await confirm(room, "boss: /casino reset")
    await under_way(room)
    await throws(room, "wheel 1 1 1 1 1")
    await room.play("boss: /tournament open", channel=11)
    [shown] = reply = await room.play("dave: /champions")
    assert not shown.private
    for line in (
        f"**Most titles:** {ALICE} 1 · {BOB} 1",
        f"**Season 1:** {CAROL} +40",
        f"{CAROL}, 2 throws",
        f"{CAROL}, 50 on one bet",
        "<#11>",
    ):
        assert line in reply.text


async def test_champions_has_no_empty_line_for_a_winner_who_has_deleted_their_data(room):
    await under_way(room)
    await confirm(room, "bob: /leave")
    await confirm(room, "alice: /prefs delete")
    await room.casino.long_work.finish_deletions(1)
    shown = (await room.play("bob: /champions")).text
    assert "someone · European roulette" in shown
    assert "Most titles" not in shown


async def test_fifty_entrants_fit_every_message(room):
    names = [f"player{n:02}" for n in range(50)]
    told = [await under_way(room, "throws:5 entry:100", names)]
    assert "places are taken" in await room.refusal("late: /tournament join")
    for name in names:
        await room.play(f"{name}: /system start pass 10, odds max, field 10, hard 4 6 8 10 $5, place 6 8 12")
    await throws(room, "dice 2-2 3-3 3-4 4-4 5-5")
    assert all(len(Reply([message]).text) <= 2000 for reply in told + room.announced for message in reply)
