"""The program that tools/build-arm64 makes, under qemu-aarch64. This says nothing about its speed."""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
from PIL import Image

from support.program import PATIENCE, decode, render, vitrine, wait_until

ARM64 = Path(os.environ["VITRINE_ARM64_BINARY"])
# The Cortex-A53 has only the first version of the instruction set.
EMULATED = ("qemu-aarch64", "-cpu", "cortex-a53", "-L", ARM64.parent / "sysroot", ARM64)
THEMES = sorted(path.stem for path in (Path(__file__).parents[3] / "kiosk/themes").glob("*.yaml"))
SCREENS = [
    ("--size", "1280x720", "--set", "progress=0.6", "--set", "message=Wäg שלום", "--at", "0.37"),
    ("--size", "333x487", "--set", "state=failed", "--at", "2.1", "--rotate", "90", "--format", "rgb565"),
]


def emulated(*arguments: str | Path) -> bytes:
    return subprocess.check_output((*EMULATED, *arguments), timeout=PATIENCE)


def functions(*files: str | Path) -> list[str]:
    """Return the instructions of each function."""
    objdump = Path(shutil.which("swift") or "").resolve().with_name("llvm-objdump")
    listing = subprocess.check_output((objdump, "-d", "--no-show-raw-insn", *files), text=True)
    return re.findall(r"^\w+ <.+>:\n((?:.+\n)+)", listing, re.MULTILINE)


@pytest.mark.parametrize("screen", SCREENS, ids=("upright", "turned"))
@pytest.mark.parametrize("theme", THEMES)
def test_a_theme_has_the_same_pixels_as_on_this_processor(theme, screen):
    picture = decode(emulated("render", theme, *screen, "-o", "-"))
    assert picture.getcolors(4) is None, "it is blank"
    assert picture == render(theme, *screen)


@pytest.mark.parametrize(("name", "mode", "profile"), [("a.webp", "RGB", "a98"), ("a.jpg", "CMYK", "default_cmyk")])
def test_a_picture_with_a_profile_has_the_same_pixels(name, mode, profile, tmp_path):
    """Little CMS makes its tables with floating point."""
    bands = [Image.linear_gradient("L"), Image.radial_gradient("L"), Image.linear_gradient("L").rotate(90)]
    data = Path(f"/usr/share/color/icc/ghostscript/{profile}.icc").read_bytes()
    Image.merge("RGB", bands).convert(mode).save(tmp_path / name, icc_profile=data)
    arguments = (tmp_path / name, "--size", "256x256")
    assert decode(emulated("render", *arguments, "-o", "-")) == render(*arguments)


def test_the_daemon_serves_a_client_of_this_processor(monkeypatch):
    """This takes the flags and structures that differ between the two kernels, such as O_DIRECTORY and stat."""
    with tempfile.TemporaryDirectory() as folder:
        socket = Path(folder, "socket")
        monkeypatch.setenv("VITRINE_SOCKET", str(socket))
        with subprocess.Popen((*EMULATED, "show", "retro", "--output", "offscreen", "--size", "320x240")) as daemon:
            try:
                wait_until(socket.exists, "the daemon listens")
                vitrine("set", "message=Wäg")
                assert "Wäg" in emulated("status").decode()
                assert decode(vitrine("screenshot", "-").stdout).size == (320, 240)
                daemon.terminate()
                assert daemon.wait(PATIENCE) == 0
            finally:
                daemon.kill()


def test_the_kernels_are_neon():
    # The program has no names for them, so this reads the module that it was linked from.
    module = functions(*ARM64.parent.glob("*/release/VitrineKernelsBase.build/*.o"))
    kernels = [code for code in module if code.count("\n") > 200]
    assert len(kernels) >= 8
    for code in kernels:
        assert len(re.findall(r"\tv\d+\.(?:16b|8h|4s|2d)", code)) > code.count("\n") / 3


def test_nothing_fuses_a_multiplication_and_an_addition():
    """That rounds once where x86-64 rounds twice, which can move a pixel."""
    code = "".join(functions(f"{ARM64}.debug"))
    assert "\tfmul\t" in code
    assert not re.findall(r".*\tf(?:n?madd|n?msub|ml[as])\t.*", code)
