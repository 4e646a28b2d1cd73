"""The editions of the lessons: the worked one, and the learner's."""

import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path

import nbformat

from ..course.cells import OPENING, read_for_editing
from ..course.course import COURSE_FILE, Course
from ..course.course_file import read_course
from ..course.solution_cells import learners_cells, require_clear_marks
from ..course.student_files import student_files
from ..errors import InputError
from ..files.read import files_in
from ..files.save import add_file
from ..judging.subject import Subject
from ..phrases import count
from .additions import with_additions

START_PAGE = "README.html"  # of a handout
LINK = re.compile(r"\[(?P<text>[^][]+)\]\((?P<target>\w+\.ipynb)\)")
KEPT = (
    "\nWarning: kept, but made with other options or edited since: {}. To replace one, delete it."
)


def write_lab(folder: Path, course: Course, worked: bool) -> str:
    """The whole course, for one learner."""
    if worked and course.file:
        return write_files(folder, course, edition(course, [], True, keeps_marked_answers=True))
    if worked:
        return write_files(
            folder, course, {path.name: path.read_bytes() for path in course.notebooks}
        )
    return write_files(folder, course, edition(course, []))


def write_handout(folder: Path, course: Course, files: dict[str, bytes]) -> str:
    """Add an edition's files to `folder`, and warn of other versions that are there already."""
    return write_files(folder, course, files) + warning_on_kept(folder, files)


def as_handed_out(folder: Path, shipped: Course) -> Course:
    """The course in a student's folder: their instructor's if it has one, and else the kit's."""
    with suppress(InputError):  # The lesson that needs a damaged file says so.
        course = read_course(shipped.kit, folder / COURSE_FILE, [], runs_notebooks=False)
        if course.lessons:
            return course
    return shipped


def edition(
    course: Course,
    lessons: Collection[int],
    solutions: bool | None = None,
    keeps_marked_answers: bool = False,
) -> dict[str, bytes]:
    """The notebooks and the instructor's files, by name.

    Unless `solutions` says otherwise, students get the kit's answers, and none of an instructor's.
    """
    has_answers = bool(solutions)
    numbers = {unit.notebook: number for number, unit in course.lessons.items()}
    paths = notebooks_to_hand_out(course, lessons)
    files: dict[str, bytes] = {}
    for path in paths:
        require_clear_marks(path)
        if course.file and path in numbers:
            notebook = with_additions(course, numbers[path], has_answers)
            files |= student_files(course, [numbers[path]], has_answers)
        else:
            notebook = read_for_editing(path)
        if solutions is False or not (has_answers or course.is_published(path)):
            drop_solutions(notebook)
        set_options(notebook, course, solutions is not False)
        unlink_all_but(notebook, [each.name for each in paths])
        if not keeps_marked_answers:
            notebook = for_learners(notebook)
        files[path.name] = as_bytes(notebook)
    return files


def notebooks_to_hand_out(course: Course, lessons: Collection[int]) -> list[Path]:
    """The chosen lessons, or else every notebook."""
    if not lessons:
        return course.notebooks
    return [course.lessons[number].notebook for number in sorted(set(lessons))]


def drop_solutions(notebook: nbformat.NotebookNode) -> None:
    """Take out the cells that show a solution."""
    cells = notebook.cells
    notebook.cells = [cell for cell in cells if "solution" not in cell.metadata.get("tags", [])]


def set_options(notebook: nbformat.NotebookNode, course: Course, solutions: bool) -> None:
    """Write the handout's options into the line that opens the lesson."""
    options = "" if solutions else ", solutions=False"
    if course.file:
        options += f', course="{COURSE_FILE}"'
    for cell in notebook.cells:
        cell.source = OPENING.sub(rf"\g<start>{options})", cell.source)
        # The kit's own Lesson knows its subject, as grading will.
        cell.source = cell.source.replace(Subject.module, course.subject.module)


def unlink_all_but(notebook: nbformat.NotebookNode, names: Collection[str]) -> None:
    """Make plain text of each link to a notebook that is not among these."""

    def link_or_text(link: re.Match[str]) -> str:
        return link[0] if link["target"] in names else link["text"]

    for cell in notebook.cells:
        cell.source = LINK.sub(link_or_text, cell.source)


def warning_on_kept(folder: Path, files: Mapping[str, bytes]) -> str:
    """A warning, if `folder` has other versions of any of these files."""
    different = [name for name, data in files.items() if (folder / name).read_bytes() != data]
    return KEPT.format(", ".join(different)) if different else ""


def for_learners(notebook: nbformat.NotebookNode) -> nbformat.NotebookNode:
    """A notebook without its answers, and with no output but the opening picture."""
    notebook.cells = nbformat.from_dict(learners_cells(notebook.cells))
    for key in "widgets", "otter":  # The one holds outputs, and the other hidden tests.
        notebook.metadata.pop(key, None)
    return notebook


def as_bytes(notebook: nbformat.NotebookNode) -> bytes:
    """A notebook as its file."""
    return f"{nbformat.writes(notebook)}\n".encode()


def write_files(folder: Path, course: Course, notebooks: dict[str, bytes]) -> str:
    """Add the notebooks and the subject's files that `folder` lacks, and say what was done."""
    files = {folder / name: data for name, data in notebooks.items()}
    for needed in course.subject.folders:
        files |= {folder / needed.name / path.name: path.read_bytes() for path in files_in(needed)}
    added = sum(add_file(path, data) for path, data in files.items())
    kept = len(files) - added
    return f"{folder.resolve()}: added {count(added, 'file')}, kept {kept} already there."
