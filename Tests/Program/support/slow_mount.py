"""A FUSE file system that can be slow or stop answering, written from the kernel's linux/fuse.h.

Usage: slow_mount.py FOLDER SOURCE

It shows the files of SOURCE at FOLDER. Each read takes the seconds that SOURCE/.delay holds. While SOURCE/.stall
exists, a request is taken but not answered, and then not even SIGKILL ends the thread that made it.
"""

import ctypes
import errno
import os
import struct
import sys
import time
from contextlib import suppress
from pathlib import Path

LOOKUP, FORGET, GETATTR, OPEN, READ, WRITE, STATFS = 1, 2, 3, 14, 15, 16, 17
FLUSH, INIT, INTERRUPT, BATCH_FORGET = 25, 26, 36, 42
HEADER = struct.Struct("<IIQQ16x")
DIRECT_IO = 1


class FileSystem:
    def __init__(self, source: Path) -> None:
        self.source = source
        self.nodes = [source, source]  # The root's number is 1.

    def attributes(self, node: int) -> bytes:
        status = self.nodes[node].stat()
        return struct.pack("<QQ44xII20x", node, status.st_size, status.st_mode, 1)

    def answer(self, operation: int, node: int, body: bytes) -> bytes:
        if operation == INIT:
            return struct.pack("<II12xI40x", 7, 31, 4096)
        if operation == LOOKUP:
            self.nodes.append(self.nodes[node] / body.rstrip(b"\0").decode())
            return struct.pack("<Q32x", len(self.nodes) - 1) + self.attributes(len(self.nodes) - 1)
        if operation == GETATTR:
            return bytes(16) + self.attributes(node)
        if operation == OPEN:
            return struct.pack("<8xI4x", DIRECT_IO)
        if operation == STATFS:
            return struct.pack("<QQQ56x", 100, 75, 75)
        if operation == FLUSH:
            return b""
        if operation not in (READ, WRITE):
            raise OSError(errno.ENOSYS, "not needed")
        offset, size = struct.unpack_from("<8xQI", body)
        if operation == WRITE:
            with self.nodes[node].open("ab") as file:
                return struct.pack("<I4x", file.write(body[-size:]))
        if offset == 0 and (self.source / ".delay").exists():
            time.sleep(float((self.source / ".delay").read_text()))
        return self.nodes[node].read_bytes()[offset : offset + size]

    def serve(self, device: int) -> None:
        while True:
            request = os.read(device, 1 << 20)
            _, operation, number, node = HEADER.unpack_from(request)
            if operation in (FORGET, BATCH_FORGET, INTERRUPT):
                continue
            while (self.source / ".stall").exists():
                (self.source / ".stalled").touch()
                time.sleep(0.05)
            try:
                error, reply = 0, self.answer(operation, node, request[HEADER.size :])
            except OSError as failure:
                error, reply = failure.errno or errno.EIO, b""
            with suppress(FileNotFoundError):  # The caller has given up.
                os.write(device, struct.pack("<IiQ", 16 + len(reply), -error, number) + reply)


def main(folder: str, source: str) -> None:
    device = os.open("/dev/fuse", os.O_RDWR)
    options = f"fd={device},rootmode=40000,user_id=0,group_id=0"
    if ctypes.CDLL(None).mount(b"slow", folder.encode(), b"fuse", 0, options.encode()):
        sys.exit("cannot mount; these tests need /dev/fuse")
    print("mounted", flush=True)
    FileSystem(Path(source)).serve(device)


if __name__ == "__main__":
    main(*sys.argv[1:])
