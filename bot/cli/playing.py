"""The terminal table, and checking results."""

import itertools
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import click

from bot.cli.options import FILE
from games import fairness
from games.catalogue import DEFAULTS, TABLES
from games.dice.shooter import DICE
from games.duels.catalogue import DUEL_GAMES


@click.command()
@click.option("--db", type=FILE, help="Keep the game in this file. By default, it is in memory.")
@click.option("--json", "as_json", is_flag=True, help="Answer each line with one line of JSON.")
def play(db: Path | None, as_json: bool) -> None:
    """Play in this terminal, alone or with others."""
    from bot.terminal.run import play

    play(db, as_json=as_json)


@click.command()
@click.argument("seed")
@click.option(
    "--rules",
    type=click.Choice([*TABLES, *DUEL_GAMES], case_sensitive=False),
    default=DEFAULTS[DICE],
    show_default=True,
)
@click.option("--count", type=click.IntRange(1, 100_000), default=10, show_default=True, help="How many results.")
@click.option("--range", "sides", type=click.IntRange(2, 1000), help="A death roll's first range, if it was not 1,000.")
@click.option("--hash", "promised", help="The hash that the table showed. The exit status is 1 if it differs.")
def verify(seed: str, rules: str, count: int, sides: int | None, promised: str | None) -> None:
    """Recompute a revealed seed's hash and results."""
    secret = b""
    with suppress(ValueError):
        secret = bytes.fromhex(seed.strip(" `"))
    if len(secret) != fairness.SEED_BYTES:
        raise click.ClickException("A seed is 64 hexadecimal digits. Copy it from /fairness.")
    hashed = fairness.seed_hash(secret)
    click.echo(f"hash: {hashed}")
    if promised is not None and promised.strip(" `").lower() != hashed:
        raise click.ClickException("That seed does not match the hash.")
    results = _duel_results(secret, rules, sides) if rules in DUEL_GAMES else _table_results(secret, rules)
    for n, result in enumerate(itertools.islice(results, count)):
        click.echo(f"{n}: {result}")


def _table_results(secret: bytes, rules: str) -> Iterator[str]:
    layout = TABLES[rules].layout
    return (layout.format_outcome(fairness.result(secret, n, layout.outcomes)) for n in itertools.count())


def _duel_results(secret: bytes, rules: str, first_sides: int | None) -> Iterator[str]:
    """Yield each die, or each of a death roll's numbers down to its 1."""
    game = DUEL_GAMES[rules]
    n, sides = 0, first_sides or game.first_sides
    while sides > 1:
        result = fairness.result(secret, n, sides) + 1
        yield str(result)
        n, sides = n + 1, game.sides_after(result)


COMMANDS = (play, verify)
