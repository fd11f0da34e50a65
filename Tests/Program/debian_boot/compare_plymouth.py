"""Films Plymouth on the disk of test_compositors.py, for the counts in the manual. It checks nothing of ours.

tools/test boot -- -o python_files=compare_plymouth.py -s
"""

import pytest

from debian_boot.conftest import make_image
from debian_boot.kiosk import power_on


@pytest.fixture(scope="module")
def image(tmp_path_factory):
    with make_image("plymouth", tmp_path_factory.mktemp("plymouth")) as folder:
        yield folder


@pytest.mark.parametrize("unit", ["cage"])
def test_film_plymouth(image, unit, tmp_path):
    with power_on(image, unit, tmp_path) as kiosk:
        kiosk.boot()
        kiosk.kill()
        kiosk.stop()
        kiosk.start()
        kiosk.restart()
        kiosk.hang()
        kiosk.wait(15)
        kiosk.recover()
        kiosk.power_off()
    print(f"\n{kiosk.report()}")
