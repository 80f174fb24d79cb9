"""Reading a length of time, such as how long until a tournament starts."""

import re

from games.core.errors import Unreadable
from games.core.tokens import fold
from games.core.wording import UserText

_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86_400, "w": 604_800}
_SPAN = re.compile(
    r"(\d{1,7}(?:\.\d+)?) ?(s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?|w(?:eeks?)?)"
)
_DELAY = re.compile(rf"(?:in )?(?:{_SPAN.pattern}(?:,? (?:and )?)?)+")


def read_delay(text: str) -> int:
    """Read a number of seconds from such text as `5m` or `2 days 4 hours`."""
    words = " ".join(fold(text[:100]).strip(" .!").split())
    if not _DELAY.fullmatch(words):
        raise Unreadable(UserText(text), " is not a delay. Try `5m`, `1h 30m` or `2d 4h`.")
    seconds = round(sum(float(number) * _SECONDS[unit[0]] for number, unit in _SPAN.findall(words)))
    if not seconds:
        raise Unreadable("People need time to join. Try `5m`, and `/tournament start` when everyone is in.")
    return seconds
