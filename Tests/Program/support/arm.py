"""The programs that tools/build makes for ARM, and the boards that QEMU has for them."""

import os
import subprocess
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from support import debian
from support.program import PATIENCE

ARCHITECTURES = ("arm64", "armhf")


def binary(arch: str) -> Path:
    return Path(os.environ[f"VITRINE_{arch.upper()}_BINARY"])


@cache
def target(arch: str) -> tuple[Path, list[str]]:
    """Return the architecture's sysroot, and the command that runs its programs."""
    script = 'source common.sh; source cross.sh; select_architecture "$0"; printf "%s\\n" "$sysroot" "${emulator[@]}"'
    support = Path(__file__).parents[3] / "tools/support"
    sysroot, *emulator = debian.run("bash", "-ec", script, arch, cwd=support).splitlines()
    return Path(sysroot), emulator


def emulated(arch: str, *arguments: str | Path, status: int = 0) -> subprocess.CompletedProcess[bytes]:
    """Run the program under QEMU's user mode, and check its exit status.

    That mode cannot make a child that shares its parent's memory, so a daemon needs a board.
    """
    _, emulator = target(arch)
    done = subprocess.run(
        [*emulator, binary(arch), *arguments], capture_output=True, timeout=10 * PATIENCE, check=False
    )
    assert done.returncode == status, f"{arch} ended with {done.returncode}: {done.stderr.decode()[-4000:]}"
    return done


@dataclass(frozen=True)
class Board:
    arch: str
    qemu: str
    """The command, with a screen of 800x480."""
    modules: tuple[str, ...] = ()
    port: str = "ttyAMA0"
    """The first serial port."""
    tree: str | None = None
    tree_edits: tuple[str, ...] = ()
    """Arguments for fdtput."""
    cmdline: str = ""
    bits: tuple[int, int, int] = (8, 8, 8)


_VIRTIO = (
    "-global virtio-mmio.force-legacy=false -device virtio-gpu-device,xres=800,yres=480 -device virtio-keyboard-device"
)
_VIRTIO_MODULES = ("virtio_mmio", "virtio_gpu", "virtio_input")
VIRT_64 = Board("arm64", f"qemu-system-aarch64 -M virt -cpu cortex-a53 -m 512 {_VIRTIO}", _VIRTIO_MODULES)
VIRT_32 = Board("armhf", f"qemu-system-arm -M virt,highmem=off -cpu cortex-a7 -m 512 {_VIRTIO}", _VIRTIO_MODULES)

# QEMU has no firmware to describe the framebuffer, and its serial port is the one that Bluetooth would take.
RASPBERRY_PI_3 = Board(
    "arm64",
    "qemu-system-aarch64 -M raspi3b -global bcm2835-fb.xres=800 -global bcm2835-fb.yres=480",
    port="ttyAMA?",
    tree="bcm2837-rpi-3-b.dtb",
    tree_edits=(
        "-r /soc/serial@7e201000/bluetooth",
        "-ts /framebuffer@3c100000 compatible simple-framebuffer",
        "-tx /framebuffer@3c100000 reg 3c100000 bb800",
        "-tu /framebuffer@3c100000 width 800",
        "-tu /framebuffer@3c100000 height 480",
        "-tu /framebuffer@3c100000 stride 1600",
        "-ts /framebuffer@3c100000 format r5g6b5",
    ),
    bits=(5, 6, 5),
)

# Debian builds only the fbdev driver for the PL111, which wants a panel in place of the HDMI bridge.
_TIMINGS = (
    *("clock-frequency 29500000", "hactive 800", "hfront-porch 24", "hsync-len 72", "hback-porch 96"),
    *("vactive 480", "vfront-porch 3", "vsync-len 7", "vback-porch 10"),
)
VEXPRESS = Board(
    "armhf",
    "qemu-system-arm -M vexpress-a9 -m 512 -audiodev none,id=none -global pl041.audiodev=none",
    tree="vexpress-v2p-ca9.dtb",
    tree_edits=(
        "-ts /panel compatible panel-dpi",
        "-tx /panel/port/endpoint phandle 999",
        "-tx /clcd@10020000/port/endpoint remote-endpoint 999",
        *(f"-tu /panel/panel-timing {timing}" for timing in _TIMINGS),
    ),
    cmdline="fw_devlink=off",
    bits=(5, 6, 5),
)
