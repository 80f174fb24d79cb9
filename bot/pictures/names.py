"""A member's name, as far as the font can draw it."""

import unicodedata

from PIL import features

from bot.pictures.fonts import can_draw

_LONGEST = 40
# Without this, the vowel signs of Devanagari land in the wrong places.
_CAN_SHAPE = features.check("raqm")


def drawable_name(name: str, seat: int) -> str:
    """The name without its emoji and decoration, or "Seat 3" if that would lose most of its letters."""
    # This turns fancy letters into plain ones, and joins accents to their letters.
    plain = unicodedata.normalize("NFKC", name)
    kept = " ".join("".join(filter(_is_kept, plain)).split())
    letters, kept_letters = (sum(map(str.isalpha, text)) for text in (plain, kept))
    is_legible = 2 * kept_letters >= letters and any(map(str.isalnum, kept))
    return kept[:_LONGEST] if is_legible else f"Seat {seat}"


def _is_kept(character: str) -> bool:
    if character.isspace():
        return True
    if unicodedata.name(character, "").startswith("DEVANAGARI"):
        return bool(_CAN_SHAPE) and can_draw(character)
    # Control characters are invisible, and loose marks pile up over other lines.
    return unicodedata.category(character)[0] not in "CM" and can_draw(character)


def initial(name: str, seat: int) -> str:
    return drawable_name(name, seat).upper()[0]
