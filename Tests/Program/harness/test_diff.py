import random
from pathlib import Path

from PIL import Image

from support.program import vitrine


def test_count_and_box_agree_with_the_changes_made():
    chance = random.Random(1)
    picture = Image.frombytes("RGB", (37, 23), chance.randbytes(37 * 23 * 3))
    picture.save("a.png")
    picture.convert("RGBA").save("same.png", compress_level=0)
    assert not vitrine("diff", "a.png", "same.png").stderr

    data = bytearray(picture.tobytes())
    for x, y in [(3, 20), (30, 4), (11, 11)]:
        data[3 * (37 * y + x) + chance.randrange(3)] ^= 1
    Image.frombytes("RGB", picture.size, bytes(data)).save("b.png")
    done = vitrine("diff", "a.png", "b.png", "-o", "difference.png", status=1)
    assert b"3 pixels differ, by up to 1 of 255, within 28x17 at 3,4" in done.stderr
    assert Image.open("difference.png").getpixel((30, 4)) == (255, 0, 0)

    for options in ["--tolerance 1", "--allow 3", "--allow 1 --ignore 12x12+0+9"]:
        vitrine("diff", "a.png", "b.png", *options.split())
    for options, status in [("--allow 2", 1), ("--ignore 99x99+0+0", 1), ("--tolerance 255", 2), ("--allow -1", 2)]:
        vitrine("diff", "a.png", "b.png", *options.split(), status=status)


def test_different_sizes_and_unreadable_files_fail():
    Image.new("RGB", (4, 6)).save("a.png")
    Image.new("RGB", (6, 4)).save("b.png")
    assert b"expected 4x6, actual 6x4" in vitrine("diff", "a.png", "b.png", status=1).stderr
    Path("cut.png").write_bytes(Path("a.png").read_bytes()[:45])
    for name in ["cut.png", "missing.png", "square.yaml"]:
        assert name in vitrine("diff", name, name, status=1).stderr.decode()


def test_animations_do_not_pass_on_their_first_frame():
    for color in ["red", "blue"]:
        Image.new("RGB", (4, 4)).save(f"{color}.png", save_all=True, append_images=[Image.new("RGB", (4, 4), color)])
    vitrine("diff", "red.png", "red.png")
    assert b"animation" in vitrine("diff", "red.png", "blue.png", status=1).stderr
