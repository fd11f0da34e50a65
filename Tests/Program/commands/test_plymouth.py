"""Plymouth's socket. What Debian's own client does against us is the standard for ours too."""

import os
import termios
from pathlib import Path

import pytest

from support import debian
from support.program import decode, wait_until
from support.sandbox import finish

SOCAT = "socat -t 15 - ABSTRACT-CONNECT:/org/freedesktop/plymouthd"


@pytest.fixture(params=["debian", "ours"])
def plymouth(request):
    if request.param == "ours":
        return "plymouth"
    library = next(debian.package("libplymouth5").rglob("libply.so.5")).parent
    return f"LD_LIBRARY_PATH={library} {next(debian.package('plymouth').glob('**/bin/plymouth'))}"


def is_raw(box):
    return not termios.tcgetattr(box.terminal)[3] & (termios.ECHO | termios.ICANON)


def test_with_no_daemon(box, plymouth):
    for command, status in [("--ping", 1), ("show-splash", 1), ("quit", 1), ("--wait", 0), ("--wait quit", 0)]:
        box.run(f"{plymouth} {command}", status)


def test_commands_become_values(box, plymouth):
    box.configure("scene = boot.yaml\nupdate-scene = boot.yaml")
    box.plymouthd("--mode=boot")
    for command, name, text in [
        ("--ping", "mode", "boot-up"),
        ("display-message --text='Größe $mode'", "message", "Größe $mode"),
        ("message --text=second", "message", "second"),
        ("hide-message --text=second", "message", "Größe $mode"),
        ("display-message --text=", "message", "Own"),
        ("update --status=a.service", "status", "a.service"),
        ("--update=b.mount", "status", "b.mount"),
        ("pause-progress", "progress", "0"),
        ("unpause-progress", "progress", "0"),
        ("update-root-fs --read-write", "error", "false"),
        ("--sysinit", "error", "false"),
        ("report-error", "error", "true"),
        ("system-update --progress=42", "progress", "42%"),
        ("change-mode --updates", "state", "updating"),
        ("change-mode --system-upgrade", "mode", "system-upgrade"),
        ("change-mode --firmware-upgrade", "mode", "firmware-upgrade"),
        ("change-mode --boot-up", "mode", "boot-up"),
        ("change-mode --shutdown", "message", "Shutting down"),
        ("change-mode --shutdown", "state", "booting"),
        ("change-mode --shutdown", "progress", "0"),
        ("change-mode --reboot", "message", "Restarting"),
        ("change-mode --boot-up", "message", "Own"),
        ("system-update --progress=7", "progress", "7%"),
        ("change-mode --boot-up", "progress", "7%"),
    ]:
        box.run(f"{plymouth} {command}")
        assert box.value(name) == text, command
    box.run(f"{plymouth} --has-active-vt", status=1)


@pytest.mark.parametrize(
    ("reload", "reset"),
    [
        pytest.param("plymouth reload", "plymouth change-mode --system-reset", id="ours"),
        # These bytes were captured from Plymouth 24.004.60's client.
        pytest.param(rf"printf 'l\0' | {SOCAT}", rf"printf 'C\2\rsystem-reset\0' | {SOCAT}", id="plymouth-24"),
    ],
)
def test_what_plymouth_24_added(box, reload, reset):
    box.configure("scene = boot.yaml\nupdate-scene = boot.yaml")
    box.plymouthd()
    scene = box.folder / "boot.yaml"
    scene.write_text(scene.read_text().replace("Own", "Edited"))
    box.run(f"{reload} && {reset}")
    box.wait_for_value("message", "Edited")
    assert (box.value("mode"), box.value("state")) == ("system-reset", "updating")


def test_the_display_and_the_keyboard_go_together(box, plymouth):
    box.plymouthd()
    for away, back in [
        ("hide-splash", "show-splash"),
        ("--hide-splash", "--show-splash"),
        ("deactivate", "reactivate"),
    ]:
        assert b"state: released" in box.run(f"{plymouth} {away} && vitrine status")
        assert not is_raw(box)
        assert b"state: showing" in box.run(f"{plymouth} {back} && vitrine status")
        assert is_raw(box)


@pytest.mark.parametrize("command", ["quit", "--quit", "quit --retain-splash", "--wait quit"])
def test_quitting_frees_everything(box, plymouth, command):
    box.plymouthd()
    waiter = box.start(f"{plymouth} --wait")
    box.run(f"{plymouth} --ping")
    assert waiter.poll() is None
    box.run(f"{plymouth} {command}")
    assert not (box.folder / "plymouth/pid").exists() and not is_raw(box)
    finish(waiter)
    box.plymouthd("--mode=shutdown")


