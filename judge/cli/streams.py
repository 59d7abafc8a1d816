"""Standard streams that are closed or full, which cron, mail servers and `| head` all hand to the judge."""

import os
import sys
from typing import Any, TextIO


def prepare_streams() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        # Else the next file to be opened, which may be a game's, would take the closed one's number.
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_RDWR), mode))
    for stream in (sys.stdout, sys.stderr):
        # Cron and mail servers give no locale, and a name in a report must not end the run.
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding="utf-8", errors="replace")


class Unfailing:
    """A stream that drops what it cannot write, so that work which is under way gets done."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        try:
            self._stream.write(text)
            self._stream.flush()
        except OSError as fault:
            os.dup2(os.open(os.devnull, os.O_WRONLY), self._stream.fileno())
            if not isinstance(fault, BrokenPipeError):
                print(f"The output cannot be written: {fault.strerror}. The command goes on.", file=sys.stderr)
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)
