"""A full disk under the data folder, the rehearsals or a step. Each is a small tmpfs in a private mount namespace."""

import pytest

from friday_desktop.app.friday import Friday
from tests.faults.support import lacking, save_everywhere
from tests.support.files import make
from tests.workspace.test_crashes import on_small_disk

FILL = "head -c 20000000 /dev/zero 2>&-"  # more than any of these disks holds
# On tmpfs a new folder takes no space, so the lack of room for entries is brought about separately.
WAYS = {"bytes": f"{FILL} > filler", "entries": "seq 20000 | sed s/^/filler/ | xargs touch 2>&-"}


def with_ways(way):
    """Shell functions for a folder: make it a small disk, fill that, and free it."""
    small = "small() { mount -t tmpfs -o size=4m,nr_inodes=20000 small $1; }"
    return f"{small}; fill() {{ (cd $1 && {WAYS[way]}); }}; free() {{ rm $1/filler*; }}\n"


@pytest.mark.parametrize("way", WAYS)
def test_a_full_data_folder_loses_nothing_and_says_so(home, monkeypatch, way):
    monkeypatch.setenv("FRIDAY_HOME", str(home / "data"))
    save_everywhere(Friday(), "first")
    make(home, {"notes.txt": "old", "twice.py": 'def twice(n: int):\n    """Double it."""\n    return 2 * n\n'})
    script = """small disk; cp -a data disk
        export FRIDAY_HOME=$PWD/disk/data; friday history >/dev/null; fill disk
        friday run --approve all --shell 'echo new > notes.txt' 2>&1 | tail -1
        friday memory add second 2>&1; friday tools add twice.py 2>&1
        friday history >&2; free disk; friday memory add second >&2; rm -r data; cp -a disk/data ."""
    shown = on_small_disk(home, "4m", with_ways(way) + script)
    complaints = shown.stdout.splitlines()
    assert len(complaints) == 3 and all("free some space" in each.lower() for each in complaints), complaints
    assert "about first" in shown.stderr and "Remembered" in shown.stderr
    assert lacking(Friday(), "first") == set() and (home / "notes.txt").read_text() == "old"


@pytest.mark.parametrize("way", WAYS)
def test_with_no_room_to_rehearse_nothing_runs(home, way):
    script = """small /var/tmp; fill /var/tmp
        friday run --approve all --shell 'touch first'; free /var/tmp
        friday run --shell 'touch second'; ls . /var/tmp"""
    shown = on_small_disk(home, "1m", with_ways(way) + script)
    assert "No space left on device" in shown.stderr and "Free some space" in shown.stderr
    assert shown.stdout.split() == [".:", "disk", "second", "/var/tmp:"]


@pytest.mark.parametrize("place", ["$TMPDIR", "."])
def test_a_step_that_fills_the_disk_is_ended_and_leaves_nothing(home, place):
    script = f"""mount -t tmpfs -o size=16m staging /var/tmp
        friday run --approve all --shell '{FILL} > {place}/large; sleep 20'; ls -A /var/tmp ."""
    shown = on_small_disk(home, "1m", script)
    assert "The rehearsal needs more than" in shown.stderr and "Free some space" in shown.stderr
    assert shown.stdout.split() == [".:", ".local", "disk", "/var/tmp:"]


def test_undo_needs_no_room_on_the_target(home):
    script = """echo old > disk/a; friday run --approve all --shell 'echo new > disk/a'; fill disk
        friday undo >&2; cat disk/a; friday redo >&2; cat disk/a"""
    assert on_small_disk(home, "1m", with_ways("bytes") + script).stdout == "old\nnew\n"