def test_passwords_and_questions(box, plymouth):
    box.plymouthd()
    asker = box.start(f"{plymouth} ask-for-password --prompt 'Unlock sda'")
    box.wait_for_text("Unlock sda: ")
    box.type("junk\x15pä\x1b[Dßé\x7f w\r")
    assert finish(asker) == "päß w".encode()
    assert "junk" not in box.console() and "pä" not in box.console()

    asker = box.start(f"{plymouth} ask-question --prompt='Go on?' --command='tee /run/answer'")
    box.wait_for_text("Go on? ")
    box.type("yes")
    box.wait_for_text("Go on? yes")
    box.type("\r")
    finish(asker)
    assert (box.folder / "answer").read_text() == "yes"


def test_a_complaint_about_one_answer_goes_with_the_next(box):
    box.plymouthd()
    for question, message in [("First", "Earlier"), ("Second", "Bad password")]:
        box.run(f"plymouth display-message --text='{message}'")
        asker = box.start(f"plymouth ask-for-password --prompt={question}")
        box.wait_for_text(f"{question}: ")
        assert box.value("message") == message
        box.type("a\r")
        finish(asker)
        assert box.value("message") == "Earlier"


def test_an_arrow_key_may_arrive_in_pieces(box):
    box.plymouthd()
    asker = box.start("plymouth ask-for-password --prompt=Key")
    box.wait_for_text("Key: ")
    box.type("a\x1b")
    box.wait_for_text("Key: *")
    box.type("[Db\r")
    assert finish(asker) == b"ab"


@pytest.mark.parametrize(("second", "status"), [("right", 0), ("worse", 1)])
def test_a_command_gets_its_tries(box, plymouth, second, status):
    box.plymouthd()
    asker = box.start(f"{plymouth} ask-for-password --prompt=Key --number-of-tries=2 --command='grep -qx right'")
    for number, word in enumerate(["wrong", second], 1):
        box.wait_for_text("Key: ", times=number)
        box.type(word + "\r")
    finish(asker, status)


def test_a_command_is_split_at_spaces_and_no_shell_reads_it(box, plymouth):
    box.plymouthd()
    asker = box.start(rf"{plymouth} ask-for-password --prompt=Key --command='tee  /run/my\x20disk;$HOME'")
    box.wait_for_text("Key: ")
    box.type("word\r")
    finish(asker)
    assert (box.folder / r"my\x20disk;$HOME").read_text() == "word"


@pytest.mark.parametrize(("words", "status"), [("wrong\rright\r", 0), ("wrong\rworse\r", 7)])
def test_with_no_daemon_a_password_command_asks_on_the_terminal(box, plymouth, words, status):
    (box.folder / "unlock").write_text('read -r word; [ "$word" = right ] || exit 7')
    box.type(words)
    terminal = os.ttyname(box.terminal)
    box.run(f"{plymouth} ask-for-password --number-of-tries=2 --command='sh /run/unlock' <{terminal}", status)


@pytest.mark.parametrize(("command", "status"), [("false", 1), ("missing-program", 127)])
def test_with_nobody_to_ask_a_password_command_is_not_tried_for_ever(box, command, status):
    box.run(f"plymouth ask-for-password --command={command}", status)


def test_a_password_command_asks_on_the_terminal_if_the_daemon_dies(box):
    daemon = box.plymouthd()
    (box.folder / "unlock").write_text('echo Asking >&0; read -r word; [ "$word" = right ]')
    asker = box.start(f"plymouth ask-for-password --prompt=Key --command='sh /run/unlock' <>{os.ttyname(box.terminal)}")
    box.wait_for_text("Key: ")
    os.kill(daemon, 9)
    box.wait_for_text("Asking")
    box.type("right\r")
    finish(asker)


def test_messages_reach_the_console_and_cannot_command_it(box, plymouth):
    box.plymouthd()
    box.run(f"{plymouth} display-message --text='Waiting for \x1b[2Jsda'")
    box.wait_for_text("Waiting for  [2Jsda\r")
    asker = box.start(f"{plymouth} ask-for-password --prompt=Key")
    box.wait_for_text("Key: ")
    box.type("ab")
    box.wait_for_text("Key: **")
    box.run(f"{plymouth} display-message --text=Meanwhile")
    box.wait_for_text("Key: **", times=2)
    box.type("c\r")
    assert finish(asker) == b"abc"

    box.run(f"{plymouth} hide-splash && {plymouth} display-message --text='Retry? [Y/n]'")
    watcher = box.start(f"{plymouth} watch-keystroke --keys=yn")
    wait_until(lambda: is_raw(box), "keys are read")
    box.type("y")
    assert finish(watcher) == b"y"
    assert [box.console().count(text) for text in ("Waiting for", "Meanwhile", "Retry? [Y/n]")] == [1, 1, 1]


