"""One slide, specified in detail, as in the OS-Copilot paper's PowerPoint experiment."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from PIL import Image
from pptx import Presentation
from pptx.dml.color import RGBColor
from pptx.enum.dml import MSO_FILL
from pptx.enum.text import PP_ALIGN
from pptx.util import Inches, Pt

from benchmarks.tasks.task import Task, Verdict

_REQUEST = """Make slide.pptx with one 16:9 slide whose background is #{background}.
Its title is "{title[texts][0]}", centred, in {title[font]} {title[size]} pt bold, colour #{title[colour]}.
Below it are these points, in {points[font]} {points[size]} pt, colour #{points[colour]}, with {spacing} line spacing:
{bullets}
Put logo.png, {picture_inches} inches wide and not distorted, in the bottom right corner.
The speaker notes say "{notes}"."""
_PIXELS = 300, 200


class SlideTask(Task):
    def prepare(self, work: Path) -> list[str]:
        Image.new("RGB", _PIXELS, "teal").save(work / "logo.png")
        slide = self.fields["slide"]
        return [_REQUEST.format(**slide, bullets="\n".join(f"- {text}" for text in slide["points"]["texts"]))]

    def check(self, work: Path, answer: str) -> Verdict:
        wanted, deck = self.fields["slide"], Presentation(str(work / "slide.pptx"))
        slide, width, height = deck.slides[0], deck.slide_width, deck.slide_height
        found = {
            each.text: each for shape in slide.shapes if shape.has_text_frame for each in shape.text_frame.paragraphs
        }
        if missing := [text for part in ("title", "points") for text in wanted[part]["texts"] if text not in found]:
            return Verdict([f"no paragraph says {missing[0]!r}"])
        (title,), points = ([found[text] for text in wanted[part]["texts"]] for part in ("title", "points"))
        fill, logos = slide.background.fill, [shape for shape in slide.shapes if hasattr(shape, "image")]
        holds = {
            "one 16:9 slide": len(deck.slides) == 1 and abs(width / height - 16 / 9) < 0.01,
            "the background": fill.type == MSO_FILL.SOLID and str(fill.fore_color.rgb) == wanted["background"],
            "the title's type": _is_set_in(title, wanted["title"]) and all(run.font.bold for run in title.runs),
            "the title's alignment": title.alignment == PP_ALIGN.CENTER,
            "the points' type": all(_is_set_in(point, wanted["points"]) for point in points),
            "the line spacing": all(point.line_spacing == wanted["spacing"] for point in points),
            "the logo": len(logos) == 1 and _is_in_corner(logos[0], Inches(wanted["picture_inches"]), width, height),
            "the notes": slide.notes_slide.notes_text_frame.text == wanted["notes"],
        }
        return Verdict([f"wrong: {name}" for name, is_right in holds.items() if not is_right])

    def solutions(self, work: Path) -> Iterator[tuple[str, str]]:
        wanted, deck = self.fields["slide"], Presentation()
        deck.slide_width = deck.slide_height * 16 // 9
        slide = deck.slides.add_slide(deck.slide_layouts[1])
        slide.background.fill.solid()
        slide.background.fill.fore_color.rgb = RGBColor.from_string(wanted["background"])
        for shape, part in zip(slide.placeholders, (wanted["title"], wanted["points"]), strict=True):
            shape.text = "\n".join(part["texts"])
            for paragraph in shape.text_frame.paragraphs:
                paragraph.alignment, paragraph.line_spacing = PP_ALIGN.CENTER, wanted["spacing"]
                font = paragraph.runs[0].font
                font.name, font.size, font.bold = part["font"], Pt(part["size"]), True
                font.color.rgb = RGBColor.from_string(part["colour"])
        logo = slide.shapes.add_picture(str(work / "logo.png"), 0, 0, Inches(wanted["picture_inches"]))
        logo.left, logo.top = deck.slide_width - logo.width, deck.slide_height - logo.height
        slide.notes_slide.notes_text_frame.text = wanted["notes"]
        deck.save(str(work / "slide.pptx"))
        yield "a direct solution", ""


def _is_set_in(paragraph: Any, part: dict[str, Any]) -> bool:
    wanted = part["font"], Pt(part["size"]), part["colour"]
    return all(
        (run.font.name, run.font.size, run.font.color.type and str(run.font.color.rgb)) == wanted
        for run in paragraph.runs
    )


def _is_in_corner(logo: Any, wanted_width: int, width: int, height: int) -> bool:
    gaps = width - logo.left - logo.width, height - logo.top - logo.height
    is_true_to_size = (
        abs(logo.width - wanted_width) < Pt(1) and abs(logo.width / logo.height - _PIXELS[0] / _PIXELS[1]) < 0.02
    )
    return is_true_to_size and all(0 <= gap <= Inches(1) for gap in gaps)
