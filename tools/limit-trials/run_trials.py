"""The program behind tools/bench --limits."""

import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from trials import TRIALS, Trial

ULIMIT = "ulimit -v 1500000; ulimit -s 1024; ulimit -n 64; ulimit -t 60"
"""1.5 GB of address space, 1 MiB of stack, 64 descriptors and a minute of processor time."""

GROWTH = 8
"""The most that four times the input may cost. A quadratic job would cost 16 times as much."""

SECONDS_TO_REFUSE = 2
NOISE_SECONDS = 0.1


@dataclass
class Outcome:
    status: int
    message: str
    seconds: float
    """Of processor time, which depends little on the machine's load."""
    mebibytes: float

    def __str__(self) -> str:
        return f"{self.seconds:6.2f} s {self.mebibytes:4.0f} MiB"


def attempt(trial: Trial, size: int) -> Outcome:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "vitrine").symlink_to(Path(os.environ["VITRINE_BINARY"]).resolve())
        command = trial.prepare(folder, size)
        done = subprocess.run(
            ["time", "-o", "cost", "-f", "%U %S %M", "sh", "-ec", f"{ULIMIT}; {command}"],
            cwd=folder,
            env={"PATH": f"{folder}:{os.environ['PATH']}", "VITRINE_SOCKET": f"{folder}/socket"},
            capture_output=True,
            text=True,
            check=False,
        )
        user, system, kibibytes = map(float, (folder / "cost").read_text().split()[-3:])
        return Outcome(done.returncode, done.stderr.strip(), user + system, kibibytes / 1024)


def faults(trial: Trial, quarter: Outcome, whole: Outcome, past: Outcome) -> list[str]:
    checks = [
        (quarter.status == 0, f"a quarter of the limit ended with {quarter.status}: {quarter.message[:200]}"),
        (whole.status == 0, f"the limit ended with {whole.status}: {whole.message[:200]}"),
        (whole.seconds <= GROWTH * quarter.seconds + NOISE_SECONDS, "time grows too fast"),
        (whole.mebibytes <= GROWTH * quarter.mebibytes, "memory grows too fast"),
        (past.status in (1, 2) and trial.refusal in past.message, f"not refused by name: {past.message[:200]}"),
        (past.seconds <= SECONDS_TO_REFUSE, "refused slowly"),
    ]
    return [fault for holds, fault in checks if not holds]


def main(names: list[str]) -> int:
    chosen = [trial for trial in TRIALS if not names or any(name in trial.title for name in names)]
    if not chosen:
        sys.exit("no trial has that in its title")
    print(f"{'':44}{'A quarter':>17}  {'At the limit':>17}  {'Past it':>17}")
    failures = 0
    for trial in chosen:
        outcomes = [attempt(trial, size) for size in (trial.limit // 4, trial.limit, trial.limit + 1)]
        print(f"{trial.title:44}" + "  ".join(map(str, outcomes)), flush=True)
        for fault in faults(trial, *outcomes):
            print("  FAILED:", fault)
            failures += 1
    return 1 if failures else 0


sys.exit(main(sys.argv[1:]))
