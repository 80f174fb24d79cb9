"""The real `boxcars` process."""

import asyncio
import os
import subprocess
import sys
from contextlib import asynccontextmanager
from pathlib import Path

from tests.support.loopback import TOKEN

ROOT = Path(__file__).parents[2]


def environment(folder, **settings):
    """Nothing of the developer's own settings or data folder gets in."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("BOXCARS_", "DISCORD_"))}
    # Otherwise every process would compile the whole bot again.
    kept.pop("PYTHONDONTWRITEBYTECODE", None)
    return {**kept, "PYTHONPATH": str(ROOT), "HOME": str(folder), "XDG_DATA_HOME": str(folder), **settings}


def boxcars(folder, *arguments, typed="", **settings):
    """For commands that never speak to Discord."""
    command = [sys.executable, "-m", "bot", *map(str, arguments)]
    return subprocess.run(
        command,
        input=typed,
        capture_output=True,
        encoding="utf-8",
        cwd=folder,
        env=environment(folder, **settings),
        timeout=60,
    )


async def launch(discord, folder, *arguments, **settings):
    with (folder / "log").open("ab") as log:
        return await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "tests.support.launch", str(discord.port), *arguments),
            stdin=subprocess.PIPE,
            stdout=log,
            stderr=log,
            cwd=folder,
            env=environment(folder, **{"DISCORD_TOKEN": TOKEN, "BOXCARS_DB": "casino.db", **settings}),
        )


@asynccontextmanager
async def running(discord, folder, command="run", shard=0, **settings):
    """A connected bot. It is killed at the end, if it has not stopped."""
    process = await launch(discord, folder, command, **settings)
    try:
        await discord.until(lambda: discord.is_connected(shard) or process.returncode is not None, 120)
        assert process.returncode is None, (folder / "log").read_text()
        yield process
    finally:
        if process.returncode is None:
            process.kill()
        await process.wait()
        await discord.until(lambda: not discord.is_connected(shard))
