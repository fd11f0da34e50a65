"""The ARM programs on Debian's ARM kernels."""

import pytest

from displays.screen import SCENE, Screen, picture
from support import arm, board
from support.program import render, wait_until

SIZE = "800x480"
BOARDS = [
    pytest.param(arm.VIRT_64, id="arm64"),
    pytest.param(arm.VIRT_32, id="armhf"),
    pytest.param(arm.RASPBERRY_PI_3, id="raspberry-pi-3", marks=pytest.mark.full),
    pytest.param(arm.VEXPRESS, id="vexpress", marks=pytest.mark.full),
    # A 64-bit kernel gives buffers offsets that do not fit 32 bits. Raspberry Pi OS runs like this.
    pytest.param("armhf", id="armhf-on-arm64", marks=pytest.mark.full),
]


@pytest.fixture(scope="module", params=BOARDS)
def running(request, tmp_path_factory):
    model, arch = (arm.VIRT_64, request.param) if request.param == "armhf" else (request.param, request.param.arch)
    folder = tmp_path_factory.mktemp("board")
    with board.boot(model, folder, board.program(arch) | {str(SCENE): SCENE}) as guest:
        guest.run("for name in plymouthd plymouth; do ln -s vitrine /usr/bin/$name; done")
        yield model, guest


@pytest.fixture
def screen(running):
    screen = Screen(running[1])
    yield screen
    print(screen.guest.attempt("cat /tmp/log")[1])  # pytest shows it if the test has failed
    screen.guest.attempt("plymouth quit")
    screen.stop()


def format_of(model):
    return ("--format", "rgb565" if model.bits == (5, 6, 5) else "xrgb8888")


def test_a_theme_is_on_screen_as_this_processor_renders_it(running, screen):
    model, guest = running
    screen.show(scene="retro")
    guest.run("vitrine set progress=0.6 message='Wäg שלום'")
    # Three seconds in, the shimmer is in its pause.
    values = ("--set", "progress=0.6", "--set", "message=Wäg שלום", "--at", "3")
    screen.expect(render("retro", "--size", SIZE, *values, *format_of(model)), bits=model.bits)
    guest.screenshot().save(guest.folder / "retro.png")


def test_plymouths_protocol_and_a_password(running, screen):
    model, guest = running
    guest.run(f"echo 'scene = {SCENE}' >/tmp/vitrine.conf")
    guest.run("VITRINE_CONFIG=/tmp/vitrine.conf plymouthd --attach-to-session --pid-file=/run/plymouth/pid 2>/tmp/log")
    guest.run("plymouth --ping && plymouth show-splash && plymouth system-update --progress=40")
    screen.expect(picture(SIZE, 0.4, *format_of(model)), bits=model.bits)
    # The guardian does this by moving its own mappings, whose addresses may have their top bit set.
    wait_until(lambda: guest.attempt("readlink /proc/$(pidof @guard)/exe") == (0, "/"), "the guardian has no file name")
    if "virtio_input" not in model.modules:
        return
    guest.run("(plymouth ask-for-password --prompt Unlock >/tmp/answer; echo $? >/tmp/status) &")
    wait_until(lambda: "Unlock:" in guest.run("cat /dev/vcs1"), "the question is asked")
    guest.press(*"sesame")
    wait_until(lambda: guest.run("cat /dev/vcs1").count("*") == 6, "the keys have arrived")
    guest.screenshot().save(guest.folder / "prompt.png")
    guest.press("ret")
    wait_until(lambda: guest.attempt("cat /tmp/status")[1] == "0", "the client has its answer")
    assert guest.run("cat /tmp/answer") == "sesame"


def test_a_date_after_2038(running):
    """This comes last. Debian 12's busybox for armhf has 32-bit time, and can then start a program only by its path."""
    _, guest = running
    guest.run("date -s '2038-01-19 03:14:06'; sleep 3")
    scene = "values: {now: {source: clock, format: '%s %F'}, note: {source: file, path: /tmp/note, staleAfter: 1h}}"
    guest.run(f'echo fresh >/tmp/note; echo "{scene}" >/tmp/clock.yaml')
    guest.run("/usr/bin/vitrine show /tmp/clock.yaml >/tmp/log 2>&1 &")

    def status():
        return guest.attempt("/usr/bin/vitrine status")[1]

    wait_until(lambda: 'note="fresh"' in status() and " 2038-01-19" in status(), "the date and the file are read")
    assert int(status().split('now="')[1].split()[0]) >= 1 << 31
