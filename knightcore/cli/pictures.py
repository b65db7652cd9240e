"""Decodes a screenshot, with Pillow."""

import io
import warnings

import numpy as np
from numpy.typing import NDArray

from knightcore.rules.errors import bad_input, over_limit
from knightcore.rules.limits import MAX_MEGAPIXELS


def pixels_of(data: bytes) -> NDArray[np.uint8]:
    try:
        from PIL import Image, ImageOps
    except ImportError:
        raise bad_input("scan_needs_pillow") from None
    try:
        with warnings.catch_warnings(action="ignore"):  # of its size, which is checked here
            picture = Image.open(io.BytesIO(data))
        if picture.width * picture.height <= MAX_MEGAPIXELS * 1_000_000:
            return np.asarray(ImageOps.exif_transpose(picture).convert("RGBA"))
    except Image.DecompressionBombError:
        pass
    except (OSError, ValueError, SyntaxError):
        raise bad_input("scan_damaged") from None
    raise over_limit("scan_limit", limit=MAX_MEGAPIXELS)
