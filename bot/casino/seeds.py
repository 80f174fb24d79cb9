"""Where results come from."""

import secrets

from data.records import Seed
from games import fairness
from games.core.table import Table


class SeedSource:
    """Seeds from the system's cryptographic source."""

    def __init__(self) -> None:
        self.run = secrets.token_hex(8)

    def new_seed(self) -> Seed:
        return Seed(secrets.token_bytes(fairness.SEED_BYTES), self.run)

    def queued(self, table: Table) -> int | None:
        """A result to use in place of the seed's. Only practice tables have any."""
        return None
