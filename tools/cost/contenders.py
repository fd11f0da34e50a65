"""The files that each splash puts into an initramfs to show a spinner with a message."""

import re
import subprocess
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from support import debian, initramfs
from support.program import vitrine

LIBRARIES = "/usr/lib/x86_64-linux-gnu"

# What Debian's initramfs hook selects for the spinner theme.
PLYMOUTH_FILES = [
    "/usr/bin/plymouth",
    "/usr/sbin/plymouthd",
    "/usr/libexec/plymouth/plymouthd-fd-escrow",
    "/usr/share/plymouth/debian-logo.png",
    "/usr/share/plymouth/plymouthd.defaults",
    *(f"{LIBRARIES}/plymouth/{name}.so" for name in ("two-step", "text", "details", "label")),
    *(f"{LIBRARIES}/plymouth/renderers/{name}.so" for name in ("drm", "frame-buffer")),
    *(f"/usr/share/plymouth/themes/{name}" for name in ("spinner", "text", "details")),
    "/etc/fonts/fonts.conf",
    "/usr/share/fontconfig/conf.avail/60-latin.conf",
    *(f"/usr/share/fonts/truetype/dejavu/DejaVu{name}.ttf" for name in ("Sans", "Serif")),
    *(f"/usr/share/fonts/opentype/cantarell/Cantarell-{name}.otf" for name in ("Regular", "Light")),
]


@dataclass(frozen=True)
class Contender:
    name: str
    files: initramfs.Files
    flushes_per_picture: int
    preparation: str = "true"
    """Shell that runs before the measurement."""
    uncounted: initramfs.Files = field(default_factory=dict)


def logo_file(kind: str) -> bytes:
    """Return the logo as "svg" or as "png", which has the size at which our theme shows it."""
    svg = Path(__file__).with_name("logo.svg")
    return svg.read_bytes() if kind == "svg" else subprocess.check_output(["rsvg-convert", svg])


def plymouth(*, has_logo: bool) -> Contender:
    root = debian.cached("plymouth-spinner", lambda scratch: debian.unpack_into(scratch, *_plymouth_packages()))
    files = _with_libraries(root, PLYMOUTH_FILES)
    files["/etc/plymouth/plymouthd.conf"] = b"[Daemon]\nTheme=spinner\nShowDelay=0\n"
    if has_logo:
        files["/usr/share/plymouth/themes/spinner/watermark.png"] = logo_file("png")
    # It copies to the screen twice for each image of the spinner.
    return Contender("Plymouth", files, flushes_per_picture=2, uncounted=_with_libraries(root, ["/usr/bin/fc-cache"]))


def ours(frame_rate_limit: int | None, logo: str | None) -> Contender:
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as sources:
        scene = Path(sources, "scene.yaml")
        if logo:
            Path(sources, f"logo.{logo}").write_bytes(logo_file(logo))
            scene.write_text(f"extends: spinner\nvalues: {{logo: logo.{logo}}}\n")
        vitrine("bundle", scene if logo else "spinner", "-o", folder)
        files: initramfs.Files = {name: path.read_bytes() for name, path in _tree(Path(folder), "/").items()}
    links = "mkdir -p /usr/sbin && ln -s vitrine /usr/bin/plymouth && ln -s ../bin/vitrine /usr/sbin/plymouthd"
    limit = f" && echo fps={frame_rate_limit} >>/etc/vitrine/vitrine.conf" if frame_rate_limit else ""
    return Contender("Vitrine", files, flushes_per_picture=1, preparation=links + limit)


def _plymouth_packages() -> list[str]:
    """Return Plymouth, its fonts, and every library that it needs but the C library."""
    packages = ["plymouth", "plymouth-themes", "plymouth-label", "fonts-cantarell", "fonts-dejavu-core"]
    for package in packages:  # The list grows as dependencies turn up.
        packages += sorted(set(debian.dependencies(package, "(?:lib|zlib|fontc)")) - {*packages, "libc6"})
    return packages


def _tree(root: Path, path: str) -> dict[str, Path]:
    top = root / path[1:]
    return {
        f"/{file.relative_to(root)}": file for file in (top.rglob("*") if top.is_dir() else [top]) if not file.is_dir()
    }


def _with_libraries(root: Path, paths: list[str]) -> initramfs.Files:
    files: initramfs.Files = {}
    search = f"LD_LIBRARY_PATH={root}{LIBRARIES}:{root}{LIBRARIES.removeprefix('/usr')}"
    for path in paths:
        for name, file in _tree(root, path).items():
            files[name.replace("/usr/share/fontconfig/conf.avail", "/etc/fonts/conf.d")] = file
        if re.search(r"bin/|libexec/|\.so$", path):
            for name, found in re.findall(r"(\S+) => (/\S+)", debian.run("env", search, "ldd", root / path[1:])):
                files[f"{LIBRARIES}/{name}"] = Path(found)
    return files
