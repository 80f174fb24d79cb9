"""Who sits where. "To the left" is the next seat, wrapping round."""

from msgspec import Struct

from games.core.bets import PastBet

MAX_SEATS = 50


class Seat(Struct, frozen=True):
    member: int
    # Printed on the member's chips. It does not change when others leave.
    number: int
    acted_at: float
    ready: bool = False
    # A member who leaves keeps their chips' number while their bets ride.
    left: bool = False
    decided: tuple[PastBet, ...] = ()
    decided_at: float = 0


def leftwards(seats: tuple[Seat, ...], member: int) -> list[Seat]:
    """Everyone else who is seated, starting on the member's left."""
    at = next(index for index, seat in enumerate(seats) if seat.member == member)
    return [seat for seat in seats[at + 1 :] + seats[:at] if not seat.left]


def free_number(seats: tuple[Seat, ...]) -> int:
    return min(set(range(1, len(seats) + 2)) - {seat.number for seat in seats})
