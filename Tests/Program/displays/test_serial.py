"""A machine with no display, whose console is a serial port."""

from displays.screen import guest_fixture
from support.guest import Machine
from support.program import wait_until

guest = guest_fixture(Machine(None, console="ttyS2"), loads_driver=False)


def read_until(guest, ending):
    text = b""
    while ending not in text:
        piece = guest.serial.recv(999)
        assert piece, "the guest has stopped"
        text += piece
    return text


def test_a_password_is_asked_for_and_not_echoed(guest):
    settings = guest.run("stty -g </dev/ttyS2")
    guest.run("ln -s vitrine /usr/bin/plymouthd; ln -s vitrine /usr/bin/plymouth; plymouthd 2>/tmp/log")
    guest.run("plymouth ask-for-password --prompt=Unlock >/tmp/answer &")
    read_until(guest, b"Unlock: ")
    guest.serial.sendall("sécrex\x7ft".encode())
    assert b"cre" not in read_until(guest, b"*" * 6)
    guest.serial.sendall(b"\r")
    wait_until(lambda: guest.run("cat /tmp/answer") == "sécret", "the client has its answer")
    assert guest.run("stty -g </dev/ttyS2") == settings
