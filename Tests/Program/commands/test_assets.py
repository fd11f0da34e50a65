"""Pictures and fonts, where the process's limits and environment matter."""

import subprocess

import pytest
from PIL import Image

from support.program import BINARY, PATIENCE, render


@pytest.mark.parametrize(
    ("name", "side", "options", "cause"),
    [
        ("a.png", 8192, {}, "Not enough memory for 8192x8192 pixels"),
        ("a.jpg", 8192, {}, "Not enough memory for 8192x8192 pixels"),
        # The pixels fit, but not the coefficients too.
        ("a.jpg", 5600, {"progressive": True, "subsampling": 0}, "Not enough memory to decode the JPEG"),
    ],
)
def test_a_picture_that_does_not_fit_in_memory_is_refused(name, side, options, cause, tmp_path):
    Image.new("RGB" if options else "L", (side, side)).save(tmp_path / name, **options)
    command = ["prlimit", f"--as={250 << 20}", str(BINARY), "check", str(tmp_path / name)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE, check=False)
    assert done.returncode == 1 and cause in done.stdout + done.stderr


def test_text_is_always_shaped_by_opentype_rules(monkeypatch):
    arguments = ("retro", "--size", "640x480", "--set", "message=AVATAR office")
    expected = render(*arguments)
    monkeypatch.setenv("HB_SHAPER_LIST", "fallback")
    assert render(*arguments) == expected
