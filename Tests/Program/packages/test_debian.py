"""The Debian packages. Tests/Program/commands/test_package.py checks their contents."""

import pytest
from PIL import ImageChops

from packages import roots
from support import arm, debian
from support.program import BINARY, build_package, decode, render

each_release = pytest.mark.parametrize("release", ["bookworm", "trixie"])


@pytest.fixture(scope="module", params=roots.ARCHITECTURES)
def arch(request):
    return request.param


@pytest.fixture(scope="module")
def package(arch, tmp_path_factory):
    binary = BINARY if arch == "amd64" else arm.binary(arch)
    return build_package(tmp_path_factory.mktemp("package"), "--arch", arch, binary=binary)


def expect_the_scene(picture, scene):
    """Another release's libraries may round a colour differently."""
    difference = ImageChops.difference(picture, render(scene, *roots.SIZE))
    assert max(difference.tobytes()) <= 1


def test_lintian_finds_no_errors(package):
    debian.run("lintian", "--fail-on", "error", package)


def test_the_notices_of_linked_libraries_are_included(package, tmp_path):
    debian.run("dpkg-deb", "--extract", package, tmp_path)
    notices = tmp_path / "usr/share/doc/vitrine/notices"
    assert "Behdad Esfahbod" in (notices / "libharfbuzz").read_text()
    assert "Wu Yongwei" in (notices / "libunibreak").read_text()
    assert "Runtime Library Exception" in (notices / "swift").read_text()


@each_release
def test_its_dependencies_are_all_that_it_needs(package, arch, release, scene, tmp_path):
    expect_the_scene(roots.render_inside(roots.unpack(release, arch, tmp_path, str(package)), arch, scene), scene)


@each_release
def test_apt_installs_and_purges_it(release, scene, tmp_path):
    inside = 'chroot "$1"'
    hooks = [
        f"copy-in {scene.parent} /",
        f"{inside} vitrine render /{scene.parent.name}/{scene.name} {' '.join(roots.SIZE)} -o - >{tmp_path}/a.png",
        f"{inside} dpkg --verify vitrine",
        f"{inside} dpkg --purge vitrine",
        'test -z "$(find "$1/usr" "$1/etc" -name "*vitrine*")"',
    ]
    debian.run_as_root(
        *("mmdebstrap", "--variant=essential", f"--include={build_package(tmp_path)}"),
        "--hook-dir=/usr/share/mmdebstrap/hooks/file-mirror-automount",
        *(f"--customize-hook={hook}" for hook in hooks),
        *(release, "/dev/null"),
    )
    expect_the_scene(decode((tmp_path / "a.png").read_bytes()), scene)


def test_a_program_for_another_processor_is_refused(tmp_path):
    with pytest.raises(RuntimeError, match="is not a program for armhf"):
        build_package(tmp_path, "--arch", "armhf", binary=arm.binary("arm64"))
