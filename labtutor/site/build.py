"""Build a course's site: a start page, over JupyterLite with the lessons and the kit."""

import json
import shutil
import tempfile
from collections.abc import Mapping
from html import escape
from pathlib import Path
from typing import Any

from ..course.course import Course
from ..distribution import Kit
from ..handout.editions import write_files
from ..handout.launch import TOUCH
from ..handout.start_page import opening_picture, site_page, words_for
from . import lite
from .place import earlier_files, place
from .runtime import add_python

HERE = Path(__file__).resolve().parent
FIRST_SCRIPTS = ("frame.js", "python/spare.js")  # before any of JupyterLite's
RUNS_ITSELF = "labtutor_run_on_opening"  # in a notebook's metadata
LAB_SCRIPTS = ("loading.js", "work.js")
PICTURE = "picture.png"
COURSE_VERSION = 1
# JupyterLite's own name for its store. With the site's path in it, it outlives a rebuild, and
# keeps two sites on one host apart.
STORAGE = "JupyterLite Storage - {path}"
MEGABYTE = 1_000_000


def write_site(
    folder: Path, course: Course, kit: Kit, files: Mapping[str, bytes], own_pyodide: Path | None
) -> str:
    """Build the site of an edition's `files` in `folder`, and say what was done."""
    lite.require()
    earlier_files(folder)  # to refuse a folder before the wait, and not after it
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name).resolve()
        extras = scratch / "extras"
        warnings = add_python(extras, course, kit, own_pyodide)
        draft = scratch / "site"
        write_files(scratch / "contents", course, dict(files))
        settings = lite.page_settings(words_for(course, kit).title)
        lite.build_lite(scratch / "lite", scratch / "contents", draft, settings)
        shutil.copytree(extras, draft, dirs_exist_ok=True)
        add_pages(draft, course, kit, files)
        size = place(draft, folder)
    return (
        f"{folder.resolve()}: built a site of {size / MEGABYTE:.0f} MB. "
        "To try it, run this there: python -m http.server --bind 127.0.0.1"
    ) + "".join(f"\n{each}" for each in warnings)


def add_pages(site: Path, course: Course, kit: Kit, files: Mapping[str, bytes]) -> None:
    """Add the start page, and the scripts that it and the lab run."""
    title = words_for(course, kit).title
    picture = opening_picture(course)
    if picture:
        (site / PICTURE).write_bytes(picture)
    (site / "index.html").write_bytes(site_page(course, kit, files, PICTURE if picture else ""))
    (site / "course.json").write_bytes(
        json.dumps(course_description(course, title, files)).encode()
    )
    (site / ".nojekyll").touch()  # Else GitHub Pages drops each file whose name starts with _.
    for name in *FIRST_SCRIPTS, *LAB_SCRIPTS:
        shutil.copyfile(HERE / name, site / name)
    shutil.copy(TOUCH, site)
    shutil.copytree(HERE / "work", site / "work")

    later = *LAB_SCRIPTS, TOUCH.name
    lab = site / "lab" / "index.html"
    scripts = "".join(f'<script defer src="../{name}"></script>' for name in later)
    page = lab.read_text(encoding="utf-8").replace("</head>", f"{scripts}</head>")
    first = "".join(f'<script src="../{name}"></script>' for name in FIRST_SCRIPTS)
    page = page.replace("<head>", f"<head>{first}")
    page = page.replace("<title>JupyterLite<", f"<title>{escape(title)}<")
    lab.write_bytes(page.encode())


def course_description(course: Course, title: str, files: Mapping[str, bytes]) -> dict[str, Any]:
    """What the site's scripts know of the course."""
    shipped = {path.name for path in course.notebooks if course.is_published(path)}
    notebooks = [path.name for path in course.notebooks if path.name in files]
    return {
        "version": COURSE_VERSION,
        "title": title,
        "storage": STORAGE,
        "extras": [name for name in files if name not in shipped],
        "notebooks": notebooks,
        "runOnOpening": [n for n in notebooks if json.loads(files[n])["metadata"].get(RUNS_ITSELF)],
    }
