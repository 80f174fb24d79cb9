"""Putting the words of a game's own players, such as `rojo` and `大`, into those that its bets are named by."""

import re
from collections.abc import Iterable
from functools import cache

from games.core.layout import Layout
from games.core.tokens import fold_wager

_GAPS = re.compile(r"[\s/-]+")


def translate(text: str, layouts: Iterable[Layout]) -> str:
    """Replace what is in the layouts' vocabularies. The longest phrase wins, and then the earliest layout."""
    pattern, meanings = _dictionary(tuple(dict.fromkeys(type(layout) for layout in layouts)))
    return pattern.sub(lambda said: f" {meanings[_GAPS.sub(' ', said[0])]} ", fold_wager(text))


@cache
def _dictionary(layouts: tuple[type[Layout], ...]) -> tuple[re.Pattern[str], dict[str, str]]:
    meanings = {said: meaning for layout in reversed(layouts) for said, meaning in layout.vocabulary.items()}
    by_letter: dict[str, list[str]] = {}
    for said in sorted(meanings, key=len, reverse=True):
        by_letter.setdefault(said[0], []).append(
            _GAPS.pattern.join(map(re.escape, said[1:].split(" "))) + _edge(said[-1], "!")
        )
    # Grouped by their first letter, only a few phrases are tried at each place in the text.
    choices = (
        f"{re.escape(first)}{_edge(first, '<!', '.')}(?:{'|'.join(rests)})" for first, rests in by_letter.items()
    )
    return re.compile("|".join(choices) or "(?!)"), meanings


def _edge(character: str, look: str, itself: str = "") -> str:
    """A check that a phrase is not part of a longer word or number. Chinese has no spaces, and needs none."""
    kind = r"[\d$]" if character.isdigit() else "[a-zđ]" if character < "\u2e80" else ""
    return kind and f"(?{look}{kind}{itself})"
