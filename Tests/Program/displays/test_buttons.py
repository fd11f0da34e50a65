"""The round example's button, pressed on a real kernel's keyboard."""

from pathlib import Path

import pytest

from support.guest import Machine, boot
from support.program import render, wait_until

SCENE = Path(__file__).parents[3] / "kiosk/examples/round.yaml"
READINGS = ["--set=temperature=48", "--set=cpu=23%", "--set=clock=09:41", "--set=date=today"]


@pytest.fixture(scope="module")
def guest(tmp_path_factory):
    machine = Machine("VGA,xres=240,yres=240", ["bochs", "evdev"])
    with boot(machine, tmp_path_factory.mktemp("buttons"), {str(SCENE): SCENE}) as started:
        started.run("load-modules; ln -s vitrine /usr/bin/plymouth")
        yield started


def open_devices(guest):
    """Return the names of the input devices that the daemon has open."""
    nodes = "$(ls -l /proc/$(cat /tmp/pid)/fd | grep -o 'event[0-9]*$')"
    return guest.run(f"for node in {nodes}; do cat /sys/class/input/$node/device/name; done").splitlines()


def start(screen, options=""):
    screen.show(f"{' '.join(READINGS)} {options}", scene=SCENE)
    wait_until(lambda: open_devices(screen.guest), "a device is open")


def expect_page(screen, page):
    output = screen.status()["outputs"][0]
    screen.expect(render(SCENE, "--size", f"{output['width']}x{output['height']}", *READINGS, f"--set=state={page}"))


def test_only_the_scenes_key_turns_the_page(screen, guest):
    start(screen)
    assert open_devices(guest) == ["AT Translated Set 2 keyboard"], "the power button is left alone"
    expect_page(screen, "heat")
    guest.press("a", "ret", "spc")
    expect_page(screen, "load")
    guest.screenshot().save(guest.folder / "load.png")
    guest.press("ret", "ret")
    expect_page(screen, "heat")


def test_a_press_lights_a_blanked_screen(screen, guest):
    start(screen, "--blank-after 2")
    screen.wait_for_state("blanked")
    guest.press("ret")
    screen.wait_for_state("showing")


def test_no_key_is_read_during_a_prompt(screen, guest):
    start(screen, "--plymouth")
    guest.run("plymouth show-splash; rm -f /tmp/answer; plymouth ask-for-password --prompt Unlock >/tmp/answer &")
    wait_until(lambda: "Unlock" in guest.run("cat /dev/vcs1") and not open_devices(guest), "the devices are closed")
    guest.press("a", "ret")
    wait_until(lambda: guest.run("cat /tmp/answer") == "a" and open_devices(guest), "they are open again")
    assert screen.status()["values"]["state"] == "heat"
