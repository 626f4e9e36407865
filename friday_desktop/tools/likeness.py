"""Whether two functions may do one job, judged by their names and parameters. Only their tests can confirm it."""

import ast
import re
from dataclasses import replace

from friday_desktop.tools.drafts import Draft
from friday_desktop.tools.functions import Function, entry_function

_FILLERS = "a all an and by calculate compute do file files for from get in into make of the to"


def is_named_alike(one: Function, other: Function) -> bool:
    """Each word of either name is in the other's name or description."""
    return all(
        _stems(first.name) <= _stems(f"{second.name} {second.description}")
        for first, second in ((one, other), (other, one))
    )


def is_described_alike(one: Function, other: Function) -> bool:
    """One description has all the words of the other. "To upper case" and "to lower case" are two jobs."""
    first, second = _stems(one.description), _stems(other.description)
    return first <= second or second <= first


def takes_the_calls_of(new: Function, old: Function) -> bool:
    required = [each.name for each in old.parameters if each.is_required]
    return not (new.mismatch(required) or new.mismatch([each.name for each in old.parameters]))


def renamed_like(draft: Draft, model: Function) -> Draft | None:
    """The draft with the model's names for its function and, by position, its parameters. None if they would clash."""
    ours, theirs = ([each.name for each in function.parameters] for function in (draft.function, model))
    parameters = {old: new for old, new in zip(ours, theirs, strict=False) if old not in theirs and new not in ours}
    module = ast.parse(draft.source)
    taken = {getattr(node, field, None) for node in ast.walk(module) for field in ("id", "arg", "name", "asname")}
    if taken & ({model.name, *parameters.values()} - {draft.function.name}):
        return None
    entry = next(node for node in module.body if getattr(node, "name", "") == draft.function.name)
    names = parameters | {draft.function.name: model.name}
    lines = draft.source.encode().splitlines(keepends=True)  # the tree's columns count bytes
    uses = [node for node in ast.walk(entry) if isinstance(node, ast.Name | ast.arg)]
    for node in sorted(uses, key=lambda node: node.col_offset, reverse=True):
        old, line = node.id if isinstance(node, ast.Name) else node.arg, lines[node.lineno - 1]
        if old in names:
            rest = line[node.col_offset :].replace(old.encode(), names[old].encode(), 1)
            lines[node.lineno - 1] = line[: node.col_offset] + rest
    source = re.sub(rf"(?m)^def +{draft.function.name}\b", f"def {model.name}", b"".join(lines).decode())
    tests = [
        test.model_copy(update={"args": {parameters.get(key, key): value for key, value in test.args.items()}})
        for test in draft.tests
    ]
    function = entry_function(source)
    return replace(draft, function=function, source=source, tests=tests) if function else None


def _stems(text: str) -> set[str]:
    words = set(re.findall(r"[^\W_]+", text.casefold())) - set(_FILLERS.split())
    return {re.sub(r"(?<=...)(ing|ed|es|e|s)$", "", word) for word in words}
