"""A workspace for trials and lessons. Its home is a new, empty folder, and none of the user's files is in view."""

import asyncio
import os
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from friday_desktop.paths import within
from friday_desktop.workspace.changes import Comparer
from friday_desktop.workspace.journal import Journal
from friday_desktop.workspace.nodes import remove_tree
from friday_desktop.workspace.scope import TEMPORARY, Scope
from friday_desktop.workspace.workspace import Workspace


@asynccontextmanager
async def scratch(data_folder: Path, comparer: Comparer = lambda _: {}) -> AsyncIterator[Workspace]:
    """Only where Friday can rehearse, and only for jobs with no `uses`: those would run for real."""
    root = Path(os.path.realpath(tempfile.mkdtemp(prefix="friday-scratch-", dir=TEMPORARY)))
    home, records, real_home = root / "home", root / "records", os.path.expanduser("~")
    for folder in (home, records):
        folder.mkdir()
    private = [] if within(str(root), real_home) else [real_home]  # it may lie in a folder of the system's
    scope = Scope(str(home), [], private, [str(data_folder), str(records)], home=str(home))
    workspace = Workspace(root.name, "rehearsal", scope, Journal(records), records, comparer)
    try:
        yield workspace
    finally:
        await workspace.close(was_stopped=False)
        await asyncio.shield(asyncio.to_thread(remove_tree, str(root)))
