import asyncio
import io
import subprocess
import sys

import pytest

from friday_desktop.cli.setup import set_up
from friday_desktop.errors import UsageError
from tests.llm.support import ASK, FORM, OK, Person, error


def test_start_up_loads_nothing_heavy():
    code = """
import asyncio, pathlib, sys
from friday_desktop.app.models import Models, SettingsFile
assert not asyncio.run(Models(pathlib.Path(), SettingsFile(pathlib.Path())).is_set_up())
assert not {"openai", "httpx2", "keyring", "genai_prices", "numpy", "xllamacpp"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", code], check=True)


async def test_the_model_is_reused_until_its_settings_change(model, models, settings):
    first = await models.open(Person())
    settings.update(theme="dark")
    assert await models.open(Person()) is first
    settings.update(context_tokens=5000, tools_only=True)
    second = await models.open(Person())
    assert (first.is_small, second.is_small, second.context_tokens) == (False, True, 5000)


async def test_nothing_is_sent_or_left_running_while_idle(model, models):
    model.will_say(OK)
    await models.warm_up()
    opened = await models.open(Person())
    assert not model.headers
    await opened.complete(ASK, FORM)
    await asyncio.sleep(0.1)
    assert len(model.headers) == 1 and asyncio.all_tasks() == {asyncio.current_task()}


async def test_openais_key_does_not_follow_a_saved_endpoint(server, models, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "for-openai")
    await models.save(server.url, "m")
    server.will_say(OK)
    assert "m at http://127.0.0.1" in await models.test(models.chosen().base_url, models.chosen().model)
    assert server.headers[0]["Authorization"] is None


async def test_an_endpoint_with_no_model_named_gets_its_best(model, models, settings, monkeypatch):
    monkeypatch.delenv("FRIDAY_MODEL")
    settings.update(model="built-in:qwen3-4b")
    model.models = ["nomic-embed-text", "chat"]
    await models.open(person := Person())
    assert person.notices[0].startswith("Using chat.")
    await models.close()
    model.models = []
    with pytest.raises(UsageError, match="FRIDAY_MODEL"):
        await models.open(person)


async def test_a_preset_with_no_key_is_not_called(models, settings):
    settings.update(base_url="https://api.anthropic.com/v1", model="m")
    with pytest.raises(UsageError, match="Anthropic needs an API key"):
        await models.open(Person())


async def test_a_local_server_is_offered_and_kept(server, nowhere, models, settings, monkeypatch):
    monkeypatch.setenv("FRIDAY_LOCAL_SERVERS", f"{nowhere},{server.url}")
    server.models = ["big:cloud", "nomic-embed-text", "tiny:1b", "good:8b"]
    await models.open(person := Person("approve"))
    assert (person.cards[0].title, person.cards[0].needs_person) == ("Use good:8b?", False)
    assert (settings.load().base_url, settings.load().model) == (server.url, "good:8b")


async def test_no_to_everything_saves_nothing(server, models, monkeypatch):
    monkeypatch.setenv("FRIDAY_LOCAL_SERVERS", server.url)
    with pytest.raises(UsageError, match="friday setup"):
        await models.open(person := Person(*["reject"] * 3))
    assert "Download SmolLM2" in person.cards[-1].title and not person.events
    assert not await models.is_set_up()


async def test_the_terminal_asks_again_until_a_model_answers(server, models, settings, monkeypatch, capsys):
    server.models = ["one", "two"]
    server.will_say(error(401, "No"), OK)
    typed = ["99", "3", "missing.gguf", "Custom URL", server.url, "wrong-key", "", "11", server.url, "right-key", "2"]
    monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(typed) + "\n"))
    assert await set_up(models) == 0
    out, said = capsys.readouterr()
    for words in ("Enter a number", "No such file", "refused the API key", "this run only"):
        assert words in said
    assert not out and "right-key" not in said + settings.path.read_text()
    assert (settings.load().model, await models.keys.get(server.url)) == ("two", "right-key")


async def test_the_terminal_needs_only_enter_for_a_local_server(server, models, settings, monkeypatch):
    monkeypatch.setenv("FRIDAY_LOCAL_SERVERS", server.url)
    server.will_say(OK)
    monkeypatch.setattr("sys.stdin", io.StringIO("\n"))
    assert await set_up(models) == 2
    assert not await models.is_set_up()
    monkeypatch.setattr("sys.stdin", io.StringIO("\n\n"))
    assert await set_up(models) == 0
    assert settings.load().model == "scripted"
