"""Lines of text, and keeping them inside a budget."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from games.errors import Piece, Typed

Line = str | tuple[Piece, ...]
Text = list[Line]

# A line that starts with this is small print.
SMALL = "-# "
LONGEST_TYPED = 60
# The longest mention or timestamp that Discord writes.
_MARKUP_WIDTH = 23
_AND_MORE_WIDTH = len(" · and 10,000 more")


def pieces(line: Line) -> tuple[Piece, ...]:
    return (line,) if isinstance(line, str) else line


def plain(text: str) -> str:
    """A member's text as one short line with nothing unprintable in it."""
    text = "".join(c if c.isprintable() else " " for c in text[: LONGEST_TYPED + 1])
    return text if len(text) <= LONGEST_TYPED else text[: LONGEST_TYPED - 1] + "…"


def width(line: Line) -> int:
    """The most characters that the line can take, once escaped."""
    if isinstance(line, str):
        return len(line)
    total = 0
    for piece in line:
        if isinstance(piece, str):
            total += len(piece)
        else:
            total += 3 * len(plain(piece.text)) if isinstance(piece, Typed) else _MARKUP_WIDTH
    return total


def joined(items: Iterable[Line], between: str = ", ") -> tuple[Piece, ...]:
    found: list[Piece] = []
    for item in items:
        found += (between, item) if isinstance(item, str) else (between, *item)
    return tuple(found[1:])


def within(budget: int, items: Sequence[Line], between: str = ", ") -> tuple[Piece, ...]:
    """As many of the items as fit, and then how many did not."""
    widths = [width(item) + len(between) for item in items]
    if sum(widths) <= budget:
        return joined(items, between)
    shown, room = 0, budget - _AND_MORE_WIDTH
    while (room := room - widths[shown]) >= 0:
        shown += 1
    return joined([*items[:shown], f"and {len(items) - shown:,} more"], between)


def signed(chips: int) -> str:
    return f"{chips:+,}" if chips else "0"


def percent(share: Fraction, places: int = 2) -> str:
    return f"{float(share) * 100:.{places}f}%"


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"
