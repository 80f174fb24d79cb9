"""Fitting a spot's chips into its box: side by side while there is room, and then in piles."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from math import ceil

from PIL import Image

from bot.pictures.canvas import Box
from bot.pictures.chips import FADE, ODDS, ODDS_OFF, Chip, ChipState, chip_width, draw_chip

SIZE = 46
_GAP = 4
_DECIDED = (ChipState.WON, ChipState.LOST)


def lay_out(picture: Image.Image, box: Box, chips: Sequence[Chip], size: int = SIZE) -> None:
    """Draw the chips in order, piling up no more of them than the box requires."""
    if not chips:
        return
    pitch = size + (12 if any(chip.tag for chip in chips) else _GAP)
    rows = arrange(chips, size, box.width, max(1, int((box.height + _GAP) / pitch)))
    for n, row in enumerate(rows):
        widths = _widths(row, size, box.width)
        squeeze = min(1, (box.width + _GAP) / sum(widths))
        x, y = box.centre[0] - sum(widths) * squeeze / 2, box.centre[1] + (n - (len(rows) - 1) / 2) * pitch
        for chip, width in zip(row, widths, strict=True):
            draw_chip(picture, (x + width * squeeze / 2, y), chip, size, width * squeeze - _GAP)
            x += width * squeeze


def _widths(row: list[Chip], size: int, room: float) -> list[float]:
    """The width of each chip with its gap. Piles share any spare room, to show more of their colours."""
    widths = [chip_width(chip, size) + _GAP for chip in row]
    share = max(0, room - sum(widths)) / max(1, sum(len(chip.seats) > 1 for chip in row))
    return [width + min(share, 10 * (len(chip.seats) - 1)) for chip, width in zip(row, widths, strict=True)]


def arrange(chips: Sequence[Chip], size: int, width: float, most_rows: int) -> list[list[Chip]]:
    """The chips in rows of this width."""
    most_across = max(1, int((width + _GAP + 2) / (size + _GAP)))
    for piles in _ever_fewer(chips):
        count = ceil(len(piles) / most_across)
        for rows in (_in_rows(piles, n) for n in range(count, min(most_rows, len(piles)) + 1)):
            if all(sum(chip_width(chip, size) for chip in row) <= width + _GAP for row in rows):
                return rows
    return _in_rows(piles, min(most_rows, len(piles)))


def _in_rows(chips: Sequence[Chip], count: int) -> list[list[Chip]]:
    across = ceil(len(chips) / count)
    return [list(chips[at : at + across]) for at in range(0, len(chips), across)]


def _ever_fewer(chips: Sequence[Chip]) -> Iterator[Sequence[Chip]]:
    """The same chips in fewer and fewer piles. What matters least is given up first."""
    yield chips
    alike: tuple[Callable[[Chip], Hashable], ...] = (
        lambda chip: (chip.state, chip.tag),
        lambda chip: (chip.state, chip.tag in (ODDS, ODDS_OFF), chip.tag == FADE),
        lambda chip: chip.state,
        lambda chip: chip.state in _DECIDED,
    )
    for kind in alike:
        groups = defaultdict(list)
        for chip in chips:
            groups[kind(chip)].append(chip)
        for group in sorted(groups.values(), key=len, reverse=True):
            if len(group) > 1:
                first = chips.index(group[0])
                chips = [*chips[:first], pile(group), *(chip for chip in chips[first:] if chip not in group)]
                yield chips
        # Chips that went back matter less than how the others are told apart.
        chips = [chip for chip in chips if chip.state is not ChipState.RETURNED] or chips
        yield chips
    yield [chip for chip in chips if chip.state in _DECIDED] or chips


def pile(chips: Sequence[Chip]) -> Chip:
    """The chips as one. Winners and losers together show their net."""
    seats = tuple(sorted({seat for chip in chips for seat in chip.seats}))
    total, state, tags = sum(chip.amount for chip in chips), chips[0].state, {chip.tag for chip in chips}
    if state in _DECIDED:
        state = ChipState.WON if total >= 0 else ChipState.LOST
    if tags == {ODDS, ODDS_OFF}:
        tags = {ODDS}
    return Chip(seats, total, tags.pop() if len(tags) == 1 else "", state)
