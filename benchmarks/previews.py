"""Times the previews of large documents, each in a new child process as in the app.

python benchmarks/previews.py [--runs N]
"""

import argparse
import datetime
import os
import statistics
import tempfile
import time
from pathlib import Path

import openpyxl
import typst

from friday_desktop.agent.previews import previews
from friday_desktop.text import size

ROWS, PAGES = 100_000, 500
HEADER = ["Order", "Date", "Customer", "Region", "Product", "Quantity", "Price", "Note", "Paid", "Total"]


def row(at: int) -> list[object]:
    day = datetime.date(2020, 1, 1) + datetime.timedelta(at % 2000)
    names = [f"Customer {at % 20_011}", f"Region {at % 5}", f"Product {at % 300}"]
    return [at, day, *names, at % 17, at % 997 / 10, None if at % 3 else "rush", at % 2 == 0, f"=F{at}*G{at}"]


def make_workbook(path: Path) -> None:
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet("Orders")
    sheet.append(HEADER)
    for at in range(2, ROWS + 2):
        sheet.append(row(at))
    book.save(path)


def make_csv(path: Path) -> None:
    path.write_text("\n".join(",".join(map(str, cells)) for cells in [HEADER, *map(row, range(ROWS))]))


def make_pdf(path: Path) -> None:
    path.write_bytes(
        typst.compile("\n#pagebreak()\n".join(f"= Part {at}\n#lorem(400)" for at in range(PAGES)).encode())
    )


def measure(path: Path, expected: str) -> tuple[float, float]:
    """Seconds on the clock, and of the child's CPU."""
    before, start = os.times(), time.perf_counter()
    preview = previews([str(path)], set())[0].text
    seconds, after = time.perf_counter() - start, os.times()
    if expected not in preview:
        raise SystemExit(f"The preview lacks {expected!r}:\n{preview}")
    return seconds, after.children_user + after.children_system - before.children_user - before.children_system


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=9)
    runs = parser.parse_args().runs
    cases = [
        ("orders.xlsx", make_workbook, f"{ROWS:,} rows"),
        ("orders.csv", make_csv, "header in row 1"),
        ("book.pdf", make_pdf, f"{PAGES} pages"),
    ]
    with tempfile.TemporaryDirectory() as folder:
        for name, make, expected in cases:
            make(path := Path(folder, name))
            clock, cpu = zip(*(measure(path, expected) for _ in range(runs)), strict=True)
            print(
                f"{name} ({size(path.stat().st_size)}): median {statistics.median(clock):.2f} s,"
                f" slowest {max(clock):.2f} s, median CPU {statistics.median(cpu):.2f} s"
            )


if __name__ == "__main__":
    main()
