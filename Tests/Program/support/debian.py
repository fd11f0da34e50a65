"""Kernels, firmware and busybox from Debian's packages, unpacked into a cache and never installed."""

import fcntl
import getpass
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "vitrine/guest"

LINUX_6_1 = "linux-image-amd64"
LINUX_6_12 = "linux-image-6.12-amd64"


def run(*argv: str | Path, cwd: Path | None = None) -> str:
    """Run a command on the host and return its output."""
    done = subprocess.run(argv, cwd=cwd, capture_output=True, text=True, check=False)
    if done.returncode:
        raise RuntimeError(f"{' '.join(map(str, argv))} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def run_as_root(*argv: str | Path) -> str:
    return run(*(["sudo"] if os.geteuid() else []), *argv)


def cached(name: str, make: Callable[[Path], Path]) -> Path:
    """Return a cache entry. If it is missing, `make` gets a scratch folder and returns what to keep."""
    entry = CACHE / name
    CACHE.mkdir(parents=True, exist_ok=True)
    with (CACHE / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not entry.exists():
            with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
                make(Path(scratch)).rename(entry)
    return entry


def private_apt(folder: Path, arch: str, *options: str) -> list[str]:
    """Return the options of an apt for an architecture, with its state in the folder and nothing installed."""
    for name in ("lists", "archives"):
        (folder / name / "partial").mkdir(parents=True)
    (folder / "status").touch()
    settings = [
        *(f"APT::Architecture={arch}", f"APT::Architectures={arch}", f"APT::Sandbox::User={getpass.getuser()}"),
        *(f"Dir::State={folder}", f"Dir::State::status={folder}/status", f"Dir::Cache={folder}", *options),
    ]
    apt = [f"-o{setting}" for setting in settings]
    run("apt-get", *apt, "update")
    return apt


def unpack_into(scratch: Path, *packages: str, apt: Sequence[str] = ()) -> Path:
    """Return a new folder that holds the files of the packages."""
    run("apt-get", *apt, "download", *packages, cwd=scratch)
    for deb in scratch.glob("*.deb"):
        run("dpkg", "-x", deb, scratch / "root")
    return scratch / "root"


def package(name: str) -> Path:
    """Return a folder that holds the files of a package."""
    return cached(name, lambda scratch: unpack_into(scratch, name))


def dependencies(name: str, pattern: str, apt: Sequence[str] = ()) -> list[str]:
    """Return the package's direct dependencies whose names start with the pattern."""
    return re.findall(rf"Depends: ({pattern}\S+)", run("apt-cache", *apt, "depends", "-i", name))


def kernel(metapackage: str) -> Path:
    """Return a folder that holds the kernel which a metapackage stands for."""
    images = dependencies(metapackage, "linux-image-")
    if not images:
        raise RuntimeError(f"apt knows no {metapackage}; the display tests need Debian 12's package lists")
    return package(images[0])


def extra_modules(release: str) -> Path:
    """Return a folder of modules that Debian does not ship, compiled from Debian's source for that kernel."""

    def build(scratch: Path) -> Path:
        headers = f"linux-headers-{release}"
        source = "linux-source-" + ".".join(release.split(".")[:2])
        tree = unpack_into(scratch, source, headers, *dependencies(headers, "linux-(?:headers|kbuild)")) / "usr/src"
        drm = scratch / source / "drivers/gpu/drm"
        wanted = [drm.relative_to(scratch) / name for name in ("vkms", "tiny/simpledrm.c")]
        run("tar", "xf", tree / f"{source}.tar.xz", "--occurrence", *wanted, cwd=scratch)
        shutil.copy(Path(__file__).with_name("firmware_framebuffer.c"), drm)
        (drm / "Kbuild").write_text("obj-m := vkms/ tiny/simpledrm.o firmware_framebuffer.o\n")
        settings = (f"O={tree / headers}", f"M={drm}", "CONFIG_DRM_VKMS=m")
        run("make", "-j2", "-C", next(tree.glob("*-common")), *settings, "CONFIG_DEBUG_INFO_BTF_MODULES=")
        return drm

    return cached(f"extra-modules-{release}", build)
