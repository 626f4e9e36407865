"""Markdown as a flat list of blocks, which each format lays out in its own way."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal, cast
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from friday_desktop.text import columns
from friday_desktop.tools.office.pictures import encoded, open_picture

Alignment = Literal["left", "center", "right"]
_PICTURE_PIXELS = 2400
_WRAPPED_LINE = 65  # After a shorter line, as in an address, a line break was meant.
_FIGURE = re.compile(r"[-+−(]?[$€£¥]?\d[\d,. ]*[%kKM)]?|")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True, slots=True)
class Span:
    text: str
    is_bold: bool = False
    is_italic: bool = False
    is_struck: bool = False
    is_code: bool = False
    link: str = ""


@dataclass(frozen=True, slots=True)
class Text:
    spans: Sequence[Span]
    kind: Literal["body", "heading", "item", "quote", "code", "comment"] = "body"
    level: int = 0  # of a heading, or else how many lists it is in
    number: int | None = None  # of an item in a numbered list


@dataclass(frozen=True, slots=True)
class Table:
    rows: Sequence[Sequence[Sequence[Span]]]  # the first is the header
    alignments: Sequence[Alignment]

    def shares(self) -> list[float]:
        """Each column's part of the width."""
        widths = [min(40, max(columns(plain(cell)) for cell in column)) + 5 for column in zip(*self.rows, strict=True)]
        return [width / sum(widths) for width in widths]


@dataclass(frozen=True, slots=True)
class Picture:
    content: bytes
    size: tuple[int, int]
    caption: str

    def fitted(self, width: float, height: float) -> tuple[float, float]:
        """Its size in points within a box. A small picture isn't blown up."""
        scale = min(width / self.size[0], height / self.size[1], 1)
        return self.size[0] * scale, self.size[1] * scale


class Rule:
    pass


Block = Text | Table | Picture | Rule


def plain(spans: Sequence[Span]) -> str:
    return "".join(span.text for span in spans)


def parse(markdown: str, folders: Sequence[Path]) -> list[Block]:
    """Pictures are looked for in `folders`."""
    reader, markdown = MarkdownIt("commonmark").enable(["table", "strikethrough"]), _NOT_IN_XML.sub(" ", markdown)
    if re.search(
        r"^\[\^?\w+\]: *(?!https?://|<)\S", markdown, re.MULTILINE
    ):  # a footnote would vanish as a link's target
        reader.disable("reference")
    tokens, lines = reader.parse(markdown), re.split(r"\r\n?|\n", markdown)
    for table in (token.map for token in tokens if token.type == "table_open" and token.map):
        _require_no_extra_cells(lines[table[0] : table[1]])
    return [block for node in SyntaxTreeNode(tokens).children for block in _blocks(node, Text(()), folders)]


def _require_no_extra_cells(lines: list[str]) -> None:
    """Markdown drops the cells that have no heading."""
    widths = [len(re.split(r"(?<!\\)\|", line.strip(" \t>").removeprefix("|").rstrip("| "))) for line in lines]
    for line, width in zip(lines[2:], widths[2:], strict=True):
        if width > widths[1]:
            raise ValueError(
                f"This row has more cells than its table has headings: {line.strip()} Write a | in text as \\|."
            )


def _blocks(node: SyntaxTreeNode, style: Text, folders: Sequence[Path]) -> Iterator[Block]:
    match node.type:
        case "bullet_list" | "ordered_list":
            inner = replace(style, level=style.level + 1)
            for number, item in enumerate(node.children, int(node.attrs.get("start", 1))):
                marked = replace(inner, kind="item", number=number if node.type == "ordered_list" else None)
                for child in item.children:
                    is_first = child is item.children[0] and child.type == "paragraph"
                    yield from _blocks(child, marked if is_first else inner, folders)
        case "blockquote":
            for child in node.children:
                yield from _blocks(child, replace(style, kind="quote"), folders)
        case "fence" | "code_block":
            yield Text([Span(node.content.rstrip("\n").expandtabs(4), is_code=True)], "code", style.level)
        case "html_block":
            comment = re.fullmatch(r"\s*<!--((?:(?!-->).)*)-->\s*", node.content, re.DOTALL)
            yield Text([Span(comment[1].strip())], "comment") if comment else Text([Span(node.content.strip())])
        case "hr":
            yield Rule()
        case "table":
            yield _table([row.children for section in node.children for row in section.children])
        case "paragraph" if spaced := re.fullmatch(r'!\[([^\]]*)\]\(([^<"\n\]]+ [^"\n\]]+)\)', node[0].content):
            yield _picture(spaced[2], spaced[1], folders)  # To Markdown, a path with a space makes it text.
        case _:
            if plain(spans := list(_spans(node, Span("")))).strip():
                yield (
                    Text(spans, "heading", int(node.tag[1])) if node.type == "heading" else replace(style, spans=spans)
                )
    if node.type in ("paragraph", "heading", "table"):
        for image in (each for each in node.walk() if each.type == "image"):
            yield _picture(unquote(str(image.attrs["src"])), image.content, folders)


def _spans(parent: SyntaxTreeNode, style: Span) -> Iterator[Span]:
    line = 0
    for node in parent.children:
        match node.type:
            case "softbreak" | "hardbreak":
                yield replace(style, text=" " if node.type == "softbreak" and line >= _WRAPPED_LINE else "\n")
                line = 0
            case "html_inline" if re.fullmatch(r"<br\s*/?>", node.content):
                yield replace(style, text="\n")
            case "text" | "html_inline":
                # Markdown misses bold that has punctuation inside and no space outside, which is usual in Chinese.
                pieces = re.split(r"\*\*([^*]*[\u3000-\u9fff\uff00-\uffef][^*]*)\*\*", node.content)
                for number, piece in enumerate(pieces):
                    if piece:
                        yield replace(style, text=piece, is_bold=style.is_bold or number % 2 == 1)
            case "code_inline":
                yield replace(style, text=node.content, is_code=True)
            case "strong":
                yield from _spans(node, replace(style, is_bold=True))
            case "em":
                yield from _spans(node, replace(style, is_italic=True))
            case "s":
                yield from _spans(node, replace(style, is_struck=True))
            case "link":
                yield from _spans(node, replace(style, link=str(node.attrs["href"])))
            case "inline":
                yield from _spans(node, style)
        line += sum(len(each.content) for each in node.walk() if each.token)


def _table(cells: list[list[SyntaxTreeNode]]) -> Table:
    rows = [[list(_spans(cell, Span(""))) for cell in row] for row in cells]
    alignments = []
    for column, header in enumerate(cells[0]):
        has_figures = len(rows) > 1 and all(_FIGURE.fullmatch(plain(row[column])) for row in rows[1:])
        given = str(header.attrs.get("style", "")).removeprefix("text-align:")
        alignments.append(cast(Alignment, given or ("right" if has_figures and column else "left")))
    return Table(rows, alignments)


def _picture(source: str, caption: str, folders: Sequence[Path]) -> Picture:
    if re.match("https?://", source):
        raise ValueError(f"The picture {source} is on the web. Download it first, and give its path.")
    places = [folder / Path(source).expanduser() for folder in folders]
    picture = open_picture(next(filter(Path.exists, places), places[0]), _PICTURE_PIXELS)
    return Picture(encoded(picture), picture.size, caption)
