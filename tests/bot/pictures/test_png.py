from io import BytesIO

from PIL import Image

from bot.pictures import png


def test_pillow_reads_back_every_pixel_and_every_checksum():
    picture = Image.linear_gradient("L").resize((37, 21)).convert("RGB").quantize(16)
    encoded = png.encode(picture)
    Image.open(BytesIO(encoded)).verify()
    read = Image.open(BytesIO(encoded))
    assert (read.size, read.convert("RGB").tobytes()) == (picture.size, picture.convert("RGB").tobytes())
