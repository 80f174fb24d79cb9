"""The pay tables, as data. Every pay is to 1."""

from games.core.rules import Rules


class PayTable(Rules, frozen=True, kw_only=True, cache_hash=True):
    title: str
    # For totals of 4 to 10. Those of 17 down to 11 are as likely, and pay the same.
    totals: tuple[int, ...]
    double: int
    triple: int
    any_triple: int
    combo: int
    # For a face on one die, on two and on three.
    face: tuple[int, int, int]

    def total(self, total: int) -> int:
        return self.totals[min(total, 21 - total) - 4]


SIC_BO = PayTable(
    name="sicbo",
    title="Sic bo",
    summary="Everyone bets on one throw of three dice. Also called tai xiu",
    totals=(62, 31, 18, 12, 8, 7, 6),
    double=11,
    triple=180,
    any_triple=31,
    combo=6,
    face=(1, 2, 12),
)
MACAU = PayTable(
    name="sicbo-macau",
    title="Macau sic bo",
    summary="Sic bo with Macau's lower pay on the long shots",
    totals=(50, 18, 14, 12, 8, 6, 6),
    double=8,
    triple=150,
    any_triple=24,
    combo=5,
    face=(1, 2, 3),
)

PAY_TABLES = (SIC_BO, MACAU)
