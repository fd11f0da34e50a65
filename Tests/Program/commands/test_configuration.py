"""`vitrine check` with no scene, and that what it passes is shown and bundled."""

import re
import shutil
from pathlib import Path

import pytest
from PIL import Image

from support import debian
from support.program import decode, render, vitrine, wait_until

SIZE = ("--size", "320x240")
CJK_FONT = "Droid Sans Fallback"


@pytest.fixture(autouse=True)
def settings(tmp_path, monkeypatch):
    """The configuration file, beside a logo, in a folder that is not the current one."""
    (tmp_path / "etc").mkdir()
    Image.new("RGB", (16, 16), "magenta").save(tmp_path / "etc/logo.png")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("VITRINE_CONFIG", "etc/vitrine.conf")
    return tmp_path / "etc/vitrine.conf"


def bad_lines(settings, *lines):
    """Return the numbers of the lines that `check` complains of, with what it says."""
    settings.write_text("\n".join(lines))
    messages = vitrine("check", status=1).stderr.decode()
    return [(int(number), text) for number, text in re.findall(r"^etc/vitrine.conf:(\d+): (.*)", messages, re.M)]


def test_every_bad_line_is_named_in_order(settings):
    lines = ["scene = spinner", "rotat = 90", "rotate = 45", "shutdown-scene = missing.yaml", "set = titel=Acme"]
    found = bad_lines(settings, *lines, "shutdown-message = 終了しています")
    causes = ["rotat", "0, 90, 180 or 270", "cannot be shown", "did you mean 'title'", "font"]
    assert [number for number, _ in found] == [2, 3, 4, 5, 6]
    assert all(cause in text for cause, (_, text) in zip(causes, found, strict=True))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("scene = spiner", "the themes are"),
        ("scene: rings", "KEY = VALUE"),
        ("set = title", "NAME=VALUE"),
        ("set = logo=lost.png", "lost.png"),
        ("set = font=No Such Font", "No Such Font"),
        ("set = accent=mud", "mud"),
        ("set = progress=60", "60%"),
        ("set = title=終了", "font"),
        ("reboot-message = 再起動", "font"),
        ("timeout = soon", "seconds"),
        ("enable = maybe", "yes or no"),
        ("mode = 800x600@", "@HZ"),
        ("group = no-such-group", "no group"),
    ],
)
def test_each_kind_of_bad_line(settings, line, cause):
    [(number, text)] = bad_lines(settings, "# A comment", "", line, "rotate = 90")
    assert number == 3 and cause in text


def test_a_value_must_suit_every_scene_that_has_it(settings):
    Path("etc/bye.yaml").write_text("values: {title: {default: 1, min: 0}, bye: red}\nbackgroundColor: $bye")
    lines = ["shutdown-scene = bye.yaml", "set = bye=blue", "set = accent=blue", "set = title=Acme"]
    assert [number for number, _ in bad_lines(settings, *lines)] == [4]


def test_a_later_font_mends_an_earlier_title(settings):
    Path("etc/sign.yaml").write_text(
        "values: {title: '', font: DejaVu Sans}\nsublayers: [{type: text, text: $title, font: $font}]"
    )
    settings.write_text(f"scene = sign.yaml\nset = title=終了\nset = font={CJK_FONT}")
    assert not vitrine("check").stderr


def test_a_kernel_argument_is_checked_and_hides_no_line(box):
    (box.folder / "cmdline").write_text("vitrine.scene=rings vitrine.fps=0")
    box.configure("scene = lost.yaml")
    messages = box.run("vitrine check 2>&1", status=1).decode()
    assert "kernel command line: --fps takes" in messages and "lost.yaml" in messages


