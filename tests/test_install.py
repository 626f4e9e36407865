"""The ways to get Friday: `./run` in a fresh checkout, and the wheel."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import pytest

from tests.support.desktop import running

pytestmark = [pytest.mark.skipif(sys.platform != "linux", reason="needs Xvfb"), pytest.mark.timeout(480)]

ROOT = Path(__file__).resolve().parent.parent
TOOLS = Path(sys.executable).parent
LOCK = (ROOT / "requirements.lock").read_text()
# Taken before each test gets an empty home: installers need the developer's caches and index settings.
DEVELOPER = dict(os.environ)
USE_THE_DISPLAY = """
import sys
sys.modules["tkinter"] = None  # As on a Debian without python3-tk.
import pyautogui, pynput, Xlib.display
pyautogui.moveTo(12, 34)
pointer = Xlib.display.Display().screen().root.query_pointer()
print(Xlib.__version__, pynput.mouse.Controller().position, (pointer.root_x, pointer.root_y))
"""


def call(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, **options)


def succeed(*command, **options):
    result = call(*command, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result


def where_am_i(friday):
    return [friday, "run", "--json", "--approve", "all", "--shell", "pwd"]


def answer(output):
    """The task's answer, from output that must be nothing but JSON lines."""
    return [json.loads(line) for line in output.splitlines()][-1]["answer"]


def test_the_lock_pins_and_hashes_everything_and_names_no_index():
    requirements = [line for line in LOCK.replace("\\\n", "").splitlines() if line and not line.startswith("#")]
    assert requirements
    for line in requirements:
        assert re.fullmatch(r"[\w-]+==[\w.]+( ; [^/]+?)?( +--hash=sha256:[0-9a-f]{64})+", line)
    assert "://" not in LOCK
    assert all(f"sys_platform == '{platform}'" in LOCK for platform in ("linux", "darwin", "win32"))


@pytest.fixture
def checkout(tmp_path, monkeypatch, model):
    """A copy of the project with no environment yet."""
    folder = tmp_path / "a fresh checkout"
    for name in ("friday_desktop", "packaging", "resources"):
        shutil.copytree(ROOT / name, folder / name)
    for name in ("run", "check", "pyproject.toml", "requirements.lock", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, folder)
    monkeypatch.setenv("FRIDAY_NO_APT", "1")
    monkeypatch.setenv("PATH", f"{TOOLS}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("UV_CACHE_DIR", succeed(TOOLS / "uv", "cache", "dir", env=DEVELOPER).stdout.strip())
    yield folder
    shutil.rmtree(folder)


def test_check_refuses_a_stale_lock(checkout):
    project = checkout / "pyproject.toml"
    project.write_text(project.read_text().replace("\ndependencies = [", '\ndependencies = ["six",'))
    result = call(checkout / "check")
    assert result.returncode == 2
    assert "./check --lock" in result.stderr


def test_run_resumes_a_killed_set_up_even_when_started_twice_and_is_then_silent(checkout, home):
    command = where_am_i(checkout / "run")
    with subprocess.Popen(command, start_new_session=True) as doomed:
        while not any(checkout.glob(".venv/lib/*/site-packages/openai-*.dist-info/METADATA")):
            assert doomed.poll() is None
            time.sleep(0.005)
        os.killpg(doomed.pid, signal.SIGKILL)
    for half_installed in checkout.glob(".venv/lib/*/site-packages/pydantic"):
        shutil.rmtree(half_installed)

    both = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _ in range(2)]
    for output in [process.communicate()[0] for process in both]:
        assert str(home) in answer(output)
    assert succeed(*command).stderr == ""


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    succeed(TOOLS / "hatchling", "build", "--target", "wheel", "--directory", folder, cwd=ROOT)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def pins(tmp_path_factory):
    """The locked versions as constraints, so that somebody's new release can't fail these tests."""
    file = tmp_path_factory.mktemp("pins") / "pins.txt"
    file.write_text("\n".join(re.findall(r"^(\w.*) \\$", LOCK, flags=re.MULTILINE)))
    return file


def pip_install(environment, *what):
    python = environment / "bin" / "python"
    succeed(sys.executable, "-m", "pip", "--python", python, "install", "--no-compile", *what, env=DEVELOPER)


@pytest.fixture(scope="module")
def installed(tmp_path_factory, wheel, pins):
    folder = tmp_path_factory.mktemp("pip")
    succeed(sys.executable, "-m", "venv", "--without-pip", folder)
    pip_install(folder, "--constraint", pins, wheel)
    yield folder
    shutil.rmtree(folder)


@pytest.fixture
def display(monkeypatch):
    with running(["Xvfb", "-displayfd", "1", "-noreset"], stdout=subprocess.PIPE, text=True) as server:
        monkeypatch.setenv("DISPLAY", f":{int(server.stdout.readline())}")
        monkeypatch.delenv("XAUTHORITY", raising=False)
        yield


def test_the_wheel_holds_every_prompt_and_resource(wheel):
    sources = [file for name in ("friday_desktop", "resources") for file in (ROOT / name).rglob("*") if file.is_file()]
    wanted = {
        "friday_desktop/" + file.relative_to(ROOT).as_posix().removeprefix("friday_desktop/")
        for file in sources
        if file.suffix != ".pyc"
    }
    with zipfile.ZipFile(wheel) as archive:
        assert wanted - set(archive.namelist()) == set()


def test_the_wheel_runs_outside_the_checkout(installed, home, model):
    assert str(home) in answer(succeed(*where_am_i(installed / "bin" / "friday")).stdout)


def test_steps_find_the_libraries_that_pipx_lends_from_a_hidden_folder(installed, home, model):
    (shared := home / ".local/pipx/shared/lib/python3/site-packages").mkdir(parents=True)
    (shared / "lent.py").write_text("VALUE = 42")
    (next(installed.glob("lib/*/site-packages")) / "pipx_shared.pth").write_text(f"{shared}\n")
    (script := home / "script.py").write_text("import lent; print(lent.VALUE)")
    assert answer(succeed(installed / "bin" / "friday", "run", "--json", "--python", script).stdout) == "42"


@pytest.mark.parametrize(("last", "version"), [("python-xlib==0.33", "(0, 33)"), ("python3-xlib==0.15", "(0, 15)")])
def test_the_display_works_whichever_xlib_was_written_last(installed, display, last, version):
    pip_install(installed, "--no-deps", "--ignore-installed", last)
    assert version in next(installed.glob("lib/*/site-packages/Xlib/__init__.py")).read_text()
    assert succeed(installed / "bin" / "python", "-c", USE_THE_DISPLAY).stdout == "(0, 33) (12, 34) (12, 34)\n"


def test_uv_tool_install_works(wheel, pins, display, home, model):
    places = {"UV_TOOL_DIR": str(home / "tools"), "UV_TOOL_BIN_DIR": str(home / "bin"), "UV_SYSTEM_CERTS": "1"}
    options = ["--python", sys.executable, "--constraints", pins]
    succeed(TOOLS / "uv", "tool", "install", *options, wheel, env=DEVELOPER | places)
    assert str(home) in answer(succeed(*where_am_i(home / "bin" / "friday")).stdout)
    assert succeed(home / "tools/friday-desktop/bin/python", "-c", USE_THE_DISPLAY).stdout.startswith("(0, 33)")
