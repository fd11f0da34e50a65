"""Early boot on a PC: only the firmware's framebuffer, until the real driver takes it away."""

from displays.screen import guest_fixture
from support.guest import Machine

SIZE = "800x600"
guest = guest_fixture(Machine("VGA,xres=800,yres=600", ["bochs"], uefi=True), loads_driver=False)


def test_efifb_is_replaced_by_bochs(screen, guest):
    screen.show()
    screen.expect_progress(SIZE, 0.3)
    assert [output["device"] for output in screen.status()["outputs"]] == ["/dev/fb0"]
    guest.run("vitrine set progress=0.6; load-modules")
    screen.expect_progress(SIZE, 0.8)
    assert [output["driver"] for output in screen.status()["outputs"]] == ["bochs-drm"]
    guest.run("vitrine quit")
    screen.expect_console()
