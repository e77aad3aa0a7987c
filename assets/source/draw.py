"""Write every texture to ../textures."""

import outdoor_tiles
import scenery
import shapes
import sprites


def main():
    textures = shapes.textures() | scenery.textures() | outdoor_tiles.textures()
    for path in sorted((sprites.SOURCE / "sprites").glob("*.txt")):
        textures |= sprites.load(path)
    for name, image in textures.items():
        if not name.startswith("_"):
            image.save(sprites.SOURCE.parent / "textures" / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
