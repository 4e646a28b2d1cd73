"""One student's files: the role of each, and the submissions that they make."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from pathlib import Path

from ..course.cells import Cell
from ..course.course import Course
from .contents import can_start, imports, is_test, is_whole, read
from .download import MANIFEST, Entry
from .file_names import is_notebook, is_passed_over, origin, own_name
from .from_site import first_stem, lessons_of_script, was_only_opened
from .record import PROGRAM_SUFFIXES, Submission

MAX_NAMED = 10  # files, in the note on a folder that holds no notebook


@dataclass(frozen=True)
class File:
    """One file that a student handed in."""

    student: str  # the name at the top of the download
    name: str  # its path from there, which is "" for an empty folder
    entry: Entry


class Role(Enum):
    """What a file is to the grader."""

    DATA = auto()  # passed over, but there for the code to read
    NOTEBOOK = auto()
    PLAYGROUND = auto()  # the notebook for experiments, beside a lesson's
    PROGRAM = auto()
    PART = auto()  # a module or a class that other code uses
    OTHER = auto()


Roles = dict[File, Role]


def handed_in(
    files: list[File], near: Mapping[str, Entry], course: Course, lesson: int | None
) -> list[Submission]:
    """One student's submissions. Files that cannot be marked are named in a note."""
    roles = roles_of(files, course)
    roles |= dict.fromkeys(by_products(roles, course, lesson), Role.DATA)
    notebooks = having(roles, Role.NOTEBOOK)
    programs = having(roles, Role.PROGRAM)
    found = [read(file.student, file.name, file.entry, course) for file in notebooks]
    for file in having(roles, Role.PROGRAM, Role.PART):
        for number in asking_for(file, course):
            programs = [each for each in programs if each is not file]
            if all(each.lesson != number for each in found):
                found.append(without_a_notebook(file, course, number))
    if lesson is not None and course.lessons[lesson].program:
        found += as_programs(programs, course, lesson)
        programs = []
    faults = problems(roles)
    if not found:
        row = Submission(files[0].student, "", files[0].entry.path)
        flag_unmarked(row, programs, faults if faults or programs else [no_notebook(files)], course)
        return [row]
    for each in found:
        each.beside = files_beside(each, files, near)
        if needs_its_name(each, found, files):
            each.notes.insert(0, f"file {each.file}")
            each.told.insert(0, each.notes[0])
    flag_unmarked(found[0], programs, faults, course)
    if others := students_without_code(roles):
        found[0].note(f"not marked: {', '.join(others)}")
    return found


def asking_for(file: File, course: Course) -> list[int]:
    """The lessons that have an exercise with this file's name."""
    name = Path(own_name(file.name)).name
    return [number for number, unit in course.lessons.items() if name in unit.exercises]


def without_a_notebook(file: File, course: Course, lesson: int) -> Submission:
    points = course.points(lesson)
    written: dict[str, list[Cell]] = {n: [] for n in course.lessons[lesson].written if n in points}
    alone = Submission(file.student, file.name, file.entry.path, lesson, points, written=written)
    return replace(alone, has_no_notebook=True)


def having(roles: Roles, *wanted: Role) -> list[File]:
    """The files that have one of these roles."""
    return [file for file, role in roles.items() if role in wanted]


def roles_of(files: list[File], course: Course) -> Roles:
    """The one role of each file: what its name says, unless the other files say otherwise."""
    roles = {file: role_by_name(file.name, course) for file in files}
    if not having(roles, Role.NOTEBOOK):  # The work may have been done in the playground.
        roles |= dict.fromkeys(having(roles, Role.PLAYGROUND), Role.NOTEBOOK)
    tests = [file for file in having(roles, Role.PROGRAM) if is_test(file.entry.path)]
    if having(roles, Role.NOTEBOOK, Role.PROGRAM) != tests:  # Else the test is all there is.
        roles |= dict.fromkeys(tests, Role.PART)
    roles |= dict.fromkeys(modules_among(roles, course), Role.PART)
    classes = [file for file in having(roles, Role.PROGRAM) if not can_start(file.entry.path)]
    # A class with no `main` is marked if it is all there is, so that the student hears why.
    if having(roles, Role.NOTEBOOK, Role.PROGRAM) != classes:
        roles |= dict.fromkeys(classes, Role.PART)
    return roles


