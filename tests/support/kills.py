"""Kill the real process under load, again and again, and check every member's chips against what they were told.

usage: python -m tests.support.kills KILLS
"""

import asyncio
import json
import random
import re
import sys
import tempfile
from collections import Counter
from pathlib import Path

from tests.support.auditor import Auditor
from tests.support.loopback import FakeDiscord, snowflake
from tests.support.process import boxcars, running

GUILD = snowflake(0)
STAKE = 2
FIELD_RETURNS = {2: 3, 3: 2, 4: 2, 9: 2, 10: 2, 11: 2, 12: 4}


class Gambler:
    """Alone in a channel, betting the field and rolling, and keeping count."""

    def __init__(self, n, tally):
        self.id, self.tally = snowflake(100 + n), tally
        self.balance, self.staked = 1000, 0
        self.applied = self.unanswered = None

    async def play(self, discord):
        # Discord can deliver an event twice. If this one were applied again, the next answer would be wrong.
        if self.applied:
            await discord.deliver(self.applied)
        while True:
            command = ("roll", {}) if self.staked >= 3 * STAKE else ("bet", {"wager": f"field {STAKE}"})
            self.unanswered = self.unanswered or discord.command(GUILD, self.id + 1, self.id, command[0], **command[1])
            answer = await (await discord.deliver(self.unanswered))
            if "Next dice seed" in answer.text and command[0] == "roll":
                # After a restart the hash comes first, and the result follows it.
                answer = await self.follow_up(discord)
            self.read(answer.text)

    async def follow_up(self, discord):
        def found():
            return next((sent for sent in discord.sent if sent.path.endswith(self.unanswered["token"])), None)

        await discord.until(found)
        return found()

    def read(self, text):
        told, self.unanswered = self.unanswered, None
        if dice := re.match(r"\*\*(\d)-(\d)\*\*", text):
            self.balance, self.staked = (
                self.balance + self.staked * FIELD_RETURNS.get(int(dice[1]) + int(dice[2]), 0),
                0,
            )
            assert f"(has {self.balance:,})" in text, text
        elif "left." in text:
            self.balance, self.staked = self.balance - STAKE, self.staked + STAKE
            assert f" {self.balance:,} left." in text, text
        else:
            assert re.search("faster than|too busy|too late", text), text
            return
        self.applied = told
        self.tally["confirmed"] += 1

    def reconcile(self, stored):
        """All that was confirmed is there. A command that was not answered happened wholly or not at all."""
        if stored == (self.balance, self.staked):
            return
        assert self.unanswered, f"{stored} is stored, but {self.balance, self.staked} was confirmed"
        if self.unanswered["data"]["name"] == "bet":
            assert stored == (self.balance - STAKE, self.staked + STAKE)
        else:
            assert stored in [(self.balance + self.staked * times, 0) for times in (0, 2, 3, 4)]
        (self.balance, self.staked), self.applied, self.unanswered = stored, self.unanswered, None
        self.tally["saved but unanswered"] += 1


async def kill_repeatedly(folder, kills):
    tally = Counter()
    gamblers, auditor = [Gambler(n, tally) for n in range(40)], Auditor(folder / "casino.db")
    async with FakeDiscord([GUILD]) as discord:
        for _ in range(kills):
            async with running(discord, folder) as process:
                enough = tally["confirmed"] + random.randint(20, 400)
                playing = [asyncio.create_task(gambler.play(discord)) for gambler in gamblers]
                await discord.until(lambda: tally["confirmed"] >= enough or any(task.done() for task in playing))  # noqa: B023
                await asyncio.sleep(random.random() / 50)
                process.kill()
                await process.wait()
                # Answers that were already on their way still count as confirmed.
                await asyncio.sleep(0.05)
                for task in playing:
                    task.cancel()
                for ending in await asyncio.gather(*playing, return_exceptions=True):
                    if not isinstance(ending, asyncio.CancelledError | ConnectionError | KeyError):
                        raise ending
            discord.sent.clear()
            auditor.check()
            exported = json.loads(boxcars(folder, "export", GUILD, "--db", "casino.db").stdout)
            stored = {int(found["id"]): (found["balance"], found["on_table"]) for found in exported["members"]}
            for gambler in gamblers:
                gambler.reconcile(stored.get(gambler.id, (1000, 0)))
            tally["kills"] += 1
    assert "Traceback" not in (folder / "log").read_text()
    return tally


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print(
            "Nothing lost, and nothing paid twice:", dict(asyncio.run(kill_repeatedly(Path(scratch), int(sys.argv[1]))))
        )
