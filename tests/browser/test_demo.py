"""The demo in a real browser. `make browser` runs these."""

import re

import pytest
from playwright.async_api import expect

from tests.support.browser import open_phone


@pytest.fixture
async def phone():
    async with open_phone() as opened:
        yield opened
        assert {url.removeprefix("blob:").split(":")[1] for url in opened.requested} == {"//127.0.0.1"}
        assert opened.demo.env.errors == []


async def test_a_bet_is_pressed_rolled_and_paid_with_a_picture(phone):
    await phone.click("Craps")
    await phone.click("Pass 10")
    phone.queue("dice", "4-3")
    await phone.click("Roll")
    await phone.slash("balance")
    await phone.see("1,010 chips")
    picture = phone.messages.locator(".attachment-media img").last
    assert await picture.evaluate("picture => picture.naturalWidth") > 300


async def test_a_private_reply_is_seen_by_its_member_alone(phone):
    await phone.slash("balance")
    await phone.see("used /balance")
    await phone.be("Bob")
    assert not any("used /balance" in text for text in await phone.texts())


async def test_the_manager_can_grant_chips(phone):
    await phone.be("Manager")
    await phone.slash("casino grant", player="Bob", amount="234")
    await phone.be("Bob")
    await phone.slash("balance")
    await phone.see("1,234 chips")


async def test_a_countdown_runs_and_its_throw_appears_with_no_reload(phone):
    await phone.slash("bet", wager="pass 10")
    await phone.be("Bob")
    await phone.slash("bet", wager="field 25")
    await phone.be("Alice")
    phone.queue("dice", "6-5")
    await phone.click("Roll / Ready")
    await phone.see(re.compile(r"in \d\d seconds"))
    await expect(phone.messages.filter(has_text="+25")).to_have_count(0)
    await phone.see(re.compile(r"in \d seconds"), seconds=30)
    await phone.see("+25", seconds=30)


async def test_a_later_edit_of_the_live_table_appears_with_no_reload(phone):
    for wager in ("pass 10", "field 25", "hard 8 2"):
        await phone.slash("bet", wager=wager)
    await phone.see("Alice has 2 on hard 8")


async def test_a_press_counts_though_the_channel_has_just_changed(phone):
    async def after_a_change(route):
        async with phone.demo._turn:
            await phone.demo.refresh()
        await route.continue_()

    await phone.click("Craps")
    await phone.page.route("**/api/action", after_a_change, times=1)
    await phone.click("Pass 10")
    await phone.see("Alice has 10 on pass")


async def test_a_bet_is_chosen_from_the_picker(phone):
    await phone.click("Craps")
    await phone.click("Bet…")
    await phone.choose("Pass 10")
    await phone.see("10 on pass")


async def test_the_newest_message_stays_in_view_after_a_change_of_member(phone):
    await phone.slash("table show", game="wheel")
    await phone.slash("table show", game="dice")
    await phone.be("Bob")
    await phone.slash("table rules", game="dice")
    await phone.slash("balance")
    await expect(phone.messages.last).to_be_in_viewport()


async def test_a_tournament_is_played_by_buttons_to_its_podium(phone):
    await phone.slash("tournament open", throws=5, entry=50)
    await phone.click("Join for 50")
    await phone.be("Bob")
    await phone.click("Join for 50")
    await phone.be("Alice")
    await phone.click("Start now")
    phone.queue("dice", "4-3 4-3 1-1 4-3 6-5")
    for throw in range(1, 6):
        await phone.see(f"Throw {throw} of 5" if throw < 5 else "Last throw")
        await phone.click("Pass 10")
        await phone.click("Ready")
        await phone.be("Bob")
        await phone.click("Ready")
        await phone.be("Alice")
    await phone.see("1,030, and wins 100 chips")
