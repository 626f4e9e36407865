"""The part of a long text to show in a list."""

import re

_LEAD = 30


def excerpt(text: str, sought: str, length: int = 200) -> str:
    """One line, which starts shortly before the first of the `sought` words if that would be out of view."""
    found = re.search("|".join(map(re.escape, sought.split())), text, re.IGNORECASE)
    start = found.start() - _LEAD if found and found.end() > max(2 * _LEAD, len(found[0]) + _LEAD) else 0
    return "…" * (start > 0) + " ".join(text[start : start + length].split()) + "…" * (len(text) > start + length)
