import json
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import pytest

from support.program import BINARY, PATIENCE, decode, vitrine, wait_until
from support.sandbox import sandbox


class Daemon:
    """`vitrine show` on an offscreen output."""

    def __init__(self, path: Path, log: Path, arguments) -> None:
        self.path, self.log = path, log
        with log.open("w") as file:
            self.process = subprocess.Popen(
                [BINARY, "show", "--output", "offscreen", "--size", "320x240", *arguments], stderr=file
            )

    def is_listening(self) -> bool:
        assert self.process.poll() is None, self.log.read_text()
        with socket.socket(socket.AF_UNIX) as probe:
            return probe.connect_ex(str(self.path)) == 0

    def connect(self) -> socket.socket:
        client = socket.socket(socket.AF_UNIX)
        client.connect(str(self.path))
        client.settimeout(PATIENCE)
        return client

    def status(self):
        return json.loads(vitrine("status", "--json").stdout)

    def screenshot(self):
        return decode(vitrine("screenshot", "-").stdout)

    def memory(self) -> int:
        """The most that has been resident, in KiB."""
        return int(Path(f"/proc/{self.process.pid}/status").read_text().split("VmHWM:")[1].split()[0])


@pytest.fixture(autouse=True)
def socket_path(monkeypatch):
    """Every command of a test uses the test's own socket. Its path is short, as sockets' must be."""
    with tempfile.TemporaryDirectory() as folder:
        monkeypatch.setenv("VITRINE_SOCKET", f"{folder}/socket")
        yield Path(folder, "socket")


@pytest.fixture
def show(socket_path, tmp_path):
    daemons = []

    def start(*arguments):
        daemons.append(Daemon(socket_path, tmp_path / "log", arguments))
        wait_until(daemons[-1].is_listening, "the daemon listens")
        return daemons[-1]

    yield start
    for daemon in daemons:
        daemon.process.kill()
        daemon.process.wait()


@pytest.fixture
def box():
    with sandbox() as box:
        shutil.copy(Path(__file__).with_name("boot.yaml"), box.folder)
        box.configure("scene = boot.yaml")
        yield box
