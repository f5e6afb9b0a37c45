"""glint against ImageMagick, f3d and ffmpeg on the same jobs."""
import ctypes
import ctypes.util
from pathlib import Path

import numpy as np
from PIL import Image

from measure import Cost, frames, heading, kibibytes, pixels, race, require, row
from paint import Field

SWIRL = "glint photo.png --effect swirl"
PALETTE = "split[a][b];[a]palettegen[p];[b][p]paletteuse"


def compare(job: str, ours: Cost, peer: str, theirs: Cost, target: float, files: tuple[str, str]) -> None:
    ratio = theirs.ms / ours.ms
    sides = [f"{cost.ms:.0f} ms, {cost.mebibytes:.0f} MiB, {kibibytes(file)}" for cost, file in zip((ours, theirs), files)]
    row(job, sides[0], f"{peer}: {sides[1]}", f"{ratio:.1f}x", f"{target:g}x, {'met' if ratio >= target else 'missed'}")


def check_swirled(path: str, size: tuple[int, int]) -> None:
    drawn = pixels(path)
    require(drawn.shape[1::-1] == size, f"{path} is not {size}")
    left = (size[0] - size[1]) // 2
    square = Image.fromarray(drawn[:, left : left + size[1]].astype(np.uint8)).resize((512, 512))
    change = abs(np.asarray(square, np.float32) - pixels("photo.png"))
    require(change[-60:-40, 40:60].mean() < 4 < change[156:356, 156:356].mean(), f"{path} is not swirled in its middle alone")


def swirl(width: int, height: int, target: float) -> None:
    size = f"{width}x{height}"
    fit = "" if size == "512x512" else f"-resize {size} -background none -gravity center -extent {size}"
    ours, theirs = race(f"{SWIRL} --size {size} --shot ours.png", f"convert photo.png {fit} -swirl 180 theirs.png", rounds=11)
    check_swirled("ours.png", (width, height))
    check_swirled("theirs.png", (width, height))
    compare(f"swirl to PNG, {size}", ours, "ImageMagick", theirs, target, ("ours.png", "theirs.png"))


def model() -> None:
    ours, theirs = race(
        "glint ring.glb --effect specular-mask --size 512x512 --shot ours.png",
        "f3d ring.glb --dry-run --resolution 512,512 --camera-elevation-angle 30 --fxaa --output theirs.png",
        rounds=11,
    )
    for path in ("ours.png", "theirs.png"):
        drawn = pixels(path)
        require(0.1 < (drawn != drawn[0, 0]).any(-1).mean() < 0.9, f"{path} shows no model")
    require((pixels("ours.png")[..., 3] % 255).any(), "the model is not antialiased")
    compare("normal-mapped glTF, 4,000 triangles", ours, "f3d", theirs, 4, ("ours.png", "theirs.png"))


def psnr(path: str, truth: list[Field]) -> float:
    decoded = frames(path)
    require(len(decoded) == len(truth), f"{path} has {len(decoded)} frames")
    errors = [((got - wanted)[wanted[..., 3] >= 128][:, :3] ** 2).mean() for got, wanted in zip(decoded, truth)]
    return float(10 * np.log10(255**2 / np.mean(errors)))


def stb_size(path: str) -> int:
    image = Image.open(path).convert("RGBA")
    stb = ctypes.CDLL(ctypes.util.find_library("stb"))
    require(stb.stbi_write_png(b"stb.png", *image.size, 4, image.tobytes(), 0), "stb_image_write failed")
    return Path("stb.png").stat().st_size


def loops() -> None:
    shot, sequence = race(f"{SWIRL} --shot ours.png", f"{SWIRL} --frames 120 --record frames/%04d.png", rounds=5)
    truth = [pixels(path) for path in sorted(Path("frames").iterdir())]
    require(len(truth) == 120 and (truth[0] == pixels("ours.png")).all(), "the sequence does not start with the shot")
    ours, theirs = race(
        f"{SWIRL} --frames 120 --record ours.gif",
        f"ffmpeg -y -framerate 25 -i frames/%04d.png -vf {PALETTE} theirs.gif",
        rounds=3,
    )
    compare("120 frames to GIF", ours, "ffmpeg, from ready PNGs", theirs, 3, ("ours.gif", "theirs.gif"))

    heading("Measure", "glint", "Target")
    row("120 frames to PNG files", f"{sequence.ms:.0f} ms, {sequence.ms / shot.ms:.1f} times a shot", "10 times at most")
    row("GIF PSNR", f"{psnr('ours.gif', truth):.1f} dB", f"ffmpeg's {psnr('theirs.gif', truth):.1f} dB, less 1")
    row("Peak memory of a shot", f"{shot.mebibytes:.0f} MiB", "105 MiB")
    row("PNG size", f"{Path('ours.png').stat().st_size / stb_size('ours.png'):.2f} of stb_image_write's", "1 at most")


def report() -> None:
    heading("Job", "glint: time, memory, file", "Peer", "Ratio", "Target")
    swirl(512, 512, 1.7)
    swirl(1920, 1080, 7)
    model()
    loops()
