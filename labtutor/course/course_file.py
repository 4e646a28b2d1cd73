"""Load a course from its `course.toml`. The kit has one, and an instructor's may build on that."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache
from importlib import import_module
from os import PathLike
from pathlib import Path

from ..errors import InputError
from ..files.read import files_in, read_text
from ..judging.exercise import Exercise
from ..judging.subject import Subject
from ..running.kit import add_to_kit
from .answers import InNotebook, answers_for
from .cells import (
    DECLARES,
    OPENING,
    UNREADABLE,
    Cell,
    read_cells,
    read_for_editing,
    without_solutions,
)
from .course import COURSE_FILE, Course, OnDemand, ScriptSettings, Unit
from .declared import Reader, declares
from .exercises import completed, try_out, with_more_mistakes
from .modules import beside, loaded, with_imported
from .playback import with_recording
from .settings import Table, not_in_folder, read_settings, require, with_included

PROGRAM_AND_SCRIPT = "a whole program needs both a script table, and program_checks in a module"
NEEDS_MAIN = "a whole program needs an exercise named main, whose answer only prints"


def read_course(
    kit: Path | None,
    path: str | PathLike[str] | None,
    needed: Collection[int] | None = None,
    *,
    runs_notebooks: bool = True,
) -> Course:
    """The course at `path`, over the one in the file `kit`. Either may be left out.

    `path` is a course file, a worked notebook, or a folder with either. A student's folder may hold
    only some lessons, so only those that are `needed` must load.
    """
    if path is None:
        return ready(installed(kit) if kit else Course(), needed)
    file = Path(path, COURSE_FILE) if Path(path).is_dir() else Path(path)
    listed = notebooks_for(file)
    text = "" if listed else read_text(file)
    try:
        settings = settings_of(listed) if listed else read_settings(text)
        base = installed(kit) if kit and settings.get("kit", True) else Course()
        course = CourseLoader(file.resolve(), settings, base, runs_notebooks).course(needed)
        return ready(course, needed)
    except ValueError as error:
        raise InputError(f"{path}: {error}") from None


def ready(course: Course, needed: Collection[int] | None) -> Course:
    """If every lesson is needed, load them now. To load one is not safe from several threads."""
    return replace(course, lessons=dict(course.lessons)) if needed is None else course


def notebooks_for(file: Path) -> list[Path]:
    """The worked notebooks that stand for a course file: itself, or those where it would be."""
    if file.suffix == ".ipynb" and file.is_file():
        return [file]
    found = []
    for path in files_in(file.parent, "*.ipynb") if not file.exists() else ():
        with suppress(*UNREADABLE):
            found += [path] * any(map(declares, read_cells(path)))
    return found if file.name == COURSE_FILE else []


def settings_of(notebooks: list[Path]) -> Table:
    """A course file's settings, for notebooks that each have their lesson's number."""
    lessons: Table = {}
    for path in notebooks:
        cells = read_for_editing(path).cells
        found = OPENING.search("\n".join(c.source for c in cells if c.cell_type == "code"))
        number = str(int(found["number"])) if found else "1"
        require(number not in lessons, path.name, f"another notebook is Lesson({number}) too")
        lessons[number] = {"notebook": path.name}
    return {"kit": False, "lessons": lessons}


@cache
def installed(kit: Path) -> Course:
    """The kit's own course. Every student has its files, and its tests have tried its answers."""
    settings = read_settings(read_our_own(kit))
    loader = CourseLoader(kit.resolve(), settings, Course(), is_kit=True)

    def published(number: int) -> Unit:
        unit = loader.unit(number)
        add_to_kit(loader.folder / name for name in unit.files)
        return replace(
            unit,
            is_custom=False,
            custom_exercises=(),
            files=(),
            public_files=(),
            points={},
            settings={},
        )

    loader.units = OnDemand(loader.tables, published)
    return replace(loader.as_loaded(), kit=loader.file, file=None)


def read_our_own(path: Path) -> str:
    return path.read_text(encoding="utf-8")


