"""A real desktop: X server, window manager, tray, session bus and keyring, all private to the tests.

Import `desktop` and `desktop_session` into a conftest to use them.
"""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from jeepney import DBusAddress, DBusErrorResponse, Properties, message_bus, new_method_call
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg
from Xlib import X, display

from friday_desktop.logs import log_file

# It lists no services, so the bus starts nothing by itself.
BUS = """<busconfig><type>session</type><listen>unix:path={folder}/bus</listen><policy context="default">
<allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>"""
ENABLED, SHOWING = 1 << 8, 1 << 25  # AT-SPI states


def until(condition, seconds=20):
    """The first true result of `condition`."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Still false after {seconds} s: {condition}"
        time.sleep(0.02)
    return result


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()
            try:
                process.wait(10)
            except subprocess.TimeoutExpired:
                process.kill()


class Desktop:
    def __init__(self, stack, screen="1366x768x24"):
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="desktop-")))
        self._stack, self.folder = stack, folder
        self.variables = {"XDG_RUNTIME_DIR": str(folder), "LANG": "C.UTF-8"}
        server = self._start("Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", screen)
        self.variables["DISPLAY"] = f":{int(server.stdout.readline())}"
        (folder / "bus.xml").write_text(BUS.format(folder=folder))
        bus = self._start("dbus-daemon", f"--config-file={folder}/bus.xml", "--print-address")
        self.variables["DBUS_SESSION_BUS_ADDRESS"] = address = bus.stdout.readline().strip()
        self.bus = stack.enter_context(open_dbus_connection(address))
        self.x = display.Display(self.variables["DISPLAY"])
        stack.callback(self.x.close)
        self._start("openbox", "--startup", f"touch {folder}/managed")
        until((folder / "managed").exists)
        self.tray = None
        self.start_tray()
        keyring = self._start("gnome-keyring-daemon", "--foreground", "--unlock", "--components=secrets")
        keyring.stdin.write("test password")
        keyring.stdin.close()
        until(lambda: self._call(message_bus.NameHasOwner("org.freedesktop.secrets")))

    def start_accessibility(self):
        """The bus on which apps describe their windows."""
        self._start("/usr/libexec/at-spi-bus-launcher", "--launch-immediately")
        until(lambda: self._call(message_bus.NameHasOwner("org.a11y.Bus")))

    def start_tray(self):
        if not self._has_tray():
            self.tray = self._start("tint2")
            until(self._has_tray)

    def stop_tray(self):
        self.tray.terminate()
        until(lambda: not self._has_tray())

    def run(self, *command):
        done = subprocess.run(command, env=os.environ | self.variables, capture_output=True, text=True, timeout=30)
        return done.stdout.strip()

    def press(self, *keys):
        self.run("xdotool", "key", *keys)

    def type(self, text):
        self.run("xdotool", "type", "--delay", "2", text.replace("\n", "\r"))  # "\n" would be the Linefeed key

    def move_mouse(self):
        """As a hand would."""
        self.run("xdotool", "mousemove_relative", "40", "40", "mousemove_relative", "--", "-90", "30")

    def holds_anything(self):
        """Whether a key or a mouse button is down."""
        buttons = self.x.screen().root.query_pointer().mask & (X.Button1Mask | X.Button2Mask | X.Button3Mask)
        return bool(buttons or any(self.x.query_keymap()))

    def focused(self):
        """The title of the window that has the keyboard."""
        return self.run("xdotool", "getwindowfocus", "getwindowname")

    def windows(self, title):
        return self.run("xdotool", "search", "--onlyvisible", "--name", f"^{title}$").split()

    def screenshot(self, path, window="root"):
        self.run("import", "-window", window, str(path))

    @contextmanager
    def app_beneath(self):
        """A focused window. Yields a function that returns the keys it has been sent since the last call."""
        screen = self.x.screen()
        window = screen.root.create_window(0, 0, 300, 200, 0, screen.root_depth, event_mask=X.KeyPressMask)
        window.set_wm_name("Beneath")
        window.map()
        self.x.sync()
        until(lambda: self.focused() == "Beneath")

        def keys():
            self.x.sync()
            events = [self.x.next_event() for _ in range(self.x.pending_events())]
            symbols = [self.x.keycode_to_keysym(event.detail, 0) for event in events if event.type == X.KeyPress]
            return "".join(chr(symbol) for symbol in symbols if symbol < 128)

        yield keys
        window.destroy()
        self.x.sync()

    @contextmanager
    def friday(self, *arguments):
        """The real app, with the test's home. A traceback or a warning from Qt fails the test."""
        bus = self.variables["DBUS_SESSION_BUS_ADDRESS"]
        variables = os.environ | {"QT_LINUX_ACCESSIBILITY_ALWAYS_ON": "1", "AT_SPI_BUS_ADDRESS": bus}
        log = self.folder / "friday.log"
        with log.open("a") as errors:
            options = {"env": variables, "stdout": subprocess.PIPE, "stderr": errors, "text": True}
            try:
                with running(friday_command(*arguments), **options) as process:
                    yield App(self, process)
            finally:
                print(complaints := log.read_text())
                log.unlink()
        assert [line for line in complaints.splitlines() if not line.startswith("qt.accessibility")] == []
        assert " ERROR " not in (text := log_file().read_text() if log_file().exists() else ""), text
        assert process.returncode == 0

    def _start(self, *command):
        variables = {"PATH": os.environ["PATH"], "HOME": str(self.folder)} | self.variables
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        return self._stack.enter_context(running(command, env=variables, cwd=self.folder, text=True, **pipes))

    def _has_tray(self):
        return bool(self.x.get_selection_owner(self.x.intern_atom("_NET_SYSTEM_TRAY_S0")))

    def _call(self, message):
        return unwrap_msg(self.bus.send_and_get_reply(message, timeout=10))[0]


