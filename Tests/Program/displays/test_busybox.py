"""The init script in docs/reference/installing.md."""

from pathlib import Path

from displays.screen import guest_fixture
from support.guest import Machine
from support.program import render

PAGE = Path(__file__).parents[3] / "docs/reference/installing.md"
guest = guest_fixture(Machine("VGA,vgamem_mb=32,xres=800,yres=600", ["bochs"]), loads_driver=False)


def test_the_script_hands_over_and_reports_the_applications_end(screen, guest):
    script = PAGE.read_text().split("## A bare busybox init")[1].split("```")[1].removeprefix("sh\n")
    application = "modetest -M bochs-drm -s Virtual-1:800x600 </dev/null >/tmp/modetest 2>&1"
    script = script.replace("kiosk-application", application).replace("modprobe bochs", "load-modules")
    for line in script.splitlines():
        # The guest's own init has made the mounts.
        if line and not line.startswith(("mount", "#")):
            guest.run(line)
    assert "setting mode 800x600" in guest.run("cat /tmp/modetest")
    assert "failed to set mode" not in guest.run("cat /tmp/modetest")
    values = ["--set=progress=100%", "--set=state=failed", "--set=message=The application has stopped"]
    # Three seconds in, the shimmer is in its pause.
    screen.expect(render("retro", "--size", "800x600", "--at", "3", *values))
