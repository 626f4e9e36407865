"""The child process that parses documents for previews and cards: a JSON list of jobs in, a line for each out."""

import hashlib
import json
import sys

from friday_desktop.tools.documents.source import Unreadable, opened

_MEMORY_BYTES, _CPU_SECONDS = 2_000_000_000, 60


def main() -> None:
    if sys.platform == "linux":
        import resource

        # The time limit here only matters if Friday itself has gone.
        for kind, limit in ((resource.RLIMIT_DATA, _MEMORY_BYTES), (resource.RLIMIT_CPU, _CPU_SECONDS)):
            hard = resource.getrlimit(kind)[1]
            resource.setrlimit(kind, (limit if hard < 0 else min(limit, hard),) * 2)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    for job in json.load(sys.stdin):
        print(json.dumps(_answer(**job)), flush=True)


def _answer(name: str, path: str, room: int, before: str = "") -> tuple[str, str]:
    """The structure and summary of `path`, or a loss and how it differs from `before`. A problem has no second part."""
    try:
        if before:
            from friday_desktop.tools.documents.comparison import compare

            note, text = compare(name, before, path)
        else:
            from friday_desktop.tools.documents.summary import summary

            with opened(path, name) as source:
                text, structure = summary(source, room)
            note = hashlib.sha256(structure.encode(errors="replace")).hexdigest()[:16]
    except (Unreadable, OSError) as error:
        return str(error)[:500], ""
    return note[:500], text if len(text) <= 2 * room else f"{text[: 2 * room]}…"
