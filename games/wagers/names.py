"""The names that bets go by."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from games.core.spots import Spot
from games.wagers.tokens import Words, read_words, signature

FILLERS = frozenset({"the", "on", "for", "a", "and", "bet", "bets", "my", "me", "in", "of"})


class Target(Struct, frozen=True):
    """What a name stands for. Every `unit` chips of the amount put each part's share on its spot."""

    name: str
    parts: tuple[tuple[str, int], ...]
    unit: int = 1
    # A whole kind of the member's bets, such as `hardways`. Those that the rules hold as they are get passed over.
    is_group: bool = False

    @classmethod
    def of(cls, name: str, unit: int = 1) -> "Target":
        return cls(name, ((name, unit),), unit)


# Maps a normalised name ("passline") to its bet.
Names = Mapping[str, Target]


def signature_of(name: str) -> str:
    return signature(word for word in read_words(name) if word not in FILLERS)


def key_of(name: Words) -> str:
    """The normalised form of a phrase's name."""
    return signature(word for word in name if word != "and")


def phrase_key(words: Words) -> str:
    """Like `key_of`, but "craps and eleven" differs from "craps 11"."""
    return signature(word for word in words if word == "and" or word not in FILLERS)


def group_key(key: str) -> str:
    """A group goes by the singular or the plural."""
    return key.removesuffix("s")


def name_spots(spots: Iterable[Spot]) -> dict[str, Target]:
    return {
        signature_of(name): Target.of(spot.name, spot.unit) for spot in spots for name in (spot.name, *spot.aliases)
    }
