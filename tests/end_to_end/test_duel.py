from tests.support.server import labels


def duel_messages(server):
    return [message for message in server.channel.history() if "Liar's dice**" in message.content]


async def test_a_duel_from_a_members_menu_is_one_message_through_a_restart(server):
    server.seeds.queue_faces("1 4 4 2 3 4 5 5 6 6")
    menu = (await server.alice.context_menu(server.channel, "Duel", server.bob)).response.message
    await server.click(server.alice, menu, "Liar's dice")
    await server.click(server.bob, duel_messages(server)[-1], "Accept")
    await server.restart()
    await server.env.advance_time(1)
    [message] = duel_messages(server)
    own = (await server.click(server.bob, message, "My dice")).response.message
    assert "1 2 3 4 4" in own.content
    await server.pick(server.bob, own, "Three 4s")
    await server.slash(server.alice, "move", text="resign")
    [message] = duel_messages(server)
    assert ("bob bids **three 4s**" in message.content, labels(message)) == (True, ["Rematch", "Verify"])
    server.check_requests()


async def test_a_duel_that_has_fallen_far_behind_is_posted_afresh_at_its_next_move(server):
    await server.slash(server.alice, "duel", player=server.bob, game="liars-dice")
    await server.slash(server.bob, "move", text="accept")
    [first] = duel_messages(server)
    await server.slash(server.bob, "move", text="one 2")
    assert [message.id for message in duel_messages(server)] == [first.id]

    for _ in range(5):
        await server.slash(server.carol, "champions")
    await server.slash(server.alice, "move", text="two 2s")
    await server.env.advance_time(1)
    [message] = duel_messages(server)
    assert message.id != first.id
    assert "alice bids **two 2s**" in message.content
