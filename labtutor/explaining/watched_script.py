"""Run a Python program, and say why it crashes, or which line reads on once the input has ended.

This file is started as a script, with the program and its arguments after it.
"""

import io
import runpy
import sys
import traceback
from pathlib import Path
from typing import Any

MAX_READS = 500  # that find nothing. A right program may make a few.
READS_ON = "It reads past its input at line "
REASON = "\nWhy it stopped: "


class Input(io.BytesIO):
    """Standard input, which counts the reads that find nothing."""

    def __init__(self, data: bytes, program: str) -> None:
        super().__init__(data)
        self.program = program
        self.empty_reads = 0

    def read(self, size: Any = -1) -> bytes:
        data = super().read(size)
        self.empty_reads += not data
        if self.empty_reads == MAX_READS:
            own = [each for each in traceback.extract_stack() if each.filename == self.program]
            print(f"{READS_ON}{own[-1].lineno}", file=sys.stderr, flush=True)
        return data

    read1 = read


def say_why(error: Exception) -> None:
    sys.path[0] = str(Path(__file__).parents[2])  # A learner's file could be named like Python's.
    from labtutor.explaining.crashes.causes import cause_of, crash_in
    from labtutor.running.guard import Run

    if (crash := crash_in(Run(error=error))) and (cause := cause_of(crash)):
        print(REASON + cause, file=sys.stderr)


def main() -> None:
    del sys.argv[0]
    sys.path[0] = str(Path(sys.argv[0]).parent)
    sys.stdin = io.TextIOWrapper(Input(sys.stdin.buffer.read(), sys.argv[0]), "utf-8")
    try:
        runpy.run_path(sys.argv[0], run_name="__main__")
    except Exception as error:
        say_why(error)


if __name__ == "__main__":
    main()
