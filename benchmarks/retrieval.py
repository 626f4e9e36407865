"""Measures how well and how fast tools and facts are found. All of the data is model-written.

python benchmarks/retrieval.py recall [--requests development|held-out]
python benchmarks/retrieval.py speed
"""

import argparse
import json
import multiprocessing
import random
import re
import statistics
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

import psutil

from friday_desktop.retrieval.index import Index

DATA = Path(__file__).with_name("retrieval_data")
OFFERED = 5


class Request(NamedTuple):
    text: str
    key: str | None  # None if nothing is meant to fit

    @property
    def is_chinese(self) -> bool:
        return bool(re.search("[\u4e00-\u9fff]", self.text))


def lines(name: str) -> list[str]:
    return [line for line in (DATA / name).read_text("utf-8").splitlines() if line and not line.startswith("#")]


def tools(*, search_words: bool) -> dict[str, str]:
    extra = dict(line.split(": ", 1) for line in lines("search_words.txt")) if search_words else {}
    return {(name := line.partition(":")[0]): f"{line}\n{extra.get(name, '')}" for line in lines("tools.txt")}


def requests(name: str) -> list[Request]:
    return [Request(row["request"], row["tool"]) for row in map(json.loads, lines(f"{name}.jsonl"))]


def facts() -> tuple[dict[str, str], list[Request]]:
    rows = [line.split(" | ") for line in lines("facts.txt")]
    return {fact: fact for fact, *_ in rows}, [Request(text, fact) for fact, *texts in rows for text in texts]


def offers(path: Path, entries: dict[str, str], asked: list[Request]) -> list[list[str]]:
    index = Index(path, entries.items)
    index.rebuild()
    return [[hit.key for hit in index.related(request.text, OFFERED)] for request in asked]


def offers_among_few(path: Path, entries: dict[str, str], asked: list[Request], size: int) -> list[list[str]]:
    """Each request meets its own index: the right entry, if it has one, and random others."""
    chance, found = random.Random(size), []
    for request in asked:
        others = chance.sample([key for key in entries if key != request.key], size)
        keys = [request.key, *others[1:]] if request.key in entries else others
        found += offers(path, {key: entries[key] for key in keys if key}, [request])
    return found


def share(outcomes: Iterable[object]) -> str:
    outcomes = list(outcomes)
    return f"{sum(map(bool, outcomes))}/{len(outcomes)}"


def report(label: str, asked: list[Request], found: list[list[str]], without: list[list[str]] | None = None) -> None:
    pairs = list(zip(asked, found, strict=True))
    hits = [(request.is_chinese, request.key in keys) for request, keys in pairs if request.key]
    cells = [
        label,
        share(hit for _, hit in hits),
        share(hit for is_chinese, hit in hits if not is_chinese),
        share(hit for is_chinese, hit in hits if is_chinese),
        share(keys for request, keys in pairs if not request.key),
        share(without) if without else "",
    ]
    print(f"| {' | '.join(cells)} |")


def recall(path: Path, name: str) -> None:
    print("| Entries | In the top five | English | Chinese | Chat gets an offer | Another task gets an offer |")
    asked, (known, about_facts) = requests(name), facts()
    chat = [request for request in asked if not request.key]
    for label, entries, wanted in (
        ("tools with search words", tools(search_words=True), asked),
        ("tools without", tools(search_words=False), asked),
        ("facts", known, about_facts + chat),
    ):
        report(f"{len(entries):,} {label}", wanted, offers(path, entries, wanted))
        for size in (10, 1):
            tasks = [request for request in wanted if request.key]
            without = [
                offers(path, {key: entries[key] for key in random.Random(at).sample(others, size)}, [request])[0]
                for at, request in enumerate(tasks)
                if (others := [key for key in entries if key != request.key])
            ]
            report(f"{size} {label}", wanted, offers_among_few(path, entries, wanted, size), without)


def milliseconds(work: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    work(*arguments)
    return 1000 * (time.perf_counter() - start)


def time_in_new_process(path: Path) -> None:
    index, before = Index(path, list), psutil.Process().memory_info().rss

    def first(label: str, work: Callable[..., object], *arguments: object) -> None:
        elapsed = milliseconds(work, *arguments)
        print(f"  {label}: {elapsed:.0f} ms, {(psutil.Process().memory_info().rss - before) / 1e6:.0f} MB more in all")

    first("first request", index.related, "shrink these photos", OFFERED)
    first("first in Chinese", index.related, "压缩这些照片", OFFERED)
    times = sorted(milliseconds(index.related, request.text, OFFERED) for request in requests("development"))
    print(
        f"  later requests: median {statistics.median(times):.1f} ms, 95% within {times[len(times) * 95 // 100]:.1f} ms"
    )
    first("200,000 characters", index.related, (" ".join(lines("tools.txt")) * 4)[:200_000], OFFERED)
    first("first put", index.put, "one", "Water the garden.")
    first("next put", index.put, "two", "Feed the cat.")
    first("request after a put", index.related, "shrink these photos", OFFERED)


def speed(path: Path) -> None:
    texts = list(tools(search_words=True).values())
    for size in (0, 10, 1000, 10_000):
        entries = {str(at): texts[at % len(texts)] for at in range(size)}
        print(f"{size:,} tools: built in {milliseconds(Index(path, entries.items).rebuild):.0f} ms", flush=True)
        child = multiprocessing.get_context("spawn").Process(target=time_in_new_process, args=[path])
        child.start()
        child.join()
    chance = random.Random(1)
    history = Index(
        path, lambda: ((str(at), " ".join(chance.sample(texts, 12))) for at in range(10_000)), meaning=False
    )
    print(f"10,000 conversations of 2,000 characters: built in {milliseconds(history.rebuild):.0f} ms")
    print(f"  search that reads them all: {milliseconds(history.containing, 'not anywhere', 50):.0f} ms")
    print(f"  removal: {milliseconds(history.remove, '5000'):.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("measure", choices=["recall", "speed"])
    parser.add_argument("--requests", choices=["development", "held-out"], default="held-out")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "index")
        recall(path, options.requests) if options.measure == "recall" else speed(path)


if __name__ == "__main__":
    main()
