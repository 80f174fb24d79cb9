"""The command line. Discord and the terminal are imported only by the commands that need them."""

import io
import sys
from typing import Any

import click

from bot import settings
from bot.cli import hosting, playing, storage
from bot.settings import SettingsError
from data.files import DatabaseError


class Boxcars(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (SettingsError, DatabaseError) as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=Boxcars, invoke_without_command=True)
@click.version_option(package_name="boxcars")
@click.pass_context
def main(ctx: click.Context) -> None:
    """Craps, street craps and roulette for play chips.

    With no command: the bot if there is a DISCORD_TOKEN, and otherwise the terminal table.
    """
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    if ctx.invoked_subcommand is None:
        if settings.load().token:
            ctx.invoke(hosting.run)
        else:
            click.echo(
                f"No DISCORD_TOKEN, so this is the terminal table.\nFor Discord: {hosting.NEXT_STEPS}\n", err=True
            )
            ctx.invoke(playing.play)


for command in (*hosting.COMMANDS, *playing.COMMANDS, *storage.COMMANDS):
    main.add_command(command)
