"""systemd's own password agent and fsckd, calling us as they call Plymouth."""

import socket

import pytest

from support.program import wait_until
from support.sandbox import finish

ASK = "systemd-ask-password --no-tty --timeout=0 Disk"


def start_agent(box):
    (box.folder / "systemd/ask-password").mkdir(parents=True)
    box.plymouthd()
    box.start("exec systemd-tty-ask-password-agent --watch --plymouth")


@pytest.mark.parametrize("key", ["\3", "half\4"], ids=["ctrl-c", "ctrl-d"])
def test_a_cancelled_question_is_asked_again(box, key):
    start_agent(box)
    # The loop stands for systemd-cryptsetup's. Tests/Program/debian_boot has the real one.
    asker = box.start(f'until [ "$({ASK})" = right ]; do :; done')
    box.wait_for_text("Disk: ")
    box.type(key)
    box.wait_for_text("Disk: ", times=2)
    box.type("right\r")
    finish(asker)


def test_with_no_console_the_asker_is_not_left_waiting(box):
    box.configure("scene = boot.yaml\ntty = missing")
    start_agent(box)
    assert box.run(ASK) == b"\3\n"
    wait_until(lambda: "there is no console to ask on" in box.log(), "the cause is logged")


def test_a_disk_check_shows_only_while_it_lasts(box):
    box.plymouthd()
    fsckd = box.start("exec systemd-socket-activate --listen /run/fsck.progress /lib/systemd/systemd-fsckd")
    with socket.socket(socket.AF_UNIX) as fsck:
        wait_until(lambda: fsck.connect_ex(str(box.folder / "fsck.progress")) == 0, "fsckd listens")
        fsck.sendall(b"1 50 100 /dev/sda1\n")
        wait_until(lambda: "on 1 disk" in box.value("message"), "the check shows")
        assert box.value("fsck") == "35.0%"
    box.wait_for_value("message", "Own")
    box.run("plymouth display-message --text=Later")
    assert (box.value("message"), fsckd.poll()) == ("Later", None)
    fsckd.terminate()
    fsckd.wait()
    assert box.value("message") == "Later"
