"""Runs `boxcars`, or a bot that only answers "ok", with discord.py pointed at the loopback fake.

usage: python -m tests.support.launch PORT (idle | ARGUMENTS...)
"""

import socket
import sys

import discord
import yarl


def point_at(port):
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    discord.Asset.BASE = f"http://127.0.0.1:{port}/cdn"
    resolve = socket.getaddrinfo

    def only_loopback(host, *args, **kwargs):
        assert host == "127.0.0.1", f"the bot tried to reach {host}"
        return resolve(host, *args, **kwargs)

    socket.getaddrinfo = only_loopback


def run_idle_bot():
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    client = discord.AutoShardedClient(intents=discord.Intents(guilds=True), max_messages=None)
    tree = discord.app_commands.CommandTree(client)

    @tree.command()
    async def bet(interaction: discord.Interaction, wager: str):
        await interaction.response.send_message("ok")

    client.run("good.token", log_handler=None)


if __name__ == "__main__":
    point_at(sys.argv[1])
    if sys.argv[2:] == ["idle"]:
        run_idle_bot()
    else:
        from bot.cli import main

        main(sys.argv[2:], prog_name="boxcars")
