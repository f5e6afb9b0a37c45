"""A gold badge for shine: a star and a wreath on blue enamel, over rays and a ribbon."""
import numpy as np

from paint import TAU, Field, ease, ramp, save_texture
from relief import GOLD, RUBY, SAPPHIRE, Relief, curve, polar, rounded, star

SIDE = 720
RISE = 0.07  # the medal sits above the middle, to leave room for the ribbon


def paint_ribbon(art: Relief) -> None:
    for side in (-1, 1):
        along, across = polar(1.0, side * 2.66), polar(1.0, side * (2.66 - TAU / 4))
        corners = [(0.3, -0.17), (1.0, -0.17), (0.9, 0), (1.04, 0.17), (0.3, 0.17)]
        tail = art.polygon([along * a + across * b for a, b in corners])
        a, b = (art.x * axis[0] + art.y * axis[1] for axis in (along, across))
        silk = 0.43 + 0.09 * np.sin(17 * a + 4 * b) + 0.015 * np.sin(330 * b) - 0.15 * ease(0.012, 0, tail)
        art.lay(tail, ramp(RUBY, silk))
        art.lay(np.minimum(tail, 0.012 - abs(abs(b) - 0.125)), ramp(GOLD, silk + 0.15))


def paint_rays(art: Relief, glow: Field) -> None:
    for points, outer, inner, turn, tone in ((12, 0.765, 0.54, TAU / 24, -0.1), (12, 0.84, 0.53, 0, 0.03)):
        rays = art.polygon(star(points, outer, inner, turn))
        art.emboss(rays, 0.7 * rays + rounded(rays, 0.006), GOLD, glow + tone, 0.016)


def paint_medal(art: Relief, glow: Field) -> None:
    lathed = 0.1 * np.cos(2 * art.angle + 1.3) + 0.04 * np.cos(6 * art.angle)
    rim = art.ring(0.5, 0.645)
    groove = art.ring(0.545, 0.605)
    art.emboss(rim, rounded(rim, 0.022), GOLD, glow + lathed + 0.04, 0.02)
    art.lay(groove, ramp(GOLD, 0.16 + 0.16 * ease(0, 0.02, groove) + 0.5 * lathed))
    beads = art.beads(48, 0.575, 0.024)
    art.emboss(beads, rounded(beads, 0.024), GOLD, glow + 0.1, 0.005)

    engraving = np.tanh(6 * np.cos(20 * art.angle)) * ease(0.05, 0.3, art.radius)
    depth = 0.17 + 0.36 * ease(0.56, 0.05, art.radius) + 0.035 * engraving - 0.07 * art.y
    art.lay(0.505 - art.radius, ramp(SAPPHIRE, depth))
    lip = art.ring(0.492, 0.522)
    art.emboss(lip, rounded(lip, 0.015), GOLD, glow + 0.08, 0.016)


def paint_wreath(art: Relief, glow: Field) -> None:
    def at(radius: float, angle: float) -> tuple[float, float]:
        x, y = polar(radius, angle)
        return x, y

    stems = [polar(0.41, side * np.linspace(3.2, 0.7, 30)) for side in (-1, 1)]
    art.lay(art.strokes(stems, 0.005), ramp(GOLD, glow + 0.5))
    widths = 0.0225 * np.sin(np.linspace(0.1, np.pi - 0.02, 20))
    for row in (0, 1):  # alternate pairs overlap the rest
        lines = [
            curve(at(0.41, side * angle), at(0.41 + spread, side * (angle - 0.15)),
                  at(0.41 + 1.25 * spread, side * (angle - 0.32)))
            for angle in np.linspace(0.72, 2.96, 10)[row::2]
            for side in (-1, 1)
            for spread in (-0.042, 0.042)
        ]
        leaves = art.strokes(lines, widths)
        art.emboss(leaves, 0.8 * leaves, GOLD, glow + 0.07, 0.006)


def paint_star(art: Relief, glow: Field) -> None:
    shape = art.polygon(star(5, 0.385, 0.178))
    # The distance to the nearest two edges only, so that five ridges meet in the middle.
    aside = abs((art.angle + TAU / 10) % (TAU / 5) - TAU / 10)
    facets = 0.42 * (0.385 - art.radius * (np.cos(aside) + 2.3 * np.sin(aside)))
    art.emboss(shape + 0.014, rounded(shape + 0.014, 0.014), GOLD, glow + 0.1, 0.022)
    art.emboss(shape - 0.004, 0.8 * facets, GOLD, 2 * glow + 0.06 + 0.35 * (0.2 - art.radius), 0.003)
    art.gem(0, 0, 0.062, RUBY)


def make() -> None:
    art = Relief(2 * SIDE, 2 * SIDE, 2.08, RISE)
    glow = 0.09 * art.y - 0.04 * art.x
    paint_ribbon(art)
    paint_rays(art, glow)
    paint_medal(art, glow)
    paint_wreath(art, glow)
    paint_star(art, glow)
    save_texture("badge", art.rgba(), 2)
