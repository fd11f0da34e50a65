"""The instructions in the ARM programs."""

import re
import shutil
from functools import cache
from pathlib import Path

import pytest

from support import debian
from support.arm import ARCHITECTURES, binary

pytestmark = pytest.mark.parametrize("arch", ARCHITECTURES)
VECTOR = {"arm64": r"\bv\d+\.(?:16b|8b|8h|4h|4s|2d)", "armhf": r"\tv\w+\S*\t.*\b[qd]\d+"}


@cache
def functions(arch: str) -> list[str]:
    """Return the name and the instructions of each function."""
    objdump = Path(shutil.which("swift") or "").resolve().with_name("llvm-objdump")
    return debian.run(objdump, "-d", "--no-show-raw-insn", f"{binary(arch)}.debug").split("\n\n")


def test_the_kernels_are_neon(arch):
    kernels = [code for code in functions(arch) if re.match(r"\w+ <\$e18VitrineKernelsBase", code)]
    lines = "\n".join(kernels).splitlines()
    assert len(lines) > 4000
    assert sum(1 for line in lines if re.search(VECTOR[arch], line)) > len(lines) / 3


def test_nothing_fuses_a_multiplication_and_an_addition(arch):
    """That rounds once where x86-64 rounds twice, which can move a pixel."""
    code = "\n".join(functions(arch))
    assert re.search(r"\t(?:fmul|vmul\.f64)\t", code)
    assert not re.findall(r"\t(?:f(?:n?madd|n?msub|ml[as])\t|vfn?m[as]).*", code)


def test_no_call_has_a_time_or_an_offset_of_32_bits(arch):
    """With 32 bits, each of these has a second form whose name has 64 in it."""
    narrow = {"clock_gettime", "ppoll", "timerfd_settime", "localtime_r", "stat", "lseek", "mmap", "readdir", "statvfs"}
    called = set(re.findall(r" UND (\w+)", debian.run("readelf", "--wide", "--dyn-syms", binary(arch))))
    assert called & narrow == (set() if arch == "armhf" else narrow)
