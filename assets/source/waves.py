"""Building blocks for sounds. A signal is an array of samples at RATE."""

import numpy as np

RATE = 22050


def clock(seconds):
    return np.arange(round(seconds * RATE)) / RATE


def decay(signal, rate=5):
    """Fade exponentially, reaching silence at the last sample."""
    progress = np.linspace(0, 1, len(signal))
    return signal * np.exp(-rate * progress) * (1 - progress**4)


def swell(signal, peak=0.5):
    """Rise until the fraction `peak` of the length, then fall."""
    return signal * np.interp(np.linspace(0, 1, len(signal)), (0, peak, 1), (0, 1, 0)) ** 1.5


def tone(seconds, start, end=None, harmonics=(1,), vibrato=0):
    """Glide from `start` to `end` Hz. Harmonics that would alias are left out."""
    time = clock(seconds)
    pitch = np.geomspace(start, end or start, len(time))
    pitch *= 1 + vibrato * np.sin(2 * np.pi * 22 * time)
    phase = 2 * np.pi * np.cumsum(pitch) / RATE
    return sum(np.sin(n * phase) / n * (n * pitch < RATE / 2) for n in harmonics)


def noise(seconds, start, end=None, damping=1.0):
    """Seeded noise through a band-pass filter that glides from `start` to `end` Hz."""
    samples = np.random.RandomState(start).uniform(-1, 1, len(clock(seconds)))
    gains = 2 * np.sin(np.pi * np.geomspace(start, end or start, len(samples)) / (2 * RATE))
    low = band = 0.0
    for index, gain in enumerate(gains):
        for _ in range(2):  # Two steps a sample keep the filter stable at high pitches.
            low += gain * band
            band += gain * (samples[index] - low - damping * band)
        samples[index] = band
    return samples / np.abs(samples).max()


def delay(seconds, signal):
    return np.concatenate([np.zeros(round(seconds * RATE)), signal])


def mix(*signals):
    length = max(map(len, signals))
    return sum(np.pad(signal, (0, length - len(signal))) for signal in signals)


def melody(notes, step, ring, harmonics=(1, 2, 3)):
    """Play MIDI notes `step` seconds apart, each ringing for `ring` seconds."""
    tones = (tone(ring, 440 * 2 ** ((note - 69) / 12), harmonics=harmonics) for note in notes)
    return mix(*(delay(index * step, decay(signal)) for index, signal in enumerate(tones)))
