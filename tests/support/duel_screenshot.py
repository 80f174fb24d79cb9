"""Retakes the docs' picture of a duel.

usage: python -m tests.support.duel_screenshot FILE
"""

import asyncio
import sys

from tests.support.browser import open_phone


async def main(path):
    async with open_phone() as phone:
        phone.queue_faces("4 4 4 1 2 6  5 5 5 5 2 3  1 3 6 2 2 4  1 5 3 4 6")
        await phone.slash("play")
        for label in ("Duels", "Farkle", "Bank 500"):
            await phone.click(label)
        await phone.see("Dealer banks")
        await phone.click("Keep 1 · 100, throw 5")
        await phone.screenshot(path, phone.messages.filter(has_text="at risk").last)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
