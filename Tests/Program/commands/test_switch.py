"""`vitrine switch`, and the update scene in Plymouth's modes."""

import pytest
from PIL import Image

from support.program import decode, render, vitrine, wait_until

SIZE = ("--size", "640x480")
FONT = "/usr/share/fonts/truetype/dejavu/DejaVuSerif.ttf"


def refusal(box, command):
    return box.run(f"{command} 2>&1", status=1).decode()


def expect(box, *arguments):
    expected = render(*arguments, *SIZE)
    wait_until(lambda: decode(box.run("vitrine screenshot -")) == expected, f"the screen shows {arguments}")


@pytest.fixture
def logo(box):
    Image.new("RGB", (8, 8), "magenta").save(box.folder / "logo.png")
    return box.folder / "logo.png"


def test_values_that_were_set_go_along_and_defaults_do_not(show, logo):
    daemon = show("rings", "--set", f"logo={logo}", "--set", "title=Acme")
    vitrine("set", "progress=40%", "message=Copying", "state=failed", "accent2=red")
    vitrine("switch", "update")
    values = ("logo=" + str(logo), "title=Acme", "progress=40%", "message=Copying", "state=failed")
    assert daemon.screenshot() == render("update", "--size", "320x240", *(f"--set={value}" for value in values))
    vitrine("reload")
    assert daemon.status()["scene"] == "update"
    vitrine("switch", "rings")
    assert daemon.status()["values"]["accent2"] == "red" and "passing over" not in daemon.log.read_text()


def test_a_configured_scene_by_key_path_or_file_name(box):
    (box.folder / "more").mkdir()
    for name in ("more/out of order.yaml", "closed.yaml", "own.yaml"):
        (box.folder / name).write_text("extends: spinner")
    extras = "extra-scene = more/out of order.yaml\nextra-scene = closed.yaml"
    box.configure(f"scene = boot.yaml\nupdate-scene = own.yaml\n{extras}")
    box.plymouthd()
    for name, path in [
        ("'out of order.yaml'", "more/out of order.yaml"),
        ("update-scene", "own.yaml"),
        ("/run/closed.yaml", "closed.yaml"),
        ("'more/out of order.yaml'", "more/out of order.yaml"),
        ("scene", "boot.yaml"),
    ]:
        box.run(f"vitrine switch {name}")
        assert box.status()["scene"] == f"/run/{path}"


def test_no_other_file_can_be_named(box):
    (box.folder / "secret.yaml").write_text("extends: spinner")
    box.plymouthd()
    for name in ("secret.yaml", "/run/secret.yaml", "../run/secret.yaml", "/run/missing", "extra-scene"):
        assert "neither a theme nor a scene that the configuration names" in refusal(box, f"vitrine switch {name}")
    box.run("vitrine switch 'update\nquit'", status=2)
    assert box.status()["scene"] == "/run/boot.yaml"


@pytest.mark.parametrize("command", ["vitrine switch spinner", "echo 'extends: spinner' >/run/a.yaml; vitrine reload"])
def test_a_clients_text_never_becomes_a_file_to_read(box, logo, command):
    (box.folder / "a.yaml").write_text("values: {logo: text, font: text}")
    box.configure("scene = a.yaml\nset = state=ready")
    box.plymouthd()
    box.run(f"vitrine set logo=/run/{logo.name} font={FONT}")
    box.run(command)
    assert (box.value("logo"), box.value("font")) == ("none", "DejaVu Sans")
    wait_until(lambda: box.log().count("files are read only at the start") == 2, "both are passed over")


def test_a_broken_scene_leaves_the_old_one_up(box):
    (box.folder / "own.yaml").write_text("sublayers: [{type: nothing}]")
    box.configure("scene = boot.yaml\nupdate-scene = own.yaml")
    box.plymouthd()
    assert "own.yaml:1:" in refusal(box, "vitrine switch own.yaml")
    box.run("vitrine reload")
    assert box.status()["scene"] == "/run/boot.yaml"
    # An update must have its warning all the same.
    box.run("plymouth change-mode --updates")
    assert box.status()["scene"] == "update"


def test_an_offline_update_as_packagekit_drives_it(box, logo):
    box.configure("scene = retro\nset = logo=logo.png\nset = notice=Bitte warten")
    box.plymouthd()
    box.run("vitrine set progress=80%; plymouth change-mode --updates")
    assert (box.status()["scene"], box.value("state"), box.value("progress")) == ("update", "updating", "0")
    box.run("plymouth display-message --text=Installing; plymouth system-update --progress=30")
    values = [f"logo={logo}", "notice=Bitte warten", "message=Installing", "progress=30%"]
    expect(box, "update", *(f"--set={value}" for value in values))
    box.run("plymouth change-mode --system-upgrade")
    assert box.value("progress") == "30%"
    box.run("plymouth change-mode --reboot")
    assert (box.status()["scene"], box.value("state"), box.value("message")) == ("retro", "booting", "Restarting")


def test_a_daemon_that_starts_for_an_update(box):
    box.plymouthd("--mode=updates")
    assert box.status()["scene"] == "update"
    box.run("plymouth change-mode --system-reset")
    assert box.value("heading") == "Resetting"
    box.run("plymouth change-mode --boot-up")
    assert (box.status()["scene"], box.value("state")) == ("/run/boot.yaml", "booting")


def test_the_update_scene_is_found_on_the_real_root(box):
    """An initramfs has a bundle's configuration, whose paths are gone when the update starts."""
    (box.folder / "own.yaml").write_text("extends: update")
    box.configure("update-scene = /usr/share/vitrine/update-scene/own.yaml")
    box.plymouthd()
    box.configure("update-scene = own.yaml")
    box.run("plymouth change-mode --updates")
    assert box.status()["scene"] == "/run/own.yaml"


def test_check_and_bundle_cover_every_named_scene(box):
    for folder in ("a", "b", "c"):
        (box.folder / folder).mkdir()
        (box.folder / folder / f"{folder}.yaml").write_text("extends: update\nvalues: {logo: logo.png}")
    box.configure("update-scene = a/a.yaml\nextra-scene = b/b.yaml\nextra-scene = c/c.yaml")
    problems = refusal(box, "vitrine check")
    assert all(f"/run/{folder}/logo.png" in problems for folder in "abc")
    for folder, color in {"a": "red", "b": "green", "c": "blue"}.items():
        Image.new("RGB", (8, 8), color).save(box.folder / folder / "logo.png")
    box.run("vitrine check && vitrine bundle -o /run/tree")
    lines = (box.folder / "tree/etc/vitrine/vitrine.conf").read_text().splitlines()
    paths = [line.split(" = ")[1] for line in lines if line.startswith(("update-scene", "extra-scene"))]
    for path, folder in zip(paths, "abc", strict=True):
        assert render(f"{box.folder}/tree{path}", *SIZE) == render(box.folder / folder / f"{folder}.yaml", *SIZE)


def test_check_knows_the_default_update_scenes_values(box):
    box.configure("set = notice=Bitte warten")
    box.run("vitrine check")


def test_a_password_prompts_words_can_be_changed(box):
    box.configure("set = passwordText=Kennwort")
    box.plymouthd()
    box.start("plymouth ask-for-password --prompt='Please unlock disk sda3_crypt'")
    box.wait_for_text("Kennwort: ")
