"""The steps of a kiosk's unit on a real console. Tests/Program/debian_boot has them under systemd and compositors."""

from pathlib import Path

import pytest

from displays.screen import RED_CONSOLE
from support import debian
from support.guest import Machine, boot
from support.program import wait_until

HERE = Path(__file__).parent
BOOTING, READY, FAILED = (0, 0, 255), (0, 255, 0), (255, 0, 255)
DAEMON = "$(cat /run/plymouth/pid)"
BIND = "$(dirname $(grep -l frame /sys/class/vtconsole/*/name))/bind"
SYSTEMCTL = b'#!/bin/sh\necho "$@" >>/tmp/systemctl\n'


@pytest.fixture(scope="module")
def guest(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hand_over")
    debian.run("gcc", "-o", folder / "reset-terminal", HERE / "reset_terminal.c")
    files = {
        "/states.yaml": HERE / "states.yaml",
        "/usr/bin/reset-terminal": folder / "reset-terminal",
        "/usr/bin/systemctl": SYSTEMCTL,
    }
    with boot(Machine("VGA,vgamem_mb=32,xres=800,yres=600", ["bochs"]), folder, files) as started:
        started.run("load-modules; for name in plymouthd plymouth; do ln -sf vitrine /usr/bin/$name; done")
        yield started


@pytest.fixture(autouse=True)
def clean_up(screen, guest):
    yield
    guest.attempt("kill $(pidof modetest sleep); plymouth quit; rm -f /tmp/systemctl; chvt 1")
    screen.wait_for_exit("plymouthd")


def expect(guest, color):
    wait_until(lambda: guest.screenshot().getcolors(2) == [(800 * 600, color)], f"the screen is {color}")


def start_daemon(guest, timeout=0):
    guest.run(f"for terminal in 1 2; do {RED_CONSOLE} >/dev/tty$terminal; done")
    settings = f"vitrine.scene=/states.yaml vitrine.hand-over-timeout={timeout}"
    guest.run(f"plymouthd --pid-file=/run/plymouth/pid --kernel-command-line='{settings}' 2>/tmp/log")
    expect(guest, BOOTING)


def start_unit(guest, timeout=0):
    start_daemon(guest, timeout)
    guest.run("vitrine hand-over prepare kiosk && reset-terminal && vitrine hand-over start kiosk && reset-terminal")


def fail_unit(guest):
    guest.run("reset-terminal && SERVICE_RESULT=signal vitrine hand-over stop kiosk && reset-terminal")
    assert guest.screenshot().getcolors(2) == [(800 * 600, FAILED)]


def start_application(screen):
    screen.start_modetest("bochs-drm", "800x600")
    wait_until(lambda: screen.status()["values"]["state"] == "ready", "the application has drawn")


def is_console_bound(guest):
    return guest.run(f"cat {BIND}") == "1"


def test_status_knows_that_the_console_is_over_the_picture(screen, guest):
    start_daemon(guest)
    guest.run("reset-terminal")
    screen.expect_red()
    screen.wait_for_state("busy")
    guest.run("vitrine resume")
    expect(guest, BOOTING)
    assert screen.status()["state"] == "showing"


@pytest.mark.parametrize(
    "ending",
    [
        "vitrine quit",
        "plymouth quit",
        "plymouth hide-splash",
        f"kill -TERM {DAEMON}",
        f"kill -SEGV {DAEMON}",
        f"kill -KILL {DAEMON}",
        "kill -KILL $(pidof @guard); kill -KILL $(pidof plymouthd); sleep 1; plymouth --wait quit",
    ],
)
def test_the_hidden_console_comes_back(screen, guest, ending):
    start_unit(guest)
    fail_unit(guest)
    assert not is_console_bound(guest)
    guest.run(ending)
    screen.expect_console()


def test_a_kill_gives_the_console_back_behind_the_application(screen, guest):
    start_unit(guest)
    start_application(screen)
    application = guest.screenshot()
    guest.run(f"kill -KILL {DAEMON}")
    wait_until(lambda: is_console_bound(guest), "the console is bound")
    assert guest.screenshot() == application
    guest.run("kill $(pidof modetest)")
    screen.expect_console()


def test_a_console_that_someone_else_has_unbound_stays_so(guest):
    guest.run(f"echo 0 >{BIND}")
    start_unit(guest)
    guest.run("vitrine quit")
    is_bound = is_console_bound(guest)
    guest.run("echo 0 >$(dirname $(grep -l dummy /sys/class/vtconsole/*/name))/bind")
    assert not is_bound


def test_esc_on_the_failure_screen(screen, guest):
    start_unit(guest)
    fail_unit(guest)
    wait_until(lambda: guest.attempt("plymouth --has-active-vt")[0] == 0, "keys are read again")
    guest.press("esc")
    screen.expect_console()
    guest.press("esc")
    expect(guest, FAILED)
    wait_until(lambda: not is_console_bound(guest), "the console is hidden again")


def test_a_question_while_the_display_is_released(screen, guest):
    start_unit(guest)
    guest.run("plymouth ask-question --prompt=Name >/tmp/answer &")
    screen.expect_console()
    guest.press("a", "ret")
    wait_until(lambda: guest.run("cat /tmp/answer") == "a", "the client has its answer")
    wait_until(lambda: not is_console_bound(guest), "the console is hidden again")


def test_someone_on_another_terminal_keeps_it_when_the_application_stops(screen, guest):
    start_unit(guest)
    start_application(screen)
    guest.press("ctrl-alt-f2")
    screen.expect_console()
    guest.run("kill $(pidof modetest); SERVICE_RESULT=signal vitrine hand-over stop kiosk")
    assert screen.status()["state"] == "released"
    screen.expect_console()
    guest.press("ctrl-alt-f1")
    expect(guest, FAILED)

    guest.run("reset-terminal")
    guest.press("ctrl-alt-f2")
    screen.expect_console()
    assert screen.status()["state"] != "showing"


def test_an_application_that_is_late_is_reported_and_may_still_draw(screen, guest):
    start_unit(guest, timeout=1)
    expect(guest, FAILED)
    screen.wait_for_state("released")
    start_application(screen)
    assert "kill" not in guest.run("cat /tmp/systemctl")


def test_an_application_that_holds_the_display_and_draws_nothing_is_killed(guest):
    start_unit(guest, timeout=3)
    guest.run("/bin/sleep 999 <>/dev/dri/card0 &")
    wait_until(lambda: "kill --signal=KILL kiosk.service" in guest.run("cat /tmp/systemctl"), "systemd is asked")
    guest.run("kill $(pidof sleep)")
    fail_unit(guest)
