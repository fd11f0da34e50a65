"""Counts the instructions of Vitrine and the peers under QEMU, in one run. tools/bench --arch starts it."""

import argparse
import json
import re
import shlex
import sys
import tempfile
from dataclasses import asdict, dataclass, field
from pathlib import Path
from statistics import geometric_mean

import numpy as np

import bitmaps
import scenes
from bitmaps import Array
from compare import HAS_CONIC_GRADIENT, HERE, MODES, Command, output, psnr
from recorder import H, Scene, W, record

LAST_COUNTED = 229
OTHER_SCREENS = ("800x480-rgb565", "rotated")
ROWS_IN_A_RACE = 1920 * 16 // 16


@dataclass
class Row:
    """One workload in one mode. Counts are mean instructions a frame."""

    vitrine: float = 0
    peers: dict[str, float] = field(default_factory=dict)
    ratio: float = 0
    psnr: float = 0
    other_screens: dict[str, float] = field(default_factory=dict)


class Emulator:
    """Runs programs in one folder, with count_plugin.c watching."""

    def __init__(self, command: list[str], folder: Path) -> None:
        output(["gcc", "-O2", "-shared", "-fPIC", HERE / "count_plugin.c", "-o", folder / "plugin.so"])
        self.command: Command = [*command, "-plugin", folder / "plugin.so"]
        self.folder = folder

    def counts(self, program: Command) -> dict[str, float]:
        """The mean of each group of stretches, under the line that the program prints for it."""
        report = self.folder / "counts"
        report.unlink(missing_ok=True)
        names = output([*self.command, *program], self.folder).splitlines()
        means = []
        for line in report.read_text().splitlines():
            stretches, *blocks = line.split()
            total = sum(int(length) * int(runs) for _, length, runs in (block.split(":") for block in blocks))
            means.append(total / int(stretches))
        return dict(zip(names, means, strict=True))

    def count(self, program: Command) -> float:
        [mean] = self.counts(program).values()
        return mean

    def last_frame(self) -> Array:
        return np.fromfile(self.folder / "frames", np.uint8).reshape(H, W, 4)[..., :3]


def older_names() -> list[str]:
    """Options that respell the driver's calls for Blend2D 0.12, the newest that a wheel has for ARM."""
    names = set(re.findall(r"\bbl_\w+", (HERE / "peer_blend2d.c").read_text()))
    return [f"-D{name}=bl{name[3:].title().replace('_', '')}" for name in sorted(names)]


def build_drivers(cc: list[str], peers: Path, work: Path) -> dict[str, Command]:
    """Returns what the emulator takes to run each peer that this processor has."""
    shared = {name: next(peers.rglob(f"lib{name}.so.?")) for name in ("cairo", "stdc++")}
    libraries: dict[str, Command] = {}
    drivers: dict[str, Command] = {}
    for blend2d in peers.rglob("libblend2d.a"):
        libraries["blend2d"] = [*older_names(), blend2d, shared["stdc++"]]
    # Cairo's header is the same for every processor.
    libraries["cairo"] = [*output(["pkg-config", "--cflags", "cairo"]).split(), shared["cairo"]]
    for thorvg in peers.rglob("libthorvg*.so"):
        libraries["thorvg"] = [thorvg]
        drivers["thorvg"] = ["-E", f"LD_PRELOAD={thorvg}"]  # Its file name is not its soname.
    for name, flags in libraries.items():
        output([*cc, "-O2", "-DCOUNT", "-fuse-ld=lld", HERE / f"peer_{name}.c", "-o", work / name, *flags, "-lm"])
    return {name: [*drivers.get(name, []), work / name] for name in libraries}


