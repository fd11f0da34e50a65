"""Debian 12 with systemd, an encrypted root and our package, from power on to power off."""

import json
from itertools import accumulate

import pytest

from debian_boot.conftest import PASSWORD
from debian_boot.film import FAILURE, count, dots, kind

pytestmark = pytest.mark.full
each_generator = pytest.mark.parametrize("generator", ["initramfs-tools", "dracut"])

DAEMON = "$(cat /run/plymouth/pid)"


def enter_password(film, password, name):
    film.until("prompt", lambda frame: kind(frame) == "prompt" and dots(frame) == 0)
    film.guest.press(*password)
    film.until(name, lambda frame: dots(frame) == len(password))
    film.guest.press("ret")
    film.until("checking", lambda frame: dots(frame) == 0)


def console_shows(film, name, text):
    def is_there(frame):
        return kind(frame) == "console" and text in film.guest.run("cat /dev/vcs1")

    film.until(name, is_there)
    film.save(film.guest.screenshot(), name)


def expect_login(film):
    """Wait for the login prompt, and see that it takes keys."""
    console_shows(film, "login", "kiosk login:")
    film.guest.press(*"guest", "ret")
    console_shows(film, "login-answers", "Password:")


def values(guest):
    return json.loads(guest.run("vitrine status --json"))["values"]


def expect_farewell(film, command, message):
    film.cut()
    film.guest.run(f"systemctl start hold-shutdown.service && systemctl --no-block {command}")
    film.until("leaving", lambda frame: message in film.guest.attempt("vitrine status")[1])
    film.until(command, lambda frame: kind(frame) == "splash")
    assert "console" not in film.cut()
    film.guest.run("systemctl kill hold-shutdown.service")
    with pytest.raises((RuntimeError, ConnectionError)):
        film.until("power-off", lambda frame: False)
    assert "reboot: " in (film.guest.folder / "kernel.log").read_text(errors="replace")


@each_generator
def test_from_the_initramfs_to_the_kiosk_and_off(power_on, generator):
    guest, film = power_on(generator, "systemd.wants=kiosk.service")
    film.until("prompt")
    daemon = guest.run(f"echo {DAEMON}")
    film.cut()
    enter_password(film, "wrong", "wrong-password")
    enter_password(film, PASSWORD, "right-password")
    film.bar.clear()
    film.until("progress", lambda frame: len(set(film.bar)) > 8)
    film.until("application")
    *before, last = film.cut()
    assert (set(before), last) == ({"prompt", "splash"}, "application")
    while not film.bar[-1]:  # The bar fades once it is full.
        film.bar.pop()
    # A change of colour can move its soft edges by a pixel each.
    assert all(length >= most - 2 for length, most in zip(film.bar, accumulate(film.bar, max), strict=True)), film.bar

    guest.wait_for_shell()
    assert guest.run(f"echo {DAEMON}") == daemon
    assert float(values(guest)["progress"]) == 1
    assert guest.run("systemctl is-system-running --wait") == "running"
    assert PASSWORD not in guest.run("journalctl -b; vitrine status")

    guest.run("systemctl --no-block kill --signal=SEGV kiosk.service")
    film.until("application-died", lambda frame: count(frame, FAILURE) > 100)
    guest.run("systemctl --no-block start kiosk.service")
    film.until("application")
    assert "console" not in film.cut()
    expect_farewell(film, "poweroff", "Shutting down")


def test_the_status_screen_follows_the_splash_until_a_reboot(power_on):
    guest, film = power_on("initramfs-tools", "systemd.wants=vitrine-status.service")
    enter_password(film, PASSWORD, "password")
    film.cut()
    film.until("status-starts", lambda frame: kind(frame) not in ("splash", "prompt"))
    guest.wait_for_shell()
    assert guest.run("systemctl is-system-running --wait") == "running"
    film.until("splash-has-ended", lambda frame: guest.attempt("pgrep -x plymouthd")[0])
    guest.run("echo text >/dev/tty1; vitrine set message=Hello")
    film.until("status", lambda frame: not json.loads(guest.run("vitrine status --json"))["moving"])
    assert film.cut()[-2:] in (["splash", "other"], ["other"])
    expect_farewell(film, "reboot", "Restarting")


