"""From a cold link to the first picture: lesson 0, beside a bare JupyterLite with one figure.

python benchmarks/first_picture.py PYODIDE [ROUNDS]
"""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import nbformat
import psutil

from labtutor.site.lite import KERNEL, extension_folder
from labtutor.site.pyodide import copy_pyodide
from labtutor.site.wheels import repack

ROOT = Path(__file__).resolve().parent.parent
sys.path += [str(ROOT), str(ROOT / "tests"), str(ROOT / "tests" / "site")]
from site_lab import QuietHandler, browser, build, serve  # noqa: E402

NOTEBOOK = "00_start_here.ipynb"
FIGURE = "import matplotlib.pyplot as plt\nplt.plot([1, 2, 3]);"
HAS_KERNEL = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
RUN_FIRST_CELL = """() => {
    const notebook = jupyterapp.shell.currentWidget.content;
    notebook.activeCellIndex = notebook.widgets.findIndex(cell => cell.model.type == 'code');
    notebook.activeCell.model.clearExecution();  // The stored picture must not count.
    jupyterapp.commands.execute('notebook:run-cell');
}"""
HAS_PICTURE = """[...document.querySelectorAll('.jp-OutputArea img')].some(i => i.naturalWidth)"""


@dataclass(frozen=True)
class Visit:
    seconds: float
    processor_seconds: float  # of the browser, which a busy machine changes less
    megabytes: float


def bare_site(folder: Path, pyodide: Path) -> Path:
    """JupyterLite as it comes, with the same Pyodide, and the one wheel that its kernel lacks."""
    copy_pyodide(pyodide, folder / "static" / "pyodide")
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


def processor_seconds() -> float:
    """What the browser's processes have used."""
    times = [child.cpu_times() for child in psutil.Process().children(recursive=True)]
    return sum(each.user + each.system for each in times)


def visit(site: Path) -> Visit:
    """Open the link in a new profile, and run the first cell as soon as that can be done."""
    sizes: list[int] = []

    class Counting(QuietHandler):
        def send_header(self, name: str, value: str) -> None:
            if name == "Content-Length":
                sizes.append(int(value))
            super().send_header(name, value)

    with (
        serve(site, Counting) as address,
        tempfile.TemporaryDirectory() as profile,
        browser(profile) as page,
    ):
        used = processor_seconds()
        start = time.perf_counter()
        page.goto(f"{address}lab/index.html?path={NOTEBOOK}")
        page.wait_for_function(HAS_KERNEL, polling=100)
        page.evaluate(RUN_FIRST_CELL)
        page.wait_for_function(f"!{HAS_PICTURE}", polling=100)
        page.wait_for_function(HAS_PICTURE, polling=100)
        return Visit(time.perf_counter() - start, processor_seconds() - used, sum(sizes) / 1e6)


def main(pyodide: Path, rounds: int) -> None:
    with tempfile.TemporaryDirectory() as name:
        sites = {
            "bare": bare_site(Path(name, "bare"), pyodide),
            "kit": build(Path(name, "kit"), "--pyodide", pyodide),
        }
        visits: dict[str, list[Visit]] = {label: [] for label in sites}
        for _ in range(rounds):
            for label, site in sites.items():
                visits[label].append(visit(site))
                print(label, visits[label][-1], flush=True)
    for measure in "seconds", "processor_seconds", "megabytes":
        bare, kit = (statistics.median(vars(v)[measure] for v in own) for own in visits.values())
        print(f"{measure}: bare {bare:.1f}, kit {kit:.1f}, ratio {kit / bare:.2f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), int(sys.argv[2]) if sys.argv[2:] else 5)
