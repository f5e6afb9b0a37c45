"""What the benchmark works on, made afresh in the current folder."""
from pathlib import Path

import numpy as np

from mesh import Part, encode_model, lathe, sheet
from paint import TAU, ease, encode, noise, tile, unit


def photograph(side: int) -> bytes:
    """Detail at every scale and a sensor's grain, so that it compresses as badly as a real one; soft alpha."""
    u, v = tile(512)
    light = noise(u * 4, v * 4, 1, 7)
    color = np.dstack([0.5 + 0.3 * light + 0.2 * noise(u * 3, v * 3, seed, 4) for seed in (2, 3, 4)])
    pixels = np.tile(np.dstack([color, ease(0.72, 0.55, np.hypot(u - 0.5, v - 0.5))]), (side // 512, side // 512, 1))
    pixels[..., :3] += np.random.RandomState(5).normal(0, 0.008, (side, side, 1))
    return encode(pixels, "png")


def ring(rows: int, columns: int) -> bytes:
    """A normal-mapped torus of 2 * rows * columns triangles, with two 512x512 PNG maps."""
    angle = np.linspace(0, TAU, rows + 1)
    mesh = sheet(*lathe(1 + 0.4 * np.cos(angle), 0.4 * np.sin(angle), columns))
    u, v = tile(512)
    color = np.dstack([0.55 + 0.3 * noise(u * 8, v * 8, seed, 4, 8) for seed in (1, 2, 3)])
    bumps = unit(np.dstack([np.sin(24 * TAU * u), np.sin(12 * TAU * v), np.full_like(u, 3)]))
    return encode_model("ring", Part(mesh, encode(color, "png"), encode(0.5 + 0.5 * bumps, "png")))


def make_usual() -> None:
    Path("photo.png").write_bytes(photograph(512))
    Path("ring.glb").write_bytes(ring(40, 50))
    Path("frames").mkdir()
