"""Each bundle is run with itself as the root, so that whatever it lacks is missed."""

import re
import shutil
import subprocess
from itertools import count, groupby
from pathlib import Path

import pytest
from PIL import Image

from support import debian
from support.program import BINARY, PATIENCE, decode, render, vitrine
from support.svg import document

FONTS = Path("/usr/share/fonts/truetype/dejavu")
SIZE = ("--size", "320x240")


def contents(tree):
    return {f"/{path.relative_to(tree)}": path.read_bytes() for path in tree.rglob("*") if path.is_file()}


def render_inside(tree):
    """Return the tree's configured scene, as drawn by the tree's own program."""
    debian.run("unshare", "--map-root-user", f"--root={tree}", "/usr/bin/vitrine", "render", *SIZE, "-o", "/out.png")
    picture = decode((tree / "out.png").read_bytes())
    (tree / "out.png").unlink()
    return picture


def paint(path, color):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGB", (8, 8), color).save(path)
    return path


@pytest.fixture
def tree(tmp_path):
    return tmp_path / "tree"


@pytest.fixture
def scene(tmp_path, monkeypatch):
    """A scene that names files in every way: beside it, above it, by absolute path and by font name."""
    project = tmp_path / "my project"
    paint(project / "common/logo.png", "red")
    paint(project / "boot/frames/1.png", "blue")
    paint(project / "boot/unused.png", "white")
    (project / "boot/empty").mkdir()
    shutil.copy(FONTS / "DejaVuSerif.ttf", project / "boot/brand.ttf")
    (tmp_path / ".fonts").mkdir()
    shutil.copy(FONTS / "DejaVuSansMono.ttf", tmp_path / ".fonts/Personal.ttf")
    monkeypatch.setenv("HOME", str(tmp_path))
    (project / "common/base.yaml").write_text("vitrine: 1\nbackgroundColor: navy\n")
    (project / "boot/scene #1.yaml").write_text(f"""
vitrine: 1
extends: ../common/base.yaml
sublayers:
  - {{type: image, frame: [0, 0, 40, 40], contents: ../common/logo.png}}
  - {{type: image, frame: [50, 0, 40, 40], contents: empty/../frames/1.png}}
  - {{type: image, frame: [100, 0, 40, 40], contents: "{paint(project / "boot/fixed.png", "lime")}"}}
  - {{type: text, frame: [0, 60, 320, 50], text: Brand, font: brand.ttf, foregroundColor: white}}
  - {{type: text, frame: [0, 120, 320, 50], text: Personal, font: Personal, foregroundColor: white}}
  - {{type: text, frame: [0, 180, 320, 50], text: Bold ✅, font: [serif, Noto Color Emoji], fontWeight: bold}}
""")
    return project / "boot/scene #1.yaml"


def test_a_theme_gets_the_program_its_libraries_and_one_font(tree):
    report = vitrine("bundle", "spinner", "-o", tree).stdout.decode()
    files = contents(tree)
    del files["/usr/share/vitrine/bundled"]
    libraries = re.findall(r"(/\S+) \(0x", debian.run("ldd", BINARY))
    own = {"/usr/bin/vitrine", "/etc/vitrine/vitrine.conf", f"{FONTS}/DejaVuSans.ttf"}
    assert own <= set(files)
    assert sorted(Path(path).name for path in set(files) - own) == sorted(Path(path).name for path in libraries)
    assert re.search(rf"total +{sum(map(len, files.values()))} bytes", report)
    assert render_inside(tree) == render("spinner", *SIZE)


def test_a_scene_looks_the_same_inside(tree, scene, monkeypatch):
    monkeypatch.chdir(scene.parent / "frames")
    vitrine("bundle", f"../{scene.name}", "-o", tree)
    assert render_inside(tree) == render(scene, *SIZE)
    assert not list(tree.rglob("unused.png"))


