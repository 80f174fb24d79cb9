"""At its longest, each duel's message shows whole on a phone."""

from tests.support.browser import open_phone
from tests.support.crowds import NAMES
from tests.support.phone_budget import check_budget

# Keeps with the longest labels, after three farkles for the most lines.
FARKLES, LONG_KEEPS = "2 2 3 3 4 6 " * 3, "1 2 5 6 6 6"


async def check(phone, name, button, most_rows=3):
    """The newest message with this button keeps to the budget."""
    message = phone.messages.filter(has=phone.page.get_by_role("button", name=button, exact=True)).last
    await message.locator(".attachment-image").wait_for()
    shown = await check_budget(phone, message, name, most_rows)
    assert shown["message"]["height"] <= shown["channel"]["height"], name


async def test_each_duel_at_its_longest_shows_whole():
    async with open_phone(NAMES) as phone:
        phone.queue_faces("1000 1000 1000 1000 1")
        await phone.play("p1: /duel p0 1000", "p0: /move accept", *[f"p{n % 2}: /move roll" for n in range(4)])
        await check(phone, "death-roll", "Roll 1 to 1,000")
        await phone.play("p0: /move roll", "boss: /casino grant p0 1000")
        await check(phone, "death-roll-won", "Rematch for 1,000")

        phone.queue_faces(f"{FARKLES} 1 5 2 3 4 4  2 2 3 3 4  {LONG_KEEPS}")
        await phone.play("p0: /duel p1 100 farkle", "p1: /move accept")
        await check(phone, "farkle", "Bank 150")
        await phone.play("p0: /move keep 1")
        # No two keeps fit side by side, so a third takes a row more.
        await check(phone, "farkle-three-keeps", "Bank 750", most_rows=4)
        await phone.play("p1: /move resign")

        await phone.play("p1: /duel stake:100 game:liars-dice", *(f"p{n}: /move accept" for n in (2, 3, 4, 5, 0)))
        await phone.play(*(f"p{n}: /move {n + 11} 6" for n in (2, 3, 4, 5)))
        await check(phone, "liars-dice", "My dice")
        await phone.click("My dice")
        await check(phone, "liars-dice-own", "Liar!")
        assert phone.demo.env.errors == []
