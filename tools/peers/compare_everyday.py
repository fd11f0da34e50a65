"""Times `vitrine bench` and the peers on the scenes in everyday/, in one run. tools/bench --everyday starts it."""

import argparse
import io
import json
import shutil
import subprocess
import sys
import tempfile
from dataclasses import asdict
from pathlib import Path

import numpy as np
from PIL import Image

import bitmaps
import everyday
from bitmaps import Array
from compare import DUMPED, Command, Row, build_drivers, output, print_table, time_peer
from drawing import FOLDER
from recorder import FRAMES, H, Scene, W, record

LEAST_PSNR = 22
"""Below this, a peer has drawn another picture. Text that is not kerned takes it this low."""


def lay_out(work: Path) -> None:
    shutil.copytree(FOLDER, work, dirs_exist_ok=True)
    for name, pixels in (("dawn", bitmaps.picture()), ("dusk", bitmaps.other_picture())):
        Image.fromarray(pixels[..., 2::-1]).save(work / f"{name}.png", compress_level=1)
    for scene in work.glob("*.yaml"):
        scene.with_suffix(".script").write_text("\n".join([f"size {W}x{H}", *everyday.script(scene.stem), ""]))


def psnr(ours: Array, theirs: Array) -> float:
    """Compares means of 8x8 pixels, where anything moves, so that a small scene cannot hide in its background."""
    ours, theirs = (frames.reshape(-1, H // 8, 8, W // 8, 8, 3).mean((2, 4)) for frames in (ours, theirs))
    moving = np.maximum(np.ptp(ours, 0), np.ptp(theirs, 0)).max(2) > 2
    return float(10 * np.log10(255**2 / max(np.square(ours - theirs)[:, moving].mean(), 1e-9)))


def compare(scene: Scene, methods: list[str], drivers: dict[str, Command], vitrine: Path, work: Path) -> Row:
    name, row = scene.__name__, Row(psnr=np.inf)
    playback: Command = [work / f"{name}.yaml", "--script", work / f"{name}.script"]

    def picture(frame: int) -> Array:
        command: Command = [vitrine, "render", *playback, "--at", f"{frame / 60:.6f}", "-o", "-"]
        png = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout
        return np.asarray(Image.open(io.BytesIO(png)).convert("RGB"))

    ours = np.stack([picture(frame) for frame in DUMPED])
    for method in methods:
        print(name, method, file=sys.stderr)
        drawing_list = record(scene, method, has_conic=False)
        for peer, command in drivers.items():
            mean, theirs = time_peer(command, drawing_list, work)
            row.peer_ms[peer] = min(mean, row.peer_ms.get(peer, mean))
            row.psnr = min(row.psnr, psnr(ours, theirs))
            if row.psnr < LEAST_PSNR:
                sys.exit(f"{peer} does not draw {name} as Vitrine does: the PSNR is {row.psnr:.1f} dB")
    timing = ["--duration", f"{(FRAMES - 1) / 60:.4f}", "--threads", "1", "--json"]
    row.vitrine_ms = json.loads(output([vitrine, "bench", *playback, *timing]))["mean_ms"]
    row.ratio = min(row.peer_ms.values()) / row.vitrine_ms
    return row


def main() -> None:
    groups = {"tuned": everyday.TUNED, "untuned": everyday.UNTUNED}
    parser = argparse.ArgumentParser(prog="tools/bench --everyday", description=__doc__)
    parser.add_argument("vitrine", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--workload", action="append", choices=[path.stem for path in sorted(FOLDER.glob("*.yaml"))])
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        lay_out(work)
        drivers = build_drivers(work)
        results = {
            group: {
                scene.__name__: compare(scene, methods, drivers, arguments.vitrine, work)
                for scene, methods in scenes.items()
                if not arguments.workload or scene.__name__ in arguments.workload
            }
            for group, scenes in groups.items()
        }
    if arguments.json:
        print(json.dumps(results, default=asdict, indent=1))
        return
    for group, rows in results.items():
        if rows:
            print_table(f"{group}, ms", rows)


if __name__ == "__main__":
    main()
