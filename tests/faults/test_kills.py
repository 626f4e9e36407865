"""Kills during writes to every store. Set KILLS for a longer run."""

import itertools
import multiprocessing
import os
import random
import time

from friday_desktop.app.friday import Friday
from tests.faults.support import STORES

KILLS = int(os.environ.get("KILLS", 16))


def keep_saving(home, store, prefix, confirmations):
    os.environ["HOME"] = home
    friday, (save, _) = Friday(), STORES[store]
    for number in itertools.count():
        save(friday, name := f"{prefix}x{number}x")
        confirmations.send(name)


def saved_before_a_kill(store, prefix, delay):
    processes = multiprocessing.get_context("forkserver")
    processes.set_forkserver_preload([__name__, "friday_desktop.retrieval.meaning"])
    confirmations, sender = processes.Pipe(duplex=False)
    writer = processes.Process(target=keep_saving, args=(os.environ["HOME"], store, prefix, sender))
    writer.start()
    sender.close()
    names = [confirmations.recv()]
    time.sleep(delay)
    writer.kill()
    writer.join()
    try:
        while True:
            names.append(confirmations.recv())
    except EOFError:
        return names


def test_what_was_confirmed_survives_a_kill_in_every_store():
    rng, confirmed = random.Random(0), []
    for number, store in zip(range(KILLS), itertools.cycle(STORES)):
        names = saved_before_a_kill(store, f"kill{number}", rng.uniform(0, 0.03))
        friday, (_, has) = Friday(), STORES[store]
        assert [name for name in names if not has(friday, name)] == []
        confirmed += [(store, name) for name in names if store != "history"]  # only the latest transcripts are kept
    assert [(store, name) for store, name in confirmed if not STORES[store][1](friday, name)] == []
    assert not [record for record in friday.history.latest(10_000, with_damaged=True) if record.problem]
    assert not list(friday.data_folder.rglob("*.damaged*"))
