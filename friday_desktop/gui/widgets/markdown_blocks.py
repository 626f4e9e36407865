"""A model's Markdown as harmless blocks, each small enough to lay out at once. It has no raw HTML and loads nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline, emphasis
from markdown_it.token import Token

from friday_desktop.text import columns, printable

_PROSE_TOKENS, _TABLE_CELLS = 150, 120  # in one piece
_WIDEST_CELL = 40  # characters that count toward a column's share of the width


@dataclass(frozen=True, slots=True)
class Paragraphs:
    html: str


@dataclass(frozen=True, slots=True)
class Code:
    language: str
    text: str


@dataclass(frozen=True, slots=True)
class Rows:
    """A table, or the next part of one."""

    html: str
    is_first: bool


@dataclass(frozen=True, slots=True)
class Picture:
    path: str  # as the model wrote it


Block = Paragraphs | Code | Rows | Picture


def is_web_address(address: str) -> bool:
    return address.lower().startswith(("http://", "https://"))


class _Parser(MarkdownIt):
    def __init__(self) -> None:
        super().__init__("commonmark", {"html": False, "breaks": True})
        self.enable(["table", "strikethrough"])
        self.inline.ruler.at("emphasis", _emphasis)

    def validateLink(self, url: str) -> bool:
        return True  # `_make_harmless` sees to links, and keeps their words

    def html(self, tokens: Sequence[Token]) -> str:
        return str(self.renderer.render(tokens, self.options, {}))


def _emphasis(state: StateInline, silent: bool) -> bool:
    """CommonMark wants a space after `**Note:**`, but Chinese is written with none."""
    start = state.pos
    if not emphasis.tokenize(state, silent):
        return False
    before, after = state.src[start - 1 : start] if start else "", state.src[state.pos : state.pos + 1]
    if state.src[start : state.pos] == "**" and columns(before + after) > len(before + after):
        for star in state.delimiters[-2:]:
            star.open, star.close = bool(after.strip()), bool(before.strip())
    return True


def blocks(source: str) -> Iterator[Block]:
    parser, prose = _Parser(), list[Token]()
    for tokens in _top_level(parser.parse(printable(source))):
        first, apart = tokens[0], list[Block]()
        pictures = [picture for token in tokens for picture in _make_harmless(token)]
        if first.type in ("fence", "code_block"):
            apart.append(Code(first.info.partition(" ")[0], first.content))
        elif first.type == "table_open":
            apart += _table(parser, tokens)
        else:
            prose += tokens
        if prose and (apart or pictures or len(prose) > _PROSE_TOKENS):
            yield Paragraphs(parser.html(prose))
            prose = []
        yield from (*apart, *pictures)
    if prose:
        yield Paragraphs(parser.html(prose))


def _top_level(tokens: list[Token]) -> Iterator[list[Token]]:
    """Whole blocks. A long list comes as several lists."""
    group: list[Token] = []
    for position, token in enumerate(tokens):
        group.append(token)
        if token.level == 0 and token.nesting <= 0:
            yield group
            group = []
        elif len(group) > _PROSE_TOKENS and token.level == 1 and tokens[position + 1].type == "list_item_open":
            opening = group[0]
            start = int(opening.attrs.get("start", 1)) + sum(each.level == 1 and each.nesting < 0 for each in group)
            yield [*group, Token("list_close", opening.tag, -1)]
            group = [opening.copy(attrs={"start": start})]


def _make_harmless(token: Token) -> Iterator[Picture]:
    """Leaves only links to the web, and puts an image's words in its place. Yields the images that may be files."""
    if token.type.startswith("heading"):
        token.tag = "h4"
    elif token.type in ("th_open", "td_open"):  # Qt drops the borders of a cell that has a style
        token.attrSet("align", str(token.attrs.pop("style", "left")).removeprefix("text-align:"))
    kept: list[Token] = []
    for child in token.children or ():
        address = str(child.attrs.get("src") or child.attrs.get("href", ""))
        if child.type == "image" and is_web_address(address):
            link, words = Token("link_open", "a", 1, {"href": address}), _words(child.content or address)
            kept += link, words, Token("link_close", "a", -1)
        elif child.type == "image":
            kept.append(_words(child.content or unquote(address)))
            yield Picture(unquote(address).removeprefix("file://"))
        elif child.type != "link_open" or is_web_address(address):
            kept.append(child)
    token.children = kept


def _words(text: str) -> Token:
    return Token("text", "", 0, content=text)


def _table(parser: _Parser, tokens: list[Token]) -> Iterator[Rows]:
    """Every part gives its columns the same widths, so that they read as one table."""
    rows = [list(cells) for is_cell, cells in groupby(tokens, lambda token: token.level > 2) if is_cell]
    longest = [max(columns(row[at].content) for row in rows) for at in range(1, len(rows[0]), 3)]
    shares = [min(length, _WIDEST_CELL) + 6 for length in longest]
    at_once = max(1, _TABLE_CELLS // len(shares))
    for cell in rows[-1][::3]:
        cell.attrSet("class", "last")
    for start in range(0, len(rows), at_once):
        for cell, share in zip(rows[start][::3], shares, strict=True):
            cell.attrSet("width", f"{100 * share / sum(shares):.1f}%")
        body = "".join(f"<tr>{parser.html(row)}</tr>" for row in rows[start : start + at_once])
        yield Rows(f'<table width="100%">{body}</table>', is_first=not start)
