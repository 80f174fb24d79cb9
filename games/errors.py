"""Refusals. Each names its cause and the next step, and changes nothing."""

from collections.abc import Iterable

from msgspec import Struct


class Who(Struct, frozen=True):
    """A member, whom each front end names in its own way."""

    member: int
    # For someone who may have left, or not spoken lately: a phone shows a mention of them as "unknown user".
    name: str = ""


class Where(Struct, frozen=True):
    channel: int


class When(Struct, frozen=True):
    """A moment, shown as "in 8 seconds" or "2 hours ago"."""

    at: float


class Typed(Struct, frozen=True):
    """A member's own text, which each front end must escape."""

    text: str


# A plain string is our own wording, and may hold **bold** and `code`.
Piece = str | Who | Where | When | Typed


class Refusal(Exception):
    """`instead` holds wagers that the member may have meant, or could make now."""

    def __init__(self, *reason: Piece, instead: Iterable[str] = ()) -> None:
        super().__init__(*reason)
        self.reason = reason
        self.instead = tuple(instead)

    def __str__(self) -> str:
        return "".join(map(str, self.reason))


class Unreadable(Refusal):
    """The text has no reading."""


class Ambiguous(Refusal):
    """The text has two readings, and nobody guesses with a member's chips."""


class Illegal(Refusal):
    """The rules do not allow it, here or now."""


class Unaffordable(Refusal):
    def __init__(self, cost: int, balance: int) -> None:
        super().__init__(f"That takes {cost:,} and you have {balance:,}. Try less, or collect `/daily`.")
        self.cost = cost
        self.balance = balance


def either(choices: Iterable[object]) -> str:
    """List choices as a person would: "4, 5 or 6"."""
    *others, last = map(str, choices)
    return f"{', '.join(others)} or {last}" if others else last


def quoted(wagers: Iterable[str]) -> str:
    return either(f"`{wager}`" for wager in wagers)
