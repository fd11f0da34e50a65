"""No command loses a file: not an input, not a reference in use, and not an old result when it is cut short."""

import os
import re
import shutil
import signal
import subprocess
from pathlib import Path

import pytest
from PIL import Image

from support import debian
from support.program import BINARY, PATIENCE, decode, render, vitrine, wait_until

SHOW = "show --output offscreen --size 8x8 --socket socket"


def everything():
    """Return each file's contents and each link's target."""
    paths = [path for path in Path().rglob("*") if path.is_symlink() or path.is_file()]
    return {str(path): path.readlink() if path.is_symlink() else path.read_bytes() for path in paths}


@pytest.fixture
def project(monkeypatch):
    """A scene whose files have no endings, so that only their being read can protect them."""
    Path("cases").mkdir()
    Image.new("RGB", (4, 4), "red").save("logo", "PNG")
    shutil.copy("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", "font")
    Path("base").write_text("contents: logo\nsublayers: [{type: text, text: A, font: ./font}]")
    Path("scene").write_text("extends: base")
    Path("settings").write_text("scene = scene")
    Path("cases/steps.script").write_text("scene ../scene\nsize 8x8\n0 snapshot")
    monkeypatch.setenv("VITRINE_CONFIG", "settings")


READ = ["scene", "base", "logo", "font"]
WRITERS = {
    "render --size 8x8 -o": [*READ, "settings"],
    "render --script cases/steps.script --duration 0.1 -o": [*READ, "cases/steps.script"],
    f"{SHOW} --record": [*READ, "settings"],
    "test cases --update --report": [*READ, "cases/steps.script"],
    "test cases --update --junit": ["base"],
    "diff logo logo -o": ["logo"],
    "diff logo logo --report": ["logo"],
}


@pytest.mark.usefixtures("project")
@pytest.mark.parametrize(("command", "read"), [(command, read) for command in WRITERS for read in WRITERS[command]])
def test_an_input_is_refused_under_every_name(command, read):
    Path("link").symlink_to(read)
    Path("hard").hardlink_to(read)
    before = everything()
    for name in ["link", "hard", f"cases/../{read}"][: 2 if read.endswith(".script") else 3]:
        assert b"one of the inputs" in vitrine(*command.split(), name, status=1).stderr
    assert everything() == before


@pytest.mark.parametrize("command", [f"{SHOW} --record", "test . --junit", "test . --report", "render retro -o"])
@pytest.mark.parametrize("name", ["other.conf", "other.TTF", "link"])
def test_a_file_of_another_kind_is_refused_though_it_is_not_read(command, name):
    Path(name if name != "link" else ".hidden.yml").write_text("mine")
    Path("link").symlink_to(".hidden.yml")
    before = everything()
    assert b"another kind" in vitrine(*command.split(), name, status=1).stderr
    assert everything() == before


def test_a_scene_after_record_is_not_taken_for_the_recording():
    before = everything()
    vitrine(*SHOW.split(), "--record", "square.yaml", status=1)
    assert everything() == before


def test_a_reference_that_leads_to_an_input_is_not_recorded():
    Image.new("RGB", (4, 4), "red").save("logo.png")
    Path("square.yaml").write_text("contents: logo.png")
    Path("references/square.yaml").mkdir(parents=True)
    Path("references/square.yaml/800x480-0s.png").symlink_to("../../logo.png")
    assert b"one of the inputs" in vitrine("test", ".", "--update", status=1).stderr
    assert Image.open("logo.png").size == (4, 4)


@pytest.fixture
def shared():
    """Two folders of cases, whose references are in one folder."""
    Path("tests/refs").mkdir(parents=True)
    for name, color in [("a", "red"), ("b", "blue")]:
        Path("tests", name).mkdir()
        Path("tests", name, "references").symlink_to("../refs")
        Path("tests", name, f"{color}.yaml").write_text(f"backgroundColor: {color}")
    vitrine("test", "tests", "--update")
    return sorted(Path("tests/refs").glob("*/*"))


def test_pruning_keeps_shared_references(shared):
    assert len(shared) == 4
    for folder in ["tests", "tests/a"]:
        vitrine("test", folder, "--prune")
        assert sorted(Path("tests/refs").glob("*/*")) == shared
    Path("tests/b/blue.yaml").unlink()
    vitrine("test", "tests", "--prune")
    assert [path.name for path in Path("tests/refs").iterdir()] == ["red.yaml"]


def test_pruning_keeps_what_a_link_or_a_scene_uses():
    Path("gone.script").write_text("scene retro\nsize 800x480\ntimes 0 1 2")
    vitrine("test", ".", "--update")
    Path("gone.script").unlink()
    Path("references/square.yaml/800x480-0s.png").replace("references/gone.script/800x480-0s.png")
    Path("references/square.yaml/800x480-0s.png").symlink_to("../gone.script/800x480-0s.png")
    Path("other.yaml").write_text("contents: references/gone.script/800x480-1s.png")
    vitrine("test", ".", "--filter", "square", "--prune")
    assert sorted(os.listdir("references/gone.script")) == ["800x480-0s.png", "800x480-1s.png"]


