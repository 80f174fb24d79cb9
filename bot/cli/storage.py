"""Commands on a database file."""

import asyncio
import json
from pathlib import Path
from typing import Any

import click

from bot import settings
from data import audit as auditing
from data import backup as backups
from data import files, reports

FILE = click.Path(path_type=Path)

which_database = click.option("--db", type=FILE, help="The database. By default, the bot's.")


@click.command()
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


@click.command()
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


@click.command()
@click.argument("path", type=FILE)
@which_database
def backup(path: Path, db: Path | None) -> None:
    """Copy the database to a new file, even while the bot runs."""
    asyncio.run(backups.copy(db or settings.database_path(), path))
    click.echo(f"Backed up to {path}.")


@click.command()
@click.argument("path", type=FILE)
@which_database
def restore(path: Path, db: Path | None) -> None:
    """Put a backup in the database's place. Stop the bot first."""
    aside = asyncio.run(backups.restore(path, db or settings.database_path()))
    click.echo(f"Restored {path}." + (f" The database that it replaced is {aside}." if aside else ""))


COMMANDS = (audit, export, backup, restore)
