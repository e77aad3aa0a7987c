"""Write the sample projects' music. Needs oggenc."""

import subprocess
from pathlib import Path

import numpy as np

from waves import RATE, clock, decay, noise, tone

PROJECTS = Path(__file__).parent.parent.parent / "projects"
PEAK = 0.25  # -12 dBFS, under the sound effects
BARS = 8


def hertz(name):
    """The pitch of a note such as `A4`, `F#3` or `Bb2`."""
    semitone = "C.D.EF.G.A.B".index(name[0]) + {"": 0, "#": 1, "b": -1}[name[1:-1]]
    return 440 * 2 ** ((semitone - 9) / 12 + int(name[-1]) - 4)


def instrument(partials, attack, release, fade=0.0, vibrato=0.0):
    """`partials` maps multiples of the pitch to levels. Higher ones fade sooner."""

    def voice(pitch, seconds):
        time = clock(seconds + release)
        waver = vibrato * np.minimum(time / 0.4, 1) * np.sin(2 * np.pi * 5 * time)
        phase = 2 * np.pi * pitch * np.cumsum(1 + waver) / RATE
        signal = sum(
            level * np.sin(multiple * phase) * np.exp(-fade * multiple**0.5 * time)
            for multiple, level in partials.items()
            if multiple * pitch < RATE / 2
        )
        return signal * np.interp(time, (0, attack, seconds, time[-1]), (0, 1, 1, 0)) ** 2

    return voice


FLUTE = instrument({1: 1, 2: 0.2, 3: 0.08}, 0.05, 0.12, fade=0.5, vibrato=0.004)
HARP = instrument({1: 1, 2: 0.4, 3: 0.15, 4: 0.06}, 0.006, 0.6, fade=3.5)
BASS = instrument({1: 1, 2: 0.45, 3: 0.2}, 0.012, 0.08, fade=1.8)
BELL = instrument({1: 1, 2: 0.25, 3: 0.1, 4.2: 0.08}, 0.006, 1.2, fade=1.8)
STRINGS = instrument({1: 1, 1.004: 0.5, 2: 0.35, 3: 0.2, 4: 0.08}, 0.6, 0.7)
PULSE = instrument({1: 1, 2: 0.15, 3: 0.28, 5: 0.1}, 0.01, 0.06, fade=2.2, vibrato=0.003)


class Loop:
    """Eight bars of `steps` steps, each `step` seconds long. What overruns the end wraps round."""

    def __init__(self, steps, step):
        self.steps, self.step = steps, step
        self.samples = np.zeros(round(BARS * steps * step * RATE))

    def add(self, position, signal):
        start = round(position * self.step * RATE)
        np.add.at(self.samples, (start + np.arange(len(signal))) % len(self.samples), signal)

    def play(self, voice, level, score):
        """Each word of a bar is an equal part of it: notes joined by `+`, `-` to hold, `.` to rest."""
        bars = [bar.split() for bar in score.split("|")]
        if len(bars) != BARS:
            raise ValueError(f"a score has {len(bars)} bars, not {BARS}")
        for number, words in enumerate(bars):
            length = self.steps / len(words)
            for index, word in enumerate(words):
                if word in ("-", "."):
                    continue
                held = next(n for n, later in enumerate([*words[index + 1 :], "."], 1) if later != "-")
                for name in word.split("+"):
                    signal = voice(hertz(name), held * length * self.step)
                    self.add(number * self.steps + index * length, level * signal)

    def beat(self, signal, steps):
        """Strike `signal` on these steps of every bar."""
        for bar in range(BARS):
            for step in steps:
                self.add(bar * self.steps + step, signal)

    def echoed(self, steps, feedback):
        gap = round(steps * self.step * RATE)
        return sum(feedback**n * np.roll(self.samples, n * gap) for n in range(5))


