"""The exact chance of each result of a bet that can last many throws."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from fractions import Fraction
from typing import TypeVar

S = TypeVar("S", bound=Hashable)


def solve(start: S, step: Callable[[S], Counter[S | Fraction]]) -> dict[Fraction, Fraction]:
    """The chance of each result, a Fraction. `step` counts the ways from a state to each next state or result."""
    ways: dict[S, dict[S | Fraction, Fraction]] = {}
    reached_from: dict[S | Fraction, set[S]] = defaultdict(set)
    states = [start]
    for state in states:
        ways[state] = {to: Fraction(count) for to, count in step(state).items()}
        for to in ways[state]:
            if not isinstance(to, Fraction) and to != start and to not in reached_from:
                states.append(to)
            reached_from[to].add(state)

    # Remove the states, furthest first. Whatever led to one now leads to wherever it led.
    for state in reversed(states):
        onward = ways.pop(state)
        onward.pop(state, None)
        total = sum(onward.values())
        onward = {to: count / total for to, count in onward.items()}
        for earlier in reached_from[state] & ways.keys():
            through = ways[earlier].pop(state)
            for to, chance in onward.items():
                ways[earlier][to] = ways[earlier].get(to, 0) + through * chance
                reached_from[to].add(earlier)
    return {result: chance for result, chance in onward.items() if isinstance(result, Fraction)}
