"""Debian's weston and cage, with no screen and no GPU. Under root they run as `nobody`, as they would in a kiosk."""

import os
import pwd
import shlex
import signal
import socket
import subprocess
from contextlib import suppress
from pathlib import Path
from typing import Any

from PIL import Image

from support import debian
from support.program import PATIENCE, decode, wait_until

USER = pwd.getpwnam("nobody") if os.geteuid() == 0 else pwd.getpwuid(os.geteuid())

WESTON_INI = """\
[core]
idle-time=0
[shell]
background-color=0xff404040
panel-position=none
startup-animation=none
close-animation=none
[input-method]
path=
"""


def build_input_module(folder: Path) -> Path:
    flags = shlex.split(debian.run("pkg-config", "--cflags", "--libs", "libweston-desktop-10"))
    debian.run("gcc", "-shared", "-fPIC", Path(__file__).with_name("weston_input.c"), "-o", folder / "input.so", *flags)
    return folder / "input.so"


class Compositor:
    """`kind` is `cage`, or weston's shell: `kiosk` or `desktop`. `options` are weston's."""

    def __init__(self, kind: str, folder: Path, *options: str) -> None:
        self.kind, self.folder = kind, folder
        self.size = "1280x720" if kind == "cage" else "640x480"
        self.path = folder / "wayland-0"
        self._processes: list[subprocess.Popen[bytes]] = []
        self._input, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        self._input.settimeout(PATIENCE)
        os.chown(folder, USER.pw_uid, USER.pw_gid)
        if kind == "cage":
            # It insists on an X server, but starts it only for an X client.
            variables = {"WLR_BACKENDS": "headless", "WLR_RENDERER": "pixman", "WLR_XWAYLAND": "/bin/false"}
            # Screenshots miss a window that cage scans out directly, which it does not do on an upside-down screen.
            self.process = self.start("cage", "-rr", "--", "cat", display=None, variables=variables, stdin=theirs)
        else:
            (folder / "weston.ini").write_text(WESTON_INI)
            backend = ["--backend=headless-backend.so", "--use-pixman", "--width=640", "--height=480"]
            shell = [f"--shell={kind}-shell.so", f"--config={folder}/weston.ini", "--socket=wayland-0", "--debug"]
            self.process = self.start("weston", *backend, *shell, *options, display=None, stdin=theirs)
        theirs.close()
        wait_until(self._is_listening, f"{kind} listens")

    def start(
        self, *command: str | Path, display: str | None = "wayland-0", variables: Any = None, **options: Any
    ) -> subprocess.Popen[bytes]:
        """Start a program as the compositor's user."""
        environment = {name: os.environ[name] for name in ("PATH", "VITRINE_SOCKET")}
        environment |= {"XDG_RUNTIME_DIR": str(self.folder), "HOME": str(self.folder), **(variables or {})}
        if display:
            environment["WAYLAND_DISPLAY"] = display
        if os.geteuid() == 0:
            options |= {"user": USER.pw_uid, "group": USER.pw_gid, "extra_groups": []}
        process = subprocess.Popen(command, env=environment, cwd=self.folder, start_new_session=True, **options)
        self._processes.append(process)
        return process

    def screenshot(self) -> Image.Image:
        assert self.start("grim" if self.kind == "cage" else "weston-screenshooter").wait(PATIENCE) == 0
        (file,) = self.folder.glob("*.png")
        picture = decode(file.read_bytes())
        file.unlink()
        return picture

    def act(self, *commands: str) -> None:
        """Have weston_input.c carry out commands."""
        for command in commands:
            self._input.send(command.encode())
            assert self._input.recv(2) == b"ok"

    def close(self) -> None:
        self._input.close()
        # cage ends with its application, and aborts if a signal comes at the same time.
        if self.kind == "cage":
            self.process.wait(PATIENCE)
        for process in reversed(self._processes):
            if process.poll() is None:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGTERM)
                    os.killpg(process.pid, signal.SIGCONT)
                process.wait(PATIENCE)

    def _is_listening(self) -> bool:
        assert self.process.poll() is None
        with socket.socket(socket.AF_UNIX) as probe:
            return probe.connect_ex(str(self.path)) == 0
