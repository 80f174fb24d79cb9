"""Results that could not be sent. They are shown with the channel's next reply."""

from collections import OrderedDict

from bot.replies.message import Message
from games.core.wording import SMALL_PRINT

MAX_CHANNELS = 1000
MAX_PER_CHANNEL = 5
MAX_ATTEMPTS = 3
EARLIER = f"{SMALL_PRINT}This could not be posted when it happened."
FORBIDDEN = f"{EARLIER} A manager can grant me View Channel and Send Messages (or Send Messages in Threads) here."


class UnsentMessages:
    def __init__(self) -> None:
        self._by_channel: OrderedDict[int, list[Message]] = OrderedDict()

    def keep(self, channel: int, messages: list[Message], *, forbidden: bool = False) -> None:
        kept = self._by_channel.pop(channel, [])
        for message in messages:
            if message.is_news and message.attempts + 1 < MAX_ATTEMPTS:
                # Only the result is kept: the table will have moved on.
                text = [line for line in message.result or message.text if line not in (EARLIER, FORBIDDEN)]
                text = [FORBIDDEN if forbidden else EARLIER, *text]
                kept.append(Message(text, private=False, is_news=True, attempts=message.attempts + 1))
        if kept:
            self._by_channel[channel] = kept[-MAX_PER_CHANNEL:]
        if len(self._by_channel) > MAX_CHANNELS:
            self._by_channel.popitem(last=False)

    def add_to(self, channel: int, messages: list[Message]) -> list[Message]:
        """In the order that they happened, except that an edit can only be the first answer."""
        if not messages or channel not in self._by_channel:
            return messages
        edits = int(messages[0].replaces)
        return [*messages[:edits], *self._by_channel.pop(channel), *messages[edits:]]
