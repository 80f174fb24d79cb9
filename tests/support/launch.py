"""Runs `boxcars`, or a bot that only answers "ok", with discord.py pointed at the loopback fake.

usage: python -m tests.support.launch PORT (idle | ARGUMENTS...)
"""

import sys

import aiohttp
import discord
import yarl

from bot.discord_app.tuning import run_tuned


def point_at(port):
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    discord.Asset.BASE = f"http://127.0.0.1:{port}/cdn"

    # aiohttp looks up every host but a bare address. uvloop would get past a guard on the socket module.
    async def no_names(resolver, host, *args, **kwargs):
        raise AssertionError(f"the bot tried to reach {host}")

    aiohttp.DefaultResolver.resolve = no_names


def run_idle_bot():
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    client = discord.AutoShardedClient(intents=discord.Intents(guilds=True), max_messages=None)
    tree = discord.app_commands.CommandTree(client)

    @tree.command()
    async def bet(interaction: discord.Interaction, wager: str):
        await interaction.response.send_message("ok")

    async def serve():
        async with client:
            await client.start("good.token")

    run_tuned(serve())


if __name__ == "__main__":
    point_at(sys.argv[1])
    if sys.argv[2:] == ["idle"]:
        run_idle_bot()
    else:
        from bot.cli import main

        main(sys.argv[2:], prog_name="boxcars")
