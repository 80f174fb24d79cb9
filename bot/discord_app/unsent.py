"""Results that could not be sent. They are shown with the channel's next reply."""

from collections import OrderedDict
from collections.abc import Iterable

from msgspec import Struct

from bot.replies.message import Message
from games.core.wording import SMALL_PRINT

MAX_CHANNELS = 1000
MAX_PER_CHANNEL = 5
MAX_ATTEMPTS = 3
EARLIER = f"{SMALL_PRINT}This could not be posted when it happened."


class Unsent(Struct, frozen=True):
    message: Message
    # Discord's code, if it said that the bot may not post there.
    forbidden: int | None = None
    attempts: int = 0

    def shown(self, advice: str = "") -> Message:
        """Only the result is kept: the table will have moved on."""
        text = self.message.result or self.message.text
        return Message([f"{EARLIER} {advice}".strip(), *text], private=False, is_news=True)


class UnsentMessages:
    def __init__(self) -> None:
        self._by_channel: OrderedDict[int, list[Unsent]] = OrderedDict()

    def keep(self, channel: int, failed: Iterable[Unsent]) -> None:
        kept = self._by_channel.pop(channel, [])
        for unsent in failed:
            if unsent.message.is_news and unsent.attempts + 1 < MAX_ATTEMPTS:
                words = Message(unsent.message.result or unsent.message.text, is_news=True)
                kept.append(Unsent(words, unsent.forbidden, unsent.attempts + 1))
        if kept:
            self._by_channel[channel] = kept[-MAX_PER_CHANNEL:]
        if len(self._by_channel) > MAX_CHANNELS:
            self._by_channel.popitem(last=False)

    def take(self, channel: int) -> list[Unsent]:
        return self._by_channel.pop(channel, [])
