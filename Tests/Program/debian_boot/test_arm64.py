"""The arm64 package in an emulated Debian 12."""

import pytest

from debian_boot.conftest import make_image
from debian_boot.film import RED_CONSOLE, Film, kind
from debian_boot.test_boot import expect_login
from support import arm, board

pytestmark = pytest.mark.full


def test_the_splash_shows_from_the_initramfs_to_the_login_prompt(tmp_path):
    with make_image("arm64", tmp_path) as image:
        disk = ("-drive", f"file={image}/disk,format=raw,if=none,id=root", "-device", "virtio-blk-device,drive=root")
        cmdline = f"root=/dev/vda rw splash vitrine.fps=10 {RED_CONSOLE}"
        with board.start(arm.VIRT_64, tmp_path, image / "vmlinuz", image / "initramfs-tools", cmdline, *disk) as guest:
            film = Film(guest)
            film.until("splash")
            assert guest.run("uname -m; grep -c vda /proc/mounts; true").split() == ["aarch64", "0"]
            film.cut()
            guest.run("touch /may-mount-root")
            guest.wait_for_shell()
            assert guest.run("cat /proc/1/comm") == "systemd"
            film.until("real-root", lambda frame: kind(frame) == "splash")
            expect_login(film)
            assert [name for name in film.cut() if name != "black"] == ["splash", "console"]
