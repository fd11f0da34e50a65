"""A throwaway QEMU guest with real kernel display drivers, driven from the host."""

import json
import socket
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

from PIL import Image

from support import debian, initramfs
from support.program import BINARY, PATIENCE

FONTS = Path("/usr/share/fonts/truetype/dejavu")


@dataclass(frozen=True)
class Machine:
    device: str | None
    """QEMU's display device."""
    modules: Sequence[str] = ()
    """What `load-modules` loads. Nothing is loaded at boot."""
    kernel: str = debian.LINUX_6_1
    cmdline: str = ""
    console: str = "ttyS0"
    """The kernel takes only one serial port. This one goes to kernel.log."""
    uefi: bool = False
    counts_instructions: bool = False
    """Makes the guest's clock independent of the load on the host."""


class Guest:
    def __init__(
        self, shell: TextIO, monitor: TextIO, serial: socket.socket, folder: Path, display: str | None
    ) -> None:
        self._shell, self._monitor, self._display = shell, monitor, display
        self.serial = serial
        """The far end of /dev/ttyS2."""
        self.folder = folder
        """Holds the kernel's log and the last screenshot."""
        self._ask_qemu("qmp_capabilities")
        self.wait_for_shell()

    def wait_for_shell(self) -> None:
        """Wait until serve-shell has started, or has started again in a new root."""
        self._read_result()

    def attempt(self, command: str) -> tuple[int, str]:
        """Run a line of shell as root, and return its exit status and output."""
        print(command, file=self._shell, flush=True)
        return self._read_result()

    def run(self, command: str) -> str:
        """Run a line of shell that must succeed, and return its output."""
        status, output = self.attempt(command)
        assert status == 0, f"`{command}` ended with {status}: {output}"
        return output

    def screenshot(self, head: int = 0) -> Image.Image:
        """Return what the emulated monitor shows."""
        path = self.folder / "screen.ppm"
        choice = {"device": self._display, "head": head} if self._display else {}
        self._ask_qemu("screendump", filename=str(path), **choice)
        _, size, _, pixels = path.read_bytes().split(b"\n", 3)
        width, height = map(int, size.split())
        # QEMU pads each row to four bytes, which the format does not allow.
        return Image.frombytes("RGB", (width, height), pixels, "raw", "RGB", len(pixels) // height)

    def press(self, *chords: str) -> None:
        """Press keys in turn, by QEMU's names: `a`, `ret`, `ctrl-alt-f2`."""
        for chord in chords:
            self._ask_qemu("send-key", keys=[{"type": "qcode", "data": key} for key in chord.split("-")])

    def read_serial(self, until: bytes) -> bytes:
        """Return what /dev/ttyS2 sends, as soon as that holds `until`."""
        text = b""
        while until not in text:
            piece = self.serial.recv(999)
            assert piece, "the guest has stopped"
            text += piece
        return text

    def set_cable(self, *, plugged_in: bool) -> None:
        """Plug or unplug the machine's device, if that is a network card."""
        self._ask_qemu("set_link", name="gpu", up=plugged_in)

    def _read_result(self) -> tuple[int, str]:
        lines: list[str] = []
        for line in self._shell:
            if line.startswith("@@ "):
                return int(line[3:]), "".join(lines).strip()
            lines.append(line)
        raise RuntimeError(f"the guest has stopped; see {self.folder}/kernel.log")

    def _ask_qemu(self, command: str, **arguments: object) -> None:
        print(json.dumps({"execute": command, "arguments": arguments}), file=self._monitor, flush=True)
        for reply in map(json.loads, self._monitor):
            if "error" in reply:
                raise RuntimeError(f"{command}: {reply['error']['desc']}")
            if "return" in reply:
                return
        raise RuntimeError("QEMU has stopped")


def shell_files(busybox: Path) -> initramfs.Files:
    """Return what a guest needs to start and serve a shell."""
    here = Path(__file__).parent
    return {"/init": here / "guest-init", "/usr/bin/serve-shell": here / "serve-shell", "/bin/busybox": busybox}


@contextmanager
def boot(machine: Machine, folder: Path, files: initramfs.Files | None = None) -> Iterator[Guest]:
    """Start a guest that has busybox, vitrine, modetest, the default fonts and `files`."""
    kernel = debian.kernel(machine.kernel)
    contents: initramfs.Files = {
        **shell_files(next(debian.package("busybox-static").glob("**/bin/busybox"))),
        **{str(font): font for font in FONTS.glob("DejaVuSans*.ttf")},
        **initramfs.programs([BINARY, Path("/usr/bin/modetest")]),
        **initramfs.modules(kernel, machine.modules),
        **(files or {}),
    }
    (folder / "initrd").write_bytes(initramfs.archive(contents))
    try:
        with start(machine, folder, next(kernel.glob("boot/vmlinuz-*")), folder / "initrd") as guest:
            yield guest
    finally:
        (folder / "initrd").unlink()


def start(
    machine: Machine, folder: Path, kernel: Path, initrd: Path, disk: Path | None = None
) -> AbstractContextManager[Guest]:
    """Start a guest whose initramfs runs serve-shell. What it writes to the disk is thrown away."""
    argv = [
        *("qemu-system-x86_64", "-cpu", "Nehalem", "-m", "512", "-kernel", str(kernel), "-initrd", str(initrd)),
        *("-append", f"console={machine.console} quiet panic=-1 no_timer_check {machine.cmdline}"),
        *("-serial", f"file:{folder}/kernel.log", "-serial", "chardev:shell", "-serial", "chardev:serial"),
    ]
    if machine.device:
        argv += ["-device", f"{machine.device},id=gpu"]
    if disk:
        argv += ["-drive", f"file={disk},format=raw,if=virtio,snapshot=on"]
    if machine.uefi:
        argv += ["-bios", str(debian.package("ovmf") / "usr/share/ovmf/OVMF.fd")]
    if machine.counts_instructions:
        argv += ["-icount", "shift=0,sleep=off"]
    return launch(argv, folder, display="gpu")


@contextmanager
def launch(argv: list[str], folder: Path, display: str | None) -> Iterator[Guest]:
    """Run QEMU, with the character devices `shell` and `serial`. `display` names a device, or is None for the first."""
    shell, guest_shell = socket.socketpair()
    monitor, guest_monitor = socket.socketpair()
    serial, guest_serial = socket.socketpair()
    # The idle cores of a Raspberry Pi spin, and with a thread each they would starve the one that boots.
    argv = [
        *argv,
        *("-accel", "tcg,thread=single" if "raspi3b" in argv else "tcg"),
        *("-nodefaults", "-nic", "none", "-display", "none", "-no-reboot"),
        *("-chardev", f"socket,id=shell,fd={guest_shell.fileno()}"),
        *("-chardev", f"socket,id=monitor,fd={guest_monitor.fileno()}", "-mon", "monitor,mode=control"),
        *("-chardev", f"socket,id=serial,fd={guest_serial.fileno()}"),
    ]
    with guest_shell, guest_monitor, guest_serial:
        ends = [end.fileno() for end in (guest_shell, guest_monitor, guest_serial)]
        qemu = subprocess.Popen(argv, stdin=subprocess.DEVNULL, pass_fds=ends)
    with qemu, shell, monitor, serial:
        try:
            for channel in (shell, monitor, serial):
                channel.settimeout(3 * PATIENCE)
            yield Guest(shell.makefile("rw", errors="replace"), monitor.makefile("rw"), serial, folder, display)
        finally:
            qemu.kill()
