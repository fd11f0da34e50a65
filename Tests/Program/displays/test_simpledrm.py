"""simpledrm on a 16-bit firmware framebuffer. It takes 32-bit frames too, but cuts them down into flat bands."""

from displays.screen import guest_fixture, picture
from support.guest import Machine

# Debian's kernel would give the framebuffer to vesafb, and has a built-in driver with simpledrm's name.
CMDLINE = "vga=0x314 initcall_blacklist=sysfb_init,simplefb_driver_init"
guest = guest_fixture(Machine("VGA", ["simpledrm", "firmware_framebuffer"], cmdline=CMDLINE))


def test_frames_are_dithered_to_the_preferred_depth(screen, guest):
    screen.show()
    guest.run("vitrine set progress=0.5")
    screen.expect(picture("800x600", 0.5, "--format", "rgb565"), bits=(5, 6, 5))
    assert [(each["driver"], each["format"]) for each in screen.status()["outputs"]] == [("simpledrm", "rgb565")]
