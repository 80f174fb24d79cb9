"""Commands through the service, against the same writes with one commit each."""

import asyncio
from statistics import median

from bot.casino.actions import bets
from bot.casino.request import Request
from bot.casino.service import Casino
from data.database import Database
from tests.benchmarks.measuring import Figure, rate, usual_wagers

CALLERS = 200


async def group_commit(folder):
    ours, recorder, plain = [await Database.open(path) for path in (folder / "a.db", None, folder / "b.db")]
    casino, scribe, writes = Casino(ours, None), Casino(recorder, None), []
    commit, one_at_a_time = recorder.commit, asyncio.Lock()

    async def record(changes):
        writes.append(changes)
        await commit(changes)

    async def replay(changes):
        # Without the lock, the callers would interleave inside each other's transactions.
        async with one_at_a_time:
            await plain.commit(changes)

    def bet(target, n):
        request = Request(1 + n % CALLERS // 5, 1, 1 + n % CALLERS, id=1 + n)
        return lambda: target.write(request, lambda draft: bets.bet(draft, wagers[n]))

    recorder.commit, rounds, wagers = record, [], usual_wagers(20_000)
    try:
        for first in range(0, 20_000, 2000):
            calls = range(first, first + 2000)
            writes.clear()
            await rate([bet(scribe, n) for n in calls], 1)
            assert len(writes) == len(calls)
            grouped = await rate([bet(casino, n) for n in calls], CALLERS)
            rounds.append((grouped, await rate([lambda each=each: replay(each) for each in writes], CALLERS)))
    finally:
        await asyncio.gather(casino.close(), scribe.close(), plain.close())
    rounds = rounds[1:]
    detail = f"{median(r[0] for r in rounds):,.0f} against {median(r[1] for r in rounds):,.0f} a second"
    return [Figure("Service rate over one commit each, 200 callers", median(a / b for a, b in rounds), detail, least=4)]
