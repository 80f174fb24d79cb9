"""Every button that a table leads to does what its label says, however often or late it is clicked."""

import itertools
import re

import pytest

from bot.commands.dispatch import INTERNAL_ERROR
from bot.replies.message import Button, is_table
from tests.support.room import buttons, member

# How each scene is set, and the throw that ends it. Alice does the clicking.
SCENES = {
    "come-out": (["bob: /bet pass 90", "carol: /fade @bob 30", "alice: /bet pass 250"], ["dice 2-2", "bob: /roll"]),
    "point": (
        ["alice: /bet pass 10; field 5", "dice 2-2", "alice: /roll", "alice: /bet place 6 12; come 250; odds 10"],
        ["dice 5-5", "alice: /roll"],
    ),
    "wheel": (["alice: /bet red 30", "wheel 2", "alice: /spin", "alice: /bet 17 5"], ["wheel 2", "alice: /spin"]),
    "street": (
        ["bob: /table open street", "bob: /join", "alice: /join", "dice 6-6 1-2 2-2", "bob: /roll", "bob: /bet 900"],
        ["carol: /fade @bob 5", "bob: /roll"],
    ),
    "ceelo": (["bob: /table open ceelo", "bob: /bet 90", "carol: /fade @bob 30"], ["dice 4-5-6", "bob: /roll"]),
    "tournament": (
        ["bob: /tournament open", "bob: /tournament join", "alice: /tournament join", "bob: /tournament start"],
        ["dice 3-4", "alice: /roll", "bob: /roll"],
    ),
}
# These show their amount, and like a chip in the hand they stake it each time.
ADDS_EACH_TIME = ("bet", "pick")
# These lead away from the table, to screens that have their own tests.
ELSEWHERE = ("help", "history", "fairness", "system-panel", "system start", "table rules", "play", "daily", "refill")
ELSEWHERE += ("leave-anyway",)


def promised(label):
    """The change in chips up that a label promises."""
    amounts = [int(found.replace(",", "")) for found in re.findall(r"\d[\d,]*", label)] or [0]
    if "→" in label:
        return amounts[-1] - amounts[-2]
    return -amounts[0] if label.startswith("Take down") else amounts[-1]


class Walk:
    """Sets the scene afresh, in a guild of its own, for each button."""

    def __init__(self, room, scene):
        self.room, self.kind = room, "wheel" if scene == "wheel" else "dice"
        self.setting, self.throw = SCENES[scene]
        self.guilds = itertools.count(1)

    async def reset(self):
        self.guild = next(self.guilds)
        self.room.seeds._waiting[self.kind].clear()
        await self.room.play("boss: /casino pace 0 0 0", *self.setting, guild=self.guild)

    async def state(self):
        record = await self.room.record(self.kind, self.guild)
        return record.version, record.table.stakes.get(member("alice"), 0)

    async def click(self, message, button):
        """Returns the reply, and the change in Alice's chips up. That is None if the table has moved on."""
        version, up = await self.state()
        on = {"on_table": is_table(message), "on_private": message.private}
        reply = await self.room.click("alice", button, guild=self.guild, **on)
        assert INTERNAL_ERROR not in reply.text
        version_after, up_after = await self.state()
        return reply, up_after - up if version_after == version else None


@pytest.mark.parametrize("scene", SCENES)
async def test_every_button_does_what_it_says_once_twice_and_late(room, scene):
    walk, seen, moves = Walk(room, scene), set(), []
    await walk.reset()
    waiting = list(await room.play(f"alice: /table show {walk.kind}", guild=walk.guild))
    while waiting:
        message = waiting.pop(0)
        for button in buttons([message]):
            kind = button.command if button.command in ("pick", "picker") else button.label
            if kind in seen or button.command in ELSEWHERE:
                continue
            seen.add(kind)
            reply, change = await walk.click(message, button)
            assert not reply.refused or button.command in ("roll-or-ready", "roll", "picker"), (button, reply.text)
            if change:
                if button.label not in ("Leave", "Same bet"):
                    assert change == promised(button.label), button
                _, again = await walk.click(message, button)
                assert again in ((change, 0) if button.command in ADDS_EACH_TIME else (0,)), button
                moves.append((message, button))
            elif change == 0 and button.command != "join":
                waiting += reply
            if change != 0 or button.shown_throw or button.command in ("join", "leave-table"):
                await walk.reset()
    assert len(moves) >= 3
    await room.play(*walk.throw, guild=walk.guild)
    for message, button in moves:
        reply, change = await walk.click(message, button)
        assert (reply.refused, change) == (True, 0), button


@pytest.mark.parametrize("old", ["odds-panel", "press-panel", "down-panel"])
async def test_the_panels_of_earlier_releases_open_my_bets(room, old):
    await room.play("alice: /bet pass 10")
    assert "Take down 10 on pass" in (await room.click("alice", Button("", old, ("dice",)))).labels


async def test_an_earlier_releases_buttons_stake_no_more_than_they_showed(room):
    await room.play("bob: /bet pass 900", "alice: /bet field 250; place 6 12")
    shown = (await room.play("alice: /table show")).button("Field 10").shown_throw
    await room.click("alice", Button("Field", "quick", ("dice", "field"), shown))
    asked = await room.click("alice", Button("Fade it", "cover", (member("bob"), "pass", 900, "all"), shown))
    assert asked.refused
    assert await room.chips("alice") == (728, 272)
    [panel] = await room.click("alice", Button("Place 6: 12 → 24", "press", ("place 6",), shown), on_private=True)
    assert panel.replaces
    assert "Press place 6: 24 → 48" in [button.label for button in buttons([panel])]
