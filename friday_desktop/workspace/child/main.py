"""Runs one Python step. The job comes on standard input, which is then at its end for the step's own code."""

import marshal
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def main() -> None:
    job = marshal.load(sys.stdin.buffer)
    # The folder above the package may be hidden, so the package is put in place without searching for it.
    sys.modules["friday_desktop"] = package = type(sys)("friday_desktop")
    package.__path__ = [job["package"]]
    sys.argv = ["step"]
    from friday_desktop.workspace.child import edits, renames

    reply = os.open(job["reply"], os.O_WRONLY)
    if job["unchanged_view"]:
        renames.Shortcut(job["unchanged_view"], job["areas"]).install()
    edits.draft_folder = job["draft_folder"]
    if folder := job["packages"]:
        sys.path += [os.path.join(folder, name) for name in sorted(os.listdir(folder)) if not name.startswith(".")]
    if job["fence"]:
        own = map(os.path.realpath, (*sys.path, job["package"], job["draft_folder"]))
        _keep_within(job["fence"] | dict.fromkeys(own, True))
    _offer_tools(job["importable"])
    try:
        for module in job["preload"]:
            __import__(module)
        result = _run(job["code"], job["function"], job["arguments"])
    except Exception as error:
        _report(error, job["code"], job["is_built_in"])
        sys.exit(1)
    if result is not None or edits.drafted:
        import json

        text = json.dumps({"result": _as_json(result), "edits": edits.drafted, "switches": edits.switches})
        with open(reply, "w") as file:
            file.write(text)


def _offer_tools(modules: dict[str, str]) -> None:
    """Let the code import built-in tools from `friday`."""

    def tool(name: str) -> object:
        if name not in modules:
            raise AttributeError(name)
        if not modules[name]:
            raise ImportError(f'{name} can\'t be called from code. Give it a step of its own, with "tool": "{name}".')
        return _taking_paths(getattr(__import__(modules[name], fromlist=[name]), name))

    sys.modules["friday"] = type(sys)("friday")
    vars(sys.modules["friday"])["__getattr__"] = tool


def _run(code: str, function: str | None, arguments: "dict[str, Any]") -> object:
    # A real module, so that dataclasses and multiprocessing can find what the code defines.
    name = "step" if function else "__main__"
    module = sys.modules[name] = type(sys)(name)
    if not function:
        vars(module).update(arguments)
        if script := arguments.get("__file__"):  # as Python itself would, so that it can import what lies beside it
            sys.path.insert(0, os.path.dirname(script))
    exec(compile(code, "<step>", "exec"), vars(module))
    if not function:
        return None
    return _taking_paths(getattr(module, function))(**arguments)


def _taking_paths(function: "Any") -> "Any":
    """The function, made to take text wherever it is annotated to take a Path."""
    hints = function.__annotations__

    def convert(name: str, value: object) -> object:
        return _as_paths(value) if "Path" in str(hints.get(name)) else value

    def call(*ordered: object, **named: object) -> object:
        names = [*function.__code__.co_varnames[: function.__code__.co_argcount], *[""] * len(ordered)]
        return function(*map(convert, names, ordered), **{name: convert(name, value) for name, value in named.items()})

    return call


def _as_paths(value: object) -> object:
    from pathlib import Path

    if isinstance(value, list):
        return [_as_paths(item) for item in value]
    if value == "":  # it would mean the current folder
        raise ValueError("a path argument is empty")
    return Path(os.path.expanduser(value)) if isinstance(value, str) else value


def _as_json(value: "Any") -> object:
    if isinstance(value, str | int | float | None):
        return value
    if isinstance(value, dict):
        return {
            key if isinstance(key, str | int | float | None) else str(key): _as_json(item)
            for key, item in value.items()
        }
    if isinstance(value, list | tuple | set | frozenset | range) or hasattr(value, "__next__"):
        return [_as_json(item) for item in value]
    return value.tolist() if hasattr(value, "tolist") else str(value)


def _keep_within(fence: dict[str, bool]) -> None:
    """Hold a built-in tool to its task's view with no sandbox. The nearest listed folder above a path decides."""
    fold = str if sys.platform == "linux" else str.casefold  # elsewhere, ~/.SSH is ~/.ssh
    fence = {fold(path): is_open for path, is_open in fence.items()}

    def check(event: str, details: "tuple[Any, ...]") -> None:
        if event in ("open", "os.scandir", "os.listdir") and isinstance(details[0], str | os.PathLike):
            path = fold(os.path.realpath(details[0]))
            while path not in fence and path != os.path.dirname(path):
                path = os.path.dirname(path)
            if not fence.get(path):
                raise PermissionError(13, "Permission denied", details[0])

    sys.addaudithook(check)


def _report(error: Exception, code: str, is_built_in: bool) -> None:
    """Print a traceback of the step's own lines, or only the message of a built-in tool."""
    import linecache
    import traceback

    if is_built_in:
        print(error, file=sys.stderr)
        return
    linecache.cache["<step>"] = (len(code), None, code.splitlines(keepends=True), "<step>")
    trace = error.__traceback__
    while trace and trace.tb_frame.f_code.co_filename != "<step>":
        trace = trace.tb_next
    traceback.print_exception(type(error), error, trace)


if __name__ == "__main__":
    main()
