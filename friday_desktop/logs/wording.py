"""Words a log entry from the program's own code alone.

No pattern can tell a conversation from other text, and any message may quote one: `KeyError: 'my diagnosis'`. So a
message is kept only if it is a literal of the function that logged or raised it, and of its values only the numbers.
"""

import errno
import logging
import sys
import traceback
from types import CodeType

LEFT_OUT = "[text left out]"
_MOST_ERRORS = 8


def entry_for(record: logging.LogRecord) -> str:
    """Call this while the record is being logged, when the function that logs it is on the stack."""
    callers = [frame.f_code for frame, _ in traceback.walk_stack(sys._getframe())]
    is_literal = any(code.co_filename == record.pathname and _is_in(code, record.msg) for code in callers)
    numbers = [value for value in record.args or () if type(value) in (int, float, bool)]
    message = f"{record.msg} {numbers or ''}".rstrip() if is_literal else LEFT_OUT
    lines = [f"{record.levelname} {record.name}:{record.lineno} {message}"]
    if record.exc_info and (error := record.exc_info[1]):
        lines += [_described(one) for one in _with_causes(error)]
        lines.append(f"Friday {_version()}, Python {sys.version.split()[0]}, {sys.platform}")
    return "\n".join(lines)


def _with_causes(error: BaseException) -> list[BaseException]:
    """An error and those that led to it, earliest first."""
    found = [error]
    for known in found:
        members = known.exceptions if isinstance(known, BaseExceptionGroup) else ()
        for cause in (*members, known.__cause__ or known.__context__):
            if cause is not None and all(cause is not other for other in found) and len(found) < _MOST_ERRORS:
                found.append(cause)
    return found[::-1]


def _described(error: BaseException) -> str:
    stack = "".join(traceback.format_tb(error.__traceback__, limit=-40))
    return f"Traceback (most recent call last):\n{stack}{type(error).__qualname__}: {_message(error)}".rstrip(": ")


def _message(error: BaseException) -> str:
    if isinstance(error, OSError) and error.errno and error.errno in errno.errorcode:
        return errno.errorcode[error.errno]
    raisers = [frame.f_code for frame, _ in traceback.walk_tb(error.__traceback__)][-1:]
    if all(any(_is_in(code, value) for code in raisers) for value in error.args):
        return ", ".join(error.args)
    is_about_a_name = isinstance(error, AttributeError | NameError | ImportError)
    name = getattr(error, "name", None) if is_about_a_name else None
    return str(name) if any(name in code.co_names for code in raisers) else LEFT_OUT


def _is_in(code: CodeType, text: object) -> bool:
    return type(text) is str and text in code.co_consts


def _version() -> str:
    from importlib.metadata import distributions

    return next((found.version for found in distributions(name="friday-desktop")), "(not installed)")
