"""From the link to the first picture and the first check, beside a bare JupyterLite's one figure.

python benchmarks/first_picture.py PYODIDE [ROUNDS] [MBIT/S]

Each round is a visit in a new browser profile, and then a return visit in the same one.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import nbformat

from labtutor.site.lite import KERNEL, extension_folder
from labtutor.site.pyodide import PACKAGES, copy_pyodide
from labtutor.site.wheels import repack

ROOT = Path(__file__).resolve().parent.parent
sys.path += [str(ROOT), str(ROOT / "tests"), str(ROOT / "tests" / "site")]
from site_lab import QuietHandler, browser, build, serve  # noqa: E402

NOTEBOOK = "00_start_here.ipynb"
FIGURE = "import matplotlib.pyplot as plt\nplt.plot([1, 2, 3]);"
HAS_KERNEL = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
RUN = """([start, source]) => {
    const notebook = jupyterapp.shell.currentWidget.content;
    const isWanted = ({model}) => model.type == 'code' && model.toJSON().source.startsWith(start);
    notebook.activeCellIndex = notebook.widgets.findIndex(isWanted);
    notebook.activeCell.model.clearExecution();  // A stored output must not count.
    if (source) notebook.activeCell.model.sharedModel.setSource(source);
    jupyterapp.commands.execute('notebook:run-cell');
}"""
HAS_PICTURE = """[...document.querySelectorAll('.jp-OutputArea img')].some(i => i.naturalWidth)"""
HAS_PASSED = """JSON.stringify(jupyterapp.shell.currentWidget.content.activeCell.model.toJSON())
    .includes('Passed: count_letters')"""
ANSWER = "def count_letters(rows, cols):\n    return rows * cols"
VISITS = ("cold", "return")
STAY = 5000  # milliseconds, before the browser is closed
AGE = 86_400  # seconds since the site was built
PIECE = 16_384  # bytes that a slow line carries at a time


@dataclass(frozen=True)
class Visit:
    picture: float  # seconds
    check: float  # For the bare site, which has none, this is its picture again.
    megabytes: float  # by the time of the picture


class Line:
    """Counts what is sent. If it has a speed, all its connections share that."""

    def __init__(self, megabits: float) -> None:
        self.seconds_a_byte = 8 / 1e6 / megabits if megabits else 0
        self.sent = 0
        self.turn = threading.Lock()

    def handler(self) -> type[QuietHandler]:
        line = self

        class Handler(QuietHandler):
            def copyfile(self, source, target):
                while piece := source.read(PIECE):
                    with line.turn:
                        line.sent += len(piece)
                        time.sleep(len(piece) * line.seconds_a_byte)
                    with suppress(ConnectionError):
                        target.write(piece)

        return Handler


def bare_site(folder: Path, pyodide: Path) -> Path:
    """JupyterLite as it comes, with the same Pyodide, and the one wheel that its kernel lacks."""
    copy_pyodide(pyodide, folder / "static" / "pyodide", [*PACKAGES, "jedi"])
    repack("comm", folder / "pypi")
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(FIGURE)])
    notebook.metadata.kernelspec = {"name": "python", "display_name": "Python"}
    (folder / "files").mkdir()
    nbformat.write(notebook, folder / "files" / NOTEBOOK)
    page = {"jupyter-config-data": {"exposeAppInBrowser": True}}
    (folder / "jupyter-lite.json").write_text(json.dumps(page), encoding="utf-8")
    options = {
        "ignore_sys_prefix": ["federated_extensions"],
        "federated_extensions": [str(extension_folder(KERNEL))],
    }
    config = json.dumps({"LiteBuildConfig": options})
    (folder / "jupyter_lite_config.json").write_text(config, encoding="utf-8")
    command = [sys.executable, "-m", "jupyterlite_core", "build"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return folder / "_output"


def visit(address: str, profile: str, line: Line, has_check: bool) -> Visit:
    """Open the link, and run each cell as soon as that can be done."""
    with browser(profile) as page:
        line.sent = 0
        start = time.perf_counter()
        page.goto(f"{address}lab/index.html?path={NOTEBOOK}")
        page.wait_for_function(HAS_KERNEL, polling=100)
        page.evaluate(RUN, ["", ""])
        page.wait_for_function(f"!{HAS_PICTURE}", polling=100)
        page.wait_for_function(HAS_PICTURE, polling=100)
        picture = time.perf_counter() - start
        sent = line.sent
        if has_check:
            page.evaluate(RUN, ["def count_letters", ANSWER])
            page.evaluate(RUN, ["lesson.check(count_letters)", ""])
            page.wait_for_function(HAS_PASSED, polling=100)
        check = time.perf_counter() - start
        page.wait_for_timeout(STAY)
        return Visit(picture, check, sent / 1e6)


def main(pyodide: Path, rounds: int = 5, megabits: float = 0) -> None:
    line = Line(megabits)
    visits: dict[tuple[str, str], list[Visit]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as name:
        sites = {
            "bare": bare_site(Path(name, "bare"), pyodide),
            "kit": build(Path(name, "kit"), "--pyodide", pyodide),
        }
        for path in Path(name).rglob("*"):  # A browser caches a file by its age.
            os.utime(path, (time.time() - AGE,) * 2)
        for _, (label, site) in product(range(rounds), sites.items()):
            with serve(site, line.handler()) as address, tempfile.TemporaryDirectory() as profile:
                for when in VISITS:
                    visits[when, label].append(visit(address, profile, line, label == "kit"))
                    print(label, when, visits[when, label][-1], flush=True)
    for when, measure in product(VISITS, ("picture", "check", "megabytes")):
        bare, kit = (statistics.median(vars(v)[measure] for v in visits[when, s]) for s in sites)
        ratio = f", ratio {kit / bare:.2f}" if bare else ""
        print(f"{when}, {measure}: bare {bare:.1f}, kit {kit:.1f}{ratio}")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), *map(int, sys.argv[2:]))
