"""A limit on each member's commands, well above what a person can play."""

from collections import OrderedDict

BURST = 60
PER_SECOND = 3


class Throttle:
    def __init__(self) -> None:
        # For each member, least recent first: when their allowance will be whole again.
        self._rested_at: OrderedDict[tuple[int, int], float] = OrderedDict()

    def allows(self, member: tuple[int, int], now: float) -> bool:
        """`member` is a guild and a user."""
        while self._rested_at and next(iter(self._rested_at.values())) <= now:
            self._rested_at.popitem(last=False)
        longest = now + BURST / PER_SECOND
        rested_at = min(max(now, self._rested_at.pop(member, now)), longest)
        allowed = rested_at + 1 / PER_SECOND <= longest + 0.001
        self._rested_at[member] = rested_at + allowed / PER_SECOND
        return allowed
