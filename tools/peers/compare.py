"""Times Vitrine and the peers on the workloads of WORKLOADS.md, in one run. tools/bench --peers starts it."""

import argparse
import json
import subprocess
import sys
import tempfile
from dataclasses import asdict, dataclass, field
from pathlib import Path
from statistics import geometric_mean

import numpy as np
from PIL import Image

import scenes
from bitmaps import Array
from recorder import H, Scene, W, record

HERE = Path(__file__).resolve().parent
HAS_CONIC_GRADIENT = {"blend2d": True, "skia": True, "cairo": False, "thorvg": False}
MODES = ("full", "incremental")
DUMPED = (0, 60, 120, 239)

Command = list[str | Path]


@dataclass
class Row:
    """One workload in one mode. Times are mean milliseconds a frame."""

    vitrine_ms: float = 0
    peer_ms: dict[str, float] = field(default_factory=dict)
    ratio: float = 0
    psnr: float = 0


def output(command: Command, folder: Path | None = None) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, cwd=folder).stdout


def build_drivers(work: Path) -> dict[str, Command]:
    """Returns the command that runs each peer."""
    thorvg = next(Path(sys.prefix).rglob("libthorvg*.so"))
    blend2d = next(Path(sys.prefix).rglob("libblend2d.so"))
    libraries: dict[str, Command] = {
        "cairo": [*output(["pkg-config", "--cflags", "--libs", "cairo"]).split()],
        "blend2d": [blend2d],
        "thorvg": [thorvg],
    }
    for name, flags in libraries.items():
        output(["gcc", "-O2", HERE / f"peer_{name}.c", "-o", work / name, *flags, "-lm"])
    # A library's file name is not its soname, so the loader has to be given it.
    return {
        "blend2d": ["env", f"LD_PRELOAD={blend2d}", work / "blend2d"],
        "skia": [sys.executable, "-B", HERE / "peer_skia.py"],
        "cairo": [work / "cairo"],
        "thorvg": ["env", f"LD_PRELOAD={thorvg}", work / "thorvg"],
    }


def time_peer(command: Command, drawing_list: tuple[Array, bytearray], work: Path) -> tuple[float, Array]:
    """Returns the mean milliseconds of a frame, and the frames in DUMPED as RGB."""
    drawing_list[0].tofile(work / "ops")
    (work / "pixels").write_bytes(drawing_list[1])
    _, *passes = output(command, work).splitlines()
    mean = float(np.median([list(map(float, line.split())) for line in passes], 0)[1:].mean())
    return mean, np.fromfile(work / "frames", np.uint8).reshape(4, H, W, 4)[..., 2::-1]


def print_table(title: str, rows: dict[str, Row]) -> None:
    peers = next(iter(rows.values())).peer_ms
    print(f"\n{title:16}", *(f"{name:>8}" for name in [*peers, "vitrine", "ratio", "PSNR"]))
    for name, row in rows.items():
        times = (f"{ms:8.4f}" for ms in [*row.peer_ms.values(), row.vitrine_ms])
        print(f"{name:16}", *times, f"{row.ratio:7.2f}x {row.psnr:8.1f}")
    print(f"{'geometric mean':61} {geometric_mean(row.ratio for row in rows.values()):7.2f}x")


def outside_text(workload: str, frame: int) -> Array:
    """The pixels that no glyph can reach."""

    def card(x: float, y: float, scale: float = 1) -> tuple[float, float, float, float]:
        return x + 20 * scale, y + 20 * scale, x + 220 * scale, y + 118 * scale

    left, top, width, _ = scenes.place(frame)
    zoom = width / 1388
    boxes: dict[str, list[tuple[float, float, float, float]]] = {
        "retro": [(760, 620, 1160, 664)],
        "rings": [(860, 508, 1060, 568)],
        "dashboard": [(60, 50, 400, 104), *(card(72 + 452 * (k % 4), 136 + 308 * (k // 4)) for k in range(12))],
        "slide": [card(left + zoom * (32 + 452 * (k % 3)), top + zoom * (26 + 308 * (k // 3)), zoom) for k in range(6)],
    }
    kept = np.ones((H, W), bool)
    for x0, y0, x1, y1 in boxes.get(workload, []):
        kept[int(y0) : int(y1), int(x0) : int(x1)] = False
    return kept


def psnr(workload: str, frame: int, picture: Array, reference: Array) -> float:
    error = np.square(picture.astype(int) - reference)[outside_text(workload, frame)].mean()
    return float(10 * np.log10(255**2 / max(error, 1e-9)))


def compare(scene: Scene, drivers: dict[str, Command], benchmark: Path, work: Path) -> dict[str, Row]:
    name, rows, reference = scene.__name__, {mode: Row() for mode in MODES}, None
    for mode, methods in zip(MODES, scenes.SCENES[scene], strict=True):
        row = rows[mode]
        for method in methods:
            print(name, mode, method, file=sys.stderr)
            lists = {conic: record(scene, method, conic) for conic in {False, scene is scenes.rings}}
            for peer, command in drivers.items():
                mean, frames = time_peer(command, lists[HAS_CONIC_GRADIENT[peer] and scene is scenes.rings], work)
                row.peer_ms[peer] = min(mean, row.peer_ms.get(peer, mean))
                if reference is None:
                    reference = frames
        assert reference is not None
        report = json.loads(output([benchmark, "--json", "--workload", name, "--mode", mode, "--dump", work]))
        row.vitrine_ms = report["results"][name][mode]["mean_ms"]
        row.ratio = min(row.peer_ms.values()) / row.vitrine_ms
        row.psnr = min(
            psnr(name, i, np.asarray(Image.open(work / f"{name}-{mode}-vitrine-{i:03}.png")), frame)
            for i, frame in zip(DUMPED, reference, strict=True)
        )
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(prog="tools/bench --peers", description=__doc__)
    parser.add_argument("benchmark", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--workload", action="append", choices=[scene.__name__ for scene in scenes.SCENES])
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        drivers = build_drivers(Path(folder))
        results = {
            scene.__name__: compare(scene, drivers, arguments.benchmark, Path(folder))
            for scene in scenes.SCENES
            if not arguments.workload or scene.__name__ in arguments.workload
        }
    if arguments.json:
        print(json.dumps({"results": results}, default=asdict, indent=1))
        return
    for mode in MODES:
        print_table(f"{mode}, ms", {name: rows[mode] for name, rows in results.items()})


if __name__ == "__main__":
    main()
