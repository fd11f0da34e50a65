"""A driver that stops answering, with real threads and a real console. This virtio-gpu gets its frames by DirtyFB."""

from pathlib import Path

import pytest

from displays.screen import SCENE, picture
from support import debian
from support.guest import Machine, boot
from support.program import wait_until

SIZE = "800x600"
STALLS = {
    "a frame": "vitrine set progress=0.5",
    "a probe": "echo change >/sys/class/drm/card0/uevent",
}


@pytest.fixture(scope="module")
def guest(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stuck_driver")
    debian.run("gcc", "-shared", "-fPIC", "-o", folder / "stall.so", Path(__file__).with_name("stall_driver.c"))
    machine = Machine("virtio-gpu-pci,xres=800,yres=600", ["virtio_pci", "virtio_gpu"])
    with boot(machine, folder, {str(SCENE): SCENE, "/stall.so": folder / "stall.so"}) as started:
        started.run("load-modules")
        yield started


@pytest.fixture(params=STALLS)
def stuck(request, screen, guest):
    screen.show(program="LD_PRELOAD=/stall.so vitrine")
    screen.expect(picture(SIZE, 0))
    guest.run(f"touch /tmp/stall; {STALLS[request.param]}")
    wait_until(lambda: guest.attempt("readlink /tmp/stalled")[0] == 0, "the driver is stuck")
    yield
    guest.run("rm -f /tmp/stall /tmp/stalled")


@pytest.mark.usefixtures("stuck")
def test_commands_are_served_and_the_screen_catches_up(screen, guest):
    guest.run("vitrine set progress=0.9")
    assert screen.status()["state"] == "showing"
    guest.run("rm /tmp/stall")
    screen.expect(picture(SIZE, 0.9))


@pytest.mark.usefixtures("stuck")
@pytest.mark.parametrize("ending", ["vitrine quit", "kill -TERM $(cat /tmp/pid)"])
def test_the_daemon_ends_and_the_console_comes_back(screen, guest, ending):
    guest.run(ending)
    screen.wait_for_exit()
    screen.expect_console()
