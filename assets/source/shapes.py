"""Plain shapes to try effects on: a globe, a jewelled casket and a glazed ring."""
import numpy as np

from mesh import Part, join, lathe, save_model, sheet, turned
from paint import TAU, ease, encode, mix, noise, ramp, rgb
from relief import GOLD, RUBY, Relief, rounded, star

TEAL = "04202c 0a4858 147c88 38b0a8 a0e4cc"


def sphere() -> Part:
    art = Relief(768, 384, 2)
    latitude = art.y * np.pi
    # Noise of the point in space has no seam and no pinch at the poles.
    x, z = np.cos(latitude) * np.sin(art.x * np.pi), np.cos(latitude) * np.cos(art.x * np.pi)
    y = np.sin(latitude)
    planes = enumerate([(x, y), (y, z), (z, x)])
    height = 0.6 * np.sum([noise(1.6 * a + 3, 1.6 * b + 5, seed, 5) for seed, (a, b) in planes], 0) - 0.04
    sea = ramp("123c88 1858ac 2080c4 48c8d0", 1 + 2.6 * height)
    land = ramp("e8d498 78b850 489848 348044 7c8848 a08060 d8d0c0", 1.4 * height)
    land *= 0.4 + 1.1 * art.polish(0.02 * height)[..., None]
    ice = ease(0.94, 0.945, abs(y) + 0.1 * height)
    color = mix(mix(sea, land, ease(-0.005, 0.005, height)), rgb("dce8f4"), ice)
    arc = np.linspace(0, np.pi, 25)
    return Part(sheet(*lathe(np.sin(arc), -np.cos(arc), 48)), encode(color, "jpeg", quality=80))


def cube() -> Part:
    art = Relief(768, 768, 2)
    edge = 1 - np.maximum(abs(art.x), abs(art.y))
    lattice = np.minimum(abs(np.sin(11 * (art.x + art.y))), abs(np.sin(11 * (art.x - art.y))))
    art.lay(edge + 1, ramp(TEAL, art.polish(0.018 * ease(0, 0.5, lattice)) - 0.14 * art.radius + 0.08))
    frame = np.maximum(0.15 - edge, 0.7 * (abs(art.x) + abs(art.y) - 1.45))
    art.emboss(frame, rounded(frame, 0.04) + rounded(edge, 0.04), GOLD, 0.06 * art.y, 0.03)
    rivets = 0.055 - np.hypot(abs(art.x) - 0.83, abs(art.y) - 0.83)
    art.emboss(rivets, rounded(rivets, 0.055), GOLD)
    for outer, turn in ((0.5, TAU / 8), (0.74, 0)):
        rose = art.polygon(star(4, outer, 0.21, turn))
        art.emboss(rose, 0.7 * rose, GOLD, 0.04, 0.025)
    art.gem(0, 0, 0.16, RUBY)

    uvs = np.dstack(np.meshgrid([0.0, 1.0], [0.0, 1.0]))
    front = sheet(np.dstack([2 * uvs - 1, np.ones((2, 2))]), uvs)
    quarter_turns = [(1, 0), (1, 1), (1, 2), (1, 3), (0, 1), (0, 3)]
    faces = [turned(front, axis, count * TAU / 4) for axis, count in quarter_turns]
    return Part(join(faces), encode(art.color, "jpeg", 2))


def torus() -> Part:
    art = Relief(1536, 512, 3)
    a, b = 6 * art.x + 6 * art.y, 6 * art.x - 6 * art.y
    grout = np.minimum(abs(a - a.round()), abs(b - b.round())) / 8.5
    row = (np.floor(a) - np.floor(b)) % 4
    tone = art.polish(0.5 * rounded(grout, 0.025)) + 0.08 * noise(6 * art.x, 6 * art.y, 1, 3, 6)
    art.lay(grout + 1, ramp(TEAL, tone + 0.1))
    art.lay(0.5 - row, ramp("300810 8c2428 d85838 f8a060 ffe0b0", tone))
    art.lay(0.5 - abs(row - 2), ramp("060c30 142c78 2c58b8 6898e0 d0e4ff", tone))
    art.emboss(0.008 - grout, rounded(0.008 - grout, 0.008), GOLD, 0.08, 0.004)
    arc = np.linspace(0, TAU, 21)
    ring = sheet(*lathe(0.7 - 0.3 * np.cos(arc), -0.3 * np.sin(arc), 56))
    return Part(ring, encode(art.color, "jpeg", 2, 80))


def make() -> None:
    save_model("sphere", sphere())
    save_model("cube", cube())
    save_model("torus", torus())
