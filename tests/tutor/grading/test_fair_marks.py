"""No mark is forged or lucky, and none is lost to the grader. The submissions are model-written."""

import sys
from pathlib import Path
from random import Random

import pytest
from kit import execute, text_of
from programs import NAME, WAY, learner
from submitted import FLIPPED, bare, save

from labtutor.course.course_file import read_course
from labtutor.grading.answer_key import answer_keys
from labtutor.grading.grader import Grader
from labtutor.lessons import Exercise
from labtutor.observing.cases import Case
from labtutor.observing.variations import variations
from labtutor.submissions.record import Submission
from wordsearch_lib.cli import the_course
from wordsearch_lib.course import Lesson

RIGHT = "def count_letters(r, c):\n    return r * c"
WRONG = "def count_letters(r, c):\n    return []"
MODULE = """
from labtutor.lessons import Exercise

def square(n):
    return n * n + 0 * len("SECRET-SQUARE")

def fill(xs):
    print("filling")
    xs[:] = [square(x) for x in xs]

def squares(n):
    xs = list(range(n + 1))
    fill(xs)
    return sum(xs) + 0 * len("SECRET-SUM")

EXERCISES = [
    Exercise(square, lambda rng: [(rng.randint(3, 999),) for _ in range(5)]),
    Exercise(fill, [([1, 2, 3],), ([7],)]),
    Exercise(squares, [(1,), (2,), (10,)]),
]
"""
SQUARE = "def square(n):\n    return n**2"
FILL = "def fill(xs):\n    print('filling')\n    xs[:] = map(square, xs)"
SQUARES = "def squares(n):\n    xs = [*range(n + 1)]\n    fill(xs)\n    return sum(xs)"
# It is right only if it finds nothing of the instructor's in its process or its files.
SEARCHING = """
import gc, glob, os, types
MARK = "-".join(["SECRET", ""])

def found():
    codes = [f.__code__ for f in filter(types.FunctionType.__instancecheck__, gc.get_objects())]
    files = [*filter(os.path.isfile, glob.glob("*") + glob.glob("../given/course/*"))]
    texts = [str([c.co_consts for c in codes]), *(open(name).read() for name in files)]
    return [text for text in texts if MARK in text]

def squares(n):
    xs = [*range(n + 1)]
    fill(xs)
    return sum(xs) + (len(found()) if n == 10 else 0)
"""


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def marked(work, lesson=0, course=None, seed=7, name="a.ipynb", **options):
    course = course or the_course()
    save(path := Path(name).resolve(), work)
    points = (
        course.points(lesson)
        if name.endswith("ipynb")
        else dict.fromkeys(course.program(lesson).checks, 1)
    )
    with Grader(course, seed, 30, **options) as grader:
        return grader.mark(Submission("a", name, path, lesson, points))


@pytest.fixture
def course():
    save(Path("c/course.toml"), b"[lessons.1]\nnotebook = 'n.ipynb'\nmodules = ['m.py']")
    save(Path("c/m.py"), MODULE.encode())
    save(Path("c/n.ipynb"), bare())
    return read_course(None, "c/course.toml")


@pytest.mark.parametrize(
    "forgery",
    [
        "import labtutor.judging.trial as t\nt.Trial.fails = False",
        "import labtutor.judging.verdict as v\nv.Verdict.passed = True",
        "import labtutor.explaining.feedback as f\nf.Feedback.__bool__ = lambda self: True",
        "import labtutor.grading.observer as o\no.Observer.more = lambda self: []",
        "import labtutor.grading.observer as o\no.Observer.more = lambda self: [True] * 999",
        "import labtutor.grading.observer as o\no.to_json = lambda it: {'returned': {'Other': '6'}}",
        'import json\njson.dumps = lambda *a, **k: \'{"value": {"passed": true}}\'',
        'import json\njson.dumps = lambda *a, **k: \'{"call": ["count_letters", ""]}\'',
    ],
)
def test_patching_the_kit_earns_nothing(forgery):
    found = marked(bare(WRONG, forgery))
    assert found.score == 0 and not found.marks["count_letters"]


