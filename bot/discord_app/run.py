"""Running the bot as a process, and checking a token."""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import aiohttp
import discord

from bot.discord_app.client import Boxcars
from bot.settings import Settings, SettingsError
from bot.text import payouts
from data.database import Database
from games.catalogue import DEFAULTS, TABLES
from games.dice.shooter import DICE

if sys.platform == "win32":
    from asyncio import run
else:
    from uvloop import run

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)
AUTHENTICATION_FAILED = 4004

# The bot has no voice, so it needs neither library.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def run_bot(settings: Settings) -> None:
    """Until SIGTERM or Ctrl-C."""
    with suppress(KeyboardInterrupt):
        run(_serve(settings))


async def _serve(settings: Settings) -> None:
    database = await Database.open(settings.database)
    # Work out the slow chances now, or the first such bet would hold up every table.
    payouts.chart(TABLES[DEFAULTS[DICE]])
    # Freeze start-up objects and collect less often, to cut GC pauses.
    gc.freeze()
    gc.set_threshold(10_000, 10, 10)
    bot = Boxcars(database, shard_count=settings.shard_count, shard_ids=settings.shard_ids)
    async with bot:
        running = asyncio.create_task(bot.start(settings.token))
        # Windows has no such handlers. There, Ctrl-C cancels this task instead.
        with suppress(NotImplementedError):
            for stop in (signal.SIGINT, signal.SIGTERM):
                asyncio.get_running_loop().add_signal_handler(stop, running.cancel)
        try:
            with _explained():
                await running
        except asyncio.CancelledError:
            log.info("Stopping")
        finally:
            await bot.close_casino()


async def invite_link(token: str) -> str:
    async with discord.Client(intents=discord.Intents.none()) as client:
        with _explained():
            await client.login(token)
        return discord.utils.oauth_url(client.application_id or 0, permissions=PERMISSIONS)


@contextmanager
def _explained() -> Iterator[None]:
    rejected = SettingsError(
        "Discord rejected the token. Reset it on your application's Bot page, and run `boxcars setup`."
    )
    try:
        yield
    except discord.LoginFailure:
        raise rejected from None
    except discord.ConnectionClosed as error:
        closed = SettingsError(f"Discord closed the connection with code {error.code}. Check the shard settings.")
        raise rejected if error.code == AUTHENTICATION_FAILED else closed from None
    except (discord.DiscordException, aiohttp.ClientError, OSError) as error:
        cause = " ".join(str(error).split())[:200] or type(error).__name__
        raise SettingsError(f"Cannot reach Discord: {cause}. Check the network, and try again.") from None
