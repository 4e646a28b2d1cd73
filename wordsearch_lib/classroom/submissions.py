"""Find the submissions in a download, and tell whose each is and which lesson."""

import re
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from ..course.feedback import Note, Result, program_report
from ..course.material import Course, code_cells
from ..grid import PuzzleError
from .download import Entry, Unpacker

MAX_BYTES = 200_000_000
PASSED_OVER = re.compile(r"(.*/)?puzzles(/.*)?|(?!.*ipynb).*\.(txt|csv|md|xlsx|toml|class)", re.I)
# The start that Moodle, and Canvas, give to a name.
MOODLE = re.compile(r"(?P<start>.*_(?P<id>\d+)_assignsubmission_(file|onlinetext)(_|$))")
CANVAS = re.compile(r"(?P<start>[^_]*_(?P<late>LATE_)?(?P<id>\d+)_(\d+_|(?=(text|link)\.html)))")
MODULE = re.compile(r"(?:^|,) *(\w+)")  # among those of one import, and not what it is called

Files = dict[str, tuple[str, Entry]]  # by name, each with the student's name at the top


@dataclass
class Submission:
    """One notebook or program, or what one student handed in that is neither; and its marks."""

    student: str  # the name at the top of the download
    file: str
    path: Path
    lesson: int | None = None
    points: Mapping[str, float] = field(default_factory=dict)  # for each exercise or named check
    notes: list[str] = field(default_factory=list)
    beside: dict[str, Path] = field(default_factory=dict)  # the files that it may use
    marks: dict[str, Result] = field(default_factory=dict)
    doubtful: bool = False  # a person should look at it
    failed: bool = False  # the grader did, so it has no mark

    @property
    def score(self) -> float:
        return sum(points for name, points in self.points.items() if self.marks.get(name))

    @property
    def out_of(self) -> float:
        return sum(self.points.values())

    @property
    def is_program(self) -> bool:
        return self.path.suffix.lower() in (".py", ".java")

    @property
    def program_report(self) -> Note:
        return Note(program_report(list(self.marks.values())))

    def flag(self, note: str) -> None:
        """Add a note that asks for a person's eye."""
        self.notes, self.doubtful = [*self.notes, note], True


def origin(name: str) -> re.Match[str] | None:
    """What a course system has put at the start of a name."""
    return MOODLE.match(name) or CANVAS.match(name)


def own_name(name: str) -> str:
    """A file's name as its student gave it."""
    found = origin(name)
    return re.sub(r"-\d+(?=\.\w+$)", "", name[found.end() :]) if found else name


def submissions_in(
    download: Path, unpacker: Unpacker, course: Course, lesson: int | None
) -> list[Submission]:
    """Every submission: a folder, a zip or a file for each student. Programs are for `lesson`."""
    if not download.exists():
        raise PuzzleError(f"{download}: there is no such file or folder")
    whole = unpacker.entry(download, is_download=True)
    if whole.problem:
        raise PuzzleError(f"{download}: it {whole.problem}")
    tops = [whole] if whole.inside is None or origin(whole.name) else work_in(whole)
    while len(tops) == 1 and holds_a_class(tops[0], Path(whole.name).stem, course):
        tops = work_in(tops[0])
    near = {each.name: each for each in tops if each.inside is None}
    if download.is_file() and whole.inside is None:
        near |= {path.name: Entry(path.name, path) for path in download.parent.glob("*.py")}
    groups: dict[str, Files] = {}  # by owner
    for top in tops:
        start, is_folder = origin(top.name), top.inside is not None and top.path.name == top.name
        student = top.name if is_folder else Path(top.name).stem
        files = {top.name: top} if top.inside is None else top.files()
        group = groups.setdefault(start["id"] if start else top.name, {})
        for name, entry in (files or {"": top}).items():
            group[name if name not in group else f"{top.name}/{name}"] = student, entry
    found = [each for group in groups.values() for each in handed_in(group, near, course, lesson)]
    # A module that stands beside the notebooks, in a folder of flat files, is no submission.
    used = {each.beside.get(name) for each in found for name in imports(each.path)}
    found = [each for each in found if each.path not in used]
    if not found:
        raise PuzzleError(f"{download}: there are no notebooks in this folder")
    return found


def work_in(folder: Entry) -> list[Entry]:
    return [e for e in folder.inside or () if not PASSED_OVER.fullmatch(e.name) or origin(e.name)]


def holds_a_class(folder: Entry, download: str, course: Course) -> bool:
    """Whether the one folder in a download is a level too many, and not the one student's."""
    inside = work_in(folder)
    if origin(folder.name) or not inside:
        return False
    if any(origin(each.name) for each in inside) or Path(folder.name).stem == download:
        return True
    if len(inside) == 1:
        return holds_a_class(inside[0], "", course)
    if any(each.name.startswith(path.stem) for each in inside for path in course.notebooks):
        return False
    lessons: Counter[int | None] = Counter()
    for each in inside:
        files = each.files().values() if each.inside is not None else [each]
        lessons.update({read("", "", f, course).lesson for f in files if is_notebook(f.name)})
    return any(times > 1 for lesson, times in lessons.items() if lesson is not None)


def is_notebook(name: str) -> bool:
    return ".ipynb" in name.lower()