def by_products(roles: Roles, course: Course, lesson: int | None) -> list[File]:
    """What the site's download holds unasked: unbegun lessons, and other lessons' scripts."""
    homes = [file.entry.path.parent for file in roles if file.entry.name == MANIFEST]
    from_site = {file: role for file, role in roles.items() if file.entry.path.parent in homes}
    unbegun = [f for f in having(from_site, Role.NOTEBOOK) if was_only_opened(f.entry.path)]
    if unbegun == having(roles, Role.NOTEBOOK):  # The student still needs a row.
        unbegun = []
    scripts = []
    for file in having(from_site, Role.PROGRAM):
        lessons = lessons_of_script(file.entry.path, course)
        if lessons and lesson not in lessons:
            scripts.append(file)
    return unbegun + scripts


def role_by_name(name: str, course: Course) -> Role:
    """The role that a file seems to have, from its name alone."""
    if is_passed_over(name, course):
        return Role.DATA
    if is_notebook(name):
        return Role.PLAYGROUND if first_stem(name) == "playground" else Role.NOTEBOOK
    if name.lower().endswith(PROGRAM_SUFFIXES):
        return Role.PROGRAM
    return Role.OTHER


def modules_among(roles: Roles, course: Course) -> list[File]:
    """The seeming programs that the student's code imports, or that the course handed out."""
    code = having(roles, Role.NOTEBOOK, Role.PLAYGROUND, Role.PROGRAM)
    modules = {name for file in code for name in imports(file.entry.path)}
    ours = {Path(name).name for unit in course.lessons.values() for name in unit.files}
    names = {file: Path(own_name(file.name)).name for file in having(roles, Role.PROGRAM)}

    def is_imported(file: File) -> bool:
        packages = {f"{folder}.py" for folder in Path(file.name).parent.parts}
        return names[file] == "__init__.py" or bool({names[file], *packages} & modules)

    imported = [file for file in names if is_imported(file) and not is_whole(file.entry.path)]
    return [*imported, *(file for file in names if names[file] in ours)]


def as_programs(files: list[File], course: Course, lesson: int) -> list[Submission]:
    """Each file as a lesson's program. Its checks share any points that a course file gives."""
    if not files:
        return []
    checks = course.program(lesson).checks
    given = course.lessons[lesson].points
    points = dict.fromkeys(checks, sum(given.values()) / len(checks) if given else 1)
    return [Submission(file.student, file.name, file.entry.path, lesson, points) for file in files]


def flag_unmarked(row: Submission, programs: list[File], faults: list[str], course: Course) -> None:
    """Note the programs that have no lesson, and tell the student of the `faults` in files."""
    for file in programs:
        row.flag(needs_a_lesson(file, course))
    for fault in faults:
        row.flag(fault, tell=True)


def needs_a_lesson(program: File, course: Course) -> str:
    """The note on a program, when no lesson that has one was chosen."""
    lessons = course.with_programs
    if not lessons:
        return f"{program.name} is a program, but no lesson asks for one"
    choice = f"from {min(lessons)} to {max(lessons)}"
    return f"{program.name} is a program: to mark it, give --lesson, {choice}"


def problems(roles: Roles) -> list[str]:
    """A note on each file that could not be opened."""
    work = [file for file, role in roles.items() if role is not Role.DATA]
    return [f"{f.name or f.entry.name} {f.entry.problem}" for f in work if f.entry.problem]


def no_notebook(files: list[File]) -> str:
    """The note on a student who handed in nothing that can be marked."""
    names = [own_name(file.name) or file.name for file in files[:MAX_NAMED] if file.name]
    only = f", only {', '.join(names)}" if names else ""
    return f"the folder holds no notebook{only}"


def files_beside(each: Submission, files: list[File], near: Mapping[str, Entry]) -> dict[str, Path]:
    """The files that a submission may use: those in its folder, and those `near` it imports."""
    home = each.file.rpartition("/")[0]
    at_home = [file for file in files if file.name.startswith(home)]
    beside = {file.name.removeprefix(home).lstrip("/"): file.entry for file in at_home}
    for name in imports(each.path) & near.keys():
        if not origin(name):  # That would be a classmate's.
            beside.setdefault(name, near[name])
    return {own_name(name): entry.path for name, entry in beside.items() if not is_notebook(name)}


def needs_its_name(each: Submission, found: list[Submission], files: list[File]) -> bool:
    """Whether a row's student and lesson are too little to tell which file it is for."""
    has_a_twin = any(other.lesson == each.lesson for other in found if other is not each)
    is_the_only_file = len(files) == 1 and each.file == each.path.name
    return (each.lesson is None or has_a_twin) and not is_the_only_file


def students_without_code(roles: Roles) -> list[str]:
    """Who would go unmentioned, if names that look like a course system's are several students'."""
    code = having(roles, Role.NOTEBOOK, Role.PLAYGROUND, Role.PROGRAM, Role.PART)
    others = having(roles, Role.OTHER)
    return sorted({file.student for file in others} - {file.student for file in code})
