"""The start page, of a site or of a handout."""

import base64
import hashlib
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from ..course.cells import KEEP_OUTPUT, read_cells
from ..course.course import Course
from ..course.course_file import read_course
from ..distribution import TUTOR_ALONE, Kit
from ..files.save import replace_file
from ..show.markup import html
from .editions import START_PAGE

TEMPLATE = "labtutor/handout/start_page.html"


@dataclass(frozen=True)
class Words:
    """What a start page says of a course."""

    title: str
    summary: str
    picture_text: str
    command: str


def words_for(course: Course, kit: Kit) -> Words:
    """With none of the kit's lessons, it has none of the kit's words."""
    shipped = read_course(course.kit, None)
    kit = kit if course.kit else TUTOR_ALONE
    title = course.title or shipped.title or heading(course.notebooks[0])
    return Words(title, course.summary or shipped.summary, kit.picture_text, kit.command)


@dataclass(frozen=True)
class Entry:
    """A notebook, as the start page lists it."""

    path: str
    title: str
    due: str


def entries(course: Course, files: Collection[str]) -> list[Entry]:
    """The course's notebooks that are among `files`."""
    dues = {unit.notebook: unit.due for unit in course.lessons.values() if unit.due}
    return [
        Entry(path.name, heading(path), str(dues.get(path, "")).removesuffix(":00"))
        for path in course.notebooks
        if path.name in files
    ]


def heading(notebook: Path) -> str:
    """The heading that a notebook opens with, or else its name."""
    cells = read_cells(notebook)
    text = cells[0].source if cells and cells[0].type == "markdown" else ""
    if text.startswith("# "):
        return text.splitlines()[0].removeprefix("# ")
    return notebook.stem


def opening_picture(course: Course) -> bytes:
    """The first picture that the course's notebooks store, as a PNG file."""
    for path in course.notebooks:
        for cell in read_cells(path):
            for output in cell.outputs if KEEP_OUTPUT in cell.tags else []:
                if "image/png" in output.get("data", {}):
                    return base64.b64decode("".join(output["data"]["image/png"]))
    return b""


def site_page(course: Course, kit: Kit, files: Collection[str], picture: str) -> bytes:
    """The page at the root of a site."""
    words = words_for(course, kit)
    return html(TEMPLATE, "site", words.title, words, entries(course, files), picture).encode()


def write_handout_page(folder: Path, course: Course, kit: Kit) -> None:
    """Write the page that tells a student what to do first with the notebooks in `folder`."""
    path = folder / START_PAGE
    if path.exists() and not is_as_written(path.read_bytes()):
        return  # It is the instructor's own, or has been edited.
    listed = entries(course, [each.name for each in folder.iterdir()])
    png = base64.b64encode(opening_picture(course)).decode()
    picture = png and f"data:image/png;base64,{png}"
    words = words_for(course, kit)
    page = html(TEMPLATE, "handout", words.title, words, listed, picture).encode()
    replace_file(path, page + seal(page))


def seal(page: bytes) -> bytes:
    """A last line, which tells whether the page above it has been edited."""
    return f"<!-- {hashlib.sha256(page).hexdigest()} -->\n".encode()


def is_as_written(data: bytes) -> bool:
    """Whether a page still ends in its seal."""
    return data.endswith(seal(data[: -len(seal(b""))]))
