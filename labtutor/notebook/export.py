"""Write a learner's program beside their notebook, or say what stands in the way."""

import ast
import hashlib
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..course.course import Unit
from ..errors import InputError
from ..explaining.crashes.causes import explain
from ..files.save import add_file, kept_names, replace_file
from ..judging.exercise import Exercise
from ..judging.trial import attempt
from ..observing.bookmark import bookmark
from ..observing.cases import Function
from ..running.bindings import names_made
from ..running.errors import not_tried
from ..running.guard import run
from .result import Note, Offer, Refusal
from .script import Obstacle, Script

STAMP_START = "# Exported from "
STAMP = STAMP_START + "{}. The kit asks before it replaces your edits. ({})\n"
STAMPED = re.compile(STAMP_START.encode() + rb"(.+?)\. The kit")  # in every release
EDITED = (
    "Not exported: {} has been edited, and differs from this notebook. You can export again, and "
    "keep a copy of it."
)
BY_CALL = "Press the button, or run lesson.export(main, keep_copy=True)."
UP_TO_DATE = (
    "{} has your edits, and all your latest code. It is left as it is.\nTo write it afresh, and "
    "keep a copy, run lesson.export(main, keep_copy=True)."
)
KEPT = "Your edited script is kept as {}. Copy what you added, such as your name, from there."
BEHIND = "{} does not hold your latest {}. To update it, run lesson.export(main) again.\n\n"
FROM_THE_KIT = "Not exported: {} is part of the kit, and a script has to run without the kit."
UNMADE = "Not exported: a script cannot make {} as this notebook did."
USE_YOUR_OWN = "Do that part with your own code, or with the lesson's functions."
MAKE_IT_PLAINLY = "Give it its value with a plain = in one cell, above the function that uses it."
THEN = "Then run that cell, and this one again."
DIFFERS = (
    "Not exported: as a script, main does not do what it does here. It may use a variable that "
    "several cells have changed. Make each such variable in one cell, above the function."
)
COMPARED = 5  # cases on which the script must do as the notebook does


def export(unit: Unit, main: Function, keep_copy: bool = False) -> Note:
    """Write the program beside the notebook, and say what was done."""
    exercise = unit.exercises["main"]
    script = Script(unit, main)
    if not script.main:
        raise InputError("export needs a function that is written in a cell. Run its cell again.")
    if reason := why_not_ready(exercise, main):
        return reason
    if script.obstacles:
        return refusal(script.obstacles[0], unit)
    if not behaves_alike(exercise, main, script):
        return Refusal(DIFFERS)
    path = Path(unit.script.file)
    said = [f"Wrote {path}, beside this notebook."]
    ending = unit.script.ending
    eager = unit.script.eager
    if eager and not takes_one_at_a_time(exercise, main, eager["kind"]):
        ending = ending.replace(*eager["edit"])
        said.append(eager["says"])
    text = script.text(ending)
    if path.exists() and is_edited(text_of(path)):
        if keep_copy:
            copy = next(each for each in kept_names(path) if add_file(each, path.read_bytes()))
            said.append(KEPT.format(copy))
        elif lacking(text, text_of(path)):
            return Offer.of(EDITED.format(path), BY_CALL, lambda: export(unit, main, True))
        else:
            return Note(UP_TO_DATE.format(path))
    replace_file(path, (STAMP.format(unit.notebook.stem, digest(text)) + text).encode())
    return Note("\n".join(said))


def why_not_ready(exercise: Exercise, main: Function) -> Note | None:
    """What to say if `main` lacks a part, so that its script could not work either."""
    with bookmark(main):
        first = attempt(exercise, main, exercise.cases_for(0)[0]).run
    if isinstance(first.error, NotImplementedError):
        return Note(not_tried(first))
    if isinstance(first.error, NameError):
        return Refusal(f"Not exported. {explain(first)}")
    return None


def refusal(obstacle: Obstacle, unit: Unit) -> Refusal:
    """The line that cannot be exported, and what to write instead."""
    name = obstacle.name
    cause = (FROM_THE_KIT if obstacle.is_from_kit else UNMADE).format(name)
    instead = USE_YOUR_OWN if obstacle.is_from_kit else MAKE_IT_PLAINLY
    advice = unit.script.instead.get(name, instead)
    where = f"{cause}\nLook at line {obstacle.line}, in {obstacle.user.name}:"
    listing = obstacle.user.near(obstacle.line, 2)
    return Refusal.at(where, listing, obstacle.line, f"{advice.strip()}\n{THEN}")


def behaves_alike(exercise: Exercise, main: Function, script: Script) -> bool:
    """Whether the script's main passes the first few cases that the notebook's passes."""
    names: dict[str, Any] = {"__name__": "script"}
    with suppress(SyntaxError):
        if not run(exec, [compile(script.text(""), "<script>", "exec"), names]).error:
            with bookmark(main):
                cases = exercise.cases_for(0)[:COMPARED]
                passed = [case for case in cases if not attempt(exercise, main, case).fails]
            return not any(attempt(exercise, names[script.main], case).fails for case in passed)
    return False


def lacking(script: str, file: str) -> list[ast.stmt]:
    """The statements of a script that a file does not have as they are."""
    held = []
    with suppress(SyntaxError, ValueError):
        held = list(map(ast.dump, ast.parse(file).body))
    return [each for each in ast.parse(script).body if ast.dump(each) not in held]


def is_python(text: str) -> bool:
    with suppress(SyntaxError, ValueError):
        return bool(ast.parse(text))
    return False


def behind(unit: Unit, names: dict[str, Any]) -> str:
    """A warning, if the notebook's code has changed since its script was exported."""
    path = Path(unit.script.file)
    text = text_of(path)
    if not callable(names.get("main")) or STAMP_START not in text or "def main(" not in text:
        return ""
    latest = Script(unit, names["main"]).text("")
    if "raise NotImplementedError" in latest or not is_python(text):  # Running it will say why.
        return ""
    lost = lacking(latest, text)
    own = (each for each in lost if not isinstance(each, ast.Import | ast.ImportFrom))
    changed = sorted({name for each in own for name in names_made(each)})
    return BEHIND.format(path, ", ".join(changed)) if changed else ""


def text_of(script: Path) -> str:
    return script.read_text(encoding="utf-8-sig", errors="replace")


def takes_one_at_a_time(exercise: Exercise, main: Function, kind: str) -> bool:
    """Whether `main` does the same with values that are still being typed as with a list."""
    listed = [case for case in exercise.cases_for(0) if case.get(kind)][:2]
    typed = [case.having(**{kind: iter(case.get(kind))}) for case in listed]
    with bookmark(main):
        from_lists = [attempt(exercise, main, case).got for case in listed]
        return from_lists == [attempt(exercise, main, case).got for case in typed]


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:10]


def is_edited(text: str) -> bool:
    stamp, _, rest = text.partition("\n")
    return not stamp.startswith(STAMP_START) or not stamp.endswith(f"({digest(rest)})")
