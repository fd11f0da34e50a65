import os
import zlib
from contextlib import ExitStack
from pathlib import Path

import pytest

from debian_boot.film import RED_CONSOLE, Film
from support import debian
from support.guest import Machine, start
from support.program import build_package

HERE = Path(__file__).parent
PASSWORD = "sesame"


def run_as_root(*argv):
    debian.run(*(["sudo"] if os.geteuid() else []), *argv)


@pytest.fixture(scope="session")
def image(tmp_path_factory):
    """A folder with the disk, the kernel and an initramfs from each generator."""

    def make_base(scratch):
        run_as_root(HERE / "make-base", scratch / "base.tar")
        return scratch / "base.tar"

    base = debian.cached(f"debian-{zlib.crc32((HERE / 'make-base').read_bytes())}.tar", make_base)
    folder = tmp_path_factory.mktemp("image")
    package = build_package(folder)
    run_as_root("unshare", "--mount", "--pid", "--fork", HERE / "make-disk", base, package, PASSWORD, folder)
    yield folder
    (folder / "disk").unlink()


@pytest.fixture
def power_on(image, tmp_path):
    with ExitStack() as guests:

        def power_on(generator, arguments="", *, has_screen=True):
            cmdline = f"root=/dev/mapper/root ro splash {RED_CONSOLE} {arguments}"
            if has_screen:
                machine = Machine("VGA,vgamem_mb=32,xres=800,yres=600", cmdline=f"console=tty0 {cmdline}")
            else:
                machine = Machine(None, console="ttyS2", cmdline=cmdline)
            guest = guests.enter_context(start(machine, tmp_path, image / "vmlinuz", image / generator, image / "disk"))
            return guest, Film(guest)

        yield power_on
