"""Read values from standard input as they arrive."""

import codecs
from collections.abc import Iterator
from typing import Any


def typed_values(stream: Any) -> Iterator[str]:
    """The values between white space in a text stream, each as soon as it is complete."""
    if not hasattr(stream, "buffer"):  # closed, or not a real file
        yield from (value for line in stream or () for value in line.split())
        return
    chunk, waiting = stream.buffer.read1(), b""
    if chunk.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):  # a file from PowerShell
        yield from (chunk + stream.buffer.read()).decode("utf-16", "replace").split()
        return
    while chunk:
        values = (waiting + chunk).split()
        waiting = b"" if chunk[-1:].isspace() else values.pop()
        yield from (word for value in values for word in as_text(value).split())
        chunk = stream.buffer.read1()
    yield from as_text(waiting).split()


def as_text(value: bytes) -> str:
    """One value, from UTF-8 or else from Windows-1252."""
    try:
        return value.decode("utf-8-sig")
    except UnicodeError:
        return value.decode("cp1252", "replace")
