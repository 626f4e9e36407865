import os
import signal
import socket
import subprocess

from jeepney import DBusAddress, new_method_call
from jeepney.io.blocking import open_dbus_connection

from friday_desktop.app import checks
from friday_desktop.app.friday import Friday
from friday_desktop.desktop import survey
from friday_desktop.desktop.hotkey import Hotkey
from tests.support.desktop import running
from tests.support.harness import friday


async def examined():
    return {check.key: check for check in await checks.examine(Friday())}


async def test_a_working_desktop_passes_with_no_call_to_the_model(desktop, model):
    found = await examined()
    assert {key for key, check in found.items() if check.state != "ok"} <= {"accessibility"}
    assert model.requests == []


async def test_a_missing_tray_and_a_taken_hotkey_each_get_their_fix(desktop):
    desktop.stop_tray()
    await (rival := Hotkey(print)).bind("Ctrl+Alt+Space")
    found = await examined()
    rival.release()
    assert (found["tray"].state, found["hotkey"].state) == ("limited", "limited")
    assert "AppIndicator" in found["tray"].fix
    assert "Choose another hotkey" in found["hotkey"].fix


def test_with_nothing_set_up_the_command_says_what_to_do():
    done = friday("doctor")
    assert (done.returncode, done.stderr) == (2, "")
    for fix in ("friday setup", "gnome-keyring", "friday toggle", "desktop session"):
        assert fix in done.stdout


async def test_missing_wayland_tools_are_named(monkeypatch, tmp_path):
    for name, value in {"XDG_SESSION_TYPE": "wayland", "SWAYSOCK": "none", "PATH": str(tmp_path)}.items():
        monkeypatch.setenv(name, value)
    found = await examined()
    for key, fix in {"input": "wtype", "screen": "grim", "clipboard": "wl-clipboard", "hotkey": "bindsym"}.items():
        assert fix in found[key].fix


async def test_a_locked_keyring_is_reported_and_not_opened(bus, home, nowhere):
    (password := home / "password").write_text("test password")
    command = f"exec gnome-keyring-daemon --foreground --unlock --components=secrets <{password}"
    bus.serve("org.freedesktop.secrets", "sh", "-c", command)
    Friday().settings.update(base_url=nowhere, model="m")
    assert await Friday().models.keys.set(nowhere, "test-key")
    service = DBusAddress("/org/freedesktop/secrets", "org.freedesktop.secrets", "org.freedesktop.Secret.Service")
    with open_dbus_connection(bus.address) as connection:
        connection.send_and_get_reply(
            new_method_call(service, "Lock", "ao", (["/org/freedesktop/secrets/aliases/default"],))
        )
    found = await examined()
    assert (found["keyring"].finding, found["model"].fix) == ("It is locked.", "Unlock the keyring.")


async def test_an_endpoint_and_a_display_that_never_answer_hold_nothing_up(monkeypatch):
    monkeypatch.setattr(checks, "_SECONDS", 1)
    monkeypatch.setattr(survey, "_SECONDS", 1)
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp"]
    with socket.create_server(("127.0.0.1", 0)) as silent, running(command, stdout=subprocess.PIPE) as display:
        monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{silent.getsockname()[1]}/v1")
        monkeypatch.setenv("DISPLAY", f":{int(display.stdout.readline())}")
        os.kill(display.pid, signal.SIGSTOP)
        try:
            found = await examined()
        finally:
            os.kill(display.pid, signal.SIGCONT)
    assert [key for key in ("model", "hotkey", "windows") if "didn't answer" not in found[key].finding] == []
