"""How well the liar's dice dealer plays, and how long either dealer's move holds the event loop."""

import subprocess
import sys
import time
from itertools import product
from statistics import median

from games.duels import farkle_dealer, liars_dice_dealer
from games.duels.farkle_scoring import GOAL
from tests.benchmarks.measuring import Figure
from tests.support import liars
from tests.support.room import Room

GAMES = 1000
STARTS = 5
REPEATS = 3
FIRST_MOVES = {
    "farkle": "farkle_dealer.best_move(0, 0, 0, (2, 5, 1, 3, 1, 4))",
    "liar's dice": "liars_dice_dealer.choose((1, 2, 3, 4, 4), 5, [(1, 2), (1, 3), (1, 4), (1, 5), (1, 6)], 0.5)",
}
TIMED_AFTER_A_START = """
import time
from games.duels import farkle_dealer, liars_dice_dealer
start = time.thread_time()
{}
print(time.thread_time() - start)
"""


async def strength(folder):
    return [
        Figure(
            f"Share of liar's dice games won against the {rival.__name__.replace('_', ' ')}",
            sum(liars.beats(liars.dealer, rival, seed) for seed in range(GAMES)) / GAMES,
            f"{GAMES:,} seeded games, opening half of them",
            least=0.75 if rival is liars.careful_counter else 0.5,
        )
        for rival in liars.RIVALS
    ]


async def slowest_moves(folder):
    """Times are the CPU time of the loop's thread. `/balance` goes straight to its command, without Discord."""
    async with Room.opened(folder / "a.db") as room:
        balances = []
        for _ in range(1000):
            start = time.thread_time()
            await room.say("alice: /balance")
            balances.append(time.thread_time() - start)
    balance = median(balances)
    seconds = {f"First {game} move after a start": after_a_start(move) for game, move in FIRST_MOVES.items()}
    seconds["Slowest farkle move or hint"] = max(farkle_times())
    seconds["Slowest liar's dice move"] = max(liars_dice_times())
    return [
        Figure(f"{name}, in /balances", taken / balance, f"{taken * 1000:.2f} ms against {balance * 1000:.3f}", most=30)
        for name, taken in seconds.items()
    ]


def after_a_start(move):
    command = [sys.executable, "-c", TIMED_AFTER_A_START.format(move)]
    return median(float(subprocess.check_output(command)) for _ in range(STARTS))


def cpu_time(function, *arguments):
    """The median of a few runs, so that an interruption is not taken for the move's own work."""
    times = []
    for _ in range(REPEATS):
        farkle_dealer._solved_turn.cache_clear()
        start = time.thread_time()
        function(*arguments)
        times.append(time.thread_time() - start)
    return median(times)


def farkle_times():
    scores = product(range(0, GOAL, 250), repeat=2)
    return [cpu_time(farkle_dealer.best_move, *pair, 0, (1, 2, 2, 2, 3, 5)) for pair in scores]


def liars_dice_times():
    times = []

    def timed(hand, unseen, bids, rng):
        times.append(cpu_time(liars_dice_dealer.choose, hand, unseen, bids, 0.5))
        return liars.dealer(hand, unseen, bids, rng)

    for rival, seed in product(liars.RIVALS, range(10)):
        liars.beats(timed, rival, seed)
    return times
