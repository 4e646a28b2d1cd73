"""Find the submissions in a download, and tell whose each is."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

from ..course.course import Course
from ..errors import InputError
from .contents import imports, is_whole, read
from .digest import digest_of
from .download import Entry, Unpacker
from .file_names import is_notebook, is_passed_over, origin
from .owners import Owners, Register
from .record import Submission
from .roster import Roster
from .student import File, handed_in


def submissions_in(
    download: Path,
    unpacker: Unpacker,
    course: Course,
    lesson: int | None,
    roster: Roster | None = None,
) -> list[Submission]:
    """Every submission: a folder, a zip or a file for each student. Programs are for `lesson`."""
    if not download.exists():
        raise InputError(f"{download}: there is no such file or folder")
    whole = unpacker.entry(download, is_download=True)
    if whole.problem:
        raise InputError(f"{download}: it {whole.problem}")
    tops = top_level(whole, course)
    near = {top.name: top for top in tops if top.inside is None}
    if download.is_file() and whole.inside is None:
        near |= {path.name: Entry(path.name, path) for path in download.parent.glob("*.py")}
    found: list[Submission] = []
    register = Register(roster)
    for owners, files in files_by_owner(tops, register):
        for each in handed_in(files, near, course, lesson):
            by_its_file = not owners.origin and origin(each.path.name)
            each.owners = register.owners(each.path.name) if by_its_file else owners
            each.work = digest_of(each)
            found.append(each)
    found = without_modules(found)
    if not found:
        raise InputError(f"{download}: there are no notebooks in this folder")
    return found


def top_level(whole: Entry, course: Course) -> list[Entry]:
    """The students' own files and folders, inside any that are round the whole class."""
    is_one_student = whole.inside is None or whole.is_from_site or origin(whole.name)
    tops = [whole] if is_one_student else work_in(whole, course)
    while len(tops) == 1 and holds_a_class(tops[0], Path(whole.name).stem, course):
        tops = work_in(tops[0], course)
    return tops


def files_by_owner(tops: list[Entry], register: Register) -> list[tuple[Owners, list[File]]]:
    """Each student's or group's files. A course system starts all their names alike."""
    found: dict[object, tuple[Owners, dict[str, File]]] = {}
    for top in tops:
        student = student_name(top)
        owners = register.owners(top.name if origin(top.name) else student)
        start = owners.origin
        if start and start != origin(top.name):  # From here on, the likeliest reading is right.
            top = replace(top, name=start.plain_start + start.rest)
        key = (start.name, start.id, owners.ids) if start else top.name
        own = found.setdefault(key, (owners, {}))[1]
        for name, entry in files_under(top).items():
            unique = f"{top.name}/{name}" if name in own else name
            own[unique] = File(student, unique, entry)
    return [(owners, list(own.values())) for owners, own in found.values()]


def files_under(top: Entry) -> dict[str, Entry]:
    """The files by their paths. An empty folder stands for itself, so that it gets a row."""
    if top.inside is None:
        return {top.name: top}
    return top.files() or {"": top}


def student_name(top: Entry) -> str:
    """A folder's name, or a file's without its suffix."""
    is_folder = top.inside is not None and top.path.name == top.name
    return top.name if is_folder else Path(top.name).stem


def without_modules(found: list[Submission]) -> list[Submission]:
    """All but the modules that stand beside the notebooks, in a folder of flat files."""
    used = {each.beside.get(name) for each in found for name in imports(each.path)}
    return [each for each in found if each.path not in used or is_whole(each.path)]


def work_in(folder: Entry, course: Course) -> list[Entry]:
    """What in a folder may be a student's."""
    inside = folder.inside or ()
    return [each for each in inside if origin(each.name) or not is_passed_over(each.name, course)]


def holds_a_class(folder: Entry, download: str, course: Course) -> bool:
    """Whether the one folder in a download is a level too many, and not the one student's."""
    inside = work_in(folder, course)
    if origin(folder.name) or folder.is_from_site or not inside:
        return False
    if any(origin(each.name) for each in inside) or Path(folder.name).stem == download:
        return True
    if len(inside) == 1:
        return holds_a_class(inside[0], "", course)
    if any(each.name.startswith(path.stem) for each in inside for path in course.notebooks):
        return False
    times = Counter(lesson for each in inside for lesson in lessons_in(each, course))
    return any(time > 1 for time in times.values())


def lessons_in(entry: Entry, course: Course) -> set[int]:
    """The lessons that a file or a folder has notebooks for."""
    files = [file for file in files_under(entry).values() if file.inside is None]
    found = [read("", "", file, course) for file in files if is_notebook(file.name)]
    return {each.lesson for each in found if each.lesson is not None}
