"""Learned tools are tested before they are kept, are found again, and survive a bad change."""

import pytest

from friday_desktop import events
from friday_desktop.agent.keeping import Keeper
from friday_desktop.agent.replies import Review
from friday_desktop.app.friday import Friday
from friday_desktop.errors import FridayError
from friday_desktop.plan import Plan
from friday_desktop.tools import flows, trial
from friday_desktop.tools.packages import Packages
from friday_desktop.tools.workshop import Workshop
from tests.support.files import make, texts
from tests.support.harness import User, ask, run
from tests.support.scripted import done, plan
from tests.tools.support import BROKEN, COUNT_WORDS, TOLERANT, example, keep, kept, shelve, source


async def test_a_function_is_tested_kept_found_and_called(home, model):
    make(home, {"a.txt": "one two"})
    step = {"id": "a", "args": {"path": "a.txt"}}
    model.will_say(plan(step | {"python": COUNT_WORDS}), done(a=9) | {"examples": {"a": example()}})
    first = await ask("count the words in a.txt")
    assert first.seen(events.ToolLearned) == [events.ToolLearned("count_words", 9, 1, is_tested=True)]
    assert (len(model.requests), texts(home)) == (2, {"a.txt": "one two"})

    model.will_say(plan(step | {"tool": "count_words"}), done())
    assert (await ask("how many words does the text in a.txt have?")).output == "2"
    assert "count_words(path: Path) -> int" in model.prompt(2)
    assert Friday().tools.get("count_words").uses == 1


@pytest.mark.parametrize(
    ("code", "test", "reason"),
    [
        (BROKEN, example(), "it gave 13"),
        (COUNT_WORDS, None, "no usable example"),
        (COUNT_WORDS, "count it", "no usable example"),
        (COUNT_WORDS, example(check="print(result)"), "no usable example"),
        (COUNT_WORDS, example(check="assert ("), "no usable example"),
        (COUNT_WORDS, example("s3cret and more"), "no usable example"),
        (COUNT_WORDS, example(check="assert Path('x.txt').exists()"), "no test"),
        (COUNT_WORDS, example(check="assert result is not None"), "no test"),
        (COUNT_WORDS, example(key="file"), "needs the argument 'path'"),
        (COUNT_WORDS, example() | {"setup": "1 / 0"}, "ZeroDivisionError"),
    ],
)
async def test_a_function_without_a_test_that_passes_is_not_kept(code, test, reason):
    learned, notice = await keep(code, test)
    assert (learned, kept()) == ([], [])
    assert reason in notice


async def test_a_check_that_leaves_early_proves_nothing():
    _, notice = await keep(BROKEN, example(check="raise SystemExit(0)\nassert result == 3"))
    assert (kept(), "no test" in notice) == ([], True)


async def test_a_trial_cannot_see_or_change_the_users_files(home):
    make(home, {"mine.txt": "a b c"})
    setup = f"import shutil; shutil.rmtree({str(home)!r}, ignore_errors=True)"
    _, notice = await keep(COUNT_WORDS, {"setup": setup, "args": {"path": "a"}, "check": "assert result == 3"})
    _, other = await keep(COUNT_WORDS, {"args": {"path": str(home / "mine.txt")}, "check": "assert result == 3"})
    assert ("failed its test" in notice, "failed its test" in other) == (True, True)
    assert texts(home) == {"mine.txt": "a b c"}


async def test_a_trial_that_never_ends_is_ended(monkeypatch):
    monkeypatch.setattr(trial, "SECONDS", 0.5)
    assert "took over" in (await keep(COUNT_WORDS, example() | {"setup": "import time; time.sleep(60)"}))[1]


@pytest.mark.parametrize("how", [{"mode": "guarded"}, {"uses": ["system"]}])
async def test_what_cannot_be_rehearsed_is_kept_as_untested_and_never_run(home, how):
    learned, _ = await keep(COUNT_WORDS, example() | {"setup": f"Path({str(home / 'ran')!r}).touch()"}, **how)
    assert learned == [events.ToolLearned("count_words", 9, 1, is_tested=False)]
    assert (Friday().tools.get("count_words").is_untested, texts(home)) == (True, {})


