import contextlib
import signal
import subprocess

import pytest

from support.program import BINARY, PATIENCE, render, vitrine, wait_until

SCENE = """\
vitrine: 1
backgroundColor: "{color}"
values: {{progress: 0, message: Starting}}
sublayers:
  - {{type: bar, frame: [10%, 50%, 80%, 20], value: $progress}}
"""


@pytest.fixture
def scene(tmp_path):
    path = tmp_path / "scene.yaml"
    path.write_text(SCENE.format(color="#000080"))
    return path


def test_a_set_reaches_the_screen(show):
    daemon = show("retro", "--set", "progress=0.1")
    vitrine("set", "progress=0.6")
    expected = render("retro", "--size", "320x240", "--set", "progress=0.6", "--at", "3")
    wait_until(lambda: daemon.screenshot() == expected, "the bar has arrived")
    assert daemon.status()["outputs"][0]["frames_shown"] > 1
    assert "output offscreen: 320x240, xrgb8888" in vitrine("status").stdout.decode()


def test_a_bad_set_changes_nothing(show):
    daemon = show("retro")
    before = daemon.status()["values"]
    assert b"progress" in vitrine("set", "message=new", "progress=lots", status=1).stderr
    assert b"64 KiB" in vitrine("set", "message=" + "x" * 70_000, status=1).stderr
    assert daemon.status()["values"] == before


def test_text_stays_text(show):
    daemon = show("retro")
    text = "\"$progress\" progress=1 \\n 'é'\nok\n%s ${x}"
    vitrine("set", f"message={text}")
    assert daemon.status()["values"]["message"] == text


def test_text_that_no_font_covers_is_logged_once_and_listed_while_it_shows(show):
    daemon = show("spinner")
    for message in ("正", "Fine", "正"):
        vitrine("set", f"message={message}")
        assert ["no font covers 正" in line for line in daemon.status()["warnings"]] == [True] * (message == "正")
    vitrine("quit")
    daemon.process.wait(PATIENCE)
    assert daemon.log.read_text().count("no font covers") == 1
    assert vitrine("render", "spinner", "--set", "message=正", "-o", "-").stderr.count(b"no font covers") == 1


def test_set_reads_lines_as_people_write_them(show):
    daemon = show("retro")
    lines = "\ufeffprogress=0.2\r\n\r\n# a note\r\nnonsense\r\nmessage=It's nearly done progress=90%"
    assert vitrine("set", "-", stdin=lines.encode(), status=1).stderr.startswith(
        b"vitrine: line 4: expected NAME=VALUE"
    )
    assert daemon.status()["values"]["message"] == "It's nearly done"


def test_set_acts_on_each_line_as_it_comes(show):
    daemon = show("retro")
    with subprocess.Popen([BINARY, "set", "-"], stdin=subprocess.PIPE, bufsize=0) as feeder:
        assert feeder.stdin
        feeder.stdin.write(b"message=first\n")
        wait_until(lambda: daemon.status()["values"]["message"] == "first", "the line is taken")
    assert feeder.returncode == 0


def test_socat_speaks_the_protocol(show, socket_path):
    show("retro")
    replies = subprocess.check_output(
        ["socat", f"-t{PATIENCE}", "-", f"UNIX-CONNECT:{socket_path}"], input=b"set message=Hello\nbogus\nstatus\n"
    ).splitlines()
    assert replies[0] == replies[-1] == b"ok"
    assert replies[1].startswith(b"error: expected set")
    assert b'value message="Hello"' in replies


def test_floods_do_not_grow_memory(show):
    daemon = show("retro")
    updates = b"".join(b"progress=0.%d message=step %d\n" % (step, step) for step in range(20_000))
    vitrine("set", "-", stdin=updates)
    before = daemon.memory()
    with daemon.connect() as endless, daemon.connect() as deaf:
        endless.sendall(b"x" * 50_000_000)
        deaf.setblocking(False)
        with contextlib.suppress(BlockingIOError):
            deaf.sendall(b"status\nscreenshot\n" * 1_000_000)
        vitrine("set", "-", stdin=updates * 3)
        assert daemon.status()["values"]["message"] == "step 19999"
        assert daemon.memory() - before < 4096


def test_a_second_daemon_is_refused_and_a_stale_socket_taken_over(show, socket_path):
    first = show("retro")
    assert b"already running" in vitrine("show", "retro", "--output", "offscreen", status=1).stderr
    first.process.kill()
    first.process.wait()
    assert socket_path.is_socket()
    assert show("retro").status()["state"] == "showing"


