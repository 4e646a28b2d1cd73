"""Pyodide, which is Python for the browser: where it comes from, and what the lab needs of it."""

import json
import shutil
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from ..errors import InputError

VERSION = "314.0.3"
ADDRESS = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"
PYTHON = "3.14"  # The kernel works with no other.
ENTRY = "pyodide.mjs"
INTERPRETER = (ENTRY, "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
LOCK = "pyodide-lock.json"
# What the kernel and the kit import.
PACKAGES = ("ipython", "jinja2", "micropip", "matplotlib", "tqdm")
ADVICE = f"Unpack the full release of Pyodide {VERSION}, and name the folder that holds {LOCK}."


def needed_packages(packages: Mapping[str, Any], names: Iterable[str]) -> dict[str, Any]:
    """The entries of a lock for these names, and for all that those depend on."""
    needed = {}
    waiting = list(names)
    while waiting:
        name = waiting.pop().lower().replace("_", "-")
        if name not in needed:
            needed[name] = packages[name]
            waiting += packages[name]["depends"]
    return needed


def copy_pyodide(source: Path, target: Path, names: Iterable[str] = PACKAGES) -> None:
    """Copy what the lab needs of a Pyodide, with a lock that names no more than that."""
    try:
        lock = json.loads((source / LOCK).read_bytes())
        python = str(lock["info"]["python"])
        lock["packages"] = needed_packages(lock["packages"], names)
        wheels = [entry["file_name"] for entry in lock["packages"].values()]
    except KeyError as lacking:
        raise InputError(
            f"{source} is not a whole Pyodide, or has no {lacking}. {ADVICE}"
        ) from None
    except (OSError, ValueError, TypeError):
        raise InputError(f"{source} is not a whole Pyodide. {ADVICE}") from None
    if not python.startswith(f"{PYTHON}."):
        raise InputError(f"{source} has Python {python}, but the site needs {PYTHON}. {ADVICE}")
    target.mkdir(parents=True)
    for name in [*INTERPRETER, *wheels]:
        if Path(name).name != name or not (source / name).is_file():
            raise InputError(f"{source} lacks {name}. {ADVICE}")
        shutil.copyfile(source / name, target / name)
    (target / LOCK).write_text(json.dumps(lock), encoding="utf-8")
