"""Load a course from its folder.

Lesson N is three files there: a notebook whose name starts with N, `lesson_N.py` and
`lesson_N.toml`. The folder is a package, whose `__init__.py` may set SUBJECT.
"""

import hashlib
import importlib
import importlib.util
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path
from types import ModuleType

from ..errors import InputError
from ..files.read import files_in
from ..judging.subject import Subject
from ..running.kit import add_to_kit
from .course import SECONDS, Course, Unit
from .material import Material


@cache
def load_course(folder: Path) -> Course:
    """The course in `folder`: a lesson for each numbered notebook."""
    folder = folder.resolve()
    package = package_in(folder)
    subject: Subject = getattr(package, "SUBJECT", Subject())
    add_to_kit([*subject.code, *files_in(folder, "lesson_*.py")])
    units = {}
    material = None
    for notebook in files_in(folder, "[0-9]*.ipynb"):
        number = int(notebook.name.split("_")[0])
        module = importlib.import_module(f"{package.__name__}.lesson_{number}")
        material = Material(notebook, folder / f"lesson_{number}.toml", material)
        units[number] = unit_of(notebook, module, material, subject)
    lessons = [unit.notebook for unit in units.values()]
    extras = [path for path in files_in(folder, "*.ipynb") if path not in lessons]
    return Course(folder, subject, units, extras)


def package_in(folder: Path) -> ModuleType:
    """The folder as a package, under a name that no other has."""
    name = f"course_{hashlib.sha256(bytes(folder)).hexdigest()[:8]}"
    start = folder / "__init__.py"
    spec = importlib.util.spec_from_file_location(name, start)
    if not start.is_file() or not spec or not spec.loader:
        raise InputError(f"{folder}: this is no course's folder, for it has no __init__.py")
    package = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(package)
    return package


def unit_of(notebook: Path, module: ModuleType, material: Material, subject: Subject) -> Unit:
    """One lesson, from its three files."""
    return Unit(
        notebook,
        {each.name: replace(each, subject=subject) for each in module.exercises(material)},
        questions=material.texts.get("questions", {}),
        answers=material.answers,
        script=material.texts.get("script", {}),
        program=getattr(module, "program", None),
        seconds=material.texts.get("seconds", SECONDS),
    )
