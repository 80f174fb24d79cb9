"""The terminal table, and checking results."""

from contextlib import suppress
from pathlib import Path

import click

from bot.cli.options import FILE
from games import fairness
from games.catalogue import DEFAULTS, TABLES
from games.dice.shooter import DICE


@click.command()
@click.option("--db", type=FILE, help="Keep the game in this file. By default, it is in memory.")
@click.option("--json", "as_json", is_flag=True, help="Answer each line with one line of JSON.")
def play(db: Path | None, as_json: bool) -> None:
    """Play in this terminal, alone or with others."""
    from bot.terminal.run import play

    play(db, as_json=as_json)


@click.command()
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


COMMANDS = (play, verify)
