import os

import pytest
from hypothesis import HealthCheck, settings

from friday_desktop.paths import data_folder
from friday_desktop.settings import SettingsFile
from friday_desktop.storage import prepare
from tests.llm.support import closed_port
from tests.support.scripted import ScriptedModel

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck)
settings.load_profile("seeded")


@pytest.fixture
def nowhere():
    """An address on loopback that is ours, and refuses connections."""
    holder, address = closed_port()
    with holder:
        yield address


@pytest.fixture(autouse=True)
def home(tmp_path, nowhere, monkeypatch):
    """Every test gets an empty home as its current folder, and none of the developer's desktop or keys."""
    folder = tmp_path / "home"
    folder.mkdir()
    for name in list(os.environ):
        if name.startswith(("XDG_", "OPENAI_", "FRIDAY_", "DBUS_")) or name in ("DISPLAY", "WAYLAND_DISPLAY"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setenv("FRIDAY_LOCAL_SERVERS", "")
    monkeypatch.setenv("HF_ENDPOINT", nowhere)
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def model(home, monkeypatch):
    with ScriptedModel() as scripted:
        monkeypatch.setenv("OPENAI_BASE_URL", scripted.url)
        monkeypatch.setenv("OPENAI_API_KEY", "test-key")
        monkeypatch.setenv("FRIDAY_MODEL", "scripted")
        yield scripted


@pytest.fixture
def guarded(home):
    prepare(data_folder())
    SettingsFile(data_folder()).update(rehearse=False)


@pytest.fixture(params=["rehearsal", "guarded"])
def either_mode(request):
    if request.param == "guarded":
        request.getfixturevalue("guarded")
    return request.param
