import io

import docx
import openpyxl
import pptx
import pytest
from openpyxl.chart import BarChart, Reference
from openpyxl.formatting.rule import CellIsRule
from openpyxl.styles import Font, PatternFill

from friday_desktop.cli.cards import change_lines
from friday_desktop.tools.documents.comparison import compare
from friday_desktop.tools.documents.reading import read_bytes
from friday_desktop.tools.workbooks.saving import as_typed, load, rendered
from tests.documents import samples
from tests.documents.samples import ORDERS, workbook
from tests.support.harness import ask, run


@pytest.fixture
def compared(home):
    def both(before, after):
        (home / "old").write_bytes(before)
        (home / "new").write_bytes(after)
        return compare("document", str(home / "old"), str(home / "new"))

    return both


def test_cells_and_formats_are_shown_by_address(compared):
    book = openpyxl.load_workbook(io.BytesIO(before := workbook(S=ORDERS)))
    book.active["B3"], book.active["D2"], book.active.freeze_panes = "5", "#REF!", "A2"
    for cell in book.active["A1:C1"][0]:
        cell.font = Font(name="Calibri", size=11, bold=True)
    note, diff = compared(before, samples.saved(book))
    assert note == "1 new error"
    assert diff.split("\n") == [
        '@@ ERRORS in "S"',
        "-now broken: #REF! at D2",
        '@@ sheet "S", 2 cells set (B3, D2)',
        "+frozen pane: at A2",
        "+A1:C1 {bold}",
        "+D2: #REF!",
        "-B3: 4",
        '+B3: "5"',
    ]


@pytest.mark.filterwarnings("ignore:Sparkline")
def test_what_a_careless_save_loses_comes_first(compared):
    before = samples.rich_workbook()
    book = openpyxl.load_workbook(io.BytesIO(before), data_only=True)
    book.active._charts.clear()
    note, diff = compared(before, samples.saved(book))
    assert note == "LOSES 1 chart, 1 shape, 1 sparkline, 3 formulas"
    assert diff.startswith('@@ LOST\n-1 chart in "Orders": column "Takings"')
    assert "-D2: =B2*C2 → 10\n+D2: 10" in diff


@pytest.mark.parametrize(
    ("after", "note", "expected"),
    [
        ({"S": [ORDERS[0], *ORDERS[2:]], "T": [[1]]}, "LOSES 1 row", '"S"\n-A2: Tea | B2: 2.5 | C2: 4'),
        ({"S": [ORDERS[0], *sorted(ORDERS[1:])], "T": [[1]]}, "", "the same rows in another order"),
        ({"T": [[1]], "S": ORDERS}, "", "-sheets: S, T\n+sheets: T, S"),
        ({"R": ORDERS, "T": [[1]]}, "", 'sheet "S", renamed "R"'),
        ({"T": [[1]]}, "LOSES 1 sheet", '-1 sheet: "S", with 4 rows'),
        ({"S": ORDERS, "T": [[True]]}, "", "-A1: 1\n+A1: TRUE"),
    ],
)
def test_changes_to_rows_and_sheets_are_named(compared, after, note, expected):
    found, diff = compared(workbook(S=ORDERS, T=[[1]]), workbook(**after))
    assert (found, expected in diff) == (note, True), diff


def test_paragraphs_slides_and_pages(compared):
    document = docx.Document(io.BytesIO(before := samples.word("One", "Two")))
    document.paragraphs[2].runs[0].bold = True
    assert compared(before, samples.saved(document)) == ("", "@@ after “One”\n-Two\n+Two {bold}")
    note, diff = compared(samples.slides("A", "B", "C"), samples.slides("A", "C"))
    assert (note, "-Title 1: B" in diff, "Title 1: C" in diff) == ("LOSES 1 speaker note, 1 slide", True, False)
    note, diff = compared(samples.pdf("A", "B"), samples.pdf("A"))
    assert (note, diff.endswith("@@ page 2\n-[page 2]\n-B")) == ("LOSES 1 page", True)
    assert compared(before, before[:-200])[0] == "unreadable afterwards"