@pytest.mark.parametrize("font", ["DejaVu Serif", "fonts/own.ttf"])
def test_a_configured_logo_and_font_are_shown_and_bundled(settings, show, font, monkeypatch):
    Path("etc/fonts").mkdir()
    shutil.copy("/usr/share/fonts/truetype/dejavu/DejaVuSerif.ttf", "etc/fonts/own.ttf")
    Path("etc/still.yaml").write_text(
        "values: {logo: none, font: DejaVu Sans}\ncontents: $logo\nsublayers: [{type: text, text: Acme, font: $font}]"
    )
    settings.write_text(f"scene = still.yaml\nset = font={font}\nset = logo=logo.png")
    expected = render("etc/still.yaml", *SIZE, "--set=font=DejaVu Serif", "--set=logo=logo.png")
    assert expected != render("etc/still.yaml", *SIZE, "--set=logo=logo.png")
    assert not vitrine("check").stderr
    assert render(*SIZE) == expected

    daemon = show("--record", "boot.script")
    assert daemon.screenshot() == expected
    vitrine("reload")
    assert daemon.screenshot() == expected
    wait_until(Path("boot.script").exists, "the recording starts")
    assert render("--script", "boot.script") == expected

    vitrine("bundle", "-o", "tree")
    monkeypatch.delenv("VITRINE_CONFIG")
    debian.run("unshare", "--map-root-user", "--root=tree", "/usr/bin/vitrine", "check")
    debian.run("unshare", "--map-root-user", "--root=tree", "/usr/bin/vitrine", "render", *SIZE, "-o", "/out.png")
    assert decode(Path("tree/out.png").read_bytes()) == expected


def test_a_theme_takes_a_logo_from_beside_the_configuration(settings, show):
    settings.write_text("scene = spinner\nset = font=DejaVu Serif\nset = logo=logo.png")
    daemon = show()
    wait_until(lambda: b"\xff\x00\xff" * 4 in daemon.screenshot().tobytes(), "the logo shows")
    for options in [[], ["retro", "--keep-settings"]]:
        vitrine("bundle", *options, "-o", "tree")
        assert Path("tree/etc/vitrine/logo.png").exists() and list(Path("tree").rglob("DejaVuSerif.ttf"))


def test_a_missing_logo_fails_a_bundle_unless_the_scene_is_a_stand_in(settings):
    settings.write_text("scene = spinner\nset = logo=lost.png")
    assert b"vitrine.conf:2: " in vitrine("bundle", "-o", "tree", status=1).stderr
    assert not Path("tree").exists()
    assert b"vitrine.conf:2: " in vitrine("bundle", "retro", "--keep-settings", "-o", "tree").stderr


def test_an_option_overrides_a_line_for_one_connector(settings, show):
    settings.write_text("rotate = offscreen=90\nmode = offscreen=64x48\nset = title=File")
    status = show("--rotate", "180", "--set", "title=Option").status()
    assert (status["outputs"][0]["rotation"], status["outputs"][0]["width"]) == (180, 320)
    assert status["values"]["title"] == "Option"


@pytest.mark.parametrize("command", ["render spinner -o out.png", "bench spinner --duration 0.1"])
def test_text_that_no_font_covers_is_named_once(command):
    messages = vitrine(*command.split(), *SIZE, "--set", "message=正在启动").stderr.decode()
    assert len(messages.splitlines()) == 1 and "font" in messages


def test_dracuts_switch_leaves_no_daemon(box):
    box.run("plymouthd --pid-file=/run/pid --kernel-command-line='rd.plymouth=0 splash'")
    box.run("plymouth --ping", status=1)


def test_the_scene_is_laid_out_on_the_configured_screen(settings):
    Path("etc/tall.yaml").write_text("sublayers: [{type: stack, sublayers: [{type: text, text: A, height: 300}]}]")
    settings.write_text("scene = tall.yaml\nsize = 320x240")
    assert b"tall.yaml:1:" in vitrine("check", status=1).stderr
    vitrine("check", "--size", "320x320")
    settings.write_text("scene = tall.yaml\nsize = 320x240\nrotate = 90")
    vitrine("check")
