"""glint against ImageMagick, f3d and ffmpeg on the same jobs."""
import ctypes
import ctypes.util
from pathlib import Path

import numpy as np
from PIL import Image

from measure import Cost, frames, heading, kibibytes, pixels, race, require, row, run
from paint import Field

SWIRL = "glint photo.png --effect swirl"
PALETTE = "split[a][b];[a]palettegen[p];[b][p]paletteuse"


def compare(job: str, ours: Cost, peer: str, theirs: Cost, target: float, files: tuple[str, str]) -> None:
    ratio = theirs.ms / ours.ms
    sides = [f"{cost.ms:.0f} ms, {cost.mebibytes:.0f} MiB, {kibibytes(file)}" for cost, file in zip((ours, theirs), files)]
    row(job, sides[0], f"{peer}: {sides[1]}", f"{ratio:.1f}x", f"{target:g}x, {'met' if ratio >= target else 'missed'}")


def check_swirled(path: str) -> None:
    drawn, plain = pixels(path), pixels("plain.png")
    require(drawn.shape == plain.shape, f"{path} has the wrong size")
    change = abs(drawn - plain) * plain[..., 3:] / 255
    require(change[:50, :50].mean() < 2 and change.mean() > 5, f"{path} is not swirled in its middle alone")


def swirl(width: int, height: int, target: float) -> None:
    """Both enlarge the picture until it fills the frame."""
    size = f"{width}x{height}"
    fill = "" if size == "512x512" else f"-resize {size}^ -background none -gravity center -extent {size}"
    run(f"convert photo.png {fill} plain.png")
    ours, theirs = race(
        f"{SWIRL} --size {size} --set camera.zoom={width / height} --shot ours.png",
        f"convert photo.png {fill} -swirl 180 theirs.png",
        rounds=11,
    )
    check_swirled("ours.png")
    check_swirled("theirs.png")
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
    shot, sequence = race(f"{SWIRL} --shot ours.png", f"{SWIRL} --frames 120 --record frames/%04d.png", rounds=11)
    truth = [pixels(path) for path in sorted(Path("frames").iterdir())]
    require(len(truth) == 120 and (truth[0] == pixels("ours.png")).all(), "the sequence does not start with the shot")
    run(f"{SWIRL} --time 2.4 --shot half.png")
    require(abs(truth[60] - pixels("half.png")).max() <= 1, "the middle of the sequence is not the shot of its time")
    ours, theirs = race(
        f"{SWIRL} --frames 120 --record ours.gif",
        f"ffmpeg -y -framerate 25 -i frames/%04d.png -vf {PALETTE} theirs.gif",
        rounds=3,
    )
    compare("120 frames to GIF", ours, "ffmpeg, from ready PNGs", theirs, 3, ("ours.gif", "theirs.gif"))

    heading("Measure", "glint", "Target")
    shots = sequence.ms / shot.ms
    row("120 frames to PNG files", f"{sequence.ms:.0f} ms, {shots:.1f} times a shot of {shot.ms:.0f} ms", "10 times at most")
    row("GIF PSNR", f"{psnr('ours.gif', truth):.1f} dB", f"ffmpeg's {psnr('theirs.gif', truth):.1f} dB, less 1")
    row("Peak memory of a shot", f"{shot.mebibytes:.0f} MiB", "105 MiB")
    row("PNG size", f"{Path('ours.png').stat().st_size / stb_size('ours.png'):.2f} of stb_image_write's", "1 at most")


def report() -> None:
    heading("Job", "glint: time, memory, file", "Peer", "Ratio", "Target")
    swirl(512, 512, 1.7)
    swirl(1920, 1080, 7)
    model()
    loops()