@each_generator
def test_killed_at_the_prompt(power_on, generator):
    guest, film = power_on(generator)
    film.until("prompt")
    guest.press("s", "e")
    film.until("half-typed", lambda frame: dots(frame) == 2)
    guest.run(rf"printf '\033[2J' >/dev/tty1; kill -KILL {DAEMON}")
    console_shows(film, "console-prompt", "Please ")
    guest.press(*PASSWORD, "ret")
    guest.wait_for_shell()
    expect_login(film)


def test_ctrl_d_at_the_prompt(power_on):
    guest, film = power_on("dracut")
    film.until("prompt")
    guest.press("s", "e")
    film.until("half-typed", lambda frame: dots(frame) == 2)
    guest.press("ctrl-d")
    enter_password(film, PASSWORD, "password")
    guest.wait_for_shell()
    expect_login(film)


def test_a_scene_that_reads_a_mount_that_never_answers(power_on):
    guest, film = power_on("dracut", "rd.systemd.wants=stall-mount.service vitrine.scene=/etc/stalled.yaml")
    film.until("stale", lambda frame: "data: there has been no answer" in guest.attempt("vitrine status")[1])
    enter_password(film, "wrong", "wrong-password")
    enter_password(film, PASSWORD, "right-password")
    guest.wait_for_shell()
    expect_login(film)
    assert guest.attempt("pgrep -x plymouthd")[0], "the daemon has ended"
    assert guest.attempt("timeout -s KILL 2 stat -f /run/stalled")[0] == 137, "the mount still does not answer"


@pytest.mark.parametrize(
    ("generator", "question", "complaint"),
    [("initramfs-tools", b"Please unlock disk root:", b"bad password"), ("dracut", b"Please enter passphrase", b"")],
)
def test_on_a_serial_console_with_no_screen(power_on, generator, question, complaint):
    guest, _ = power_on(generator, has_screen=False)
    guest.read_serial(until=question)
    guest.run("plymouth --ping")
    guest.serial.sendall(b"\4")
    assert complaint in guest.read_serial(until=question)
    guest.serial.sendall(PASSWORD.encode() + b"\r")
    assert PASSWORD.encode() not in guest.read_serial(until=b"kiosk login:")


def test_killed_later(power_on):
    guest, film = power_on("initramfs-tools")
    enter_password(film, PASSWORD, "password")
    guest.wait_for_shell()
    film.until("splash")
    # Before that unit has run, it would simply start another daemon.
    guest.run(f"systemctl start vitrine-start.service && kill -KILL {DAEMON}")
    expect_login(film)


def test_a_lottie_logo_plays_its_intro_loop_and_outro(power_on):
    def square(frame, hue):
        """Where the logo's square starts, if just these channels are lit there. A prompt may dim it."""
        row = [frame.getpixel((x, 100)) for x in range(frame.width)]
        return next((x for x, pixel in enumerate(row) if [level > 0 for level in pixel] == hue), None)

    def sees_loop_move(frame):
        places.add(square(frame, [False, True, False]))
        return len(places - {None}) >= 4

    guest, film = power_on("animated")
    places: set[int | None] = set()
    film.until("intro", lambda frame: square(frame, [True, True, False]))
    film.until("loop-in-the-initramfs", sees_loop_move)
    enter_password(film, PASSWORD, "password")
    guest.wait_for_shell()
    places.clear()
    film.until("loop-in-the-real-root", sees_loop_move)
    film.until("outro", lambda frame: square(frame, [True, False, True]))
    expect_login(film)


def test_a_broken_scene(power_on):
    guest, film = power_on("initramfs-tools", "vitrine.scene=/etc/broken.yaml")
    guest.run("until dmesg | grep -q broken.yaml:; do sleep 1; done; until pidof askpass; do sleep 1; done")
    film.until("built-in-prompt", lambda frame: count(frame, (0x1B, 0x1D, 0x26)) > 10_000)
    guest.press(*PASSWORD, "ret")
    guest.wait_for_shell()
    film.save(guest.screenshot(), "built-in-scene")
    expect_login(film)


def test_nosplash(power_on):
    guest, film = power_on("initramfs-tools", "nosplash")
    console_shows(film, "console-prompt", "Please unlock")
    guest.press(*PASSWORD, "ret")
    guest.wait_for_shell()
    expect_login(film)
    assert set(film.cut()) <= {"black", "console"}
