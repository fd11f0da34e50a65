"""ARM's kernels hold pixels in a layout of their own, and write the same bytes as this processor's."""

import subprocess
from collections import Counter
from pathlib import Path

import pytest

from support import debian
from support.arm import ARCHITECTURES

BUILD = Path(__file__).parents[3] / "tools/build"


def digests(*options: str) -> list[str]:
    """A line for each job of Tests/KernelDigests: the kernel, the seed and a digest."""
    program = subprocess.check_output([BUILD, "--module", "KernelDigests", *options], text=True).splitlines()[-1]
    return debian.run(Path(program).with_name("run")).splitlines()


def test_seeded_jobs_give_the_same_bytes():
    expected = digests()
    different_results = Counter(kernel for kernel, _ in {tuple(line.split()[::2]) for line in expected})
    assert min(different_results.values()) > 1000
    for arch in ARCHITECTURES:
        differing = [ours for ours, theirs in zip(digests("--arch", arch), expected, strict=True) if ours != theirs]
        if differing:
            pytest.fail(f"{len(differing)} jobs differ on {arch}, from {differing[0]}")
