"""Read the palette and the sprite text files. README.md describes the format."""

from pathlib import Path

from PIL import Image, ImageColor, ImageFilter, ImageOps

SOURCE = Path(__file__).parent
TRANSFORMS = {"mirror": ImageOps.mirror, "flip": ImageOps.flip}


def content_lines(path):
    lines = (line.strip() for line in path.read_text().splitlines())
    return [line for line in lines if line and not line.startswith("#")]


PALETTE = {
    symbol: ImageColor.getcolor("#" + digits, "RGBA")
    for symbol, digits in map(str.split, content_lines(SOURCE / "palette.txt"))
}


def paint(name, rows, size):
    """Turn rows of palette symbols into an image. Missing pixels stay clear."""
    if len(rows) > size[1] or any(len(row) > size[0] for row in rows):
        raise ValueError(f"{name}: the grid is larger than {size[0]}x{size[1]}")
    image = Image.new("RGBA", size)
    for y, row in enumerate(rows):
        for x, symbol in enumerate(row):
            image.putpixel((x, y), PALETTE[symbol])
    return image


def stack(line, size, sprites):
    """Draw the layers of one `@` line, first to last."""
    image = Image.new("RGBA", size)
    for layer in line.removeprefix("@").split(";"):
        name, *words = layer.split()
        part = sprites[name]
        while words and words[-1] in TRANSFORMS:
            part = TRANSFORMS[words.pop()](part)
        offset = tuple(map(int, words))
        image.alpha_composite(part, offset or (0, 0))
    return image


def outlined(image):
    """Add a dark pixel beside, above and below every opaque pixel."""
    opaque = image.getchannel("A").point(lambda alpha: 255 * (alpha == 255))
    cross = ImageFilter.Kernel((3, 3), (0, 1, 0, 1, 1, 1, 0, 1, 0), scale=1)
    grown = ImageOps.crop(ImageOps.expand(opaque, 1).filter(cross), 1)
    result = Image.new("RGBA", image.size)
    result.paste(PALETTE["k"], mask=grown)
    return Image.alpha_composite(result, image)


def swapped(image, old, new):
    """Repaint each colour of `old` with the one at the same place in `new`."""
    colours = {PALETTE[a]: PALETTE[b] for a, b in zip(old, new, strict=True)}
    result = image.copy()
    for x in range(image.width):
        for y in range(image.height):
            pixel = image.getpixel((x, y))
            result.putpixel((x, y), colours.get(pixel, pixel))
    return result


def sheet(frames, columns):
    width, height = frames[0].size
    rows = -(-len(frames) // columns)
    image = Image.new("RGBA", (width * columns, height * rows))
    for index, frame in enumerate(frames):
        image.paste(frame, (index % columns * width, index // columns * height))
    return image


def build(header, body, sprites):
    name, dimensions, *words = header.split()
    size = tuple(map(int, dimensions.split("x")))
    options = dict(word.partition("=")[::2] for word in words)
    if body[0].startswith("@"):
        frames = [stack(line, size, sprites) for line in body]
    else:
        frames = [paint(name, body, size)]
    if "swap" in options:
        frames = [swapped(frame, *options["swap"].split(":")) for frame in frames]
    if "outline" in options:
        frames = [outlined(frame) for frame in frames]
    image = sheet(frames, int(options.get("columns", len(frames))))
    return name, ImageOps.scale(image, int(options.get("scale", 1)), Image.NEAREST)


def load(path):
    """Return every sprite of one file, by name."""
    sprites = {}
    for block in "\n".join(content_lines(path)).split("== ")[1:]:
        header, *body = block.splitlines()
        name, image = build(header, body, sprites)
        sprites[name] = image
    return sprites
