"""By default, nothing that students get holds an instructor's answer, and their checks still work."""

import base64
import json
import re
import shutil
from pathlib import Path

import nbformat
import pytest
from kit import ROOT
from programs import learner
from submitted import bare, save

from labtutor.lessons import Lesson
from wordsearch_lib import cli

MODULE = """
import re
from collections import namedtuple
from dataclasses import dataclass

import numpy as np
from helpers import hidden_step

from labtutor.lessons import Exercise, Mistake, Rule, count_work

Pair = namedtuple("Pair", "a b")


@dataclass
class Point:
    x: int

    def doubled(self):
        return self.x * TWO


TWO = 2


def apply_all(f, xs):
    return [hidden_step(f(x)) for x in xs]  # secret_comment


def far(point, pair, array):
    secret_name = point.doubled() + pair.b
    return array * secret_name


def is_in(x, xs):
    return any(x == secret_item for secret_item in xs)


def skips_one(f, xs):
    return [hidden_step(f(secret_wrong)) for secret_wrong in xs[1:]]


def times(n):
    return lambda x: x * n


def has(pattern):
    return lambda trial: re.search(pattern, str(trial.got))


EXERCISES = [
    Exercise(
        apply_all,
        lambda rng: [(f, rng.sample(range(50), 9)) for f in (abs, times(3), lambda x: -x, lambda x: x + TWO)],
        ["A hint."],
        [Mistake("skips one", "It skips one.", like=skips_one), Mistake("none", "None is in it.", when=has("None"))],
    ),
    Exercise(far, [(Point(1), Pair(1, 2), np.arange(3) / 3)]),
    Exercise(is_in, [(1, [1, 2, 3, 4]), (9, [1])], rules=[Rule("reads on", "Stop.", measure=count_work, times=1)]),
]
"""


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save(
        Path("c/course.toml"), b"kit = false\n[lessons.1]\nnotebook = 'n.ipynb'\nmodules = ['m.py']"
    )
    save(Path("c/m.py"), MODULE.encode())
    save(Path("c/helpers.py"), b"def hidden_step(secret_value):\n    return secret_value + 1")
    save(Path("c/n.ipynb"), bare())


def handout(*options, course="c/course.toml"):
    return cli.main(["handout", "out", "--course", course, *options])


def all_that_is_in(folder):
    """Every file's text, with all that is encoded in it."""
    text = "".join(path.read_text("utf-8") for path in Path(folder).rglob("*") if path.is_file())
    return text + "".join(
        str(base64.b64decode(code)) for code in re.findall('"code":"(.*?)"', text)
    )


def checked(source):
    name = re.findall(r"def (\w+)", source)[-1]
    return Lesson(1).check(learner(0, source)[name])


def test_the_checks_work_from_what_the_answers_did(monkeypatch):
    assert handout() == 0 and not re.search("secret|hidden_step", all_that_is_in("out"))
    shutil.rmtree("c")
    monkeypatch.chdir("out")
    loop = "def apply_all(f, xs):\n    out = []\n    for x in xs:\n        out.append(f(x) + 1)\n    return out"
    assert checked(loop)
    wrong = checked(loop.replace("in xs", "in xs[1:]"))
    assert (wrong.mistake, wrong.line) == ("skips one", 3)
    assert "Step" in repr(wrong.watch())
    assert checked(loop.replace("f(x) + 1", "None")).mistake == "none"
    assert checked("def far(p, q, a):\n    return a * p.doubled() + a * q.b")
    assert checked("def is_in(x, xs):\n    return x in xs")
    assert checked("def is_in(x, xs):\n    return x in xs[1:]").call == "is_in(1, [1, 3, 4])"
    assert checked("def is_in(x, xs):\n    return xs.count(x) > 0").mistake == "reads on"
    assert "A hint." in Lesson(1).hint("apply_all") and "no solutions" in Lesson(1).solution("far")


def test_solutions_are_given_when_asked_for(monkeypatch):
    assert handout("--solutions") == 0 and "secret_value" in all_that_is_in("out")
    monkeypatch.chdir("out")
    assert "secret_name" in Lesson(1).solution("far")


@pytest.mark.parametrize(
    ("name", "old", "new", "said"),
    [
        ("course.toml", "modules", "files = ['m.py']\nmodules", "m.py holds an answer"),
        ("n.ipynb", '"cells": []', None, "m.py holds an answer"),
        (
            "m.py",
            'has("None")',
            "lambda t: t.got == apply_all(*t.case.values)",
            "it uses apply_all",
        ),
        ("m.py", 'has("None")', "lambda t: hidden_step(1)", "it uses hidden_step"),
    ],
)
def test_what_would_give_an_answer_away_is_refused(name, old, new, said, capsys):
    text = Path("c", name).read_text(encoding="utf-8")
    changed = text.replace(old, new) if new else nbformat.writes(bare("from m import TWO"))
    save(Path("c", name), changed.encode())
    assert handout() == 1 and said in capsys.readouterr().err and not Path("out").exists()


def test_the_example_holds_no_line_of_its_answers_or_their_edits():
    assert handout("--gradescope", course=str(ROOT / "examples/lists/course.toml")) == 0
    text = all_that_is_in("out")
    assert not re.search(r"total \+ value|\* 5 / 9\)|>= limit|kept\.append", text)
    assert Path("out-autograder.zip").exists() and not list(Path("out").glob("*.zip"))


def test_a_damaged_or_newer_recording_is_named(monkeypatch):
    assert handout() == 0
    monkeypatch.chdir("out")
    for text, said in [("{", "Get it again"), (json.dumps({"version": 2}), "newer version")]:
        Path("lesson-1.checks.json").write_text(text, encoding="utf-8")
        with pytest.raises(ValueError, match=f"lesson-1.checks.json: .*{said}"):
            Lesson(1)
