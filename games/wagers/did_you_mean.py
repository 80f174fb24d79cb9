"""The nearest name to one that is misspelt."""

import re
from collections import defaultdict
from collections.abc import Sequence
from difflib import get_close_matches
from functools import lru_cache

from games.core.layout import Layout
from games.wagers.names import Names, Target

_NUMBER = re.compile(r"\d+")


def nearest(typed: str, layouts: Sequence[Layout]) -> Target | None:
    """Names with the same numbers are tried first, so that a slip in the letters never changes them."""
    indexes = [_index(layout) for layout in layouts]
    for numbers in (tuple(_NUMBER.findall(typed)), None):
        names = {name: target for index in indexes for name, target in index.get(numbers, {}).items()}
        if found := get_close_matches(typed, names, 1):
            return names[found[0]]
    return None


@lru_cache(maxsize=32)
def _index(layout: Layout) -> dict[tuple[str, ...] | None, Names]:
    """Names by their numbers. Under None is one name for each wording, which keeps the search short."""
    by_numbers: dict[tuple[str, ...] | None, dict[str, Target]] = defaultdict(dict)
    by_wording: dict[str, str] = {}
    for name, target in layout.names.items():
        by_numbers[tuple(_NUMBER.findall(name))][name] = target
        by_wording.setdefault(_NUMBER.sub("", name), name)
    return {**by_numbers, None: {name: layout.names[name] for name in by_wording.values()}}
