"""A rune sword for flow, with the mask of its blade and a texture of light to slide over it.

It is drawn lying along X. Each piece is a pair of rails, which give both its solid and its painted outline.
"""
import numpy as np

from mesh import Mesh, Part, join, save_model, sheet, turned
from paint import TAU, Field, blur, cells, ease, encode, mix, noise, ramp, save_texture, tile, unit
from relief import GOLD, SAPPHIRE, STEEL, Relief, curve, rounded, rune

Rails = tuple[Field, Field]

WIDTH, HEIGHT = 2.1, 0.84
POSE = np.radians(34)  # a diagonal fills the frame, and X stays the longest axis
GUARD_X, POMMEL_X = -0.5, -0.93
LEATHER = "0c0408 2c0c16 561a24 84323a b0605a d89a88"


def mirrored(edge: Field) -> Rails:
    return edge * [1, -1], edge


def around(spine: Field, half_widths: Field) -> Rails:
    aside = unit(np.gradient(spine, axis=0))[:, ::-1] * [-1, 1] * half_widths[:, None]
    return spine - aside, spine + aside


def medallion(x: float, radius: float) -> Rails:
    angle = np.linspace(np.pi, 0, 11)
    return mirrored(np.column_stack([x + radius * np.cos(angle), radius * np.sin(angle)]))


def feather(side: int, half_width: float, *controls: tuple[float, float]) -> Rails:
    t = np.linspace(0, 1, 13)
    spine = curve(*controls, steps=len(t)) * [1, side] + [GUARD_X, 0]
    return around(spine, half_width * (1 - t**2.2) * (0.8 + 0.3 * np.sin(np.pi * t)))


BLADE = mirrored(np.vstack([
    curve((-0.48, 0.09), (-0.36, 0.085), (-0.27, 0.158), steps=7),
    curve((-0.235, 0.122), (0.1, 0.09), (0.45, 0.11), (0.66, 0.152), steps=12),
    curve((0.69, 0.146), (0.86, 0.1), (1.03, 0), steps=7),
]))
GRIP = mirrored(curve((-0.9, 0.034), (-0.72, 0.058), (-0.54, 0.038), steps=7))
COLLARS = [
    mirrored(np.array([(x - 0.02, 0), (x - 0.019, 0.046), (x, 0.056), (x + 0.019, 0.046), (x + 0.02, 0)]))
    for x in (-0.85, -0.605)
]
FEATHERS = [
    feather(side, half_width, *controls)
    for half_width, controls in (
        (0.032, ((-0.02, 0), (-0.03, 0.1), (-0.06, 0.16), (-0.125, 0.2))),
        (0.04, ((0, 0), (-0.01, 0.12), (-0.07, 0.2), (-0.035, 0.315))),
        (0.05, ((0.02, 0), (0, 0.17), (-0.02, 0.29), (0.15, 0.385))),
    )
    for side in (-1, 1)
]
SPIKES = [
    mirrored(np.array([(GUARD_X, 0.0), (GUARD_X + 0.03, 0.08), (GUARD_X + 0.11, 0.04), (GUARD_X + 0.21, 0)])),
    mirrored(np.array([(POMMEL_X - 0.118, 0.0), (POMMEL_X - 0.04, 0.04), (POMMEL_X, 0)])),
]
GEMS = [(GUARD_X, 0.066), (POMMEL_X, 0.05)]


def solid(rails: Rails, thickness: float, sides: int) -> Mesh:
    """An oval section between the rails, with the painting projected onto both faces."""
    low, high = (rail[:, None] for rail in rails)
    angle = np.linspace(0, TAU, sides + 1)
    flat = low + (high - low) * (0.5 + 0.5 * np.cos(angle))[:, None]
    width = np.linalg.norm(high - low, axis=-1)
    points = np.dstack([flat, thickness * width / width.max() * np.sin(angle)])
    return sheet(points, flat / [WIDTH, HEIGHT] + 0.5)


def outline(art: Relief, rails: Rails) -> Field:
    return art.polygon(np.vstack([rails[0], rails[1][::-1]]))


