"""The program behind tools/bench-scenes. Its argument is the binary to time."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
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


def frame_counts() -> tuple[int, int]:
    output = json.loads(subprocess.check_output([BINARY, "status", "--json"]))["outputs"][0]
    return output["frames_shown"], output["frames_missed"]


def time_stream(rate: int, seconds: int) -> None:
    """Feed `vitrine set -` in batches of 10 ms. It ends only when the daemon has answered every line."""
    before, start, batch = frame_counts(), time.perf_counter(), rate // 100
    with subprocess.Popen([BINARY, "set", "-"], stdin=subprocess.PIPE, bufsize=0) as client:
        assert client.stdin
        for tick in range(100 * seconds):
            time.sleep(max(0, start + tick / 100 - time.perf_counter()))
            client.stdin.write(
                "".join(f"progress={(tick * batch + n) / rate % 1:.4f}\n" for n in range(batch)).encode()
            )
    if client.returncode != 0:
        sys.exit("set - failed")
    achieved, after = rate * seconds / (time.perf_counter() - start), frame_counts()
    print(f"{'set -':32}{achieved:9,.0f} a second, {after[0] - before[0]} frames, {after[1] - before[1]} missed")


def time_control(socket: Path) -> None:
    os.environ["VITRINE_SOCKET"] = str(socket)
    with subprocess.Popen([BINARY, "show", "update", "--output", "offscreen", "--size", "1920x1080"]) as daemon:
        try:
            while not socket.exists() and daemon.poll() is None:
                time.sleep(0.05)
            time_process("set progress=0.5", 101, "set", "progress=0.5")
            time_stream(rate=10_000, seconds=3)
        finally:
            daemon.terminate()


with tempfile.TemporaryDirectory() as scratch:
    time_loading(Path(scratch))
    time_control(Path(scratch, "socket"))
