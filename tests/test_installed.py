"""The kit as a new user gets it: installed into an empty environment, away from the checkout."""

import csv
import json
import os
import re
import subprocess
import sys
import venv
import zipfile

import nbformat
import pytest
from kit import NOTEBOOKS, ROOT, assert_every_check_passed, lesson_notebook, text_of
from lab import open_lab

from labtutor.site import lite
from labtutor.site.pyodide import VERSION

pytestmark = [pytest.mark.slow, pytest.mark.installed]
PIP_INSTALL = ["-m", "pip", "install", "--quiet", "--no-compile"]
RUN = """import sys, nbclient, nbformat
from jupyter_client import AsyncKernelManager, kernelspec
for name in sys.argv[1:]:
    own = AsyncKernelManager(kernel_spec_manager=kernelspec.KernelSpecManager(kernel_dirs=[]))
    client = nbclient.NotebookClient(nbformat.read(name, 4), own)
    notebook = client.execute(cleanup_kc=True)
    nbformat.write(notebook, name)
"""
HELP = """import wordsearch_lib, pathlib
home = pathlib.Path(wordsearch_lib.__file__).parent
print(lesson.hint("main"), lesson.solution("main"), len(words), home, (home / "py.typed").exists())
"""


def assert_builds_a_site(scripts, wheel, site):
    """It says what it lacks. Given that, it puts all of the kit in the site, with no checkout."""
    command = [scripts / "wordsearch", "site", site]
    done = subprocess.run(command, cwd=site.parent, capture_output=True)
    assert done.returncode == 1 and b"pip install" in done.stderr
    install = [scripts / "python", *PIP_INSTALL, f"{wheel}[site]"]
    subprocess.run(install, check=True)
    subprocess.run(command, cwd=site.parent, check=True)
    with zipfile.ZipFile(wheel) as real, zipfile.ZipFile(site / "wheels" / wheel.name) as packed:
        lacking = {*real.namelist()} - {*packed.namelist()}
    assert [name for name in lacking if ".dist-info/" not in name] == []


def assert_names_the_pinned_pyodide(site):
    settings = json.loads((site / "jupyter-lite.json").read_bytes())["jupyter-config-data"]
    address = json.loads((site / "python.json").read_bytes())["pyodide"]
    assert re.fullmatch(rf"https://[\w.]+/pyodide/v{VERSION}/full/", address)
    assert not (site / "pyodide").exists()
    assert {each["name"] for each in settings["federated_extensions"]} == {*lite.EXTENSIONS}


def test_a_fresh_install_runs_every_notebook_grades_one_and_builds_a_site(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    home = tmp_path / "l'année 1"
    venv.create(home / "env", with_pip=True)
    scripts = home / "env" / ("Scripts" if os.name == "nt" else "bin")

    def run(*command, cwd=home):
        subprocess.run(command, cwd=cwd, check=True)

    run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", ROOT)
    (wheel,) = home.glob("*.whl")
    run(scripts / "python", *PIP_INSTALL, wheel)
    run(scripts / "wordsearch", "lab", "first", "--no-open", "--worked")
    folder = (home / "first").rename(home / "mes leçons")
    lesson_4 = folder / NOTEBOOKS[4].name
    notebook = lesson_notebook(4, folder)
    notebook.cells.append(nbformat.v4.new_code_cell(HELP))
    nbformat.write(notebook, lesson_4)

    run(scripts / "python", "-c", RUN, *(path.name for path in NOTEBOOKS), cwd=folder)
    for path in NOTEBOOKS:
        assert_every_check_passed(nbformat.read(folder / path.name, 4))
    said = text_of(lesson_notebook(4, folder).cells[-1])
    assert "Hint 1 of 3" in said and "def main(" in said and said.endswith(" True\n")
    assert " 39879 " in said and "site-packages" in said

    run(scripts / "python", *PIP_INSTALL, f"{wheel}[grade]")
    run(scripts / "wordsearch", "grade", lesson_4, "--csv", "marks.csv", "--feedback", "pages")
    with (home / "marks.csv").open(encoding="utf-8-sig") as file:
        assert [row["score"] for row in csv.DictReader(file)] == ["6"]

    with open_lab(home, folder, command=[scripts / "wordsearch"]) as lab:
        lab.run_all("00_start_here.ipynb")
        lab.cell("explore(").locator("img.widget-image").wait_for()

    assert_builds_a_site(scripts, wheel, home / "public")
    assert_names_the_pinned_pyodide(home / "public")