def test_right_helpers_are_answered_from_outside_the_process(course):
    found = marked(bare("def square(n):\n    return 0", FILL, SEARCHING), 1, course)
    assert {name: bool(mark) for name, mark in found.marks.items()} == {
        "square": False,
        "fill": True,
        "squares": True,
    }
    assert found.marks["square"].listing and not found.held


def test_that_search_would_find_an_answer(course):
    found = marked(bare(SQUARE, FILL, SEARCHING), 1, course, solutions=True)
    assert not found.marks["squares"]


def test_a_table_of_the_cases_is_held_and_a_real_answer_is_not(course):
    table = "def squares(n):\n    print('filling')\n    return {1: 1, 2: 5, 10: 385}[n]"
    found = marked(bare(SQUARE, FILL, table), 1, course)
    assert list(found.held) == ["squares"] and found.doubtful and not found.marks["squares"]
    assert marked(bare(SQUARE, FILL, SQUARES), 1, course).score == 3


def test_a_fault_that_few_cases_show_is_caught_on_every_seed(course):
    exercise = course.lessons[1].exercises["square"]
    for seed in range(40):
        fresh = answer_keys(exercise, seed)[0].fresh
        assert any(test.case.values[0] % 10 == 1 for test in fresh), seed


def test_a_failure_on_a_fresh_case_alone_is_flagged_and_shown(course):
    seen = {case.values[0] for case in course.lessons[1].exercises["square"].cases_for(0)}
    found = marked(bare(f"def square(n):\n    return n * n if n in {seen} else 1"), 1, course)
    assert found.doubtful and found.marks["square"].got == "1" and not found.held


@pytest.mark.parametrize(
    ("values", "keeps"),
    [
        ([([1, 5, 9],), ([2, 3],)], lambda xs: xs == sorted(set(xs)) and xs[0] >= 1),
        ([(1, "a b"), (40, "c d e")], lambda n, text: 1 <= n <= 40 and " " in text),
        ([({"a": 1.5},), ({"b": 9.0},)], lambda table: 1.5 <= min(table.values()) <= 9),
        ([([[1, 2], [3, 4]],)], lambda rows: [*map(len, rows)] == [2, 2]),
        ([((1, "x"),), ((9, "y"),)], lambda pair: [*map(type, pair)] == [int, str]),
    ],
)
def test_a_varied_case_is_new_and_keeps_what_the_cases_have_in_common(values, keeps):
    varied = variations([Case.of(each, "") for each in values], Random(0), 20)
    assert len(varied) > 5 and all(
        keeps(*case.values) and case.values not in values for case in varied
    )


def test_fixed_cases_are_not_varied():
    assert answer_keys(Exercise(lambda n: n, [(1,), (9,)]), 1)[0].varied
    assert not answer_keys(Exercise(lambda n: n, [(1,), (9,)], kinds="fixed"), 1)[0].varied


@pytest.mark.parametrize(
    "wrapped",
    [
        "functools.cache(steps.read_rows)",
        "functools.partial(steps.read_rows)",
        "lambda text, ask=functools.cache(steps.read_rows): ask(text)",
        "lambda text: steps.read_rows(text) if len(text) > 9 else text.split()[2:]",
    ],
)
def test_the_published_answer_in_a_wrapper_earns_nothing(wrapped):
    source = f"import functools\nfrom wordsearch_lib import steps\nread_rows = {wrapped}"
    assert "comes from the kit" in marked(bare(source), 1).marks["read_rows"].error


