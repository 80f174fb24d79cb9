"""Many members playing everything at random, on the real service and database, while things go wrong.

usage: python -m tests.support.simulation COMMANDS [SEED]
"""

import asyncio
import logging
import random
import secrets
import sys
import tempfile
from collections import Counter, deque
from pathlib import Path

from bot.casino.request import Request
from bot.casino.seeds import SeedSource
from bot.commands.dispatch import INTERNAL_ERROR
from bot.commands.registry import SLASH
from bot.discord_app.button_ids import Signer
from bot.discord_app.components import Components
from bot.discord_app.markdown import markdown
from data.records import Seed
from games.catalogue import TABLES
from tests.support.auditor import Auditor
from tests.support.payloads import check_rows
from tests.support.room import Room, buttons, member

NAMES = ["boss", "newbie", *(f"player{n}" for n in range(10))]
GUILDS, CHANNELS = (1, 2, 3), (10, 11, 12)
AMOUNTS = [*(f"${chips}" for chips in (1, 5, 6, 7, 10, 12, 20, 25, 30, 30, 60)), "1%", "10%", "2x", "max", "0", "many"]
# A fresh database this often, because the auditor rereads the ledger whenever a member deletes their data.
COMMANDS_TO_A_DATABASE = 50_000
# Any other command has a weight of 1.
WEIGHTS = {"bet": 300, "roll": 30, "spin": 30, "fade": 50, "remove": 25, "press": 20, "rebet": 20, "working": 5}
WEIGHTS |= {"join": 15, "leave": 10, "next-shooter": 15, "table open": 15, "macro save": 5, "macro delete": 5}
WEIGHTS |= {"refill": 10, "daily": 5, "give": 5, "casino grant": 20, "casino reset": 0.5}
WEIGHTS |= {"prefs break": 0.5, "prefs delete": 0.5, "prefs export": 0.5, "payouts": 0.5}
TEXTS = {
    "amount": ["5", "20", "half", "300", "1"],
    "name": ["iron", "@everyone", "**x**"],
    "game": ["dice", "wheel", "street"],
    "topic": ["vig", "bet", "hard 8", "zzz"],
    "least": ["1", "1", "5"],
    "most": ["100", "10k"],
    "bet": ["pass", "dont pass", "place 6"],
}


class SeededSource(SeedSource):
    def __init__(self, rng):
        self.rng, self.run = rng, str(rng.random())

    def new_seed(self):
        return Seed(self.rng.randbytes(32), self.run)