def handed_in(
    files: Files, near: dict[str, Entry], course: Course, lesson: int | None
) -> list[Submission]:
    """One student's submissions. Files that cannot be marked are named in a note."""
    work = {name: pair for name, pair in files.items() if not PASSED_OVER.fullmatch(name)}
    notebooks = [name for name in work if is_notebook(name)]
    notebooks = [name for name in notebooks if Path(name).stem != "playground"] or notebooks
    found = [read(work[name][0], name, work[name][1], course) for name in notebooks]
    programs = [n for n in work if n.lower().endswith((".py", ".java"))]
    code = [n for n in work if is_notebook(n) or n in programs]
    imported = {name for n in code for name in imports(work[n][1].path)}
    imported |= {Path(name).name for unit in course.lessons.values() for name in unit.modules}
    programs = [n for n in programs if Path(own_name(n)).name not in imported]
    programs = [n for n in programs if can_start(work[n][1].path)] or ([] if found else programs)
    if lesson is not None and programs and course.lessons[lesson].program:
        checks, total = course.program(lesson).checks, sum(course.points(lesson).values())
        points = dict.fromkeys(checks, total / len(checks) if course.lessons[lesson].points else 1)
        found += [Submission(work[n][0], n, work[n][1].path, lesson, points) for n in programs]
        programs = []
    for each in found:
        home = each.file.rpartition("/")[0]
        inside = {n[len(home) :].lstrip("/"): files[n][1] for n in files if n.startswith(home)}
        inside |= {name: near[name] for name in imports(each.path) & {*near} - {*inside}}
        each.beside = {own_name(n): e.path for n, e in inside.items() if not is_notebook(n)}
        if each.lesson is None or sum(other.lesson == each.lesson for other in found) > 1:
            if len(files) > 1 or each.file != each.path.name:
                each.notes.insert(0, f"file {each.file}")
    notes = [f"{name} is a program: to mark it, give --lesson, from 1 to 4" for name in programs]
    notes += [f"{name or e.name} {e.problem}" for name, (_, e) in work.items() if e.problem]
    if not found:
        student, entry = next(iter(files.values()))
        names = ", ".join(own_name(name) or name for name in list(files)[:10] if name)
        found = [Submission(student, "", entry.path)]
        notes = notes or [f"the folder holds no notebook{f', only {names}' if names else ''}"]
    for note in notes:
        found[0].flag(note)
    # Names that only look like a course system's may be those of several students.
    rowless = {student for student, _ in work.values()} - {work[name][0] for name in code}
    if rowless and found[0].file:
        found[0].notes.append(f"not marked: {', '.join(sorted(rowless))}")
    return found


def can_start(program: Path) -> bool:
    """Whether it may be a whole program, and is not just a Java class that one uses."""
    with suppress(OSError):
        return program.suffix.lower() != ".java" or b"main" in program.read_bytes()
    return True


def imports(file: Path) -> set[str]:
    """The names of the other files that a notebook or a script would import, or run."""
    with suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
        if not file.is_file() or file.stat().st_size > MAX_BYTES:
            return set()
        is_script = file.suffix.lower() == ".py"
        code = file.read_text("utf-8", "replace") if is_script else "\n".join(code_cells(file))
        lines = re.findall(r"^\s*(?:from (\w+)|(?:import|%run) ([\w, ]+))", code, re.M)
        names = {f"{name}.py" for line in lines for name in MODULE.findall("".join(line))}
        return names - {own_name(file.name)}
    return set()


@cache
def shipped_cells(notebook: Path) -> frozenset[str]:
    """The cells that the kit wrote, and not the student."""
    return frozenset(cell for cell in code_cells(notebook) if "# BEGIN SOLUTION" not in cell)


def read(student: str, name: str, file: Entry, course: Course) -> Submission:
    """One notebook, with the lesson that its content is most like."""
    found = Submission(student, name, file.path)
    try:
        if not file.path.is_file() or file.path.stat().st_size > MAX_BYTES:
            raise ValueError(f"it is not a file of at most {MAX_BYTES:,} bytes")
        cells = code_cells(file.path)
    except (OSError, ValueError, LookupError, TypeError, RecursionError) as error:
        why = f"{type(error).__name__}: {str(error)[:80]}"
        found.flag(f"{file.name} is damaged, or not a notebook ({why})")
        found.failed = isinstance(error, OSError)
        return found
    code = "\n".join(cells)
    defined = set(re.findall(r"^def (\w+)", code, re.M)) - {"main"}

    def likeness(lesson: int) -> float:
        unit = course.lessons[lesson]
        names = unit.exercises.keys()
        named = len(re.findall(rf"\bLesson\({lesson}\b", code)[:1])
        own = 10 * (len(defined & names) + named) + len(shipped_cells(unit.notebook) & {*cells})
        return own - len(names - defined) / 10

    if likeness(lesson := max(course.lessons, key=likeness)) < 3:
        found.flag(f"{file.name}: it is not one of the lessons")
    else:
        found.lesson, found.points = lesson, course.points(lesson)
        if not course.file and re.search(r"= Lesson\(.*course=", code):
            found.flag("it was handed out with a course file: give --course")
    return found