@pytest.mark.parametrize(
    ("name", "libraries"),
    [("logo.jpg", {"libjpeg"}), ("logo.webp", {"libwebp"}), ("logo.gif", {"libgif"}), ("logo.png", set())],
)
def test_a_picture_is_a_scene_and_brings_only_the_libraries_that_it_needs(tree, tmp_path, name, libraries):
    picture = paint(tmp_path / name, "orange")
    vitrine("bundle", picture, "-o", tree)
    assert render_inside(tree) == render(picture, *SIZE)
    linked = debian.run("ldd", BINARY)
    assert {path.name.split(".")[0] for path in tree.rglob("*.so*") if path.name not in linked} == libraries


def test_an_svg_brings_its_pictures_and_fonts(tree, tmp_path):
    paint(tmp_path / "art/parts/photo.png", "orange")
    inside = '<image href="parts/photo.png" width="50" height="50"/><text y="80" font-family="serif">Acme</text>'
    (tmp_path / "art/logo.svg").write_text(document(inside))
    (tmp_path / "scene.yaml").write_text("extends: spinner\nvalues: {logo: art/logo.svg, background: gray}\n")
    vitrine("bundle", tmp_path / "scene.yaml", "-o", tree)
    assert render_inside(tree) == render(tmp_path / "scene.yaml", *SIZE)
    assert {"photo.png", "DejaVuSerif.ttf", "libexpat.so.1"} <= {path.name for path in tree.rglob("*")}


def test_a_library_that_is_missing_is_named(tree, tmp_path):
    vitrine("bundle", "spinner", "-o", tree)
    paint(tree / "logo.jpg", "orange")
    inside = ["unshare", "--map-root-user", f"--root={tree}", "/usr/bin/vitrine", "check", "/logo.jpg"]
    result = subprocess.run(inside, capture_output=True, text=True, check=False)
    assert "A JPEG needs libjpeg.so.62, which is missing" in result.stderr


@pytest.mark.parametrize("lost", ["../common/logo.png", "../common/base.yaml", "brand.ttf", "scene #1.yaml"])
def test_anything_missing_fails_and_writes_nothing(tree, scene, lost):
    (scene.parent / lost).unlink()
    assert Path(lost).name in vitrine("bundle", scene, "-o", tree, status=1).stderr.decode()
    assert not tree.exists()


def test_a_second_bundle_replaces_the_first_and_spares_the_rest(tree, scene, tmp_path):
    vitrine("bundle", scene, "-o", tree)
    edited = paint(next(tree.rglob("logo.png")), "yellow")
    (tree / "etc/hostname").write_text("kiosk")
    spared = {"/etc/hostname": b"kiosk", f"/{edited.relative_to(tree)}": edited.read_bytes()}
    vitrine("bundle", "retro", "-o", tree)
    vitrine("bundle", "retro", "-o", tmp_path / "fresh")
    assert contents(tree) == contents(tmp_path / "fresh") | spared


@pytest.mark.parametrize("path", ["etc/vitrine/vitrine.conf", "usr/bin", "usr/share/vitrine/bundled"])
def test_a_file_in_the_way_stops_everything(tree, path):
    (tree / path).parent.mkdir(parents=True)
    (tree / path).write_text("mine")
    assert path in vitrine("bundle", "spinner", "-o", tree, status=1).stderr.decode()
    assert contents(tree) == {f"/{path}": b"mine"}


def test_an_equal_file_stays_its_owners(tree, scene):
    theirs = tree / "usr/share/fonts/Personal.ttf"
    theirs.parent.mkdir(parents=True)
    shutil.copy(FONTS / "DejaVuSansMono.ttf", theirs)
    vitrine("bundle", scene, "-o", tree)
    vitrine("bundle", "spinner", "-o", tree)
    assert theirs.exists()


