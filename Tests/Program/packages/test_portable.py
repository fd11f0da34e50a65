"""The portable archive, on systems that have only the C library."""

import re
import shutil

import pytest

from displays.screen import Screen
from packages import roots
from support import arm, board, debian, initramfs
from support.program import BINARY, build_package, render


@pytest.fixture(scope="module")
def archives(tmp_path_factory):
    folder = tmp_path_factory.mktemp("archives")
    return {arch: build_package(folder, "--portable", "--arch", arch, binary=None) for arch in roots.ARCHITECTURES}


def bare_root(release, arch, archive, folder):
    """Return a root with the archive, and with the loader, libc and libm of a release."""
    debian_root, root = roots.unpack(release, arch, folder, "libc6"), folder / "bare"
    for path in debian_root.glob("lib*/**/*.so.?"):
        if path.name.startswith(("ld-", "libc.", "libm.")):
            copy = root / path.relative_to(debian_root)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(next(debian_root.glob(f"lib/*-linux-*/{path.name}")), copy)
    debian.run("tar", "-xf", archive, "-C", root)
    return root


@pytest.mark.parametrize("release", ["bookworm", "trixie"])
@pytest.mark.parametrize("arch", roots.ARCHITECTURES)
def test_it_reads_every_format_with_only_glibc(archives, arch, release, scene, tmp_path):
    root = bare_root(release, arch, archives[arch], tmp_path)
    assert roots.render_inside(root, arch, scene) == render(scene, *roots.SIZE)
    versions = re.findall(r"Name: GLIBC_2\.(\d+)", debian.run("readelf", "--version-info", root / "usr/bin/vitrine"))
    assert max(map(int, versions)) <= 34
    assert (root / "usr/lib/systemd/system/vitrine-start.service").exists()
    assert "Lesser General Public" in (root / "usr/share/doc/vitrine/notices/libqrencode4").read_text()


def test_it_shows_a_scene_in_a_busybox_root(archives, scene, tmp_path):
    files = initramfs.tree(bare_root("bookworm", "armhf", archives["armhf"], tmp_path))
    files |= {str(path): path for path in scene.parent.iterdir()}
    with board.boot(arm.VIRT_32, tmp_path, files) as guest:
        screen = Screen(guest)
        screen.show(scene=scene)
        screen.expect(render(scene, "--size", "800x480"))


def test_a_program_that_needs_libraries_is_refused(tmp_path):
    with pytest.raises(RuntimeError, match="is not portable: it needs lib"):
        build_package(tmp_path, "--portable", binary=BINARY)