class CourseLoader:
    """Adds the lessons of one course file to those of a `base`."""

    def __init__(
        self,
        file: Path,
        settings: Table,
        base: Course,
        runs_notebooks: bool = False,
        is_kit: bool = False,
    ) -> None:
        self.runs_notebooks = runs_notebooks
        self.file = file
        self.folder = file.parent
        self.settings = settings
        self.base = base
        self.is_kit = is_kit
        self.read = read_our_own if is_kit else read_text
        self.subject = subject_in(settings["subject"]) if "subject" in settings else base.subject
        self.tables = {int(name): table for name, table in settings.get("lessons", {}).items()}
        self.units = base.lessons

    def course(self, needed: Collection[int] | None) -> Course:
        for number in sorted(self.tables):
            try:
                self.units = with_lesson(self.units, number, self.unit(number))
            except ValueError:
                if needed is None or number in needed:
                    raise
        course = self.as_loaded()
        if needed is None:
            require_notebooks(course.lessons, course.extras)
        return course

    def as_loaded(self) -> Course:
        extras = [*self.base.extras, *(self.folder / n for n in self.settings.get("extras", []))]
        texts = {key: self.settings.get(key, "") for key in ("title", "summary")}
        return Course(
            self.base.kit, self.file, self.subject, self.units, extras, self.settings, **texts
        )

    def unit(self, number: int) -> Unit:
        """One lesson: its own notebook or else the kit's, with what the file adds."""
        key = f"lessons.{number}"
        table = with_included(self.tables[number], key, self.folder, self.read)
        unit = self.new_unit(table, key) if "notebook" in table else self.base_unit(number, key)
        unit = replace(
            unit,
            mistakes=with_more_mistakes(unit.mistakes, table.get("mistakes", {})),
            questions={**unit.questions, **table.get("questions", {})},
            script=ScriptSettings(**table["script"]) if "script" in table else unit.script,
            seconds=table.get("seconds", unit.seconds),
            settings=table,
        )
        for name in table.get("modules", []):
            unit = self.with_module(unit, number, name)
        if unit.is_custom and (cells := self.declaring(unit)) and "recording" not in table:
            if not self.runs_notebooks:  # Its own kernel runs it, and hears of its exercises.
                return unit
            unit = self.with_answers(unit, number)
            with beside(unit.notebook, self.folder):
                unit = Reader(unit, self.subject).read(cells)
        if name := table.get("recording"):
            try:
                unit = with_recording(unit, self.folder / name, self.subject)
            except UNREADABLE as error:
                raise ValueError(f"{key}.recording: {name}: {error}. Get it again") from None
        unit = with_hints(unit, table.get("hints", {}), f"{key}.hints")
        require(bool(unit.program) == bool(unit.script.file), key, PROGRAM_AND_SCRIPT)
        if unit.program:
            main = unit.exercises.get("main")
            require(main and (self.is_kit or main.contract.only_prints), key, NEEDS_MAIN)
        return with_terms(self.with_files(unit, table, key), table, key)

    def declaring(self, unit: Unit) -> list[Cell]:
        """A lesson's cells, if any of them declares an exercise."""
        with suppress(*UNREADABLE):
            cells = read_cells(unit.notebook)
            return cells if any(map(declares, cells)) else []
        return []

    def with_answers(self, unit: Unit, number: int) -> Unit:
        if any(each.notebook == unit.notebook.stem for each in unit.answers):
            return unit
        own = answers_for(unit.notebook, number, self.folder)
        return replace(unit, answers=[*unit.answers, *own])

    def base_unit(self, number: int, key: str) -> Unit:
        lessons = self.base.lessons
        known = f"the lessons are {', '.join(map(str, lessons))}. " if lessons else ""
        require(number in lessons, key, f"{known}A lesson of your own needs a notebook")
        return lessons[number]

    def new_unit(self, table: Table, key: str) -> Unit:
        name = table["notebook"]
        require(name.endswith(".ipynb"), f"{key}.notebook", "its name must end in .ipynb")
        handed_out = self.folder / Path(name).name  # A handout has all its notebooks in one folder.
        is_moved = handed_out.exists() and not (self.folder / name).exists()
        unit = Unit(handed_out if is_moved else self.folder / name, is_custom=True)
        if (number := table.get("builds_on")) is None:
            return unit
        require(number in self.units, f"{key}.builds_on", f"there is no earlier lesson {number}")
        base = self.units[number]
        return replace(
            unit,
            earlier=base.in_reach,
            answers=base.answers,
            mistakes=base.mistakes,
        )

    def with_module(self, unit: Unit, number: int, name: str) -> Unit:
        """A lesson, with the exercises and any program in one of its modules."""
        key = f"lessons.{number}.modules"
        with loaded(self.folder, name, key) as module:
            listed = exercises_in(vars(module))
            is_needed = any(isinstance(each.answer, InNotebook) for each in listed)
            with suppress(*() if is_needed else UNREADABLE):
                unit = self.with_answers(unit, number)
            new = [completed(each, unit, self.subject) for each in listed]
            for each in () if self.is_kit else new:
                try_out(each)
        exercises = dict(unit.exercises)
        for each in new:
            require(each.name not in exercises, key, f"{each.name} is already an exercise")
            require(not each.by_hand, key, f"declare {each.name} in its notebook, below its answer")
            exercises[each.name] = replace(each, is_published=self.is_kit)
        return replace(
            unit,
            exercises=exercises,
            custom_exercises=[*unit.custom_exercises, *(each.name for each in new)],
            program=getattr(module, "program_checks", unit.program),
        )

    def with_files(self, unit: Unit, table: Table, key: str) -> Unit:
        """A lesson, with the files that are listed, and those that its code imports."""
        names = [
            *table.get("files", []),
            *(n for each in unit.exercises.values() for n in each.files),
        ]
        listed = [(self.folder / name).resolve() for name in names]
        for name, path in zip(names, listed, strict=True):
            require(
                path.exists() and self.folder in path.parents, f"{key}.files", not_in_folder(name)
            )
        private = [*table.get("modules", []), *filter(None, [table.get("include")])]
        notebook = unit.notebook if unit.is_custom else None
        everything = with_imported(
            [*listed, *(self.folder / name for name in private)], self.folder, notebook
        )
        public = with_imported(listed, self.folder, notebook, as_handed_out)
        return replace(unit, files=everything, public_files=public)


