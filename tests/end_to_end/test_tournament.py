"""A tournament by buttons alone, through the real client."""

from tests.support.server import labels


async def test_one_post_is_kept_up_to_date_across_a_restart_and_a_night_is_played_by_buttons(server):
    alice, bob = server.alice, server.bob
    opened = await server.slash(server.boss, "tournament open", rules="european", throws=5, starts="2d", weekly=True)

    def post():
        return next(message for message in server.channel.history() if message.id == opened.response.id)

    await server.click(alice, post(), "Join")
    await server.restart()
    await server.slash(bob, "tournament join")
    assert "**Entrants (2):** alice, bob" in post().content
    assert len(server.channel.history(viewer=server.carol)) == 1

    await server.env.advance_time(2 * 86_400)
    assert "Under way" in post().content
    server.queue("wheel", "1 1 1 1 1")
    for _ in range(5):
        await server.click(alice, server.table, "Red")
        for who in (alice, bob):
            await server.click(who, server.table, "Ready")
    *_, podium, following = seen = server.channel.history(viewer=server.carol)
    assert len(seen) == 1 + 2 + 5 + 2
    assert "🥇 alice **1,050**" in podium.content
    assert podium.attachments
    assert (post().content[-5:], labels(post())) == ("Over.", [])
    assert "Join" in labels(following)
