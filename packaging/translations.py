"""Brings the Chinese catalogue up to date with the code: python packaging/translations.py

New wording is added with an empty translation and listed. Write those in the .ts file, by hand or with
`pyside6-linguist`, and run this again.
"""

import ast
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from friday_desktop.tools.toolkits import toolkits

ROOT = Path(__file__).resolve().parent.parent
CATALOGUE = ROOT / "resources/translations/friday_zh_CN.ts"


def wording(package: Path = ROOT / "friday_desktop") -> list[str]:
    """Every phrase once, file by file, and then what the built-in tools say of themselves."""
    phrases = [text for file in sorted(package.rglob("*.py")) for text in _phrases(file)]
    return list(dict.fromkeys(phrases + [tool.description for toolkit in toolkits() for tool in toolkit.functions]))


def translations() -> dict[str, str]:
    messages = ElementTree.parse(CATALOGUE).iter("message")
    return {each.findtext("source", ""): each.findtext("translation", "") for each in messages}


def write(phrases: dict[str, str]) -> None:
    root = ElementTree.Element("TS", version="2.1", language="zh_CN", sourcelanguage="en")
    context = ElementTree.SubElement(root, "context")
    ElementTree.SubElement(context, "name").text = "Friday"
    for source, chinese in phrases.items():
        message = ElementTree.SubElement(context, "message")
        ElementTree.SubElement(message, "source").text = source
        ElementTree.SubElement(message, "translation", {} if chinese else {"type": "unfinished"}).text = chinese
    ElementTree.indent(root)
    heading = '<?xml version="1.0" encoding="utf-8"?>\n<!DOCTYPE TS>\n'
    CATALOGUE.write_text(f"{heading}{ElementTree.tostring(root, 'unicode')}\n", "utf-8")
    subprocess.run([Path(sys.executable).with_name("pyside6-lrelease"), "-silent", CATALOGUE], check=True)


def _phrases(file: Path) -> Iterator[str]:
    if "friday_desktop.language" not in (source := file.read_text("utf-8")):
        return
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        match call:
            case ast.Call(func=ast.Name(id="tr" | "marked"), args=[ast.Constant(value=str(text))]):
                yield text
            case ast.Call(func=ast.Name(id="tr" | "marked")):
                raise ValueError(f"{file}:{call.lineno}: only a literal can be translated")


def main() -> int:
    known = translations()
    write(phrases := {text: known.get(text, "") for text in wording()})
    for text in (missing := [text for text, chinese in phrases.items() if not chinese]):
        print(f"Not translated: {text!r}")
    return bool(missing)


if __name__ == "__main__":
    sys.exit(main())
