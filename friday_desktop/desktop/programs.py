"""Runs the small programs through which a desktop is reached."""

import shutil
import subprocess

from friday_desktop.errors import FridayError, UsageError
from friday_desktop.text import printable


def output_of(*command: str, stdin: bytes = b"", seconds: float = 15) -> bytes:
    """Blocks. Raises FridayError, in the program's own words where it has some."""
    try:
        done = subprocess.run(command, input=stdin, capture_output=True, timeout=seconds)
    except FileNotFoundError:
        raise UsageError(f"{command[0]} isn't installed. Install it, then try again.") from None
    except subprocess.TimeoutExpired:
        raise FridayError(f"{command[0]} didn't answer in {seconds:g} s.") from None
    if done.returncode:
        complaint = (done.stderr or done.stdout).decode(errors="replace").strip()[-300:].rstrip(".")
        raise FridayError(f"{command[0]} failed: {printable(complaint) or f'exit status {done.returncode}'}.")
    return done.stdout


def text_of(*command: str, seconds: float = 15) -> str:
    return output_of(*command, seconds=seconds).decode(errors="replace").strip()


def to_install(packages: dict[str, str]) -> str:
    """Given programs and their Debian packages, how to get those that are missing. Empty if none is."""
    lacking = sorted({package for program, package in packages.items() if not shutil.which(program)})
    return f"Install what is missing: `sudo apt install {' '.join(lacking)}`." if lacking else ""
