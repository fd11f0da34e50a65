"""SVG files for tests."""

from pathlib import Path

_ENTRIES = (Path(__file__).parents[1] / "commands/svg_features.txt").read_text().split("\n\n")[1:]
FEATURES = dict(entry.split("\n", 1) for entry in _ENTRIES)
"""The inside of a file for each feature's name."""


def document(inside: str, root: str = 'viewBox="0 0 100 100"') -> str:
    namespaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f"<svg {namespaces} {root}>\n{inside}\n</svg>\n"
