"""The guest's root file system, which is only an initramfs."""

import lzma
import re
import stat
from collections.abc import Iterable
from pathlib import Path

from support import debian

Files = dict[str, Path | bytes]
"""For each path in the guest, a file on the host or the contents."""


def programs(paths: Iterable[Path]) -> Files:
    """Return the programs, placed in /usr/bin, with the libraries that they need."""
    files: Files = {}
    for program in paths:
        files[f"/usr/bin/{program.name}"] = program
        for library in re.findall(r"(/\S+) \(0x", debian.run("ldd", program)):
            files[library] = Path(library)
    return files


def tree(root: Path) -> Files:
    """Return the files under a folder, which stands for the guest's root."""
    return {f"/{path.relative_to(root)}": path for path in root.rglob("*") if path.is_file()}


def modules(kernel: Path, wanted: Iterable[str]) -> Files:
    """Return kernel modules with those that they need, and a `load-modules` command that loads them all."""
    folder = next(kernel.glob("**/lib/modules/*"))

    def name_of(path: str | Path) -> str:
        return Path(path).name.split(".")[0].replace("-", "_")

    paths = {name_of(path): path for path in folder.rglob("*.ko*")}
    seen = {name_of(line) for line in (folder / "modules.builtin").read_text().split()}
    files: Files = {}

    def add(name: str) -> None:
        if name in seen:
            return
        seen.add(name)
        path = paths.get(name) or next(debian.extra_modules(folder.name).rglob(f"{name}.ko"))
        code = lzma.decompress(path.read_bytes()) if path.suffix == ".xz" else path.read_bytes()
        for needed in re.findall(rb"\0depends=([\w,-]+)\0", code):
            for dependency in needed.decode().split(","):
                add(name_of(dependency))
        files[f"/modules/{name}.ko"] = code

    for name in wanted:
        add(name)
    script = "#!/bin/sh -e\n" + "".join(f"insmod {path}\n" for path in files)
    return files | {"/usr/bin/load-modules": script.encode()}


def archive(files: Files) -> bytes:
    """Return a cpio archive in the kernel's format. Every file in it is executable."""
    folders = {str(parent) for name in files for parent in Path(name).parents} - {"/"}
    entries = [(name, stat.S_IFDIR, b"") for name in sorted(folders)]
    for name, source in files.items():
        entries.append((name, stat.S_IFREG, source if isinstance(source, bytes) else source.read_bytes()))
    out = bytearray()
    for inode, (name, kind, data) in enumerate([*entries, ("TRAILER!!!", 0, b"")], 1):
        path = name.lstrip("/").encode() + b"\0"
        header = (inode, kind | 0o755, 0, 0, 1, 0, len(data), 0, 0, 0, 0, len(path), 0)
        for part in (b"070701" + b"".join(b"%08x" % field for field in header) + path, data):
            out += part
            out += bytes(-len(out) % 4)
    return bytes(out)