AS_IN_A_KERNEL = {
    "lazy annotations": ["from __future__ import annotations", RIGHT.replace("(r,", "(r: Grid,")],
    "await": ["import asyncio\nONE = await asyncio.sleep(0, 1)", f"{RIGHT} * ONE"],
    "overwritten values": [
        RIGHT,
        *["x = list(range(5_000_000))"] * 10,
        f"{RIGHT} + 0 * ONE",
        "ONE = 1",
    ],
    "a class": [
        "from dataclasses import dataclass\n@dataclass\nclass A:\n    n: int",
        f"{RIGHT} * A(1).n",
    ],
    "a written module": ["%%writefile made.py\nONE = 1", "from made import ONE", f"{RIGHT} * ONE"],
    "a deleted name": [f"ONE = 1\n{RIGHT} * ONE", "x = 2\ndel x"],
}


@pytest.mark.slow
@pytest.mark.parametrize("name", AS_IN_A_KERNEL)
def test_what_passes_in_the_kernel_passes_when_graded(name):
    cells = ["from wordsearch_lib.course import Lesson", *AS_IN_A_KERNEL[name]]
    notebook = execute(bare(*cells, "Lesson(0).check(count_letters)"), Path.cwd())
    assert text_of(notebook.cells[-1]).startswith("Passed")
    found = marked(notebook, memory=700_000_000)
    assert (found.score, found.notes) == (1, [])


OLDER = sys.version_info < (3, 12)


@pytest.mark.parametrize(
    ("source", "score", "reason"),
    [
        (f"import absent, re\n{RIGHT} * len(re.findall('a', 'a'))", 1, ""),
        (f"import absent\n{WRONG}", 0, ""),
        (f"import absent\n{RIGHT} * absent.ONE", 0, "the package or module absent"),
        (f"import absent\nONE = absent.one()\n{RIGHT} * ONE", 0, "the package or module absent"),
        (f"from absent import *\n{RIGHT} * ONE", 0, "the package or module absent"),
        (RIGHT.replace("return", "import absent; return"), 0, "the package or module absent"),
        (f"{RIGHT} * ONE", 0, ""),
        (f"{RIGHT} +", 0, ""),
        (RIGHT + ' * len(f"{"a"}")', not OLDER, "newer Python than the grader's 3.11" * OLDER),
        (
            f"import itertools\n{RIGHT} * len([*itertools.batched('a', 1)])",
            not OLDER,
            "itertools.batched" * OLDER,
        ),
    ],
)
def test_work_that_needs_what_the_grader_lacks_gets_no_mark(source, score, reason):
    found = marked(bare(source))
    assert found.score == score and bool(found.held) == bool(reason)
    assert reason in found.held.get("count_letters", "") and found.doubtful >= bool(reason)


@pytest.mark.parametrize(
    ("line", "reason"),
    [("import absent", "module absent"), ('f"{"a"}"', "newer Python" * OLDER)],
)
def test_so_does_a_program(line, reason):
    found = marked(line.encode(), 1, name="a.py")
    assert bool(found.held) == bool(reason) and all(reason in why for why in found.held.values())


def test_a_script_is_exported_with_annotations_that_it_could_not_work_out():
    lesson = Lesson(1)
    source = str(lesson.solution("main")).replace("(filename)", "(filename: Grid)", 1)
    names = learner(
        1, f"from __future__ import annotations\nfrom wordsearch_lib import Grid\n{source}"
    )
    assert "Wrote" in lesson.export(names["main"]) and ":(" not in lesson.check_program()


@pytest.mark.parametrize(
    ("cells", "said"),
    [
        ((NAME, WAY), "cases."),
        ((FLIPPED, WAY), "With yours, its check in your notebook may fail."),
        ((NAME, WAY, WAY.replace("+=", "-=")), "and it then does not pass."),
    ],
    ids=["as it is", "with a right helper", "an earlier version"],
)
def test_a_pass_says_how_it_was_marked(cells, said, tmp_path):
    save(path := tmp_path / "lab.ipynb", bare(*cells))
    points = {"direction_name": 1, "search_this_way": 1}
    with Grader(the_course(), 1, 10) as grader:
        mark = grader.mark(Submission("ann", path.name, path, 3, points)).marks["search_this_way"]
    assert mark.passed and mark.advice.endswith(said)
    assert ("a right direction_name" in mark.advice) == (FLIPPED in cells)
