"""A real small model, downloaded, converted and run by the built-in server."""

import asyncio
import json
import os
import sys
from contextlib import suppress

import httpx2
import psutil
import pytest

from friday_desktop.errors import ModelError, UsageError
from friday_desktop.llm.builtin.catalogue import Source
from friday_desktop.llm.builtin.download import DownloadError, install
from friday_desktop.llm.builtin.model import BuiltInModel
from friday_desktop.llm.model import ContextOverflow
from tests.llm.support import Person

TINY = Source("HuggingFaceTB/SmolLM2-135M-Instruct", 272_000_000)
QUESTION = [{"role": "user", "content": "What is the capital of France? Answer in JSON."}]
FORM = {"type": "object", "properties": {"capital": {"enum": ["Berlin", "Paris", "Rome"]}}, "required": ["capital"]}


@pytest.fixture(scope="module")
def gguf(tmp_path_factory):
    path = tmp_path_factory.mktemp("model") / "smollm2-135m.gguf"
    try:
        asyncio.run(install(TINY, path, lambda *_: None))
    except DownloadError as error:
        if os.environ.get("CI") or "converting" in str(error):
            raise
        pytest.skip(f"The test model can't be downloaded: {error}")
    yield path
    path.unlink()


@pytest.fixture
async def tiny(gguf, home):
    model = BuiltInModel(gguf, home / "log", is_small=True, patience=100, context_tokens=1024, idle_seconds=0.3)
    yield model
    await model.close()


def servers(parent=None):
    found = []
    for child in psutil.Process(parent).children():
        with suppress(psutil.Error):  # it is just ending
            found += [child] * "".join(child.cmdline()).endswith("builtin.serve")
    return found


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():
            await asyncio.sleep(0.02)


async def test_a_file_of_the_users_answers_behind_a_key_on_loopback(gguf, models, monkeypatch):
    monkeypatch.setenv("FRIDAY_MODEL", f"built-in:{gguf}")
    model = await models.open(Person())
    completion = await model.complete(QUESTION, FORM)
    assert json.loads(completion.text) == {"capital": "Paris"}
    assert model.is_small and completion.dollars == 0 and completion.input_tokens > 20

    (server,) = servers()
    (address,) = [link.laddr for link in server.net_connections() if link.status == psutil.CONN_LISTEN]
    assert address.ip == "127.0.0.1"
    assert httpx2.post(f"http://127.0.0.1:{address.port}/v1/chat/completions", json={}).status_code == 401
    await models.close()
    assert not servers()


async def test_the_start_of_a_prompt_is_read_once_even_with_another_in_between(tiny):
    async def cached_tokens(system, question):
        messages = [{"role": "system", "content": system * 40}, {"role": "user", "content": question}]
        request = {"messages": messages, "max_tokens": 1}
        return (await chat.connection.chat(request)).usage.prompt_tokens_details.cached_tokens

    chat = await tiny._chat()
    assert await cached_tokens("You plan. ", "One") == 0
    assert await cached_tokens("Judge it. ", "Two") < 10
    assert await cached_tokens("You plan. ", "Three") >= 120


async def test_it_unloads_when_idle_and_comes_back(tiny):
    await tiny.load()
    await until(lambda: not servers())
    with pytest.raises(ContextOverflow):
        await tiny.complete([{"role": "user", "content": "word " * 2000}], FORM)
    assert tiny.context_tokens < 1024


async def test_a_crash_is_one_clear_failure_and_the_next_call_works(tiny):
    call = asyncio.create_task(tiny.complete([{"role": "user", "content": "word " * 900}], FORM))
    await until(lambda: tiny.is_loaded)
    servers()[0].kill()
    with pytest.raises(ModelError, match="built-in model stopped"):
        await call
    assert "Paris" in (await tiny.complete(QUESTION, FORM)).text


async def test_stopping_during_the_load_leaves_no_process(tiny):
    loading = asyncio.create_task(tiny.load())
    await until(servers)
    loading.cancel()
    await asyncio.wait([loading])
    assert not servers()


async def test_it_dies_with_a_killed_friday(gguf):
    code = f"""
import asyncio, pathlib
from friday_desktop.llm.builtin.model import BuiltInModel
async def main():
    model = BuiltInModel(pathlib.Path({str(gguf)!r}), pathlib.Path("log"), is_small=True, patience=9)
    print(await model.load(), flush=True)
    await asyncio.sleep(100)
asyncio.run(main())
"""
    friday = await asyncio.create_subprocess_exec(sys.executable, "-c", code, stdout=asyncio.subprocess.PIPE)
    await friday.stdout.readline()
    (server,) = servers(friday.pid)
    friday.kill()
    await friday.wait()
    await until(lambda: not is_alive(server))


@pytest.mark.parametrize(
    ("content", "words"), [(b"<html>", "isn't a GGUF file"), (b"GGUF" + bytes(9), "may be damaged")]
)
async def test_a_wrong_file_is_named(models, home, content, words):
    (home / "my.gguf").write_bytes(content)
    with pytest.raises(UsageError, match=rf"my\.gguf.*{words}"):
        await models.test("", "built-in:~/my.gguf")
