"""A driver that loads after Vitrine has started, so that the console never sets the mode which `video=` asks for."""

from PIL import ImageOps

from displays.screen import guest_fixture, picture
from support.guest import Machine

guest = guest_fixture(Machine("VGA", ["bochs"], cmdline="video=Virtual-1:800x600@60,reflect_x"), loads_driver=False)


def test_the_kernels_mode_and_mirror_are_used(screen, guest):
    screen.show()
    guest.run("load-modules; vitrine set progress=0.4")
    screen.expect(ImageOps.mirror(picture("800x600", 0.4)))
    assert "modes: 1280x800@75 (preferred)" in guest.attempt("vitrine outputs")[1]
