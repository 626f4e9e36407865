"""The zipped XML that Office and OpenDocument files are made of."""

import posixpath
from xml.etree.ElementTree import Element, fromstring

from friday_desktop.tools.documents.source import Source

_MAX_UNPACKED_BYTES = 500_000_000
_MAX_TREE_BYTES = 50_000_000  # a parsed tree takes over ten times the room
_SIDES = {"t": "top", "b": "bottom", "l": "left", "tr": "top right"}


class Package:
    def __init__(self, source: Source) -> None:
        self._source, self.zip = source, source.zip
        self.sizes = {entry.filename: entry.file_size for entry in self.zip.infolist()}
        unpacked = sum(size for name, size in self.sizes.items() if "/media/" not in name)
        if unpacked > _MAX_UNPACKED_BYTES:
            raise source.oversized(unpacked, _MAX_UNPACKED_BYTES, "unpacks to")
        if any(entry.flag_bits & 1 for entry in self.zip.infolist()):
            raise source.encrypted()
        if "META-INF/manifest.xml" in self.sizes and b"encryption-data" in self.read("META-INF/manifest.xml"):
            raise source.encrypted()

    def read(self, part: str) -> bytes:
        with self.zip.open(part) as file:
            return file.read(self.sizes[part])  # no more than it declared

    def tree(self, part: str) -> Element:
        if self.sizes.get(part, 0) > _MAX_TREE_BYTES:
            raise self._source.oversized(self.sizes[part], _MAX_TREE_BYTES, "has a part that unpacks to")
        return parsed(self.read(part))

    def links(self, part: str) -> dict[str, tuple[str, str]]:
        """The parts that a part refers to: for each id, the kind of link and its target."""
        folder, name = posixpath.split(part)
        if (listing := f"{folder}/_rels/{name}.rels") not in self.sizes:
            return {}
        return {
            link.attrib["Id"]: (posixpath.basename(link.attrib["Type"]), _target(link, folder))
            for link in self.tree(listing)
        }

    def linked(self, part: str, kind: str) -> list[str]:
        return [target for each, target in self.links(part).values() if each == kind and target in self.sizes]


def _target(link: Element, folder: str) -> str:
    if link.get("TargetMode") == "External":
        return link.attrib["Target"]
    return posixpath.normpath(posixpath.join(folder, link.attrib["Target"])).lstrip("/")


def parsed(xml: bytes) -> Element:
    """A tree without namespaces, which differ between the strict and the usual formats. `r:id` becomes `rid`."""
    root = fromstring(xml)
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        if element.attrib:
            element.attrib = {_local(name): value for name, value in element.attrib.items()}
    for element in list(root.iter("AlternateContent")):  # the same thing again, for older programs
        element[:] = element[:1]
    return root


def _local(name: str) -> str:
    return "rid" if name.endswith("relationships}id") else name.rpartition("}")[2]


def attribute(element: Element, path: str, name: str = "val") -> str:
    found = element.find(path)
    return "" if found is None else found.get(name, "")


def words(element: Element | None) -> str:
    return "" if element is None else "".join(text.text or "" for text in element.iter("t"))


def chart(package: Package, part: str) -> str:
    """A chart's type, title, axes and data."""
    tree = package.tree(part)
    kinds = [
        {"col": "column"}.get(attribute(plot, "barDir"), plot.tag.removesuffix("Chart"))
        for plot in tree.iterfind(".//plotArea/*")
        if plot.tag.endswith("Chart")
    ]
    title = words(tree.find("chart/title"))
    axes = [words(each) for each in tree.iterfind(".//plotArea/*/title")]
    ranges = list(dict.fromkeys((each.text or "").replace("$", "") for each in tree.iterfind(".//ser//f")))
    side = _SIDES.get(attribute(tree, "chart/legend/legendPos"), "right")
    facts = [
        "+".join(kinds) + (f' "{title}"' if title else ""),
        f"axes {' / '.join(axes)}" if any(axes) else "",
        "no legend" if tree.find("chart/legend") is None else f"legend {side}",
        "data labels" if any(each.get("val") in ("1", "true") for each in tree.iterfind(".//dLbls/*")) else "",
        "of a pivot table" if tree.find("pivotSource") is not None else "",
        "trend line" if tree.find(".//trendline") is not None else "",
        f"data {' '.join(ranges[:6])}{' …' * (len(ranges) > 6)}" if ranges else "no data",
    ]
    return ", ".join(filter(None, facts))
