"""Where one wager ends and the next begins. Only the tables can tell `place 6, 8` from `pass 6, 8 $5`."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from games.core.errors import Refusal
from games.core.table import Table
from games.core.tokens import check_length, read_words, split_wagers
from games.wagers.all_but import BUT
from games.wagers.grammar import UnknownBet
from games.wagers.meanings import is_numbers
from games.wagers.parser import read_bet, read_press
from games.wagers.phrase import read_phrase

_COMMA = re.compile(r"(?<=\w),\s+(?:(?:and|&)\s+)?(?=\w)")
# All of the list in `all but 6, 8` is left out.
_LEFT_OUT = re.compile(rf"\b(?:{'|'.join(BUT)})\b[^;\n]*", re.IGNORECASE)


def separate(text: str, tables: Sequence[Table], member: int = 0, *, held: bool = False) -> Sequence[str]:
    """The wagers in the text. A comma separates two whole bets, but not the numbers of one: `place 6, 8 for 12`."""
    if "," not in text:
        return split_wagers(text)
    goes_on = partial(_held_goes_on if held else _bet_goes_on, tables=tables, member=member)
    check_length(text)
    if held:
        text = _LEFT_OUT.sub(lambda listed: re.sub(r",\s*(?:and\s+)?", " and ", listed[0]), text)
    return split_wagers(";".join(_join_numbers(line, goes_on) for line in re.split(r"[;\n]", text)))


def _join_numbers(line: str, goes_on: Callable[[str, str], bool]) -> str:
    done, *rest = _COMMA.split(line)
    for piece in rest:
        left = done.rpartition(", ")[2]
        with suppress(Refusal):
            ends = (*read_words(left)[-1:], *read_words(piece)[:1])
            if len(ends) == 2 and is_numbers(ends) and goes_on(left, piece):
                done += f" and {piece}"
                continue
        done += f", {piece}"
    return done


def _bet_goes_on(left: str, right: str, tables: Sequence[Table], member: int) -> bool:
    rest = read_phrase(read_words(right))
    if len(rest.words) == 1 and not rest.marked:
        return True
    try:
        read_bet(left, tables, member)
    except UnknownBet:
        return False
    except Refusal:
        return True
    return False


def _held_goes_on(left: str, right: str, tables: Sequence[Table], member: int) -> bool:
    """Whether a comma is within one held bet, as in `hard 6, 8` and `6, 8 to 30`. `17, 20` is two."""
    if read_press(left, tables, member)[0].amount is not None:
        return False
    together, _ = read_press(f"{left} and {right}", tables, member)
    return together.amount is not None or len(together.target.parts) > 1
