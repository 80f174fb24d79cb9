"""Retakes the README's picture of the demo: one throw, whole, on one phone screen.

usage: python -m tests.support.screenshot FILE
"""

import asyncio
import sys

from tests.support.browser import open_phone

GAME = (
    "boss: /casino pace 0 0 0",
    "boss: /casino confirmations private",
    "p0: /bet pass 25",
    "p1: /bet dont pass 20",
    "p2: /bet pass 15",
    "p3: /bet pass 10",
    "dice 4-1 4-4",
    "p0: /roll",
    "p0: /bet odds 50; hard 8 25",
    "p1: /bet field 25",
    "p2: /bet place 6 30; place 8 30",
    "p3: /bet come 10; place 9 10",
    "p0: /roll",
)


async def main(path):
    async with open_phone() as phone:
        await phone.play(*GAME)
        await phone.be("Erin")
        await phone.see("4-4")
        await phone.screenshot(path)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
