"""The live messages that are being kept up to date: one for each subject in each channel."""

from collections import OrderedDict
from collections.abc import Awaitable

from bot.discord_app.exchange import Address, Exchange
from bot.discord_app.live_message import Editor, LiveMessage
from bot.discord_app.transport import Posted
from bot.replies.message import Ended, Live, Subject

# Each keeps an interaction. One that has been dropped is posted afresh at its next change.
MAX_TRACKED = 600


class LiveMessages:
    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._tracked: OrderedDict[tuple[Address, Subject], LiveMessage] = OrderedDict()

    def of(self, address: Address, subject: Subject) -> LiveMessage:
        """Return a subject's live message, tracking it from now on if it was not."""
        live = self._tracked[address, subject] = self._take(address, subject)
        if len(self._tracked) > MAX_TRACKED:
            self._tracked.popitem(last=False)
        return live

    def token_for(self, address: Address, subject: Subject) -> Exchange | None:
        live = self._tracked.get((address, subject))
        return live.token if live else None

    async def post(self, address: Address, message: Live, token: Exchange | None, sending: Awaitable[Posted]) -> None:
        """Send a subject's new message, which takes over from its last."""
        self.end(address, Ended(message.subject))
        await self.of(address, message.subject).post(message, token, sending)

    def end(self, address: Address, ended: Ended) -> None:
        self._take(address, ended.subject).end(ended)

    async def stop(self) -> None:
        await self._editor.tasks.cancel()

    def _take(self, address: Address, subject: Subject) -> LiveMessage:
        return self._tracked.pop((address, subject), None) or LiveMessage(self._editor, address, subject)
