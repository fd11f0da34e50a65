"""`vitrine bench`. The counts are exact. Times are compared only where the work differs a hundredfold."""

import json
from pathlib import Path

import pytest

from support.program import vitrine


def bench(*arguments):
    return json.loads(vitrine("bench", *arguments, "--json").stdout)


@pytest.mark.parametrize("rate", [1, 10, 24, 60, 240])
def test_a_scene_in_motion_has_every_frame_painted(rate):
    Path("fade.yaml").write_text(
        "sublayers: [{frame: [0, 0, 8, 8], backgroundColor: white,"
        " animations: {keyPath: position.x, from: 0, to: 900, duration: 3}}]"
    )
    result = bench("fade.yaml", "--size", "1000x16", "--duration", "2", "--fps", str(rate))
    assert (result["frames"], result["painted_frames"]) == (2 * rate, 2 * rate)
    assert result["load_ms"] > 0 and result["first_ms"] > 0
    assert 0 < result["mean_ms"] <= result["max_ms"] and 0 < result["p99_ms"] <= result["max_ms"]


def test_idle_frames_count_and_the_script_sets_the_length():
    Path("move.script").write_text("scene square.yaml\nsize 64x48\n1 set x=40\n4 end\n")
    whole = bench("--script", "move.script", "--fps", "10")
    assert (whole["frames"], whole["width"], whole["height"]) == (40, 64, 48)
    assert 10 <= whole["painted_frames"] <= 11
    rest = bench("--script", "move.script", "--fps", "10", "--at", "3")
    assert (rest["frames"], rest["painted_frames"]) == (10, 0)
    assert bench("square.yaml", "--size", "8x8")["frames"] == 300


def test_the_times_cover_the_painting():
    Path("wash.yaml").write_text(
        "type: gradient\ncolors: [red, blue]\nanimations: {keyPath: opacity, from: 1, to: 0, duration: 1}"
    )
    small, large = (
        bench("wash.yaml", "--size", size, "--duration=0.1", "--threads=1") for size in ["8x8", "3840x2160"]
    )
    assert (large["clock"], large["threads"]) == ("processor", 1)
    assert large["mean_ms"] > 3 * small["mean_ms"] and large["first_ms"] > 3 * small["first_ms"]


def test_it_takes_the_display_options_and_prints_a_table():
    options = ["--size=64x48", "--format=rgb565", "--rotate=90", "--set=x=3", "--threads=2", "--duration=1"]
    text = vitrine("bench", "square.yaml", *options).stdout.decode()
    assert text.startswith("60 frames of 64x48 at 60 a second, 0 painted; elapsed time on 2 threads")
    assert "99th percentile" in text


@pytest.mark.parametrize(
    ("words", "status"),
    [("--duration 0", 2), ("--threads 0", 2), ("--fps 241", 2), ("--set y=1", 1), ("--script x", 1)],
)
def test_bad_input_gives_no_figures(words, status):
    assert not vitrine("bench", "square.yaml", *words.split(), status=status).stdout
