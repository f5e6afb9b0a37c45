"""A round shield for specular-mask: painted planks under a steel rim, a boss, and brass scrollwork."""
import numpy as np

from mesh import Mesh, Part, join, lathe, save_model, sheet, turned
from paint import TAU, Field, ease, encode, mix, noise, ramp, rgb, save_texture
from relief import Relief, curve, rounded

SIDE, WIDTH = 768, 2.04
BOSS, RIM = 0.235, 0.86
PLANK = 0.235
BRASS, IRON = "6a4014 c89238 f2c866", "2c323e 747e90 b4bccc"


def paint_planks(art: Relief) -> None:
    plank = np.floor(art.x / PLANK + 0.5)
    gap = PLANK * (0.5 - abs(art.x / PLANK - plank))
    bend = noise(art.x * 4 + 7 * plank, art.y * 1.5, 1, 2)
    grain = noise(art.x * 42 + 3 * bend, art.y * 1.8 + 5 * plank, 2, 3)
    wood = ramp("2a160a 5e3618 94602e bc8a4c", 0.58 + 0.26 * grain + 0.1 * np.sin(plank * 2.4))
    quarter = art.cover(0.5 * art.radius * np.sin(2 * art.angle))
    paint = mix(rgb("124a68"), rgb("8c1c1c"), quarter) * (1 + 0.22 * grain)[..., None]
    wear = noise(art.x * 13, art.y * 4, 3) + 0.5 * grain + 0.6 * ease(0.03, 0, gap)
    color = mix(paint, wood, ease(0.45, 0.6, wear + 2 * ease(0.735, 0.75, art.radius)))
    color *= 0.25 + 0.75 * ease(0.001, 0.008, gap)[..., None]
    art.lay(art.radius + 1, color, 0, 0.006 * ease(0, 0.014, gap) + 0.0013 * grain)


def scrolls() -> list[Field]:
    """A curl to each side of each of the four straps."""
    t = np.linspace(0, 1, 34)
    angle, radius = np.pi - t * 1.32 * TAU, 0.128 * (1 - 0.86 * t)
    spiral = np.column_stack([0.158 + radius * np.cos(angle), 0.535 + radius * np.sin(angle)])
    curl = np.vstack([curve((0.13, 0.25), (0.03, 0.36), (0.025, 0.48), (0.03, 0.535), steps=9)[:-1], spiral])
    return [(curl * [a, b])[:, ::order] for a in (-1, 1) for b in (-1, 1) for order in (-1, 1)]


def paint_metal(art: Relief) -> None:
    dents = noise(art.x * 13, art.y * 13, 4, 2)
    patina = noise(art.x * 6, art.y * 6, 5, 5)

    def forge(shape: Field, height: Field, metal: str, shadow: float) -> None:
        art.shadow(shape, shadow, 0.8, 0)
        tone = 0.35 + 0.35 * ease(0, 0.012, shape) + 0.16 * patina
        art.lay(shape, ramp(metal, tone), 1, height + 0.0011 * dents)

    curls = art.strokes(scrolls(), np.interp(range(42), [0, 12, 35, 41], [0.016, 0.026, 0.013, 0.026]))
    forge(curls, 0.7 * rounded(curls, 0.026), BRASS, 0.012)
    along, across = np.maximum(abs(art.x), abs(art.y)), np.minimum(abs(art.x), abs(art.y))
    straps = np.interp(along, [0.25, 0.6, 0.7, 0.74, 0.87], [0.045, 0.022, 0.025, 0.07, 0.004]) - across
    straps = np.minimum(straps, 0.87 - along)
    forge(straps, 0.4 * straps + 0.5 * rounded(straps, 0.01), BRASS, 0.012)

    rim = art.ring(RIM, 1.1)
    forge(rim, 0.6 * rounded(rim, 0.015), IRON, 0.024)
    flange = 0.335 - art.radius
    forge(flange, rounded(flange, 0.02), IRON, 0.02)
    for radius in (RIM + 0.004, BOSS + 0.008):
        rope = art.ring(radius - 0.016, radius + 0.016)
        twists = abs(np.sin(round(60 * radius) * art.angle + 70 * art.radius))
        forge(rope, 0.7 * rounded(rope, 0.016) + 0.004 * twists, BRASS, 0.005)
    for count, orbit, radius in ((24, 0.935, 0.031), (12, 0.294, 0.021), (4, 0.745, 0.026)):
        studs = art.beads(count, orbit, radius)
        forge(studs, 0.75 * rounded(studs, radius), BRASS, 0.007)
    studs = art.beads(4, 0.64, 0.04, TAU / 8)
    forge(studs, 0.75 * rounded(studs, 0.04), IRON, 0.01)


def dome(radius: Field) -> Field:
    return 0.2 * (1 - radius**2)


def surface(radii: Field, depths: Field, segments: int, is_back: bool = False) -> Mesh:
    """A ring facing +Z. The back borrows the bare planks in a corner of the painting."""
    points, _ = lathe(radii, depths, segments)
    flat = points[..., [0, 2]] * [1, -1]
    return turned(sheet(points, 0.07 + 0.06 * flat if is_back else 0.5 + flat / WIDTH), 0, TAU / 4)


def body() -> Mesh:
    """A software renderer pays for every edge, so the face is coarse and tucked under the rim and the boss."""
    rim = np.array([1, 0.98, 0.9, RIM - 0.02])
    face = np.array([RIM + 0.02, BOSS - 0.02])
    back = np.array([0, 1])
    arc = np.linspace(0.3, TAU / 4, 4)
    return join([
        surface(back, dome(back) - 0.05, 48, is_back=True),
        surface(rim, dome(rim) + [-0.05, 0.04, 0.05, -0.004], 48),
        surface(BOSS * np.cos(arc) / np.cos(arc[0]), dome(face[-1]) - 0.01 + 0.22 * (np.sin(arc) - np.sin(arc[0])), 20),
        surface(face, dome(face), 16),
    ])


def make() -> None:
    art = Relief(2 * SIDE, 2 * SIDE, WIDTH)
    paint_planks(art)
    planks = art.color.copy(), art.normal.copy()
    paint_metal(art)
    corners = art.cover(art.radius - 1.08)
    color, normal = mix(art.color, planks[0], corners), mix(art.normal, planks[1], corners)
    save_model("shield", Part(body(), encode(color, "jpeg", 2, 85), encode(0.5 + 0.5 * normal, "jpeg", 3, 93)))
    save_texture("shield_mask", art.mask * (1 - corners), 3)
