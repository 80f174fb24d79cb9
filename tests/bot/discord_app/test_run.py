import pytest

from tests.support.loopback import FakeDiscord, as_json
from tests.support.process import launch, running


class NearTheLimit(FakeDiscord):
    def _look_up(self, path):
        if path != "/gateway/bot":
            return super()._look_up(path)
        limit = {"total": 1000, "remaining": 60, "reset_after": 5_400_000, "max_concurrency": 1}
        return as_json({"url": self._gateway_url, "shards": 1, "session_start_limit": limit})


@pytest.fixture
async def discord():
    async with NearTheLimit() as fake:
        yield fake


async def test_the_bot_does_not_connect_when_the_days_sessions_barely_cover_every_shard(discord, tmp_path):
    process = await launch(discord, tmp_path, "run", BOXCARS_SHARD_COUNT="16", BOXCARS_SHARD_IDS="0")
    assert await process.wait() == 1
    [line] = (tmp_path / "log").read_text().splitlines()
    assert "only 60 more sessions" in line
    assert "in 90 minutes" in line
    assert not hasattr(discord, "identified")

    async with running(discord, tmp_path):
        assert discord.identified["shard"] == [0, 1]
