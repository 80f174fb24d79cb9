"""Options that several commands share."""

from pathlib import Path

import click

FILE = click.Path(path_type=Path)

which_database = click.option("--db", type=FILE, help="The database. By default, the bot's.")
