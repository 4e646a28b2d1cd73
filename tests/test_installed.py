"""The kit as a stranger gets it: installed into an empty environment, away from the checkout."""

import csv
import os
import shutil
import subprocess
import sys
import venv
import zipfile

import nbformat
import pytest
from kit import NOTEBOOKS, ROOT, lesson_notebook, text_of
from lab import open_lab

pytestmark = pytest.mark.slow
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
    install = [scripts / "python", "-m", "pip", "install", "--quiet", f"{wheel}[site]"]
    subprocess.run(install, check=True)
    subprocess.run(command, cwd=site.parent, check=True)
    with zipfile.ZipFile(wheel) as real, zipfile.ZipFile(site / "wheels" / wheel.name) as packed:
        lacking = {*real.namelist()} - {*packed.namelist()}
    assert [name for name in lacking if ".dist-info/" not in name] == []


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_a_fresh_install_opens_runs_and_grades_every_notebook(tmp_path, route):
    if route == "git" and not (shutil.which("git") and (ROOT / ".git").exists()):
        pytest.skip("this copy is not a git checkout")
    home = tmp_path / "l'année 1"
    venv.create(home / "env", with_pip=True)
    scripts = home / "env" / ("Scripts" if os.name == "nt" else "bin")

    def run(*command, cwd=home):
        subprocess.run(command, cwd=cwd, check=True)

    source = f"git+{ROOT.as_uri()}"
    if route == "wheel":
        run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", ROOT)
        (source,) = home.glob("*.whl")
    run(scripts / "python", "-m", "pip", "install", "--quiet", source)
    run(scripts / "wordsearch", "lab", "first", "--no-open", *["--worked"] * (route == "wheel"))
    folder = (home / "first").rename(home / "mes leçons")
    notebook = lesson_notebook(4, folder)
    notebook.cells.append(nbformat.v4.new_code_cell(HELP))
    nbformat.write(notebook, folder / NOTEBOOKS[4].name)
    run(scripts / "python", "-c", RUN, *(path.name for path in NOTEBOOKS), cwd=folder)
    said = text_of(lesson_notebook(4, folder).cells[-1])
    assert "Hint 1 of 3" in said and "def main(" in said and said.endswith(" True\n")
    assert " 39879 " in said and "site-packages" in said
    run(scripts / "wordsearch", "grade", folder, "--csv", "marks.csv", "--feedback", "pages")
    with (home / "marks.csv").open(encoding="utf-8-sig") as file:
        scores = [row["score"] for row in csv.DictReader(file) if row["lesson"]]
    assert scores == list("154566" if route == "wheel" else "000000")
    if route == "wheel":
        assert_builds_a_site(scripts, source, home / "public")
    with open_lab(home, folder, command=[scripts / "wordsearch"]) as lab:
        lab.run_all("00_start_here.ipynb")
        lab.cell("explore(").locator("img.widget-image").wait_for()
