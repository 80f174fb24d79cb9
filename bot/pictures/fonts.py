"""The one typeface, Noto Sans Bold, in any size and width."""

from functools import lru_cache

import fontpkg  # type: ignore[import-untyped]
from PIL import ImageFont

# As percentages of the regular width.
REGULAR, NARROW, NARROWEST = 100, 80, 63
_BOLD = 700


# Each holds about a megabyte, and is quick to open again.
@lru_cache(maxsize=8)
def font(size: int, width: int = REGULAR) -> ImageFont.FreeTypeFont:
    face = ImageFont.truetype(fontpkg.path("Noto Sans"), size)
    face.set_variation_by_axes([_BOLD, width])
    return face


@lru_cache(maxsize=4096)
def can_draw(character: str) -> bool:
    """Whether the font has a shape for the character, other than the empty box that stands for any it lacks."""
    return _shape(character) != _shape("\uffff")


def _shape(character: str) -> bytes:
    return bytes(font(16).getmask(character))
