"""Seeds and their hashes. A live seed is only ever shown as its hash."""

from collections.abc import Sequence

from bot.text.lines import Line, Text, within
from data.records import RevealedSeed, TableRecord
from games.catalogue import TABLES
from games.core.table import Table
from games.core.wording import SMALL_PRINT, Timestamp
from games.fairness import seed_hash


def promise(table: Table, hashed: str) -> Line:
    return f"{SMALL_PRINT}Next {table.kind} seed's hash, for `/fairness`: `{hashed}`"


def spent(seed: bytes) -> Line:
    return f"{SMALL_PRINT}Seed revealed: `{seed.hex()}`"


def reveal(record: TableRecord, old: RevealedSeed) -> Text:
    following = [promise(record.table, seed_hash(record.seed.secret))] if record.table.is_open else []
    return [spent(old.seed), *following]


def in_use(record: TableRecord) -> Text:
    return [
        f"**{record.table.title}.** The seed in use has the hash `{seed_hash(record.seed.secret)}`",
        ("Results so far: ", *_results(record.table, record.seed.results)),
    ]


def revealed(table: Table, old: RevealedSeed) -> Text:
    return [
        ("**Revealed** ", Timestamp(old.at), f", with the hash `{seed_hash(old.seed)}`"),
        ("Results: ", *_results(TABLES.get(old.rules, table), old.results)),
        f"`boxcars verify {old.seed.hex()} --rules {old.rules} --count {max(1, len(old.results))}`",
    ]


def _results(table: Table, outcomes: Sequence[int]) -> tuple[str, ...]:
    return tuple(map(str, within(300, [table.layout.format_outcome(outcome) for outcome in outcomes], " "))) or (
        "none",
    )


WHAT_IT_PROVES = (
    f"{SMALL_PRINT}A seed that matches its hash proves that the results were fixed before they were thrown. "
    "It does not prove that whoever hosts the bot never looked at them."
)
