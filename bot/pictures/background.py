"""A background that is drawn once, and the palette for every picture on it."""

from io import BytesIO

from PIL import Image, ImageColor

from bot.palette import SEAT_COLOURS
from bot.pictures.canvas import GOLD, INK, RED, WHITE, Canvas
from bot.pictures.pieces import HIGHLIGHT, MARKERS

_PIECES = (*SEAT_COLOURS, *MARKERS.values(), GOLD, RED, WHITE, HIGHLIGHT)


class Background:
    """Matching to a ready palette takes a fifth of the time of choosing one."""

    def __init__(self, canvas: Canvas) -> None:
        self._background = canvas.finish().convert("RGB")
        colours = self._background.quantize(96, Image.Quantize.FASTOCTREE).getpalette() or []
        # Each piece's colour, and its smoothed edges against dark and light.
        for colour in _PIECES:
            for towards, share in ((INK, 0), (INK, 0.35), (INK, 0.7), ("#ffffff", 0.35), ("#ffffff", 0.7)):
                pairs = zip(ImageColor.getrgb(colour), ImageColor.getrgb(towards), strict=True)
                colours += [round(own + (other - own) * share) for own, other in pairs]
        self._palette = Image.new("P", (1, 1))
        self._palette.putpalette(colours + [grey for grey in range(0, 256, 17) for _ in "rgb"])

    def fresh(self) -> Image.Image:
        return self._background.copy()

    def png(self, picture: Image.Image) -> bytes:
        file = BytesIO()
        picture.quantize(palette=self._palette, dither=Image.Dither.NONE).save(file, "PNG", compress_level=1)
        return file.getvalue()
