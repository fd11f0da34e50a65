import pytest

SQUARE = """\
vitrine: 1
values: {color: "#FF0000", x: {default: 0, duration: 1s}}
sublayers:
  - {frame: [$x, 20, 10, 10], backgroundColor: $color}
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Each test works in a folder of its own, which holds square.yaml, and as if on a developer's machine."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("CI", raising=False)
    (tmp_path / "square.yaml").write_text(SQUARE)
    return tmp_path
