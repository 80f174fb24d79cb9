"""Encoding a picture that has a palette. Pillow's compressor takes several times as long as ISA-L's."""

import struct

from isal import isal_zlib
from PIL import Image

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BIT_DEPTH, _INDEXED_COLOUR = 8, 3


def encode(picture: Image.Image) -> bytes:
    width, height = picture.size
    # Each row starts with the number of its filter. Cropping past the edge puts a 0 there, for none.
    rows = picture.crop((-1, 0, width, height)).tobytes()
    chunks = {
        b"IHDR": struct.pack(">IIBBxxx", width, height, _BIT_DEPTH, _INDEXED_COLOUR),
        b"PLTE": bytes(picture.getpalette() or ()),
        b"IDAT": isal_zlib.compress(rows, 1),
        b"IEND": b"",
    }
    return _SIGNATURE + b"".join(_chunk(kind, body) for kind, body in chunks.items())


def _chunk(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", isal_zlib.crc32(kind + body))
