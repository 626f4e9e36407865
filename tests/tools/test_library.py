import signal
import subprocess
import sys

import pytest

from friday_desktop.app.friday import Friday
from friday_desktop.errors import UsageError
from friday_desktop.tools.drafts import Draft
from friday_desktop.tools.shelf import Shelf
from tests.support.files import make
from tests.support.harness import ask, friday, run
from tests.tools.support import BROKEN, COUNT_WORDS, TOLERANT, example, kept, shelve, source

REQUEST = "count the words in a text file"
KILLED_AT_A_WRITE = """
import os, sys
from friday_desktop.app.friday import Friday
from friday_desktop.tools.drafts import Draft
library, left = Friday().tools, [int(sys.argv[1])]
def kill_in_time(event, details):
    if event == "os.rename":
        left[0] -= 1
        if not left[0]:
            os.kill(os.getpid(), 9)
sys.addaudithook(kill_in_time)
library.kept.revise(library.shelf.get("count_words"), Draft.of_code(sys.argv[2]), "")
"""


def names(tools):
    return [tool.name for tool in tools]


def test_failing_tools_sink_and_disabled_ones_are_not_offered():
    library = Friday().tools
    shelve(), shelve(COUNT_WORDS.replace("count_words", "count_all_words"))
    best, other = names(library.relevant(REQUEST))
    for _ in range(2):
        library.count(best, has_worked=False)
    assert names(library.relevant(REQUEST)) == [other, best]
    library.switch(other, is_on=False)
    assert names(library.relevant(REQUEST)) == names(library.containing("words", 5)) == [best]
    assert (library.fingerprint(other), library.relevant("good morning")) == ("", [])
    assert other in library.search("words", 9)


def test_everyday_work_reads_only_a_few_records(monkeypatch):
    for number in range(60):
        shelve(f'def convert_{number}(n: int) -> int:\n    """Convert currency."""')
    library, read, find = Friday().tools, set(), Shelf.find
    monkeypatch.setattr(Shelf, "find", lambda shelf, name: read.add(name) or find(shelf, name))
    shelve()
    library.count("count_words", has_worked=True)
    assert (names(library.relevant(REQUEST)), len(library.names()) > 60) == (["count_words"], True)
    assert read == {"count_words"}


@pytest.mark.parametrize("damage", ["{", "[]", "{}", '{"_default": {"1": {"origin": "learned"}}}', '{"_default": 3}'])
def test_a_damaged_record_costs_only_its_tool(damage):
    library = Friday().tools
    tool, _ = shelve(), shelve(COUNT_WORDS.replace("count_words", "count_all_words"))
    (library.data_folder / "tools/records/count-words.json").write_text(damage)
    assert names(library.relevant(REQUEST)) == kept() == ["count_all_words"]
    with pytest.raises(UsageError, match=r"damaged.*friday tools add"):
        library.get("count_words")
    library.add(library.kept.folder(tool))
    assert source() == COUNT_WORDS


def test_a_kill_at_any_write_loses_nothing():
    shelve()
    for write in range(1, 10):
        status = subprocess.run([sys.executable, "-c", KILLED_AT_A_WRITE, str(write), TOLERANT]).returncode
        if status != -signal.SIGKILL:
            break
        assert source() in (COUNT_WORDS, TOLERANT)
    assert (write > 2, status, source()) == (True, 0, TOLERANT)
    assert names(Friday().tools.relevant(REQUEST)) == ["count_words"]


@pytest.mark.parametrize("name", ["", "..", "../format", "x" * 5000, "\0", "\udcff"])
def test_any_name_gets_a_clear_refusal(name):
    shelve()
    for act in (Friday().tools.get, Friday().tools.remove):
        with pytest.raises(UsageError, match="There is no"):
            act(name)


def test_a_built_in_tools_name_cannot_be_taken():
    with pytest.raises(UsageError, match="built-in"):
        Friday().tools.kept.create(Draft.of_code(COUNT_WORDS.replace("count_words", "Read_File")), "learned")


async def test_a_toolkit_that_is_off_is_not_offered_called_or_imported(model):
    Friday().tools.switch("computer_facts", is_on=False)
    Friday().tools.switch("write_file", is_on=False)
    assert Friday().settings.load().tools_off == ["computer", "editing"]
    assert (await run({"tool": "write_file", "args": {"path": "a", "text": ""}})).status == "failed"
    assert "ImportError" in (await run({"python": "from friday import write_file"})).answer
    model.will_say({"answer": "Hi"})
    await ask("hello")
    assert ("write_file" in model.prompt(0), "read_file" in model.prompt(0)) == (False, True)


def test_deleting_a_task_deletes_the_request_that_a_tool_quotes():
    library = Friday().tools
    shelve(task="t1")
    library.shelf.note_request("t1", "my private words")
    library.forget_tasks(["t1"])
    assert not [file for file in library.data_folder.rglob("*") if file.is_file() and b"private" in file.read_bytes()]


def test_the_commands(home):
    shelve(COUNT_WORDS, example())
    make(home, {"bad.py": BROKEN, "good.py": TOLERANT})
    assert "a test failed" in friday("tools", "edit", "count_words", "bad.py").stderr
    assert "version 2" in friday("tools", "edit", "count_words", "good.py", "--note", "Any bytes").stdout
    assert "Any bytes (current)" in friday("tools", "versions", "count_words").stdout
    assert friday("tools", "restore", "count_words", "1").returncode == 0
    assert friday("tools", "test", "count_words").stdout == "Test 1 passed\n"
    friday("tools", "disable", "count_words")
    assert "(disabled) Count" in friday("tools", "list", "words").stdout
    assert "friday tools enable" in friday("tools", "run", "count_words", "path=good.py").stderr
