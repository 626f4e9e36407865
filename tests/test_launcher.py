"""Friday's entries in the menu of apps and at login. GLib reads and starts the Linux ones, as it does on a desktop."""

import json
import plistlib
import subprocess
import sys
import time

import pytest

from friday_desktop.desktop.launcher import APP_ID, command, launchers, linux, macos
from friday_desktop.errors import FridayError

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs GLib")

AWKWARD = ["two words", "100%", "%u", 'a "quote"', "it's", "back\\slash", "$HOME", "`id`", "a;b", "新建\n文件夹", ""]


@pytest.fixture(autouse=True)
def shared(tmp_path, home, monkeypatch):
    """Stands for /usr/share."""
    monkeypatch.setenv("XDG_DATA_DIRS", str(tmp_path / "share"))
    return tmp_path / "share"


@pytest.fixture
def recorder(home):
    """A program in an awkward folder that notes its arguments."""
    program = home / 'My $Apps "here"' / "note it"
    program.parent.mkdir()
    note = f"import json, sys; print(json.dumps(sys.argv[1:]), file=open({str(home / 'noted')!r}, 'w'))"
    program.write_text(f"#!/usr/bin/env python3\n{note}\n")
    program.chmod(0o755)
    return str(program)


def noted(home):
    while not (file := home / "noted").exists() or not file.read_text():
        time.sleep(0.02)
    return json.loads(file.read_text())


@pytest.mark.parametrize("make", [linux.menu, linux.login])
def test_a_desktop_entry_is_valid_and_keeps_each_argument_whole(make, recorder, home):
    entry = make([recorder, *AWKWARD])
    entry.turn(True)
    assert entry.path.name == f"{APP_ID}.desktop"
    assert subprocess.check_output(["desktop-file-validate", entry.path]) == b""
    subprocess.run(["gio", "launch", entry.path], check=True)
    assert noted(home) == AWKWARD


@pytest.mark.parametrize("make", [linux.menu, linux.login, macos.menu, macos.login])
def test_an_entry_comes_and_goes_and_leaves_no_file(make, home):
    entry = make(["friday"])
    for state in (False, True, True, False):
        entry.turn(state)
        assert entry.is_on() == state
    assert [path for path in home.rglob("*") if path.is_file()] == []


def test_the_command_starts_friday_from_a_folder_that_could_shadow_it(home, monkeypatch):
    monkeypatch.setattr(sys, "prefix", "/an/environment/outside/the/checkout")
    (home / "friday_desktop.py").write_text("print('an impostor')")
    assert subprocess.check_output([*command(), "--help"], text=True).startswith("usage: friday")


@pytest.mark.parametrize("line", ["Hidden=true", "X-GNOME-Autostart-enabled=false"])
def test_what_the_desktop_switched_off_is_off(line):
    login = launchers().login
    login.turn(True)
    login.path.write_text(f"{login.path.read_text()}{line}\n")
    assert not login.is_on()
    login.turn(True)
    assert login.is_on()


def test_a_packages_launcher_counts(shared):
    (shared / "applications").mkdir(parents=True)
    (shared / "applications" / linux.FILE).touch()
    found = launchers()
    assert found.menu.is_on() and found.menu.is_from_package()
    assert not found.login.is_on()


def test_a_folder_that_cannot_be_made_is_named(home):
    (home / ".config").touch()
    with pytest.raises(FridayError, match=r"~/\.config/autostart: Not a directory"):
        launchers().login.turn(True)


def test_the_mac_bundle_and_agent_keep_each_argument_whole(recorder, home):
    bundle, agent = (make([recorder, *AWKWARD]) for make in (macos.menu, macos.login))
    for entry in (bundle, agent):
        entry.turn(True)
    info = plistlib.loads((bundle.path / "Contents/Info.plist").read_bytes())
    assert (bundle.path / "Contents/Resources" / info["CFBundleIconFile"]).read_bytes().startswith(b"icns")
    subprocess.run([bundle.path / "Contents/MacOS" / info["CFBundleExecutable"]], check=True)
    assert noted(home) == AWKWARD
    assert plistlib.loads(agent.path.read_bytes())["ProgramArguments"] == [recorder, *AWKWARD]


def test_another_mac_app_called_friday_is_left_alone():
    bundle = macos.menu(["friday"])
    (theirs := bundle.path / "Contents").mkdir(parents=True)
    bundle.turn(False)
    with pytest.raises(FridayError, match="another app"):
        bundle.turn(True)
    assert list(bundle.path.rglob("*")) == [theirs]


@pytest.mark.parametrize(("name", "on", "off"), [("launcher", "is in", "isn't in"), ("autostart", "starts", "doesn't")])
def test_the_commands_say_how_things_stand(name, on, off):
    def friday(*state):
        return subprocess.check_output([sys.executable, "-m", "friday_desktop", name, *state], text=True)

    assert friday().startswith(f"Friday {off} ")
    assert friday("on").startswith(f"Friday {on} ")
    assert f"{APP_ID}.desktop" in friday()
    assert friday("off").startswith(f"Friday {off} ")
