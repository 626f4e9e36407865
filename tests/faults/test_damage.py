"""Every kind of data file, damaged in every way."""

import json
import shutil
from contextlib import suppress
from dataclasses import asdict

import pytest
from hypothesis import given
from hypothesis import strategies as st

from friday_desktop.app.friday import Friday
from friday_desktop.errors import FridayError
from friday_desktop.storage import Damaged
from friday_desktop.workspace.rules import Rule, Rules
from tests.faults.support import STORES, lacking, save_everywhere
from tests.support.harness import ask, run
from tests.support.scripted import done, plan

DAMAGE = {
    "cut short": lambda content: content[: len(content) * 2 // 3],
    "empty": lambda _: b"",
    "zeros": lambda content: bytes(len(content)),
    "a list": lambda _: b"[1]",
    "other tables": lambda _: b'{"_default": {"a": 1}}',
    "other records": lambda _: b'{"_default": {"1": {"a": 1}}}',
}
# The files, and the store that may lose what they held.
FILES = {
    "format": "",
    "rules.json": "rules",
    "endpoints.json": "endpoints",
    "conversations/first.json": "history",
    "transcripts/first.json": "history",
    "history/search/index": "",
    "memory/?.json": "facts",
    "memory/index": "",
    "routines/?.json": "routines",
    "courses/*.json": "courses",
    "tools/records/first.json": "tools",
    "tools/index.db": "",
    "tools/connected.json": "",
    "connections/records.json": "",
    "journal/*.json": "",
}


async def used_friday():
    save_everywhere(friday := Friday(), "first")
    await run("echo made > made.txt")
    (friday.data_folder / "connections").mkdir(exist_ok=True)
    for unused in ("connections/records.json", "tools/connected.json"):
        (friday.data_folder / unused).write_text("{}")
    return friday


def look_at_everything():
    """Returns what Friday complained of."""
    friday, complaints = Friday(), []
    looks = [lambda has=has: has(friday, "first") for _, has in STORES.values()]
    for look in (*looks, lambda: friday.history.latest(9), lambda: friday.facts.relevant("first"), friday.tools.all):
        try:
            look()
        except FridayError as error:
            complaints.append(str(error))
    return complaints


@pytest.mark.parametrize(("pattern", "store"), FILES.items())
async def test_a_damaged_file_is_named_and_costs_nothing_else(model, tmp_path, pattern, store):
    folder = (await used_friday()).data_folder
    shutil.copytree(folder, tmp_path / "sound")
    for name, damage in DAMAGE.items():
        shutil.rmtree(folder)
        shutil.copytree(tmp_path / "sound", folder)
        (file,) = folder.glob(pattern)
        file.write_bytes(damaged := damage(file.read_bytes()))
        for complaint in look_at_everything():
            assert "damaged" in complaint and (str(file) in complaint or store == "tools"), name
        assert lacking(Friday(), "first") <= {store}, name
        if store:
            assert damaged in [each.read_bytes() for each in file.parent.glob(f"{file.stem}.*")], name
    model.will_say(plan({"id": "a", "shell": "echo more >> made.txt"}), done())
    assert (await ask("add to the first file", "approve")).status == "done"
    assert "Undid" in Friday().undo()


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
async def test_a_damaged_journal_record_says_where_its_files_are(home, damage):
    (home / "precious").write_text("kept")
    await run("rm precious", "approve")
    (commit,) = (friday := Friday()).journal.commits()
    commit.file.write_bytes(damage(commit.file.read_bytes()))
    with pytest.raises(Damaged, match="the files that it kept are in") as raised:
        friday.undo()
    friday.history.delete_all()
    assert [each.read_text() for each in (home / str(raised.value).split()[-1][:-1]).iterdir()] == ["kept"]


async def test_wrong_settings_stop_a_task_and_are_left_to_mend(home):
    (file := Friday().settings.path).write_text(cut := 'private_folders = ["~/Priv')
    assert f"{file} is wrong" in (await run("touch made")).answer
    assert file.read_text() == cut and not (home / "made").exists()


@given(st.integers(0, 400))
def test_what_is_whole_in_a_cut_file_carries_on_and_nothing_partial_does(tmp_path, length):
    rules = [Rule("tool", f"tool{number}", "network", "digest") for number in range(5)]
    text = json.dumps({"_default": dict(enumerate(map(asdict, rules), 1))})[:length]
    (tmp_path / "rules.json").write_text(text)
    with suppress(Damaged):
        Rules(tmp_path).all()
    kept = Rules(tmp_path).all()
    assert kept == rules[: len(kept)] and len(kept) >= text.count("}") - 1
