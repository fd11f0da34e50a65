"""Values from other programs: JSON, feeders that outlive the daemon, and files."""

import contextlib
import json
import subprocess
import time

import pytest

from support.program import BINARY, PATIENCE, decode, render, vitrine, wait_until

SCENE = """
values: {name: none, count: 0, heat: {default: 0, staleAfter: 1s}, rows: [], car: {default: {}}}
sublayers: [{type: text, text: $name $count}]
"""


@pytest.fixture
def scene(tmp_path):
    path = tmp_path / "scene.yaml"
    path.write_text(SCENE)
    return path


@contextlib.contextmanager
def feeding(*arguments):
    with subprocess.Popen([BINARY, "set", *arguments], stdin=subprocess.PIPE, stderr=subprocess.PIPE, bufsize=0) as it:
        try:
            yield it
        finally:
            it.kill()


def expect(daemon, **values):
    wait_until(lambda: values.items() <= daemon.status()["values"].items(), f"the values are {values}")


def kill(daemon):
    daemon.process.kill()
    daemon.process.wait()


def test_a_stream_goes_on_after_a_bad_object(show, scene):
    daemon = show(scene)
    first = json.dumps({"name": "Zoë", "other": [1], "car": {"soc": 0.5}}, indent=2).replace("\n", "\r\n")
    stream = "\ufeff" + first + '{"count": 1}\n{"count": 2, "na\n{"count": "many"}\n{"count": 3, "name": null}'
    errors = vitrine("set", "--json", "-", stdin=stream.encode(), status=1).stderr.decode().splitlines()
    assert [line.split(": ")[1:3] for line in errors] == [["line 10", "bad JSON at column 17"], ["line 11", "count"]]
    assert {"name": "--", "count": "3", "car": '{"soc":0.5}'}.items() <= daemon.status()["values"].items()


@pytest.mark.parametrize("reply", [b"Bad Gateway", b'{"name": "cu'])
def test_polled_replies_go_on_after_a_bad_one(show, scene, reply):
    def poll():
        assert feeder.stdin
        time.sleep(0.1)
        feeder.stdin.write(b'{"count": 2}')
        return daemon.status()["values"]["count"] == "2"

    daemon = show(scene)
    with feeding("--json", "-") as feeder:
        assert feeder.stdin
        feeder.stdin.write(b'{"count": 1}' + reply)
        expect(daemon, count="1")
        wait_until(poll, "a later reply counts")


def test_a_whole_document_goes_to_the_value_that_is_named(show, scene):
    daemon = show(scene)
    printed = subprocess.check_output(["ip", "-j", "-p", "link"])
    assert b"name the value" in vitrine("set", "--json", "-", stdin=printed, status=1).stderr
    assert b"did you mean 'rows'" in vitrine("set", "row", "--json", "-", stdin=printed, status=1).stderr
    vitrine("set", "rows", "--json", "-", stdin=printed)
    assert json.loads(daemon.status()["values"]["rows"]) == json.loads(printed)
    vitrine("set", "count=1", "--json", "{}", status=2)


def test_ten_thousand_records_pass_and_more_than_the_limit_is_refused(show, scene):
    daemon = show(scene)
    rows = [{"id": number, "to": f"Platform {number}", "note": "x" * 200} for number in range(10_000)]
    vitrine("set", "--json", "-", stdin=json.dumps({"rows": rows}, indent=4).encode())
    assert json.loads(daemon.status()["values"]["rows"]) == rows
    stream = json.dumps({"rows": rows * 4}) + '{"count": 7}'
    assert b"at most 8 MiB" in vitrine("set", "--json", "-", stdin=stream.encode(), status=1).stderr
    assert daemon.status()["values"]["count"] == "7"


def test_requests_that_never_end_share_a_limit(show, scene):
    daemon = show(scene)
    before = daemon.memory()
    with contextlib.ExitStack() as clients:
        for _ in range(20):
            clients.enter_context(daemon.connect()).sendall(b"json rows=[" + b"1," * 3_000_000)
        vitrine("set", "--json", '{"count": 4}')
        assert daemon.memory() - before < 80 << 10


