"""Putting the words of a game's own players, such as `rojo` and `大`, into those that its bets are named by."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from games.core.layout import Layout
from games.core.tokens import fold_wager

_GAPS = re.compile(r"[\s/-]+")
_LETTER, _NOTHING = "[a-zđ]", r"[^\s\S]"


def translate(text: str, layouts: Iterable[Layout]) -> str:
    """Replace what is in the layouts' vocabularies. The longest phrase wins, and then the earliest layout."""
    pattern, meanings = _dictionary(tuple(dict.fromkeys(type(layout) for layout in layouts)))
    return pattern.sub(lambda said: f" {meanings[_GAPS.sub(' ', said[0])]} ", fold_wager(text))


@cache
def _dictionary(layouts: tuple[type[Layout], ...]) -> tuple[re.Pattern[str], dict[str, str]]:
    meanings = {said: meaning for layout in reversed(layouts) for said, meaning in layout.vocabulary.items()}
    # Grouped by their first letter, only a few phrases are tried at each place in the text.
    rests = defaultdict(list)
    for said in sorted(meanings, key=len, reverse=True):
        rest = _GAPS.pattern.join(map(re.escape, said[1:].split(" ")))
        rests[said[0]].append(f"{rest}(?!{_joins(said[-1])})")
    choices = (f"{re.escape(first)}(?<!{_joins(first)}.)(?:{'|'.join(rests[first])})" for first in rests)
    return re.compile("|".join(choices) or _NOTHING), meanings


def _joins(character: str) -> str:
    """A pattern for what would make the character part of a longer word or number. In Chinese, nothing does."""
    if character.isdigit():
        return r"[\d$]"
    return _LETTER if re.fullmatch(_LETTER, character) else _NOTHING
