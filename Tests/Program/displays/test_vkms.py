"""vkms has a real vblank, and gives a checksum of every frame that it scans out.

Here the guest's clock races ahead whenever the guest is idle, so each measurement is one line of shell.
"""

import itertools
import re
import zlib

from PIL import Image

from displays.screen import guest_fixture, picture
from support.guest import Machine

SIZE = "640x480"
TRACING = "/sys/kernel/tracing"
guest = guest_fixture(Machine(None, ["vkms"], cmdline=f"video={SIZE}", counts_instructions=True))


def checksum(image):
    """What vkms reports: the raw CRC-32 of the pixels as 16-bit alpha, red, green and blue."""
    argb = Image.merge("RGBA", (Image.new("L", image.size, 255), *image.split())).tobytes()
    wide = bytearray(2 * len(argb))
    wide[0::2] = wide[1::2] = argb
    return f"0x{zlib.crc32(wide, 0xFFFFFFFF) ^ 0xFFFFFFFF:08x}"


def flips_during(guest, command):
    """Return the vblank count of each flip event that the kernel delivers meanwhile."""
    guest.run(f"echo 1 >{TRACING}/events/drm/drm_vblank_event_delivered/enable")
    trace = guest.run(f"echo >{TRACING}/trace; {command}; cat {TRACING}/trace")
    return [int(count) for count in re.findall(r"seq=(\d+)", trace)]


def test_one_flip_for_each_vblank_while_moving_and_none_while_still(screen, guest):
    screen.show()
    screen.wait_for_state("showing")
    flips = flips_during(guest, "vitrine set progress=1; sleep 3")
    assert len(flips) > 10
    assert flips == list(range(flips[0], flips[-1] + 1))
    output = screen.status()["outputs"][0]
    assert output["vblank"] and output["frames_missed"] == 0

    switches = "grep ctxt /proc/$(cat /tmp/pid)/task/*/status"
    assert (
        flips_during(guest, f'sleep 1; before=$({switches}); sleep 5; [ "$before" = "$({switches})" ] || exit 1') == []
    )


def test_a_frame_rate_limit_takes_every_third_vblank(screen, guest):
    screen.show("--fps 20")
    screen.wait_for_state("showing")
    flips = flips_during(guest, "vitrine set progress=1; sleep 3")
    # The first two events are what shows that the vblank is real.
    assert {later - earlier for earlier, later in itertools.pairwise(flips[2:])} == {3}


def test_no_other_frame_comes_between_ours_and_modetests(screen, guest):
    screen.show("--set progress=0.6")
    screen.wait_for_state("showing")
    crc = "/sys/kernel/debug/dri/0/crtc-0/crc"
    frames = guest.run(
        f"echo auto >{crc}/control; cat {crc}/data >/tmp/frames & sleep 0.1; vitrine quit --retain; sleep 0.1; "
        f"sleep 2 | modetest -M vkms -s Virtual-1:{SIZE} >/dev/null 2>&1 & sleep 0.4; "
        "kill $(pidof cat); cat /tmp/frames"
    ).split()[1::2]
    runs = [value for value, _ in itertools.groupby(frames)]
    assert runs[0] == checksum(picture(SIZE, 0.6))
    assert len(runs) == 2 and runs[1] != checksum(Image.new("RGB", (640, 480)))
    screen.wait_for_exit()
