import random
import re
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from friday_desktop.errors import FridayError
from friday_desktop.retrieval.index import Index
from friday_desktop.retrieval.store import Entry, Store

TEXTS = {"a": "Résumé for ACME, 100% done", "b": "把发票放进财务文件夹", "c": 'the "acme" invoice_2024'}
any_text = st.text(st.characters(exclude_categories=[]) | st.sampled_from("发票 .'ab"), max_size=40)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "search" / "index"


def run(script, *arguments):
    start = "import sys; from pathlib import Path; from friday_desktop.retrieval.index import Index\n"
    return subprocess.Popen([sys.executable, "-c", start + script, *map(str, arguments)], stdout=subprocess.PIPE)


@pytest.mark.parametrize(
    ("typed", "keys"),
    [
        ("acme", "ca"),
        ("cm VOIC", "c"),
        ("resume", "a"),
        ("ＡＣＭＥ done", "a"),
        ("票 财务", "b"),
        ("%", "a"),
        ('"', "c"),
        ("_", "c"),
        ("acme OR 发票", ""),
        ("*", ""),
        ("  ", "cba"),
    ],
)
def test_containing_wants_every_word_as_plain_text(path, typed, keys):
    assert Index(path, TEXTS.items, meaning=False).containing(typed, sys.maxsize) == list(keys)


def test_a_put_replaces_and_comes_first(path):
    index = Index(path, TEXTS.items, meaning=False)
    index.put("a", "acme again")
    assert index.containing("acme", 1) == ["a"]
    assert index.containing("done", 5) == []


@settings(max_examples=60)
@given(key=any_text, text=any_text)
def test_any_text_is_found_by_itself_until_removed(path, key, text):
    index = Index(path, list)
    index.put(key, text)
    assert index.containing(text, 5) == [key]
    assert all(hit.key == key and 0 < hit.score < 2 for hit in index.related(text, 5))
    index.remove(key)
    assert index.containing("", 5) == index.related(text, 5) == []


@pytest.mark.parametrize("adding", [0.45, 0.6])
def test_removed_text_is_in_no_byte_of_the_files(path, adding):
    chance, store, live = random.Random(1), Store(path, list), []

    def churn(tables):
        for _ in range(2000):
            if not live or chance.random() < adding:
                live.append(key := str(chance.getrandbits(48)))
                tables.put(Entry(key, b"", f"<{key}>" * chance.choice([1, 3, 15, 50, 400])))
            else:
                tables.remove(live.pop(chance.randrange(len(live))))

    for _ in range(10):
        store.use(churn)
        on_disk = b"".join(file.read_bytes() for file in path.parent.iterdir())
        assert {key.decode() for key in re.findall(rb"<(\d+)>", on_disk)} == set(live)


def test_replacing_over_and_over_does_not_grow_the_file(path):
    Store(path, list).use(lambda tables: [tables.put(Entry("same", b"", "x" * 1000)) for _ in range(2000)])
    assert path.stat().st_size < 300_000


def alter(statement):
    def change(path):
        with closing(sqlite3.connect(path)) as db, db:
            db.execute(statement)

    return change


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.unlink(),
        lambda path: path.write_bytes(b""),
        lambda path: path.write_bytes(b"not a database" * 500),
        lambda path: path.write_bytes(path.read_bytes()[:5000]),
        alter("PRAGMA user_version = 99"),
        alter("DROP TABLE keys"),
        alter("UPDATE keys SET key = x'ff' WHERE id = 1"),
    ],
)
def test_a_damaged_file_is_made_again(path, damage):
    index = Index(path, TEXTS.items, meaning=False)
    index.rebuild()
    damage(path)
    assert index.containing("acme", 5) == ["c", "a"]
    assert sys.platform == "win32" or path.stat().st_mode & 0o077 == 0


def test_a_rebuild_that_fails_leaves_no_half_index(path):
    def source():
        yield "a", "acme"
        raise FridayError("unreadable")

    with pytest.raises(FridayError, match="unreadable"):
        Index(path, source, meaning=False).rebuild()
    assert Index(path, TEXTS.items, meaning=False).containing("", 5) == ["c", "b", "a"]


def test_a_folder_that_cannot_be_made_is_named(path):
    path.parent.write_text("a file is in the way")
    with pytest.raises(FridayError, match=re.escape(str(path))):
        Index(path, list).containing("x", 1)


def test_processes_and_threads_lose_no_put(path):
    script = "for at in range(15): Index(Path(sys.argv[1]), list, meaning=False).put(f'{sys.argv[2]}{at}', 'x')"
    children, index = [run(script, path, name) for name in "pq"], Index(path, list, meaning=False)
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(lambda at: index.put(str(at), "x"), range(30)))
    for child in children:
        child.communicate()
    assert len(index.containing("x", 100)) == 60


def test_a_change_by_another_is_seen(path):
    mine, theirs = Index(path, list), Index(path, {"rebuilt": "shrink photos"}.items)
    assert mine.related("shrink photos", 5) == []
    theirs.put("put", "shrink photos")
    assert [hit.key for hit in mine.related("shrink photos", 5)] == ["put"]
    theirs.rebuild()
    assert [hit.key for hit in mine.related("shrink photos", 5)] == ["rebuilt"]


def test_only_meaning_loads_numpy_and_nothing_loads_a_downloader(path):
    script = """
heavy = {"numpy", "tokenizers", "wordllama", "huggingface_hub", "requests"}
Index(Path(sys.argv[1]), list).related("发票 invoices", 5)
Index(Path(sys.argv[1] + "2"), list, meaning=False).put("a", "发票 invoices")
print(sorted(heavy & sys.modules.keys()))
Index(Path(sys.argv[1]), list).put("a", "发票 invoices")
print(sorted(heavy & sys.modules.keys()))
"""
    assert run(script, path).communicate()[0].decode().splitlines() == ["[]", "['numpy', 'tokenizers']"]
