"""The costliest text that `slow_text.py` has found, sent to the real process, against a `/balance`."""

import asyncio
import random
import re
from pathlib import Path
from statistics import median

from games.catalogue import TABLES
from tests.benchmarks.measuring import Figure
from tests.support.loopback import FakeDiscord, User, snowflake
from tests.support.process import running

TRIES = 7
AUTOCOMPLETE = 4


def _every_bet(rules, amount, unless=()):
    spots = [s for s in TABLES[rules].spots.values() if not s.made_as and s.unit == 1 and s.group not in unless]
    wagers = [f"{spot.name} ${amount}" for spot in spots]
    return [("bet", "wager", "; ".join(wagers[at : at + 15])) for at in range(0, len(wagers), 15)]


# What a member has done in a channel before they send the text.
CHANNELS = {
    "empty": [],
    "craps": [("bet", "wager", "pass 5; place 6 8 12")],
    "sic bo and a wheel": [("table open", "rules", "sicbo"), ("bet", "wager", "big 5; red 5")],
    "every bet": [
        *_every_bet("downtown", 30, ("line", "put", "odds")),
        ("table open", "rules", "forty"),
        *_every_bet("forty", 10),
    ],
}
# A channel, a command, its option, and the text. An option that ends in `?` is being autocompleted.
COSTLY = [
    ("empty", "bet", "wager", "place " + "1-2 " * 120 + "#"),
    ("empty", "bet", "wager", "# and corner # 14 000 and 8 all; 28numbers"),
    ("empty", "bet", "wager", "$5 each " + "# and hard # and " * 25),
    ("empty", "bet", "wager", "35 dozencorner and " + "# place and # numbers, " * 19),
    ("empty", "bet", "wager", "split " + "#, " * 120),
    ("empty", "bet", "wager", "; ".join(["# 1"] * 40)),
    ("empty", "bet", "wager", "\ufdfa" * 499 + "#"),
    ("empty", "bet", "wager", "é" * 5990 + "#"),
    ("craps", "bet", "wager?", "#, each and " + "place( 6 and " * 5 + "plcae # 9"),
    ("empty", "remove", "wager", "11 26 and " + "# 8, " * 78),
    ("sic bo and a wheel", "remove", "wager", "#, " * 48 + "#"),
    ("empty", "press", "wager", "6 1 15-19; 1, " + "1u # #, " * 46),
    ("craps", "working", "bet", "neighbours, " + "#-#, 1-2-4-5, " * 30),
    ("craps", "help", "topic", "# # martingale99"),
    ("empty", "help", "topic", "37-38 hop and on, " + "line to # 2 1u 1 40 " * 22),
    ("craps", "system start", "system", "9 come, 6 26, " + "0-3 # " * 64 + "and steps"),
    ("empty", "system start", "system", ", ".join(f"{n} neighbours #0" for n in range(1, 23))),
    ("empty", "lab", "system", " vs ".join([", ".join(f"{n} neighbours #0" for n in range(1, 23))] * 2)),
    ("empty", "system start", "system", "1, 4 bets-" + "#-5-4 99 500-( and " * 22 + "straight and 17"),
    ("every bet", "help", "topic", "# and-# plcae and 3-4-7-8 8 1-2-4-5 37 # 6-"),
    ("craps", "bet", "wager?", "but ; # and 2x, two #"),
    ("empty", "bet", "wager", "# and corner # 000 1"),
    ("sic bo and a wheel", "working", "bet", "each 5-4 17 $#; " * 12),
    ("sic bo and a wheel", "bet", "wager", "put #0 on 20;" * 35),
    ("sic bo and a wheel", "bet", "wager", "put # each 20 2 1;" * 26),
    ("craps", "bet", "wager", "put rojo #;" * 40),
    ("every bet", "press", "wager", "each 1 2 $#;" * 38),
    ("every bet", "press", "wager?", "all, "),
    ("every bet", "press", "wager", "all by 1"),
    ("every bet", "press", "wager", "all by 1; " * 39 + "#"),
    ("every bet", "press", "wager?", ""),
    ("every bet", "remove", "wager?", ",,"),
]


def numbered(text, rng):
    """Put a new number for each `#`, so that no cache helps."""
    return re.sub("#", lambda _: str(rng.randint(1, 36)), text)


async def against_balance(folder):
    guilds, rng = [snowflake(100 * n) for n in range(len(COSTLY))], random.Random(0)

    async def cost(guild, member, name, option=None, text=""):
        """Nanoseconds that the bot's event loop spent running."""
        options = {"state": "off"} if name == "working" else {}
        options |= {option.rstrip("?"): numbered(text, rng)} if option else {}
        interaction = discord.command(guild, guild + 1, member, name, **options)
        if option and option.endswith("?"):
            interaction["type"], interaction["data"]["options"][0]["focused"] = AUTOCOMPLETE, True
        before = int(clock.read_text().split()[0])
        await asyncio.wait_for(await discord.deliver(interaction), 20)
        # The clock is brought up to date when the bot next sleeps.
        await asyncio.sleep(0.01)
        return int(clock.read_text().split()[0]) - before

    ratios = []
    async with FakeDiscord(guilds, keep=False) as discord, running(discord, folder) as process:
        clock = Path(f"/proc/{process.pid}/schedstat")
        for guild, (channel, *sent) in zip(guilds, COSTLY, strict=True):
            member, bystander = guild + 10, guild + 11
            await discord.slash(guild, guild + 1, member, "casino grant", player=User(member), amount="1m")
            for name, option, text in CHANNELS[channel]:
                await discord.slash(guild, guild + 1, member, name, **{option: text})
            pairs = [(await cost(guild, member, *sent), await cost(guild, bystander, "balance")) for _ in range(TRIES)]
            costly, balance = map(median, zip(*pairs, strict=True))
            ratios.append(
                (
                    costly / balance,
                    f"/{sent[0]} {sent[2][:24]!r} ({channel}): {costly / 1e6:.1f} ms against {balance / 1e6:.2f} ms",
                )
            )
    ratio, detail = max(ratios)

    return [Figure("Processor time for the costliest text over a /balance's", ratio, detail, most=30)]
