"""Scenes and data beside the real things: an MQTT broker, a schema validator and glibc's locales."""

import json
import os
import re
import socket
import subprocess
from contextlib import ExitStack
from pathlib import Path

import jsonschema
import pytest
import yaml

from support import debian
from support.program import BINARY, render, vitrine, wait_until

ROOT = Path(__file__).parents[3]
LOCALES = re.findall(
    r"\b([a-z]{2}_[A-Z]{2})\|", (ROOT / "Sources/VitrineScene/Values/SceneLocale+Table.swift").read_text()
)


def test_the_charger_follows_a_real_broker(show, tmp_path):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    (tmp_path / "broker.conf").write_text(f"listener {port} 127.0.0.1\nallow_anonymous true\n")
    topic = ["-h", "127.0.0.1", "-p", str(port), "-t", "charger/state"]
    point = {"id": 1, "status": "charging", "soc": 64, "kwh": 31.25, "full": None}
    message = json.dumps({"firmware": "2.4.1", "price": 0.49, "points": [point]}, indent=2)
    scene = [str(ROOT / "kiosk/examples/charger.yaml"), "--set", "clock=09:41", "--set", "date=heute"]
    expected = render(*scene, "--size", "320x240", "--json", message)
    assert expected != render(*scene, "--size", "320x240")

    with ExitStack() as running:

        def start(*command, **streams):
            process = running.enter_context(subprocess.Popen(command, **streams))
            running.callback(process.kill)
            return process

        start(debian.package("mosquitto") / "usr/sbin/mosquitto", "-c", tmp_path / "broker.conf")
        publish = ["mosquitto_pub", *topic, "--retain", "-m", message]
        wait_until(lambda: subprocess.run(publish, check=False).returncode == 0, "the broker has the message")
        daemon = show(*scene)
        start(BINARY, "set", "--json", "-", stdin=start("mosquitto_sub", *topic, stdout=subprocess.PIPE).stdout)
        wait_until(lambda: daemon.screenshot() == expected, "the message shows")
        vitrine("quit")
        daemon = show(*scene)
        wait_until(lambda: daemon.screenshot() == expected, "the next daemon shows it too")


def test_a_still_list_makes_no_wake_ups(show, tmp_path):
    (tmp_path / "rows.yaml").write_text(
        "values: {rows: []}\ntype: list\nitems: $rows\nkey: id\ntemplate: {type: text, text: '${item.id * 2}'}"
    )
    daemon = show(tmp_path / "rows.yaml")
    vitrine("set", "--json", '{"rows": [{"id": 1}, {"id": 2}]}')
    wait_until(lambda: not daemon.status()["moving"], "the rows have settled")
    task = Path(f"/proc/{daemon.process.pid}/status")

    def switches():
        return re.findall(r"ctxt_switches:\s*(\d+)", task.read_text())

    def is_asleep():
        before = switches()
        subprocess.run(["sleep", "1.2"], check=True)
        return switches() == before

    wait_until(is_asleep, "the daemon sleeps for more than a second")


@pytest.fixture(scope="module")
def validator():
    schema = json.loads(vitrine("schema").stdout)
    jsonschema.Draft7Validator.check_schema(schema)
    return jsonschema.Draft7Validator(schema)


def test_the_schema_accepts_every_scene_of_the_repository(validator):
    files = [*ROOT.glob("kiosk/**/*.yaml"), *ROOT.glob("Tests/**/*.yaml"), *ROOT.glob("tools/**/*.yaml")]
    scenes = {str(path): path.read_text() for path in files}
    for page in [*ROOT.glob("docs/**/*.md"), ROOT / "README.md"]:
        blocks = re.findall(r"```yaml\n(.*?)```|\.yaml <<'END'\n(.*?)\nEND", page.read_text(), re.DOTALL)
        scenes |= {f"{page}, example {number}": "".join(block) for number, block in enumerate(blocks, 1)}
    assert len(scenes) > 30
    faults = {name: [it.message for it in validator.iter_errors(as_json(text))] for name, text in scenes.items()}
    assert {name: found for name, found in faults.items() if found} == {}


def as_json(text):
    """Return a scene as an editor hands it to its validator, with text for every key."""
    return json.loads(json.dumps(yaml.safe_load(text)))


@pytest.mark.parametrize(
    "text",
    [
        "bakgroundColor: red",
        "sublayers: [{opactiy: 1}]",
        "sublayers: [{type: txet}]",
        "sublayers: [{type: bar, fontSize: 3}]",
        "sublayers: [{type: list, items: [], template: {type: text, txt: a}}]",
        "sublayers: [{when: {failed: {opactiy: 1}}}]",
        "sublayers: [{mask: {opactiy: 1}}]",
        "sublayers: [{animations: [{keyPath: opacity, to: 0, duraton: 1}]}]",
        "sublayers: [{backgroundColor: {color: red, alhpa: 0.5}}]",
        "{values: {a: 0}, sublayers: [{opacity: {value: $a, step: {0: 1}}}]}",
        "values: {a: {default: 0, staleAftr: 1s}}",
    ],
)
def test_the_schema_and_the_loader_both_reject_a_misspelt_key(validator, text, tmp_path):
    assert not validator.is_valid(as_json(text))
    (tmp_path / "scene.yaml").write_text(text)
    vitrine("check", tmp_path / "scene.yaml", status=1)


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[] if name in {"de_DE", "fr_FR"} else pytest.mark.full) for name in LOCALES]
)
def test_a_locale_writes_as_glibc_does(name, tmp_path):
    subprocess.run(["localedef", "-i", name, "-f", "UTF-8", tmp_path / f"{name}.UTF-8"], check=True)
    environment = os.environ | {"LOCPATH": str(tmp_path), "LC_ALL": f"{name}.UTF-8", "TZ": "UTC"}

    def printed(*command):
        return subprocess.check_output(command, env=environment, text=True).strip("\n")

    # The first days of a year's months fall on every day of the week.
    days = [f"2026-{month:02}-01" for month in range(1, 13)]
    point, group = (printed("locale", key) for key in ["decimal_point", "thousands_sep"])
    expected = [printed("date", "-d", day, "+%a|%A|%b|%B|%x") for day in days] + [f"12{group}345{point}50"]
    ours = [f"${{'{day}':%a|%A|%b|%B|%x}}" for day in days] + ["${12345.5:#,##0.00}"]

    def drawn(lines):
        # A QR code shows each byte, whichever letters the fonts have.
        dates = {"type": "qrCode", "text": "\n".join(lines[:-1])}
        scene = {"locale": name, "type": "column", "sublayers": [dates, {"type": "text", "text": lines[-1]}]}
        (tmp_path / "scene.json").write_text(json.dumps(scene))
        return render(tmp_path / "scene.json", "--size", "300x300")

    assert drawn(ours) == drawn(expected), expected
