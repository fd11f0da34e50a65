"""The drivers that the initramfs-tools hook picks, with Debian's own hook functions and the /sys of a made-up board."""

import os
from pathlib import Path

import pytest

from support import debian

HOOK = Path(__file__).parents[3] / "kiosk/initramfs-tools/hooks/vitrine"

MODULES = {
    "gpu/drm": ["sun4i-drm", "sun8i-mixer", "nouveau"],
    "gpu/drm/bridge": ["ti-sn65dsi86"],
    "gpu/drm/panel": ["panel-simple"],
    "video/backlight": ["pwm_bl", "gpio_backlight", "led_bl"],
    "pwm": ["pwm-meson", "pwm-bcm2835"],
    "net": ["dwmac-sun8i"],
}

DEVICES = {
    "display-engine": ("sun4i_drm", []),
    "soc/mixer": ("sun8i_mixer", []),
    "soc/i2c": ("i2c_mv64xxx", ["soc/clock"]),
    "soc/i2c/bridge": ("ti_sn65dsi86", ["panel"]),
    "panel": ("panel_simple", ["backlight", "soc/i2c/bridge"]),
    "backlight": ("pwm_bl", ["soc/pwm"]),
    "soc/pwm": ("pwm_meson", []),
    "soc/clock": ("sun50i_ccu", []),
    "soc/ethernet": ("dwmac_sun8i", ["soc/clock"]),
}
"""For each device, its driver's module and its suppliers. None is the card's parent, and the links form a cycle."""


def link(path: Path, target: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.symlink_to(os.path.relpath(target, path.parent))


def make_sys(root: Path) -> None:
    devices = root / "devices/platform"
    for name, (module, suppliers) in DEVICES.items():
        driver = root / "bus/platform/drivers" / module
        link(devices / name / "driver", driver)
        link(driver / Path(name).name, devices / name)
        link(driver / "module", root / "module" / module)
        link(root / "module" / module / f"drivers/platform:{module}", driver)
        for index, supplier in enumerate(suppliers):
            link(devices / name / f"supplier:platform:{index}/supplier", devices / supplier)
    link(root / "class/drm/card0/device", devices / "display-engine")


@pytest.fixture
def modules_for(tmp_path):
    """Return a function that runs the hook with a setting of MODULES, and gives the modules that it asks for."""
    make_sys(tmp_path / "sys")
    for folder, names in MODULES.items():
        (tmp_path / "modules/kernel/drivers" / folder).mkdir(parents=True, exist_ok=True)
        for name in names:
            (tmp_path / "modules/kernel/drivers" / folder / f"{name}.ko.xz").touch()
    functions = Path("initramfs-tools/hook-functions")
    real = (debian.package("initramfs-tools-core") / "usr/share" / functions).read_text()
    for path, text in [
        (functions, real + '\nmanual_add_modules() { echo "$@"; }\n'),
        ("vitrine/populate-initramfs", "#!/bin/sh\n"),
    ]:
        (tmp_path / "share" / path).parent.mkdir(parents=True)
        (tmp_path / "share" / path).write_text(text)
        (tmp_path / "share" / path).chmod(0o755)

    def run(setting):
        script = f'mount --bind sys /sys; mount --bind share /usr/share; MODULES={setting} MODULESDIR=modules "$0"'
        output = debian.run("unshare", "--map-root-user", "--mount", "sh", "-ec", script, HOOK, cwd=tmp_path)
        return {name.replace("-", "_") for name in output.split()}

    return run


def test_dep_takes_every_part_of_the_display_and_nothing_else(modules_for):
    assert modules_for("dep") == {module for module, _ in DEVICES.values()} - {"dwmac_sun8i"}


def test_most_takes_backlights_and_pwms_too(modules_for):
    wanted = {name.replace("-", "_") for names in MODULES.values() for name in names} - {"dwmac_sun8i"}
    assert modules_for("most") == wanted | {"leds_gpio", "leds_pwm"}


def test_list_takes_none(modules_for):
    assert modules_for("list") == set()
