"""A command that can no longer be answered moves no chips, whatever the host's clock says."""

import asyncio

import pytest

from tests.support.loopback import FakeDiscord, snowflake
from tests.support.process import running

WHERE = snowflake(0), snowflake(0) + 1, snowflake(1)


@pytest.mark.parametrize("ahead", [0, 3600, -3600])
async def test_a_command_that_is_replayed_too_late_moves_no_chips(tmp_path, ahead):
    async with FakeDiscord([WHERE[0]]) as discord:
        discord.ahead = ahead
        async with running(discord, tmp_path):
            assert "990 left" in (await discord.slash(*WHERE, "bet", wager="pass 10")).text
            for age in (30, 20):
                assert "no chips moved" in (await discord.slash(*WHERE, "bet", age=age, wager="pass 400")).text
            assert "980 left" in (await discord.slash(*WHERE, "bet", wager="pass 10")).text

            # The host's clock jumps forward. That costs one command, whose refusal shows the right time.
            discord.ahead -= 600
            await discord.slash(*WHERE, "balance")
            await asyncio.sleep(0.5)
            assert "970 left" in (await discord.slash(*WHERE, "bet", wager="pass 10")).text