async def test_a_function_may_use_built_in_tools_and_libraries(home):
    library = {"shouty/shouty.py": "loud = str.upper", "shouty/shouty-1.dist-info/METADATA": "Name: shouty\nVersion: 1"}
    make(Packages(Friday().data_folder).folder, library)
    code = (
        "from pathlib import Path\nfrom friday import write_file\nfrom shouty import loud\n"
        'def note(path: Path, text: str) -> None:\n    """Write a loud note."""\n    write_file(path, loud(text))\n'
    )
    test = {"args": {"path": "n", "text": "hi"}, "check": "assert result is None and Path('n').read_text() == 'HI'"}
    assert (await keep(code, test, packages=["shouty"]))[0][0].is_tested
    await run({"tool": "note", "args": {"path": "mine", "text": "ho"}})
    assert texts(home) == {"mine": "HO"}


async def test_a_repair_must_pass_the_old_tests_and_can_be_rolled_back():
    shelve(COUNT_WORDS, example())
    library, before = Friday().tools, Friday().tools.fingerprint("count_words")
    _, notice = await keep(BROKEN, example("abc"))
    assert ("stays as it was" in notice, source()) == (True, COUNT_WORDS)

    learned, _ = await keep(TOLERANT, example("a", "assert result == 1"))
    assert (learned[0].version, library.get("count_words").passed, source()) == (2, 2, TOLERANT)
    assert library.fingerprint("count_words") != before

    library.kept.restore("count_words", 1)
    assert await keep(TOLERANT, example()) == ([], "")
    assert (source(), library.fingerprint("count_words")) == (COUNT_WORDS, before)


async def test_a_tested_tool_is_not_replaced_by_an_untested_one():
    shelve(COUNT_WORDS, example())
    assert "can't be run" in (await keep(BROKEN, example(), mode="guarded"))[1]
    assert source() == COUNT_WORDS


async def test_one_bad_edit_ruins_nothing():
    tool, workshop = shelve(COUNT_WORDS, example()), Workshop(Friday().tools, "rehearsal")
    for bad, reason in ((BROKEN, "test failed"), ("def (", "valid Python"), (TOLERANT.replace("count_", ""), "name")):
        with pytest.raises(FridayError, match=reason):
            await workshop.edit(tool, bad)
    assert source() == COUNT_WORDS
    edited = await workshop.edit(tool, TOLERANT)
    assert (edited.version, edited.is_tested, source()) == (2, True, TOLERANT)
    with pytest.raises(FridayError, match="in the meantime"):
        await workshop.edit(tool, COUNT_WORDS)


async def test_the_users_own_tool_is_only_offered_a_new_version(home):
    make(home, {"mine.py": COUNT_WORDS})
    Friday().tools.add(home / "mine.py")
    learned, notice = await keep(TOLERANT, example())
    assert (learned, source(), "restore its version 2" in notice) == ([], COUNT_WORDS, True)
    assert Friday().tools.kept.restore("count_words", 2).is_tested


async def test_the_same_job_under_another_name_becomes_a_version():
    shelve(COUNT_WORDS, example())
    twin = TOLERANT.replace("count_words", "word_count").replace("path:", "document:").replace("path.", "document.")
    learned, _ = await keep(twin, example("a b", "assert result == 2", "document"))
    assert (learned[0].version, kept(), source()) == (2, ["count_words"], TOLERANT)


@pytest.mark.parametrize(
    ("name", "body", "test"),
    [
        ("count_unique_words", "len(set(path.read_text().split()))", example()),  # the tests can't tell them apart
        ("word_count", "len(set(path.read_text().split()))", example("a a", "assert result == 1")),  # nor the names
    ],
)
async def test_different_jobs_are_never_merged(name, body, test):
    shelve(COUNT_WORDS, example())
    await keep(COUNT_WORDS.replace("count_words", name).replace("len(path.read_text().split())", body), test)
    assert (set(kept()), source()) == ({"count_words", name}, COUNT_WORDS)


