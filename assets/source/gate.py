"""A ring of runes around a castle at dusk, for swirl. Only the picture inside the ring is meant to twist."""
import numpy as np

from paint import TAU, Field, blur, ease, mix, noise, ramp, rgb, save_texture
from relief import GOLD, SAPPHIRE, Relief, polar, rounded, rune, star

SIDE, WIDTH = 720, 2.0
OPENING = 0.75
HORIZON = -0.24
# The x, half width and top of each.
TOWERS = [(0.08, 0.024, 0), (0.15, 0.03, 0.1), (0.24, 0.042, 0.21), (0.305, 0.02, 0.15), (0.38, 0.03, 0.04)]
STONE = "07081a 14183a 262e5c 404c84 7482b8 c0c8ec"


def paint_sky(art: Relief) -> None:
    x, y = art.x, art.y
    sun = np.hypot(x + 0.2, y + 0.02)
    height = (y - HORIZON) / 0.95 + 0.16 * sun - 0.05
    sky = ramp("ffe9a0 ffb054 f8626a b03890 562a96 221e74 0c1048", height)
    random = np.random.RandomState(1)
    stars = (random.rand(*x.shape) > 0.9993) * random.rand(*x.shape) ** 2
    sky += ((blur(stars, 1.5) * 26 + blur(stars, 5) * 30) * ease(0.15, 0.5, y))[..., None]
    art.lay(art.radius + 1, mix(sky, rgb("ffd890"), 0.6 * ease(0.42, 0.1, sun)))
    art.lay(0.15 - sun, ramp("ffd070 fff8dc", 0.6 + 4 * y))
    art.lay(np.minimum(art.disc(-0.3, 0.5, 0.065), -art.disc(-0.27, 0.52, 0.058)), rgb("fff4e0"))

    def clouds(rise: float) -> Field:
        return noise(x * 2.2 + 3, (y + rise) * 11 - x, 7, 5) - 2.2 * abs(y - 0.24) + 0.22

    thickness = clouds(0)
    underside = np.clip(0.42 + 2.2 * (thickness - clouds(-0.012)) - 1.1 * (y - 0.2), 0, 1)
    art.color = mix(art.color, ramp("38247c 8c3c98 f06c84 ffc488", underside), 0.9 * ease(0, 0.2, thickness))


def paint_land(art: Relief) -> None:
    x, y = art.x, art.y
    ranges = ((0.1, 0.27, "e07890 7a4098", "f8a0a0"), (0.02, 0.24, "a04888 48308a", "c86aa0"))
    for seed, (base, size, colors, sunlit) in enumerate(ranges):
        crest = 1 - 1.5 * abs(noise(x[:1] * 2.4 + 1.3, x[:1] * 0 + 0.4, 11 + seed, 5))
        top = HORIZON + base + size * crest * (0.15 + ease(0, 0.6, abs(x[:1] + 0.2)))
        lit = ease(0.02, 0.12, noise(x * 11 + 3 * y, y * 6, 20 + seed) * np.sign(-0.2 - x))
        rise = np.clip((y - HORIZON) / (top - HORIZON), 0, 1)
        art.lay(0.7 * (top - y), mix(ramp(colors, rise), rgb(sunlit), 0.5 * lit * rise**3))

    crag = HORIZON + 0.15 * ease(0.33, 0.14, abs(x[:1] - 0.24)) + 0.035 * noise(x * 13, y * 9, 4) - y
    walls, windows = crag, np.full_like(x, -1)
    for place, half, eaves in TOWERS:
        aside = abs(x - place)
        roof = np.minimum(y - eaves, 0.3 * (eaves + 4.2 * half - y) - aside)
        walls = np.maximum(walls, np.maximum(np.minimum(half - aside, eaves - y), roof))
        for level in np.arange(eaves - 0.035, -0.09, -0.075):
            windows = np.maximum(windows, np.minimum(0.006 - aside, 0.013 - abs(y - level)))
    battlements = -0.025 + 0.007 * np.sign(np.sin(230 * x)) - y
    walls = np.maximum(walls, np.minimum(0.15 - abs(x - 0.23), battlements))
    art.lay(walls, ramp("48246c 1c1244 241858", (y - HORIZON) * 2 + 0.15 * noise(x * 20, y * 9, 6)))
    art.lay(np.minimum(walls, 0.006 - np.roll(walls, round(0.005 / art.pixel), 1) * 9), rgb("d8607c"))
    art.lay(windows, rgb("ffd868"))
    art.color += blur(art.cover(windows), 0.014 / art.pixel)[..., None] * rgb("ff9030") * 1.4


