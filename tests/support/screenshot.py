"""Retakes the README's picture of the demo.

usage: python -m tests.support.screenshot FILE
"""

import asyncio
import sys

from tests.support.browser import open_phone

FIRST_BETS = {"Alice": "pass 25", "Bob": "dont pass 20", "Carol": "pass 15"}
LATER_BETS = {"Alice": "odds 100, hard 8 5", "Bob": "field 25", "Carol": "place 6 30, place 8 30"}


async def throw(phone, bets, dice):
    for member, wager in bets.items():
        await phone.be(member)
        await phone.slash("bet", wager=wager)
        if member != "Alice":
            await phone.click("Ready")
    phone.queue("dice", dice)
    await phone.be("Alice")
    await phone.slash("roll")


async def main(path):
    async with open_phone() as phone:
        await throw(phone, FIRST_BETS, "4-1")
        await throw(phone, LATER_BETS, "4-4")
        await phone.screenshot(path, fit=phone.messages.filter(has_text="4-4").last)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
