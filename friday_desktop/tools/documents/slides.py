"""PowerPoint presentations."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from friday_desktop.text import count
from friday_desktop.tools.documents.package import Package, attribute, chart, words
from friday_desktop.tools.documents.source import Document, Holdings, Source, chosen

_PRESENTATION = "ppt/presentation.xml"
_UNITS_PER_INCH, _DEEPEST = 914_400, 8
_COUNTED = {"pic": "picture", "tbl": "table", "chart": "chart", "relIds": "diagram", "hlinkClick": "hyperlink"}
_COUNTED |= {"videoFile": "video", "audioFile": "sound", "transition": "transition", "bldP": "animation"}


def read_slides(source: Source, only: str = "", *, with_looks: bool = False) -> Document:
    package, holds = Package(source), Holdings(list)
    tree, links = package.tree(_PRESENTATION), package.links(_PRESENTATION)
    parts = [links[each.attrib["rid"]][1] for each in tree.iterfind("sldIdLst/sldId")]
    lines = []
    for number in chosen(source, only, len(parts), "slide"):
        slide = package.tree(part := parts[number - 1])
        layouts = [attribute(package.tree(each), "cSld", "name") for each in package.linked(part, "slideLayout")]
        remarks = [*filter(None, layouts), *["hidden"] * (slide.get("show") in ("0", "false"))]
        if with_looks and (background := _colour(slide.find("cSld/bg/bgPr"))):
            remarks.append(f"background {background}")
        lines.append(f"[slide {number}] {', '.join(remarks)}".rstrip())
        lines += _shapes(package, part, slide, with_looks)
        for notes in map(package.tree, package.linked(part, "notesSlide")):
            bodies = (shape for shape in notes.iter("sp") if attribute(shape, ".//ph", "type") == "body")
            if text := " / ".join(line for shape in bodies for line in _paragraphs(shape)):
                lines.append(f"notes: {text}")
                holds["speaker note"].append("")
        holds["slide"].append("")
        for tag, noun in _COUNTED.items():
            holds[noun] += ["" for _ in slide.iter(tag)]
    holds["macro project"] = ["" for _ in package.linked(_PRESENTATION, "vbaProject")]
    area = _inches(tree, "sldSz", "cx", "cy", " × ")
    return Document(f"presentation, {count(len(parts), 'slide')} of {area} in", lines, holds)


def _shapes(package: Package, part: str, slide: Element, with_looks: bool) -> Iterator[str]:
    links = package.links(part)
    for shape in (each for each in slide.iter() if each.tag in ("sp", "pic", "graphicFrame")):
        name = attribute(shape, "*/cNvPr", "name") or "shape"
        label = f"{name} {{{looks}}}" if with_looks and (looks := _looks(shape)) else name
        if shape.tag == "pic":
            yield f"{label}: [picture] {attribute(shape, '*/cNvPr', 'descr')}".rstrip()
        elif rows := shape.findall(".//tr"):
            yield f"{label}: [table]"
            yield from (f"| {' | '.join(' / '.join(_paragraphs(cell)) for cell in row.iter('tc'))} |" for row in rows)
        elif link := attribute(shape, ".//chart", "rid"):
            yield f"{label}: [chart] {chart(package, links[link][1])}"
            yield from map(_series, package.tree(links[link][1]).iter("ser"))
        elif link := attribute(shape, ".//relIds", "dm"):
            yield f"{label}: [diagram] {' / '.join(_paragraphs(package.tree(links[link][1])))}"
        elif paragraphs := _outline(shape):
            if len(paragraphs) == 1 and paragraphs[0][0] == 0:
                yield f"{label}: {paragraphs[0][1]}"
            else:
                yield f"{label}:"
                yield from ("  " * (level + 1) + text for level, text in paragraphs)
        elif with_looks:
            yield f"{label}: [no text]"


def _series(series: Element) -> str:
    name, labels, values = ([each.text or "" for each in series.iterfind(f"{tag}//v")] for tag in ("tx", "cat", "val"))
    return f"  {''.join(name)}: {', '.join(map(' '.join, zip(labels, values, strict=False)))}"


def _paragraphs(shape: Element) -> list[str]:
    return [text for _, text in _outline(shape)]


def _outline(shape: Element) -> list[tuple[int, str]]:
    """The level, from 0, and the text of each paragraph that has any."""
    return [
        (min(int(attribute(paragraph, "pPr", "lvl") or 0), _DEEPEST), text)
        for paragraph in shape.iter("p")
        if (text := "".join(" " if run.tag == "br" else words(run) for run in paragraph)).strip()
    ]


def _looks(shape: Element) -> str:
    place, area = _inches(shape, ".//xfrm/off", "x", "y", ","), _inches(shape, ".//xfrm/ext", "cx", "cy", "×")
    fill, spacing = _colour(shape.find("spPr")), attribute(shape, ".//lnSpc/spcPct")
    facts = [place and f"at {place}", area and f"{area} in", fill and f"fill {fill}"]
    facts.append(f"spacing {int(spacing) / 100_000:g}" if spacing.isdecimal() else spacing)
    facts += [f"aligned {each.get('algn')}" for each in shape.iterfind(".//pPr[@algn]")]
    for run in (each for each in shape.iter() if each.tag in ("rPr", "defRPr")):
        facts += [attribute(run, "latin", "typeface"), run.get("sz", "") and f"{int(run.attrib['sz']) / 100:g} pt"]
        facts += [_colour(run), *(name for key, name in (("b", "bold"), ("i", "italic")) if run.get(key) == "1")]
    return ", ".join(dict.fromkeys(filter(None, facts)))


def _colour(element: Element | None) -> str:
    if element is None:
        return ""
    rgb = attribute(element, "solidFill/srgbClr")
    return f"#{rgb}" if rgb else attribute(element, "solidFill/schemeClr")


def _inches(element: Element, path: str, first: str, second: str, between: str) -> str:
    lengths = filter(None, (attribute(element, path, name) for name in (first, second)))
    return between.join(f"{round(float(length) / _UNITS_PER_INCH, 2):g}" for length in lengths)
