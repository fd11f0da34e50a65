"""A mount that is slow or never answers, and a daemon that is stuck, hold up neither a prompt nor a boot."""

import os
import signal
import sys
import time

import pytest
from PIL import Image

from support import slow_mount
from support.program import PATIENCE, wait_until
from support.sandbox import finish


class Mount:
    """/run/data in the sandbox. Its files are those of `source`."""

    def __init__(self, box):
        self.source = box.folder / "source"
        self.source.mkdir()
        server = box.start(f"mkdir /run/data && exec {sys.executable} {slow_mount.__file__} /run/data /run/source")
        assert server.stdout.readline() == b"mounted\n", server.stderr.read()

    def stall(self):
        (self.source / ".stall").touch()

    def wait_for_victim(self):
        wait_until((self.source / ".stalled").exists, "something waits for the mount")

    def recover(self):
        (self.source / ".stall").unlink()


@pytest.fixture
def mount(box):
    return Mount(box)


def show(box, scene, options="--plymouth"):
    (box.folder / "boot.yaml").write_text(scene)
    daemon = box.start(f"exec vitrine show {options}")
    wait_until((box.folder / "vitrine.sock").exists, "the daemon listens")
    return daemon


def expect_a_prompt_to_work(box):
    asker = box.start("plymouth ask-for-password --prompt=Disk")
    box.wait_for_text("Disk: ")
    box.type("word\r")
    assert finish(asker) == b"word"


@pytest.mark.parametrize(
    ("source", "reading", "ending"),
    [
        ("disk, path: /run/data", "0.25", "plymouth quit"),
        ("file, path: /run/data/heat", "21500", "vitrine quit"),
        ("temperature, path: /run/data/heat", "21.5", "kill -TERM {}"),
    ],
)
def test_a_source_that_hangs_only_goes_stale(box, mount, source, reading, ending):
    (mount.source / "heat").write_text("21500\n")
    values = f"slow: {{source: {source}, interval: 0.1}}, other: {{source: file, path: other, interval: 0.1}}"
    daemon = show(box, f"values: {{{values}}}")
    box.wait_for_value("slow", reading)
    mount.stall()
    box.wait_for_value("slow", "--")
    (box.folder / "other").write_text("fresh")
    box.wait_for_value("other", "fresh")
    expect_a_prompt_to_work(box)
    box.run("vitrine reload; vitrine reload")
    assert box.status()["warnings"] == ["slow: there has been no answer for 3 seconds"]
    box.run(ending.format(daemon.pid))
    log = daemon.communicate(timeout=PATIENCE)[1].decode()
    assert (daemon.returncode, log.count("no reading for slow")) == (0, 1)
    box.plymouthd()


def test_a_value_comes_back_with_its_mount(box, mount):
    mount.stall()
    show(box, "values: {data: {source: disk, path: /run/data}}")
    wait_until(lambda: box.status()["warnings"], "the hang is noticed")
    mount.recover()
    box.wait_for_value("data", "0.25")
    assert box.status()["warnings"] == []


def test_frames_go_on_while_a_slow_sensor_is_read(box, mount):
    (mount.source / "heat").write_text("21500\n")
    (mount.source / ".delay").write_text("1000")
    show(box, "values: {heat: {source: temperature, path: /run/data/heat}}\nsublayers: [{type: spinner}]")
    wait_until(lambda: box.status()["outputs"][0]["frames_shown"] > 30, "the spinner turns")
    assert box.value("heat") == "--"


def test_a_pipe_is_named_once_and_its_writer_is_left_alone(box):
    os.mkfifo(box.folder / "pipe")
    writer = box.start("echo hello >/run/pipe")
    daemon = show(box, "values: {job: {source: file, path: pipe, interval: 0.1}}")
    wait_until(lambda: box.status()["wake_ups"] > 60, "it has been tried many times")
    assert (box.folder / "pipe").read_text() == "hello\n"
    finish(writer)
    box.run("vitrine quit")
    assert daemon.communicate()[1] == b"vitrine: no reading for job: /run/pipe: Not a regular file\n"