def with_lesson(lessons: Mapping[int, Unit], number: int, unit: Unit) -> Mapping[int, Unit]:
    return OnDemand({*lessons, number}, lambda each: unit if each == number else lessons[each])


def as_handed_out(cell: str) -> str:
    return "" if DECLARES.search(cell) else without_solutions(cell)


def subject_in(module: str) -> Subject:
    try:
        subject: Subject = import_module(module).SUBJECT
    except (ImportError, AttributeError) as error:
        raise ValueError(f"subject: {error}") from None
    add_to_kit(subject.code)
    return subject


def exercises_in(names: Table) -> list[Exercise]:
    if "EXERCISES" not in names:
        raise NameError("it must have a list named EXERCISES")
    listed = list(names["EXERCISES"])
    if not all(isinstance(each, Exercise) and "<" not in each.name for each in listed):
        raise TypeError("EXERCISES must be a list of Exercise, each with a def")
    return listed


def require_exercise(name: object, unit: Unit, key: str) -> None:
    cause = f"there is no exercise {name!r}. Try one of: {', '.join(unit.exercises)}"
    require(name in list(unit.exercises), key, cause)


def with_hints(unit: Unit, hints: Table, key: str) -> Unit:
    exercises = dict(unit.exercises)
    for name, own in hints.items():
        require_exercise(name, unit, key)
        exercises[name] = replace(exercises[name], hints=own)
    return replace(unit, exercises=exercises)


def with_terms(unit: Unit, table: Table, key: str) -> Unit:
    """One lesson, with the instructor's marks and date."""
    exercises = unit.exercises
    dropped = table.get("drop", [])
    given = table.get("points")
    weights = given if isinstance(given, dict) else {}
    for part, names in (("drop", dropped), ("points", weights)):
        for name in names:
            require_exercise(name, unit, f"{key}.{part}")
    worth = unit.own_points | weights
    points = {name: worth[name] for name in exercises if name in worth and name not in dropped}
    require(points or not dropped, f"{key}.drop", "it leaves no exercise")
    if given is not None and not isinstance(given, dict):
        weights = {"": given}
        points = {name: given * own / sum(points.values()) for name, own in points.items()}
    for name, value in weights.items():
        is_sane = type(value) in (int, float) and 0 < value < 10**6
        require(is_sane, f"{key}.points.{name}".rstrip("."), "it must be a number above 0")
    return replace(unit, points=points, due=table.get("due"))


def require_notebooks(units: Mapping[int, Unit], extras: Collection[Path]) -> None:
    """Each lesson's notebook must be there, with a name of its own: a handout is one folder."""
    require(units, "lessons", "there are none. List one, as in [lessons.1]")
    for path in extras:
        require(path.is_file(), "extras", not_in_folder(path.name))
    names = [path.name.lower() for path in [*extras, *(unit.notebook for unit in units.values())]]
    for number, unit in units.items():
        key = f"lessons.{number}.notebook"
        name = unit.notebook.name
        require(unit.notebook.is_file(), key, not_in_folder(name))
        if unit.is_custom:
            require(names.count(name.lower()) == 1, key, f"another notebook is named {name}")
