"""Everyday words that also start a bet's name. "Place 10 on red" is no place bet, and "no. 8" is no lay."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from games.core.errors import Refusal
from games.core.tokens import NUMBER_SIGN
from games.wagers.grammar import Reading, UnknownBet
from games.wagers.meanings import Seen, ask, in_play, is_numbers
from games.wagers.phrase import VERBS, Phrase

# These are said in their everyday sense even at the table that has such a bet.
_MOSTLY_EVERYDAY = ("put", NUMBER_SIGN)


def read_with_verb(phrase: Phrase, tables: Sequence[Seen], read: Callable[[Phrase], Reading]) -> Reading:
    """Read the first word both as part of a name and in its everyday sense. If both make a bet, it is in doubt."""
    word, rest = phrase.words[0] if phrase.words else "", phrase.words[1:]
    is_number = word in ("no", NUMBER_SIGN) and is_numbers(rest[:1])
    if not is_number and word not in VERBS:
        return read(phrase)
    everyday = _attempt(read, replace(phrase, words=("number", *rest) if is_number else rest))
    # Said as a sentence, such as "place 10 on 8", and not as a name, such as "place 8 10".
    is_sentence = phrase.starts_as_a_verb or word == NUMBER_SIGN
    is_known = any(ask(table, (word.rstrip("."),)) for table in tables)
    is_meant = isinstance(everyday, Reading) and _is_meant(everyday, word, is_sentence=is_sentence, is_known=is_known)
    if isinstance(everyday, Reading) and is_meant and not is_known:
        return everyday
    named = _attempt(read, replace(phrase, words=(word.rstrip("."), *rest)))

    if isinstance(named, Refusal):
        if isinstance(everyday, Reading) and is_meant:
            return everyday
        # "Place 10 on feild" is about the field.
        if (
            isinstance(everyday, Refusal)
            and (is_sentence or is_numbers(rest))
            and isinstance(named, UnknownBet)
            and not named.instead
        ):
            raise everyday
        raise named
    if isinstance(everyday, Reading):
        is_both = is_sentence or is_number
        return _in_doubt(named, everyday, tables, always=word in _MOSTLY_EVERYDAY) if is_both else named
    # Numbers that the open table has refused must not open another.
    if is_sentence and is_numbers(rest) and named.meaning.table not in in_play(tables):
        raise everyday
    return named


def _is_meant(everyday: Reading, word: str, *, is_sentence: bool, is_known: bool) -> bool:
    """Whether the everyday reading stands, when the word as part of a name has been refused."""
    meaning, is_bare = everyday.meaning, is_numbers(everyday.name)
    if is_sentence:
        # "Place 10 on 7" is a place bet that does not exist, and not any seven.
        return word in _MOSTLY_EVERYDAY or not (meaning.is_loose and is_bare)
    if word == "no":
        # Where "no 4" is a bet against the 4, "no 7" is never a bet on the 7.
        return meaning.table.is_open and not meaning.is_loose
    if word == "lay":
        # To lay a thing can be to bet against it.
        return False
    # With no craps table to refuse it, "place 8 10" may still be meant for one.
    return not is_bare or (meaning.table.is_open and not meaning.is_loose and is_known)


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
