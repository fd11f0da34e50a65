"""A stand-in for systemd's private socket, written from the D-Bus specification."""

import socket
import struct
import threading
from contextlib import suppress
from pathlib import Path


class Manager:
    """Answers requests for the two properties that tell a boot's progress."""

    def __init__(self, run: Path) -> None:
        self.progress, self.finish_time = 0.0, 0
        self.answers = 0
        (run / "systemd").mkdir()
        self._listener = socket.socket(socket.AF_UNIX)
        self._listener.bind(str(run / "systemd/private"))
        self._listener.listen()
        threading.Thread(target=self._accept, daemon=True).start()

    def hang_up(self) -> None:
        """Do as systemd does when it executes itself again."""
        self._client.shutdown(socket.SHUT_RDWR)

    def _accept(self) -> None:
        while True:
            self._client = self._listener.accept()[0]
            with self._client, suppress(OSError):
                self._serve()

    def _serve(self) -> None:
        stream = self._client.makefile("rb")
        replies = {b"AUTH": b"DATA", b"DATA": b"OK " + b"1" * 32, b"NEGOTIATE_UNIX_FD": b"AGREE_UNIX_FD"}
        while (word := (stream.readline().strip(b"\0") or b"BEGIN").split()[0]) != b"BEGIN":
            self._client.sendall(replies[word] + b"\r\n")
        while header := stream.read(16):
            body_size, serial, fields_size = struct.unpack("<4xIII", header)
            call = stream.read(fields_size + -fields_size % 8 + body_size)
            assert b"/org/freedesktop/systemd1\0" in call and b"org.freedesktop.systemd1.Manager\0" in call
            body = {
                b"Progress": struct.pack("<3s5xd", b"\1d\0", self.progress),
                b"FinishTimestampMonotonic": struct.pack("<3s5xQ", b"\1t\0", self.finish_time),
            }[call.split(b"\0")[-2]]
            # A method's return, with the fields REPLY_SERIAL and SIGNATURE.
            fields = b"\5\1u\0" + struct.pack("<I", serial) + b"\10\1g\0\1v\0"
            self._client.sendall(
                b"l\2\1\1" + struct.pack("<III", len(body), serial, len(fields)) + fields + b"\0" + body
            )
            self.answers += 1
