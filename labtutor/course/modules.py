"""An instructor's Python files: running one, and finding the other files that it imports."""

import importlib
import importlib.util
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager, suppress
from pathlib import Path
from types import ModuleType

from .cells import UNREADABLE, read_code

IMPORT = re.compile(r"^[^\S\n]*(?:from (\w+)|(?:import|%run) ([\w., ]+))", re.M)
MODULE = re.compile(r"(?:^|,) *(\w+)")  # among those of one import, and not what it is called
LOADING = "labtutor_exercises"  # a module's name, which is no library's


def imported_names(code: str) -> set[str]:
    """The modules that some code would import, or run. It need not compile."""
    lines = ["".join(groups) for groups in IMPORT.findall(code)]
    return {module for line in lines for module in MODULE.findall(line)}


def with_imported(
    paths: list[Path], folder: Path, notebook: Path | None, shown: Callable[[str], str] = str
) -> list[str]:
    """These files, those in these folders, and those in `folder` that any of them imports, or that
    a notebook does in what is `shown` of its cells. Each is named by its path from `folder`."""
    with suppress(*UNREADABLE):
        if notebook:
            paths = [
                *paths,
                *imported_by("\n".join(map(shown, read_code(notebook))), notebook, folder),
            ]
    waiting = [Path(os.path.normpath(path)) for path in paths]
    for path in waiting:  # It grows as it is read.
        waiting += [each for each in led_to(path, folder) if each not in waiting]
    files = filter(Path.is_file, dict.fromkeys(waiting))
    return [path.relative_to(folder).as_posix() for path in files]


def led_to(path: Path, folder: Path) -> list[Path]:
    """What a folder holds, or what a Python file imports."""
    if path.is_dir():
        return [each for each in sorted(path.iterdir()) if not re.match(r"\.|__pyc", each.name)]
    if path.suffix != ".py" or not path.is_file():
        return []
    return imported_by(path.read_text(encoding="utf-8", errors="replace"), path, folder)


def imported_by(code: str, path: Path, folder: Path) -> list[Path]:
    """The files and packages that a file's code imports, from beside it or from `folder`."""
    homes = [home for home in (path.parent, folder) if home.is_relative_to(folder)]
    places = [home / name for name in sorted(imported_names(code)) for home in homes]
    packages = [place for place in places if any(place.glob("*.py"))]
    return [*packages, *filter(Path.is_file, (place.with_suffix(".py") for place in places))]


@contextmanager
def beside(module: Path, folder: Path) -> Iterator[None]:
    """Work in `folder`, and import from there only for a while: a student has files too."""
    homes = [str(module.parent), str(folder)]
    path = list(sys.path)
    known = set(sys.modules)
    writes_bytecode = sys.dont_write_bytecode
    sys.path[:0] = homes
    sys.dont_write_bytecode = True
    importlib.invalidate_caches()
    try:
        with chdir(folder):
            yield
    finally:
        sys.path[:] = path
        sys.dont_write_bytecode = writes_bytecode
        for name in sys.modules.keys() - known:
            top = name.partition(".")[0]
            is_near = any(Path(home, end).exists() for home in homes for end in (top, f"{top}.py"))
            if is_near or name == LOADING:
                del sys.modules[name]


@contextmanager
def loaded(folder: Path, name: str, key: str) -> Iterator[ModuleType]:
    """A module beside the course file. Any error in it, or in the block, is named as its own."""
    path = (folder / name).resolve()
    spec = importlib.util.spec_from_file_location(LOADING, path) if path.is_file() else None
    if not spec or not spec.loader or not path.is_relative_to(folder):
        raise ValueError(f"{key}: there is no Python file {name} in the course file's folder")
    try:
        with beside(path, folder):
            module = sys.modules[LOADING] = importlib.util.module_from_spec(spec)
            spec.loader.exec_module(module)
            yield module
    except Exception as error:
        raise ValueError(f"{key}: {name}: {type(error).__name__}: {error}") from None
