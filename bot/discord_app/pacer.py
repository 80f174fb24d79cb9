"""Keeps channel posts and edits under Discord's limit. Replies to interactions are outside it."""

import asyncio

# Discord allows a bot 50 requests a second, over all of its processes.
REQUESTS_A_SECOND = 40


class Pacer:
    def __init__(self, share: float) -> None:
        """`share` is this process's part of the bot's shards."""
        self._interval = 1 / (REQUESTS_A_SECOND * share)
        self._turns = asyncio.Lock()
        self._next_at = 0.0

    async def wait(self) -> None:
        """Return when one more request may go. Callers go in order."""
        loop = asyncio.get_running_loop()
        async with self._turns:
            if (early := self._next_at - loop.time()) > 0:
                await asyncio.sleep(early)
            self._next_at = loop.time() + self._interval
