"""The Debian package, unpacked into a scratch folder. Tests/Program/debian_boot installs and boots it."""

import gzip
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from support import debian
from support.program import BINARY, build_package, vitrine

UNITS = "usr/lib/systemd/system"


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    return build_package(tmp_path_factory.mktemp("package"))


@pytest.fixture
def tree(package, tmp_path):
    debian.run("dpkg-deb", "--raw-extract", package, tmp_path / "tree")
    return tmp_path / "tree"


def test_contents(tree):
    for name in ("bin/vitrine", "bin/plymouth", "sbin/plymouthd"):
        assert (tree / "usr" / name).read_bytes() == BINARY.read_bytes()
    assert [path for path in tree.rglob("*") if not path.exists()] == [], "broken links"
    debian.run("md5sum", "--check", "DEBIAN/md5sums", cwd=tree)
    configuration = {f"/{path.relative_to(tree)}" for path in tree.glob("etc/**/*") if path.is_file()}
    assert configuration == set((tree / "DEBIAN/conffiles").read_text().split())


def test_dependencies(package):
    names = {entry.split()[0] for entry in debian.run("dpkg-deb", "--field", package, "Depends").split(",")}
    assert names >= {"libc6", "libdrm2", "fonts-dejavu-core"}
    assert debian.run("dpkg-deb", "--field", package, "Conflicts").strip() == "plymouth"


@pytest.mark.parametrize("wanted", ["lightdm", "sddm"])
def test_what_pulls_in_plymouth_does_not_push_us_out(package, tmp_path, wanted):
    """apt plans the installation on a copy of this machine's state in which our package is installed."""
    installed = debian.run("dpkg-deb", "--field", package) + "Status: install ok installed\n"
    (tmp_path / "status").write_text(Path("/var/lib/dpkg/status").read_text() + "\n" + installed)
    options = [f"Dir::State::status={tmp_path}/status", "Dir::Cache::pkgcache=", "APT::Install-Recommends=true"]
    plan = debian.run("apt-get", "--simulate", *(f"-o{option}" for option in options), "install", wanted)
    assert f"Inst {wanted} " in plan
    assert "Remv vitrine" not in plan


def test_the_program_never_waits_for_entropy():
    assert "arc4random" not in debian.run("nm", "--dynamic", "--undefined-only", BINARY)


def test_the_manual_page_is_sound_and_has_every_option(tree):
    page = tree / "usr/share/man/man1/vitrine.1.gz"
    debian.run("mandoc", "-Tlint", "-Wwarning", page)
    text = gzip.decompress(page.read_bytes()).decode().replace("\\-", "-")
    for command in re.findall(r"^  (\S+)  ", vitrine("--help").stdout.decode(), re.M):
        assert f".SS vitrine {command}" in text
        for option in re.findall(r"^  (-.*?)  ", vitrine(command, "--help").stdout.decode(), re.M):
            assert f".B {option}\n" in text


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("re", {"reload", "release", "resume", "render"}),
        ("hand", {"hand-over"}),
        ("render --o", {"--out", "--overlay"}),
        ("show r", {"retro", "reveal", "rings", "rough draft.yaml"}),
        ("quit r", set()),
    ],
)
def test_bash_completes_commands_options_and_scenes(tree, tmp_path, line, expected):
    (tmp_path / "work").mkdir()
    (tmp_path / "work/rough draft.yaml").touch()
    script = """
        source "$0"
        COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
        _vitrine "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
        printf '%s\\n' "${COMPREPLY[@]}"
    """
    file = tree / "usr/share/bash-completion/completions/vitrine"
    offered = debian.run("bash", "-c", script, file, BINARY, *line.split(), cwd=tmp_path / "work")
    assert set(offered.splitlines()) - {""} == expected


def test_systemd_accepts_the_units(tree):
    shutil.copytree(debian.package("systemd") / "lib/systemd/system", tree / UNITS, symlinks=True, dirs_exist_ok=True)
    (tree / "bin").mkdir()
    shutil.copy("/bin/true", tree / "bin/sh")
    (tree / UNITS / "kiosk.service").write_text("[Service]\nExecStart=/bin/sh\n")
    (tree / UNITS / "kiosk.service.d").mkdir()
    shutil.copy(tree / "usr/share/vitrine/hand-over.conf", tree / UNITS / "kiosk.service.d")
    units = [path.name.replace("@", "@reboot") for path in (tree / UNITS).glob("vitrine-*")]
    assert len(units) > 5
    verify = ["systemd-analyze", "verify", "--man=no", f"--root={tree}", "kiosk.service", *units]
    done = subprocess.run(verify, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, "")