def paint_lake(art: Relief) -> None:
    x, depth = art.x, np.maximum(HORIZON - art.y, 0)
    ripples = noise(x * 5, np.sqrt(depth) * 70, 8, 3)
    rows = (art.y[0, 0] - HORIZON - 1.15 * depth) / art.pixel
    columns = (x + ripples * (0.008 + 0.13 * depth) - x[0, 0]) / art.pixel
    mirror = art.color[tuple(np.clip(index, 0, len(x) - 1).astype(int) for index in (rows, columns))]
    water = mix(mirror * rgb("f8d8e8"), rgb("182c94"), 0.05 + 0.8 * ease(0.2, 0.55, depth))
    water += (0.25 * ease(0.35, 0.6, ripples) * ease(0, 0.3, depth))[..., None] * rgb("50e0ff")
    art.lay(HORIZON - art.y, water)

    shore = -0.74 + 0.42 * ease(0.1, 0.8, abs(x)) + 0.015 * noise(x[:1] * 12, x[:1] * 0, 9) - art.y
    for place, top in ((-0.68, 0.12), (-0.58, -0.04), (-0.49, -0.2), (-0.4, -0.38), (0.68, -0.02),
                       (0.58, -0.17), (0.49, -0.35)):
        down = top - art.y
        boughs = 0.2 * down * (0.55 + 0.45 * (down * 24 + 6 * abs(x - place)) % 0.45 * 1.3)
        shore = np.maximum(shore, boughs - abs(x - place))
    art.lay(shore, rgb("0a0c2c"))


def paint_frame(art: Relief, picture: Field) -> None:
    glow = 0.08 * art.y
    for count, outer, turn in ((4, 0.99, 0), (4, 0.97, TAU / 8)):
        points = art.polygon(star(count, outer, 0.6, turn))
        art.emboss(points, 0.7 * points, GOLD, glow)
    art.lay(OPENING + 0.02 - art.radius, picture)

    band = art.ring(OPENING, 0.885)
    joints = art.radius * (TAU / 64 - abs(art.angle % (TAU / 32) - TAU / 64))
    blocks = rounded(joints, 0.008) + 0.003 * noise(art.x * 22, art.y * 22, 5, 3)
    art.emboss(band, blocks, STONE, glow - 0.12 - 0.2 * ease(0.004, 0, joints), 0.014)
    letters = []
    for seed in range(32):
        angle = (seed + 0.5) * TAU / 32
        axes = np.array([polar(0.036, angle + TAU / 4), polar(0.03, angle)])
        letters += [polar(0.818, angle) + line @ axes for line in rune(seed * 4)]
    runes = art.strokes(letters, 0.0042)
    art.color += blur(art.cover(runes), 0.011 / art.pixel)[..., None] * rgb("2090ff") * 1.5
    art.lay(runes, rgb("b0f0ff"))
    for radius in (OPENING + 0.006, 0.882):
        lip = art.ring(radius - 0.013, radius + 0.013)
        art.emboss(lip, rounded(lip, 0.013), GOLD, glow + 0.05 + 0.08 * np.cos(4 * art.angle + 1), 0.006)
    for x, y in polar(0.872, np.arange(4) * TAU / 4):
        art.gem(x, y, 0.036, SAPPHIRE)


def make() -> None:
    view, frame = Relief(2 * SIDE, 2 * SIDE, WIDTH), Relief(2 * SIDE, 2 * SIDE, WIDTH)
    paint_sky(view)
    paint_land(view)
    paint_lake(view)
    paint_frame(frame, view.color)
    save_texture("gate", frame.rgba(), 2)