@pytest.mark.parametrize("form", [["-"], ["--json", "-"]])
def test_a_new_daemon_gets_the_latest_of_everything(show, scene, form):
    def send(**values):
        text = json.dumps(values) if "--json" in form else " ".join(f"{name}={values[name]}" for name in values)
        assert feeder.stdin
        feeder.stdin.write(text.encode() + b"\n")

    daemon = show(scene)
    with feeding(*form) as feeder:
        send(name="early", count=1, heat=20)
        send(count="bad")
        expect(daemon, name="early", heat="--")
        kill(daemon)
        daemon = show(scene)
        # What had gone stale does not come back fresh.
        wait_until(lambda: (seen := daemon.status()["values"])["count"] == "1" and seen["heat"] != "0", "it is told")
        assert {"name": "early", "heat": "--"}.items() <= daemon.status()["values"].items()

        kill(daemon)
        for number in range(10_000):
            send(count=number)
        assert feeder.stdin
        feeder.stdin.close()
        daemon = show(scene)
        assert feeder.wait(PATIENCE) == 1
        assert {"name": "early", "count": "9999"}.items() <= daemon.status()["values"].items()


def test_a_feeder_says_when_its_last_values_reach_nobody(show, scene):
    daemon = show(scene)
    with feeding("-", "--wait", "0.1") as feeder:
        assert feeder.stdin
        feeder.stdin.write(b"count=1\n")
        expect(daemon, count="1")
        kill(daemon)
        assert b"the last values are lost" in feeder.communicate(b"count=2\n", PATIENCE)[1]
        assert feeder.returncode == 1


def test_render_and_scripts_take_json(scene, tmp_path):
    expected = render(scene, "--size", "200x60", "--set", "name=Ada", "--set", "count=2")
    assert expected != render(scene, "--size", "200x60")
    piped = vitrine("render", scene, "--size", "200x60", "--json", "-", "-o", "-", stdin=b'{"name":"Ada"}{"count":2}')
    assert decode(piped.stdout) == expected
    script = tmp_path / "feed.script"
    script.write_text('size 200x60\njson name="Ada"\n1 json {\n  "count": 2\n}\n2 end\n')
    assert render(scene, "--script", script) == expected
    script.write_text('1 json {\n  "count": 2\n2 end\n')
    assert b"feed.script:1: bad JSON" in vitrine("render", scene, "--script", script, "-o", "-", status=1).stderr


def test_a_recording_replays_json_and_steps(show, tmp_path):
    (tmp_path / "pages.yaml").write_text(
        "values: {page: {options: [a, b, c]}, n: 1}\nkeys: {tap: step page}\ntype: text\ntext: $page $n"
    )
    daemon = show(tmp_path / "pages.yaml", "--record", tmp_path / "run.script")
    for command in (["step", "page", "--back"], ["step", "page", "--back"], ["press", "tap"]):
        vitrine(*command)
    vitrine("set", "--json", '{"n": null}')
    assert daemon.status()["values"] == {"page": "c", "n": "--"}
    shown = daemon.screenshot()
    vitrine("quit")
    daemon.process.wait(PATIENCE)
    assert render("--script", tmp_path / "run.script") == shown


def test_a_file_is_followed_under_a_later_mount_and_its_neighbours_wake_nobody(box):
    (box.folder / "job.yaml").write_text("values: {job: {source: file, path: /run/data/job}}")
    box.run("mkdir /run/data; echo old >/run/data/job")
    box.start("exec vitrine show /run/job.yaml")
    box.run("vitrine status --wait 60")
    box.wait_for_value("job", "old")
    box.run("mount -t tmpfs tmpfs /run/data; echo new >/run/data/job")
    box.wait_for_value("job", "new")
    before = box.status()["wake_ups"]
    box.run("for number in $(seq 50); do echo $number >/run/data/other$number; sleep 0.01; done")
    assert box.status()["wake_ups"] - before < 10
