"""The command line. Discord and the terminal are imported only by the commands that need them."""

import asyncio
import io
import json
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from bot import logs, settings
from bot.settings import SettingsError
from data import audit as auditing
from data import backup as backups
from data import files, reports
from data.files import DatabaseError
from games import fairness
from games.catalogue import DEFAULTS, TABLES
from games.dice.shooter import DICE

GETTING_A_TOKEN = (
    "Create an application at https://discord.com/developers/applications, and copy the token from its Bot page"
)
NEXT_STEPS = f"{GETTING_A_TOKEN}. Then run `boxcars setup`."
FILE = click.Path(path_type=Path)
which_database = click.option("--db", type=FILE, help="The database. By default, the bot's.")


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
            ctx.invoke(run)
        else:
            click.echo(f"No DISCORD_TOKEN, so this is the terminal table.\nFor Discord: {NEXT_STEPS}\n", err=True)
            ctx.invoke(play)


@main.command()
def run() -> None:
    """Run the Discord bot."""
    given = settings.load()
    if not given.token:
        raise SettingsError(f"DISCORD_TOKEN is not set. {NEXT_STEPS}")
    from bot.discord_app.run import run_bot

    logs.start(given.log_level, given.token)
    run_bot(given)


@main.command()
@click.option("--db", type=FILE, help="Keep the game in this file. By default, it is in memory.")
@click.option("--json", "as_json", is_flag=True, help="Answer each line with one line of JSON.")
def play(db: Path | None, as_json: bool) -> None:
    """Play in this terminal, alone or with others."""
    from bot.terminal.run import play

    play(db, as_json=as_json)


@main.command()
def setup() -> None:
    """Check a bot token, save it in .env, and print the invite link."""
    from bot.discord_app.run import invite_link

    click.echo(f"{GETTING_A_TOKEN}.")
    token = settings.clean_token(click.prompt("Token", hide_input=sys.stdin.isatty()))
    link = asyncio.run(invite_link(token))
    settings.save_token(token)
    click.echo(f"The token works, and is saved in {settings.ENV_FILE.resolve()}.")
    click.echo(f"Add the bot to your server with this link, then start it with `boxcars run`:\n{link}")


@main.command()
@which_database
def audit(db: Path | None) -> None:
    """Check the books. The exit status is 0 only if they balance."""

    async def check(path: Path) -> list[str]:
        async with files.snapshot(path) as connection:
            await files.check_pages(connection, path)
            return await auditing.faults(connection)

    if faults := asyncio.run(check(db or settings.database_path())):
        click.echo("\n".join(faults))
        raise click.ClickException("The books do not balance.")
    click.echo("The books balance.")


@main.command()
@click.argument("guild_id", type=click.IntRange(0, 2**63 - 1))
@which_database
def export(guild_id: int, db: Path | None) -> None:
    """Print a guild's members and tables as JSON. The terminal's guild is 0."""

    async def read(path: Path) -> dict[str, Any]:
        async with files.snapshot(path) as connection:
            return await reports.export_guild(connection, guild_id)

    guild = asyncio.run(read(db or settings.database_path()))
    if not guild["members"]:
        click.echo(f"Nobody in guild {guild_id} has an account.", err=True)
    click.echo(json.dumps(guild, indent=2))


@main.command()
@click.argument("path", type=FILE)
@which_database
def backup(path: Path, db: Path | None) -> None:
    """Copy the database to a new file, even while the bot runs."""
    asyncio.run(backups.copy(db or settings.database_path(), path))
    click.echo(f"Backed up to {path}.")


@main.command()
@click.argument("path", type=FILE)
@which_database
def restore(path: Path, db: Path | None) -> None:
    """Put a backup in the database's place. Stop the bot first."""
    aside = asyncio.run(backups.restore(path, db or settings.database_path()))
    click.echo(f"Restored {path}." + (f" The database that it replaced is {aside}." if aside else ""))


@main.command()
@click.argument("seed")
@click.option("--rules", type=click.Choice(TABLES, case_sensitive=False), default=DEFAULTS[DICE], show_default=True)
@click.option("--count", type=click.IntRange(1, 100_000), default=10, show_default=True, help="How many results.")
@click.option("--hash", "promised", help="The hash that the table showed. The exit status is 1 if it differs.")
def verify(seed: str, rules: str, count: int, promised: str | None) -> None:
    """Recompute a revealed seed's hash and results."""
    secret = b""
    with suppress(ValueError):
        secret = bytes.fromhex(seed.strip(" `"))
    if len(secret) != fairness.SEED_BYTES:
        raise click.ClickException("A seed is 64 hexadecimal digits. Copy it from /fairness.")
    table, hashed = TABLES[rules], fairness.seed_hash(secret)
    click.echo(f"hash: {hashed}")
    if promised is not None and promised.strip(" `").lower() != hashed:
        raise click.ClickException("That seed does not match the hash.")
    for n in range(count):
        click.echo(f"{n}: {table.layout.format_outcome(fairness.result(secret, n, table.layout.outcomes))}")
