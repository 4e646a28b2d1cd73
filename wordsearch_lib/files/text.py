"""A file, its bytes or standard input, as text."""

import codecs
import csv
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path

from ..errors import PuzzleError
from ..letters import composed

MAX_BYTES = 400_000_000
MAX_LETTERS = 60_000_000  # in the grid and the words together
PIECE = 1_000_000  # characters split at once, so that a file past a limit is refused early

Numbered = tuple[int, str]

COPY = "Copy the letters out of it into a text file"
SAVE = "Save it as CSV or as plain text"
PICTURE = "a picture. Type its letters into a text file"
WORD = f"a Word or similar file. {SAVE}"
ARCHIVE = f"a zip, Word or Excel file. Unpack it, or open it. {SAVE}"
BY_MIME_TYPE = {
    "pdf": f"a PDF file. {COPY}",
    "image/|video/": PICTURE,
    "wordprocessing|opendocument.text": WORD,
    "spreadsheet": f"an Excel or similar file. {SAVE}",
    "zip|document": ARCHIVE,
}
# The formats that chardet has no type for, by how their text starts.
BY_START = {
    r"(?s)\A.{0,300}<svg\s": PICTURE,
    r"\A\{\\rtf": WORD,
    r"\A\ufffd\ufffd\x11": f"a Word or Excel file. {SAVE}",
    r"(?im)^\W*<(!doctype html|\?xml|html|head|body|meta|table|tbody|tr|td|div|pre)\b": (
        f"a web page, or its markup. Open it. {COPY}"
    ),
}
START = 2000  # characters, in which a format shows
INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\x1a]")
UNREADABLE = re.compile("[\0-\x08\x0e-\x1f\x7f-\x9f\ufffd\ud800-\udfff]")
OTHER_ENCODING = "it is damaged, or is not all in UTF-8, UTF-16 or Windows-1252"


class Problem(Exception):
    """A cause and its line, on the way to becoming a PuzzleError that names the file too."""


@contextmanager
def opened(source: Path | str | bytes, name: str) -> Iterator[Iterator[Numbered]]:
    """The lines of a file, a text, or a file's bytes. A Problem gains `name` on its way out."""
    try:
        text = text_of(source, name)
        require_plain(text[:START])
        yield numbered(text)
    except csv.Error as error:
        raise PuzzleError(f"{name}: {error}") from None
    except Problem as problem:
        line, cause = problem.args
        raise PuzzleError(f"{name}{f', line {line}' if line else ''}: {cause}") from None
    except OSError as error:
        cause = "this is a folder, not a file" if Path(name).is_dir() else error.strerror
        raise PuzzleError(f"{name}: {cause}") from None


def text_of(source: Path | str | bytes, name: str) -> str:
    """The text in a file, in a text, or in a file's bytes."""
    if isinstance(source, Path):
        if source.stat().st_size > MAX_BYTES:
            raise Problem(0, f"the file is larger than the limit of {MAX_BYTES:,} bytes.")
        return decoded(source.read_bytes(), name)
    if isinstance(source, bytes | bytearray | memoryview):
        return decoded(bytes(source), name)
    if not isinstance(source, str):
        raise PuzzleError(f"{name} must be text, not a {type(source).__name__}")
    return source


def decoded(data: bytes, name: str) -> str:
    """Bytes as text. Another kind of file is named for what it is."""
    from labtutor.files.read import form_of  # Importing the library must not load the tutor.

    if max(map(data.count, b",;\t")) > MAX_LETTERS:
        raise Problem(0, f"the text has more cells than the limit of {MAX_LETTERS:,}.")
    form = form_of(data, name)
    for mime_type, what in BY_MIME_TYPE.items():
        if re.search(mime_type, form.mime_type):
            raise Problem(0, f"this is {what}.")
    return str(data, form.encoding, "replace")


def require_plain(start: str) -> None:
    """Refuse a text that starts as some other format does."""
    for sign, what in BY_START.items():
        if re.search(sign, start):
            raise Problem(0, f"this is {what}.")
    if latex := re.search(r"\\begin\{\w+\}", start):
        raise Problem(start.count("\n", 0, latex.start()) + 1, f"this is LaTeX. {COPY}.")


def as_path(path: str | PathLike[str]) -> Path:
    """The name of a file."""
    if not isinstance(path, str | PathLike) or "\0" in str(path) or "\n" in str(path):
        raise PuzzleError(f"{str(path)[:40]!r} is not a file's name. For text, use parse_puzzle.")
    return Path(path)


def typed_values(stream: io.BufferedReader) -> Iterator[str]:
    """The values between white space in a stream, each as soon as it is complete."""
    from labtutor.files.read import form_of

    encoding = form_of(stream.peek(), "standard input").encoding
    waiting = ""
    for text in codecs.iterdecode(iter(stream.read1, b""), encoding, "replace"):
        *values, waiting = re.split(r"\s+", waiting + text)
        yield from filter(None, values)
    yield from waiting.split()


def numbered(whole: str) -> Iterator[Numbered]:
    """Each line with its number, with accents composed and without invisible characters."""
    number = end = 0
    while end < len(whole):
        start = end
        end = whole.find("\n", end + PIECE) + 1 or len(whole)
        text = whole[start:end]
        text = composed(INVISIBLE.sub("", text)).replace("\f", "").replace("\x85", "\n")
        if bad := UNREADABLE.search(text):
            line = number + len(text[: bad.end()].splitlines())
            why = f"it holds the control code {bad[0]!r}" if bad[0] < "\xa0" else OTHER_ENCODING
            raise Problem(line, f"this is not text: {why}. Save the file as plain text in UTF-8.")
        for line_text in text.splitlines():
            number += 1
            yield number, line_text
