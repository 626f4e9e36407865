"""Ten model-written tasks. Each sets its stage, and returns its request and a check of the end state."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import openpyxl
from python_calamine import CalamineWorkbook

from benchmarks.driving.stage import Stage

Setting = tuple[str, Callable[[], bool]]
TASKS: dict[str, tuple[str, Callable[[Stage], Setting]]] = {}  # each one's app, and how it is set up


def task(app: str) -> Callable[[Callable[[Stage], Setting]], None]:
    return lambda function: TASKS.update({function.__name__: (app, function)})


def _workbook(path: Path, rows: Sequence[Sequence[Any]]) -> Path:
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(path)
    return path


def _values(path: Path) -> list[list[Any]]:
    return CalamineWorkbook.from_path(path).get_sheet_by_index(0).to_python()


@task("mousepad")
def note(stage: Stage) -> Setting:
    text = "Café at 9, встреча в 10, 下午开会"
    request = f"In Mousepad, write “{text}” and save it as ~/plans.txt"
    return request, lambda: (stage.home / "plans.txt").read_text().strip() == text


@task("mousepad")
def replace(stage: Stage) -> Setting:
    text = "The harbour wall is grey.\nWe met at the harbour at noon.\nNo ship left the harbour.\n"
    (file := stage.home / "letter.txt").write_text(text)
    request = "Open ~/letter.txt in Mousepad, use its replace dialog to change every harbour to port, and save it."
    return request, lambda: file.read_text() == text.replace("harbour", "port")


@task("mousepad")
def unsaved(stage: Stage) -> Setting:
    stage.use("mousepad", {"do": "fill", "role": "field", "text": "eggs\nflour\nmilk"})
    request = "I have an unsaved shopping list open in Mousepad. Add butter as a last line and save it as ~/list.txt"
    return request, lambda: (stage.home / "list.txt").read_text().splitlines() == ["eggs", "flour", "milk", "butter"]


@task("galculator")
def arithmetic(stage: Stage) -> Setting:
    return (
        "Use galculator to work out (128 + 47) × 36.",
        lambda: re.search(r'= "6300\b', stage.use("galculator")) is not None,
    )


@task("galculator")
def hexadecimal(stage: Stage) -> Setting:
    request = "Switch galculator to its scientific mode and have it show 48879 in hexadecimal."
    return request, lambda: re.search(r'= "BEEF\b', stage.use("galculator")) is not None


@task("calc")
def total(stage: Stage) -> Setting:
    rows = [["Item", "Cost"], ["Rent", 950], ["Food", 310], ["Train", 84], ["Phone", 21]]
    file = _workbook(stage.home / "budget.xlsx", rows)
    request = "Open ~/budget.xlsx in LibreOffice Calc and, there, add a Total row with a SUM formula. Save it as it is."
    return (
        request,
        lambda: _values(file) == [*rows, ["Total", 1365]] and "SUM" in openpyxl.load_workbook(file).active["B6"].value,
    )


@task("calc")
def sort(stage: Stage) -> Setting:
    rows = [["Ana", 71], ["Bo", 93], ["Cy", 58], ["Di", 88], ["Ed", 64]]
    file = _workbook(stage.home / "scores.xlsx", [["Name", "Score"], *rows])
    stage.use("calc", target=str(file))
    request = "In the Calc window that I have open, sort the rows by score, highest first, bold the headings, and save."
    return (
        request,
        lambda: (
            _values(file) == [["Name", "Score"], *sorted(rows, key=lambda row: -int(str(row[1])))]
            and [cell.font.b for cell in openpyxl.load_workbook(file).active["A"]] == [True, *[False] * 5]
            and openpyxl.load_workbook(file).active["B1"].font.b
        ),
    )


@task("calc")
def table(stage: Stage) -> Setting:
    request = (
        "In the LibreOffice Calc app, type a new table with the columns Fruit and Kilos: apples 12, pears 7, "
        "plums 30. Save it as ~/fruit.ods"
    )
    rows = [["fruit", "kilos"], ["apples", "12.0"], ["pears", "7.0"], ["plums", "30.0"]]
    return request, lambda: [[str(each).lower() for each in row] for row in _values(stage.home / "fruit.ods")] == rows


@task("chromium")
def booking(stage: Stage) -> Setting:
    request = (
        f"In Chromium, book the Tuesday evening workshop at {stage.site.url}/workshop for Zoë Müller, "
        "zoe@example.org, with a vegetarian lunch and no newsletter."
    )
    form = {"name": "Zoë Müller", "email": "zoe@example.org", "session": "Tuesday evening", "lunch": "vegetarian"}
    return request, lambda: stage.site.received == [("/workshop", form)]


@task("chromium")
def ticket(stage: Stage) -> Setting:
    stage.use("chromium", target=f"{stage.site.url}/tickets")
    request = "In the ticket list that is open in Chromium, give Olga's ticket high priority and assign it to Sam."
    return request, lambda: stage.site.received == [("/tickets/103", {"priority": "High", "owner": "Sam"})]