def test_links_in_the_tree_lead_where_they_will_on_the_device(tree, tmp_path):
    outside = tmp_path / "outside"
    outside.mkdir()
    (tree / "usr/lib").mkdir(parents=True)
    (tree / "lib").symlink_to("usr/lib")
    (tree / "etc").symlink_to(outside)
    vitrine("bundle", "spinner", "-o", tree)
    assert not list(outside.iterdir())
    assert (tree / "lib").is_symlink()
    assert render_inside(tree) == render("spinner", *SIZE)


def test_a_loop_of_links_is_refused(tree):
    tree.mkdir()
    (tree / "etc").symlink_to("/etc")
    assert b"symbolic links" in vitrine("bundle", "spinner", "-o", tree, status=1).stderr


def test_with_no_scene_it_takes_the_configuration(tree, scene, tmp_path, monkeypatch):
    paint(tmp_path / "bye.png", "gray")
    settings = ["rotate = 90", 'set = "title=No # 1"']
    lines = [f'scene = "{scene.relative_to(tmp_path)}"', "shutdown-scene = bye.png", *settings]
    (tmp_path / "vitrine.conf").write_text("\n".join(lines))
    monkeypatch.setenv("VITRINE_CONFIG", str(tmp_path / "vitrine.conf"))
    vitrine("bundle", "-o", tree)
    vitrine("bundle", "rings", "--keep-settings", "-o", tmp_path / "kept")
    vitrine("bundle", "rings", "-o", tmp_path / "plain")
    monkeypatch.delenv("VITRINE_CONFIG")

    def configuration(root):
        return (root / "etc/vitrine/vitrine.conf").read_text().splitlines()

    assert render_inside(tree) == render(scene, *SIZE)
    farewell = "/usr/share/vitrine/shutdown-scene/bye.png"
    assert configuration(tree)[1:] == [f"shutdown-scene = {farewell}", *settings]
    assert farewell in contents(tree)
    assert configuration(tmp_path / "kept") == ["scene = rings", *settings]
    assert configuration(tmp_path / "plain") == ["scene = rings"]


def test_a_broken_scene_does_not_fail_the_initramfs(tree, tmp_path, monkeypatch):
    (tmp_path / "vitrine.conf").write_text("scene = lost.yaml\nrotate = 90\n")
    (tmp_path / "vitrine").symlink_to(BINARY)
    monkeypatch.setenv("VITRINE_CONFIG", str(tmp_path / "vitrine.conf"))
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    debian.run(Path(__file__).parents[3] / "kiosk/populate-initramfs", tree)
    assert (tree / "etc/vitrine/vitrine.conf").read_text() == "scene = retro\nrotate = 90\n"
    assert (tree / "usr/sbin/plymouthd").samefile(tree / "usr/bin/vitrine")


@pytest.fixture
def versions(tmp_path, monkeypatch):
    """Two scenes that share one picture's name, and that each have a picture of their own."""
    monkeypatch.chdir(tmp_path)
    for name, color in [("old", "red"), ("new", "blue")]:
        paint(Path(name, "logo.png"), color)
        paint(Path(name, f"{name}/own.png"), color)
        Path(name, f"{name}.yaml").write_text(f"contents: logo.png\nsublayers: [{{contents: {name}/own.png}}]")
        vitrine("bundle", f"{name}/{name}.yaml", "-o", f"{name}-tree")
    return {name: contents(Path(f"{name}-tree")) for name in ["old", "new"]}


def replace_old_tree(trouble):
    """Bundle the new scene over a copy of the old one, and return whether the trouble came to pass."""
    shutil.rmtree("tree", ignore_errors=True)
    debian.run("cp", "-al", "old-tree", "tree")
    command = ["strace", "-o", "trace", "-e", f"inject={trouble}", str(BINARY), "bundle", "new/new.yaml", "-o", "tree"]
    return subprocess.run(command, capture_output=True, timeout=PATIENCE, check=False).returncode != 0