async def test_a_failure_is_charged_to_the_version_that_failed():
    friday, _ = Friday(), shelve()
    keeper = Keeper(friday.tools, User(), "guarded", "Count", bool, task="t1")
    await keeper.keep(Plan(steps=[{"id": "a", "python": TOLERANT}]), Review(verdict="done", scores={"a": 10}))
    await keeper.count(["count_words", "read_file", "gone"], ["count_words"])
    assert [round(version.score, 1) for version in friday.tools.shelf.get("count_words").versions] == [7.2, 10]


async def test_a_namesake_with_another_job_gets_a_name_of_its_own(either_mode):
    shelve(COUNT_WORDS, example())
    other = BROKEN.replace("Count the words in a text file", "Measure a glossary's length")
    for _ in range(2):
        await keep(other, example("abc"), mode=either_mode)
    assert (kept(), source()) == (["count_words", "count_words_2"], COUNT_WORDS)
    assert source("count_words_2") == other.replace("count_words", "count_words_2")


async def test_a_function_named_like_a_built_in_tool_gets_a_name_of_its_own():
    learned, _ = await keep(COUNT_WORDS.replace("count_words", "read_file"), example())
    assert learned == [events.ToolLearned("read_file_2", 9, 1, is_tested=True)]


async def test_a_wrong_example_that_never_ran_does_not_block_an_edit():
    await keep(COUNT_WORDS, example(check="assert result == 99"), mode="guarded")
    edited = await Workshop(Friday().tools, "rehearsal").edit(Friday().tools.get("count_words"), TOLERANT)
    assert (edited.version, edited.tests, edited.is_untested) == (2, 0, True)


async def test_a_tool_is_found_by_its_keywords_even_after_an_export(home):
    await keep(COUNT_WORDS, example() | {"keywords": ["essay", "length", "字数"]}, mode="guarded")
    library = Friday().tools
    exported = library.export("count_words", home)
    library.remove("count_words")
    assert library.containing("字数", 5) == []
    assert [library.add(exported)] == library.containing("字数", 5) == library.containing("essay", 5)


async def test_a_tool_that_fails_in_a_task_is_repaired_into_a_new_version(home, model):
    shelve(COUNT_WORDS, example())
    make(home, {"a.txt": b"caf\xe9 noir"})
    step = {"id": "a", "args": {"path": "a.txt"}}
    test = example(check="assert result == 1") | {"setup": "Path('x.txt').write_bytes(bytes([255]))"}
    model.will_say(plan(step | {"tool": "count_words"}), plan(step | {"python": TOLERANT}))
    model.will_say(done(a=9) | {"examples": {"a": test}})
    user = await ask("count the words in a.txt")
    assert "path.read_text().split()" in model.prompt(1)
    assert user.seen(events.ToolLearned) == [events.ToolLearned("count_words", 9, 2, is_tested=True)]
    old, new = Friday().tools.shelf.get("count_words").versions
    assert (old.score < 9, new.score, new.passed) == (True, 9, 2)


async def test_an_import_that_could_never_work_is_refused_even_where_no_test_reaches_it(home):
    make(home, {"mine.py": (code := COUNT_WORDS + "    from friday import my_other_tool\n")})
    with pytest.raises(FridayError, match="imports my_other_tool"):
        Friday().tools.add(home / "mine.py")
    with pytest.raises(FridayError, match="imports my_other_tool"):
        await Workshop(Friday().tools, "rehearsal").edit(shelve(COUNT_WORDS, example()), code)


async def test_a_flow_is_kept_as_untested():
    friday, flow = Friday(), {"app": "Notes", "actions": [{"do": "type", "text": "hello"}]}
    keeper = Keeper(friday.tools, User(), "rehearsal", "Type", bool)
    await keeper.keep_flow(flows.source_of("type_note", "Type a note.", flow, {"text": "hello"}))
    tool = friday.tools.get("type_note")
    assert (tool.is_untested, tool.capabilities, flows.is_flow(source("type_note"))) == (True, ["desktop"], True)
