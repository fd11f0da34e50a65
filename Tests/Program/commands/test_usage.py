import re
import subprocess
from pathlib import Path

import pytest

from support.program import BINARY, PATIENCE, vitrine


def test_the_manual_has_every_command_and_option():
    manual = Path(__file__).parents[3].joinpath("docs/reference/commands.md").read_text()
    commands = re.findall(r"^  (\S+)  ", vitrine("--help").stdout.decode(), re.MULTILINE)
    assert {"show", "set", "render"} <= set(commands)
    for command in commands:
        text = vitrine(command, "--help").stdout.decode()
        assert text.startswith(f"Usage: vitrine {command}")
        assert f"vitrine {command}" in manual
        assert [name for name in re.findall(r"^  (?:-\w, )?(--\S+)", text, re.MULTILINE) if name not in manual] == []


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("", "Usage: vitrine COMMAND"),
        ("shwo", "no command shwo"),
        ("quit now", "unexpected argument now"),
        ("status --jsno", "no option --jsno"),
        ("status --json=yes", "takes no value"),
        ("set", "needs NAME=VALUE"),
        ("set progress", "expected NAME=VALUE"),
        ("set message=Hello world", "put a value that has spaces in quotes"),
        ("render retro -o - --set progress=1 message=Hi", "each value needs its own --set"),
        ("render retro", "needs -o FILE"),
        ("render retro -o", "needs a value"),
        ("render retro -o - --size 0x10", "--size takes"),
        ("render retro -o - --size 16385x1", "16384 a side"),
        ("render retro -o - --size 9999x9999", "64 megapixels"),
        ("render retro -o - --size 99999999999999999999x1", "--size takes"),
        ("render retro -o - --rotate 45", "0, 90, 180 or 270"),
        ("render retro -o - --format yuv", "one of xrgb8888"),
        ("render retro -o - --at nan", "--at takes"),
        ("render retro -o - --at -1", "--at takes"),
        ("render retro -o - --at 1e300", "--at takes"),
        ("show --output offscreen --fps 0", "from 1 to 1000"),
        ("show --output offscreen --mode 800x600@", "--mode takes"),
    ],
)
def test_wrong_usage_says_what_is_wrong(line, complaint):
    done = vitrine(*line.split(), status=2)
    assert complaint in done.stderr.decode()
    assert not done.stdout


@pytest.mark.parametrize(
    "line", ["set a=1", "status --wait 0.1", "set -", "status", "screenshot -", "release", "resume", "reload", "quit"]
)
def test_with_no_daemon(line, socket_path):
    assert vitrine(*line.split(), status=1).stderr.decode() == f"vitrine: no daemon is running on {socket_path}\n"


def test_a_client_can_wait_for_the_daemon(show):
    with subprocess.Popen([BINARY, "set", "--wait", str(PATIENCE), "message=Early"]) as client:
        with pytest.raises(subprocess.TimeoutExpired):
            client.wait(0.3)
        show("retro")
    assert client.returncode == 0
    assert b'message="Early"' in vitrine("status").stdout
