"""What one run of a program did, in a process of its own or in a browser."""

import re
from typing import NamedTuple

MAX_OUTPUT = 1_000_000  # bytes
FLOODED = f"printed over {MAX_OUTPUT:,} bytes"
TRACEBACK = re.compile(r"^Traceback \(most recent|^Exception in thread |^\s+at \S+\(.*\)$", re.M)


class Ran(NamedTuple):
    """What one run did."""

    output: str
    errors: str
    stopped: str  # why, if it was
    crashed: bool
    status: int = 0
