"""Paints raised shapes over one another. A shape is a field of distances to its edge, positive inside."""
from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageFilter

from paint import TAU, Amount, Field, ease, mix, ramp, unit

GOLD = "1e0c04 5e2c08 a8640f e3a52a ffd862 fff3b8 ffffff"
STEEL = "090d18 1f2b44 465a7c 8299b8 c2d4e8 f0f8ff ffffff"
SAPPHIRE = "020620 061a5e 0b3fae 1583ec 52d2ff c8f8ff ffffff"
RUBY = "180208 4a0516 8c0c24 cc1c34 f8524e ffb09a ffffff"

# Distances are measured only this far from an outline, which keeps drawing quick.
REACH = 0.2


def curve(*controls: tuple[float, float], steps: int = 20) -> Field:
    """Points along a Bezier curve."""
    t = np.linspace(0, 1, steps)[:, None]
    points = [np.array(control, float) for control in controls]
    while len(points) > 1:
        points = [a + (b - a) * t for a, b in zip(points, points[1:])]
    return points[0]


def polar(radius: Amount, angle: Amount) -> Field:
    """Angles run clockwise from the top, as on a dial."""
    return np.stack(np.broadcast_arrays(radius * np.sin(angle), radius * np.cos(angle)), -1)


def star(points: int, outer: float, inner: float, turn: float = 0) -> Field:
    return polar(np.tile([outer, inner], points), np.arange(2 * points) * TAU / (2 * points) + turn)


def rounded(shape: Field, radius: float) -> Field:
    """The height of a shape whose edge is a quarter circle."""
    return radius * np.sqrt(1.02 - (1 - np.clip(shape / radius, 0, 1)) ** 2)


# Each is a few lines; a point is two digits, its column and row on a grid of 3 by 5.
LETTERS = [
    "0004 042302", "1014 0123 0321", "1403122314 1210", "0004 2024 0321", "1014 0222", "04102404",
    "0004 0423 0221", "1402102214", "001420 0121", "240220 0222", "1014 041224 0020",
]


def rune(index: int) -> list[Field]:
    """The strokes of an invented letter, within -1 to 1."""
    lines = [np.array(list(line), float).reshape(-1, 2) for line in LETTERS[index % len(LETTERS)].split()]
    return [(line - [1, 2]) * [0.6, 0.5] for line in lines]


