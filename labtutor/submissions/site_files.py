"""What a file in the site's download holds. labtutor/site/work/files.js has the same rules."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..course.cells import UNREADABLE, cells_in

STAMP = "labtutor_edition"  # in a notebook's metadata: its fingerprint as it was handed out
TYPED = "labtutor_typed"  # there too: when it was last typed in, and its fingerprint then
FNV_START = 0xCBF29CE484222325
FNV_PRIME = 0x100000001B3
FNV_RANGE = 2**64


def json_object(data: bytes) -> dict[str, Any]:
    """The JSON object in `data`, or an empty one."""
    with suppress(*UNREADABLE):
        return {**json.loads(data)}
    return {}


def typed(path: Path, data: bytes) -> bytes:
    """What was typed in a file. A notebook's outputs and empty cells are no part of that."""
    if path.suffix.lower() == ".ipynb":
        with suppress(*UNREADABLE):
            sources = [cell.source for cell in cells_in(data)]
            return "\0".join(filter(None, sources)).encode()
    return data


def fingerprint(text: bytes) -> str:
    """FNV-1a, since a browser's own digests are missing from a plain http page."""
    value = FNV_START
    for byte in text:
        value = (value ^ byte) * FNV_PRIME % FNV_RANGE
    return f"{value:x}"


def is_untouched(path: Path, data: bytes) -> bool:
    """Whether it is a lesson from the site in which nothing has been typed."""
    with suppress(*UNREADABLE):
        return bool(json_object(data)["metadata"][STAMP] == fingerprint(typed(path, data)))
    return False


def typed_at(path: Path, data: bytes, modified: float) -> float:
    """In milliseconds. To run a notebook saves it, but makes its work no newer."""
    with suppress(*UNREADABLE):
        noted = json_object(data)["metadata"][TYPED]
        if noted["fingerprint"] == fingerprint(typed(path, data)):
            return float(noted["at"])
    return modified
