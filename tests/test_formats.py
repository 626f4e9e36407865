"""Data that a release stored opens whole. Each format's file is a data folder as it was written: never edit it."""

import json
from pathlib import Path

from friday_desktop.app.friday import Friday
from friday_desktop.paths import data_folder
from tests.support.files import make
from tests.support.harness import friday


def test_format_1_opens_whole(home):
    make(data_folder(), json.loads(Path(__file__).with_name("format_1.json").read_text()))
    app = Friday()
    note, total = app.history.latest(10)
    assert (note.changes, note.undo, total.turn.answer) == ("Create 1 file", "applied", "The total is 250.")
    assert len(app.transcripts.calls(total.turn.task)) == 2
    assert app.history.search("amounts", 10) == [total]
    assert [fact.text for fact in app.facts.relevant("an invoice")] == ["Answer in French", "Invoices go in ~/Finance"]
    assert [routine.answer for routine in app.routines.all()] == ["The total is {a}."]
    assert [course.tools for course in app.courses.all()] == [["total_column"]]
    assert ([rule.target for rule in app.rules.all()], app.settings.load().theme) == (["example.org"], "dark")
    assert friday("tools", "test", "total_column").returncode == 0