class Relief:
    """A picture with its normals and a mask, with y up. The origin lies `rise` above the middle."""

    def __init__(self, columns: int, rows: int, width: float, rise: float = 0) -> None:
        self.pixel = width / columns
        self.x, self.y = np.meshgrid(
            (np.arange(columns, dtype=np.float32) + 0.5 - columns / 2) * self.pixel,
            (rows / 2 - 0.5 - np.arange(rows, dtype=np.float32)) * self.pixel - rise,
        )
        self.radius, self.angle = np.hypot(self.x, self.y), np.arctan2(self.x, self.y)
        self.color = np.zeros((rows, columns, 3), np.float32)
        self.normal = self.color + np.array([0, 0, 1], np.float32)
        self.alpha, self.mask = np.zeros_like(self.x), np.zeros_like(self.x)

    def disc(self, x: float, y: float, radius: float) -> Field:
        return radius - np.hypot(self.x - x, self.y - y)

    def ring(self, inner: float, outer: float) -> Field:
        return np.minimum(self.radius - inner, outer - self.radius)

    def beads(self, count: int, orbit: float, radius: float, turn: float = 0) -> Field:
        aside = (self.angle - turn + TAU / count / 2) % (TAU / count) - TAU / count / 2
        return radius - np.hypot(self.radius * np.sin(aside), self.radius * np.cos(aside) - orbit)

    def strokes(self, lines: Iterable[Field], radii: ArrayLike, reach: float = 0.03) -> Field:
        """Lines with round ends; `radii` is one number, or one for each point of a line."""
        shape = np.full_like(self.x, -reach)
        for line in lines:
            sizes = np.broadcast_to(radii, len(line))
            for a, b, size_a, size_b in zip(line, line[1:], sizes, sizes[1:]):
                near = self._window(a, b, reach + max(size_a, size_b))
                dx, dy, (run, rise) = self.x[near] - a[0], self.y[near] - a[1], b - a
                t = np.clip((dx * run + dy * rise) / max(run * run + rise * rise, 1e-12), 0, 1)
                inside = size_a + (size_b - size_a) * t - np.hypot(dx - run * t, dy - rise * t)
                shape[near] = np.maximum(shape[near], inside)
        return shape

    def polygon(self, corners: ArrayLike) -> Field:
        outline = np.array(corners, float)
        outline = np.vstack([outline, outline[:1]])
        inside = np.zeros(self.x.shape, bool)
        for a, b in zip(outline, outline[1:]):
            rows = (self.y[:, 0] < a[1]) != (self.y[:, 0] < b[1])
            if rows.any():
                inside[rows] ^= self.x[rows] < a[0] + (self.y[rows] - a[1]) * (b[0] - a[0]) / (b[1] - a[1])
        outside = self.strokes([outline], 0, REACH)
        return np.where(inside, -outside, outside)

    def cover(self, shape: Field) -> Field:
        return np.clip(0.5 + shape / self.pixel, 0, 1)

    def normals(self, height: Field) -> Field:
        down, right = np.gradient(height.astype(np.float32), self.pixel)
        return unit(np.stack([-right, down, np.ones_like(down)], -1))

    def polish(self, height: Field) -> Field:
        """The tone of metal in a studio: a lamp at the top left, a dark floor, and a bounce from below."""
        normal = self.normals(height)
        key = normal @ unit(np.array([-0.5, 0.65, 0.55], np.float32))
        glint = ease(0.9, 1, normal @ unit(np.array([-0.35, 0.45, 0.8], np.float32)))
        bounce = ease(0.6, 0.95, normal @ unit(np.array([0.6, -0.7, 0.25], np.float32)))
        return 0.17 + 0.6 * ease(-0.15, 1.1, key) + 0.16 * glint + 0.3 * bounce

    def shadow(self, shape: Field, size: float, strength: float = 0.7, drop: float = 0.8) -> None:
        pixels = size / self.pixel
        soft = Image.fromarray((self.cover(shape) * 255).astype(np.uint8))
        soft = np.asarray(soft.filter(ImageFilter.GaussianBlur(pixels)), np.float32) / 255
        soft = np.roll(soft, (round(drop * pixels), round(0.4 * drop * pixels)), (0, 1))
        self.color *= 1 - strength * np.minimum(1.4 * soft, 1)[..., None]

    def lay(self, shape: Field, color: Field, mask: Amount = 0, height: Field | None = None) -> None:
        cover = self.cover(shape)
        self.alpha += (1 - self.alpha) * cover
        self.color = mix(self.color, color, cover / np.maximum(self.alpha, 1e-6))
        self.mask += (mask - self.mask) * cover
        if height is not None:
            self.normal = mix(self.normal, self.normals(height), cover)

    def emboss(self, shape: Field, height: Field, metal: str, tone: Amount = 0, shadow: float = 0.01) -> None:
        """Lays a shape with its lighting painted in."""
        self.shadow(shape, shadow)
        self.lay(shape, ramp(metal, self.polish(height) + tone))

    def gem(self, x: float, y: float, radius: float, colors: str) -> None:
        """An eight-sided stone in a gold setting. Light enters at the top and pools at the bottom."""
        setting = self.disc(x, y, 1.28 * radius)
        self.emboss(setting, rounded(np.minimum(setting, 0.36 * radius - setting), 0.18 * radius), GOLD)
        dx, dy = (self.x - x) / radius, (self.y - y) / radius
        stone = radius * (0.96 - np.maximum(np.maximum(abs(dx), abs(dy)), (abs(dx) + abs(dy)) * 0.7071))
        pool = 0.42 * ease(0.9, 0, np.hypot(dx - 0.25, dy + 0.35)) - 0.16
        spark = ease(0.24, 0.06, np.hypot(dx + 0.33, dy - 0.42))
        self.emboss(stone, 0.8 * np.minimum(stone, 0.42 * radius), colors, pool + spark, 0.08 * radius)

    def rgba(self) -> Field:
        return np.dstack([self.color, self.alpha])

    def _window(self, a: Field, b: Field, margin: float) -> tuple[slice, slice]:
        (left, bottom), (right, top) = np.minimum(a, b) - margin, np.maximum(a, b) + margin
        rows = np.searchsorted(-self.y[:, 0], [-top, -bottom])
        return slice(*rows), slice(*np.searchsorted(self.x[0], [left, right]))
