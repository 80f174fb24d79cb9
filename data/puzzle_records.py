"""What is stored of the daily puzzle and the dealer's drill. The field names here are part of the format.

A day is its date's ordinal, in the guild's time zone.
"""

from msgspec import Struct
from msgspec.structs import replace

from games.puzzle.daily import QUESTIONS

BOARD_SIZE = 10

# Whether each answer so far was right.
Marks = tuple[bool, ...]


class Solver(Struct, frozen=True, array_like=True):
    # None once they have deleted their data.
    member: int | None
    marks: Marks


class PuzzleDay(Struct, frozen=True):
    """A guild's latest puzzle, with its board. It is the same size however many play."""

    day: int
    secret: bytes
    # The house rules that its payouts are under.
    rules: str
    # The best, and among equals the first to finish.
    board: tuple[Solver, ...] = ()
    # How many members have finished with each score, from 0.
    tally: tuple[int, ...] = (0,) * (QUESTIONS + 1)

    def __repr__(self) -> str:
        return f"PuzzleDay({self.day}, ...)"

    def place_of(self, marks: Marks) -> int:
        """Equal scores share a place."""
        return 1 + sum(self.tally[sum(marks) + 1 :])

    def with_solver(self, solver: Solver) -> "PuzzleDay":
        board = sorted((*self.board, solver), key=lambda each: -sum(each.marks))
        tally = (count + (score == sum(solver.marks)) for score, count in enumerate(self.tally))
        return replace(self, board=tuple(board[:BOARD_SIZE]), tally=tuple(tally))

    def without(self, member: int) -> "PuzzleDay":
        board = (Solver(None, each.marks) if each.member == member else each for each in self.board)
        return replace(self, board=tuple(board))


class Attempt(Struct, frozen=True, omit_defaults=True):
    """A member's latest try at a puzzle, and their run of days."""

    day: int = 0
    marks: Marks = ()
    # How many days in a row they had finished, as of the last day that they did.
    streak: int = 0
    finished_day: int = 0

    @property
    def is_finished(self) -> bool:
        return len(self.marks) == QUESTIONS

    def streak_on(self, day: int) -> int:
        """A streak lasts through the day after it was added to."""
        return self.streak if day <= self.finished_day + 1 else 0


class Drill(Struct, frozen=True, omit_defaults=True):
    """Where a member has got to in the dealer's drill."""

    # Counts their questions. The one that they are on follows from it.
    serial: int = 0
    rules: str = ""
    # A topic's number, or one more than the last for a mix of them all.
    stage: int = 1
    # Right answers in a row at this stage.
    run: int = 0
