"""From OVMF's logo to the `bgrt` theme."""

from displays.screen import guest_fixture
from support.guest import Machine
from support.program import wait_until

# The console is kept off the framebuffer, so that the firmware's picture is still there to be compared.
MACHINE = Machine("VGA,xres=800,yres=600", ["bochs"], uefi=True, cmdline="fbcon=map:9")
guest = guest_fixture(MACHINE, loads_driver=False)


def test_the_logo_does_not_move_by_a_pixel(screen, guest):
    firmware = guest.screenshot()
    firmware.save(guest.folder / "firmware.png")
    x, y = map(int, guest.run("cd /sys/firmware/acpi/bgrt; cat xoffset yoffset").split())
    around_logo = (0, y - 40, 800, 600 - y + 40)
    left, top, right, _ = firmware.crop(around_logo).getbbox()
    assert left >= x and top >= 40 and right - left > 100

    def has_spinner():
        picture = guest.screenshot()
        picture.save(guest.folder / "ours.png")
        assert picture.crop(around_logo) == firmware.crop(around_logo)
        return picture.crop((350, 450, 450, 550)).getbbox()

    assert not has_spinner()
    screen.show(scene="bgrt")
    wait_until(has_spinner, "the spinner is under the logo")

    guest.run("load-modules")
    wait_until(lambda: [each["driver"] for each in screen.status()["outputs"]] == ["bochs-drm"], "the driver is up")
    wait_until(lambda: guest.screenshot().crop((350, 450, 450, 550)).getbbox(), "the scene is back")
    assert has_spinner()