@pytest.mark.parametrize("calls", ["?rename,?renameat,?renameat2", "?link,?linkat", "?unlink,?unlinkat"])
def test_a_bundle_that_is_killed_at_any_step_leaves_one_whole_version(versions, calls):
    # Most calls of unlink find nothing, so a sample of them is enough.
    for step in count(1, 5 if "unlink" in calls else 1):
        if not replace_old_tree(f"{calls}:signal=KILL:when={step}"):
            break
        files = contents(Path("tree"))
        assert {path: data for path, data in files.items() if "/." not in path} in versions.values(), f"at call {step}"
        if step % 3 == 1:
            vitrine("bundle", "old/old.yaml", "-o", "tree")
            assert contents(Path("tree")) == versions["old"], f"the next bundle tidies up after call {step}"
    assert step > 3
    assert contents(Path("tree")) == versions["new"]


def test_a_folder_of_frames_that_is_half_replaced_plays_one_version(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, frames in [("old", {"1": "red", "3": "blue"}), ("new", {"0": "lime", "1": "white", "2": "gray"})]:
        for number, color in frames.items():
            paint(Path(name, f"frames/{number}.png"), color)
        Path(name, f"{name}.yaml").write_text("frames: {folder: frames, fps: 1}")
    vitrine("bundle", "old/old.yaml", "-o", "old-tree")

    def film(scene):
        return [render(scene, "--size", "8x8", "--at", f"{second}.5").getpixel((4, 4)) for second in range(4)]

    films: list[list[object]] = []
    while replace_old_tree(f"?rename,?renameat,?renameat2:signal=KILL:when={len(films) + 1}"):
        films.append(film("tree" + Path("tree/etc/vitrine/vitrine.conf").read_text().split()[-1]))
    assert [each for each, _ in groupby(films)] == [film("old/old.yaml"), film("new/new.yaml")]


def test_a_tree_that_is_half_replaced_runs(versions):
    assert replace_old_tree("?rename,?renameat,?renameat2:signal=KILL:when=7")
    assert Path("tree/etc/vitrine/vitrine.conf").is_symlink()
    assert render_inside(Path("tree")) == render("old/old.yaml", *SIZE)


@pytest.mark.parametrize("calls", ["write", "?symlink,?symlinkat", "?mkdir,?mkdirat"])
def test_a_bundle_that_finds_the_disk_full_at_any_step_changes_nothing(versions, calls):
    folders = sorted(path.relative_to("old-tree") for path in Path("old-tree").rglob("*"))
    for step in count(1):
        replace_old_tree(f"{calls}:error=ENOSPC:when={step}")
        if contents(Path("tree")) == versions["new"]:
            break
        assert contents(Path("tree")) == versions["old"], f"at call {step}"
        assert sorted(path.relative_to("tree") for path in Path("tree").rglob("*")) == folders
    assert step > 3


def test_a_signal_waits_until_the_bundle_is_whole(versions):
    assert replace_old_tree("?symlink,?symlinkat:signal=TERM:when=2")
    assert contents(Path("tree")) == versions["new"]


def test_a_full_disk_leaves_the_old_bundle(versions):
    with Path("new/logo.png").open("ab") as logo:
        logo.write(bytes(2 << 20))
    size = sum(map(len, versions["old"].values())) + (1 << 20)
    script = f"""mkdir disk; mount -t tmpfs -o size={size} disk disk; cp -a old-tree disk/tree
        ! "$0" bundle new/new.yaml -o disk/tree 2>&1; diff -r old-tree disk/tree"""
    message = debian.run("unshare", "--map-root-user", "--mount", "sh", "-ec", script, BINARY)
    assert message == "vitrine: disk/tree/usr/share/vitrine/scene/logo.png: No space left on device\n"


def test_a_bundle_does_not_remove_what_it_reads(versions):
    picture = "old-tree/usr/share/vitrine/scene/old/own.png"
    assert b"one of the inputs" in vitrine("bundle", picture, "-o", "old-tree", status=1).stderr
    assert contents(Path("old-tree")) == versions["old"]
