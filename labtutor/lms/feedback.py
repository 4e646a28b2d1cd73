"""An upload folder's feedback.zip, with each page under a name that the course system takes."""

import warnings
from pathlib import Path, PurePosixPath

from ..files.save import add_numbered, replace_file
from ..results.pages import Marks
from ..submissions.file_names import origin, readings
from ..submissions.owners import Owners
from ..submissions.record import Submission
from ..submissions.roster import Roster
from .forms import PAGE, SUFFIXES, packed, repacked, unzipped, zipped

FEEDBACK = "feedback.zip"
DAMAGED = (
    "Warning: {} was damaged, and is kept as {}. The new one has only this run's pages. To have "
    "the others again, grade their work again."
)


def save_feedback(folder: Path, pages: dict[str, bytes | None], changed: dict[str, Marks]) -> None:
    """Write these pages, and keep the earlier ones for other students, with any changed marks.

    A page that is None only takes away an earlier one.
    """
    path = folder / FEEDBACK
    renewed = set(map(addressee, pages))
    files = {name: packed(name, page, changed[name]) for name, page in pages.items() if page}
    for name, data in pages_in(path).items():
        if addressee(name) not in renewed:
            files[name] = repacked(name, data, changed[name]) if name in changed else data
    replace_file(path, zipped(files))


def pages_in(path: Path) -> dict[str, bytes]:
    if not path.exists():
        return {}
    data = path.read_bytes()
    try:
        return unzipped(data)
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
        name = f"{start.start.rstrip('_') if start.rest else start.start}/{PAGE}"
    else:
        # Canvas takes no file for a typed entry, which has no attachment's id. One may come first.
        own = [one for one in readings(each.student) if one.id == start.id] or [start]
        is_typed = own[0].start.endswith(f"_{start.id}_")
        is_upload = each.path.name.startswith(own[0].start)  # Or else it came in a zip.
        suffix = each.path.suffix.lower() if is_upload else ".zip"
        name = "" if is_typed else f"{own[0].plain_start}feedback{suffix}"
    return name.encode(errors="replace").decode()


def why_unsent(name: str, owners: Owners, roster: Roster) -> str:
    """Why a page of this name would not reach its students, if it would not."""
    if not roster.is_moodle:
        is_known = PurePosixPath(name).suffix in SUFFIXES
        return "" if is_known else "it would not open under the name of their upload"
    id = addressee(name)
    if not id:
        return "Moodle takes none for the default group"
    if id in roster.students and id not in owners.ids:
        return f"an older Moodle would give their group's to participant {id}"
    return ""
