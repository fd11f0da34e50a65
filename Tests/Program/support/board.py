"""A throwaway ARM guest with Debian's kernel. Its one serial port carries the shell, so the console is the screen."""

import shutil
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from support import debian, initramfs
from support.arm import Board, binary, target
from support.guest import FONTS, Guest, launch, shell_files

KERNELS = {"arm64": "linux-image-arm64", "armhf": "linux-image-armmp"}


def system(arch: str) -> Path:
    """Return a folder that holds the architecture's kernel and static busybox."""

    def unpack(scratch: Path) -> Path:
        apt = debian.private_apt(scratch, arch)
        image = debian.dependencies(KERNELS[arch], "linux-image-", apt)[0]
        return debian.unpack_into(scratch, image, "busybox-static", apt=apt)

    return debian.cached(f"board-{arch}", unpack)


def program(arch: str) -> initramfs.Files:
    """Return the program, with the loader and libraries of the sysroot that it was built with."""
    sysroot, _ = target(arch)
    patterns = ("lib/ld-*", "lib/*-linux-*/*.so.?", "usr/lib/*-linux-*/*.so.?", "usr/lib/*-linux-*/*.so.??")
    libraries = [path for pattern in patterns for path in sysroot.glob(pattern) if path.exists()]
    return {"/usr/bin/vitrine": binary(arch), **{f"/{path.relative_to(sysroot)}": path for path in libraries}}


@contextmanager
def boot(board: Board, folder: Path, files: initramfs.Files) -> Iterator[Guest]:
    """Start a guest that has busybox, the default fonts and `files`, and load its display's driver."""
    root = system(board.arch)
    contents = {
        **shell_files(next(root.glob("**/bin/busybox"))),
        **{str(font): font for font in FONTS.glob("DejaVuSans*.ttf")},
        **initramfs.modules(root, board.modules),
        **files,
    }
    (folder / "initrd").write_bytes(initramfs.archive(contents))
    options = []
    if board.tree:
        options = ["-dtb", str(shutil.copy(next(root.rglob(board.tree)), folder))]
        for edit in board.tree_edits:
            debian.run("fdtput", "-p", options[1], *edit.split())
    with start(board, folder, next(root.glob("boot/vmlinuz-*")), folder / "initrd", "", *options) as guest:
        (folder / "initrd").unlink()
        guest.run("load-modules")
        yield guest


def start(
    board: Board, folder: Path, kernel: Path, initrd: Path, cmdline: str, *options: str
) -> AbstractContextManager[Guest]:
    """Start a guest whose initramfs runs serve-shell."""
    argv = [*board.qemu.split(), "-kernel", str(kernel), "-initrd", str(initrd), "-serial", "chardev:shell", *options]
    arguments = f"console=tty0 quiet panic=-1 test_shell={board.port} {board.cmdline} {cmdline}"
    return launch([*argv, "-append", arguments], folder, display=None)
