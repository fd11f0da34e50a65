"""The configuration, psplash's FIFO and systemd."""

import json
import select
import socket
import time
from contextlib import suppress
from pathlib import Path

import pytest

from support.program import PATIENCE, decode, wait_until
from support.sandbox import finish
from support.systemd import Manager


def show(box, options, variables=""):
    daemon = box.start(f"{variables} vitrine show {options}")
    wait_until((box.folder / "vitrine.sock").exists, "the daemon listens")
    box.run("vitrine status")
    return daemon


def test_options_override_the_kernel_which_overrides_the_file(box):
    box.configure(
        "scene = rings\nrotate = 90\nformat = rgb565\nset = message=File\nset = title=File\nfps = x\nsceen = a"
    )
    (box.folder / "cmdline").write_text('vitrine.scene=spinner vitrine.rotate=180 vitrine.set="message=The kernel"')
    daemon = show(box, "--rotate 270 --set title=Option")
    status = json.loads(box.run("vitrine status --json; vitrine quit"))
    assert (status["scene"], status["outputs"][0]["rotation"], status["outputs"][0]["format"]) == (
        "spinner",
        270,
        "rgb565",
    )
    assert (status["values"]["message"], status["values"]["title"]) == ("The kernel", "Option")
    log = daemon.communicate()[1].decode()
    assert "vitrine.conf:9: --fps takes" in log and 'vitrine.conf:10: there is no setting "sceen"' in log


def test_commands_with_no_scene_use_the_configured_one(box):
    box.configure("scene = rings")
    assert decode(box.run("vitrine render -o - --size 64x48")) == decode(
        box.run("vitrine render rings -o - --size 64x48")
    )
    box.configure("scene = missing.yaml")
    box.run("vitrine check", status=1)


def test_a_broken_scene_gives_way_to_the_built_in_one(box):
    (box.folder / "boot.yaml").write_text("vitrine: 1\nsublayers: [{type: nonsense}]")
    box.plymouthd()
    assert b"scene: retro" in box.run("vitrine status; plymouth quit")
    wait_until(lambda: "/run/boot.yaml:2:" in box.log(), "the cause is logged")
    box.run("vitrine show /run/boot.yaml", status=1)


def test_nosplash_leaves_no_daemon(box):
    box.run("plymouthd --pid-file=/run/pid --kernel-command-line='splash nosplash'")
    box.run("plymouth --ping", status=1)
    assert not (box.folder / "pid").exists()


def test_psplash(box):
    daemon = show(box, "--psplash")
    fifo = box.folder / "psplash_fifo"
    for data, message, progress, is_reversed in [
        (b"MSG one two\0PROGRESS 30\0", "one two", "30%", "false"),
        (b"MSG\nNONSENSE\n\nPROGRESS -20", "one two", "20%", "true"),
        (b"".join(b"MSG %d\n" % number for number in range(30_000)) + b"PROGRESS 500\n", "29999", "100%", "false"),
    ]:
        fifo.write_bytes(data)
        box.wait_for_value("progress", progress)
        assert (box.value("message"), box.value("reversed")) == (message, is_reversed)
    fifo.write_bytes(b"QUIT\0")
    finish(daemon)
    assert not fifo.exists()


@pytest.mark.parametrize(
    "ending",
    [
        r"printf 'PROGRESS 100\nQUIT\n' >/run/psplash_fifo",
        "vitrine set progress=1; vitrine quit",
        "plymouth system-update --progress=100; plymouth quit",
    ],
)
def test_the_bar_fills_before_the_daemon_ends(box, ending):
    scene = "values: {progress: {default: 0, duration: 1}}\nsublayers: [{type: bar, value: $progress}]"
    (box.folder / "boot.yaml").write_text(scene)
    daemon = show(box, "--psplash --plymouth --progress none")
    start = time.monotonic()
    box.run(ending)
    finish(daemon)
    assert time.monotonic() - start >= 1


def test_a_daemon_that_is_ending_does_not_take_the_display_back(box):
    scene = "values: {progress: {default: 0, duration: 1.5}}\nsublayers: [{type: bar, value: $progress}]"
    (box.folder / "boot.yaml").write_text(scene)
    daemon = show(box, "--plymouth --progress none")
    box.run("vitrine set progress=1; plymouth quit --retain-splash & sleep 0.3; plymouth show-splash; wait")
    finish(daemon)


def test_a_change_that_would_take_an_hour_does_not_hold_up_the_end(box):
    scene = "values: {progress: {default: 0, duration: 3600}}\nsublayers: [{type: bar, value: $progress}]"
    (box.folder / "boot.yaml").write_text(scene)
    daemon = show(box, "")
    box.run("vitrine set progress=1; vitrine quit")
    finish(daemon)


def test_a_boot_that_follows_a_reboot_starts_afresh(box):
    manager = Manager(box.folder)
    manager.progress = 0.5
    daemon = box.plymouthd()
    box.run("vitrine release; plymouth change-mode --reboot; plymouthd --mode=boot")
    assert (box.value("message"), box.value("state")) == ("Own", "booting")
    assert Path(f"/proc/{daemon}/cmdline").read_text().startswith("plymouthd")
    wait_until(lambda: 0.4 < float(box.value("progress")) < 1, "the bar follows systemd again")


