"""Times the program's commands on small and large inputs. `tools/bench --interfaces` starts it."""

import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

PROGRAM = Path(sys.argv[1]).resolve()
ROOT = Path(__file__).resolve().parents[2]
ROWS = """
values: {rows: []}
sublayers:
  - type: list
    items: $rows
    key: id
    template: {type: row, sublayers: [{type: text, text: $item.name}, {type: text, text: "${item.level:0.0}"}]}
"""


def run(line: str) -> bytes:
    return subprocess.run([PROGRAM, *line.split()], capture_output=True, check=True).stdout


def report(title: str, line: str) -> None:
    """Prints the least elapsed time of three runs, and that run's processor time."""
    runs = []
    for _ in range(3):
        start, used = time.perf_counter(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        run(line)
        runs.append((time.perf_counter() - start, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - used))
    print(f"| {title} | {min(runs)[0] * 1e3:.0f} ms | {min(runs)[1] * 1e3:.0f} ms |", flush=True)


def processor_seconds(process: int) -> float:
    return sum(int(file.read_text().split()[0]) for file in Path(f"/proc/{process}/task").glob("*/schedstat")) / 1e9


@contextmanager
def showing(scene: str) -> Iterator[int]:
    with subprocess.Popen([PROGRAM, "show", scene, "--output", "offscreen"], stderr=subprocess.DEVNULL) as daemon:
        try:
            run("status --wait 5")
            yield daemon.pid
        finally:
            daemon.terminate()


def time_batch_commands() -> None:
    steps = (f"+100ms set progress={step / 300:.3f} message=Starting service {step // 10}" for step in range(1, 301))
    Path("boot.script").write_text("\n".join(steps))
    print("| Command | Elapsed | Processor time |\n|---|--:|--:|")
    for size in ("800x480", "3840x2160"):
        report(f"`render`, a still at {size}", f"render retro --size {size} -o a.png")
        run(f"render retro --size {size} --set progress=0.5 -o b.png")
        report(f"`diff` at {size}", "diff a.png b.png --allow 100000")
    report("`render`, the last picture of a 30 s boot", "render retro --script boot.script -o a.png")
    for size in ("800x480", "1920x1080"):
        report(
            f"`render`, its 900 frames at {size}", f"render retro --size {size} --script boot.script --fps 30 -o a.png"
        )
    os.symlink(ROOT / "Tests/Themes", "themes")
    report(f"`test`, {len(list(ROOT.glob('Tests/Themes/**/*.png')))} pictures of the themes", "test themes")
    for count in (100, 10_000):
        boxes = (
            f"- {{frame: [{index % 100 * 19}, {index // 10}, 16, 8], backgroundColor: teal}}" for index in range(count)
        )
        Path("boxes.yaml").write_text("\n".join(["sublayers:", *boxes]))
        report(f"`render`, a scene of {count:,} layers", "render boxes.yaml -o a.png")


def time_live_frames() -> None:
    print("\n| Theme | Frame in a loop | Frame under `show` |\n|---|--:|--:|")
    for theme in ("spinner", "rings"):
        looped = json.loads(run(f"bench {theme} --threads 1 --json"))
        with showing(theme) as daemon:
            time.sleep(0.5)
            before = processor_seconds(daemon)
            time.sleep(5)
            live = (processor_seconds(daemon) - before) * 1e3 / looped["frames"]
        print(f"| {theme} | {looped['mean_ms']:.3f} ms | {live:.3f} ms |", flush=True)


def time_lists() -> None:
    Path("rows.yaml").write_text(ROWS)
    print("\n| Rows, all sent ten times a second | The daemon | `set --json -` |\n|---|--:|--:|")
    for count in (1000, 10_000):
        rows = [{"id": index, "name": f"Sensor number {index}", "level": 0.5} for index in range(count)]
        feed = [str(PROGRAM), "set", "--json", "-"]
        with showing("rows.yaml") as daemon, subprocess.Popen(feed, stdin=subprocess.PIPE, bufsize=0) as feeder:
            assert feeder.stdin
            for step in range(55):
                if step == 5:
                    before = [processor_seconds(daemon), processor_seconds(feeder.pid)]
                rows[step % 20]["level"] = step
                feeder.stdin.write(json.dumps({"rows": rows}).encode() + b"\n")
                time.sleep(0.1)
            shares = [
                (processor_seconds(it) - start) / 5 for it, start in zip((daemon, feeder.pid), before, strict=True)
            ]
        print(f"| {count:,} | {shares[0]:.2%} | {shares[1]:.2%} |", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["VITRINE_SOCKET"] = f"{folder}/socket"
        time_batch_commands()
        time_live_frames()
        time_lists()
