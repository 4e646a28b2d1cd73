"""An upload folder's feedback.zip, with each page under a name that the course system takes."""

import io
import warnings
import zipfile
from pathlib import Path

from ..files.save import add_numbered, replace_file
from ..results.pages import Marks, with_marks
from ..submissions.file_names import origin, readings
from ..submissions.record import Submission

DAMAGED = (
    "Warning: {} was damaged, and is kept as {}. The new one has only this run's pages. To have "
    "the others again, grade their work again."
)


def save_feedback(folder: Path, pages: dict[str, bytes], changed: dict[str, Marks]) -> None:
    """Write these pages, and keep the earlier ones for other students, with any changed marks."""
    path = folder / "feedback.zip"
    renewed = set(map(addressee, pages))
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in pages.items():
            archive.writestr(name, text)
        for name, text in pages_in(path).items():
            if addressee(name) not in renewed:
                archive.writestr(name, with_marks(text, changed[name]) if name in changed else text)
    replace_file(path, data.getvalue())


def pages_in(path: Path) -> dict[str, bytes]:
    if not path.exists():
        return {}
    data = path.read_bytes()
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return {name: archive.read(name) for name in archive.namelist()}
    except Exception:  # zipfile has a dozen kinds for a damaged file.
        copy = add_numbered(path.with_stem("feedback-damaged"), data)
        warnings.warn(DAMAGED.format(path, copy.name), stacklevel=1)
        return {}


def addressee(name: str) -> str:
    """The id for which a course system would take a page of this name."""
    found = origin(name.split("/")[0])
    return found.id if found else name


def feedback_name(each: Submission) -> str:
    """The name by which the system knows whose feedback a file is, if it can take one."""
    start = each.owners.origin
    if not start:
        return ""
    if start.is_moodle:
        name = f"{start.start.rstrip('_') if start.rest else start.start}/feedback.html"
    else:
        # Canvas takes no file for a typed entry, which has no attachment's id. One may come first.
        own = [one for one in readings(each.student) if one.id == start.id] or [start]
        is_typed = own[0].start.endswith(f"_{start.id}_")
        name = "" if is_typed else f"{own[0].plain_start}feedback.html"
    return name.encode(errors="replace").decode()
