import io
import json
import subprocess
from pathlib import Path

import docx
import pptx
import pypdf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from friday_desktop.tools.builtin.office import draw_chart, write_document
from friday_desktop.tools.office import look, slides
from friday_desktop.tools.office.blocks import Span, Table, Text, parse, plain
from friday_desktop.tools.office.to_pdf import to_pdf
from friday_desktop.tools.toolkits import toolkits
from tests.support.harness import run

MARKDOWN = """# Review
Third quarter

## Results
Up **18%** on [plan](https://example.com), for List<int>.

3. Hire
4. Train
   - Online

<!-- Smile -->

## Figures
| Region | Sales |
|---|---|
| North | 1,200 |

## Chart
![By region](my chart.png)
"""
UNASSIGNED = "\U0003fff0"  # in no font


def has_chinese_font():
    return b"Noto Sans CJK" in subprocess.run("fc-list :lang=zh", shell=True, capture_output=True).stdout


def text_of(pdf):
    return "".join(page.extract_text() for page in pypdf.PdfReader(pdf).pages)


async def test_each_format_is_made_without_a_card(either_mode, home):
    chart = {"path": "my chart.png", "kind": "bar", "labels": ["N", "S"], "series": {"Q3": [3, None]}}
    assert (await run({"tool": "draw_chart", "args": chart})).status == "done"
    steps = [
        {"tool": "write_document", "args": {"path": f"out/r.{kind}", "markdown": MARKDOWN}}
        for kind in ("docx", "pptx", "pdf")
    ]
    user = await run(steps)
    assert (user.status, user.cards) == ("done", [])
    assert not list(home.glob(".c*/matplotlib"))

    document = docx.Document("out/r.docx")
    styles = {paragraph.text: paragraph.style.name for paragraph in document.paragraphs}
    assert (styles["Results"], styles["Hire"], styles["Online"]) == ("Heading 2", "List Number", "List Bullet")
    assert "Up 18% on plan, for List<int>." in styles and "Smile" not in styles
    assert (document.tables[0].cell(1, 1).text, len(document.inline_shapes)) == ("1,200", 1)

    deck = list(pptx.Presentation("out/r.pptx").slides)
    assert [slide.shapes.title.text for slide in deck] == ["Review", "Results", "Figures", "Chart"]
    assert deck[1].notes_slide.notes_text_frame.text == "Smile"
    assert deck[1].element.xpath("//a:buAutoNum/@startAt") == ["3", "3"]
    assert all(shape.text for slide in deck for shape in slide.placeholders)

    assert all(words in text_of("out/r.pdf") for words in ("List<int>", "1,200", "By region"))
    assert len(pypdf.PdfReader("out/r.pdf").pages[0].images) == 1


async def test_generated_code_gets_the_tools_and_chinese_chart_fonts(home):
    code = (
        "import matplotlib.pyplot as plt\nfrom friday import write_document\n"
        f"plt.title({json.dumps('销售' if has_chinese_font() else 'Sales')}); plt.savefig('c.png')\n"
        "write_document('c.docx', '![](c.png)')"
    )
    user = await run({"python": code})
    assert (user.status, user.cards) == ("done", []) and "missing from font" not in user.output
    assert len(docx.Document("c.docx").inline_shapes) == 1


def test_chinese_is_typeset_or_refused():
    if has_chinese_font():
        write_document(Path("a.pdf"), "**重要：**华东地区")
        assert "重要：华东地区" in text_of("a.pdf").replace(" ", "")
    with pytest.raises(ValueError, match="No font on this computer"):
        write_document(Path("b.pdf"), f"A {UNASSIGNED}")
    with pytest.raises(ValueError, match="No font on this computer"):
        draw_chart(Path("b.png"), "bar", [UNASSIGNED], {"a": [1]})
    assert not list(Path().glob("b.*"))


@settings(max_examples=10)
@given(st.text('ab#$@[]()\\"/*_<>=-+~`;', min_size=1, max_size=25))
def test_text_in_a_pdf_is_never_code(text):
    pdf = to_pdf([Text([Span(text), Span("(1)")])], look.script_of(""))
    assert "".join(text_of(io.BytesIO(pdf)).split()) == f"{text}(1)"


@given(st.lists(st.integers(1, 700), max_size=12), st.integers(0, 40))
def test_what_overflows_a_slide_goes_on_the_next(lengths, row_count):
    items = [("word " * length).strip() for length in lengths]
    rows = [f"r{number}" for number in range(row_count)]
    markdown = "## T\n" + "".join(f"- {item}\n" for item in items) + "\n|h|\n|-|\n" + "".join(f"|{r}|\n" for r in rows)
    made = list(slides.slides_of(parse(markdown, [])))
    assert "".join(plain(text.spans) for slide in made for text in slide.texts) == "".join(items)
    tables = [slide.figure for slide in made if isinstance(slide.figure, Table)]
    assert [plain(row[0]) for table in tables for row in table.rows[1:]] == rows
    for slide in made:
        table = sum(slides.row_height(row, [1]) for row in slide.figure.rows) if slide.figure else -slides.GAP
        assert slide.table_top + table <= slides.HEIGHT


@pytest.mark.parametrize("kind", ["barh", "stacked", "line", "scatter", "pie"])
def test_each_chart_shows_its_data(kind):
    draw_chart(Path("c.png"), kind, [2023, 2024], {"$a_$": [1, "2.5"]}, title="$5 to $10^")
    colours = {colour[:3] for _, colour in Image.open("c.png").getcolors(1 << 20)}
    assert tuple(bytes.fromhex(look.ACCENT)) in colours


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: write_document(Path("a.doc"), "x"), "must end in .docx"),
        (lambda: write_document(Path("a.pdf"), " "), "nothing to write"),
        (lambda: write_document(Path("a.pptx"), "![](gone.png)"), "gone.png does not exist"),
        (lambda: write_document(Path("a.docx"), "![](https://example.com/a.png)"), "Download it first"),
        (lambda: draw_chart(Path("a.png"), "bar", ["a", "b"], {"s": [1]}), "each of the 2 labels"),
        (lambda: draw_chart(Path("a.png"), "bar", ["a"], {"s": ["1,5"]}), "plain number"),
        (lambda: draw_chart(Path("a.png"), "pie", ["a"], {"s": [-1]}), "positive"),
    ],
)
def test_bad_input_names_its_cause(call, words, home):
    with pytest.raises((ValueError, OSError), match=words):
        call()
    assert not list(home.iterdir())


def test_the_toolkit_is_offered_only_where_it_fits():
    office = next(toolkit for toolkit in toolkits() if toolkit.name == "office")
    assert all(map(office.fits, ["make slides", "合并这些PDF文件", "做一个幻灯片", "fix a.docx"]))
    assert not any(map(office.fits, ["reset my password", "count the files in ~/Documents"]))


def test_markdown_loses_no_footnote_or_cell():
    assert [plain(block.spans) for block in parse("Up[^1]\n\n[^1]: 未经审计", [])] == ["Up[^1]", "[^1]: 未经审计"]
    assert len(parse("| a | |\n|-|-|\n| x \\| y | 1 | |", [])[0].rows) == 2
    with pytest.raises(ValueError, match="more cells"):
        parse("| a | b |\n|-|-|\n| x | y | 1 |", [])
