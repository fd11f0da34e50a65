import zlib
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

from debian_boot.film import RED_CONSOLE, Film
from support import arm, debian
from support.guest import Machine, start
from support.program import BINARY, build_package

HERE = Path(__file__).parent
PASSWORD = "sesame"
BASES = {"encrypted": "make-base", "arm64": "make-arm64-base"}


@contextmanager
def make_image(kind, folder):
    """Fill the folder with a disk of one of make-disk's kinds, its kernel and its initramfs."""
    recipe = HERE / BASES.get(kind, "make-kiosk-base")

    def make_base(scratch):
        debian.run_as_root(recipe, scratch / "base.tar")
        return scratch / "base.tar"

    base = debian.cached(f"debian-{zlib.crc32(recipe.read_bytes())}.tar", make_base)
    options = ("--arch", "arm64") if kind == "arm64" else ()
    package = build_package(folder, *options, binary=arm.binary("arm64") if options else BINARY)
    namespaces = ("unshare", "--mount-proc", "--pid", "--fork")
    debian.run_as_root(*namespaces, HERE / "make-disk", kind, base, package, PASSWORD, folder)
    yield folder
    (folder / "disk").unlink()


@pytest.fixture(scope="session")
def image(tmp_path_factory):
    with make_image("encrypted", tmp_path_factory.mktemp("image")) as folder:
        yield folder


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
