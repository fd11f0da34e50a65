"""bochs scans video memory directly, so anything that we or the console write there shows."""

import pytest

from displays.screen import RED_CONSOLE, guest_fixture, picture
from support.guest import Machine
from support.program import wait_until

SIZE = "800x600"
guest = guest_fixture(Machine("VGA,vgamem_mb=32,xres=800,yres=600", ["bochs"]))


def test_the_retro_bar_moves_and_rests(screen):
    screen.expect_retro_bar_to_move_and_rest(SIZE)


@pytest.mark.parametrize("degrees", ["0", "90", "180", "270"])
def test_rotation(screen, degrees):
    screen.show(f"--rotate {degrees} --set progress=0.2")
    screen.guest.run("vitrine set progress=0.7")
    screen.expect(picture(SIZE, 0.7, "--rotate", degrees))


def test_another_mode_with_three_buffers(screen):
    screen.show("--mode 640x480 --buffers 3")
    screen.expect_progress("640x480", 0.5)


def test_one_buffer_on_a_driver_that_has_no_dirtyfb(screen):
    screen.show("--buffers 1")
    screen.expect_progress(SIZE, 0.5)
    assert "setting up again" not in screen.log()


def test_the_legacy_calls(screen, guest):
    # The kernel refuses atomic commits to a program whose name starts with X.
    guest.run("ln -sf vitrine /usr/bin/Xvitrine")
    assert "bochs-drm, legacy, free" in guest.run("Xvitrine outputs")
    screen.show("--mode 640x480", program="Xvitrine")
    screen.expect_progress("640x480", 0.5)
    guest.run("vitrine release; sleep 0.5")
    assert screen.status()["picture_retained"]
    guest.run("vitrine resume")
    screen.expect_progress("640x480", 0.2)
    assert "setting up again" not in screen.log()


def test_messages_and_typing_do_not_bleed_through(screen, guest):
    screen.show("--set progress=0.3")
    screen.expect(picture(SIZE, 0.3))
    guest.press("a", "ret")
    guest.run(f"{RED_CONSOLE} >/dev/tty1; echo '<0>trouble' >/dev/kmsg")
    assert guest.screenshot() == picture(SIZE, 0.3)


def test_a_vt_switch_and_back(screen, guest):
    screen.show("--set progress=0.3")
    screen.expect(picture(SIZE, 0.3))
    guest.run(f"{RED_CONSOLE} >/dev/tty2")
    guest.press("ctrl-alt-f2")
    screen.expect_red()
    guest.run("vitrine set progress=0.8")
    guest.press("ctrl-alt-f1")
    screen.expect(picture(SIZE, 0.8))


def test_a_return_that_is_over_before_we_hear_of_it(screen, guest):
    screen.show("--set progress=0.3")
    screen.expect(picture(SIZE, 0.3))
    guest.run(f"{RED_CONSOLE} >/dev/tty2; chvt 2; kill -STOP $(cat /tmp/pid); chvt 1; chvt 2 &")
    # Signals 50 and 51, which tell of leaving and returning.
    wait_until(lambda: "ShdPnd:\t0006" in guest.run("cat /proc/$(cat /tmp/pid)/status"), "both are pending")
    guest.run("kill -CONT $(cat /tmp/pid)")
    wait_until(lambda: "ShdPnd:\t0000" in guest.run("cat /proc/$(cat /tmp/pid)/status"), "both have been taken")
    state = screen.status()["state"]
    screen.expect_red()
    guest.run("chvt 1")
    assert state == "waiting"
    screen.expect(picture(SIZE, 0.3))


@pytest.mark.parametrize(
    "ending", ["vitrine quit", "kill -TERM $(cat /tmp/pid)", "kill -SEGV $(cat /tmp/pid)", "kill -KILL $(cat /tmp/pid)"]
)
def test_the_console_comes_back(screen, guest, ending):
    screen.show()
    screen.expect(picture(SIZE, 0))
    guest.run(r"printf '\033[44m\033[2J' >/dev/tty1")
    guest.run(ending)
    screen.wait_for_exit()
    screen.expect_console()
    assert ("fatal error: signal 11" in screen.log()) == ("SEGV" in ending)


def test_busybox_killall_spares_the_guardian(screen, guest):
    screen.show()
    screen.expect(picture(SIZE, 0))
    wait_until(lambda: guest.run("busybox pidof vitrine") == guest.run("cat /tmp/pid"), "only the daemon has the name")
    guest.run(r"printf '\033[44m\033[2J' >/dev/tty1")
    guest.run("busybox killall -9 vitrine")
    screen.wait_for_exit()
    screen.expect_console()
    assert "the console has been given back" in screen.log()


def test_release_to_modetest_and_resume(screen, guest):
    screen.show()
    screen.wait_for_state("showing")
    guest.run("vitrine set progress=1 && vitrine release")
    ours = picture(SIZE, 1)
    assert guest.screenshot() == ours
    assert screen.status()["picture_retained"]

    screen.start_modetest("bochs-drm", SIZE)
    wait_until(lambda: guest.screenshot() != ours, "modetest shows")
    wait_until(lambda: not screen.status()["picture_retained"], "our picture is known to be gone")
    assert "/dev/dri" not in guest.run("cat /proc/$(cat /tmp/pid)/maps")
    assert guest.attempt("vitrine resume") == (1, "vitrine: the display is in use by another program")

    guest.run("vitrine set progress=0.4; kill $(pidof modetest)")
    guest.run("vitrine resume")
    screen.expect(picture(SIZE, 0.4))


def test_in_use_is_told_from_no_permission(screen, guest):
    screen.start_modetest("bochs-drm", SIZE)
    wait_until(lambda: "modetest" in guest.run("cat /sys/kernel/debug/dri/0/clients"), "modetest has the display")
    assert "card0: bochs-drm, atomic, in use by another program" in guest.attempt("vitrine outputs")[1]
    status, output = guest.attempt("su user -c 'vitrine show retro --no-wait'")
    assert status == 1 and "card0: passed over: no permission" in output
    screen.show("--set progress=0.5")
    screen.wait_for_state("busy")
    guest.run("kill $(pidof modetest)")
    screen.expect(picture(SIZE, 0.5))


def test_only_root_and_the_chosen_group_may_connect(screen, guest):
    screen.show("--output offscreen --size 64x64")
    status, output = guest.attempt("su user -c 'vitrine status'")
    assert status == 1 and "Permission denied" in output
    guest.run("vitrine quit")
    screen.show("--output offscreen --size 64x64 --group kiosk")
    guest.run("su user -c 'vitrine set progress=1'")


def test_blanking_when_idle(screen, guest):
    screen.show("--blank-after 2")
    screen.wait_for_state("blanked")
    assert guest.run("cat /sys/class/drm/card0-Virtual-1/dpms") == "Off"
    expected = picture(SIZE, 0.5)
    wait_until(lambda: guest.run("vitrine set progress=0.5") or guest.screenshot() == expected, "it has woken")


def test_unbind_and_rebind(screen, guest):
    screen.show("--set progress=0.3")
    screen.expect(picture(SIZE, 0.3))
    driver = "/sys/bus/pci/drivers/bochs-drm"
    address = guest.run(f"basename {driver}/0000:*")
    guest.run(f"vitrine set progress=0.9; echo {address} >{driver}/unbind")
    screen.wait_for_state("waiting")
    guest.run(f"echo {address} >{driver}/bind")
    screen.expect(picture(SIZE, 0.9))
    screen.expect_progress(SIZE, 0.1)
