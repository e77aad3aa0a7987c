"""The textures that are simpler as formulas than as grids."""

import numpy as np
from PIL import Image


def centred_grid(width, height):
    y, x = np.mgrid[:height, :width]
    return x - (width - 1) / 2, y - (height - 1) / 2


def white(alpha):
    pixels = np.full((*alpha.shape, 4), 255, np.uint8)
    pixels[..., 3] = np.round(alpha * 255)
    return Image.fromarray(pixels)


def glow():
    distance = np.hypot(*centred_grid(64, 64)) / 31.5
    return white(np.clip(1 - distance**2, 0, 1) ** 3)


def slash():
    """A solid leading edge with two fainter bands trailing it."""
    x, y = centred_grid(48, 64)

    def inside(centre, half_width):
        return np.hypot((x - centre) / half_width, y / 31.5) <= 1

    bands = [inside(-22, 28), inside(-19, 30), inside(-16, 31), inside(-10, 33)]
    return white(np.select(bands, [0, 0.25, 0.55, 1]) * bands[-1])


def textures():
    return {"glow": glow(), "slash": slash()}