def paint_blade(art: Relief) -> None:
    x, y = art.x, art.y
    blade = outline(art, BLADE)
    grain = noise(x * 5, y * 90, 1, 3)
    reflections = np.sin(7.5 * x + 9 * y + 0.6) + 0.5 * np.sin(19 * x + 22 * y)
    edge = art.polish(0.55 * blade) + 0.09 * reflections + 0.02 * grain + 0.4 * ease(0.007, 0.002, blade)
    art.lay(blade + 0.012, ramp(STEEL, edge + 0.1), 0.8)

    # Dark folded steel down the middle gives the light something to stand out against.
    core = blade - 0.048
    folds = np.sin(150 * y + 9 * noise(x * 7, y * 12, 2, 3))
    dark = 0.2 + 0.035 * folds + 0.035 * reflections + 0.5 * y - 0.1 * ease(0.022, 0, core)
    art.lay(core, ramp(STEEL, dark), 0.5 + 0.09 * folds)
    inlay = 0.0042 - abs(core)
    art.emboss(inlay, rounded(inlay, 0.004), GOLD, 0.12, 0.003)
    art.mask = np.maximum(art.mask, 0.9 * art.cover(inlay))

    letters = [
        line[:, ::-1] * [0.031, -0.04] + [place, 0]
        for seed, place in enumerate(np.linspace(-0.215, 0.74, 10))
        for line in rune(seed)
    ]
    runes = art.strokes(letters, 0.0046)
    bloom = blur(art.cover(runes), 0.012 / art.pixel)
    art.color += bloom[..., None] * np.array([0.1, 0.2, 0.34], np.float32)
    art.mask = np.minimum(art.mask + 0.9 * bloom, 1)
    art.lay(runes, ramp(STEEL, 0.5 + 30 * runes), 1)


def paint_hilt(art: Relief) -> None:
    x, y = art.x, art.y
    grip = outline(art, GRIP)
    wraps = abs(np.sin((x + 0.45 * y) * 78))
    art.emboss(grip + 0.004, rounded(grip, 0.05) + 0.008 * wraps**0.6, LEATHER, 0.2 * wraps - 0.18)
    for rails in COLLARS + FEATHERS + SPIKES:
        piece = outline(art, rails)
        lip = rounded(piece, 0.009) - 0.004 * ease(0.008, 0.014, piece)
        tone = 0.1 - 0.1 * ease(0.009, 0.014, piece) + 0.3 * abs(y)
        art.emboss(piece + 0.003, lip + 0.55 * np.maximum(piece - 0.012, 0), GOLD, tone, 0.007)
    for place, radius in GEMS:
        art.gem(place, 0, radius, SAPPHIRE)


def lightning() -> Field:
    """A tile of thin bright veins in a haze."""
    u, v = tile(256)
    bend_u, bend_v = noise(u * 4, v * 4, 3, 4, 4), noise(u * 4, v * 4, 4, 4, 4)
    nearest, second = cells(u * 4 + 0.35 * bend_u, v * 4 + 0.35 * bend_v, 5, 4)
    gap = second - nearest
    charge = ease(-0.7, 0.5, noise(u * 2, v * 2, 6, 2, 2))
    return charge * (0.4 / (1 + 7 * gap) + 0.6 * np.exp(-18 * gap))


def make() -> None:
    art = Relief(2400, 960, WIDTH)
    paint_blade(art)
    paint_hilt(art)
    # Filtering reads past an outline, so each piece's colour is spread beyond it.
    spread = np.dstack([blur(channel * art.alpha, 6) for channel in np.moveaxis(art.color, 2, 0)])
    color = mix(spread / np.maximum(blur(art.alpha, 6), 1e-3)[..., None], art.color, art.alpha)
    pieces = [solid(BLADE, 0.026, 4), solid(GRIP, 0.042, 6)]
    pieces += [solid(rails, 0.052, 6) for rails in COLLARS]
    pieces += [solid(rails, 0.034 + 0.007 * (i // 2), 4) for i, rails in enumerate(FEATHERS)]
    pieces += [solid(rails, thickness, 4) for rails, thickness in zip(SPIKES, (0.062, 0.025))]
    pieces += [solid(medallion(x, 1.26 * radius), radius, 6) for x, radius in GEMS]
    save_model("sword", Part(turned(join(pieces), 2, POSE), encode(color, "jpeg", 2)))
    save_texture("sword_mask", art.mask, 3)
    save_texture("lightning", lightning())
