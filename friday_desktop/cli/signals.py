"""Ctrl+C, SIGTERM and a closed terminal all mean Stop."""

import asyncio
import signal
import sys
from collections.abc import Callable


def on_stop(stop: Callable[[], object]) -> None:
    if sys.platform != "win32":  # there, Ctrl+C is asyncio's own
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            asyncio.get_running_loop().add_signal_handler(number, stop)
