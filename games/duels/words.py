"""Reading a typed move as words, and spelling a count."""

import re

from games.core.tokens import check_length, fold

_COUNTS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"),
    *("thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty"),
)
_DIGITS = {word + ending: str(n) for n, word in enumerate(_COUNTS) for ending in ("", "s", "es")} | {"aces": "1"}
_FILLERS = {"s", "a", "and", "the", "please"}


def words_of(text: str) -> list[str]:
    """Plain words, with numbers in digits: "Three 4's!" is `3`, `4`."""
    check_length(text)
    return [_DIGITS.get(word, word) for word in re.findall(r"[0-9]+|[^\W0-9]+", fold(text)) if word not in _FILLERS]


def spelt(count: int) -> str:
    return _COUNTS[count]
