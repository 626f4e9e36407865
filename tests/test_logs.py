"""The log, and errors that nothing caught, in real processes."""

import json
import os
import re
import stat
import subprocess
import sys
import textwrap

import pytest

from friday_desktop import logs

KEY = "sk-" + "A1b2C3d4" * 4
WORDS = "my diagnosis"
START = "import asyncio, logging, os, sys, threading; from friday_desktop import logs; logs.start()\n"


def program(home, code):
    """The secret and the user's words reach it as values, as they do Friday."""
    (file := home / "program.py").write_text(f"{START}words, key = sys.argv[1:]\n{textwrap.dedent(code)}")
    return [sys.executable, file, WORDS, KEY]


def run(home, code, **variables):
    return subprocess.run(program(home, code), capture_output=True, text=True, env=os.environ | variables, timeout=30)


def test_nothing_is_touched_or_loaded_until_something_is_logged(home):
    result = run(home, "print([name for name in sys.modules if name.endswith(('storage', 'redaction', 'wording'))])")
    assert result.stdout == "[]\n"
    assert [path.name for path in home.iterdir()] == ["program.py"]


def test_the_terminal_gets_one_line_and_the_log_gets_the_place(home):
    result = run(home, "def look_up():\n    return {}[words + ' ' + key]\nlook_up()")
    assert result.returncode == 1
    assert result.stderr == (
        f"Friday ran into a fault of its own (KeyError: '{WORDS} [redacted-secret]'). "
        "Please report it, with ~/.local/share/friday-desktop/logs/friday.log.\n"
    )
    assert 'File "~/program.py", line 4, in look_up' in logs.log_file().read_text()
    assert [stat.S_IMODE(path.stat().st_mode) for path in (logs.log_file(), logs.log_file().parent)] == [0o600, 0o700]


@pytest.mark.parametrize(
    ("code", "kept"),
    [
        ("logging.error('Asked %s with %s, %d times', words, key, 3)", "Asked %s with %s, %d times [3]"),
        ("logging.getLogger('library').warning(f'Sent {words} {key}')", "WARNING library:3 [text left out]"),
        ("logging.error('Asked %(it)s', {'it': words})", "Asked %(it)s"),
        ("raise ValueError('No plan')", "ValueError: No plan"),
        ("open(words)", "FileNotFoundError: ENOENT"),
        ("getattr(sys, words)", "AttributeError: [text left out]"),
        ("sys.lacking", "AttributeError: lacking"),
        ("error = ValueError(); error.add_note(words); raise error from KeyError(key)", "KeyError: [text left out]"),
        ("raise ExceptionGroup(words, [KeyError(words)])", "KeyError: [text left out]"),
        ("import ast; ast.parse(words)", "SyntaxError"),
        ("import pydantic; pydantic.TypeAdapter(int).validate_python(words)", "ValidationError"),
        ("threading.Thread(target=int, args=[words], name=words).start()", "ValueError"),
        ("async def job():\n    asyncio.get_running_loop().call_soon(int, words)\nasyncio.run(job())", "ValueError"),
        (f"raise ValueError('{KEY}')", "ValueError: [redacted-secret]"),
    ],
)
def test_the_log_holds_no_secret_and_none_of_the_users_words(home, code, kept):
    run(home, code)
    text = logs.log_file().read_text()
    assert kept in text
    assert not any(private in text for private in (WORDS, KEY, str(home)))


def test_processes_share_a_rotating_log_and_lose_no_entry(home):
    code = "logs.FILE_BYTES, logs.OLD_FILES = 4000, 20\nfor n in range(100): logging.error('Entry %d', n)"
    command = program(home, code)
    writers = [subprocess.Popen(command) for _ in range(4)]
    assert [writer.wait() for writer in writers] == [0] * 4
    files = list(logs.log_file().parent.glob("*.log"))
    assert len(files) > 3 and all(file.stat().st_size <= 4000 for file in files)
    found = re.findall(r"^\S+ \S+ \[(\d+)\] ERROR root:4 Entry %d \[(\d+)\]$", "".join(map(read, files)), re.MULTILINE)
    assert sorted(found) == sorted((str(writer.pid), str(n)) for writer in writers for n in range(100))


def read(file):
    return file.read_text()


def test_the_oldest_file_goes_and_a_repeat_is_written_once(home):
    run(home, "logs.FILE_BYTES = 1000\nfor n in range(300): logging.error('Entry %d', n // 2)")
    files = sorted(logs.log_file().parent.glob("*.log"))
    assert [file.name for file in files] == ["friday.1.log", "friday.2.log", "friday.log"]
    assert read(files[-1]).count("[149]") == 1


def test_a_log_that_cannot_be_written_stops_nothing(home):
    result = run(home, "logging.error('Lost'); print('on we go')", FRIDAY_HOME=str(home / "program.py"))
    assert (result.returncode, result.stdout, result.stderr) == (0, "on we go\n", "")


def test_a_native_crash_is_logged_at_the_next_start(home):
    code = "logs.log_file().parent.parent.mkdir(parents=True)\nlogs.record_crashes()\n"
    run(home, f"{code}import resource; resource.setrlimit(resource.RLIMIT_CORE, (0, 0))\nos.abort()")
    for _ in range(2):
        run(home, "logs.record_crashes()")
    assert read(logs.log_file()).count('File "~/program.py", line 6') == 1


APP = """
    import json
    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QApplication, QWidget
    from friday_desktop.gui import jobs, main, shell
    from friday_desktop.gui.faults import FaultDialog

    def fail(*_):
        raise KeyError(words)

    async def job():
        fail()

    async def forgotten():
        fail()

    class Unpaintable(QWidget):
        def paintEvent(self, _):
            fail()

    def dialogs():
        return [one for one in QApplication.topLevelWidgets() if isinstance(one, FaultDialog) and one.isVisible()]

    async def watch(self):
        broken, seen = Unpaintable(), []
        for cause in (
            lambda: QTimer.singleShot(0, fail),
            lambda: jobs.start(self, job()),
            lambda: asyncio.ensure_future(forgotten()),
            lambda: threading.Thread(target=fail).start(),
            lambda: QTimer.singleShot(0, broken.show),
        ):
            cause()
            while not dialogs():
                await asyncio.sleep(0.01)  # so tasks run while a dialog is open
            await asyncio.sleep(0.02)
            (dialog,) = dialogs()
            seen.append([dialog.cause.text(), dialog.isModal()])
            dialog.reject()
        broken.update()
        await asyncio.sleep(0.1)
        print(json.dumps([seen, len(dialogs())]))
        QApplication.exit()

    async def start(self, **_):
        jobs.start(self, watch(self))

    shell.Shell.start = start
    sys.exit(main.main())
"""


def test_the_app_shows_a_fault_of_a_slot_a_job_a_task_a_thread_or_a_paint_and_goes_on(home):
    result = run(home, APP, QT_QPA_PLATFORM="offscreen")
    assert result.returncode == 0, result.stderr
    seen, reopened = json.loads(result.stdout.splitlines()[-1])
    assert [(WORDS in cause, is_modal) for cause, is_modal in seen] == [(True, False)] * 5
    assert not reopened
    assert read(logs.log_file()).count("raise KeyError(words)") >= 5
    assert WORDS not in read(logs.log_file())
