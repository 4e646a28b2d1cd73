"""A file, its bytes or standard input, as text."""

import codecs
import csv
import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path

from ..grid import PuzzleError
from ..letters import composed

MAX_BYTES = 400_000_000
MAX_LETTERS = 60_000_000  # in the grid and the words together
PIECE = 1_000_000  # characters split at once, so that a file past a limit is refused early
# With the Greek or Cyrillic code pages here too, chardet misreads Western grids.
ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
NOT_UNICODE = "{} was read as Windows-1252. If its letters look wrong, save it as UTF-8."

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
}
MARKUP = re.compile(
    r"^\W*<(!doctype html|\?xml|html|head|body|meta|table|tbody|tr|td|div|pre)\b", re.I | re.M
)
INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\x1a]")
UNREADABLE = re.compile("[\0-\x08\x0e-\x1f\x7f-\x9f\ufffd\ud800-\udfff]")
OTHER_ENCODING = "it is damaged, or is not all in UTF-8, UTF-16 or Windows-1252"


class Problem(Exception):
    """A cause and its line, on the way to becoming a PuzzleError that names the file too."""


@contextmanager
def opened(source: Path | str | bytes, name: str) -> Iterator[Iterator[Numbered]]:
    """The lines of a file, a text, or a file's bytes. A Problem gains `name` on its way out."""
    try:
        if isinstance(source, Path):
            if source.stat().st_size > MAX_BYTES:
                raise Problem(0, f"the file is larger than the limit of {MAX_BYTES:,} bytes.")
            source = source.read_bytes()
        if isinstance(source, bytes | bytearray | memoryview):
            for magic, what in NOT_TEXT.items():
                if re.match(magic, source[:PIECE], re.S):
                    raise Problem(0, f"this is {what}.")
            if max(map((source := bytes(source)).count, b",;\t")) > MAX_LETTERS:
                raise Problem(0, f"the file has more cells than the limit of {MAX_LETTERS:,}.")
            source = str(source, encoding_of(source, name), "replace")
        if not isinstance(source, str):
            raise PuzzleError(f"{name} must be text, not a {type(source).__name__}")
        if MARKUP.search(source[:2000]):
            raise Problem(0, f"this is a web page, or its markup. Open it. {COPY}.")
        if latex := re.search(r"\\begin\{\w+\}", source[:2000]):
            raise Problem(source.count("\n", 0, latex.start()) + 1, f"this is LaTeX. {COPY}.")
        yield numbered(source)
    except csv.Error as error:
        raise PuzzleError(f"{name}: {error}") from None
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


def encoding_of(data: bytes, name: str) -> str:
    """The encoding of `data`. The user is warned if it is not Unicode."""
    import chardet  # It is slow to load, and much of the kit reads no file.

    found = chardet.detect(data, include_encodings=ENCODINGS, max_bytes=MAX_BYTES)["encoding"]
    if found == "Windows-1252" and not data.isascii():
        warnings.warn(NOT_UNICODE.format(name), UnicodeWarning, stacklevel=1)
    # More than ASCII may yet be typed. To chardet, a grid whose first letters are BM is a picture.
    return found if found and found != "ascii" else "utf-8"


def typed_values(stream: io.BufferedReader) -> Iterator[str]:
    """The values between white space in a stream, each as soon as it is complete."""
    encoding, waiting = encoding_of(stream.peek(), "standard input"), ""
    for text in codecs.iterdecode(iter(stream.read1, b""), encoding, "replace"):
        *values, waiting = re.split(r"\s+", waiting + text)
        yield from filter(None, values)
    yield from waiting.split()


def numbered(whole: str) -> Iterator[Numbered]:
    """Each line with its number, with accents composed and without invisible characters."""
    number = end = 0
    while end < len(whole):
        start, end = end, whole.find("\n", end + PIECE) + 1 or len(whole)
        text = whole[start:end]
        text = composed(INVISIBLE.sub("", text)).replace("\f", "").replace("\x85", "\n")
        if bad := UNREADABLE.search(text):
            line = number + len(text[: bad.end()].splitlines())
            why = f"it holds the control code {bad[0]!r}" if bad[0] < "\xa0" else OTHER_ENCODING
            raise Problem(line, f"this is not text: {why}. Save the file as plain text in UTF-8.")
        for line_text in text.splitlines():
            number += 1
            yield number, line_text
