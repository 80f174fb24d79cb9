"""Running the bot, and setting it up."""

import asyncio
import sys

import click

from bot import logs, settings
from bot.settings import SettingsError

GETTING_A_TOKEN = (
    "Create an application at https://discord.com/developers/applications, and copy the token from its Bot page"
)

NEXT_STEPS = f"{GETTING_A_TOKEN}. Then run `boxcars setup`."


@click.command()
def run() -> None:
    """Run the Discord bot."""
    given = settings.load()
    if not given.token:
        raise SettingsError(f"DISCORD_TOKEN is not set. {NEXT_STEPS}")
    from bot.discord_app.run import run_bot

    logs.start(given.log_level, given.token)
    run_bot(given)


@click.command()
def setup() -> None:
    """Check a bot token, save it in .env, and print the invite link."""
    from bot.discord_app.run import invite_link

    click.echo(f"{GETTING_A_TOKEN}.")
    token = settings.clean_token(click.prompt("Token", hide_input=sys.stdin.isatty()))
    link = asyncio.run(invite_link(token))
    settings.save_token(token)
    click.echo(f"The token works, and is saved in {settings.ENV_FILE.resolve()}.")
    click.echo(f"Add the bot to your server with this link, then start it with `boxcars run`:\n{link}")


COMMANDS = (run, setup)
