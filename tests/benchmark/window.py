"""The window at 1280x720 with its panel, timed by its own --trace, whose clock is time.monotonic()'s."""
import os
import statistics
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from measure import heading, require, row, run

EFFECTS = ["flow", "shine", "specular-mask", "swirl", "smoke"]


@dataclass
class Viewer:
    process: "subprocess.Popen[str]"
    started: float

    def next_line(self, word: str) -> list[str]:
        assert self.process.stderr
        for line in self.process.stderr:
            if line.startswith("trace") and word in line.split():
                return line.split()
        raise SystemExit(f"bench: the window closed before '{word}'")

    def ms_until(self, word: str, since: float) -> float:
        return 1000 * (float(self.next_line(word)[1]) - since)

    def focus(self) -> None:
        self.next_line("frame")
        run("xdotool search --class glint windowfocus --sync")

    def cpu_seconds(self) -> float:
        threads = Path(f"/proc/{self.process.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


@contextmanager
def viewer(arguments: str, is_cold: bool = False) -> Iterator[Viewer]:
    environment = {**os.environ, "MESA_SHADER_CACHE_DISABLE": str(is_cold).lower()}
    command, started = ["glint", "--trace", *arguments.split()], time.monotonic()
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=environment) as process:
        try:
            yield Viewer(process, started)
        finally:
            process.terminate()


def first_frame(effect: str, is_cold: bool) -> float:
    with viewer(f"--effect {effect}", is_cold) as window:
        return window.ms_until("frame", window.started)


def pace(effect: str) -> tuple[float, float]:
    """Frames a second, and the median milliseconds of work in each."""
    with viewer(f"--effect {effect}") as window:
        lines = [window.next_line("frame") for _ in range(250)][10:]
    seconds = float(lines[-1][1]) - float(lines[0][1])
    return (len(lines) - 1) / seconds, statistics.median(float(line[3]) for line in lines)


def switch(index: int) -> float:
    """To an effect that this window has not shown yet."""
    with viewer(f"--effect {EFFECTS[index - 1]}") as window:
        window.focus()
        run(f"xdotool key --delay 0 {index + 1}")
        return window.ms_until(EFFECTS[index], time.monotonic())


def reload(arguments: str, path: Path, versions: list[bytes]) -> float:
    """From a save to the frame that shows it."""
    path.write_bytes(versions[0])
    times = []
    with viewer(arguments) as window:
        window.next_line("frame")
        for version in versions[1:]:
            time.sleep(0.2)
            Path("draft").write_bytes(version)
            saved = time.monotonic()
            Path("draft").rename(path)
            window.next_line("reloaded")
            times.append(window.ms_until("frame", saved))
    return statistics.median(times)


def paused_share() -> float:
    with viewer("") as window:
        window.focus()
        run("xdotool key space")
        time.sleep(1)
        before = window.cpu_seconds()
        time.sleep(4)
        require(window.process.poll() is None, "the window closed")
        return (window.cpu_seconds() - before) / 4


def report() -> None:
    heading("Default look", "Frames a second, worst run", "Work in a frame", "First frame", "With a cold cache", "Switching to it")
    for index, effect in enumerate(EFFECTS):
        rates, works = zip(*(pace(effect) for _ in range(5)))
        warm, cold = (statistics.median(first_frame(effect, is_cold) for _ in range(5)) for is_cold in (False, True))
        switching = statistics.median(switch(index) for _ in range(3))
        work = f"{min(works):.1f} to {max(works):.1f} ms"
        row(effect, f"{min(rates):.0f}", work, f"{warm:.0f} ms", f"{cold:.0f} ms", f"{switching:.0f} ms")

    source = "uniform sampler2D t;\nvec4 effect(Surface s) { return texture(t, s.uv) * 0.%d; }"
    effects = [(source % number).encode() for number in range(1, 9)]
    heading("In the window", "glint")
    row("A saved effect shows after", f"{reload('e.glsl photo.png', Path('e.glsl'), effects):.0f} ms")
    for kind, path in (("512x512 texture", Path("photo.png")), ("model", Path("ring.glb"))):
        row(f"A saved {kind} shows after", f"{reload(str(path), path, [path.read_bytes()] * 8):.0f} ms")
    row("Paused and untouched", f"{100 * paused_share():.2f}% of a core")
