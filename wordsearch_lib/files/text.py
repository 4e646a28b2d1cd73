"""Bytes to numbered lines of text, a little at a time, so that a huge file is refused early."""

import codecs
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import IO

from ..grid import PuzzleError
from ..letters import composed

MAX_BYTES = 400_000_000
PIECE = 1_000_000  # characters read at once

Numbered = tuple[int, str]

COPY = "Copy the letters out of it into a text file"
SAVE = "Save it as CSV or as plain text"
PICTURES = rb"\x89PNG|\xff\xd8\xff|GIF8.a.*\0|BM....\0|II\*\0|MM\0\*|RIFF....WEBP|\0...ftyp"
ZIP, OLE = rb"PK\x03\x04", rb"\xd0\xcf\x11\xe0"
NOT_TEXT = {
    rb"\s*%PDF-": f"a PDF file. {COPY}",
    PICTURES + rb"|.{0,300}<svg\s": "a picture. Type its letters into a text file",
    ZIP + rb".*(word/|opendocument\.text)|\{\\rtf": f"a Word or similar file. {SAVE}",
    ZIP + rb".*(xl/|opendocument\.spreadsheet)": f"an Excel or similar file. {SAVE}",
    OLE: f"a Word or Excel file. {SAVE}",
    ZIP + rb"|\x1f\x8b": f"a zip, Word or Excel file. Unpack it, or open it. {SAVE}",
    rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype html|html|table)": f"a web page. Open it. {COPY}",
}
INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\x1a]")
UNREADABLE = re.compile("[\0-\x08\x0e-\x1f\x7f-\x9f\ufffd\ud800-\udfff]")
NOT_UTF8 = re.compile("[\udc80-\udcff]")
OTHER_ENCODING = "it is damaged, or is not all in UTF-8, UTF-16 or Windows-1252"


class Problem(Exception):
    """A cause and its line, on the way to becoming a PuzzleError that names the file too."""


@contextmanager
def opened(source: Path | str | bytes, name: str) -> Iterator[Iterator[Numbered]]:
    """The lines of a file, a text, or a file's bytes. A Problem gains `name` on its way out."""
    try:
        if isinstance(source, str):
            yield numbered(iter([source]))
            return
        if not isinstance(source, Path | bytes | bytearray | memoryview):
            raise PuzzleError(f"{name} must be text, not a {type(source).__name__}")
        if isinstance(source, Path) and source.stat().st_size > MAX_BYTES:
            raise Problem(0, f"the file is larger than the limit of {MAX_BYTES:,} bytes.")
        raw = source.open("rb", buffering=0) if isinstance(source, Path) else io.BytesIO(source)
        with io.BufferedReader(raw, PIECE) as file:
            text = io.TextIOWrapper(file, *encoding(file.peek(PIECE)))
            yield numbered(mended(pieces(text)))
    except Problem as problem:
        line, cause = problem.args
        raise PuzzleError(f"{name}{f', line {line}' if line else ''}: {cause}") from None
    except OSError as error:
        cause = "this is a folder, not a file" if Path(name).is_dir() else error.strerror
        raise PuzzleError(f"{name}: {cause}") from None


def as_path(path: str | PathLike[str]) -> Path:
    """The name of a file."""
    if not isinstance(path, str | PathLike) or "\0" in str(path) or "\n" in str(path):
        raise PuzzleError(f"{str(path)[:40]!r} is not a file's name. For text, use parse_puzzle.")
    return Path(path)


def encoding(head: bytes) -> tuple[str, str]:
    """The encoding of a file that starts so, and what to do with bytes that do not fit it."""
    for magic, what in NOT_TEXT.items():
        if re.match(magic, head, re.S):
            raise Problem(0, f"this is {what}.")
    if head.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32", "replace"
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16", "replace"
    for name, zeros, others in (("le", head[1::2], head[::2]), ("be", head[::2], head[1::2])):
        if zeros.count(0) > len(zeros) / 3 and 0 not in others:
            return f"utf-16-{name}", "replace"
    return "utf-8", "surrogateescape"


def pieces(file: IO[str]) -> Iterator[str]:
    """The text in pieces that end where a line does."""
    total = 0
    waiting: list[str] = []
    while piece := file.read(PIECE):
        total += len(piece)
        if total > MAX_BYTES or (len(piece) == PIECE and piece.isalnum()):
            raise Problem(0, "the file, or a line of it, is far longer than the limit.")
        whole, end, rest = piece.rpartition("\n")
        if end or "\0" in piece:
            yield "".join([*waiting, whole, end] if end else [*waiting, rest])
            waiting = []
        waiting.append(rest)
    yield "".join(waiting)


def mended(texts: Iterator[str]) -> Iterator[str]:
    """The same texts, read as Windows-1252 if they turn out not to be UTF-8."""
    some_utf8 = False
    for text in texts:
        some_utf8 = some_utf8 or not (text.isascii() or NOT_UTF8.sub("", text).isascii())
        if NOT_UTF8.search(text):
            # A mixture is left as it is, to be refused. So is a Greek or Cyrillic code page,
            # which would come out as nothing but accented letters.
            western = text.encode("utf-8", "surrogateescape").decode("cp1252", "replace")
            odd, plain = (len(re.findall(p, text)) for p in (NOT_UTF8, "[A-Za-z]"))
            if not (some_utf8 and odd < len(re.findall("[\x80-\ud7ff]", text)) * 2 + 2):
                text = western if odd < 9 or odd < 3 * plain else text
        yield text


def numbered(texts: Iterator[str]) -> Iterator[Numbered]:
    """Each line with its number, with accents composed and without invisible characters."""
    number = 0
    for text in texts:
        text = composed(INVISIBLE.sub("", text)).replace("\f", "").replace("\x85", "\n")
        if bad := UNREADABLE.search(text):
            line = number + len(text[: bad.end()].splitlines())
            why = f"it holds the control code {bad[0]!r}" if bad[0] < "\xa0" else OTHER_ENCODING
            raise Problem(line, f"this is not text: {why}. Save the file as plain text in UTF-8.")
        for line_text in text.splitlines():
            number += 1
            yield number, line_text
