"""A tournament by buttons alone, through the real client."""

import pytest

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

    await server.env.advance_time(2 * 86_400 - 900)
    assert "starting soon" in public_text(server)
    await server.env.advance_time(900)
    assert "Under way" in post().content
    server.queue("wheel", "1 1 1 1 1")
    for _ in range(5):
        await server.click(alice, server.table, "Red 10")
        for who in (alice, bob):
            await server.click(who, server.table, "Ready")
    *_, podium, following = seen = server.channel.history(viewer=server.carol)
    assert len(seen) == 1 + 1 + 2 + 5 + 1 + 2
    assert "🥇 alice **1,050**" in podium.content
    assert podium.attachments
    assert (post().content[-5:], labels(post())) == ("Over.", [])
    assert "Join" in labels(following)


async def under_way(server):
    await server.slash(server.boss, "tournament open", throws=5)
    for who in (server.alice, server.bob):
        await server.slash(who, "tournament join")
    await server.slash(server.boss, "tournament start")


def public_text(server):
    return "\n".join(message.content for message in server.channel.history(viewer=server.carol))


@pytest.mark.parametrize("by_ready", [True, False])
async def test_the_post_stops_offering_join_with_the_third_throw(server, by_ready):
    await under_way(server)
    await server.slash(server.alice, "system start", system="field 10")
    for _ in range(3):
        assert "Join" in labels(server.channel.history()[0])
        for who in (server.alice, server.bob) * by_ready:
            await server.slash(who, "roll")
        await server.env.advance_time(3 if by_ready else 33)
    post, *others = server.channel.history(viewer=server.bob)
    assert "Entry is closed" in post.content
    assert "Join" not in labels(post)
    assert all(message.content for message in others)


@pytest.mark.parametrize("ending", ["cancel", "new season", "one is left"])
async def test_a_table_whose_tournament_ends_early_stops_counting_down_and_leaves_nothing_to_the_next(server, ending):
    await under_way(server)
    await server.slash(server.alice, "bet", wager="pass 70")
    if ending == "cancel":
        await server.slash(server.boss, "tournament cancel")
    for who, command in {
        "new season": [(server.boss, "casino reset")],
        "one is left": [(server.alice, "leave")],
    }.get(ending, ()):
        question = (await server.slash(who, command)).response
        await server.click(who, question, labels(question)[0])
    await server.env.advance_time(5)
    assert "s to bet" not in public_text(server)
    await server.slash(server.carol, "bet", wager="field 10")
    await server.env.advance_time(3)
    assert "70" not in server.table.attachments[0].description
    assert "carol has 10 on field" in server.table.content


async def test_a_restart_shows_the_new_seeds_hash_once_and_the_new_clock(server):
    await under_way(server)
    await server.env.advance_time(20)
    before = server.table
    await server.restart()
    await server.env.advance_time(3)
    assert "The casino has restarted" in public_text(server)
    assert server.table.content.splitlines()[-1] != before.content.splitlines()[-1]
    await server.env.advance_time(30)
    assert "Throw 2 of 5" in server.table.content
    assert public_text(server).count("seed's hash") == 2
