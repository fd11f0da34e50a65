"""What the scene is told when a kiosk's unit starts and stops. A script stands in for systemctl."""

import pytest

STOPPED = "The application has stopped"
GOING_DOWN = "1 kiosk.service stop running\n2 shutdown.target start waiting\n3 {}.target start waiting"


@pytest.fixture(autouse=True)
def systemctl(box):
    script = box.folder / "bin/systemctl"
    script.write_text('#!/bin/sh\ncase $1 in list-jobs) echo "$JOBS" ;; show) echo "$RESTART" ;; esac\n')
    script.chmod(0o755)


def stop(box, jobs="", result="success", restart="no", unit="kiosk"):
    box.run(f"JOBS='{jobs}' SERVICE_RESULT={result} RESTART={restart} vitrine hand-over stop {unit}")
    status = box.status()
    return status["values"]["state"], status["values"]["message"], status["state"]


@pytest.mark.parametrize(
    ("jobs", "result", "restart", "state", "message"),
    [
        ("", "signal", "no", "failed", STOPPED),
        ("", "success", "no", "ready", ""),
        ("", "success", "always", "failed", STOPPED),
        ("1 other-kiosk.service stop running", "timeout", "no", "failed", STOPPED),
        ("1 kiosk.service stop running", "exit-code", "always", "ready", ""),
        ("1 kiosk.service restart running", "success", "always", "booting", ""),
        (GOING_DOWN.format("poweroff"), "success", "no", "booting", "Shutting down"),
        (GOING_DOWN.format("reboot"), "signal", "no", "booting", "Restarting"),
        (GOING_DOWN.format("kexec"), "success", "no", "booting", "Restarting"),
        (GOING_DOWN.format("soft-reboot"), "success", "no", "ready", ""),
    ],
)
def test_how_the_application_has_ended(box, jobs, result, restart, state, message):
    box.plymouthd()
    box.run("vitrine hand-over prepare kiosk && vitrine hand-over start kiosk")
    assert box.status()["state"] == "released"
    assert stop(box, jobs, result, restart) == (state, message, "showing")


def test_an_update_keeps_the_screen(box):
    box.plymouthd()
    box.run("vitrine set state=updating message=Installing")
    for jobs, result in [("1 kiosk.service stop running", "success"), ("", "signal")]:
        box.run("vitrine hand-over start kiosk")
        assert stop(box, jobs, result) == ("updating", "Installing", "showing")


def test_the_words_for_a_stopped_application_are_a_value(box):
    (box.folder / "own.yaml").write_text(
        "vitrine: 1\nstates: [booting, failed]\nvalues: {message: '', stoppedText: Zu}"
    )
    box.configure("scene = own.yaml")
    box.plymouthd()
    assert stop(box, result="signal") == ("failed", "Zu", "showing")
    box.run("vitrine hand-over start kiosk")
    assert (box.value("state"), box.value("message")) == ("booting", "")


def test_a_unit_that_has_been_replaced_does_not_take_the_display_back(box):
    box.plymouthd()
    box.run("vitrine hand-over start old && vitrine hand-over start cage@tty7")
    assert stop(box, unit="old")[2] == "released"
    assert stop(box, unit="cage@tty7")[2] == "showing"


def test_with_no_daemon_the_steps_are_silent(box):
    assert box.run("for step in prepare start stop cancel; do vitrine hand-over $step kiosk 2>&1 || exit; done") == b""


@pytest.mark.parametrize("words", ["begin kiosk", "start '*'", "start -- -x", "start 'a b'", "start ''", "start"])
def test_wrong_use(box, words):
    box.run(f"vitrine hand-over {words}", status=2)
