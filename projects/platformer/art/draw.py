"""Write ../textures from sprites.txt, with the palette and the format of assets/source."""

import sys
from pathlib import Path

ART = Path(__file__).resolve().parent
sys.path.insert(0, str(ART.parents[2] / "assets" / "source"))

import sprites

for name, image in sprites.load(ART / "sprites.txt").items():
    if not name.startswith("_"):
        image.save(ART.parent / "textures" / f"{name}.png", optimize=True)
