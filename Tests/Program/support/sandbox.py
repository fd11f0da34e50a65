"""A place on the host where a boot daemon can run: its own network namespace, /run, /dev and kernel command line.

Nothing in it can reach the host's Plymouth, systemd, console or display.
"""

import json
import os
import pty
import shlex
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from support.program import BINARY, PATIENCE, wait_until

SET_UP = """
mount --bind "$1" /run
mkdir -p /run/dev/pts
touch /run/dev/null
mount --bind /dev/null /run/dev/null
touch /run/dev/fuse
[ ! -e /dev/fuse ] || mount --bind /dev/fuse /run/dev/fuse
mount --bind /dev/pts /run/dev/pts
mount --rbind /run/dev /dev
mount --bind /run/cmdline /proc/cmdline
echo ready
read -r _
"""


class Sandbox:
    def __init__(self, holder: int, folder: Path, keyboard: int, terminal: int) -> None:
        self._holder, self._keyboard, self._console = holder, keyboard, b""
        self._groups: list[int] = []
        self.folder = folder
        """What is /run inside."""
        self.terminal = terminal
        """The only console."""
        self.configure("")

    def configure(self, text: str) -> None:
        fixed = f"output = offscreen\nsize = 640x480\ntty = {os.ttyname(self.terminal)}\n"
        (self.folder / "vitrine.conf").write_text(fixed + text)

    def start(self, command: str) -> subprocess.Popen[bytes]:
        """Start a line of shell inside. `vitrine`, `plymouthd` and `plymouth` are the program under test."""
        enter = ["nsenter", "-t", str(self._holder), "--user", "--net", "--mount", "--preserve-credentials"]
        variables = {"PATH": f"/run/bin:{os.environ['PATH']}", "VITRINE_CONFIG": "/run/vitrine.conf"}
        process = subprocess.Popen(
            [*enter, "sh", "-c", command],
            env=variables,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,
        )
        self._groups.append(process.pid)
        return process

    def run(self, command: str, status: int = 0, stdin: bytes = b"") -> bytes:
        """Run a line of shell, check its exit status, and return its output."""
        return finish(self.start(command), status, stdin)

    def plymouthd(self, *options: str) -> int:
        """Start the daemon as boot scripts do, and return its process number."""
        self.run(f"plymouthd --attach-to-session --pid-file=/run/plymouth/pid {shlex.join(options)} 2>>/run/log")
        self._groups.append(int((self.folder / "plymouth/pid").read_text()))
        return self._groups[-1]

    def status(self) -> Any:
        return json.loads(self.run("vitrine status --json"))

    def log(self) -> str:
        """Return what the daemons that `plymouthd` started have logged."""
        return (self.folder / "log").read_text()

    def value(self, name: str) -> str:
        return str(self.status()["values"][name])

    def wait_for_value(self, name: str, text: str) -> None:
        wait_until(lambda: self.value(name) == text, f"{name} is {text}")

    def type(self, keys: str) -> None:
        os.write(self._keyboard, keys.encode())

    def console(self) -> str:
        """Return all that has been written to the terminal."""
        with suppress(BlockingIOError):
            self._console += os.read(self._keyboard, 1 << 16)
        return self._console.decode()

    def wait_for_text(self, text: str, times: int = 1) -> None:
        wait_until(lambda: self.console().count(text) >= times, f"the console says {text}")

    def stop(self) -> None:
        for group in self._groups:
            with suppress(ProcessLookupError):
                os.killpg(group, 9)


def finish(process: subprocess.Popen[bytes], status: int = 0, stdin: bytes = b"") -> bytes:
    """Wait for a process, check its exit status, and return its output."""
    output, errors = process.communicate(stdin, timeout=PATIENCE)
    assert process.returncode == status, f"{process.args!r} ended with {process.returncode}: {errors!r}"
    return output


@contextmanager
def sandbox() -> Iterator[Sandbox]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name)
        (folder / "cmdline").write_text("quiet\n")
        (folder / "bin").mkdir()
        for program in ("vitrine", "plymouthd", "plymouth"):
            (folder / "bin" / program).symlink_to(BINARY.resolve())
        argv = ["unshare", "--map-root-user", "--net", "--mount", "sh", "-ec", SET_UP, "sh", name]
        with subprocess.Popen(argv, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
            assert holder.stdout and holder.stdout.readline() == b"ready\n", "these tests need user namespaces"
            keyboard, terminal = pty.openpty()
            os.set_blocking(keyboard, False)
            box = Sandbox(holder.pid, folder, keyboard, terminal)
            try:
                yield box
            finally:
                box.stop()
                os.close(keyboard)
                os.close(terminal)
