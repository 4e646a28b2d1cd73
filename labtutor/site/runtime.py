"""A site's Python: Pyodide, the wheels that it lacks, and the scripts in python/ that start it."""

import json
import shutil
from pathlib import Path

from ..course.course import Course
from ..distribution import Kit
from ..judging.subject import Subject
from . import pyodide
from .lite import KERNEL, extension_folder
from .wheels import described, is_installed, is_pure, pack, repack, with_requirements

SCRIPTS = Path(__file__).resolve().with_name("python")
BUNDLED = ("chardet", "comm", "ipywidgets")  # what the kit imports and Pyodide lacks
UNSURE = (
    "Warning: {0} is not installed here, so the site has it only if Pyodide does. "
    "If it is a pure Python package, install it and build again."
)
# The modules whose wheels are unpacked before the kernel starts. Any other comes later.
FIRST = (
    *("IPython", "traitlets", "pygments", "decorator", "wcwidth", "matplotlib_inline"),
    *("stack_data", "asttokens", "executing", "pure_eval", "pyodide_kernel", "ipykernel", "comm"),
    *("ipywidgets", "jinja2", "markupsafe", "labtutor"),
)


def add_python(site: Path, course: Course, kit: Kit, own_pyodide: Path | None) -> list[str]:
    """Gives a warning for each of the course's packages that the site may lack."""
    asked = with_requirements(course.packages)
    pure = [name for name in asked if is_pure(name) and name not in pyodide.PACKAGES]
    packages = [*pyodide.PACKAGES, *(name for name in asked if name not in pure)]
    if own_pyodide:
        pyodide.copy_pyodide(own_pyodide, site / "pyodide", packages)
    folder = site / "wheels"
    wheels = [repack(name, folder) for name in dict.fromkeys([*BUNDLED, *pure])]
    wheels.append(pack(kit.project, kit.sources, folder))
    kernel = extension_folder(KERNEL) / "static"
    for name in "pyodide_kernel", "ipykernel", "piplite":
        wheels += (Path(shutil.copy(each, folder)) for each in kernel.glob(f"pypi/{name}-*.whl"))
    # A subject that is among the course's own files cannot be reached until the kernel has started.
    is_installed_subject = course.subject.module.partition(".")[0] in kit.sources
    lessons = course.subject.module if is_installed_subject else Subject.module
    settings = {
        "pyodide": "pyodide/" if own_pyodide else pyodide.ADDRESS,
        "interpreter": pyodide.INTERPRETER,
        "packages": packages,
        "wheels": [described(wheel, site) for wheel in wheels],
        "first": FIRST,
        "modules": [lessons, "ipywidgets"],
    }
    (site / "python.json").write_text(json.dumps(settings), encoding="utf-8")
    shutil.copytree(SCRIPTS, site / "python", ignore=shutil.ignore_patterns("__pycache__"))
    (theirs,) = kernel.glob("comlink.worker.*.js")
    text = f'import "./start.js";\nimport "../extensions/{KERNEL}/static/{theirs.name}";\n'
    (site / "python" / "worker.js").write_bytes(text.encode())
    return [UNSURE.format(name) for name in asked if not (own_pyodide or is_installed(name))]
