"""Debian's Plymouth, unpacked into the cache, as the files of an initramfs."""

import re
from pathlib import Path

from support import debian, initramfs

LIBRARIES = "/usr/lib/x86_64-linux-gnu"

# What Debian's initramfs hook selects for a two-step theme, besides the theme.
FILES = [
    "/usr/bin/plymouth",
    "/usr/sbin/plymouthd",
    "/usr/libexec/plymouth/plymouthd-fd-escrow",
    "/usr/share/plymouth/debian-logo.png",
    "/usr/share/plymouth/plymouthd.defaults",
    *(f"{LIBRARIES}/plymouth/{name}.so" for name in ("two-step", "text", "details", "label")),
    *(f"{LIBRARIES}/plymouth/renderers/{name}.so" for name in ("drm", "frame-buffer")),
    *(f"/usr/share/plymouth/themes/{name}" for name in ("text", "details")),
    "/etc/fonts/fonts.conf",
    "/usr/share/fontconfig/conf.avail/60-latin.conf",
    *(f"/usr/share/fonts/truetype/dejavu/DejaVu{name}.ttf" for name in ("Sans", "Serif")),
    *(f"/usr/share/fonts/opentype/cantarell/Cantarell-{name}.otf" for name in ("Regular", "Light")),
]


def unpacked() -> Path:
    return debian.cached("plymouth-spinner", lambda scratch: debian.unpack_into(scratch, *_packages()))


def files_for(theme: str) -> initramfs.Files:
    files = with_libraries([*FILES, f"/usr/share/plymouth/themes/{theme}"])
    files["/etc/plymouth/plymouthd.conf"] = f"[Daemon]\nTheme={theme}\nShowDelay=0\n".encode()
    return files


def _packages() -> list[str]:
    """Return Plymouth, its fonts, and every library that it needs but the C library."""
    packages = ["plymouth", "plymouth-themes", "plymouth-label", "fonts-cantarell", "fonts-dejavu-core"]
    for package in packages:  # The list grows as dependencies turn up.
        packages += sorted(set(debian.dependencies(package, "(?:lib|zlib|fontc)")) - {*packages, "libc6"})
    return packages


def tree(root: Path, path: str) -> dict[str, Path]:
    top = root / path[1:]
    return {
        f"/{file.relative_to(root)}": file for file in (top.rglob("*") if top.is_dir() else [top]) if not file.is_dir()
    }


def with_libraries(paths: list[str]) -> initramfs.Files:
    root = unpacked()
    files: initramfs.Files = {}
    search = f"LD_LIBRARY_PATH={root}{LIBRARIES}:{root}{LIBRARIES.removeprefix('/usr')}"
    for path in paths:
        for name, file in tree(root, path).items():
            files[name.replace("/usr/share/fontconfig/conf.avail", "/etc/fonts/conf.d")] = file
        if re.search(r"bin/|libexec/|\.so$", path):
            for name, found in re.findall(r"(\S+) => (/\S+)", debian.run("env", search, "ldd", root / path[1:])):
                files[f"{LIBRARIES}/{name}"] = Path(found)
    return files
