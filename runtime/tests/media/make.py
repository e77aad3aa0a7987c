"""Write the media files that README.md lists. Needs oggenc and lame."""

import math
import subprocess
import tempfile
import wave
import zlib
from pathlib import Path
from struct import pack

HERE = Path(__file__).parent
RATE = 22050

SIZE = 8
COLOURS = ((255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255))
MILLISECONDS = (100, 100, 200, 400)
FORWARD, REVERSE, PING_PONG = range(3)
TAGS = (("idle", 0, 1, FORWARD), ("walk", 1, 3, PING_PONG), ("back", 2, 3, REVERSE))
VISIBLE, EDITABLE = 1, 2


def tones():
    sine = (0.5 * math.sin(2 * math.pi * 440 * index / RATE) for index in range(RATE // 2))
    with tempfile.TemporaryDirectory() as folder:
        source = f"{folder}/tone.wav"
        with wave.open(source, "wb") as file:
            file.setnchannels(1)
            file.setsampwidth(2)
            file.setframerate(RATE)
            file.writeframes(b"".join(pack("<h", round(sample * 32767)) for sample in sine))
        subprocess.run(["oggenc", "-Q", "--serial=1", "-o", HERE / "tone.ogg", source], check=True)
        subprocess.run(["lame", "--quiet", "-V", "2", source, HERE / "tone.mp3"], check=True)


def string(text):
    return pack("<H", len(text)) + text.encode()


def chunk(kind, data):
    return pack("<IH", 6 + len(data), kind) + data


def layer(name, flags):
    # Flags, type, child level, two unused sizes, blend mode, opacity.
    return chunk(0x2004, pack("<6HB3x", flags, 0, 0, 0, 0, 0, 255) + string(name))


def cel(layer_index, colour):
    # Layer, x, y, opacity, type (a compressed image), z-index, width, height.
    head = pack("<HhhBHh5xHH", layer_index, 0, 0, 255, 2, 0, SIZE, SIZE)
    return chunk(0x2005, head + zlib.compress(bytes((*colour, 255)) * SIZE * SIZE))


def tags():
    # First frame, last frame, direction, repeats (0 for no limit), then an unused colour.
    entries = (pack("<HHBH10x", *fields, 0) + string(name) for name, *fields in TAGS)
    return chunk(0x2018, pack("<H8x", len(TAGS)) + b"".join(entries))


def frame(milliseconds, chunks):
    data = b"".join(chunks)
    return pack("<IHHH2xI", 16 + len(data), 0xF1FA, len(chunks), milliseconds, len(chunks)) + data


def walker():
    preamble = [layer("body", VISIBLE | EDITABLE), layer("hidden", EDITABLE), tags()]
    body = b"".join(
        frame(milliseconds, (preamble if index == 0 else []) + [cel(0, colour), cel(1, (0, 0, 0))])
        for index, (colour, milliseconds) in enumerate(zip(COLOURS, MILLISECONDS))
    )
    # Size, magic, frames, width, height, bits a pixel, flags (layer opacity is valid), speed.
    header = pack("<I5HIH8x", 128 + len(body), 0xA5E0, len(COLOURS), SIZE, SIZE, 32, 1, 100)
    # Clear index, colours, pixel ratio, grid.
    header += pack("<B3xHBBhhHH84x", 0, 0, 1, 1, 0, 0, 16, 16)
    (HERE / "walker.aseprite").write_bytes(header + body)


if __name__ == "__main__":
    tones()
    walker()
