"""cirrus on Linux 6.12 copies only the clips of a commit into video memory, like a panel on a bus."""

import pytest
from PIL import ImageChops

from displays.screen import guest_fixture, picture
from support.debian import LINUX_6_12
from support.guest import Machine
from support.program import wait_until

SIZE = "800x600"
guest = guest_fixture(Machine("cirrus-vga,vgamem_mb=16", ["cirrus"], LINUX_6_12, f"video={SIZE} iomem=relaxed"))


def test_the_retro_bar_moves_and_rests(screen):
    screen.expect_retro_bar_to_move_and_rest(SIZE, "--format xrgb8888")


@pytest.mark.parametrize("buffers", [1, 2, 3])
def test_commits_are_clipped_and_cover_every_change(screen, guest, buffers):
    screen.show(f"--format xrgb8888 --buffers {buffers}")
    screen.expect_progress(SIZE, 0.8)
    # A mark in video memory, away from the bar, lasts only as long as no commit sends that corner.
    guest.run("devmem $(head -c 18 /sys/class/drm/card0/device/resource) 32 0xFFFFFF")
    guest.run("vitrine set progress=0.3")
    expected = picture(SIZE, 0.3)
    wait_until(
        lambda: ImageChops.difference(guest.screenshot(), expected).getbbox() == (0, 0, 1, 1),
        "only the mark differs",
    )


@pytest.mark.parametrize(("name", "bits"), [("rgb565", (5, 6, 5)), ("rgb888", (8, 8, 8))])
def test_formats(screen, guest, name, bits):
    screen.show(f"--format {name} --rotate 270 --set progress=0.9")
    guest.run("vitrine set progress=0.5")
    screen.expect(picture(SIZE, 0.5, "--format", name, "--rotate", "270"), bits=bits)
    assert screen.status()["outputs"][0]["format"] == name
