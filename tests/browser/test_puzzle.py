import re

from tests.support.browser import open_phone


async def test_every_screen_of_the_puzzle_has_its_picture_and_fits_the_phone():
    async with open_phone() as phone:
        screen = await phone.page.locator("#channel-timeline").bounding_box()
        await phone.slash("puzzle")
        for onward in [*["Next question"] * 4, "See your result"]:
            for label in (re.compile("^A: "), onward):
                await phone.messages.last.locator(".attachment-media img").wait_for()
                assert (await phone.messages.last.bounding_box())["height"] <= screen["height"]
                await phone.click(label)
        await phone.see("1-day streak")
