"""`boxcars status` beside the real process."""

import asyncio
from contextlib import AsyncExitStack

from bot import status
from bot.status import Health
from tests.support.loopback import FakeDiscord, snowflake
from tests.support.process import boxcars, launch


async def test_status_follows_a_bot_that_connects_loses_discord_and_is_killed(tmp_path):
    async def until(health):
        async with asyncio.timeout(30):
            while (await asyncio.to_thread(status.check, tmp_path / "casino.db"))[0] is not health:
                await asyncio.sleep(0.05)

    async with AsyncExitStack() as discord_is_up:
        discord = await discord_is_up.enter_async_context(FakeDiscord([snowflake(0), snowflake(1)]))
        process = await launch(discord, tmp_path, "run")
        try:
            await until(Health.CONNECTED)
            done = await asyncio.to_thread(boxcars, tmp_path, "status", BOXCARS_DB="casino.db")
            assert done.returncode == 0
            assert "connected to Discord\nServers:     2\n" in done.stdout
            await discord_is_up.aclose()
            await until(Health.DISCONNECTED)
        finally:
            process.kill()
            await process.wait()
    assert status.check(tmp_path / "casino.db") == (Health.STOPPED, None)
