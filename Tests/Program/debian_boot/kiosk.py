"""A day in the life of a kiosk, filmed at ten screenshots a second: start, kill, stop, restart, hang and power-off."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from PIL import Image

from debian_boot.film import FAILURE, PATIENCE, RED_CONSOLE, count, kind
from support.guest import Guest, Machine, start

COMPOSITORS = {"cage": "cage", "cage-seatd": "cage", "weston": "weston", "xorg": "Xorg"}
"""Each example unit, and the name of its compositor's process."""

SUCCESS = (0x34, 0xD3, 0x99)  # The spinner theme's tick.
MODE_SET = (168, 0, 0)
"""The VGA card shows this for an instant while bochs sets a mode: its first colour, which RED_CONSOLE dyes."""
MIDDLE = (360, 220, 440, 380)  # Holds the spinner, or the mark that takes its place.
INTERVAL = 0.1


def describe(frame: Image.Image) -> str:
    """Name a frame as `kind` does, and tell the splash screen's `failed` and `ready` from the rest."""
    name = kind(frame)
    if name == "other" and frame.getcolors(1) == [(frame.width * frame.height, MODE_SET)]:
        return "black"
    if name != "splash":
        return name
    middle = frame.crop(MIDDLE)
    return "failed" if count(middle, FAILURE) > 50 else "ready" if count(middle, SUCCESS) > 50 else name


@dataclass
class Take:
    """Shots in a row that are of one kind."""

    kind: str
    start: float
    seconds: float = 0
    shots: int = 0
    changes: int = 0


class Kiosk:
    def __init__(self, guest: Guest, unit: str) -> None:
        self.guest, self.unit = guest, unit
        self.acts: list[tuple[str, list[Take]]] = []
        self._next_shot = 0.0
        self._last_pixels = b""

    def begin(self, act: str, command: str = "true") -> None:
        """Start a line of shell, and go on filming under a new name."""
        self.acts.append((act, []))
        self.guest.run(f"({command}) >/dev/null 2>&1 &")

    def until(self, condition: Callable[[Take], object]) -> None:
        deadline = time.monotonic() + PATIENCE
        while not condition(self._shoot()):
            assert time.monotonic() < deadline, f"gave up; see {self.guest.folder}"

    def until_shown(self, name: str, seconds: float = 0) -> None:
        self.until(lambda take: take.kind == name and take.seconds >= seconds)

    def until_restarted(self) -> None:
        self.until(lambda take: take.kind != "application")
        self.until_shown("application", 1)

    def wait(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        self.until(lambda _: time.monotonic() > end)

    def takes(self, act: str) -> list[Take]:
        """Return those of the latest act of that name."""
        return dict(self.acts)[act]

    def kinds(self, act: str) -> list[str]:
        """Return what an act showed in turn, without the black between."""
        return [name for name, _ in groupby(take.kind for take in self.takes(act) if take.kind != "black")]

    def report(self) -> str:
        shots: Counter[str] = Counter()
        lines = []
        for act, takes in self.acts:
            lines.append(f"{act}: " + ", ".join(f"{t.kind} {t.shots} ({t.seconds:.1f} s)" for t in takes))
            for take in takes:
                shots[take.kind] += take.shots
        return "\n".join([*lines, f"shots: {dict(shots)}"])

    def _shoot(self) -> Take:
        time.sleep(max(self._next_shot - time.monotonic(), 0))
        before = time.monotonic()
        frame, now = self.guest.screenshot(), time.monotonic()
        # A screenshot holds up the guest, so on a busy host they must not take most of its time.
        self._next_shot = before + max(INTERVAL, 4 * (now - before))
        name = describe(frame)
        act, takes = self.acts[-1]
        if takes:
            takes[-1].seconds = now - takes[-1].start
        if not takes or takes[-1].kind != name:
            takes.append(Take(name, now))
            (self.guest.folder / "film.txt").write_text(self.report() + "\n")
        take = takes[-1]
        take.shots += 1
        if take.shots in (1, 8):
            path = f"{len(self.acts):02}-{act}-{len(takes):02}-{name}-{take.shots}.png"
            frame.save(self.guest.folder / path, compress_level=1)
        pixels = frame.crop(MIDDLE).tobytes()
        take.changes += pixels != self._last_pixels
        self._last_pixels = pixels
        return take

    # The acts, in their order.

    def boot(self) -> None:
        """Film from the splash screen's first frame."""
        self.acts = [("firmware", [])]
        self.until_shown("splash")
        self.acts = [("boot", [])]
        self.until_shown("application", 1)
        self.guest.wait_for_shell()

    def kill(self) -> None:
        self.begin("kill", f"pkill -KILL -x {COMPOSITORS[self.unit]}")
        self.until_restarted()

    def stop(self) -> None:
        self.begin("stop", f"systemctl stop {self.unit}")
        self.until(lambda take: take.kind not in ("application", "black"))
        self.wait(3)

    def start(self) -> None:
        self.begin("start", f"systemctl start {self.unit}")
        self.until_shown("application", 1)

    def restart(self) -> None:
        self.begin("restart", f"systemctl restart {self.unit}")
        self.until_restarted()

    def hang(self) -> None:
        """Start an application that never draws, and cut the units' patience for it from 60 seconds to 5."""
        files = f"/etc/systemd/system/{self.unit}.service /etc/kiosk/weston-session"
        self.guest.run(f"touch /run/hang; sed -i 's/timeout 60/timeout 5/' {files}; systemctl daemon-reload")
        self.begin("hang", f"systemctl restart {self.unit}")

    def recover(self) -> None:
        files = f"/etc/systemd/system/{self.unit}.service /etc/kiosk/weston-session"
        undo = f"rm /run/hang; sed -i 's/timeout 5/timeout 60/' {files}; systemctl daemon-reload"
        self.begin("recover", f"{undo}; systemctl restart {self.unit}")
        self.until_shown("application", 1)

    def power_off(self) -> None:
        self.begin("power-off", "systemctl poweroff")
        with suppress(RuntimeError, ConnectionError):
            self.until(lambda _: False)
        assert "reboot: Power down" in (self.guest.folder / "kernel.log").read_text(errors="replace")


@contextmanager
def power_on(image: Path, unit: str, folder: Path) -> Iterator[Kiosk]:
    """Boot with one of the example units. The folder gets pictures from the film, and its counts as film.txt."""
    arguments = f"root=/dev/vda rw splash plymouth.ignore-serial-consoles {RED_CONSOLE} systemd.wants={unit}.service"
    # cage refuses a driver that cannot import buffers, which bochs cannot.
    device = "virtio-vga" if unit == "cage" else "VGA,vgamem_mb=32"
    # Frames that are never filmed would only slow the emulated boot.
    machine = Machine(f"{device},xres=800,yres=600", cmdline=f"console=tty0 vitrine.fps=10 {arguments}")
    with start(machine, folder, image / "vmlinuz", image / "initramfs-tools", image / "disk") as guest:
        kiosk = Kiosk(guest, unit)
        try:
            yield kiosk
        finally:
            (folder / "film.txt").write_text(kiosk.report() + "\n")
