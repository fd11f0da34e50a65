import pytest

from displays.screen import Screen


@pytest.fixture
def screen(guest):
    screen = Screen(guest)
    yield screen
    print(guest.attempt("cat /tmp/log")[1])  # pytest shows it if the test has failed
    screen.stop()
