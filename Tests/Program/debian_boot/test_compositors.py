"""The example units for cage, weston and Xorg on Debian 12, from our first frame to power-off."""

import json

import pytest

from debian_boot.conftest import make_image
from debian_boot.kiosk import power_on

pytestmark = pytest.mark.full


@pytest.fixture(scope="module")
def image(tmp_path_factory):
    with make_image("kiosk", tmp_path_factory.mktemp("kiosk")) as folder:
        yield folder


def status(kiosk):
    return json.loads(kiosk.guest.run("vitrine status --json"))


def visit_the_console(kiosk, back_to):
    """Switch to a login prompt from the keyboard, and back."""
    terminal = kiosk.guest.run("fgconsole")
    kiosk.begin(f"visit-from-{back_to}")
    kiosk.guest.press("ctrl-alt-f2")
    kiosk.until_shown("console", 1)
    assert status(kiosk)["state"] != "showing"
    kiosk.guest.press(f"ctrl-alt-f{terminal}")
    kiosk.until_shown(back_to, 1)


def after_the_application(kiosk, act):
    return [name for name in kiosk.kinds(act) if name != "application"]


def expect_the_scene_while_the_application_starts(kiosk, act):
    """The application sleeps for five seconds. Xorg has no window of ours, but our last frame as its background."""
    scene = [take for take in kiosk.takes(act) if take.kind == "splash"][-1]
    application = kiosk.takes(act)[-1]
    assert scene.seconds > 4.5 and (kiosk.unit == "xorg" or scene.changes > scene.shots / 2)
    assert application.start - (scene.start + scene.seconds) < 1


def go_through_a_day(kiosk):
    """Take the running application through all but a power-off, and leave it running."""
    visit_the_console(kiosk, back_to="application")
    kiosk.kill()
    kiosk.stop()
    assert status(kiosk)["state"] == "showing"
    visit_the_console(kiosk, back_to="ready")
    kiosk.start()
    kiosk.restart()
    kiosk.hang()
    kiosk.until_shown("failed", 1)
    kiosk.recover()

    assert after_the_application(kiosk, "kill") == ["failed", "splash"]
    assert after_the_application(kiosk, "stop") == ["ready"]
    assert after_the_application(kiosk, "start") in (["splash"], ["ready", "splash"])
    assert after_the_application(kiosk, "restart") == ["splash"]
    assert after_the_application(kiosk, "hang") == ["splash", "failed"]
    for act in ("kill", "start", "restart"):
        expect_the_scene_while_the_application_starts(kiosk, act)
    assert set(after_the_application(kiosk, "recover")) <= {"failed", "splash"}


def update_and_change_to_seatd(kiosk):
    kiosk.guest.run("vitrine set state=updating message=Installing")
    kiosk.begin("update", "systemctl stop cage")
    kiosk.until_shown("splash", 2)
    values = status(kiosk)["values"]
    assert (values["state"], values["message"]) == ("updating", "Installing")
    kiosk.guest.run("vitrine set state=booting message=")
    kiosk.unit = "cage-seatd"
    kiosk.start()
    assert after_the_application(kiosk, "start") == ["splash"]


@pytest.mark.parametrize("unit", ["cage", "weston", "xorg"])
def test_a_customer_never_sees_the_console(image, unit, tmp_path):
    with power_on(image, unit, tmp_path) as kiosk:
        kiosk.boot()
        assert after_the_application(kiosk, "boot") == ["splash"]
        expect_the_scene_while_the_application_starts(kiosk, "boot")
        go_through_a_day(kiosk)
        if unit == "cage":
            update_and_change_to_seatd(kiosk)
            go_through_a_day(kiosk)
        kiosk.power_off()
        assert after_the_application(kiosk, "power-off") == ["splash"]
