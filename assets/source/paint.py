"""Colours, noise and image files. A field is an array of rows from the top, with values about 0 to 1."""
import io
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Field = NDArray[Any]
Amount = Field | float

ASSETS = Path(__file__).resolve().parent.parent
TAU = 2 * np.pi


def rgb(code: str) -> Field:
    return np.array(list(bytes.fromhex(code)), np.float32) / 255


def ease(start: Amount, end: Amount, x: Amount) -> Field:
    t = np.clip((x - start) / (end - start), 0, 1)
    return t * t * (3 - 2 * t)


def mix(under: Field, over: Field, share: Field) -> Field:
    """Blends colours by a field."""
    return under + (over - under) * share[..., None]


def ramp(codes: str, tone: Field) -> Field:
    """Looks tones up among evenly spaced colours, such as "000000 ff8000 ffffff"."""
    stops = np.array([rgb(code) for code in codes.split()])
    places = np.linspace(0, len(stops) - 1, 1024)
    table = np.stack([np.interp(places, range(len(stops)), channel) for channel in stops.T], -1)
    return table.astype(np.float32)[(np.clip(tone, 0, 1) * 1023).astype(int)]


def unit(vectors: Field) -> Field:
    return vectors / np.sqrt(np.maximum(np.einsum("...i,...i", vectors, vectors), 1e-20))[..., None]


def blur(field: Field, pixels: float) -> Field:
    """Gaussian; it wraps around, so a tile stays a tile."""
    fy, fx = np.fft.fftfreq(field.shape[0], 1)[:, None], np.fft.rfftfreq(field.shape[1], 1)
    kernel = np.exp(-0.5 * (TAU * pixels) ** 2 * (fx * fx + fy * fy))
    return np.fft.irfft2(np.fft.rfft2(field) * kernel, field.shape).astype(np.float32)


def noise(x: Field, y: Field, seed: int, octaves: int = 4, period: int = 64) -> Field:
    """Fractal gradient noise of about -1 to 1, which repeats every `period` units."""
    total = np.zeros(np.broadcast(x, y).shape, np.float32)
    for octave in range(octaves):
        scale = 2**octave
        cells = min(period * scale, 256)
        angles = np.random.RandomState(seed * 16 + octave).uniform(0, TAU, (cells, cells)).astype(np.float32)
        slope_x, slope_y = np.cos(angles), np.sin(angles)
        column, row = np.floor(x * scale), np.floor(y * scale)
        for right, up in ((0, 0), (1, 0), (0, 1), (1, 1)):
            dx, dy = x * scale - column - right, y * scale - row - up
            corner = (row.astype(int) + up) % cells, (column.astype(int) + right) % cells
            weight = ease(1, 0, abs(dx)) * ease(1, 0, abs(dy))
            total += weight * (slope_x[corner] * dx + slope_y[corner] * dy) * (1.6 / scale)
    return total


def cells(x: Field, y: Field, seed: int, period: int) -> tuple[Field, Field]:
    """The distances to the nearest two of one random point in each unit square; it repeats like noise()."""
    points = np.random.RandomState(seed).uniform(0.05, 0.95, (period, period, 2))
    distances = []
    for step in range(9):
        column, row = np.floor(x).astype(int) + step % 3 - 1, np.floor(y).astype(int) + step // 3 - 1
        point = points[row % period, column % period]
        distances.append(np.hypot(column + point[..., 0] - x, row + point[..., 1] - y))
    nearest, second = np.sort(distances, 0)[:2]
    return nearest, second


def tile(side: int) -> tuple[Field, Field]:
    """The u and v of each pixel of a square texture."""
    steps = (np.arange(side, dtype=np.float32) + 0.5) / side
    u, v = np.meshgrid(steps, steps[::-1])
    return u, v


def encode(pixels: Field, kind: str, shrink: int = 1, quality: int = 88) -> bytes:
    """A "png" or "jpeg" file. Painting large and shrinking smooths creases that have no soft edge."""
    image = Image.fromarray((np.clip(pixels, 0, 1) * 255 + 0.5).astype(np.uint8)).reduce(shrink)
    file = io.BytesIO()
    image.save(file, kind, optimize=True, quality=quality, subsampling=0)
    return file.getvalue()


def save_texture(name: str, pixels: Field, shrink: int = 1) -> None:
    (ASSETS / "textures" / f"{name}.png").write_bytes(encode(pixels, "png", shrink))
