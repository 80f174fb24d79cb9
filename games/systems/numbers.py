"""Reading the counts and the amounts of chips in a line."""

from games.core.errors import Unreadable
from games.core.wording import UserText
from games.wagers.amounts import amount_of

MAX_COUNT = 1000


def read_count(digits: str) -> int:
    if not 0 < int(digits) <= MAX_COUNT:
        raise Unreadable(f"A count in a system is from 1 to {MAX_COUNT:,}.")
    return int(digits)


def read_chips(word: str) -> int:
    chips = amount_of(word)
    if not isinstance(chips, int):
        raise Unreadable(UserText(word), " is not a number of chips. Try `100`.")
    return chips