def town():
    loop = Loop(6, 1 / 3)
    loop.play(
        FLUTE,
        0.8,
        """A4 - C5 - F5 - | E5 - - D5 C5 - | D5 - F5 - D5 Bb4 | C5 - - - A4 . |
        Bb4 - D5 - G5 F5 | F5 - E5 D5 A4 - | Bb4 - D5 C5 Bb4 A4 | G4 - - - . .""",
    )
    loop.play(
        HARP,
        0.45,
        """F3 C4 F4 A4 F4 C4 | E3 A3 C4 E4 C4 A3 | F3 Bb3 D4 F4 D4 Bb3 | F3 A3 C4 F4 C4 A3 |
        G3 Bb3 D4 G4 D4 Bb3 | F3 A3 D4 F4 D4 A3 | F3 Bb3 D4 F4 D4 Bb3 | G3 C4 E4 C4 Bb3 G3""",
    )
    loop.play(BASS, 0.55, "F2 | A2 | Bb2 | F2 | G2 | D3 | Bb2 | C3")
    return loop.echoed(1.5, 0.2)


def depths():
    loop = Loop(8, 0.3)
    loop.play(
        BELL,
        0.55,
        """D5 - - . A4 - F5 - | E5 - - - . . . . | D5 - - . Bb4 - F5 - | E5 - C#5 - . . . . |
        D5 - - . A5 - F5 - | G5 - - - Eb5 - . . | D5 - - . Bb4 - G4 - | A4 - - - C#5 - . .""",
    )
    loop.play(
        STRINGS, 0.16, "F3+A3 | F3+A3 | F3+Bb3 | E3+A3 | F3+A3 | G3+Bb3 | G3+D4 | E3+C#4"
    )
    roots = (("D3", "A2"),) * 2 + (("Bb2", "F2"), ("A2", "Bb2"), ("D3", "A2"), ("Eb3", "Bb2"))
    roots += (("G2", "Bb2"), ("A2", "Bb2"))
    loop.play(BASS, 0.42, "|".join(f"{root} . {root} {root} . {root} {turn} ." for root, turn in roots))
    loop.beat(0.5 * decay(tone(0.25, 95, 48)), (0, 0.75))
    return loop.echoed(3, 0.28)


def hills():
    loop = Loop(8, 0.225)
    loop.play(
        PULSE,
        0.7,
        """B4 D5 G5 - . D5 G5 A5 | F#5 - D5 - . A4 D5 F#5 | G5 - E5 B4 . E5 F#5 G5 |
        E5 - - C5 E5 - . . | D5 G5 B5 - A5 G5 D5 - | E5 G5 C6 - B5 G5 E5 - |
        C5 E5 A5 G5 E5 - C5 E5 | D5 - F#5 - A5 - . .""",
    )
    g, d, e, c, a = "B3+D4+G4", "A3+D4+F#4", "B3+E4+G4", "C4+E4+G4", "C4+E4+A4"
    loop.play(PULSE, 0.13, "|".join(f". {chord} " * 4 for chord in (g, d, e, c, g, c, a, d)))
    loop.play(
        BASS,
        0.65,
        """G2 . D3 . G2 G2 D3 . | D3 . A2 . D3 D3 A2 . | E3 . B2 . E3 E3 B2 . |
        C3 . G2 . C3 C3 A2 . | G2 . D3 . G2 G2 B2 . | C3 . G2 . C3 C3 B2 . |
        A2 . E3 . A2 A2 C3 . | D3 . A2 . D3 C3 A2 .""",
    )
    loop.beat(0.4 * decay(tone(0.1, 140, 55)), (0, 4))
    loop.beat(0.2 * decay(noise(0.08, 2200)), (2, 6))
    loop.beat(0.08 * decay(noise(0.03, 5000)), (1, 3, 5, 7))
    return loop.echoed(1.5, 0.15)


def write(project, name, signal):
    path = PROJECTS / project / "sounds" / f"{name}.ogg"
    path.parent.mkdir(parents=True, exist_ok=True)
    samples = np.round(signal / np.abs(signal).max() * PEAK * 32767).astype("<i2")
    raw = ["--raw", "--raw-chan=1", f"--raw-rate={RATE}"]
    command = ["oggenc", "--quiet", *raw, "--quality=2", "--serial=1", "-o", path, "-"]
    subprocess.run(command, input=samples.tobytes(), check=True)


def main():
    write("quest", "town", town())
    write("quest", "depths", depths())
    write("climb", "hills", hills())


if __name__ == "__main__":
    main()
