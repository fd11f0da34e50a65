"""Follows docs/testing.md in a package of its own, which depends on a tagged copy of this one."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from support import debian

ROOT = Path(__file__).parents[3]


def publish(folder):
    """Make a repository of the working tree, so that what is tested need not be committed."""
    folder.mkdir()
    shutil.copy(ROOT / "Package.swift", folder)
    for name in ["Sources", "Tests", "kiosk", "tools"]:
        shutil.copytree(ROOT / name, folder / name, symlinks=True)
    settings = {"GIT_CONFIG_GLOBAL": os.devnull, "PATH": os.environ["PATH"]}
    for words in [
        "init -q",
        "add -A",
        "-c user.name=test -c user.email=test@localhost commit -qm Release",
        "tag 0.1.0",
    ]:
        subprocess.run(["git", *words.split()], cwd=folder, env=settings, check=True)
    return folder.as_uri()


def test_a_custom_widget_is_snapshot_as_the_docs_say(tmp_path):
    url = publish(tmp_path / "vitrine")
    package = tmp_path / "Battery"
    files = re.findall(r"^`(\S+\.swift)`:\n\n```swift\n(.*?)```", (ROOT / "docs/testing.md").read_text(), re.M | re.S)
    for name, text in files:
        (package / name).parent.mkdir(parents=True, exist_ok=True)
        (package / name).write_text(text.replace("file:///path/to/vitrine", url))
    snapshots = package / "Tests/BatteryTests/__Snapshots__"
    snapshots.mkdir()

    def swift_test(*options, passes, **variables):
        inherited = {name: text for name, text in os.environ.items() if name != "CI" and "VITRINE" not in name}
        command = ["swift", "test", "--disable-dependency-cache", *options]
        done = subprocess.run(command, cwd=package, env=inherited | variables, capture_output=True, text=True)
        assert (done.returncode == 0) == passes, done.stdout + done.stderr
        return done.stdout + done.stderr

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
