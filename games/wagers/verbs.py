"""Everyday words that also start a bet's name. "Place 10 on red" is no place bet, and "no. 8" is no lay."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from games.core.errors import Refusal
from games.wagers.grammar import Reading, UnknownBet
from games.wagers.meanings import Seen, is_numbers
from games.wagers.phrase import Phrase
from games.wagers.tokens import NUMBER_SIGN

_VERBS = ("place", "put", "lay")
# These are said in their everyday sense even at the table that has such a bet.
_MOSTLY_EVERYDAY = ("put", NUMBER_SIGN)


def read_with_verb(phrase: Phrase, tables: Sequence[Seen], read: Callable[[Phrase], Reading]) -> Reading:
    """Read the first word both as part of a name and in its everyday sense. If both make a bet, it is in doubt."""
    word, rest = phrase.words[0] if phrase.words else "", phrase.words[1:]
    is_number = word in ("no", NUMBER_SIGN) and is_numbers(rest[:1])
    if not is_number and word not in _VERBS:
        return read(phrase)
    everyday = _attempt(read, replace(phrase, words=("number", *rest) if is_number else rest))
    named = _attempt(read, replace(phrase, words=(word.rstrip("."), *rest)))
    is_spoken = phrase.starts_as_a_verb or word == NUMBER_SIGN

    if isinstance(everyday, Refusal):
        if isinstance(named, Reading):
            # Numbers that the open table has refused must not open another.
            is_elsewhere = not named.meaning.table.is_open and any(table.is_open for table in tables)
            if is_spoken and is_elsewhere and is_numbers(rest):
                raise everyday
            return named
        # "Place 10 on feild" is about the field.
        is_verb = isinstance(named, UnknownBet) and word != "lay" and rest and rest[0].isalpha() and not named.instead
        raise everyday if is_verb and isinstance(everyday, UnknownBet) == bool(everyday.instead) else named
    meaning = everyday.meaning
    if isinstance(named, Reading):
        if not (is_spoken or is_number):
            return named
        return _in_doubt(named, everyday, tables, always=word in _MOSTLY_EVERYDAY)
    if is_spoken:
        is_meant = word in _MOSTLY_EVERYDAY or not (meaning.is_loose and is_numbers(everyday.name))
    elif is_number:
        is_meant = meaning.table.is_open
    elif is_numbers(everyday.name):
        is_meant = (
            word != "lay" and meaning.table.is_open and not meaning.is_loose and not isinstance(named, UnknownBet)
        )
    else:
        # To lay a thing can be to bet against it.
        is_meant = word != "lay"
    if is_meant:
        return everyday
    raise named


def _attempt(read: Callable[[Phrase], Reading], phrase: Phrase) -> Reading | Refusal:
    try:
        return read(phrase)
    except Refusal as refusal:
        return refusal


def _in_doubt(named: Reading, everyday: Reading, tables: Sequence[Seen], *, always: bool) -> Reading:
    own = named.meaning
    plays_only_there = [table for table in tables if table.is_seated] == [own.table]
    rivals = [
        rival
        for rival in everyday.meaning.readings or [everyday.meaning]
        if rival.target != own.target
        and (always or (rival.table != own.table and rival.table.is_open and not plays_only_there))
    ]
    return Reading(replace(own, readings=(*rivals, own)), (), named.amount_word) if rivals else named
