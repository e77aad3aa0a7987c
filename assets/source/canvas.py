"""A grid of palette symbols to draw on."""

import numpy as np

import sprites


class Canvas:
    """`x` and `y` hold each pixel's coordinates, to make masks from."""

    def __init__(self, width, height, symbol="."):
        self.symbols = np.full((height, width), symbol)
        self.y, self.x = np.mgrid[:height, :width]

    def fill(self, mask, source):
        """Paint the pixels of `mask` with a symbol, or from another canvas."""
        self.symbols[mask] = source.symbols[mask] if isinstance(source, Canvas) else source
        return self

    def box(self, x, y, width, height, symbol):
        self.symbols[y : y + height, x : x + width] = symbol
        return self

    def swap(self, mask, old, new):
        """Within `mask`, repaint each colour of `old` with the one at the same place in `new`."""
        before = self.symbols.copy()
        for source, target in zip(old, new, strict=True):
            self.symbols[mask & (before == source)] = target
        return self

    def stamp(self, x, y, rows):
        """Draw rows of symbols that are separated by spaces, wrapping round the edges."""
        height, width = self.symbols.shape
        for down, row in enumerate(rows.split()):
            for across, symbol in enumerate(row):
                if symbol != ".":
                    self.symbols[(y + down) % height, (x + across) % width] = symbol
        return self

    def disc(self, x, y, radius):
        return np.hypot(self.x - x, self.y - y) <= radius

    def image(self):
        return sprites.paint("canvas", self.symbols, self.symbols.shape[::-1])

    def outlined(self):
        return sprites.outlined(self.image())
