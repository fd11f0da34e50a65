"""The wall clock is set, and the machine sleeps, under a real kernel."""

from displays.screen import guest_fixture, picture
from support.guest import Machine
from support.program import wait_until

SIZE = "800x600"
guest = guest_fixture(Machine("VGA,vgamem_mb=32,xres=800,yres=600", ["bochs"]))


def show_clock(screen, pattern):
    """Left to itself, the value would not be read again for over a year."""
    scene = f"values: {{now: {{source: clock, format: '{pattern}', interval: 10000h}}}}"
    screen.guest.run(f'echo "{scene}" >/tmp/clock.yaml')
    screen.show(scene="/tmp/clock.yaml")


def test_a_clock_on_screen_follows_each_jump_at_once(screen, guest):
    show_clock(screen, "%Y")

    def jump(year):
        guest.run(f"date -s {year}-06-01")
        wait_until(lambda: screen.status()["values"]["now"] == year, f"it is {year}")

    jump("2031")
    jump("1999")


def suspend(guest):
    guest.run("echo +3 >/sys/class/rtc/rtc0/wakealarm && echo mem >/sys/power/state")


def test_a_clock_on_screen_catches_up_after_a_suspend(screen, guest):
    show_clock(screen, "%s")
    before = int(screen.status()["values"]["now"])
    suspend(guest)
    wait_until(lambda: int(screen.status()["values"]["now"]) >= before + 2, "the clock has been read again")


def test_the_picture_and_its_animation_go_on_after_a_suspend(screen, guest):
    screen.show()
    screen.expect(picture(SIZE, 0))
    guest.run("vitrine set progress=0.7")
    suspend(guest)
    screen.expect(picture(SIZE, 0.7))
    screen.expect_progress(SIZE, 0.2)


def test_a_value_goes_stale_in_suspend(screen, guest):
    guest.run("echo 'values: {pump: {default: unknown, staleAfter: 6s}}' >/tmp/pump.yaml")
    screen.show(scene="/tmp/pump.yaml")
    sleep = "echo +9 >/sys/class/rtc/rtc0/wakealarm && echo mem >/sys/power/state"
    lines = guest.run(f"vitrine set pump=ok; vitrine status; {sleep}; vitrine status >/dev/null; vitrine status")
    assert [line for line in lines.splitlines() if "pump=" in line] == ['value pump="ok"', 'value pump="--"']
