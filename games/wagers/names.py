"""The names that bets go by."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from games.core.spots import Spot
from games.wagers.tokens import read_words, signature

FILLERS = frozenset({"the", "on", "for", "a", "and", "bet", "bets", "each", "my", "in", "please"})


class Target(Struct, frozen=True):
    """What a name stands for. Every `unit` chips of the amount put each part's share on its spot."""

    name: str
    parts: tuple[tuple[str, int], ...]
    unit: int = 1

    @classmethod
    def of(cls, name: str, unit: int = 1) -> "Target":
        return cls(name, ((name, unit),), unit)


# Maps a normalised name ("passline") to its bet.
Names = Mapping[str, Target]


def signature_of(name: str) -> str:
    return signature(word for word in read_words(name) if word not in FILLERS)


def name_spots(spots: Iterable[Spot]) -> dict[str, Target]:
    return {
        signature_of(name): Target.of(spot.name, spot.unit) for spot in spots for name in (spot.name, *spot.aliases)
    }
