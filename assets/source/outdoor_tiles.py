"""The sheet `outdoor_tiles`. README.md lists its tiles."""

import numpy as np

import sprites
from canvas import Canvas

Y, X = np.mgrid[:16, :16]
# Edge profiles. Each repeats every 16 pixels, so that neighbours join.
SCALLOP = np.array([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0])
RAGGED = np.array([0, 0, 1, 1, 0, 0, 0, 1, 2, 1, 1, 0, 0, 1, 0, 0])
FRINGE = np.array([0, 1, 1, 0, -1, 0, 1, 2, 1, 0, -1, 0, 1, 1, 0, -1])
# The x, y, width and height of each cobble.
STONES = (
    *((0, 0, 5, 4), (6, 0, 4, 4), (11, 0, 4, 4)),
    *((3, 5, 5, 5), (9, 5, 4, 5), (14, 5, 4, 5)),
    *((1, 11, 4, 4), (6, 11, 5, 4), (12, 11, 4, 4)),
)


def tile(symbol="."):
    return Canvas(16, 16, symbol)


def margins(mask, profile):
    """Each pixel's distance from the north, east, south and west edge; far where `mask` joins it."""
    sides = (Y - profile[X], 15 - X - profile[Y], 15 - Y - profile[15 - X], X - profile[15 - Y])
    return [np.full((16, 16), 99) if mask >> bit & 1 else side for bit, side in enumerate(sides)]


def depth(north, east, south, west, corner):
    """Distance from the nearest edge, with the corners cut off."""
    upright, level = np.minimum(north, south), np.minimum(east, west)
    return np.minimum(np.minimum(upright, level), upright + level - corner)


def grass():
    canvas = tile("G")
    for x, y in ((2, 3), (11, 1), (7, 9), (13, 12), (3, 13)):
        canvas.stamp(x, y, "H H" if x % 2 else "H")
    return canvas


def grasses():
    tuft, daisy = "H.H.H gHgHg .ggg", ".w wyw .w .g"
    return [
        grass(),
        grass().stamp(2, 5, tuft).stamp(10, 9, "H.H g.g .g"),
        grass().stamp(8, 3, "..i i.H.H HgHgH .ggg").stamp(2, 9, "H.H g.g .g").stamp(9, 13, "g.g"),
        grass().stamp(2, 2, daisy).stamp(10, 5, ".s szs .s .g").stamp(5, 10, daisy),
    ]


def hedge(mask):
    leaves = tile("g")
    for x, y in ((0, 0), (6, 1), (11, -1), (3, 5), (9, 5), (14, 4), (0, 10), (6, 10), (11, 9)):
        leaves.stamp(x, y, ".hG hGGg GGggf .ggff ..ff")
    leaves.stamp(3, 14, "G.f .f")
    north, east, south, west = margins(mask, SCALLOP)
    inside = depth(north, east, south - 1, west, 2)
    leaves.swap((north <= 2) | (west == 1), "fgGh", "gGhi")
    leaves.swap((south <= 7) | (east == 1), "fgGh", "Ffgg")
    leaves.swap(south == 2, "fg", "Ff")
    canvas = grass().fill((south <= 2) & (west > 1), "g")
    return canvas.fill(inside == 0, "F").fill(inside > 0, leaves)


def cobbles(mossy):
    canvas = tile("5")
    for x, y, width, height in STONES:
        top, side = "." + "7" * (width - 2), "7" + "6" * (width - 1)
        canvas.stamp(x, y, " ".join([top, *[side] * (height - 2), "." + "6" * (width - 2)]))
    if mossy:
        canvas.stamp(4, 3, ".G gGg").stamp(11, 9, "..g gGG G")
    return canvas


