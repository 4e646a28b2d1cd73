"""The keys of a course file, and a check that each holds what it should."""

import re
import tomllib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Any

Table = dict[str, Any]
PACKAGE = re.compile(r"[A-Za-z0-9]([\w.-]*[A-Za-z0-9])?", re.ASCII)


@dataclass(frozen=True)
class Value:
    """What a key may hold."""

    type: Any
    wanted: str  # the same, in words
    keys: Mapping[str, "Value"] = field(default_factory=dict)  # of a table with set keys
    required: Sequence[str] = ()
    each: "Value | None" = None  # of a list's items, or of a table's values


def table(*required: str, **keys: Value) -> Value:
    return Value(dict, "a table", keys, required)


def table_of(each: Value) -> Value:
    return Value(dict, "a table", each=each)


TEXT = Value(str, "text in quotes")
FILE = Value(str, "a file's name, in quotes")
WHOLE = Value(int, "a whole number")
TEXTS = Value(list, "a list of texts in quotes", each=TEXT)
EDIT = Value(list, 'an edit, such as ["old text", "new text"]', each=TEXT)
MISTAKE = table(
    says=TEXT,
    why=TEXT,
    line=TEXT,
    like=Value(list, "a list of edits", each=EDIT),
    convention=EDIT,
    min_cases=WHOLE,
)
SCRIPT = table(
    "file",
    file=FILE,
    ending=TEXT,
    instead=table_of(TEXT),
    eager=table("kind", "edit", "says", kind=TEXT, edit=EDIT, says=TEXT),
)
LESSON = table(
    notebook=FILE,
    modules=Value(list, "a list of Python files", each=FILE),
    files=Value(list, "a list of files or folders", each=FILE),
    due=Value(date, "a date with no quotes, such as 2027-02-12 or 2027-02-12 17:00:00"),
    drop=Value(list, "a list of exercises"),
    points=Value(int | float | dict, "a number, or a table of a number for each exercise"),
    builds_on=WHOLE,
    seconds=WHOLE,
    include=FILE,
    recording=FILE,
    hints=table_of(TEXTS),
    questions=table_of(table("question", "choices", question=TEXT, choices=table_of(TEXT))),
    mistakes=table_of(MISTAKE),
    script=SCRIPT,
)
COURSE = table(
    title=TEXT,
    summary=TEXT,
    kit=Value(bool, "true or false, with no quotes"),
    subject=Value(str, "a module's name, in quotes"),
    packages=Value(list, 'a list of packages, such as ["pandas"]', each=TEXT),
    extras=Value(list, "a list of notebooks", each=FILE),
    lessons=Value(dict, "a table, such as [lessons.3]", each=LESSON),
)


def require(test: object, key: str, cause: str) -> None:
    if not test:
        raise ValueError(f"{key}: {cause}")


def checked(found: Any, value: Value, key: str = "") -> Any:
    """`found`, unless it or anything in it is not what its key may hold."""
    require(isinstance(found, value.type), key, f"it must be {value.wanted}")
    for name in value.required:
        require(name in found, key, f"it needs the key {name}")
    if isinstance(found, list) and value.each:
        require(value is not EDIT or len(found) % 2 == 0, key, f"it must be {value.wanted}")
        for item in found:
            checked(item, value.each, key)
    elif value.keys or value.each:
        for name, item in found.items():
            inner = f"{key}.{name}".removeprefix(".")
            wanted = value.keys.get(name, value.each)
            if not wanted:
                raise ValueError(
                    f"{inner}: there is no such key. Try one of: {', '.join(value.keys)}"
                )
            checked(item, wanted, inner)
    return found


def read_settings(text: str) -> Table:
    """All of a course file."""
    settings: Table = checked(tomllib.loads(text), COURSE)
    for name in settings.get("packages", []):
        require(PACKAGE.fullmatch(name), "packages", f"{name!r} is not a package's name")
    for name in settings.get("lessons", {}):
        cause = "a lesson is known by a whole number, as in [lessons.3]"
        require(name.isdecimal(), f"lessons.{name}", cause)
    return settings


def with_included(lesson: Table, key: str, folder: Path, read: Callable[[Path], str]) -> Table:
    """A lesson's keys, with those of the file that it includes."""
    if name := lesson.get("include"):
        require((folder / name).is_file(), f"{key}.include", not_in_folder(name))
        try:
            more = checked(tomllib.loads(read(folder / name)), LESSON)
        except ValueError as error:
            raise ValueError(f"{key}.include: {name}: {error}") from None
        for twice in more.keys() & lesson.keys():
            raise ValueError(f"{key}.{twice}: {name} has it too. Keep one of the two")
        lesson = lesson | more
    for name, asked in lesson.get("questions", {}).items():
        is_answered = any(re.match(r"Yes\b", reply) for reply in asked["choices"].values())
        require(
            is_answered, f"{key}.questions.{name}", 'the reply to the right choice starts "Yes"'
        )
    for name, mistake in lesson.get("mistakes", {}).items():
        try:
            re.compile(mistake.get("line", ""))
        except re.error as error:
            raise ValueError(f"{key}.mistakes.{name}.line: it is no pattern: {error}") from None
    return lesson


def not_in_folder(name: object) -> str:
    return f"there is no {name} in the course file's folder"
