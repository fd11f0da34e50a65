"""The program behind tools/bench-scenes. Its argument is the binary to time."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

BINARY = sys.argv[1]


def time_process(label: str, runs: int, *arguments: str | Path) -> None:
    """Print the medians of the time from start to exit, and of the processor time."""
    walls, processors = [], []
    for _ in range(runs):
        start = time.perf_counter()
        _, status, usage = os.wait4(os.posix_spawn(BINARY, (BINARY, *arguments), os.environ), 0)
        walls.append(time.perf_counter() - start)
        processors.append(usage.ru_utime + usage.ru_stime)
        if status != 0:
            sys.exit(f"{label} failed")
    print(f"{label:32}{1000 * statistics.median(walls):9.1f} ms{1000 * statistics.median(processors):9.1f} ms CPU")


def time_loading(folder: Path) -> None:
    for theme in ("spinner", "status"):
        time_process(f"check {theme}", 21, "check", theme)
    for count in (10_000, 100_000):
        layers = (
            f'- {{frame: [{n % 190 * 10}, {n // 190 % 100 * 10}, 8, 8], backgroundColor: "#{n:06X}", cornerRadius: 2}}'
            for n in range(count)
        )
        scene = folder / "layers.yaml"
        scene.write_text("sublayers:\n" + "\n".join(layers))
        time_process(f"check {count:,} layers", 3, "check", scene)
        time_process(f"render {count:,} layers, 64x64", 3, "render", scene, "--size", "64x64", "-o", folder / "out.png")


def frame_totals() -> tuple[int, int, float]:
    """The frames shown and missed so far, and the milliseconds that they took."""
    output = json.loads(subprocess.check_output([BINARY, "status", "--json"]))["outputs"][0]
    return output["frames_shown"], output["frames_missed"], output["frames_shown"] * output["frame_ms"]["mean"]


def time_stream(rate: int, seconds: int) -> None:
    """Feed `vitrine set -` in batches of 10 ms. It ends only when the daemon has answered every line."""
    before, start, batch = frame_totals(), time.perf_counter(), rate // 100
    with subprocess.Popen([BINARY, "set", "-"], stdin=subprocess.PIPE, bufsize=0) as client:
        assert client.stdin
        for tick in range(100 * seconds):
            time.sleep(max(0, start + tick / 100 - time.perf_counter()))
            client.stdin.write(
                "".join(f"progress={(tick * batch + n) / rate % 1:.4f}\n" for n in range(batch)).encode()
            )
    if client.returncode != 0:
        sys.exit("set - failed")
    achieved, after = rate * seconds / (time.perf_counter() - start), frame_totals()
    print(f"{'set -':32}{achieved:9,.0f} a second, {after[0] - before[0]} frames, {after[1] - before[1]} missed")


@contextmanager
def showing(theme: str) -> Iterator[None]:
    with subprocess.Popen([BINARY, "show", theme, "--output", "offscreen", "--size", "1920x1080"]) as daemon:
        try:
            while not Path(os.environ["VITRINE_SOCKET"]).exists() and daemon.poll() is None:
                time.sleep(0.05)
            yield
        finally:
            daemon.terminate()


def time_theme(theme: str) -> None:
    """Play a boot of three seconds, with a new progress and message every 0.3 s."""
    with showing(theme):
        time.sleep(0.2)
        before = frame_totals()
        for step in range(1, 11):
            subprocess.run([BINARY, "set", f"progress={step / 10}", f"message=Step {step}"], check=True)
            time.sleep(0.3)
        shown, missed, spent = (new - old for new, old in zip(frame_totals(), before, strict=True))
    print(f"{'show ' + theme:32}{spent / shown:9.3f} ms a frame, {shown} frames, {missed} missed")


with tempfile.TemporaryDirectory() as scratch:
    os.environ["VITRINE_SOCKET"] = f"{scratch}/socket"
    time_loading(Path(scratch))
    with showing("update"):
        time_process("set progress=0.5", 101, "set", "progress=0.5")
        time_stream(rate=10_000, seconds=3)
    for name in ("retro", "rings", "reveal", "spinner", "status", "update"):
        time_theme(name)
