"""When the program cannot go on, it says why, and a boot goes on without it."""

import re
import signal
import subprocess
from pathlib import Path

import pytest

from support import debian
from support.program import BINARY, PATIENCE, wait_until

SYMBOLS = f"{BINARY}.debug"


def run(*command):
    return subprocess.run(command, capture_output=True, timeout=PATIENCE, check=False)


def test_running_out_of_memory():
    done = run("sh", "-c", 'ulimit -v 100000; exec "$0" render retro --size 8192x8192 -o -', BINARY)
    assert (done.returncode, done.stdout, done.stderr) == (1, b"", b"vitrine: fatal error: out of memory\n")


def test_running_out_of_memory_in_the_background(tmp_path):
    scene = tmp_path / "large.yaml"
    scene.write_text("sublayers:\n" + "".join(f"- {{type: text, text: line {n}}}\n" for n in range(90_000)))
    done = run("sh", "-c", 'ulimit -v 40000; exec "$0" show "$1" --output offscreen', BINARY, scene)
    assert (done.returncode, done.stderr) == (1, b"vitrine: fatal error: out of memory\n")


@pytest.mark.parametrize(
    ("instruction", "number", "cause"),
    [
        pytest.param("0f0b", signal.SIGILL, "a run-time check failed", id="ud2"),
        pytest.param("a20000000000000000", signal.SIGSEGV, "a bad memory access or a stack overflow", id="null"),
    ],
)
def test_a_fault_is_named_with_an_address_that_leads_to_its_function(instruction, number, cause, tmp_path):
    """A copy of the program has a bad instruction written over the start of a function."""
    function = "__wrap_arc4random_buf"
    listing = debian.run("objdump", "--file-offsets", f"--disassemble={function}", SYMBOLS)
    offset = int(re.findall(rf"<{function}> \(File Offset: 0x(\w+)\):", listing)[0], 16)
    program, patch = bytearray(BINARY.read_bytes()), bytes.fromhex(instruction)
    program[offset : offset + len(patch)] = patch
    (tmp_path / "vitrine").write_bytes(program)
    (tmp_path / "vitrine").chmod(0o755)

    done = run("sh", "-c", 'ulimit -c 0; exec "$0" check retro', tmp_path / "vitrine")
    message, address = done.stderr.decode().split(" at address ")
    assert (done.returncode, message) == (-number, f"vitrine: fatal error: {cause}")
    assert debian.run("addr2line", "-fe", SYMBOLS, address.strip()).split()[0] == function


def test_a_splash_screen_goes_first_when_memory_runs_out(box):
    assert Path(f"/proc/{box.plymouthd()}/oom_score_adj").read_text() == "1000\n"


@pytest.mark.full
def test_a_splash_screen_that_takes_for_ever_gives_way(box):
    shape = f"{{type: shape, path: M 0 0{' q 9 0 9 9 q 0 -9 -9 -9' * 20_000}}}"
    (box.folder / "boot.yaml").write_text(f"{{type: replicator, instanceCount: 99999, sublayers: {shape}}}")
    box.plymouthd()
    wait_until(lambda: not (box.folder / "plymouth/pid").exists(), "the guardian has cleaned up")
    wait_until(lambda: "was stuck for 10 seconds and has been ended" in box.log(), "the cause is logged")
    box.run("plymouth --ping", status=1)
