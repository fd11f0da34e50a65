"""Root file systems to try a package in."""

import shutil
import subprocess
from pathlib import Path

from PIL import Image

from support import debian
from support.program import decode

ARCHITECTURES = ("amd64", "arm64", "armhf")
EMULATORS = {"amd64": "qemu-x86_64-static", "arm64": "qemu-aarch64-static", "armhf": "qemu-arm-static"}
SIZE = ("--size", "800x120")


def unpack(release: str, arch: str, folder: Path, *packages: str) -> Path:
    """Return a root with the files of the packages, and of all that apt would install with them."""
    (folder / "sources.list").write_text(f"deb http://deb.debian.org/debian {release} main\n")
    apt = debian.private_apt(
        folder, arch, f"Dir::Etc::SourceList={folder}/sources.list", "Dir::Etc::SourceParts=/dev/null"
    )
    debian.run("apt-get", *apt, "install", "--yes", "--download-only", "--no-install-recommends", *packages)
    root = folder / "root"
    for name in ("bin", "sbin", "lib", "lib64"):
        (root / "usr" / name).mkdir(parents=True)
        (root / name).symlink_to(f"usr/{name}")
    for deb in [*folder.glob("archives/*.deb"), *(Path(name) for name in packages if name.endswith(".deb"))]:
        debian.run("sh", "-c", 'dpkg-deb --fsys-tarfile "$0" | tar -x --keep-directory-symlink -C "$1"', deb, root)
    return root


def render_inside(root: Path, arch: str, scene: Path) -> Image.Image:
    """Return what the root's own program draws, with nothing of this machine's in sight."""
    shutil.copytree(scene.parent, root / "scene")
    shutil.copy(f"/usr/bin/{EMULATORS[arch]}", root / "emulator")
    command = ["/emulator", "/usr/bin/vitrine", "render", f"/scene/{scene.name}", *SIZE, "-o", "-"]
    done = subprocess.run(["unshare", "--map-root-user", "chroot", root, *command], capture_output=True, check=False)
    # A render that takes a while reports its progress.
    complaints = [line for line in done.stderr.splitlines() if b"picture 1 of 1" not in line]
    assert done.returncode == 0 and not complaints, done.stderr
    return decode(done.stdout)
