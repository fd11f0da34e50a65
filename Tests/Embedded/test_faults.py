"""Each Swift file here shows a fault of Embedded Swift that the sources work round.

It is compiled as a library, with LIBRARY defined, and then as a program that prints `true`. If a newer compiler fails
`test_the_fault_is_still_there`, delete that workaround with its file. Before tools/build accepts such a compiler,
all of `tools/test --full` must pass with it.
"""

import json
import subprocess
from pathlib import Path

import pytest

pytestmark = pytest.mark.parametrize(
    "source", sorted(Path(__file__).parent.glob("*.swift")), ids=lambda path: path.stem
)
TARGET = json.loads(subprocess.check_output(["swift", "-print-target-info"]))
LIBRARIES = Path(TARGET["paths"]["runtimeResourcePath"], "embedded", TARGET["target"]["triple"])
EMBEDDED = ("-enable-experimental-feature", "Embedded")
EXTERN = ("-enable-experimental-feature", "Extern")

# These workarounds are in the link, by tools/support/device-link-options.
LINK_OPTIONS = {
    "ThrowingInitialiser": ["-Wl,--defsym=swift_deallocPartialClassInstance=swift_deallocClassInstance"],
    "StringRetain": [
        "-Wl,--wrap=swift_bridgeObjectRetain,--wrap=swift_bridgeObjectRetain_n",
        str(Path(__file__).parents[2] / "tools/support/string-retain.c"),
    ],
}


def outcome(source: Path, folder: Path, *options: str, works_round: bool = False) -> str:
    """Return what the program prints, or the compiler's complaint."""
    swift = [
        "swiftc",
        "-Osize",
        "-wmo",
        "-package-name",
        "test",
        "-I.",
        *EXTERN,
        *options,
        *(["-DWORKAROUND"] * works_round),
    ]
    library = [*swift, "-DLIBRARY", "-parse-as-library", "-emit-module", "-module-name", "Library", "-c", str(source)]
    library += ["-o", "Library.o"]
    program = [*swift, "-parse-as-library", "-module-name", "Program", str(source)]
    if options:
        link = [
            "clang",
            "Program.o",
            "Library.o",
            str(LIBRARIES / "libswiftUnicodeDataTables.a"),
            "-fuse-ld=lld",
            "-o",
            "Program",
        ]
        if works_round:
            link += LINK_OPTIONS.get(source.stem, [])
        steps = [library, [*program, "-c", "-o", "Program.o"], link]
    else:
        steps = [library, [*program, "Library.o", "-o", "Program"]]
    for step in [*steps, ["./Program"]]:
        done = subprocess.run(step, cwd=folder, capture_output=True, text=True, check=False)
        if done.returncode:
            return f"{step[0]} failed: {done.stderr}"
    return done.stdout.strip()


def test_the_file_is_right_as_ordinary_swift(source: Path, tmp_path: Path) -> None:
    assert outcome(source, tmp_path) == "true"


def test_the_fault_is_still_there(source: Path, tmp_path: Path) -> None:
    symptom = source.read_text().split("// Symptom: ")[1].splitlines()[0]
    assert symptom in outcome(source, tmp_path, *EMBEDDED)


def test_the_workaround_works(source: Path, tmp_path: Path) -> None:
    assert outcome(source, tmp_path, *EMBEDDED, works_round=True) == "true"
