"""A machine with no display, whose console is a serial port."""

from displays.screen import guest_fixture
from support.guest import Machine
from support.program import wait_until

guest = guest_fixture(Machine(None, console="ttyS2"), loads_driver=False)


def test_a_password_is_asked_for_and_not_echoed(guest):
    settings = guest.run("stty -g </dev/ttyS2")
    guest.run("ln -s vitrine /usr/bin/plymouthd; ln -s vitrine /usr/bin/plymouth; plymouthd 2>/tmp/log")
    guest.run("plymouth ask-for-password --prompt=Unlock >/tmp/answer &")
    guest.read_serial(until=b"Unlock: ")
    guest.serial.sendall("sécrex\x7ft".encode())
    assert b"cre" not in guest.read_serial(until=b"*" * 6)
    guest.serial.sendall(b"\r")
    wait_until(lambda: guest.run("cat /tmp/answer") == "sécret", "the client has its answer")
    assert guest.run("stty -g </dev/ttyS2") == settings


def test_a_message_is_shown_and_a_keystroke_is_read(guest):
    guest.run("ln -sf vitrine /usr/bin/plymouthd; ln -sf vitrine /usr/bin/plymouth; plymouthd 2>/tmp/log")
    settings = guest.run("stty -g </dev/ttyS2")
    guest.run("plymouth display-message --text='Retry? [Y/n]'; plymouth watch-keystroke --keys=yn >/tmp/key &")
    guest.read_serial(until=b"Retry? [Y/n]")
    wait_until(lambda: guest.run("stty -g </dev/ttyS2") != settings, "keys are read")
    guest.serial.sendall(b"xn")
    wait_until(lambda: guest.run("cat /tmp/key") == "n", "the client has its key")
    assert guest.run("stty -g </dev/ttyS2") == settings
