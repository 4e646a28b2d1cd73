"""A page of feedback in the form that its file's suffix promises.

Canvas gives a student the file under the name of their own upload, whatever we call it.
"""

import io
import json
import re
import textwrap
import warnings
import zipfile
from html import unescape
from pathlib import PurePosixPath

from ..course.cells import UNREADABLE
from ..results.pages import Marks, with_marks

PAGE = "feedback.html"
COMMENT_SIGNS = {".py": "# ", ".java": "// ", ".txt": "", ".md": "    "}  # for each form of text
SUFFIXES = {".html", ".zip", ".ipynb", ".pdf", *COMMENT_SIGNS}
HEADING = "# Your feedback is below. There is nothing to run."
WIDTH = 80  # characters, in a line of prose
RULE = "=" * (WIDTH + 1)  # under the marks, which have no line so long
BREAK = re.compile(r"</?(p|div|pre|h\d|summary)\b[^>]*>")
A4 = (8.3, 11.7)  # inches
CORNER = (0.08, 0.94)  # where the text starts, in parts of the sheet


def packed(name: str, page: bytes, marks: Marks) -> bytes:
    """A page as a file that opens under this name."""
    suffix = PurePosixPath(name).suffix
    if suffix == ".zip":
        return zipped({PAGE: page})
    if suffix == ".ipynb":
        return as_notebook(page.decode())
    if suffix == ".pdf":
        return as_pdf(marks)
    if suffix in COMMENT_SIGNS:
        findings = plain(page.decode().partition("</section>")[2])
        return as_text([*wrapped(marks), RULE, *findings], suffix)
    return page


def repacked(name: str, earlier: bytes, marks: Marks) -> bytes:
    """A file that `packed` made, with the marks as they are now."""
    suffix = PurePosixPath(name).suffix
    if suffix in COMMENT_SIGNS:
        _, rule, findings = earlier.partition(as_text([RULE], suffix))
        return as_text(wrapped(marks), suffix) + rule + findings
    try:
        if suffix == ".zip":
            earlier = unzipped(earlier)[PAGE]
        elif suffix == ".ipynb":
            earlier = json.loads(earlier)["cells"][0]["outputs"][0]["data"]["text/html"].encode()
    except (*UNREADABLE, zipfile.BadZipFile):
        return earlier  # The instructor has put a file of their own in its place.
    return packed(name, with_marks(earlier, marks), marks)


def zipped(files: dict[str, bytes]) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def unzipped(data: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def as_notebook(page: str) -> bytes:
    """The page as a cell's output. In a Markdown cell, a student's own text would be markup."""
    forms = {"text/html": page, "text/plain": "\n".join(plain(page))}
    output = {"output_type": "display_data", "metadata": {}, "data": forms}
    cell: dict[str, object] = {
        "cell_type": "code",
        "id": "feedback",
        "metadata": {},
        "execution_count": None,
        "source": HEADING,
        "outputs": [output],
    }
    kernel = {"name": "python3", "display_name": "Python 3"}
    about = {"nbformat": 4, "nbformat_minor": 5, "metadata": {"kernelspec": kernel}}
    return json.dumps(about | {"cells": [cell]}).encode()


def as_pdf(marks: Marks) -> bytes:
    """The marks and their note, which is all that there is to say of a PDF."""
    from matplotlib.figure import Figure  # It is slow to load, and most runs need none.

    sheet = Figure(figsize=A4)
    sheet.text(*CORNER, "\n".join(wrapped(marks)), va="top", family="monospace", parse_math=False)
    data = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):  # The font may lack a letter of a file's name.
        sheet.savefig(data, format="pdf")
    return data.getvalue()


def as_text(lines: list[str], suffix: str) -> bytes:
    text = "".join(f"{COMMENT_SIGNS[suffix]}{line}".rstrip() + "\n" for line in lines)
    return text.encode()


def wrapped(marks: Marks) -> list[str]:
    markup = marks.markup().encode(errors="replace").decode()
    return [part for line in plain(markup) for part in textwrap.wrap(line, WIDTH)]


def plain(markup: str) -> list[str]:
    """The lines of one of the kit's own pages, in which every "<" starts a tag."""
    text = unescape(re.sub(r"<title>.*?</title>|<[^>]*>", "", BREAK.sub("\n", markup)))
    return re.sub(r"\n\s*\n", "\n\n", text).strip("\n").splitlines()