def path(mask):
    dirt = tile("d")
    for x, y, rows in ((4, 4, "jj"), (10, 6, "j J"), (5, 10, "JJ"), (12, 12, "jj"), (0, 8, "J")):
        dirt.stamp(x, y, rows)
    dirt.stamp(8, 0, "J").stamp(2, 14, "j")
    north, east, south, west = margins(mask, RAGGED)
    inside = depth(north, east, south, west, 3)
    lit = np.minimum(south, east) < np.minimum(north, west)
    canvas = grass().fill(inside == 0, "g").fill((inside == 0) & lit, "H")
    return canvas.fill(inside > 0, dirt).fill(inside == 1, "J")


def soil():
    canvas = tile("e")
    for x, y, rows in (
        (2, 2, ".cc cccb .bb"),
        (10, 9, ".Jc cccb .bbb"),
        (11, 2, "bb"),
        (7, 6, "c"),
        (3, 11, "cc .bb"),
        (15, 6, "b"),
        (7, 14, "bb"),
        (14, 14, "c"),
    ):
        canvas.stamp(x, y, rows)
    return canvas


def back_wall(stony):
    canvas = soil().swap(X >= 0, "ecJb", "aaal").stamp(6, 4, "ll").stamp(0, 9, "l")
    return canvas.stamp(5, 6, ".bbb bbaal baaal .lll") if stony else canvas


def turf(canvas, below, thickness=4):
    """Grow grass on soil. `below` is each pixel's distance under the surface."""
    edge = thickness + FRINGE[X]
    canvas.fill(below == edge + 1, "b").fill(below == edge, "f").fill(below < edge, "G")
    canvas.fill(below == edge - 1, "g").fill(below < edge - 2, "h").fill(below <= 1, "h")
    return canvas.fill(below == 0, "i").fill(below < 0, ".")


def earth(mask):
    north, east, south, west = margins(mask, 0 * SCALLOP)
    _, rough_east, rough_south, rough_west = margins(mask, SCALLOP)
    canvas = soil().fill(rough_west <= 1, "c").fill((rough_east <= 1) | (rough_south <= 2), "b")
    canvas.fill((west == 0) | (east == 0) | (rough_south <= 0), "a")
    return turf(canvas, north).swap((west == 0) | (east == 0), "ihG", "hgg")


def slope(across, cells_below):
    """A slope that rises as `across` does, or the earth under it."""
    return turf(soil(), Y + 16 * cells_below - (15 - across), 5)


def spikes():
    canvas = tile()
    for x in (0, 5, 10):
        canvas.stamp(x, 8, "..k .kwk .kwk .kw6k kw86k k8865k k8765k")
    return canvas.box(0, 15, 16, 1, "k")


def tuft():
    return tile().stamp(3, 9, "....i .i..h...i .h..h..h ..h.hG.h.i h.GhhGhG.h .GgGGgGgG .ggggggg")


def flowers():
    canvas = tile().stamp(1, 7, ".ww wzyw wyo8 .88 ..G h.G .Gg ..gG .ggg")
    canvas.stamp(7, 5, ".sr srrq rzyq .qq .G .G.h .GG hg .g .g Ggg")
    return canvas.stamp(12, 10, ".y yoy .y .G hg .gg")


def block():
    canvas = tile("1").box(1, 1, 14, 14, "4").box(1, 1, 13, 13, "7").box(2, 2, 12, 12, "6")
    canvas.box(3, 12, 11, 2, "5").box(12, 3, 2, 10, "5").stamp(1, 1, "888 8")
    return canvas.stamp(8, 2, "5 .5 .45 ..7").stamp(4, 8, "5 .7").stamp(8, 10, "55")


def textures():
    masks = range(16)
    tiles = [
        *map(hedge, masks),
        *grasses(),
        *map(cobbles, (False, True)),
        *map(back_wall, (False, True)),
        *map(path, masks),
        *map(earth, masks),
        *(slope(across, cells_below) for cells_below in (0, 1) for across in (X, 15 - X)),
        spikes(),
        tuft(),
        flowers(),
        block(),
    ]
    return {"outdoor_tiles": sprites.sheet([canvas.image() for canvas in tiles], 8)}
