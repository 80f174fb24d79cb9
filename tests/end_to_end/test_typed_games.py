"""Games typed as slash commands, through the real client in simcord."""

import hashlib
import re

import discord


async def test_bet_fade_and_roll_with_no_set_up_and_the_chips_are_right_after_a_restart(server):
    alice, bob = server.alice, server.bob
    bet = (await server.slash(alice, "bet", wager="pass 10")).response
    assert bet.content.startswith("alice bets **10** on pass. 990 left.")
    assert not bet.ephemeral
    fade = (await server.slash(bob, "fade", player=alice)).response
    assert fade.content == "bob fades all **10** of alice's pass. 990 left."

    server.queue("dice", "4-2")
    await server.slash(alice, "roll")
    await server.env.advance_time(15)
    table = server.table
    assert "The point is 6" in table.content
    assert "6 wins, 7 loses" in table.content
    [picture] = table.attachments
    assert "alice has 10 on pass" in picture.description

    await server.restart()
    assert [await server.chips(who) for who in (alice, bob)] == [(990, 10), (990, 10)]
    server.queue("dice", "3-3")
    await server.slash(alice, "roll")
    await server.env.advance_time(8)
    assert [await server.chips(who) for who in (alice, bob)] == [(1010, 0), (990, 0)]
    assert "**1,010** chips" in (await server.slash(alice, "balance")).response.content


async def test_two_guilds_share_nothing(server):
    elsewhere = server.env.create_guild("Elsewhere")
    channel, twin = elsewhere.create_text_channel("casino"), elsewhere.add_member(server.alice.user)
    await server.env.settle()
    await server.slash(server.alice, "bet", wager="pass 400")
    await server.slash(server.boss, "casino limits", least="50", most="500")

    assert "Tap a green button to bet" in (await server.slash(twin, "table show", where=channel)).response.content
    await server.slash(twin, "bet", where=channel, wager="field 5")
    assert await server.chips(twin, elsewhere) == (995, 5)
    assert await server.chips(server.alice) == (600, 400)


async def test_a_refusal_is_private_and_its_button_makes_the_bet_that_is_allowed(server):
    server.queue("dice", "2-2")
    await server.slash(server.alice, "bet", wager="pass 10")
    await server.slash(server.alice, "roll")
    refusal = (await server.slash(server.bob, "bet", wager="pass 25")).response
    assert refusal.ephemeral
    assert await server.chips(server.bob) == (1000, 0)
    await server.click(server.bob, refusal, "Bet come 25")
    assert await server.chips(server.bob) == (975, 25)


async def test_autocomplete_previews_the_pay_and_the_edge(server):
    first, *_ = await server.alice.autocomplete(server.channel, "bet", "wager", "hard 8 5")
    assert (first["value"], first["name"]) == ("hard 8 $5", "hard 8 $5 (pays 9:1, edge 9.09%)")


async def test_a_large_fade_with_no_amount_asks_first(server):
    await server.slash(server.alice, "bet", wager="pass 101")
    question = (await server.slash(server.bob, "fade", player=server.alice)).response
    assert question.ephemeral
    assert await server.chips(server.bob) == (1000, 0)
    await server.click(server.bob, question, "Put up 101")
    assert await server.chips(server.bob) == (899, 101)


async def test_three_members_shoot_street_craps(server):
    players = alice, bob, carol = server.alice, server.bob, server.carol
    await server.slash(alice, "table open", rules="street")
    for who in players:
        await server.slash(who, "join")
    server.queue("dice", "2-3 6-5 1-1 3-1 5-2")
    await server.slash(carol, "roll")
    assert f"{bob.mention} has the dice" in server.channel.history()[-2].content

    await server.slash(bob, "bet", wager="50")
    await server.slash(alice, "fade", player=bob, amount="40")
    await server.slash(carol, "fade", player=bob, amount="30")
    await server.slash(bob, "roll")
    await server.env.advance_time(15)
    # Carol is on Bob's left, so she is filled first.
    assert [await server.chips(who) for who in players] == [(980, 20), (950, 50), (970, 30)]

    await server.slash(bob, "roll")
    await server.env.advance_time(8)
    assert [await server.chips(who) for who in players] == [(1020, 0), (950, 0), (1030, 0)]
    assert f"{carol.mention} has the dice" in server.channel.history()[-2].content


