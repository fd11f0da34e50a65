"""Passwords on a real console and keyboard. Each test leaves its screenshots in the guest's folder."""

import struct
import time

import pytest

from displays.screen import RED_CONSOLE, SCENE, guest_fixture, picture
from support.guest import Machine
from support.program import wait_until

SIZE = "800x600"
guest = guest_fixture(Machine("VGA,vgamem_mb=32,xres=800,yres=600", ["bochs"], cmdline=f"vitrine.scene={SCENE}"))


@pytest.fixture(autouse=True)
def names(guest):
    guest.run("for name in plymouthd plymouth; do ln -sf vitrine /usr/bin/$name; done")
    yield
    guest.attempt("plymouth quit")


def start(guest, options=""):
    guest.run(f"plymouthd --mode=boot --attach-to-session --pid-file=/run/plymouth/pid {options} 2>/tmp/log")


def console(guest):
    return guest.run("cat /dev/vcs1")


def ask(guest):
    guest.run(f"{RED_CONSOLE} >/dev/tty1; rm -f /tmp/status")
    guest.run("(plymouth ask-for-password --prompt 'Please unlock disk sda3' >/tmp/answer; echo $? >/tmp/status) &")
    wait_until(lambda: "Please unlock disk sda3:" in console(guest), "the question is asked")


def type_hidden(guest, *keys, total):
    guest.press(*keys)
    wait_until(lambda: console(guest).count("*") == total, "the keys have arrived")


def answer(guest):
    guest.press("ret")
    wait_until(lambda: guest.attempt("cat /tmp/status")[1] == "0", "the client has its answer")
    return guest.run("cat /tmp/answer")


def expect_prompt(screen, name):
    def is_drawn():
        shot = screen.guest.screenshot()
        shot.save(screen.guest.folder / f"{name}.png")
        colors = {color for _, color in shot.getcolors(1 << 24)}
        return {(0x6C, 0x9E, 0xFF), (255, 255, 255)} <= colors  # The field's edge and a dot

    wait_until(is_drawn, "the prompt is on screen")


def test_a_password_is_typed_with_the_consoles_keymap(screen, guest):
    began = time.monotonic()
    start(guest)
    # It returns once its first frame shows, but waits five seconds at the most, which an overloaded host can use up.
    has_given_up = time.monotonic() - began >= 5
    assert has_given_up or guest.screenshot() == picture(SIZE, 0)
    screen.expect(picture(SIZE, 0))
    guest.run("plymouth --has-active-vt; dumpkmap >/tmp/keymap")
    # In busybox's format, a header and then 128 entries a table. The Y key becomes z, as on a German keyboard.
    entry = "".join(f"\\{byte:o}" for byte in struct.pack("<H", 0x0B00 | ord("z")))
    guest.run(f"cp /tmp/keymap /tmp/de; printf '{entry}' | dd of=/tmp/de bs=1 seek={7 + 256 + 2 * 21} conv=notrunc")
    guest.run("loadkmap </tmp/de; plymouth message --text='That password was wrong'")
    ask(guest)
    type_hidden(guest, "shift-a", "y", "left", "f1", "x", "backspace", "1", total=3)
    expect_prompt(screen, "prompt")
    assert answer(guest) == "Az1"
    screen.expect(picture(SIZE, 0))
    guest.run("loadkmap </tmp/keymap")
    assert "Please unlock disk sda3: " in (guest.folder / "kernel.log").read_text(), "the serial console asks too"


def test_esc_shows_the_console_and_returns(screen, guest):
    start(guest)
    ask(guest)
    type_hidden(guest, "a", total=1)
    guest.press("esc")
    screen.expect_red()
    type_hidden(guest, "b", total=2)
    guest.screenshot().save(guest.folder / "console.png")
    guest.press("esc")
    expect_prompt(screen, "returned")
    assert answer(guest) == "ab"
    guest.press("esc")
    screen.expect_red()
    guest.run("plymouth show-splash")
    screen.expect(picture(SIZE, 0))


def test_with_no_display_the_console_asks(screen, guest):
    start(guest, "--kernel-command-line=vitrine.device=absent")
    ask(guest)
    screen.expect_red()
    type_hidden(guest, "o", "k", total=2)
    assert answer(guest) == "ok"


def test_a_hypervisors_console_asks_too(screen, guest):
    active = "/sys/class/tty/console/active"
    guest.run(f"ln -sf ttyS0 /dev/hvc0; echo tty0 hvc0 >/tmp/active; mount --bind /tmp/active {active}")
    start(guest)
    guest.run("plymouth ask-for-password --prompt 'Anyone on hvc0?' >/dev/null &")
    try:
        wait_until(lambda: "Anyone on hvc0?" in (guest.folder / "kernel.log").read_text(), "it is asked there")
    finally:
        guest.run(f"umount {active}")


def test_a_kill_during_a_prompt_leaves_a_working_console(screen, guest):
    # The last close of a terminal would reset its settings by itself, and drop what has been typed.
    guest.run("exec 9</dev/tty1; sleep 600 &")
    start(guest)
    ask(guest)
    type_hidden(guest, "a", total=1)
    expect_prompt(screen, "before-kill")
    guest.run("kill -KILL $(pidof plymouthd)")
    wait_until(lambda: guest.attempt("test -e /run/plymouth/pid")[0], "the pid file has gone")
    screen.expect_red()
    guest.press("h", "x", "backspace", "i", "ret")
    assert guest.run("head -n 1 /dev/tty1; kill $(pidof sleep)") == "hi"
    guest.screenshot().save(guest.folder / "after-kill.png")


@pytest.mark.parametrize("has_password", [False, True])
def test_a_crash_dumps_no_core_once_there_is_a_password(screen, guest, has_password):
    guest.run("echo /tmp/core >/proc/sys/kernel/core_pattern; rm -f /tmp/core*")
    guest.run("ulimit -c unlimited; plymouthd --pid-file=/run/plymouth/pid")
    if has_password:
        ask(guest)
    guest.run("kill -ABRT $(cat /run/plymouth/pid)")
    wait_until(lambda: guest.attempt("test -e /run/plymouth/pid")[0], "the pid file has gone")
    assert ("core" in guest.run("ls /tmp")) != has_password


def test_a_retained_splash_stays_until_it_is_replaced(screen, guest):
    start(guest)
    guest.run(f"{RED_CONSOLE} >/dev/tty1; plymouth quit --retain-splash")
    assert guest.attempt("plymouth --ping || vitrine status || test -e /run/plymouth/pid")[0]
    assert guest.screenshot() == picture(SIZE, 1), "the bar has filled"
    guest.run("pidof plymouthd")
    screen.start_modetest("bochs-drm", SIZE)
    screen.wait_for_exit("plymouthd")


def test_only_root_may_connect(guest):
    start(guest)
    assert guest.attempt("su user -c 'plymouth --ping; echo $?; plymouth quit; echo $?'")[1].split() == ["1", "1"]
    guest.run("plymouth --ping")


def test_in_a_systemd_initrd_it_asks_to_be_spared(guest):
    guest.run("touch /etc/initrd-release")
    start(guest)
    assert guest.run("rm /etc/initrd-release; cat /proc/$(cat /run/plymouth/pid)/cmdline").startswith("@lymouthd")
