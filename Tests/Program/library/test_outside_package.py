"""Follows the manual word for word, in packages of their own that depend on a plain clone of this one."""

import os
import re
import shutil
import signal
import subprocess
from collections import Counter
from pathlib import Path

import pytest

from support import debian

ROOT = Path(__file__).parents[3]
# A user's build takes no notice of what reshapes ours.
ENVIRONMENT = {name: text for name, text in os.environ.items() if name != "CI" and "VITRINE" not in name} | {
    "VITRINE_ONLY": "VitrineModel",
    "VITRINE_EMBEDDED": "arm64",
}


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A repository of the working tree, so that what is tested need not be committed. Like ours, it has no tags."""
    folder = tmp_path_factory.mktemp("clone") / "vitrine"
    folder.mkdir()
    shutil.copy(ROOT / "Package.swift", folder)
    for name in ["Sources", "Tests", "kiosk", "tools"]:
        shutil.copytree(ROOT / name, folder / name, symlinks=True)
    settings = {"GIT_CONFIG_GLOBAL": os.devnull, "PATH": os.environ["PATH"]}
    for words in ["init -q -b main", "add -A", "-c user.name=test -c user.email=test@localhost commit -qm Release"]:
        subprocess.run(["git", *words.split()], cwd=folder, env=settings, check=True)
    return folder.as_uri()


def write_package(page, package, repository):
    text = (ROOT / "docs" / page).read_text()
    for name, source in re.findall(r"^`(\S+\.swift)`:\n\n```swift\n(.*?)```", text, re.M | re.S):
        (package / name).parent.mkdir(parents=True, exist_ok=True)
        (package / name).write_text(source.replace("file:///path/to/vitrine", repository))


def swift(package, *words, passes=True, **variables):
    command = ["swift", *words, "--disable-dependency-cache"]
    done = subprocess.run(command, cwd=package, env=ENVIRONMENT | variables, capture_output=True, text=True)
    output = done.stdout + done.stderr
    assert (done.returncode == 0) == passes, output
    assert "warning" not in output, output
    return output


@pytest.fixture(scope="module")
def program(tmp_path_factory, repository):
    """Builds the manual's program, and then one that does the same offscreen in each way that a program may."""
    package = tmp_path_factory.mktemp("Kiosk")
    write_package("reference/programs.md", package, repository)
    swift(package, "build")
    (package / "Sources/Kiosk/main.swift").unlink()
    shutil.copy(Path(__file__).with_name("Updates.swift"), package / "Sources/Kiosk")
    swift(package, "build")
    return package / ".build/debug/Kiosk"


@pytest.mark.parametrize("way", ["blocking", "awaited"])
def test_a_screen_is_updated_by_an_async_sequence_a_thread_and_the_main_queue(program, way):
    done = subprocess.run([program, way, "update"], capture_output=True, text=True, timeout=60)
    assert done.stdout.split() == [
        *("sequence", "ffff0000", "ff0000ff"),
        *("thread", "ff00ff00"),
        *("queue", "ffffff00"),
        *("animation", "true", "ffffffff"),
        "returned",
    ], done.stderr


@pytest.mark.parametrize("way", ["blocking", "awaited"])
def test_a_change_from_the_wrong_thread_stops_the_program(program, way):
    quiet = os.environ | {"SWIFT_BACKTRACE": "enable=no"}
    done = subprocess.run([program, way, "trespass"], capture_output=True, text=True, timeout=60, env=quiet)
    assert done.returncode != 0 and "wrong thread" in done.stderr


# Once Dispatch serves the main queue, its monitor wakes every second, in any program.
@pytest.mark.parametrize(("way", "waking_threads"), [("blocking", 0), ("awaited", 1)])
def test_an_idle_runtime_never_wakes_and_ends_on_a_signal(program, way, waking_threads):
    with subprocess.Popen([program, way, "idle"], stdout=subprocess.PIPE, text=True) as process:

        def switches():
            threads = Path(f"/proc/{process.pid}/task").iterdir()
            pattern = re.compile(r"^voluntary_ctxt_switches:\s*(\d+)", re.M)
            return Counter({it.name: int(pattern.findall((it / "status").read_text())[0]) for it in threads})

        def wait(seconds):
            with pytest.raises(subprocess.TimeoutExpired):
                process.wait(seconds)

        try:
            assert process.stdout and process.stdout.readline() == "idle\n"
            # Dispatch's spare threads end after five seconds.
            wait(7)
            before = switches()
            wait(3)
            woken = switches() - before
            assert len(woken) <= waking_threads and woken.total() <= 4
            process.send_signal(signal.SIGTERM)
            assert process.wait(10) == 0 and process.stdout.read() == "returned\n"
        finally:
            process.kill()


def test_a_custom_widget_is_snapshot_as_the_guide_says(tmp_path, repository):
    package = tmp_path / "Battery"
    write_package("guides/snapshot-tests.md", package, repository)
    snapshots = package / "Tests/BatteryTests/__Snapshots__"
    snapshots.mkdir()

    def swift_test(*options, **settings):
        return swift(package, "test", *options, **settings)

    assert "none is recorded under CI" in swift_test(passes=False, CI="true", VITRINE_RECORD="1")
    assert not list(snapshots.iterdir())
    program = package / ".build/debug/BatteryPackageTests.xctest"
    linked = debian.run("ldd", program) + debian.run("nm", program)
    assert "libpng" in linked and "VitrineSnapshot" in linked
    assert [name for name in ["libdrm", "VitrineKMS", "VitrineDaemon", "VitrineBoot"] if name in linked] == []
    assert "was recorded" in swift_test("--skip-build", passes=False)
    assert {path.suffix for path in snapshots.glob("*/*")} == {".png", ".txt"}
    swift_test("--skip-build", passes=True, CI="true")

    widget = package / "Sources/Battery/Battery.swift"
    widget.write_text(widget.read_text().replace("0x34D399", "0x34D398"))
    output = swift_test(passes=False)
    assert re.search(r"error: \w+\.testFull : .*pixels differ", output), "XCTest reports the change"
    assert re.search(r"Test charging\(\) failed", output), "Swift Testing reports the change"
    assert all(Path(path).exists() for path in re.findall(r"(?:actual|difference|report): (\S+)", output))
    swift_test("--skip-build", passes=True, VITRINE_RECORD="1")
    swift_test("--skip-build", passes=True)
