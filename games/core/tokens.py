"""From typed text to plain words: case, accents, punctuation and spelt-out numbers."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from games.core.errors import Unreadable
from games.core.wording import UserText

MAX_CHARACTERS = 500
MAX_WAGERS = 40
NUMBER_SIGN = "no."

Words = tuple[str, ...]

_LOOKALIKES = {
    **dict.fromkeys(map(ord, "'`\u00b4\u02bc\u2018\u2019\u2032\"\u201c\u201d"), ""),
    **dict.fromkeys((*range(0x2010, 0x2016), 0x2212), "-"),
    0xD7: "x",
}
# What autocomplete adds to a label, which a client may send in place of the value.
_PREVIEW = re.compile(r"\((?:pays|macro|adds|returns)\b[^()]*\)")
_BETWEEN_WAGERS = re.compile(r"[;\n]|,(?=\s|[a-z$])")
_TOKEN = re.compile(
    r"""(?P<number>(?:\$\s*)?(?:\d+(?:[.,]\d+)*|(?<![a-z.])\.\d+)
            (?:\s*[kmx](?![a-z])|\s*%|(?:st|nd|rd|th)(?![a-z]))?(?:\$(?!\s*\d))?)
      | (?P<word>no\.(?=\s*\d)|[a-z]+)
      | (?P<minus>(?<!\S)-+(?=\S)|\$-)
      | (?P<joiner>[-/*]+)
      | (?P<ampersand>&)
      | (?P<stray>[\s.,!?:()_=$]|\+(?=\s*\$?\d))
      | (?P<other>.)""",
    re.VERBOSE | re.ASCII | re.DOTALL,
)
_UNITS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_SPELT = {word: n for n, word in enumerate(f"{_UNITS} sixteen seventeen eighteen nineteen".split())}
_SPELT |= {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}
# "Fives" is read as "5s" is.
_PLURALS = {word + ("es" if word == "six" else "s"): n for word, n in _SPELT.items() if 0 < n <= 12}
_SCALES = {"hundred": 100, "thousand": 1000, "million": 1_000_000}
_ORDINALS = {"first": "1st", "second": "2nd", "third": "3rd", "fourth": "4th"}
_MINUS, _JOINER = "~", "-"
_COINS = {"nickel": 5, "dime": 10}
_COURTESY = re.compile(r"\b(?:please|pls|plz|kindly|thanks|thank you|thx|ty|dealer|sir|maam)\b")
# `odds x3` is `odds 3x`.
_TIMES_FIRST = re.compile(r"(?<!\S)x(\d+)(?![\w.,])")
# No thousands are written like this.
_LISTED_NUMBERS = re.compile(r"\d\d?(?:,\d\d?)+")


def fold(text: str) -> str:
    """Lower case without accents, apostrophes or invisible characters, and with one kind of dash."""
    text = text.translate(_LOOKALIKES)
    if text.isascii():
        return text.lower()
    # Superscripts and fractions are kept whole: unfolded, "10 squared" would read as 102.
    text = "".join(c if unicodedata.category(c) == "No" else unicodedata.normalize("NFKD", c) for c in text)
    kept = (c for c in text.casefold() if unicodedata.category(c) not in ("Mn", "Cf"))
    return "".join(str(unicodedata.decimal(c)) if c.isdecimal() else c for c in kept)


def name_key(text: str) -> str:
    """Only the letters and digits, so that "Cee-lo" is `ceelo`."""
    return "".join(filter(str.isalnum, fold(text)))


@lru_cache(maxsize=1024)
def split_wagers(text: str) -> tuple[str, ...]:
    check_length(text)
    pieces = _BETWEEN_WAGERS.split(_PREVIEW.sub(" ", fold(text)))
    wagers = tuple(piece.strip() for piece in pieces if piece.strip(" \t\r.,!?"))
    if len(wagers) > 1:
        wagers = tuple(wager for wager in wagers if _COURTESY.sub("", wager).strip(" .!?"))
    if not wagers:
        raise Unreadable("Name a bet and an amount, such as `pass 10` or `red 5`.")
    if len(wagers) > MAX_WAGERS:
        raise Unreadable(f"That is over {MAX_WAGERS} bets. Send it as two commands.")
    return wagers


def read_words(text: str) -> Words:
    """Split text into words, amounts in digits, and joined numbers: "17-20", or "6&8" for "6 and 8"."""
    check_length(text)
    tokens = []
    for match in _TOKEN.finditer(_TIMES_FIRST.sub(r"\1x", _COURTESY.sub(" ", fold(text)))):
        match match.lastgroup:
            case "word" if match.group() in _PLURALS:
                tokens += [str(_PLURALS[match.group()]), "s"]
            case "number" | "word":
                token = "".join(match.group().split())
                is_list = "," in token and _LISTED_NUMBERS.fullmatch(token)
                tokens += token.replace(",", " and ").split() if is_list else [_ORDINALS.get(token, token)]
            case "minus":
                tokens.append(_MINUS)
            case "joiner":
                tokens.append(_JOINER)
            case "ampersand":
                tokens.append("and")
            case "other":
                raise Unreadable("I cannot read ", UserText(match.group()), " in a bet. Try `pass 10`.")
    return tuple(_join_numbers(_count_chips(_in_digits(tokens))))


def signature(words: Iterable[str]) -> str:
    """A name without its spacing: "pass line" and "passline" have the same one."""
    joined = ""
    for word in words:
        joined += f"-{word}" if joined[-1:].isdigit() and word[0].isdigit() else word
    return joined.replace("&", "-")


def check_length(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise Unreadable(f"That is over {MAX_CHARACTERS} characters. Send it as two commands.")


def _in_digits(tokens: list[str]) -> list[str]:
    words: list[str] = []
    # What may still be added to the last number: under 10 after "twenty", under 100 after "hundred".
    room = 0
    for token, following in zip(tokens, [*tokens[1:], ""], strict=False):
        if token in _SCALES:
            room = _SCALES[token]
            last = int(words.pop()) if words and words[-1].isdigit() else 1
            words.append(str(last - last % room + (last % room or 1) * room))
        elif token in _SPELT:
            value = _SPELT[token]
            if words[-1:] == ["double"] and value == 0:
                words[-1] = "00"
            else:
                words.append(str(int(words.pop()) + value if 0 < value < room else value))
            room = 10 if value >= 20 else 0
        elif not (token in (_JOINER, "and") and (0 < _SPELT.get(following, 0) < room or following in _SCALES)):
            words.append(token)
            room = 0
    return words


def _count_chips(tokens: list[str]) -> list[str]:
    """Write "two nickels" as "$10", and "a unit" as "1u". In "hard 8 nickel" the 8 is no count."""
    words: list[str] = []
    for token in tokens:
        coin = token.removesuffix("s")
        is_counted = bool(words) and words[-1].isdigit() and (token != coin or words[-1] == "1")
        if coin in (*_COINS, "unit") and (is_counted or token == coin):
            # "Straight 1 nickel" needs its 1.
            count = int(words.pop()) if is_counted and (token != coin or coin == "unit" or len(words) == 1) else 1
            token = f"{count}u" if coin == "unit" else f"${count * _COINS[coin]}"
        elif token in ("dollar", "buck") and not (words and words[-1].lstrip("$")[:1].isdigit()):
            token = "$1"
        words.append(token)
    return words


def _join_numbers(tokens: list[str]) -> list[str]:
    words: list[str] = []
    for before, token in zip(["", *tokens], tokens, strict=False):
        if token in (_MINUS, _JOINER):
            continue
        if before in (_MINUS, _JOINER) and token.isdigit() and words and words[-1][-1].isdigit():
            words[-1] += f"-{token}"
        elif token in ("on", "the", "my") and words[-1:] == ["and"]:
            continue
        elif words[-1:] == ["and"] and token.isdigit() and len(words) > 1 and words[-2][-1].isdigit():
            # In "hard 6 and 8", nobody means 8 as the amount.
            words[-2:] = [f"{words[-2]}&{token}"]
        elif before == _MINUS and not token.isalpha():
            raise Unreadable("An amount cannot be negative. To take chips down, use `/remove`.")
        else:
            words.append(token)
    return words
