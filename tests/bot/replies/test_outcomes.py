from tests.support.room import member

ALICE, BOB, CAROL = (f"<@{member(name)}>" for name in ("alice", "bob", "carol"))


async def test_a_seven_out_gives_the_whole_hand_and_says_when_it_is_the_servers_record(room):
    await room.play("boss: /casino pace 0 0 0", "dice 2-2 3-4", "alice: /bet pass 10", "alice: /roll")
    assert "longest" not in (await room.play("alice: /roll")).text
    await room.play("dice 3-3 3-3 2-2 3-4", "alice: /bet pass 100", "alice: /roll", "alice: /roll")
    await room.play("alice: /bet pass 10", "bob: /bet dont pass 5", "alice: /roll")
    table, summary = reply = await room.play("alice: /roll")
    assert reply.text.split("\n")[-5:-2] == [
        f"🎲 {ALICE}'s hand is over: **4 throws**, 1 point made. **That is the server's longest hand!**",
        f"For the whole hand: {ALICE} **+90** · {BOB} **+5**",
        f"{BOB} has the dice.",
    ]
    assert (table.pings, summary.pings) == ((), (member("bob"),))


async def test_a_closing_names_who_asked_and_gives_each_net_since_the_table_opened(room):
    await room.play("boss: /casino pace 0 0 0", "wheel 1 1", "alice: /bet red 10", "bob: /bet black 5", "alice: /spin")
    await room.play("bob: /leave", "alice: /bet red 20", "alice: /spin")
    await room.restart()
    [closing] = reply = await room.play("alice: /table close")
    assert f"{ALICE} **closes the table.**" in reply.text
    assert f"Since the table opened: {ALICE} **+30** · {BOB} **-5**" in reply.text
    assert not closing.private
    assert (await room.record("wheel")).nets == {}


async def test_someone_with_no_seat_cannot_close_or_replace_a_table_where_others_are_active(room):
    await room.play("alice: /join")
    for command in ("/table close", "/table open street"):
        assert "Others are playing" in await room.refusal(f"bob: {command}")
    await room.wait(301)
    await room.play("bob: /table close")


async def test_a_member_is_pinged_at_once_when_a_whole_fade_displaces_theirs(room):
    await room.play("alice: /bet pass 50", "bob: /fade @alice 20")
    [told] = reply = await room.play("carol: /fade @alice 50")
    assert f"{BOB}: {CAROL} has the whole bet, so your fade comes back" in reply.text
    assert told.pings == (member("bob"),)
    assert BOB not in (await room.play("dave: /fade @alice 5")).text


async def test_nobody_fades_both_sides_of_one_bettor_at_a_casino_table(room):
    await room.play("alice: /bet pass 50; dont pass 50", "bob: /fade @alice 50 pass")
    assert "nobody fades both" in await room.refusal("bob: /fade @alice 50 dont pass")
    await room.play("carol: /fade @alice 50 dont pass")


async def test_rebet_tells_a_fader_that_a_fade_cannot_be_repeated(room):
    await room.play("boss: /casino pace 0 0 0", "dice 3-4", "alice: /bet pass 10", "bob: /fade @alice", "alice: /roll")
    assert "A fade is of one bet" in await room.refusal("bob: /rebet")


async def test_odds_are_said_to_be_off_and_to_come_down(room):
    await room.play(
        "dice 2-2 3-3 2-2 3-4", "alice: /bet pass 10", "alice: /roll", "alice: /bet come 10", "alice: /roll"
    )
    await room.play("alice: /bet come odds 6 $10")
    assert "Off for this throw: come odds." in (await room.play("alice: /roll")).text
    assert "off for this throw" in (await room.play("alice: /bet come odds 6 $5")).text
    assert f"Returned: {ALICE} come odds 6 15 (odds were off)" in (await room.play("alice: /roll")).text


async def test_a_vig_of_over_a_tenth_of_the_bet_gets_a_warning(room):
    assert "over a tenth" in (await room.play("alice: /bet buy 4 $9")).text
    assert "over a tenth" not in (await room.play("alice: /bet buy 10 $10")).text
