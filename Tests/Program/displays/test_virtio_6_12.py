"""virtio-gpu on Linux 6.12, which has damage clips and CLOSEFB, with a panel that is mounted sideways."""

from displays.screen import guest_fixture, picture
from support.debian import LINUX_6_12
from support.guest import Machine

SIZE = "800x600"
guest = guest_fixture(
    Machine(
        "virtio-gpu-pci,xres=800,yres=600",
        ["virtio_pci", "virtio_gpu"],
        LINUX_6_12,
        "video=Virtual-1:panel_orientation=right_side_up",
    )
)


def test_the_panels_orientation(screen, guest):
    assert "needs turning 90 degrees" in guest.run("vitrine outputs")
    screen.show()
    guest.run("vitrine set progress=0.7")
    screen.expect(picture(SIZE, 0.7, "--rotate", "90"))


def test_closefb_keeps_the_picture_for_a_program_that_has_not_drawn_yet(screen, guest):
    screen.show("--rotate 0 --set progress=0.4")
    screen.expect(picture(SIZE, 0.4))
    guest.run("vitrine release; exec 9<>/dev/dri/card0; sleep 600 & vitrine quit")
    screen.wait_for_exit()
    shown = guest.screenshot()
    guest.run("kill $(pidof sleep)")
    assert shown == picture(SIZE, 0.4)
