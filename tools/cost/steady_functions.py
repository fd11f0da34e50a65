"""Prints the functions that a splash runs after its first frame. The linker keeps them together, on few pages."""

import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

# Valgrind has no display and no Plymouth client, so the code for those is found by name.
UNTRACED = re.compile(
    r"^\$e10VitrineKMS\d+(Commit|KMSOutput|KMSDevice|Pipeline|LinuxCard|LinuxKernel|DeviceDisplay)"
    r"|^\$e11VitrineBoot\d+Plymouth(Server|Service)"
    r"|^\$e13VitrineSystem\d+(JobQueue|WorkerThread|Monitor)"
)


def traced_functions(program: str, folder: Path) -> set[str]:
    socket = ["--socket", str(folder / "socket")]
    tracer = ["valgrind", "-q", "--tool=callgrind", "--demangle=no", f"--callgrind-out-file={folder}/trace"]
    with subprocess.Popen([*tracer, program, "show", "spinner", "--output", "offscreen", *socket]) as daemon:
        try:
            time.sleep(8)
            subprocess.run(["callgrind_control", "--zero", str(daemon.pid)], check=True, capture_output=True)
            subprocess.run([program, "set", "message=Starting the kiosk", *socket], check=True)
            time.sleep(3)
            subprocess.run(["callgrind_control", "--dump", str(daemon.pid)], check=True, capture_output=True)
        finally:
            daemon.terminate()
    return set(re.findall(r"^c?fn=\(\d+\) ([^'\n]+)", (folder / "trace.1").read_text(), re.M))


def main() -> None:
    program = os.environ["VITRINE_BINARY"] + ".debug"
    with tempfile.TemporaryDirectory() as folder:
        traced = traced_functions(program, Path(folder))
    table = subprocess.check_output(["nm", "--defined-only", program], text=True)
    functions = re.findall(r"^\w+ [tTW] (\S+)$", table, re.M)
    wanted = {name for name in functions if (name in traced or UNTRACED.match(name)) and "VitrineKernelsV" not in name}
    sys.stdout.write(
        "# `tools/boot-cost --order` writes this file.\n" + "".join(f"{name}\n" for name in sorted(wanted))
    )


if __name__ == "__main__":
    main()
