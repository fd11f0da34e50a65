from pathlib import Path

import pytest
from PIL import Image

from support import svg


@pytest.fixture(scope="session")
def scene(tmp_path_factory):
    """A scene that calls every library, alone in a folder with its pictures."""
    folder = tmp_path_factory.mktemp("scene")
    bands = [Image.linear_gradient("L"), Image.radial_gradient("L"), Image.linear_gradient("L").rotate(90)]
    profile = Path("/usr/share/color/icc/ghostscript/a98.icc").read_bytes()
    for ending in ("png", "jpg", "webp", "gif"):
        Image.merge("RGB", bands).save(folder / f"a.{ending}", icc_profile=profile if ending == "png" else None)
    (folder / "a.svg").write_text(svg.document(svg.FEATURES["path"]))
    layers = [f"type: image, contents: {path.name}" for path in sorted(folder.iterdir())]
    layers += [
        "type: qrCode, text: Hello",
        "type: text, isWrapped: true, fontSize: 20, text: Wäg and שלום on two lines",
    ]
    lines = [f"- {{{keys}, frame: [{110 * place}, 10, 100, 100]}}\n" for place, keys in enumerate(layers)]
    (folder / "scene.yaml").write_text("sublayers:\n" + "".join(lines))
    return folder / "scene.yaml"