async def test_only_a_new_shooter_is_pinged(server):
    server.queue("dice", "2-2 3-4")
    for who in (server.alice, server.bob):
        await server.slash(who, "bet", wager="pass 10")
    for _ in range(2):
        await server.slash(server.alice, "roll")
        await server.env.advance_time(15)
    sent = [request.json.get("data", request.json) for request in server.env.http_requests if request.method == "POST"]
    assert [user for message in sent for user in message["allowed_mentions"].get("users", [])] == [server.bob.id]


async def test_a_throw_that_was_pending_at_a_restart_is_still_thrown(server):
    await server.slash(server.alice, "bet", wager="pass 10")
    await server.slash(server.bob, "join")
    countdown = (await server.slash(server.alice, "roll")).response
    assert "s to bet" in countdown.content

    await server.restart()
    server.queue("dice", "5-6")
    assert await server.chips(server.alice) == (990, 10)
    await server.env.advance_time(15)
    assert await server.chips(server.alice) == (1010, 0)
    assert server.table.content.startswith("**5-6**")


async def test_three_members_share_one_spin_across_a_restart_beside_a_live_dice_table(server):
    players = alice, bob, carol = server.alice, server.bob, server.carol
    await server.slash(alice, "bet", wager="pass 5; red 10")
    await server.slash(bob, "bet", wager="17 5")
    assert (await server.slash(carol, "bet", wager="split 17-22 4")).ephemeral
    await server.slash(carol, "bet", wager="split 17-20 4")
    await server.slash(alice, "spin")
    countdown = server.channel.last_message
    assert "s to bet" in countdown.content

    await server.restart()
    server.queue("wheel", "17")
    await server.click(bob, countdown, "Ready")
    assert await server.chips(bob) == (995, 5)
    await server.click(carol, countdown, "Ready")
    assert [await server.chips(who) for who in players] == [(985, 5), (1175, 0), (1068, 0)]


async def test_an_idle_table_closes_and_says_so(server):
    server.queue("dice", "2-2 1-2 2-2")
    await server.slash(server.alice, "bet", wager="pass 10; place 6 12")
    await server.slash(server.alice, "roll")
    await server.env.advance_time(600)
    assert "The table closes" in server.channel.last_message.content
    assert await server.chips(server.alice) == (1010, 0)


async def test_the_bot_asks_for_no_privileged_intent_and_works_only_in_guilds(server):
    await server.slash(server.alice, "help")
    assert server.bot.intents == discord.Intents(guilds=True)
    [synced] = [request.json for request in server.env.http_requests if request.method == "PUT"]
    assert {(*command["contexts"], *command["integration_types"]) for command in synced} == {(0, 0)}


async def test_after_a_restart_only_a_table_with_chips_on_it_is_sent_its_old_seed_and_new_hash(server):
    promised = (await server.slash(server.alice, "bet", wager="field 10")).response.content
    await server.slash(server.alice, "table open", rules="forty")
    messages = len(server.channel.history())
    await server.restart()
    notice, table = server.channel.history()[messages:]
    [new_hash] = re.findall(r"`(\w{64})`", notice.content)
    old = re.findall(r"`(\w{64})`", (await server.click(server.bob, notice, "Verify")).response.content)[0]
    assert hashlib.sha256(bytes.fromhex(old)).hexdigest() in promised
    assert (await server.click(server.alice, table, "Roll")).response.content.startswith("**")
    assert new_hash in (await server.slash(server.alice, "fairness", game="dice")).response.content
