"""A column of smoke over a ring of stones and embers, and the tile of billows that drifts up it.

Smoke writes no depth, so triangles are stored from the ground up: seen from above, that is far to near.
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
    latitude = np.array([1.0, 1.75, 2.5, np.pi])  # the underside is never seen
    points, _ = lathe(np.sin(latitude), -np.cos(latitude), 7)
    uvs = points[..., :2] * [0.12, 0.3] + [random.uniform(0.13, 0.37) + 0.5 * (not is_coal), 0.5]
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

    sizes = 0.1 + 0.016 * np.sin(5 * np.arange(12))
    stones = [rock(i, around(0.38, i * TAU / 12, 0.04), size, False) for i, size in enumerate(sizes)]
    coals = [
        rock(20 + i, around(0.235 * out, i * 2.4, 0.1 - 0.08 * out * out), 0.092, True)
        for i, out in enumerate(np.sqrt(np.linspace(0, 1, 14)))
    ]
    return join(stones + coals)


def plume() -> Mesh:
    """One shell, leaning gently, whose alpha fades at both ends; the effect fades its outline."""
    t = np.linspace(0, 1, 13) ** 1.3
    radii = np.interp(t, [0, 0.07, 0.2, 0.5, 0.72, 0.88, 1], [0.29, 0.35, 0.33, 0.53, 0.66, 0.6, 0.42])
    points, uvs = lathe(radii, 0.03 + HEIGHT * t, 16)
    points[..., 0] += (0.14 * t * np.sin(6 * t + 3))[:, None]
    uvs[..., 1] = (np.log1p(1.3 * t) / np.log(2.3))[:, None]  # puffs grow as they rise
    mesh = sheet(points, uvs)
    rise = np.repeat(t, points.shape[1])
    color = ramp("ff8020 e06830 b88070 d0c4c8 f0f0f8 ffffff ffffff ffffff", rise)
    mesh.colors = np.column_stack([color, DENSEST * ease(0, 0.05, rise) * ease(1.0, 0.62, rise)])
    return mesh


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