@pytest.mark.parametrize("ending", [("quit",), ("quit", "--retain"), signal.SIGTERM, signal.SIGINT])
def test_every_ending_is_clean(show, socket_path, ending):
    daemon = show("retro")
    daemon.status()
    if isinstance(ending, tuple):
        vitrine(*ending)
        assert not socket_path.exists()
    else:
        daemon.process.send_signal(ending)
    assert daemon.process.wait(PATIENCE) == 0
    assert not socket_path.exists()


def test_release_ends_on_the_final_value(show, scene):
    daemon = show(scene)
    vitrine("set", "progress=1")
    vitrine("release")
    vitrine("set", "progress=0")
    assert daemon.status()["state"] == "released"
    assert daemon.screenshot() == render(scene, "--size", "320x240", "--set", "progress=1")
    vitrine("resume")
    assert daemon.status()["state"] == "showing"


@pytest.mark.parametrize("trigger", ["write", "rename", "signal", "command"])
def test_a_reload_keeps_values_and_survives_a_broken_edit(show, scene, trigger):
    def edit(text, status):
        if trigger == "rename":
            scene.with_suffix(".new").write_text(text)
            scene.with_suffix(".new").rename(scene)
        else:
            scene.write_text(text)
        if trigger == "signal":
            daemon.process.send_signal(signal.SIGHUP)
        if trigger == "command":
            vitrine("reload", status=status)

    daemon = show(scene, *(["--watch"] if trigger in ("write", "rename") else []))
    vitrine("set", "progress=0.4")
    edit("sublayers: [", 1)
    wait_until(lambda: "scene.yaml:" in daemon.log.read_text(), "the error is logged")
    assert daemon.screenshot().getpixel((0, 0)) == (0, 0, 128)
    edit(SCENE.format(color="#008000"), 0)
    expected = render(scene, "--size", "320x240", "--set", "progress=0.4")
    wait_until(lambda: daemon.screenshot() == expected, "the new scene shows")


@pytest.mark.parametrize(
    "deploy",
    [
        "rm -r site/one; sleep 0.2; mkdir -p site/one; cp -r next/. site/one",
        "mv site/one site/old; cp -r next site/one",
        "cp -r next site/two; ln -sfn two site/now",
        "cp -r next site/two; rm site/now; sleep 0.2; ln -s two site/now",
        "mv site old; sleep 0.2; mkdir site; cp -r next site/now",
    ],
)
def test_a_watch_follows_a_folder_that_is_replaced(show, tmp_path, deploy):
    for folder, word in [("site/one", "old"), ("next", "new")]:
        (tmp_path / folder).mkdir(parents=True)
        (tmp_path / folder / "scene.yaml").write_text(f"values: {{word: {word}}}")
    (tmp_path / "site/now").symlink_to("one")
    daemon = show(tmp_path / "site/now/scene.yaml", "--watch")
    daemon.status()
    subprocess.run(deploy, shell=True, cwd=tmp_path, check=True)
    wait_until(lambda: daemon.status()["values"]["word"] == "new", "the new folder's scene shows")
    (tmp_path / "site/now/scene.yaml").write_text("values: {word: newer}")
    wait_until(lambda: daemon.status()["values"]["word"] == "newer", "it is still watched")


def test_many_clients_at_once_are_all_served_beside_standing_ones(show):
    daemon = show("retro")
    with contextlib.ExitStack() as stack:
        feeders = [stack.enter_context(daemon.connect()) for _ in range(63)]
        clients = [subprocess.Popen([BINARY, "set", "progress=1"]) for _ in range(200)]
        assert {client.wait(PATIENCE) for client in clients} == {0}
        for feeder in feeders:
            feeder.sendall(b"set progress=0\n")
            assert feeder.recv(9) == b"ok\n"


def test_a_log_that_nobody_reads_is_survived(socket_path):
    with subprocess.Popen([BINARY, "show", "retro", "--output", "offscreen"], stderr=subprocess.PIPE) as process:
        try:
            assert process.stderr
            process.stderr.close()
            wait_until(socket_path.exists, "the daemon listens")
            vitrine("reload")
            vitrine("quit")
            assert process.wait(PATIENCE) == 0
        finally:
            process.kill()