def count_workload(scene: Scene, drivers: dict[str, Command], counter: Path, emulator: Emulator) -> dict[str, Row]:
    name, rows, reference = scene.__name__, {mode: Row() for mode in MODES}, None
    for mode, methods in zip(MODES, scenes.SCENES[scene], strict=True):
        row = rows[mode]
        for method in methods:
            print(name, mode, method, file=sys.stderr)
            lists = {conic: record(scene, method, conic) for conic in {False, scene is scenes.rings}}
            for peer, command in drivers.items():
                operations, pixels = lists[HAS_CONIC_GRADIENT[peer] and scene is scenes.rings]
                operations.tofile(emulator.folder / "ops")
                (emulator.folder / "pixels").write_bytes(pixels)
                mean = emulator.count(command)
                row.peers[peer] = min(mean, row.peers.get(peer, mean))
                if reference is None:
                    reference = emulator.last_frame()
        assert reference is not None
        row.vitrine = emulator.count([counter, name, mode])
        row.ratio = min(row.peers.values()) / row.vitrine
        row.psnr = psnr(name, LAST_COUNTED, emulator.last_frame(), reference)
    for screen in OTHER_SCREENS:
        rows["incremental"].other_screens[screen] = emulator.count([counter, name, "incremental", screen])
    return rows


def count_kernels(counter: Path, emulator: Emulator) -> dict[str, dict[str, float]]:
    """Instructions for 16 pixels, by kernel and then by library."""
    kernels: dict[str, dict[str, float]] = {}
    for name, count in emulator.counts([counter, "kernels"]).items():
        kernel, library = name.split()
        kernels.setdefault(kernel, {})[library] = count / ROWS_IN_A_RACE
    return kernels


def print_tables(results: dict[str, dict[str, Row]], kernels: dict[str, dict[str, float]], peers: list[str]) -> None:
    for mode in MODES:
        print(f"\n{mode + ', millions':22}", *(f"{name:>8}" for name in [*peers, "vitrine", "ratio", "PSNR"]))
        for name, rows in results.items():
            row = rows[mode]
            counts = (f"{count / 1e6:8.3f}" for count in [*row.peers.values(), row.vitrine])
            print(f"{name:22}", *counts, f"{row.ratio:7.2f}x {row.psnr:8.1f}")
        mean = geometric_mean(rows[mode].ratio for rows in results.values())
        print("geometric mean".ljust(31 + 9 * len(peers)), f"{mean:7.2f}x")
    print(f"\n{'other screens, millions':23}", *(f"{screen:>15}" for screen in OTHER_SCREENS))
    for name, rows in results.items():
        print(f"{name:23}", *(f"{count / 1e6:15.3f}" for count in rows["incremental"].other_screens.values()))
    print(f"\n{'for 16 pixels':22}   pixman  vitrine    ratio")
    for name, kernel in kernels.items():
        theirs, ours = kernel["pixman"], kernel["vitrine"]
        print(f"{name:22} {theirs:8.1f} {ours:8.1f} {theirs / ours:7.2f}x")


def main() -> None:
    parser = argparse.ArgumentParser(prog="tools/bench --arch ARCH", description=__doc__)
    parser.add_argument("counter", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("peers", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("cc", type=shlex.split, help=argparse.SUPPRESS)
    parser.add_argument("emulator", type=shlex.split, help=argparse.SUPPRESS)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--workload", action="append", choices=[scene.__name__ for scene in scenes.SCENES])
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        bitmaps.logo().tofile(work / "logo")
        bitmaps.picture().tofile(work / "picture")
        emulator = Emulator(arguments.emulator, work)
        drivers = build_drivers(arguments.cc, arguments.peers, work)
        results = {
            scene.__name__: count_workload(scene, drivers, arguments.counter, emulator)
            for scene in scenes.SCENES
            if not arguments.workload or scene.__name__ in arguments.workload
        }
        kernels = count_kernels(arguments.counter, emulator)
    if arguments.json:
        print(json.dumps({"results": results, "kernels": kernels}, default=asdict, indent=1))
    else:
        print_tables(results, kernels, list(drivers))


if __name__ == "__main__":
    main()
