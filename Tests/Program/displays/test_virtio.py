"""virtio-gpu with two outputs. With no window on the host, the second is unplugged unless it is forced on."""

from displays.screen import guest_fixture, picture
from support.guest import Machine
from support.program import wait_until

FIRST, SECOND = "800x600", "1024x768"
guest = guest_fixture(
    Machine(
        "virtio-gpu-pci,max_outputs=2,xres=800,yres=600",
        ["virtio_pci", "virtio_gpu"],
        cmdline="video=Virtual-2:1024x768e",
    ),
    loads_driver=False,
)


def test_a_late_driver(screen, guest):
    screen.show()
    guest.run("vitrine set progress=0.4")
    assert screen.status()["state"] == "waiting"
    guest.run("load-modules")
    screen.expect(picture(FIRST, 0.4))


def test_the_retro_bar_moves_and_rests(screen):
    screen.expect_retro_bar_to_move_and_rest(FIRST)


def test_two_buffers_are_flipped(screen):
    screen.show("--buffers 2")
    screen.expect_progress(FIRST, 0.8)
    screen.expect_progress(FIRST, 0.3)
    assert "setting up again" not in screen.log()


def test_two_outputs_of_different_sizes(screen, guest):
    screen.show(f"--mode Virtual-2={SECOND} --rotate Virtual-2=90")
    screen.expect_progress(FIRST, 0.6)
    screen.expect(picture(SECOND, 0.6, "--rotate", "90"), head=1)
    assert [output["name"] for output in screen.status()["outputs"]] == ["Virtual-1", "Virtual-2"]


def test_hotplug(screen, guest):
    screen.show(f"--mode Virtual-2={SECOND}")
    screen.expect(picture(SECOND, 0), head=1)
    screen.hotplug("Virtual-2", "off")
    wait_until(lambda: len(screen.status()["outputs"]) == 1, "the second output has gone")
    screen.expect_progress(FIRST, 0.7)
    screen.hotplug("Virtual-1", "off")
    screen.wait_for_state("waiting")
    guest.run("vitrine set progress=0.2")
    screen.hotplug("Virtual-2", "on")
    screen.expect(picture(SECOND, 0.2), head=1)
    screen.hotplug("Virtual-1", "detect")
    screen.expect(picture(FIRST, 0.2))


def test_a_forced_connector_with_an_odd_width(screen):
    screen.hotplug("Virtual-2", "off")
    screen.show("--force-connector Virtual-2 --mode Virtual-2=377x960 --set progress=0.5")
    screen.expect(picture("377x960", 0.5), head=1)


def test_outputs_lists_the_device(guest):
    lines = guest.run("vitrine outputs").splitlines()
    assert lines[0] == "/dev/dri/card0: virtio_gpu, atomic, free"
    assert lines[1].startswith("  Virtual-1: connected")
    assert lines[2] == "    formats: xrgb8888"
    assert lines[3].startswith("    modes: 800x600@75 (preferred)")
