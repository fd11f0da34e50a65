"""Vitrine in a guest, and checks of what the guest's monitor shows."""

import json
from pathlib import Path

import pytest
from PIL import Image

from support import debian, initramfs
from support.guest import Guest, Machine, boot
from support.program import render, wait_until

SCENE = Path(__file__).with_name("still.yaml")
"""Looks different every way up, and stands still once a change of `progress` is over."""

RED_CONSOLE = r"printf '\033[41m\033[2J'"


def guest_fixture(machine: Machine, *, loads_driver: bool = True, tools: tuple[str, ...] = ()):
    """Return a fixture that boots one guest for all the tests of a file.

    Each of `tools` is a Debian package with a program of the same name in /bin.
    """

    @pytest.fixture(scope="module")
    def guest(tmp_path_factory, request):
        files = initramfs.programs(debian.package(name) / "bin" / name for name in tools) | {str(SCENE): SCENE}
        with boot(machine, tmp_path_factory.mktemp(request.path.stem), files) as started:
            if loads_driver:
                started.run("load-modules")
            yield started

    return guest


def picture(size: str, progress: float, *options: str) -> Image.Image:
    """Return the offscreen render of the still scene."""
    return render(SCENE, "--size", size, "--set", f"progress={progress}", *options)


class Screen:
    def __init__(self, guest: Guest) -> None:
        self.guest = guest

    def show(self, options: str = "", scene: str | Path = SCENE, program: str = "vitrine") -> None:
        """Start the daemon, and wait until it takes commands. The guest's /tmp/pid holds its process number."""
        self.guest.run(f"{program} show {scene} {options} >/tmp/log 2>&1 & echo $! >/tmp/pid")
        wait_until(lambda: self.guest.attempt("vitrine status")[0] == 0, "the daemon answers")

    def status(self):
        return json.loads(self.guest.run("vitrine status --json"))

    def log(self) -> str:
        return self.guest.run("cat /tmp/log")

    def wait_for_state(self, state: str) -> None:
        wait_until(lambda: self.status()["state"] == state, f"the state is {state}")

    def wait_for_exit(self, program: str = "vitrine") -> None:
        wait_until(lambda: self.guest.attempt(f"pidof {program}")[0], f"{program} has ended")
        # A guardian has a name of its own, and stays for as long as any daemon does.
        names = "vitrine Xvitrine plymouthd @lymouthd"
        wait_until(lambda: self.guest.attempt(f"pidof {names} || ! pidof @guard")[0] == 0, "the guardian has ended")

    def stop(self) -> None:
        for program in ("vitrine", "Xvitrine", "modetest"):
            self.guest.attempt(f"kill $(pidof {program})")
            self.wait_for_exit(program)

    def expect(self, expected: Image.Image, head: int = 0, bits: tuple[int, int, int] = (8, 8, 8)) -> None:
        """Wait until the monitor shows exactly this. Emulated cards widen short channels in their own ways."""
        table = [value >> (8 - depth) for depth in bits for value in range(256)]
        try:
            wait_until(lambda: self.guest.screenshot(head).point(table) == expected.point(table), "the pictures match")
        except AssertionError as error:
            expected.save(self.guest.folder / "expected.png")
            self.guest.screenshot(head).save(self.guest.folder / "actual.png")
            error.add_note(f"See expected.png and actual.png in {self.guest.folder}")
            raise

    def expect_progress(self, size: str, progress: float) -> None:
        """Move the bar, and wait until the monitor shows it there."""
        self.guest.run(f"vitrine set progress={progress}")
        self.expect(picture(size, progress))

    def expect_red(self) -> None:
        def is_mostly_red():
            red, green, blue = self.guest.screenshot().resize((1, 1), Image.Resampling.BOX).tobytes()
            return red > 160 and green + blue < 10

        wait_until(is_mostly_red, "the red console shows")

    def expect_console(self) -> None:
        self.guest.run(f"{RED_CONSOLE} >/dev/tty0")
        self.expect_red()

    def expect_retro_bar_to_move_and_rest(self, size: str, options: str = "") -> None:
        self.show(options, scene="retro")
        self.wait_for_state("showing")
        self.guest.run("vitrine set progress=0.6")
        seen: set[bytes] = set()

        def has_moved():
            seen.add(self.guest.screenshot().tobytes())
            return len(seen) > 4

        wait_until(has_moved, "the bar has moved")
        # Three seconds in, the shimmer is in its pause.
        self.expect(render("retro", "--size", size, "--set", "progress=0.6", "--at", "3"))

    def start_modetest(self, driver: str, mode: str) -> None:
        """Show libdrm's test pattern until `kill $(pidof modetest)`."""
        self.guest.run("rm -f /tmp/keys; mkfifo /tmp/keys")
        self.guest.run(f"modetest -M {driver} -s Virtual-1:{mode} <>/tmp/keys >/tmp/modetest 2>&1 &")

    def hotplug(self, connector: str, status: str) -> None:
        """Force a connector `on` or `off`, and send the event that a real plug would."""
        self.guest.run(f"echo {status} >/sys/class/drm/card0-{connector}/status")
        self.guest.run("echo change 00000000-0000-0000-0000-000000000000 HOTPLUG=1 >/sys/class/drm/card0/uevent")
