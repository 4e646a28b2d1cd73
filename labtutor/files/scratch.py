"""Temporary files, for a case whose argument is the name of one."""

import hashlib
import re
import tempfile
from functools import cache
from pathlib import Path


def scratch_file(text: str) -> str:
    """The full name of a file that holds `text`, and that lasts as long as this Python runs."""
    data = text.encode("utf-8")
    path = Path(scratch_folder().name, f"{hashlib.sha256(data).hexdigest()[:16]}.txt")
    if not path.is_file() or path.read_bytes() != data:  # Reading is far quicker than writing.
        path.parent.mkdir(exist_ok=True)  # macOS clears it after three days.
        path.write_bytes(data)
    return str(path)


def unscratched(text: str) -> str:
    """`text` without what is new on every run: the scratch folder's name, and addresses."""
    return re.sub(r" at 0x[0-9A-Fa-f]+|[^\s']*labtutor-\w+[\\/]+", "", text[:10_000])


@cache
def scratch_folder() -> tempfile.TemporaryDirectory[str]:
    """The one folder for scratch files. Python removes it on the way out."""
    return tempfile.TemporaryDirectory(prefix="labtutor-", ignore_cleanup_errors=True)
