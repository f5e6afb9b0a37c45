"""Every effect and format, with a cold shader cache, and at ten times the usual size."""
from pathlib import Path

import inputs
from measure import heading, kibibytes, pixels, race, require, row, run
from window import EFFECTS


def timed(job: str, arguments: str, output: str = "--shot out.png", rounds: int = 3) -> None:
    (cost,) = race(f"glint {arguments} {output}", rounds=rounds)
    path = output.split()[-1].replace("%04d", "0000")
    require(not path.endswith(".png") or pixels(path).std((0, 1)).max() > 5, f"{job} is blank")
    row(job, f"{cost.ms:.0f} ms", f"{cost.mebibytes:.0f} MiB", kibibytes(path))


def effects() -> None:
    heading("Default look, 512x512", "Shot", "With a cold cache", "120 frames to GIF", "To PNG files")
    for effect in EFFECTS:
        look = f"glint --effect {effect} --size 512x512"
        shot = f"{look} --shot out.png"
        loops = (f"{look} --frames 120 --record {path}" for path in ("out.gif", "frames/%04d.png"))
        costs = race(shot, f"env MESA_SHADER_CACHE_DISABLE=true {shot}", *loops, rounds=3)
        row(effect, *(f"{cost.ms:.0f} ms" for cost in costs))


def formats() -> None:
    heading("Job, 512x512", "Time", "Memory", "File")
    for kind in ("png", "jpg", "webp", "tga"):
        run(f"convert photo.png in.{kind}")
        timed(f"shot of a .{kind}", f"in.{kind}")
    # Assimp cannot read back its own binary FBX, nor the textures that it embeds in a text one.
    for source, kind, option in (("ring.glb", "glb", "glb2"), ("ring.glb", "obj", "obj"), ("in.obj", "fbx", "fbxa")):
        run(f"assimp export {source} in.{kind} -f{option}")
        timed(f"shot of a .{kind}", f"in.{kind} --size 512x512")
    for output in ("--record out.gif", "--record out.webp", "--record out.mp4", "--record frames/%04d.png", "--sheet out.png"):
        timed(f"72 frames, `{output}`", "photo.png --size 512x512 --frames 72", output)


def large() -> None:
    Path("large.png").write_bytes(inputs.photograph(4096))
    heading("Large job", "Time", "Memory", "File")
    timed("4096x4096 image, at its own size", "large.png")
    for rows, columns in ((200, 250), (500, 1000)):
        Path("large.glb").write_bytes(inputs.ring(rows, columns))
        timed(f"{2 * rows * columns:,} triangles", "large.glb --size 512x512")
    timed("4K shot of an image", "photo.png --effect swirl --size 3840x2160")
    timed("4K shot of a model", "--size 3840x2160")
    for count in (120, 1200):
        timed(f"{count:,} frames to GIF", f"photo.png --effect swirl --frames {count} --fps 30", "--record out.gif", 1)


def report() -> None:
    effects()
    formats()
    large()
