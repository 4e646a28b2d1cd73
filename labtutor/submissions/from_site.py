"""The site's download holds a whole lab, and not only what a student chose to hand in."""

import re
from contextlib import suppress
from pathlib import Path

from ..course.course import Course
from ..notebook.export import STAMPED
from .contents import is_readable
from .site_files import is_untouched

KEPT = re.compile(r"( \(kept \d+\))+$")  # after the stem of a copy
UNANSWERED = b"raise NotImplementedError"


def first_stem(name: str) -> str:
    """The stem of the file that this is, or is a kept copy of."""
    return KEPT.sub("", Path(name).stem)


def bytes_of(path: Path) -> bytes:
    """A file's bytes, or none if it cannot be read. That is reported when it is marked."""
    with suppress(OSError):
        return path.read_bytes() if is_readable(path) else b""
    return b""


def was_only_opened(notebook: Path) -> bool:
    """Whether it is a lesson that still waits for every answer, with nothing typed in it."""
    data = bytes_of(notebook)
    return UNANSWERED in data and is_untouched(notebook, data)


def lessons_of_script(script: Path, course: Course) -> set[int]:
    """The lessons that a script may be the export of: by its first line, or else by its name."""
    units = course.lessons
    if stamp := STAMPED.match(bytes_of(script)):
        return {n for n, unit in units.items() if unit.notebook.stem.encode() == stamp[1]}
    name = first_stem(script.name) + script.suffix
    return {n for n, unit in units.items() if unit.script.file == name}
