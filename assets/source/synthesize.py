"""Write every sound to ../sounds."""

import wave
from pathlib import Path

import numpy as np

from waves import RATE, decay, delay, melody, mix, noise, swell, tone

PEAK = 0.5  # -6 dBFS
SQUARE = range(1, 10, 2)
SAW = range(1, 9)


def clack(pitch):
    return mix(decay(noise(0.04, pitch * 3)), 0.5 * decay(tone(0.05, pitch, pitch * 0.7)))


def gunshot(seconds, crack, thump):
    blast = mix(decay(noise(seconds, crack, 300)), 0.6 * decay(tone(seconds * 0.6, thump, 50)))
    return np.tanh(2 * blast)


def sounds():
    return {
        "shot": mix(gunshot(0.16, 3200, 320), 0.3 * decay(tone(0.08, 1100, 240, SQUARE))),
        "shotgun": mix(gunshot(0.42, 1900, 170), 0.5 * decay(noise(0.1, 4200, 1500))),
        "rifle": mix(gunshot(0.28, 4400, 240), 0.5 * decay(tone(0.24, 2400, 260, SAW))),
        "swing": swell(noise(0.2, 500, 2800, damping=0.4), 0.4),
        "bow": mix(
            decay(tone(0.2, 260, 170, SAW, vibrato=0.04), 7),
            0.6 * swell(noise(0.18, 3400, 1400, damping=0.4), 0.2),
        ),
        "charge": mix(
            swell(tone(0.6, 200, 900, (1, 2, 3), vibrato=0.025), 0.85),
            0.3 * swell(noise(0.6, 800, 4000, damping=0.2), 0.85),
        ),
        "hit": mix(decay(noise(0.08, 1800, 500)), 0.7 * decay(tone(0.11, 280, 90, (1, 3)))),
        "hurt": mix(
            decay(tone(0.26, 480, 140, SQUARE, vibrato=0.1), 3), decay(noise(0.09, 1300, 400))
        ),
        "death": mix(
            decay(tone(0.55, 380, 45, SQUARE, vibrato=0.14), 3), decay(noise(0.5, 1700, 150), 4)
        ),
        "pickup": melody((76, 83, 88), 0.05, 0.16, SQUARE),
        "key": melody((88, 92, 95, 100), 0.06, 0.32, (1, 2.76)),
        "door": mix(
            0.6 * swell(noise(0.42, 220, 420, damping=0.5), 0.4),
            *(delay(0.06 * link, 0.35 * clack(480 + 25 * link)) for link in range(6)),
            delay(0.38, mix(decay(tone(0.22, 130, 50, (1, 2))), decay(noise(0.16, 700, 200)))),
        ),
        "switch": mix(clack(800), delay(0.06, clack(420))),
        "reload": mix(
            0.8 * clack(620),
            delay(0.08, 0.3 * swell(noise(0.12, 1400, 2800))),
            delay(0.21, clack(1000)),
            delay(0.25, clack(520)),
        ),
        "spawn": mix(
            swell(tone(0.45, 110, 520, SQUARE, vibrato=0.09), 0.7),
            0.7 * swell(noise(0.45, 400, 2600, damping=0.3), 0.7),
        ),
        "exit": mix(
            melody((67, 72, 76, 79), 0.09, 0.25, SQUARE),
            delay(0.38, 0.6 * melody((60, 76, 79, 84), 0.01, 0.7)),
        ),
        "enemy_shot": decay(tone(0.19, 760, 210, (1, 2, 3), vibrato=0.12), 3.5),
        "jump": mix(
            decay(tone(0.17, 250, 720, (1, 3, 5)), 2.5), 0.2 * decay(noise(0.05, 900, 1800))
        ),
    }


def finish(signal):
    """Remove any offset, ramp both ends to zero and normalise to PEAK."""
    last = len(signal) - 1
    ramps = np.interp(np.arange(last + 1), (0, 0.002 * RATE, last - 0.01 * RATE, last), (0, 1, 1, 0))
    signal = (signal - signal.mean()) * ramps
    return np.round(signal / np.abs(signal).max() * PEAK * 32767).astype("<i2")


def main():
    for name, signal in sounds().items():
        with wave.open(str(Path(__file__).parent.parent / "sounds" / f"{name}.wav"), "wb") as file:
            file.setnchannels(1)
            file.setsampwidth(2)
            file.setframerate(RATE)
            file.writeframes(finish(signal).tobytes())


if __name__ == "__main__":
    main()