class Simulation(Room):
    def __init__(self, path, seed):
        super().__init__(path)
        self.rng = random.Random(seed)
        self.auditor = Auditor(path)
        self.seen, self.accepted = Counter(), Counter()
        self.old_buttons, self.old_calls = deque(maxlen=60), deque(maxlen=200)
        self.before_commit = None

    def new_seed_source(self):
        return SeededSource(random.Random(self.rng.random()))

    async def start(self):
        await super().start()
        commit = self.database.commit

        async def troubled_commit(changes):
            trouble, self.before_commit = self.before_commit, None
            statements = list(changes)
            if trouble:
                trouble(statements)
            await commit(statements)

        self.database.commit = troubled_commit

    async def run(self, commands):
        await self.start()
        try:
            while self.seen["commands"] < commands:
                await self.round()
            # No table is jammed: left alone, every one closes and gives up its chips.
            for _ in range(3):
                await self.wait(86_400)
            self.auditor.check()
            assert await self.rows("SELECT * FROM tables WHERE is_open OR chips") == []
            self.seen["ledger"] = (await self.rows("SELECT total(chips * id) FROM ledger"))[0][0]
        finally:
            await self.close()

    async def round(self):
        """Some members act at once, each of them once."""
        rng, chance = self.rng, self.rng.random()
        actors = rng.sample([(guild, name) for guild in GUILDS for name in NAMES], rng.randint(1, 30))
        actions = [await self.choose(guild, name) for guild, name in actors]
        tasks = [asyncio.create_task(action) for _, _, action in actions]
        if chance < 0.03 or not self.seen["failed commits"]:
            self.before_commit = self.disk_fails
        elif chance < 0.06:
            self.before_commit = lambda statements: rng.choice(tasks).cancel()
        elif chance < 0.09:
            await asyncio.sleep(0)
            rng.choice(tasks).cancel()
        await asyncio.wait(tasks)
        await self.casino.read(Request(0), lambda draft: None)
        self.before_commit = None
        moved = {(guild, actor) for guild, actor, _ in self.auditor.check()}
        for (guild, name), (what, where, _), task in zip(actors, actions, tasks, strict=True):
            self.judge(what, where, task, (guild, member(name)) in moved)
        if rng.random() < 0.01:
            self.seen["restarts"] += 1
            await self.restart(down_for=rng.choice([0, 30, 5000]))
        await self.wait(rng.choices([1, 9, 21, 61, 700, 90_000], [40, 30, 20, 8, 1, 0.3])[0])
        for announced in self.announced:
            self.seen["timers"] += 1
            self.check_fits(announced)
        self.announced.clear()

    def disk_fails(self, statements):
        """After all of the transaction's own statements have run."""
        self.seen["failed commits"] += 1
        statements.append(("INSERT INTO no_room VALUES (1)", ()))

    async def choose(self, guild, name):
        rng = self.rng
        where = {"guild": guild, "channel": rng.choice(CHANNELS), "id": next(self.ids)}
        if rng.random() < 0.03 and (own := [request for request in self.old_calls if request[0] == (guild, name)]):
            _, line, where = rng.choice(own)
            return "repeat", (None, where), self.say(line, **where)
        if rng.random() < 0.2 and (found := [old for old in self.old_buttons if old[0] == guild]):
            _, where["channel"], message = rng.choice(found[-8:] if rng.random() < 0.8 else found)
            button = rng.choice(buttons([message]))
            if button.command not in ("break", "delete") or rng.random() < 0.3:
                pressing = self.press(name, button, on_table=message.is_table, on_private=message.private, **where)
                return f"[{button.command}]", (None, where), pressing
        command = rng.choices(list(SLASH.values()), [WEIGHTS.get(known, 1) for known in SLASH])[0]
        table = (await self.record("wheel" if rng.random() < 0.2 else "dice", guild, where["channel"])).table
        if table.thrower == member(name) and rng.random() < 0.7:
            command = SLASH["roll"]
        if rng.random() < 0.1 and (untried := [found for known, found in SLASH.items() if known not in self.accepted]):
            command = rng.choice(untried)
        if name == "boss" and rng.random() < 0.15:
            command = rng.choice([found for known, found in SLASH.items() if known.startswith(("casino", "table"))])
        given = [p for p in command.parameters if p.required or rng.random() < 0.4]
        line = " ".join(
            [f"{name}: /{command.name}", *(f"{p.name}:{self.option(command.name, p, table, name)}" for p in given)]
        )
        return command.name, (((guild, name), line), where), self.say(line, **where)

    def option(self, command, parameter, table, name):
        rng, option = self.rng, parameter.option
        if parameter.name in ("wager", "wagers"):
            held = [bet.spot for bet in table.bets_of(member(name))]
            if command in ("remove", "press"):
                return f"{rng.choice([*held, 'all'])} {rng.choice(['', '', '', '$5', 'half', 'to 30', 'parlay'])}"
            odds = table.odds_open_to(member(name)) if table.game == "craps" else []
            likely = [*table.common_bets(), *(spot.name for spot in odds)]
            pool = rng.choices([likely, list(table.spots), ["odds", "fade", "feild"]], [10, 6, 1])[0]
            wagers = [f"{rng.choice(pool)} {rng.choice(AMOUNTS)}" for _ in range(rng.choice([1, 1, 1, 1, 2, 3]))]
            return "iron" if rng.random() < 0.01 else "; ".join(wagers)
        if parameter.name == "player":
            bettors = [known for known in NAMES if member(known) in table.stakes]
            return "@" + rng.choice(bettors or NAMES)
        if parameter.name == "rules":
            return rng.choice([*TABLES, "street", "street", "street"])
        if parameter.name in ("length", "change"):
            return rng.choice(["hour"] if parameter.name == "length" else ["all"] * 8 + ["add", "remove"])
        if option.choices or option.between:
            return rng.choice(
                list(option.choices) or [option.between[0], 5, 20, 60][:: 1 if option.between[0] < 6 else 3]
            )
        return rng.choice(TEXTS.get(parameter.name, ["10", "11", "1000"]))

    def judge(self, what, where, task, moved):
        said, where = where
        self.seen["commands"] += 1
        if task.cancelled():
            self.seen["cancelled"] += 1
            return
        reply = task.result()
        assert INTERNAL_ERROR not in reply.text, f"{what} raised"
        if what == "repeat":
            self.seen["repeats"] += 1
            assert not moved, "a repeated command moved chips"
        elif reply.refused:
            assert not moved, f"{what} was refused, but moved chips"
        else:
            self.accepted[what] += 1
            if what in ("bet", "give", "daily", "refill"):
                self.old_calls.append((*said, where))
                # A bet that sets off a throw and pushes nets to no transfer.
                assert moved or any(message.is_table for message in reply), f"{what} was lost"
        self.check_fits(reply)
        self.old_buttons += [(where["guild"], where["channel"], message) for message in reply if message.rows]

    def check_fits(self, reply):
        for message in reply:
            if message.is_table or not message.private:
                assert len(markdown(message.lines)) <= 2000
            check_rows(Components(message, Signer(b"key", 1, 1)).to_components())
            assert not message.picture or len(message.picture.alt) <= 1024


async def simulate(folder, commands, seed):
    simulation = Simulation(Path(folder) / f"{seed}.db", seed)
    try:
        await simulation.run(commands)
    except BaseException as error:
        error.add_note(f"To play this again: python -m tests.support.simulation {commands} {seed}")
        raise
    return simulation


async def main(commands, seed):
    # Failed commits are logged, and here they are meant.
    logging.getLogger("bot.casino.writer").setLevel(logging.CRITICAL)
    seen, accepted = Counter(), Counter()
    while seen["commands"] < commands:
        with tempfile.TemporaryDirectory() as folder:
            simulation = await simulate(folder, min(commands, COMMANDS_TO_A_DATABASE), seed)
        del simulation.seen["ledger"]
        seen, accepted = seen + simulation.seen, accepted + simulation.accepted
        print(f"seed {seed}: the books balance. So far: {dict(seen)}, {accepted.total()} accepted", flush=True)
        seed += 1
    print("Accepted:", dict(accepted.most_common()))


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else secrets.randbelow(10**6)))
