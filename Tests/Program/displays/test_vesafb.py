"""A 16-bit framebuffer that the console draws into as well, mounted sideways."""

from displays.screen import RED_CONSOLE, guest_fixture, picture
from support.guest import Machine

guest = guest_fixture(Machine("VGA", cmdline="vga=0x314 fbcon=rotate:1"))


def test_rgb565_turned_like_the_console_and_safe_from_it(screen, guest):
    def expect(progress):
        screen.expect(picture("800x600", progress, "--format", "rgb565", "--rotate", "90"), bits=(5, 6, 5))

    screen.show()
    expect(0)
    guest.run(f"{RED_CONSOLE} >/dev/tty1; vitrine set progress=0.5")
    expect(0.5)
    guest.run(f"{RED_CONSOLE} >/dev/tty2; chvt 2")
    screen.expect_red()
    guest.run("chvt 1")
    expect(0.5)
    guest.run("vitrine quit")
    screen.expect_red()
