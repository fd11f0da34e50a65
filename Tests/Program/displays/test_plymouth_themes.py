"""Debian's own themes, under the real Plymouth and under Vitrine, on the same kind of screen."""

import shutil

import numpy as np
import pytest

from support import real_plymouth
from support.guest import Machine, boot
from support.program import render, wait_until

pytestmark = pytest.mark.full

MACHINE = Machine(
    "VGA,vgamem_mb=32,xres=800,yres=600",
    ["bochs"],
    cmdline="splash plymouth.ignore-udev plymouth.ignore-serial-consoles",
)


def distance(first, second):
    return np.abs(np.asarray(first, int) - np.asarray(second, int))


# Plymouth dithers a gradient with noise of its own, and spinfinity has one.
@pytest.mark.parametrize(("theme", "frame_count", "tolerance"), [("spinner", 30, 2), ("spinfinity", 34, 4)])
def test_a_theme_looks_as_it_does_under_plymouth(tmp_path, theme, frame_count, tolerance):
    installed = f"/usr/share/plymouth/themes/{theme}"
    logo = real_plymouth.unpacked() / "usr/share/plymouth/debian-logo.png"
    folder = shutil.copytree(real_plymouth.unpacked() / installed[1:], tmp_path / theme)
    shutil.copy(logo, folder / "watermark.png")
    # Each time lies in the middle of one of the throbber's frames, which take two seconds together.
    times = [(frame + 0.5) * 2 / frame_count for frame in range(frame_count)]
    ours = [render(folder / f"{theme}.plymouth", "--size", "800x600", "--at", str(time)) for time in times]

    matched = set()
    with boot(MACHINE, tmp_path, real_plymouth.files_for(theme) | {f"{installed}/watermark.png": logo}) as guest:
        guest.run("load-modules && mkdir -p /run/plymouth && /usr/sbin/plymouthd --mode=boot")
        guest.run("plymouth pause-progress && plymouth show-splash")

        def has_matched_several():
            theirs = guest.screenshot()
            theirs.save(tmp_path / "plymouth.png")
            # The bottom rows hold a bar, which Plymouth has already moved by its own estimate.
            errors = [distance(frame, theirs)[:584].max() for frame in ours]
            if min(errors) <= tolerance:
                matched.add(errors.index(min(errors)))
            return len(matched) >= 5

        wait_until(has_matched_several, "five of Plymouth's frames have each equalled one of ours")
