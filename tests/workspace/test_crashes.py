"""Kills and full disks leave a task wholly applied or wholly not. Set KILLS for a longer run."""

import os
import random
import shlex
import signal
import subprocess
import sys
import tempfile
import time

from friday_desktop.app.friday import Friday
from friday_desktop.paths import data_folder
from friday_desktop.workspace.nodes import remove_tree
from friday_desktop.workspace.staging import OUTSIDE_THE_VIEW, Staging
from tests.support.files import make, snapshot
from tests.support.harness import COMMAND, run, until

KILLS = int(os.environ.get("KILLS", 12))
FILES = {f"{folder}/{number}.txt": f"{folder} {number}" for folder in "abcd" for number in range(60)}
SCRIPT = """
import os, shutil
os.rename("a", "spare"); os.rename("b", "a"); os.rename("spare", "b")
shutil.rmtree("c"); open("c", "w").write("a file now")
for name in os.listdir("d"): open(f"d/{name}", "a").write(" changed")
os.chmod("d", 0o555)
"""


def kill_while_unsettled(command, rng, longest):
    """Kill Friday at a random moment after it has begun to move files. Returns whether it was caught at it."""
    journal = data_folder() / "journal"

    def is_unsettled():
        return any(name.endswith(("new.json", "ing.json")) for name in os.listdir(journal))

    process = subprocess.Popen([*COMMAND, *command], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while process.poll() is None and not is_unsettled():
        pass
    time.sleep(rng.uniform(0, longest))
    process.send_signal(signal.SIGKILL)
    process.wait()
    return is_unsettled()


def test_kills_during_commit_undo_and_redo_lose_nothing(home, tmp_path, monkeypatch):
    script, work, rng = tmp_path / "script.py", home / "work", random.Random(1)
    script.write_text(SCRIPT)
    make(tmp_path / "twin", FILES)
    subprocess.run([sys.executable, script], cwd=tmp_path / "twin", check=True)
    wanted = snapshot(tmp_path / "twin", times=False)
    Friday().journal.trim(30, 1e9)
    caught = 0
    while caught < KILLS:
        remove_tree(str(work))
        make(work, FILES)
        monkeypatch.chdir(work)
        original = snapshot(work)
        for command in (["run", "--approve", "all", "--python", script], ["undo"], ["redo"]):
            caught += kill_while_unsettled(command, rng, 0.06 if command[0] == "run" else 0.02)
            record = Friday().history.latest(1)[0]
            if record.undo == "applied":
                assert snapshot(work, times=False) == wanted
            else:
                assert snapshot(work) == original
            if record.undo is None:
                break
        if record.undo == "applied":
            Friday().undo()
            assert snapshot(work) == original


def on_small_disk(home, size, script):
    """Run a shell script in which `disk/` is a small file system of its own, and `friday` works."""
    (home / "disk").mkdir()
    prelude = f'mount -t tmpfs -o size={size} disk disk; friday() {{ {shlex.join(COMMAND)} "$@"; }}'
    return subprocess.run(["unshare", "-Urm", "bash", "-c", f"{prelude}\n{script}"], capture_output=True, text=True)


def test_a_full_disk_changes_nothing(home):
    make(home, {"notes.txt": "old"})
    shown = on_small_disk(
        home,
        "1m",
        """echo kept > disk/a
        friday run --approve all --shell 'echo new > notes.txt; rm disk/a; head -c 2000000 /dev/zero > disk/big'
        echo "status $?"; ls -A disk; cat disk/a; friday undo""",
    )
    assert shown.stdout == "status 1\na\nkept\n"
    assert "Nothing was changed: No space left on device" in shown.stderr
    assert "nothing to undo" in shown.stderr
    assert (home / "notes.txt").read_text() == "old"


def test_another_drive_mounted_in_the_home_is_rehearsed_and_undone(home):
    make(home, {"top.txt": "top\n", "docs/a.txt": "a\n"})
    shown = on_small_disk(
        home,
        "8m",
        """mkdir disk/photos; echo p > disk/photos/p.jpg
        job='mv disk/photos/p.jpg docs/; mv docs/a.txt disk/; echo more >> top.txt; touch new'
        friday run --approve all --shell "$job"; cat docs/p.jpg disk/a.txt top.txt new
        friday undo >&2; echo --; cat disk/photos/p.jpg docs/a.txt top.txt; ls""",
    )
    assert shown.stdout == "p\na\ntop\nmore\n--\np\na\ntop\ndisk\ndocs\ntop.txt\n", shown.stderr
    assert "Move 2 files" in shown.stderr


def test_a_hard_link_on_another_drive_is_a_hard_link(home):
    script = "echo a > disk/a; friday run --approve all --shell 'ln disk/a disk/b'; stat -c %h disk/a disk/b"
    assert on_small_disk(home, "1m", script).stdout == "2\n2\n"


def test_a_mount_that_the_request_does_not_name_is_out_of_reach(home):
    shown = on_small_disk(home, "1m", "echo kept > disk/a; friday run --approve all --shell 'rm -rf ./*'; cat disk/a")
    assert shown.stdout == "kept\n"
    assert "is hidden from this task" in shown.stderr


def test_cleaning_up_stays_out_of_mounts_and_links(home):
    make(home, {"mine/precious.txt": "kept", "doomed/folder/x": ""})
    (home / "doomed/link").symlink_to(home / "mine")
    code = "import sys, friday_desktop.workspace.nodes as n; n.remove_tree(sys.argv[1])"
    clean = shlex.join([sys.executable, "-c", code])
    shown = on_small_disk(home, "1m", f"mount --bind mine doomed/folder; {clean} $PWD/doomed")
    assert "Directory not empty" in shown.stderr
    assert (home / "mine/precious.txt").read_text() == "kept"
    remove_tree(str(home / "doomed"))
    assert not (home / "doomed").exists()
    assert (home / "mine/precious.txt").read_text() == "kept"


def test_a_copying_mv_cannot_fill_the_disk(home):
    make(home, {f"photos/{number}.jpg": os.urandom(1_000_000) for number in range(30)})
    script = """umount disk; mount -t tmpfs -o size=16m staging /var/tmp
        friday run --approve all --shell 'mv photos sorted'; ls; ls -A /var/tmp"""
    shown = on_small_disk(home, "1m", script)
    assert "The rehearsal needs more than" in shown.stderr
    assert shown.stdout == "disk\nphotos\n"


def test_a_home_with_a_mount_and_very_many_folders_works(home):
    make(home, {f"folder{number}/a": "a" for number in range(1500)})
    shown = on_small_disk(home, "1m", "friday run --shell 'cat folder1499/a'")
    assert shown.stdout == "a\n", shown.stderr


async def test_a_killed_tasks_staging_is_cleared_away_and_a_running_ones_is_not():
    running, killed = Staging(OUTSIDE_THE_VIEW), tempfile.mkdtemp(prefix="friday-staging-", dir=OUTSIDE_THE_VIEW)
    for folder in (running.path, killed):
        os.utime(folder, (0, 0))
    await run("true")
    await until(lambda: not os.path.exists(killed))
    assert os.path.exists(running.path)
    running.remove()
