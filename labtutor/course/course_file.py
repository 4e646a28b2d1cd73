"""An instructor's `course.toml`: their own lessons, and what differs in the kit's."""

import tomllib
from collections.abc import Collection
from dataclasses import replace
from datetime import date
from os import PathLike
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..files.read import read_text
from ..judging.subject import Subject
from .course import Course, Unit
from .folder import load_course
from .modules import exercises_in, with_imported

TOP = {
    "title": (str, "text in quotes"),
    "summary": (str, "text in quotes"),
    "kit": (bool, "true or false, with no quotes"),
    "lessons": (dict, "a table, such as [lessons.3]"),
}
LESSON = {
    "notebook": (str, "a file's name, in quotes"),
    "modules": (list, "a list of Python files"),
    "files": (list, "a list of files or folders"),
    "due": (date, "a date with no quotes, such as 2027-02-12 or 2027-02-12 17:00:00"),
    "drop": (list, "a list of exercises"),
    "points": (int | float | dict, "a number, or a table of a number for each exercise"),
}


def read_course(
    kit: Path | None, path: str | PathLike[str] | None, needed: Collection[int] | None = None
) -> Course:
    """The lessons in the folder `kit`, as the course file changes them.

    A student's folder may hold only some lessons, so only those that are `needed` must load.
    """
    if path is None:
        return load_course(kit) if kit else Course()
    path = Path(path)
    text = read_text(path)
    try:
        top = known_keys(tomllib.loads(text), TOP, "")
        course = load_course(kit) if kit and top.get("kit", True) else Course()
        units = dict(course.lessons)
        for name, table in top.get("lessons", {}).items():
            key = f"lessons.{name}"
            require(name.isdecimal(), key, "a lesson is known by a whole number, as in [lessons.3]")
            require(isinstance(table, dict), key, "it must be a table")
            own = known_keys(table, LESSON, f"{key}.")
            try:
                units[int(name)] = unit_of(course, int(name), own, path.resolve().parent)
            except ValueError:
                if needed is None or int(name) in needed:
                    raise
        if needed is None:
            require_notebooks(units, course.extras)
    except ValueError as error:
        raise InputError(f"{path}: {error}") from None
    texts = {key: top.get(key, "") for key in ("title", "summary")}
    return replace(course, lessons=dict(sorted(units.items())), file=path.resolve(), **texts)


def require(test: object, key: str, cause: str) -> None:
    if not test:
        raise ValueError(f"{key}: {cause}")


def known_keys(table: dict[str, Any], kinds: dict[str, Any], within: str) -> dict[str, Any]:
    for key, value in table.items():
        require(key in kinds, within + key, f"there is no such key. Try one of: {', '.join(kinds)}")
        require(isinstance(value, kinds[key][0]), within + key, f"it must be {kinds[key][1]}")
    return table


def require_notebooks(units: dict[int, Unit], extras: Collection[Path]) -> None:
    """Each lesson's notebook must be there, with a name of its own: a handout is one folder."""
    require(units, "lessons", "there are none. List one, as in [lessons.1]")
    names = [path.name.lower() for path in [*extras, *(unit.notebook for unit in units.values())]]
    for number, unit in units.items():
        key = f"lessons.{number}.notebook"
        name = unit.notebook.name
        require(unit.notebook.is_file(), key, f"there is no {name} in the course file's folder")
        if unit.is_custom:
            require(names.count(name.lower()) == 1, key, f"another notebook is named {name}")


def unit_of(course: Course, number: int, table: dict[str, Any], folder: Path) -> Unit:
    """One lesson: the instructor's notebook or else the kit's, with what the file adds."""
    key = f"lessons.{number}"
    if name := table.get("notebook"):
        require(name.endswith(".ipynb"), f"{key}.notebook", "its name must end in .ipynb")
        handed_out = folder / Path(name).name  # A handout has all its notebooks in one folder.
        is_moved = handed_out.exists() and not (folder / name).exists()
        unit = Unit(handed_out if is_moved else folder / name, {}, is_custom=True)
    else:
        known = f"the lessons are {', '.join(map(str, course.lessons))}. " if course.lessons else ""
        require(number in course.lessons, key, f"{known}A lesson of your own needs a notebook")
        unit = course.lessons[number]
    unit = with_modules(unit, table, key, folder, course.subject)
    return with_terms(with_files(unit, table, key, folder), table, key)


def with_modules(
    unit: Unit, table: dict[str, Any], key: str, folder: Path, subject: Subject
) -> Unit:
    """One lesson, with the instructor's exercises."""
    key = f"{key}.modules"
    exercises = dict(unit.exercises)
    for name in map(str, table.get("modules", [])):
        for each in exercises_in(folder, name, key, subject):
            require(each.name not in exercises, key, f"{each.name} is already an exercise")
            exercises[each.name] = each
    added = [name for name in exercises if name not in unit.exercises]
    return replace(unit, exercises=exercises, added=added)


def with_files(unit: Unit, table: dict[str, Any], key: str, folder: Path) -> Unit:
    """One lesson, with the files that are listed, and those that its code imports."""
    paths = [folder / str(name) for name in table.get("modules", [])]
    for name in table.get("files", []):
        path = (folder / str(name)).resolve()
        is_inside = path.exists() and folder in path.parents
        require(is_inside, f"{key}.files", f"there is no {name} in the course file's folder")
        paths.append(path)
    notebooks = [unit.notebook] if unit.is_custom else []
    found = with_imported([*notebooks, *paths], folder)
    names = [path.relative_to(folder).as_posix() for path in found if path not in notebooks]
    return replace(unit, files=names)


def with_terms(unit: Unit, table: dict[str, Any], key: str) -> Unit:
    """One lesson, with the instructor's marks and date."""
    exercises = unit.exercises
    dropped = table.get("drop", [])
    given = table.get("points")
    weights = given if isinstance(given, dict) else {}
    for part, names in (("drop", dropped), ("points", weights)):
        for name in names:
            cause = f"there is no exercise {name!r}. Try one of: {', '.join(exercises)}"
            require(name in list(exercises), f"{key}.{part}", cause)
    points = {name: weights.get(name, 1) for name in exercises if name not in dropped}
    require(points or not dropped, f"{key}.drop", "it leaves no exercise")
    if given is not None and not isinstance(given, dict):
        weights = {"": given}
        points = {name: given / len(points) for name in points}
    for name, value in weights.items():
        is_sane = type(value) in (int, float) and 0 < value < 10**6
        require(is_sane, f"{key}.points.{name}".rstrip("."), "it must be a number above 0")
    return replace(unit, points=points, due=table.get("due"))
