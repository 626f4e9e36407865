"""Steps that take too much. Each takes a small amount against a lowered cap, so it is harmless if that breaks."""

import os

import psutil
import pytest

from friday_desktop.workspace import limits
from tests.support.harness import run, until


def sleepers(seconds):
    return [each for each in psutil.process_iter(["cmdline"]) if each.info["cmdline"] == ["sleep", seconds]]


@pytest.fixture
def seconds():
    """A time to sleep by which this test's processes can be told from others."""
    return f"20.{os.getpid()}"


@pytest.fixture
def scarce_memory(monkeypatch):
    for name, value in {"SPARE_BYTES": float("inf"), "SPARE_SHARE": 1, "MODEST_BYTES": 60_000_000}.items():
        monkeypatch.setattr(limits, name, value)


@pytest.mark.parametrize("start", ["sleep {} &", "(sleep {} &);", "setsid sleep {} &"])
async def test_too_many_processes_are_all_ended(home, either_mode, monkeypatch, seconds, start):
    monkeypatch.setattr(limits, "PROCESSES", 20)
    user = await run(f"for each in $(seq 40); do {start.format(seconds)} done; sleep {seconds}", "approve")
    assert user.status == "failed" and "over 20 processes, so it was ended. Run fewer" in user.answer
    await until(lambda: not sleepers(seconds), 5)


async def test_forking_that_outlasts_its_step_is_ended_and_an_app_is_not(guarded, monkeypatch, seconds):
    monkeypatch.setattr(limits, "PROCESSES", 20)
    await run(f"sleep {seconds} &", "approve")
    (app,) = sleepers(seconds)
    assert app.rlimit(psutil.RLIMIT_NPROC) == psutil.Process().rlimit(psutil.RLIMIT_NPROC)
    await run(f"(sleep 0.5; for each in $(seq 40); do sleep {seconds} & done; wait) &", "approve")
    await until(lambda: len(sleepers(seconds)) > 1, 5)
    await until(lambda: sleepers(seconds) == [app], 5)
    app.kill()


async def test_too_much_memory_is_ended(either_mode, scarce_memory):
    user = await run({"python": "import time\nheld = b'x' * 100_000_000\ntime.sleep(20)"}, "approve")
    assert user.status == "failed" and "of memory and the computer had" in user.answer


async def test_address_space_and_mapped_files_are_free(either_mode, scarce_memory, home):
    with (home / "large").open("wb") as file:
        file.truncate(100_000_000)
    code = """import mmap, time
reserved = mmap.mmap(-1, 10**12, mmap.MAP_PRIVATE, prot=0)
with open("large", "rb") as file:
    mapped = mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ)
print(mapped.find(b"x"))
time.sleep(0.4)"""
    assert (await run({"python": code}, "approve")).status == "done"


async def test_the_kernel_backs_the_watch_up_in_a_sandbox():
    user = await run("ulimit -u; cat /proc/self/oom_score_adj")
    assert user.answer.split() == [str(limits.THREADS), "1000"]


async def test_shared_memory_is_capped(monkeypatch):
    monkeypatch.setattr(limits, "shared_memory_bytes", lambda: 1_000_000)
    user = await run("top=dev; head -c 3000000 /dev/zero > /$top/shm/large")  # named, it would be the real one
    assert user.status == "failed" and "/dev/shm, is full: free some space" in user.answer


async def test_a_gigabyte_of_output_is_not_kept(either_mode):
    before = psutil.Process().memory_info().rss
    user = await run("yes 'a line of output' | head -c 1000000000; echo; echo the end", "approve")
    assert user.status == "done" and "characters left out" in user.output and "the end" in user.output
    assert len(user.output) < 100_000 and psutil.Process().memory_info().rss - before < 200_000_000
