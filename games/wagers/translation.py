"""Putting the words of a game's own players, such as `rojo` and `大`, into those that its bets are named by."""

import re
from collections.abc import Iterable
from functools import cache

from games.core.layout import Layout
from games.core.tokens import fold_wager

# A word, a number, a gap, or any other character. Chinese has no gaps, so each of its characters is a piece.
_PIECE = re.compile(r"[a-zđ]+|[\d$]+|[\s/-]+|.")
_GAPS = re.compile(r"[\s/-]+")


def translate(text: str, layouts: Iterable[Layout]) -> str:
    """Replace what is in the layouts' vocabularies. The longest phrase wins, and then the earliest layout."""
    meanings, most_pieces = _dictionary(tuple(dict.fromkeys(type(layout) for layout in layouts)))
    pieces, at = _PIECE.findall(fold_wager(text)), 0
    while at < len(pieces):
        for end in range(at + most_pieces.get(pieces[at], 0), at, -1):
            if meaning := meanings.get(_GAPS.sub(" ", "".join(pieces[at:end]))):
                pieces[at:end] = [f" {meaning} "]
                break
        at += 1
    return "".join(pieces)


@cache
def _dictionary(layouts: tuple[type[Layout], ...]) -> tuple[dict[str, str], dict[str, int]]:
    """Each phrase's meaning, and for each piece that starts a phrase, the most pieces that such a phrase has."""
    meanings = {said: meaning for layout in reversed(layouts) for said, meaning in layout.vocabulary.items()}
    return meanings, {pieces[0]: len(pieces) for pieces in sorted(map(_PIECE.findall, meanings), key=len)}