@pytest.mark.parametrize("options", [[], ["--duration=0.1"]])
def test_dangling_links_are_followed_and_kept(options):
    Path("real").mkdir()
    Path("link.png").symlink_to("real/next")
    Path("real/next").symlink_to("out.png")
    vitrine("render", "square.yaml", "--size=8x8", *options, "-o", "link.png")
    assert Path("link.png").is_symlink() and Path("real/next").is_symlink()
    assert Image.open("real/out.png").size == (8, 8)


def test_a_loop_of_links_is_refused():
    Path("loop.png").symlink_to("loop.png")
    assert b"symbolic links" in vitrine("render", "square.yaml", "-o", "loop.png", status=1).stderr
    assert Path("loop.png").is_symlink()


@pytest.mark.parametrize("ending", [signal.SIGHUP, signal.SIGINT, signal.SIGUSR1, signal.SIGPIPE, signal.SIGKILL])
def test_no_signal_leaves_a_draft(ending):
    Path("old.png").write_text("old")
    before = everything()
    with subprocess.Popen([BINARY, "render", "spinner", "--size=320x240", "--duration=3000", "-o", "old.png"]) as job:
        try:
            written = Path(f"/proc/{job.pid}/io")
            wait_until(lambda: int(written.read_text().split("wchar:")[1].split()[0]) > 2000, "frames are written")
            job.send_signal(ending)
            assert job.wait(PATIENCE) != 0
        finally:
            job.kill()
    assert everything() == before


def traced(*options):
    """Render over an old file, and return the system calls that succeeded."""
    Path("old.png").write_text("old")
    Path("old.png").chmod(0o640)
    command = ["strace", "-o", "trace", *options, BINARY, "render", "square.yaml", "--size=8x8", "-o", "old.png"]
    subprocess.run(command, check=False, timeout=PATIENCE)
    assert sorted(os.listdir()) == ["old.png", "square.yaml", "trace"]
    return re.findall(r"^(\w+)\(.*= \d+$", Path("trace").read_text(), re.MULTILINE)


@pytest.mark.parametrize("trouble", ["getppid:retval=1", "linkat:error=EPERM", "linkat:signal=HUP:when=2"])
def test_the_disk_has_the_contents_before_the_name(trouble):
    """The second trouble is a file system with no hard links, and the third a signal while the draft has a name."""
    calls = traced("-e", f"inject={trouble}")
    steps = " ".join(call[:6] for call in calls if call in {"write", "fsync"} or call.startswith("rename"))
    assert "write fsync rename" in steps and not steps.endswith("write")
    assert decode(Path("old.png").read_bytes()) == render("square.yaml", "--size=8x8")
    assert Path("old.png").stat().st_mode & 0o777 == 0o640


def test_a_file_system_with_no_unnamed_files():
    traced("-e", "trace=openat")
    position = next(n for n, line in enumerate(Path("trace").read_text().splitlines(), 1) if "O_TMPFILE" in line)
    traced("-e", f"inject=openat:error=EOPNOTSUPP:when={position}")
    assert "EOPNOTSUPP" in Path("trace").read_text()
    assert decode(Path("old.png").read_bytes()) == render("square.yaml", "--size=8x8")


def test_a_full_disk_leaves_the_old_file():
    Path("disk").mkdir()
    script = """mount -t tmpfs -o size=8k disk disk; echo old > disk/a.png
        ! "$0" render rings --size 320x240 --set progress=1 -o disk/a.png 2>&1; ls -A disk; cat disk/a.png"""
    lines = debian.run("unshare", "--map-root-user", "--mount", "sh", "-ec", script, BINARY).splitlines()
    assert lines == ["vitrine: disk/a.png: No space left on device", "a.png", "old"]


def test_a_recording_on_a_slow_disk_holds_up_nothing(monkeypatch):
    monkeypatch.setenv("VITRINE_SOCKET", "socket")
    slowed = ["strace", "-f", "-o", "trace", "-e", "trace=fsync", "-e", f"inject=fsync:delay_enter={2 * PATIENCE}s"]
    command = [*slowed, str(BINARY), *SHOW.split(), "--size=32x32", "square.yaml", "--record", "boot.script"]
    with subprocess.Popen(command, start_new_session=True) as job:
        try:
            vitrine("set", "--wait", str(PATIENCE), "color=blue")
            wait_until(lambda: "fsync" in Path("trace").read_text(), "the disk is busy")
            expected = render("square.yaml", "--size=32x32", "--set=color=blue")
            wait_until(lambda: decode(vitrine("screenshot", "-").stdout) == expected, "the colour has changed")
            vitrine("quit")
            assert not Path("boot.script").exists()
        finally:
            os.killpg(job.pid, signal.SIGKILL)


@pytest.mark.parametrize("name", ["boot.script", "/dev/stdout"])
def test_a_recording_is_complete_when_the_daemon_ends(name, monkeypatch):
    monkeypatch.setenv("VITRINE_SOCKET", "socket")
    with subprocess.Popen([BINARY, *SHOW.split(), "square.yaml", "--record", name], stdout=subprocess.PIPE) as job:
        try:
            vitrine("set", "--wait", str(PATIENCE), "-", stdin=b"".join(b"x=%d\n" % n for n in range(1000)))
            vitrine("set", "x=1000")
            job.terminate()
            printed = job.communicate(timeout=PATIENCE)[0].decode()
        finally:
            job.kill()
    text = printed or Path(name).read_text()
    assert re.findall(r'x="(\d+)"', text) == [str(n) for n in range(1001)] and text.endswith(" end\n")
