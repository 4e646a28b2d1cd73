"""What each release promised still holds. tools/pin.py made the fixtures, with that release."""

import csv
import inspect
import json
import pkgutil
import re

import nbformat
import pytest
from kit import ROOT, execute, text_of, wordsearch

from wordsearch_lib import make_puzzle

RELEASES = sorted((ROOT / "tests" / "released").iterdir())


def promised(kind):
    return [json.loads((folder / "promises.json").read_bytes())[kind] for folder in RELEASES]


@pytest.mark.parametrize(
    ("name", "old"), [item for names in promised("signatures") for item in names.items()]
)
def test_a_released_call_still_fits(name, old):
    thing = pkgutil.resolve_name(name)
    if old is None:
        return
    now = inspect.signature(thing).parameters.values()
    new = [[p.name, p.kind.name, repr(p.default)] for p in now]
    by_position = [each for each in old if "POSITIONAL" in each[1]]
    assert new[: len(by_position)] == by_position and all(each in new for each in old)
    added = [p for p, each in zip(now, new, strict=True) if each not in old]
    assert all(p.default is not p.empty for p in added)


@pytest.mark.parametrize(
    ("command", "flags"), [item for flags in promised("flags") for item in flags.items()]
)
def test_a_released_flag_is_still_there(command, flags):
    usage = wordsearch(command, "--help").stdout.decode()
    assert set(flags) <= set(re.findall(r"--[a-z-]+", usage))


@pytest.mark.parametrize("made", [each for puzzles in promised("puzzles") for each in puzzles])
def test_a_seed_gives_the_same_puzzle(made):
    assert list(make_puzzle(**made["request"]).grid.rows) == made["rows"]


@pytest.mark.parametrize(
    "path",
    [path for folder in RELEASES for path in sorted(folder.glob("*/*.ipynb"))],
    ids=lambda path: "/".join(path.parts[-3:]),
)
def test_an_old_notebook_runs_and_its_checks_say_the_same(path, tmp_path):
    notebook = execute(nbformat.read(path, 4), tmp_path)  # An error in any cell raises.
    verdict = "Passed" if path.parent.name == "worked" else "Not tried yet"
    for cell in notebook.cells:
        if cell.source.startswith("lesson.check("):
            assert text_of(cell).startswith("Not yet" if "buggy" in cell.source else verdict)


@pytest.mark.parametrize("folder", RELEASES, ids=lambda folder: folder.name)
def test_old_notebooks_get_the_same_marks_in_the_same_columns(folder, tmp_path):
    def table(path):
        return list(csv.reader(path.read_text(encoding="utf-8-sig").splitlines()))

    for edition in "learner", "worked":
        for path in (folder / edition).iterdir():
            (tmp_path / "in" / edition).mkdir(parents=True, exist_ok=True)
            (tmp_path / "in" / edition / path.name).write_bytes(path.read_bytes())
    assert wordsearch("grade", tmp_path / "in", "--csv", tmp_path / "marks.csv").returncode == 0
    old = table(folder / "marks.csv")
    assert [row[: len(old[0])] for row in table(tmp_path / "marks.csv")] == old
