"""Plants, a house, a cloud and a saw, drawn from discs and boxes."""

import numpy as np

import sprites
from canvas import Canvas


def foliage(canvas, clumps):
    """Draw leafy balls, each an x, a y and a radius, from back to front."""
    # Bends the bands of light into rows of leaves.
    leaves = np.array([[0, 1, 1, 0], [-1, 0, 0, -1], [0, -1, -1, 0]])
    leaf = leaves[canvas.y % 3, (canvas.x + canvas.y // 3 * 2) % 4]
    for x, y, radius in clumps:
        across, down = canvas.x - x, canvas.y - y
        ball = np.hypot(across, down) <= radius + 0.45 * np.sin(7 * np.arctan2(down, across) + x)
        shade = np.hypot(across + 0.3 * radius, down + 0.5 * radius) / radius - 0.13 * leaf
        shade += 0.3 * canvas.y / len(canvas.y) + 0.15 * canvas.x / canvas.x.max()
        for limit, symbol in ((9, "f"), (1.42, "g"), (1.05, "G"), (0.75, "h"), (0.42, "i")):
            canvas.fill(ball & (shade < limit), symbol)
    return canvas


def tree():
    canvas = Canvas(32, 44).stamp(13, 28, "aaaaaa " * 5 + "baabaa cbbbba dcbcba dcbcba dccbba")
    canvas.stamp(10, 38, "...dcccba ...dbccba ..dcbccbba .dccbcbcbba dcb.ccb..bba")
    low = ((16, 25, 7), (8, 24, 6.4), (23, 24, 6.4))
    middle = ((24, 16, 6), (7, 16, 5.8), (16, 18, 7))
    high = ((21, 9, 6), (11, 10, 6.2), (15, 7, 5.6))
    return foliage(canvas, low + middle + high).outlined()


def bush():
    canvas = foliage(Canvas(20, 14), ((12, 6, 4.5), (7, 6, 4.6), (14, 9, 4), (5, 9, 4), (10, 10, 4)))
    for x, y in ((5, 7), (12, 4), (11, 9)):
        canvas.stamp(x, y, "sr rq")
    margin = (canvas.x % 19 == 0) | (canvas.y % 13 == 0)
    return canvas.fill(margin, ".").outlined()


def cloud():
    canvas = Canvas(48, 20).box(7, 12, 35, 8, "8")
    for x, y, radius in ((32, 10, 7.4), (20, 9, 9.3), (41, 13, 6.4), (7, 13, 6.4), (27, 15, 5.4)):
        puff = canvas.disc(x, y, radius)
        canvas.fill(puff, "8").fill(puff & canvas.disc(x - 1, y - 3, radius + 0.4), "w")
    return canvas.swap(canvas.y == 19, "8", "7").image()


def walls(canvas):
    canvas.box(6, 38, 68, 27, "E").box(6, 38, 68, 5, "D")
    for x, y in ((10, 60), (24, 61), (52, 44), (64, 61), (26, 45)):
        canvas.stamp(x, y, "DD")
    for x in (5, 28, 49, 72):
        canvas.box(x, 38, 3, 26, "c").box(x + 2, 38, 1, 26, "b").box(x, 38, 3, 4, "a")
    canvas.box(5, 63, 70, 1, "b").box(5, 64, 70, 7, "4")
    for y, left in ((64, 5), (68, 1)):
        for x in range(left, 75, 7):
            canvas.stamp(x, y, "777776 766665 665555")
    canvas.box(0, 64, 5, 8, ".").box(75, 64, 5, 8, ".")


def window(canvas, x, y):
    canvas.box(x, y, 12, 12, "b").box(x + 1, y + 1, 10, 10, "u").box(x + 1, y + 1, 10, 1, "t")
    canvas.stamp(x + 1, y + 2, "vxxv..vxv xxv...xv xv")
    canvas.stamp(x + 1, y + 7, "vv....vv v.....v")
    canvas.box(x + 5, y + 1, 2, 10, "c").box(x + 1, y + 5, 10, 1, "c")
    for left in (x - 3, x + 12):
        canvas.stamp(left, y, "GGg " + "Ggf ggf " * 5)
    canvas.stamp(x - 1, y + 9, "..s...y...s .srhGyohGsrh ghGghGgGhgGhg ddddddddddddcc .cccccccccccb")


def door(canvas):
    x, y = canvas.x, canvas.y

    def arch(radius):
        return canvas.disc(39.5, 53, radius) | ((abs(x - 39.5) < radius) & (y >= 53) & (y < 71))

    canvas.fill(arch(9), "6").fill(arch(9) & (x < 40), "7").fill(arch(9) & (y % 5 == 0), "5")
    canvas.fill(arch(7.3), "a").fill(arch(6.3), "c")
    canvas.fill(arch(6.3) & (x % 3 == 1), "J").fill(arch(6.3) & (x % 3 == 0), "b")
    canvas.stamp(34, 53, "76666 44444").stamp(34, 64, "76666 44444").stamp(43, 58, "zy yo nn")
    canvas.box(30, 69, 20, 1, "8").box(30, 70, 20, 1, "6")


def roof(canvas):
    x, y = canvas.x, canvas.y
    margin = np.minimum(x, 79 - x) - 1 - (38 - y) // 5
    area = (margin >= 0) & (y >= 6) & (y <= 38)
    row, down = (y - 4) // 5, (y - 4) % 5
    column, across = np.divmod(x + row * 3, 6)
    canvas.fill(area, "r").fill(area & (across == 5), "q").fill(area & (down == 4), "q")
    canvas.fill(area & (down == 3) & (across % 4 == 0), "q")
    canvas.fill(area & (down == 4) & ((across > 3) | (across == 0)), "p")
    canvas.fill(area & (down == 0) & (across < 3) & ((column * 3 + row * 5) % 7 < 3), "s")
    canvas.swap(area & (margin < 7) & (x > 40), "srq", "rqp")
    canvas.fill(area & (margin < 2), "c").fill(area & (margin == 0) & (x < 40), "d")
    canvas.fill(area & (margin == 0) & (x > 40), "b")
    for line, symbol in ((6, "d"), (7, "c"), (8, "p"), (37, "c"), (38, "a")):
        canvas.fill(area & (y == line) & ((margin > 1) | (symbol != "p")), symbol)
    canvas.swap((x >= 56) & (x < 66) & (y > 8) & (y < 19), "srq", "qqp")
    canvas.stamp(54, 4, "aaaaaaaaaa " * 13).stamp(55, 6, "77657665 66656655 44444444 " * 3)
    canvas.stamp(54, 1, "8888888776 8700000065 7777776665 6555555544 .44444443").box(55, 15, 8, 1, "5")
    for top, half in enumerate((1, 2, 3, 4, 5, 6, 7, 8, 9, 10)):
        canvas.box(40 - half, 16 + top, 2 * half, 1, "a").box(40 - half, 15 + top, 2 * half, 1, "d")
    canvas.box(33, 25, 14, 8, "a").box(34, 25, 12, 7, "E").box(47, 26, 2, 7, "q")
    canvas.fill((y >= 18) & (y <= 25) & (abs(x - 39.5) < y - 17.0), "b")
    canvas.fill((y >= 19) & (y <= 25) & (abs(x - 39.5) < np.minimum(y - 18, 6)), "E")
    canvas.stamp(37, 23, ".bbbb bxvcub bvucub bccccb bvucub buuctb bbbbbb")


def house():
    canvas = Canvas(80, 72)
    walls(canvas)
    window(canvas, 12, 46)
    window(canvas, 56, 46)
    door(canvas)
    roof(canvas)
    return canvas.outlined()


def saw(turn):
    """A blade of eight teeth, turned by the fraction `turn` of one tooth."""
    canvas = Canvas(20, 20)
    x, y = canvas.x - 9.5, canvas.y - 9.5
    distance, angle = np.hypot(x, y), np.arctan2(y, x) / (2 * np.pi)
    blade = distance <= 6.3 + 3.3 * ((angle * 8 - turn + 0.1) % 1)
    blade &= np.maximum(abs(x), abs(y)) < 9
    canvas.fill(blade, "8").fill(blade & (x + y < -5), "w").fill(blade & (x + y > 5), "7")
    canvas.fill(distance < 5.7, "6").fill(distance < 4.7, "7")
    canvas.fill((distance < 5.7) & ((angle * 2 - turn) % 1 < 0.22), "8")
    return canvas.stamp(7, 7, ".4444 44sr43 4srrq3 4rrqq3 44qq33 .3333").outlined()


def textures():
    return {
        "tree": tree(),
        "bush": bush(),
        "cloud": cloud(),
        "house": house(),
        "saw": sprites.sheet([saw(0), saw(0.5)], 2),
    }
