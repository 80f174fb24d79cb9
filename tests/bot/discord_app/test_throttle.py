from bot.discord_app.throttle import Throttle


def test_a_member_has_a_burst_of_60_and_then_three_a_second():
    throttle = Throttle()
    assert sum(throttle.allows((1, 1), now=0) for _ in range(100)) == 60
    assert throttle.allows((1, 2), now=0)
    assert sum(throttle.allows((1, 1), now=n / 100) for n in range(1, 1001)) == 30


def test_members_who_have_rested_are_forgotten():
    throttle = Throttle()
    for member in range(1000):
        throttle.allows((1, member), now=member)
    assert len(throttle._rested_at) <= 20


def test_a_clock_that_is_set_back_shuts_nobody_out():
    throttle = Throttle()
    for _ in range(100):
        throttle.allows((1, 1), now=20_000)
    assert throttle.allows((1, 1), now=2000)


async def test_a_flood_is_refused_in_private_and_moves_no_chips(server, monkeypatch):
    monkeypatch.setattr("bot.discord_app.throttle.BURST", 1)
    monkeypatch.setattr("bot.discord_app.throttle.PER_SECOND", 0.01)
    await server.slash(server.alice, "bet", wager="pass 10")
    refusal = (await server.slash(server.alice, "bet", wager="pass 10")).response
    assert refusal.ephemeral
    assert "faster than anyone can play" in refusal.content
    assert await server.chips(server.alice) == (990, 10)