def friday_command(*arguments):
    return [sys.executable, "-m", "friday_desktop", *arguments]


class App:
    """Friday's windows as a screen reader finds them."""

    def __init__(self, desktop, process):
        self._desktop, self.process = desktop, process

    def wait_in_tray(self):
        assert "in the tray" in self.process.stdout.readline()

    def sees(self, text):
        return any(text in words for words, _ in self._read())

    def wait_for(self, text):
        try:
            until(lambda: self.sees(text))
        except AssertionError:
            pytest.fail(f"{text!r} is not among {[words for words, _ in self._read()]}")

    def button(self, name):
        """Wait until a button can be pressed, and return its place on the screen."""
        node = until(lambda: next((node for words, node in self._read(ENABLED) if words == name), None))
        return self._ask(node, "Component", "GetExtents", "u", 0)

    def click(self, name):
        self.button(name)
        time.sleep(0.1)  # the window may still be growing
        left, top, width, height = self.button(name)
        self._desktop.run("xdotool", "mousemove", str(left + width // 2), str(top + height // 2), "click", "1")

    def _read(self, states=0):
        found = []
        for name in self._desktop._call(message_bus.ListNames()):
            try:
                if self._desktop._call(message_bus.GetConnectionUnixProcessID(name)) == self.process.pid:
                    found += self._walk((name, "/org/a11y/atspi/accessible/root"), states | SHOWING)
            except DBusErrorResponse:  # not its accessible connection, or a widget went away meanwhile
                continue
        return found

    def _walk(self, parent, states):
        for node in self._ask(parent, "Accessible", "GetChildren"):
            if self._ask(node, "Accessible", "GetState")[0] & states == states:
                address = DBusAddress(node[1], node[0], "org.a11y.atspi.Accessible")
                yield self._desktop._call(Properties(address).get("Name"))[1], node
                if "org.a11y.atspi.Text" in self._ask(node, "Accessible", "GetInterfaces"):
                    yield self._ask(node, "Text", "GetText", "ii", 0, -1), node
                yield from self._walk(node, states)

    def _ask(self, node, interface, method, signature=None, *arguments):
        address = DBusAddress(node[1], node[0], f"org.a11y.atspi.{interface}")
        return self._desktop._call(new_method_call(address, method, signature, arguments))


@pytest.fixture(scope="session")
def desktop_session():
    with ExitStack() as stack:
        yield Desktop(stack)


@pytest.fixture
def desktop(desktop_session, home, monkeypatch):
    for name, value in desktop_session.variables.items():
        monkeypatch.setenv(name, value)
    monkeypatch.delenv("QT_QPA_PLATFORM", raising=False)
    desktop_session.start_tray()
    yield desktop_session
    desktop_session.run("setxkbmap", "us")
