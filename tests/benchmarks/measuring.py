import asyncio
import random
import re
import time
from math import inf
from pathlib import Path
from typing import NamedTuple

# A table's words after a throw or a spin start with the result. If it used up a seed, the next hash is sent first.
THROWN = r"(?m)^\*\*\d|Next \w+ seed's hash"


class Figure(NamedTuple):
    name: str
    value: float
    detail: str
    least: float = -inf
    most: float = inf

    @property
    def met(self):
        return self.least <= self.value <= self.most

    def __str__(self):
        target = f"at least {self.least:g}" if self.most == inf else f"at most {self.most:g}"
        return f"{'met   ' if self.met else 'MISSED'} {self.name}: {self.value:.2f} ({target}). {self.detail}"


async def rate(jobs, in_flight):
    """Jobs a second. Each job is a function that returns an awaitable."""
    waiting = iter(jobs)

    async def worker():
        for job in waiting:
            await job()

    start = time.perf_counter()
    await asyncio.gather(*(worker() for _ in range(in_flight)))
    return len(jobs) / (time.perf_counter() - start)


async def seconds(job):
    start = time.perf_counter()
    await job()
    return time.perf_counter() - start


def peak_megabytes(process):
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]) * 1024 / 1e6


def saying(discord, where, name, expected, **options):
    """A job that sends one command, and fails unless the answer matches what is expected."""

    async def job():
        answer = await discord.slash(*where, name, **options)
        assert re.search(expected, answer.text), answer.text
        return answer

    return job


def usual_wagers(count):
    """The same mix every time, in stakes that a member can keep making."""
    bets = ("pass {}", "pass {}", "{} on pass", "dont pass {}", "field {}", "hard 8 ${}", "place 6 $6", "red {}")
    rng = random.Random(0)
    return [rng.choice(bets).format(rng.choice((1, 2, 5, 10))) for _ in range(count)]