def test_keystrokes(box, plymouth):
    box.plymouthd()
    watcher = box.start(f"{plymouth} watch-keystroke --keys=sé")
    wait_until(lambda: box.type("xé") or watcher.poll() is not None, "the key is reported")
    assert finish(watcher) == "é".encode()

    watcher = box.start(f"{plymouth} watch-keystroke --keys=q")
    wait_until(lambda: box.run(f"{plymouth} ignore-keystroke --keys=q") or watcher.poll() is not None, "it is ignored")
    assert watcher.communicate()[0] == b""


def test_a_new_root(box, plymouth):
    daemon = box.plymouthd()
    (box.folder / "sysroot").mkdir()
    box.run(f"{plymouth} update-root-fs --new-root-dir=/run/missing", status=1)
    box.run(f"{plymouth} --newroot=/run/sysroot")
    assert os.listdir(f"/proc/{daemon}/root") == []
    before = decode(box.run("vitrine screenshot -"))
    asker = box.start(f"{plymouth} ask-for-password")
    wait_until(lambda: decode(box.run("vitrine screenshot -")) != before, "the prompt is drawn")
    box.type("x\r")
    assert finish(asker) == b"x"
    box.run(f"{plymouth} quit")
    assert not (box.folder / "plymouth/pid").exists()


def test_it_starts_with_no_standard_streams(box):
    box.run("plymouthd <&- >&- 2>&- && plymouth --ping && plymouth quit")


def test_what_fsckd_sends(box):
    box.plymouthd()
    fsckd = box.start(SOCAT)
    fsckd.stdin.write(b"K\2\2\3\0M\2\x1cfsckd-cancel-msg:Press Ctrl+C\0U\2\x18fsckd:1:45.3:Checking: a\0")
    fsckd.stdin.flush()
    box.wait_for_value("message", "Checking: a\nPress Ctrl+C")
    assert box.value("fsck") == "45.3%"
    box.type("\3")
    assert fsckd.stdout.read(8) == b"\6\6\2\1\0\0\0\3"
    finish(fsckd)
    box.wait_for_value("message", "Own")


def test_questions_take_turns_and_can_be_withdrawn_or_cancelled(box):
    box.plymouthd()
    first = box.start("exec plymouth ask-for-password --prompt=First")
    box.wait_for_text("First: ")
    second = box.start("plymouth ask-for-password --prompt=Second")
    box.type("abc")
    box.wait_for_text("***")
    assert "Second" not in box.console()
    first.kill()
    box.wait_for_text("Second: ")
    box.type("d\r")
    assert finish(second) == b"d"
    third = box.start("plymouth ask-for-password --prompt=Third")
    box.wait_for_text("Third: ")
    box.type("e\3")
    assert finish(third, status=1) == b""


def count_in_memory(process, text):
    count = 0
    with open(f"/proc/{process}/mem", "rb", buffering=0) as memory:
        for line in Path(f"/proc/{process}/maps").read_text().splitlines():
            start, end = (int(address, 16) for address in line.split()[0].split("-"))
            if line.split()[1].startswith("rw"):
                count += os.pread(memory.fileno(), end - start, start).count(text)
    return count


def test_a_scene_with_its_own_prompt_never_gets_the_password(box):
    (box.folder / "own.yaml").write_text(
        "vitrine: 1\nvalues: {prompt: '', answer: ''}\nsublayers: [{type: text, text: $prompt $answer}]"
    )
    box.configure("scene = own.yaml")
    daemon = box.plymouthd()
    asker = box.start("plymouth ask-for-password --prompt=Disk")
    box.wait_for_value("prompt", "Disk")
    box.type("correct horse battery")
    box.wait_for_value("answer", "•" * 21)
    assert count_in_memory(daemon, b"horse") == 1
    box.type("\r")
    assert finish(asker) == b"correct horse battery"
    box.wait_for_value("prompt", "")
    assert count_in_memory(daemon, b"horse") == 0
    assert "horse" not in (box.folder / "log").read_text()


def test_the_guardian_cleans_up_after_a_kill(box, plymouth):
    daemon = box.plymouthd()
    asker = box.start(f"{plymouth} ask-for-password")
    box.wait_for_text("Password: ")
    os.kill(daemon, 9)
    assert asker.communicate()[0] == b""
    wait_until(lambda: not (box.folder / "plymouth/pid").exists(), "the pid file has gone")
    assert not is_raw(box)


def test_a_shutdown_daemon_starts_whatever_else_runs(box):
    box.start("vitrine show")
    wait_until((box.folder / "vitrine.sock").exists, "the other daemon listens")
    daemon = box.plymouthd("--mode=reboot")
    assert Path(f"/proc/{daemon}/cmdline").read_text().startswith("@lymouthd")
    assert box.plymouthd("--mode=shutdown") == daemon
