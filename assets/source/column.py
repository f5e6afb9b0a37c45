"""A column of smoke over a ring of stones and embers, and the tile of billows that drifts up it.

Smoke writes no depth, so the stones' triangles are stored from the ground up: seen from above, that is far to near.
"""
import numpy as np

from mesh import Mesh, Part, join, lathe, save_model, sheet, turned
from paint import TAU, Field, blur, cells, ease, encode, noise, ramp, save_texture, tile, unit

HEIGHT = 2.0
FIRE = np.array([0, 0.22, 0])
# Less than 1 tells the effect that this is smoke and not a solid.
DENSEST = 0.88


def billows() -> Field:
    """Balls heaped on balls, as in a cauliflower: their light in the colour, their thickness in alpha."""
    side = 256
    u, v = tile(side)
    u, v = u + 0.022 * noise(u * 6, v * 6, 1, 3, 6), v + 0.022 * noise(u * 6, v * 6, 2, 3, 6)
    random = np.random.RandomState(3)
    height = np.zeros_like(u)
    for count, radius in ((3, 0.22), (6, 0.085), (12, 0.04), (22, 0.019)):
        ground = height.copy()
        for cell in np.ndindex(count, count):
            x, y = (cell + random.uniform(0.15, 0.85, 2)) / count
            size = radius * random.uniform(0.7, 1.2)
            room = size**2 - ((u - x + 0.5) % 1 - 0.5) ** 2 - ((v - y + 0.5) % 1 - 0.5) ** 2
            middle = ground[int((1 - y) * side), int(x * side)] - 0.35 * size
            height = np.maximum(height, np.where(room > 0, middle + np.sqrt(abs(room)), 0))
    soft = blur(height, 1.7)
    # The looks flip v to make the smoke rise, so light from the tile's bottom comes from above.
    slope = np.roll(soft, (2, 1), (0, 1)) - np.roll(soft, (-2, -1), (0, 1))
    light = 0.7 + 0.22 * np.tanh(55 * slope) + 0.16 * np.tanh(30 * (soft - blur(height, 12)))
    thickness = blur(height, 2.5)
    thickness = 0.72 + 0.12 * (thickness - thickness.mean()) / thickness.std()
    return np.dstack([light, light, light, thickness])


def rock_texture() -> Field:
    """Glowing coal on the left, plain stone on the right."""
    u, v = tile(256)
    nearest, second = cells(u * 14 + 0.4 * noise(u * 12, v * 12, 3), v * 9, 4, 16)
    heat = 0.24 + 0.7 * np.exp(-6 * (second - nearest)) + 0.26 * noise(u * 7, v * 5, 5) + 0.5 * (0.5 - v)
    stone = ramp("707070 ffffff", 0.65 + 0.4 * noise(u * 18, v * 10, 6, 5))
    return np.where((u < 0.5)[..., None], ramp("140a0c 4a1008 c83008 ff8a18 ffe488", heat), stone)


def rock(seed: int, place: Field, size: float, is_coal: bool) -> Mesh:
    random = np.random.RandomState(seed)
    latitude = np.array([1.15, 1.9, 2.6, np.pi])  # the underside is never seen
    points, _ = lathe(np.sin(latitude), -np.cos(latitude), 6)
    uvs = points[..., [0, 2]] * [0.12, 0.24] + [random.uniform(0.13, 0.37) + 0.5 * (not is_coal), 0.5]
    lumps = 1 + 0.16 * np.sin(points @ random.normal(0, 2.5, 3) + seed)
    mesh = turned(sheet(points * lumps[..., None] * size * [1.15, 0.75, 0.95], uvs), 1, seed * 2.4)
    mesh.positions += place
    firelight = ease(-0.35, 0.9, (unit(FIRE - mesh.positions) * mesh.normals).sum(1))[:, None]
    moonlight = ease(-0.5, 1, mesh.normals @ [-0.4, 0.8, 0.45])[:, None]
    lit = 0.07 + firelight * [1.2, 0.5, 0.1] + moonlight * [0.24, 0.27, 0.38]
    mesh.colors = np.column_stack([np.ones_like(lit) if is_coal else lit, np.ones(len(lit))])
    return mesh


def hearth() -> Mesh:
    def around(radius: float, angle: float, height: float) -> Field:
        return np.array([radius * np.sin(angle), height, radius * np.cos(angle)])

    sizes = 0.115 + 0.016 * np.sin(5 * np.arange(10))
    stones = [rock(i, around(0.38, i * TAU / 10, 0.04), size, False) for i, size in enumerate(sizes)]
    coals = [
        rock(20 + i, around(0.2 * out, i * 2.4, 0.08 - 0.06 * out * out), 0.125, True)
        for i, out in enumerate(np.sqrt(np.linspace(0, 1, 7)))
    ]
    return join(stones + coals)


def plume() -> Mesh:
    """Two crossed sheets, leaning gently, whose alpha fades to every edge; the effect hides one seen edge on."""
    t = np.linspace(0, 1, 8)[:, None] ** 1.3
    across = np.array([-1, -0.55, 0, 0.55, 1])
    radii = np.interp(t, [0, 0.07, 0.2, 0.5, 0.72, 0.88, 1], [0.27, 0.32, 0.31, 0.49, 0.61, 0.6, 0.42])
    rise = np.broadcast_to(t, (len(t), len(across)))
    points = np.dstack([radii * across + 0.14 * t * np.sin(6 * t + 3), 0.05 + HEIGHT * rise, 0.14 * (1 - rise) ** 4])
    color = ramp("ff8020 e06830 b88070 d0c4c8 f0f0f8 ffffff ffffff ffffff", rise.ravel())
    alpha = DENSEST * ease(0, 0.03, rise) * ease(1.0, 0.66, rise) * (1 - across**2)
    sheets = []
    for quarter in (1, 0):
        # Puffs grow as they rise.
        uvs = np.dstack([0.3 * quarter + 0.2 * across + 0 * rise, np.log1p(1.3 * rise) / np.log(2.3)])
        sheets.append(turned(sheet(points, uvs), 1, quarter * TAU / 4))
        sheets[-1].colors = np.column_stack([color, alpha.ravel()])
    return join(sheets)


def from_the_ground_up(mesh: Mesh) -> Mesh:
    heights = mesh.positions[mesh.triangles, 1].mean(1).round(6)
    mesh.triangles = mesh.triangles[np.argsort(heights, kind="stable")]
    return mesh


def make() -> None:
    save_model(
        "column",
        Part(from_the_ground_up(hearth()), encode(rock_texture(), "jpeg")),
        Part(plume(), encode(np.ones((1, 1, 3)), "png"), is_translucent=True),
    )
    save_texture("billows", billows())
