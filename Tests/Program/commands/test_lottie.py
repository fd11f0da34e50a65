"""Lottie through the command line and the daemon."""

import shutil
from pathlib import Path

import numpy as np
import pytest

from support.program import render, vitrine

RING = Path(__file__).parents[3] / "docs/gallery/ring.json"
SIZE = ("--size", "320x240")


@pytest.mark.parametrize("theme", ["retro", "rings", "reveal", "spinner", "status", "update", "bgrt"])
def test_a_logo_plays_in_every_theme(theme):
    def ring_at(seconds):
        picture = render(theme, *SIZE, "--at", seconds, "--set", f"logo={RING}", "--set", "progress=1").convert("RGB")
        return np.argwhere((np.asarray(picture) == (51, 153, 255)).all(axis=2)).tolist()

    # The loop takes one second.
    assert ring_at("5") == ring_at("6") != ring_at("6.5")


def test_release_plays_the_outro_and_resume_goes_back_to_the_loop(show, tmp_path):
    shutil.copy(RING, tmp_path)
    daemon = show(tmp_path / "ring.json")
    last_frame = tmp_path / "last.yaml"
    last_frame.write_text(
        "sublayers: [{type: image, width: 100%, height: 100%, contents: ring.json, part: outro, progress: 1}]"
    )
    vitrine("release")
    assert daemon.screenshot() == render(last_frame, *SIZE)
    vitrine("resume")
    assert daemon.screenshot() != render(last_frame, *SIZE)


def test_check_names_what_is_left_out_by_its_layer(tmp_path):
    file = tmp_path / "styled.json"
    file.write_text(RING.read_text().replace('"nm": "Tick",', '"nm": "Tick", "sy": [{"ty": 1}],'))
    assert vitrine("check", file, status=1).stderr.decode() == f'{file}: layer "Tick": layer styles are not drawn\n'