def test_each_slides_changes_stand_under_its_own_heading(compared):
    deck = pptx.Presentation()
    for title in "ABC":
        deck.slides.add_slide(deck.slide_layouts[5]).shapes.title.text = title
    before = samples.saved(deck)
    for slide in deck.slides:
        slide.background.fill.solid()
        slide.background.fill.fore_color.rgb = pptx.dml.color.RGBColor(0, 0, 0)
        slide.shapes.title.text_frame.paragraphs[0].runs[0].font.bold = True
    for title in "DE":
        deck.slides.add_slide(deck.slide_layouts[5]).shapes.title.text = title
    hunks = compared(before, samples.saved(deck))[1].split("@@ ")[-4:]
    assert [hunk.split("\n")[0] for hunk in hunks] == ["slide 1", "slide 2", "slide 3", "slide 4 to slide 5"]
    assert hunks[1].endswith("+Title 1 {bold}: B\n")


def test_a_paragraphs_level_shows(compared):
    deck = pptx.Presentation()
    frame = deck.slides.add_slide(deck.slide_layouts[1]).placeholders[1].text_frame
    frame.text = "One\nTwo\nThree"
    before = samples.saved(deck)
    frame.paragraphs[1].level = 1
    assert read_bytes(samples.saved(deck), "a.pptx").endswith(":\n  One\n    Two\n  Three")
    assert compared(before, samples.saved(deck))[1] == "@@ slide 1\n-  Two\n+    Two"


def test_a_rules_colour_a_links_target_and_a_legends_side_are_compared(compared):
    def made(colour, address, side):
        sheet = (book := openpyxl.load_workbook(io.BytesIO(workbook(S=ORDERS)))).active
        sheet.conditional_formatting.add("B2:B4", CellIsRule("between", ["1", "3"], fill=PatternFill(bgColor=colour)))
        sheet["A2"].hyperlink = address
        (chart := BarChart()).add_data(Reference(sheet, 2, 2, 2, 4))
        chart.legend.position = side
        sheet.add_chart(chart)
        return samples.saved(book)

    note, diff = compared(made("FF0000", "https://example.com/a", "r"), made("00FF00", "https://example.com/b", "b"))
    assert note == ""
    assert [line for line in diff.split("\n") if line[0] == "+"] == [
        "+chart: column, legend bottom, data 'S'!B2:B4",
        "+conditional format: B2:B4 cellIs between 1 and 3 {fill #00FF00}",
        "+hyperlink: A2 to https://example.com/b",
    ]


def test_formulas_that_only_moved_with_their_column_are_not_lost(compared):
    def made(*rows):
        return rendered(as_typed(load(io.BytesIO(workbook(S=rows)))), "a.xlsx")

    before = made(["Item", "Old", "Price", "Double"], ["Tea", "=1+1", 2, "=C2*2"], ["Jam", "x", 3, "=C3*2"])
    note, diff = compared(before, made(["Item", "Price", "Double"], ["Tea", 2, "=B2*2"], ["Jam", 3, "=B3*2"]))
    assert note == "LOSES 1 formula"
    assert diff.split("\n")[1:] == [
        '-1 formula in "S", gone with their column: B2',
        '@@ sheet "S", 1 column deleted (B)',
        *("-B1: Old", "-B2: =1+1 → 2", "-B3: x"),
    ]
    unadjusted = made(["Item", "Price", "Double"], ["Tea", 2, "=D2*2"], ["Jam", 3, 6])
    note, diff = compared(before, unadjusted)
    assert (note, "+C2: =D2*2 → 0" in diff, "now plain or empty: C3" in diff) == ("LOSES 2 formulas", True, True)


async def test_the_card_and_the_critic_see_changed_cells_and_losses(home, model):
    (home / "a.xlsx").write_bytes(samples.rich_workbook())
    (home / "b.xlsx").write_bytes(workbook(Orders=[["Item"], ["Oat"]]))
    model.will_say({"steps": [{"id": "a", "shell": "cp b.xlsx a.xlsx"}]}, {"verdict": "done", "answer": "Done."})
    (change,) = (await ask("Replace a.xlsx")).cards[0].changes
    assert change.note.startswith("LOSES 1 chart")
    assert "+A2: Oat" in change.diff
    assert change.diff in model.prompt(1)


async def test_a_new_document_shows_its_start_and_raises_no_card(home):
    (home / "a.docx").write_bytes(samples.word("Hello"))
    user = await run("cp a.docx b.docx")
    assert (user.cards, "+Hello" in user.applied[0].diff) == ([], True)
    assert len(list(change_lines(user.applied, 10))) == 2
