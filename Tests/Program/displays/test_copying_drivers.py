"""Drivers that copy each frame to the screen. They must be sent only what has changed, with no option asked for."""

import re
from dataclasses import dataclass

import pytest

from displays.screen import SCENE, picture
from support.guest import Machine, boot

SIZE = "800x600"
TRACING = "/sys/kernel/tracing"


@dataclass(frozen=True)
class Driver:
    machine: Machine
    probe: str
    """A kprobe on the function that copies, which gives its first row and the one after its last."""
    format: str = "xrgb8888"
    bits: tuple[int, int, int] = (8, 8, 8)


DRIVERS = {
    "qxl": Driver(
        Machine("qxl-vga", ["qxl"], cmdline=f"video={SIZE}"), r"qxl:qxl_image_init top=\0:s32 bottom=$arg8:s32"
    ),
    "cirrus": Driver(
        Machine("cirrus-vga,vgamem_mb=16", ["cirrus"], cmdline=f"video={SIZE}"),
        "drm_kms_helper:drm_fb_memcpy top=+4($arg5):s32 bottom=+12($arg5):s32",
        "rgb565",
        (5, 6, 5),
    ),
    "virtio": Driver(
        Machine("virtio-gpu-pci,xres=800,yres=600", ["virtio_pci", "virtio_gpu"]),
        r"virtio_gpu:virtio_gpu_cmd_transfer_to_host_2d top=\0:s32 bottom=$arg4:s32",
    ),
}


@pytest.fixture(params=DRIVERS)
def driver(request):
    return DRIVERS[request.param]


@pytest.fixture
def guest(driver, tmp_path):
    with boot(driver.machine, tmp_path, {str(SCENE): SCENE}) as started:
        started.run("load-modules")
        yield started


def test_only_the_rows_of_the_bar_are_copied(screen, guest, driver):
    def expect(progress):
        screen.expect(picture(SIZE, progress, "--format", driver.format), bits=driver.bits)

    screen.show()
    expect(0)
    guest.run(f"echo 'p:copy {driver.probe}' >{TRACING}/kprobe_events; echo 1 >{TRACING}/events/kprobes/enable")
    guest.run("vitrine set progress=0.8")
    expect(0.8)
    copies = re.findall(r"top=(\d+) bottom=(\d+)", guest.run(f"cat {TRACING}/trace"))
    # The bar is 40 rows high, and damage comes in tiles of 16.
    assert copies and max(int(bottom) - int(top) for top, bottom in copies) <= 64
