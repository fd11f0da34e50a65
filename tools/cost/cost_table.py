"""Measures both splashes and prints the table. tools/boot-cost runs it; docs/performance.md explains the method."""

import argparse
import json
import re
import statistics
import subprocess
from pathlib import Path

import contenders

from support import initramfs
from support.guest import Machine, boot

Figures = dict[str, float]

MACHINE = Machine(
    "VGA,vgamem_mb=64,xres=1920,yres=1080",
    ["bochs"],
    # Plymouth gets its fastest start: it would otherwise wait for udev.
    cmdline="splash plymouth.ignore-udev plymouth.ignore-serial-consoles",
    counts_instructions=True,
)
GLIBC = re.compile(r"/(ld-linux-x86-64|libc|libm)\.so\.\d$")
ROWS = {
    "first_frame_ms": "From exec to the first frame, ms",
    "message_ms": "From exec until the message is accepted, ms",
    "resident_mib": "Resident memory, MiB",
    "cpu_percent": "CPU while spinning, %",
    "pictures_per_second": "Pictures a second",
    "initramfs_mb": "Initramfs without glibc, MB",
    "initramfs_zstd_mb": "The same after `zstd -9`, MB",
}


def sizes(contender: contenders.Contender) -> Figures:
    archive = initramfs.archive({name: file for name, file in contender.files.items() if not GLIBC.search(name)})
    packed = subprocess.run(["zstd", "-9"], input=archive, capture_output=True, check=True).stdout
    return {"initramfs_mb": len(archive) / 1e6, "initramfs_zstd_mb": len(packed) / 1e6}


def measure(contender: contenders.Contender, folder: Path) -> Figures:
    folder.mkdir(parents=True, exist_ok=True)
    files = contender.uncounted | contender.files | {"/usr/bin/measure": Path(__file__).with_name("measure")}
    with boot(MACHINE, folder, files) as guest:
        output = guest.run(f"load-modules && {contender.preparation} && measure")
        guest.screenshot().save(folder / "screen.png")
    (folder / "trace.txt").write_text(output)
    events = [(float(time), event) for time, event in re.findall(r" (\d+\.\d{6}): (.*)", output)]

    def first(pattern: str, after: float = 0) -> float:
        return next(time for time, event in events if time > after and re.search(pattern, event))

    start = first("filename=/usr/sbin/plymouthd")
    (time0, cpu0), (time1, cpu1) = re.findall(r"^cpu (\S+) (\d+)", output, re.M)
    return {
        # The console's own commits come with no SETCRTC or ATOMIC ioctl before them.
        "first_frame_ms": (first("scanout", after=first("c06864a2|c03864bc")) - start) * 1e3,
        "message_ms": (first("write: message") - start) * 1e3,
        "resident_mib": sum(map(int, re.findall(r"^memory \S+ +(\d+)", output, re.M))) / 1024,
        "cpu_percent": (int(cpu1) - int(cpu0)) / 1e7 / (float(time1) - float(time0)),
        "pictures_per_second": float(output.split()[-1]) / contender.flushes_per_picture,
    }


def main() -> None:
    parser = argparse.ArgumentParser(prog="tools/boot-cost")
    parser.add_argument("--boots", type=int, choices=range(1, 100), default=3, metavar="N")
    parser.add_argument("--fps", type=int)
    parser.add_argument("--logo", choices=("png", "svg"))
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()

    results: dict[str, Figures] = {}
    for contender in (contenders.plymouth(has_logo=bool(options.logo)), contenders.ours(options.fps, options.logo)):
        boots = [measure(contender, Path(".build/boot-cost", contender.name)) for _ in range(options.boots)]
        medians = {name: statistics.median(figures[name] for figures in boots) for name in boots[0]}
        results[contender.name] = medians | sizes(contender)
    if options.json:
        print(json.dumps(results, indent=2))
        return
    print("| | Plymouth | Vitrine | Plymouth / Vitrine |\n|---|---|---|---|")
    for name, title in ROWS.items():
        theirs, ours = results["Plymouth"][name], results["Vitrine"][name]
        print(f"| {title} | {theirs:.3g} | {ours:.3g} | {theirs / ours:.2f} |")


if __name__ == "__main__":
    main()
