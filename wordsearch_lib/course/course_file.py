"""An instructor's `course.toml`: a title, and what differs from the kit's lessons."""

import importlib.util
import tomllib
from dataclasses import replace
from datetime import date
from os import PathLike
from pathlib import Path
from typing import Any

from ..checker.exercise import Exercise
from ..files.text import opened
from ..grid import PuzzleError
from ..running.guard import Stop, run
from .material import Course, Unit, shipped_course

TOP = {"title": (str, "text in quotes"), "lessons": (dict, "a table, such as [lessons.3]")}
LESSON = {
    "due": (date, "a date with no quotes, such as 2027-02-12 or 2027-02-12 17:00:00"),
    "drop": (list, "a list of exercises"),
    "points": (int | float | dict, "a number, or a table of a number for each exercise"),
    "modules": (list, "a list of Python files"),
}


def read_course(path: str | PathLike[str] | None, only: int | None = None) -> Course:
    """The kit's course, as the file changes it. A notebook needs `only` its own lesson."""
    course = shipped_course()
    if path is None:
        return course
    with opened(path := Path(path), str(path)) as lines:
        text = "\n".join(line for _, line in lines)
    try:
        top, units = known_keys(tomllib.loads(text), TOP, ""), dict(course.lessons)
        for number, table in top.get("lessons", {}).items():
            key = f"lessons.{number}"
            require(number in map(str, units), key, f"the lessons are {', '.join(map(str, units))}")
            require(isinstance(table, dict), key, "it must be a table")
            own = known_keys(table, LESSON, f"{key}.")
            if only in (None, int(number)):
                units[int(number)] = changed(units[int(number)], own, key, path.parent)
    except ValueError as error:
        raise PuzzleError(f"{path}: {error}") from None
    return Course(units, top.get("title", ""), path.resolve())


def require(test: object, key: str, cause: str) -> None:
    if not test:
        raise ValueError(f"{key}: {cause}")


def known_keys(table: dict[str, Any], kinds: dict[str, Any], within: str) -> dict[str, Any]:
    for key, value in table.items():
        require(key in kinds, within + key, f"there is no such key. Try one of: {', '.join(kinds)}")
        require(isinstance(value, kinds[key][0]), within + key, f"it must be {kinds[key][1]}")
    return table


def changed(unit: Unit, table: dict[str, Any], key: str, folder: Path) -> Unit:
    """One lesson, with the instructor's exercises, marks and date."""
    modules, exercises = [str(name) for name in table.get("modules", [])], dict(unit.exercises)
    for each in (e for name in modules for e in exercises_in(folder, name, f"{key}.modules")):
        require(each.name not in exercises, f"{key}.modules", f"{each.name} is already an exercise")
        exercises[each.name] = each
    dropped, given = table.get("drop", []), table.get("points")
    weights = given if isinstance(given, dict) else {}
    for part, names in (("drop", dropped), ("points", weights)):
        for name in names:
            cause = f"there is no exercise {name!r}. Try one of: {', '.join(exercises)}"
            require(name in list(exercises), f"{key}.{part}", cause)
    points = {name: weights.get(name, 1) for name in exercises if name not in dropped}
    require(points, f"{key}.drop", "it leaves no exercise")
    if given is not None and not isinstance(given, dict):
        weights = {"": given}
        points = {name: given / len(points) for name in points}
    for name, value in weights.items():
        is_sane = type(value) in (int, float) and 0 < value < 10**6
        require(is_sane, f"{key}.points.{name}".rstrip("."), "it must be a number above 0")
    added, due = list(exercises)[len(unit.exercises) :], table.get("due")
    return replace(unit, exercises=exercises, points=points, due=due, modules=modules, added=added)


def exercises_in(folder: Path, name: str, key: str) -> list[Exercise]:
    """The list EXERCISES in a module beside the course file."""
    path = (folder / name).resolve()
    spec = importlib.util.spec_from_file_location(path.stem, path) if path.is_file() else None
    if not spec or not spec.loader or not path.is_relative_to(folder.resolve()):
        raise ValueError(f"{key}: there is no Python file {name} in the course file's folder")
    module = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
        found = list(module.EXERCISES)
        for each in found:
            try_out(each)
    except Exception as error:
        raise ValueError(f"{key}: {name}: {type(error).__name__}: {error}") from None
    return found


def try_out(exercise: Exercise) -> None:
    """Refuse an exercise whose own faults would be charged to the students."""
    if not isinstance(exercise, Exercise) or not exercise.name.isidentifier():
        raise TypeError("EXERCISES must be a list of Exercise, each with a def")
    errors = [run(exercise.answer, case.fresh()).error for case in exercise._cases(0)]
    if not errors:
        raise ValueError(f"{exercise.name} has no cases")
    for error in errors:
        if all(errors) or isinstance(error, NameError | AttributeError | Stop):
            raise ValueError(f"the answer {exercise.name} fails on its own cases, with {error!r}")
