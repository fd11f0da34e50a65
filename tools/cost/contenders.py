"""The files that each splash puts into an initramfs to show a spinner with a message."""

import subprocess
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from support import initramfs, real_plymouth
from support.program import vitrine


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
    svg = Path(__file__).parents[2] / "docs/gallery/logo.svg"
    return svg.read_bytes() if kind == "svg" else subprocess.check_output(["rsvg-convert", svg])


def plymouth(*, has_logo: bool) -> Contender:
    files = real_plymouth.files_for("spinner")
    if has_logo:
        files["/usr/share/plymouth/themes/spinner/watermark.png"] = logo_file("png")
    # It copies to the screen twice for each image of the spinner.
    return Contender(
        "Plymouth", files, flushes_per_picture=2, uncounted=real_plymouth.with_libraries(["/usr/bin/fc-cache"])
    )


def ours(frame_rate_limit: int | None, logo: str | None) -> Contender:
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as sources:
        scene = Path(sources, "scene.yaml")
        if logo:
            Path(sources, f"logo.{logo}").write_bytes(logo_file(logo))
            scene.write_text(f"extends: spinner\nvalues: {{logo: logo.{logo}}}\n")
        vitrine("bundle", scene if logo else "spinner", "-o", folder)
        files: initramfs.Files = {
            name: path.read_bytes() for name, path in real_plymouth.tree(Path(folder), "/").items()
        }
    links = "mkdir -p /usr/sbin && ln -s vitrine /usr/bin/plymouth && ln -s ../bin/vitrine /usr/sbin/plymouthd"
    limit = f" && echo fps={frame_rate_limit} >>/etc/vitrine/vitrine.conf" if frame_rate_limit else ""
    return Contender("Vitrine", files, flushes_per_picture=1, preparation=links + limit)
