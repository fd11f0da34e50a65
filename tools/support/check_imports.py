"""Checks that Package.swift lists exactly what each target imports, and that imports run one way.

The compiler finds any module that happens to have been built, so it cannot tell. The order is that of the table in
docs/architecture.md: a module may import only those below it.
"""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

IMPORT = re.compile(r"^\s*(?:@\w+ )*import (?:\w+ )?(\w+)", re.MULTILINE)


def problems(targets: list[dict[str, Any]], order: list[str]) -> Iterator[str]:
    ours = {target["name"] for target in targets}
    for target in targets:
        name = target["name"]
        sources = [Path(target["path"], source).read_text() for source in target["sources"]]
        imported = {module for text in sources for module in IMPORT.findall(text)} & ours
        declared = set(target.get("target_dependencies", []))
        for module in sorted(imported - declared):
            yield f"Package.swift: {name} imports {module}, but does not list it"
        for module in sorted(declared - imported):
            yield f"Package.swift: {name} lists {module}, but does not import it"
        if not name.startswith("Vitrine"):
            continue
        if name not in order:
            yield f"docs/architecture.md: the table of modules lacks {name}"
            continue
        for module in sorted(imported & set(order[: order.index(name)])):
            yield f"{name} imports {module}, which is above it in docs/architecture.md"


def main() -> None:
    # A folder of its own keeps this from waiting for a build that is under way.
    describe = ["swift", "package", "--scratch-path", ".build/imports", "describe", "--type", "json"]
    targets = json.loads(subprocess.check_output(describe))["targets"]
    rows = re.findall(r"^\| (`Vitrine.*?) \|", Path("docs/architecture.md").read_text(), re.MULTILINE)
    found = list(problems(targets, re.findall(r"Vitrine\w*", " ".join(rows))))
    sys.exit("\n".join(found) or 0)


if __name__ == "__main__":
    main()
