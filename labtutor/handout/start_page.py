"""The start page, of a site or of a handout."""

import base64
import hashlib
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from ..course.cells import KEEP_OUTPUT, read_cells
from ..course.course import Course
from ..files.save import replace_file
from ..show.markup import html
from .editions import START_PAGE

TEMPLATE = "labtutor/handout/start_page.html"
UNTITLED = "Python lessons"


@dataclass(frozen=True)
class Kit:
    """What the tutor is told about the kit that brings a course."""

    title: str  # unless a course file gives one
    summary: str
    picture_text: str  # for those who cannot see the first notebook's opening picture
    project: str  # as pip knows it
    command: str
    sources: Mapping[str, Path]  # its folders, by their names in a wheel

    def teaching(self, course: Course) -> "Kit":
        """The kit as a course presents it. With none of its lessons, it has none of its words."""
        kit = self
        if not course.kit:
            kit = Kit(UNTITLED, "", "A picture from the lessons", self.project, "", self.sources)
        return replace(kit, title=course.title or kit.title, summary=course.summary or kit.summary)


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
    return html(TEMPLATE, "site", kit.title, kit, entries(course, files), picture).encode()


def write_handout_page(folder: Path, course: Course, kit: Kit) -> None:
    """Write the page that tells a student what to do first with the notebooks in `folder`."""
    path = folder / START_PAGE
    if path.exists() and not is_as_written(path.read_bytes()):
        return  # It is the instructor's own, or has been edited.
    listed = entries(course, [each.name for each in folder.iterdir()])
    png = base64.b64encode(opening_picture(course)).decode()
    picture = png and f"data:image/png;base64,{png}"
    page = html(TEMPLATE, "handout", kit.title, kit, listed, picture).encode()
    replace_file(path, page + seal(page))


def seal(page: bytes) -> bytes:
    """A last line, which tells whether the page above it has been edited."""
    return f"<!-- {hashlib.sha256(page).hexdigest()} -->\n".encode()


def is_as_written(data: bytes) -> bool:
    """Whether a page still ends in its seal."""
    return data.endswith(seal(data[: -len(seal(b""))]))
