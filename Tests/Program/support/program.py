"""The program under test, on the host."""

import io
import os
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

from PIL import Image

from support import debian

BINARY = Path(os.environ["VITRINE_BINARY"])

PATIENCE = 60
"""Seconds to wait for anything. Only a failing test ever waits this long."""


def vitrine(*arguments: str | Path, stdin: bytes = b"", status: int = 0) -> subprocess.CompletedProcess[bytes]:
    """Run the program, and check its exit status."""
    done = subprocess.run([BINARY, *arguments], input=stdin, capture_output=True, timeout=PATIENCE, check=False)
    assert done.returncode == status, f"vitrine {arguments} ended with {done.returncode}: {done.stderr.decode()}"
    return done


def build_package(folder: Path, *options: str, binary: Path | None = BINARY) -> Path:
    """Return what tools/package makes of a program, or with None of one that it builds."""
    tool = Path(__file__).parents[3] / "tools/package"
    return Path(debian.run("env", f"VITRINE_BINARY={binary or ''}", tool, *options, folder).splitlines()[-1])


def decode(png: bytes) -> Image.Image:
    """Return only the pixels, so that == compares nothing else."""
    picture = Image.open(io.BytesIO(png)).convert("RGB")
    picture.info.clear()
    return picture


def render(*arguments: str | Path) -> Image.Image:
    """Return what `vitrine render` draws."""
    return decode(vitrine("render", *arguments, "-o", "-").stdout)


def wait_until(condition: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, f"gave up waiting until {what}"
        time.sleep(0.05)