def test_a_reload_that_hangs_holds_nothing_up(box, mount):
    Image.new("RGB", (4, 4)).save(mount.source / "logo.png")
    daemon = show(box, "values: {word: old, count: 0}", "--plymouth --watch")
    box.status()
    mount.stall()
    (box.folder / "boot.yaml").write_text("values: {word: new, count: 0}\ncontents: /run/data/logo.png")
    mount.wait_for_victim()
    expect_a_prompt_to_work(box)
    box.run("vitrine set count=5")
    mount.recover()
    box.wait_for_value("word", "new")
    assert box.value("count") == "5"
    mount.stall()
    daemon.send_signal(signal.SIGHUP)
    box.run("vitrine status; plymouth quit")
    finish(daemon)


def test_a_scene_that_cannot_be_read_yet_is_stood_in_for(box, mount):
    Image.new("RGB", (4, 4)).save(mount.source / "logo.png")
    mount.stall()
    show(box, "contents: /run/data/logo.png")
    expect_a_prompt_to_work(box)
    assert box.status()["scene"] == "retro"
    mount.recover()
    wait_until(lambda: box.status()["scene"] == "/run/boot.yaml", "the configured scene shows")


def test_a_log_on_a_mount_that_hangs_holds_nothing_up(box, mount):
    (mount.source / "log").touch()
    daemon = show(box, "values: {word: old}", "--plymouth >>/run/data/log 2>&1")
    box.status()
    mount.stall()
    box.run("vitrine reload")
    mount.wait_for_victim()
    expect_a_prompt_to_work(box)
    box.run("vitrine reload; plymouth quit")
    assert daemon.wait(PATIENCE) == 0
    mount.recover()
    wait_until(lambda: "reloaded" in (mount.source / "log").read_text(), "the line is written")


def test_the_console_asks_if_the_prompts_font_cannot_be_read(box, mount):
    box.run("mount --bind /run/data /usr/share/fonts")
    mount.stall()
    show(box, "backgroundColor: navy")
    asker = box.start("plymouth ask-for-password --prompt=Disk")
    wait_until(lambda: box.status()["state"] == "released", "the console shows")
    box.type("word\r")
    assert finish(asker) == b"word"


def test_a_new_root_that_hangs_holds_nothing_up(box, mount):
    box.plymouthd()
    mount.stall()
    movers = [box.start("plymouth --newroot=/run/data/missing") for _ in range(2)]
    mount.wait_for_victim()
    expect_a_prompt_to_work(box)
    mount.recover()
    for mover in movers:
        finish(mover, status=1)
    wait_until(lambda: box.log().count("cannot move to the root") == 2, "both are answered")


@pytest.mark.parametrize("when", ["idle", "asking"])
def test_a_daemon_that_is_stuck_without_using_the_processor_gives_way(box, when):
    box.configure("scene = boot.yaml\nprogress = none\ntimeout = 0")
    (box.folder / "systemd/system").mkdir(parents=True)
    (box.folder / "bin/systemctl").write_text('#!/bin/sh\necho "$@" >/run/started')
    (box.folder / "bin/systemctl").chmod(0o755)
    daemon = box.plymouthd()
    if when == "idle":
        os.kill(daemon, signal.SIGSTOP)
    asker = box.start("echo word | plymouth ask-for-password --command='grep -qx word'")
    if when == "asking":
        box.wait_for_text("Password: ")
        os.kill(daemon, signal.SIGSTOP)
    finish(asker)
    wait_until(lambda: "was stuck for 10 seconds" in box.log(), "the cause is logged")
    assert "systemd-ask-password-console" in (box.folder / "started").read_text()
    assert not (box.folder / "plymouth/pid").exists()


@pytest.mark.full
def test_a_daemon_that_is_only_idle_or_was_briefly_stopped_is_left_alone(box):
    box.configure("scene = boot.yaml\nprogress = none\ntimeout = 0")
    daemon = box.plymouthd()
    time.sleep(15)
    os.kill(daemon, signal.SIGSTOP)
    pinger = box.start("plymouth --ping")
    time.sleep(4)
    os.kill(daemon, signal.SIGCONT)
    finish(pinger)
    time.sleep(12)
    box.run("plymouth --ping")