def test_readiness_follows_the_first_frame_and_the_watchdog_is_fed(box):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
        manager.bind(str(box.folder / "notify"))
        manager.settimeout(PATIENCE)
        box.start("NOTIFY_SOCKET=/run/notify WATCHDOG_USEC=200000 vitrine show")
        assert manager.recv(99) == b"READY=1"
        assert json.loads(box.run("vitrine status --json"))["outputs"][0]["frames_shown"] > 0
        assert [manager.recv(99), manager.recv(99)] == [b"WATCHDOG=1"] * 2


def test_readiness_waits_for_room_in_the_managers_queue(box):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
        manager.bind(str(box.folder / "notify"))
        manager.settimeout(PATIENCE)
        with suppress(BlockingIOError):
            while True:
                with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as other:
                    other.sendto(b"STATUS=busy", socket.MSG_DONTWAIT, str(box.folder / "notify"))
        show(box, "", "NOTIFY_SOCKET=/run/notify")
        box.run("vitrine set progress=1; vitrine status")
        while (message := manager.recv(99)) == b"STATUS=busy":
            pass
        assert message == b"READY=1"


@pytest.mark.parametrize(("watched", "is_fed"), [("$$", True), ("1000000", False)])
def test_only_our_own_watchdog_is_fed(box, watched, is_fed):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
        manager.bind(str(box.folder / "notify"))
        manager.settimeout(PATIENCE)
        box.start(f"NOTIFY_SOCKET=/run/notify WATCHDOG_USEC=20000 WATCHDOG_PID={watched} exec vitrine show")
        assert manager.recv(99) == b"READY=1"
        assert bool(select.select([manager], [], [], PATIENCE if is_fed else 0.3)[0]) == is_fed


def test_the_bar_follows_systemd(box):
    seen = [0.0]

    def progress():
        seen.append(float(box.value("progress")))
        return seen[-1]

    box.plymouthd()
    manager = Manager(box.folder)
    manager.progress = 1.0  # No job has been installed yet
    wait_until(lambda: manager.answers >= 3, "systemd has been asked")
    assert progress() < 0.4
    manager.hang_up()
    manager.progress = 0.7
    wait_until(lambda: progress() > 0.66, "the bar has followed")
    manager.progress = 0.2
    wait_until(lambda: progress() > 0.7, "the bar has crept on")
    assert seen == sorted(seen) and seen[-1] < 0.9
    box.run("vitrine release")
    assert (box.value("progress"), box.value("state")) == ("1", "ready")


@pytest.mark.full
def test_a_boot_is_stalled_after_45_seconds_until_it_moves_again(box):
    manager = Manager(box.folder)
    manager.progress = 0.4
    box.plymouthd()
    time.sleep(43)
    assert box.value("state") == "booting"
    box.wait_for_value("state", "stalled")
    manager.progress = 0.6
    box.wait_for_value("state", "booting")


def test_the_bar_fills_when_systemd_has_finished(box):
    manager = Manager(box.folder)
    manager.progress, manager.finish_time = 1.0, 12345
    box.plymouthd()
    box.wait_for_value("progress", "1")


def test_an_initrds_systemd_fills_only_the_start_even_after_the_new_root(box):
    manager = Manager(box.folder)
    (box.folder / "sysroot").mkdir()
    box.run("mount -t tmpfs etc /etc && touch /etc/initrd-release")
    box.plymouthd()
    wait_until(lambda: manager.answers, "systemd has been asked")
    box.run("plymouth --newroot=/run/sysroot")
    manager.progress = 0.95
    wait_until(lambda: float(box.value("progress")) > 0.27, "the bar has followed")
    assert float(box.value("progress")) < 0.5


def test_a_value_that_was_set_is_left_alone(box):
    box.plymouthd()
    manager = Manager(box.folder)
    manager.progress = 0.9
    box.run("vitrine set progress=0.25")
    wait_until(lambda: manager.answers >= 3, "systemd has been asked")
    box.run("vitrine release")
    assert box.value("progress") == "0.25"


def test_a_scene_that_comes_later_gets_the_boots_values_and_its_bar_moves(box):
    whole = (box.folder / "boot.yaml").read_text()
    (box.folder / "boot.yaml").write_text("backgroundColor: navy")
    box.plymouthd()
    box.run("plymouth update --status=a.service")
    (box.folder / "boot.yaml").write_text(whole.replace("progress: 0,", "progress: 0.05,"))
    box.run("vitrine reload")
    assert (box.value("mode"), box.value("status")) == ("boot-up", "a.service")
    Manager(box.folder).progress = 0.5
    wait_until(lambda: float(box.value("progress")) > 0.4, "the bar has followed")


def test_a_timeout_brings_up_the_failed_state(box):
    show(box, "--plymouth --timeout 0.5")
    box.wait_for_value("state", "failed")
    box.run("vitrine release")
    assert (box.value("progress"), box.value("state")) == ("0", "failed")
