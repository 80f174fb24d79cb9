"""A limit on each member's commands, well above what a person can play."""

BURST = 60
PER_SECOND = 3


class Throttle:
    def __init__(self) -> None:
        # For each member: when their allowance will be whole again.
        self._rested_at: dict[tuple[int, int], float] = {}
        self._swept_at = 0.0

    def allows(self, member: tuple[int, int], now: float) -> bool:
        """Count a command, and return whether it may run. `member` is a guild and a user."""
        longest = BURST / PER_SECOND
        if not self._swept_at <= now < self._swept_at + longest:
            self._sweep(now, longest)
        rested_at = max(now, self._rested_at.get(member, now)) + 1 / PER_SECOND
        if allowed := rested_at <= now + longest + 0.001:
            self._rested_at[member] = rested_at
        return allowed

    def _sweep(self, now: float, longest: float) -> None:
        """Forget those who have rested. A time that is too far ahead comes from a clock that was then set back."""
        self._rested_at = {member: at for member, at in self._rested_at.items() if now < at <= now + longest}
        self._swept_at = now
