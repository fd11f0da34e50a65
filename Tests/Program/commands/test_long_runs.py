"""Memory and descriptors stay flat, however much is asked of the daemon."""

import os

import pytest

from support.program import vitrine, wait_until

SLACK = 2048
"""KiB by which the allocator's high-water mark may creep."""


def descriptors(daemon):
    with daemon.connect() as client:
        # By this reply, the daemon has seen earlier clients leave.
        client.sendall(b"set progress=0\n")
        assert client.recv(3) == b"ok\n"
        return len(os.listdir(f"/proc/{daemon.process.pid}/fd"))


@pytest.mark.parametrize("changes", [40_000, pytest.param(10_000_000, marks=pytest.mark.full)])
def test_ever_new_values(changes, show):
    def send(start, end):
        for first in range(start, end, 10_000):
            # Each line changes two values. The letter goes round Latin, Greek and Cyrillic.
            steps = range(first, first + 10_000, 2)
            lines = (f"progress={step % 997 / 997} message={chr(0x100 + step % 991)} step {step}\n" for step in steps)
            vitrine("set", "-", stdin="".join(lines).encode())

    daemon = show("status")
    warm = max(changes // 10, 20_000)
    send(0, warm)
    memory, count = daemon.memory(), descriptors(daemon)
    send(warm, changes)
    assert daemon.status()["values"]["message"].endswith(f" step {changes - 2}")
    assert daemon.memory() - memory < SLACK
    assert descriptors(daemon) == count


@pytest.mark.parametrize("reloads", [40, pytest.param(1000, marks=pytest.mark.full)])
@pytest.mark.parametrize("theme", ["status", "reveal", "retro"])
def test_reloads(theme, reloads, show, tmp_path):
    def reload(times):
        with daemon.connect() as client, client.makefile("rb") as replies:
            for step in range(times):
                client.sendall(b"set progress=%d message=step %d\nreload\n" % (step % 2, step))
                assert replies.readline() == replies.readline() == b"ok\n"

    (tmp_path / "scene.yaml").write_text(f"extends: {theme}")
    daemon = show(tmp_path / "scene.yaml", "--watch")
    reload(20)
    memory, count = daemon.memory(), descriptors(daemon)
    reload(reloads)
    assert daemon.memory() - memory < SLACK
    # The last reload's old watch is closed in the background, so either count may include it for a moment.
    wait_until(lambda: descriptors(daemon) <= count, "no descriptor is left over")


def test_reloads_that_fail(show, tmp_path):
    """Each leaves an object half made, as does each try at a display that is busy."""

    def reload(times):
        with daemon.connect() as client, client.makefile("rb") as replies:
            for _ in range(times):
                client.sendall(b"reload\n")
                assert replies.readline().startswith(b"error")

    (tmp_path / "scene.yaml").write_text("vitrine: 1")
    daemon = show(tmp_path / "scene.yaml")
    # It listens before it has read its scene, and answers only afterwards.
    daemon.status()
    (tmp_path / "scene.yaml").write_text("[")
    reload(20)
    memory = daemon.memory()
    reload(30_000)
    assert daemon.memory() - memory < SLACK
