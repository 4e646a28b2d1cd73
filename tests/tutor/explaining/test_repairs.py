"""A check shows the line, and says only what is true. All the programs are model-written."""

import ast
import re
import time

import nbformat
import numpy as np
import pytest
from kit import execute, text_of
from programs import AT, FIND, FIRST, FROM, MAIN, MAIN_1, TRIE, WAY, edited, learner
from test_checks import checked

from labtutor.explaining.repair import budget
from labtutor.explaining.repair.model import renamed
from labtutor.running import guard
from wordsearch_lib.course import Exercise, Lesson, count_work

WORKED_SIZE, WORKED_MAIN_2 = Lesson(1).solution("read_size"), Lesson(2).solution("main")
STUCK_AT = """def search_at(puzzle, word, row, col):
    out = []
    for dr in (-1, 0, 1):
        dc = -1
        while dc < 2:
            if dr == 0 and dc == 0:
                continue
            if search_this_way(puzzle, word, row, col, dr, dc):
                out.append(search_this_way(puzzle, word, row, col, dr, dc))
            dc += 1
    return out
"""
STUCK_FIND = """def find_word(puzzle, word):
    out = []
    row = 1
    while row < len(puzzle) - 1:
        col = 1
        while col < len(puzzle[0]) - 1:
            out += search_at(puzzle, word, row, col)
            col += 1
    return out or [word + " not found"]
"""
RAISE = 'ValueError("the size must be from 1 to 20")'
KEPT = "    puzzle = add_border(read_rows(text))\n    print(format_puzzle(puzzle))"
ROWS_ = "def read_rows(text):\n    values = text.split()\n    return values[{}]\n"
SEEN = [
    *((1, edited(WORKED_SIZE, RAISE, new), "raise ", None) for new in ("Exception('x')", "valueError('x')", "'bad'")),
    (1, re.sub(r"int\((.*)\)", r"\1", WORKED_SIZE), "rows = values", None),
    (1, edited(Lesson(1).solution("main"), "format_puzzle(puzzle)", "puzzle"), "print(puzzle)", "prints a list"),
    (1, ROWS_.format("2:3"), "[2:3]", None),
    (1, ROWS_.format("2"), "[2]", None),
    (2, edited(WORKED_MAIN_2, KEPT, "    puzzle = format_puzzle(add_border(read_rows(text)))\n    print(puzzle)"), "= format", None),
    (2, edited(WORKED_MAIN_2, "print(format_puzzle(puzzle))", "puzzle = format_puzzle(puzzle)\n    print(puzzle)"), "= format", None),
    (5, edited(TRIE, "    return root", "        return root"), "return root", "returns too early"),
    (1, edited(WORKED_SIZE, f"raise {RAISE}", "return ValueError"), "return ValueError", "bad size accepted"),
    (1, edited(WORKED_SIZE, f"raise {RAISE}", "print('bad')"), "print", "bad size accepted"),
    (3, edited(Lesson(3).solution("direction_name"), "if dc == 1", "elif dc == 1", 'if dc == -1:\n        name = name + "W"', 'name += "W" * (dc < 0)\n    if dr == 1:\n        name += ""'), "elif", None),
    (3, Lesson(3).solution("search_this_way").replace("\\0", "/0"), "/0", "finds nothing"),
    (5, edited(TRIE, 'node["$"] = True', 'node = {"$": True}'), "node = {", "no end marks"),
    (4, edited(Lesson(4).solution("read_grid"), "rows.append(letters.lower())", "letters.lower()\n            rows.append(letters)"), "lower", "letter case"),
    (3, STUCK_AT, "while dc", "never finishes"),
    (3, STUCK_FIND, "while row", "never finishes"),
    (3, edited(WAY, "c += dc", "c += dr"), "c += dr", None),
]  # fmt: skip


@pytest.mark.parametrize(("lesson", "source", "blamed", "mistake"), SEEN, ids=range(len(SEEN)))
def test_the_line_is_shown_and_no_false_cause(lesson, source, blamed, mistake):
    result = checked(lesson, source)
    assert blamed in source.splitlines()[result.line - 1] and result.mistake == mistake, result
    assert f"> {result.line:2} " in str(result)
    assert re.search(f"<mark[^>]*>{result.line:2} ", result._repr_html_())
    if result.repair:
        assert checked(lesson, result.repair) and result.repair not in str(result)


def test_a_repair_does_not_work_round_the_learners_lines():
    assert "raise " in checked(1, edited(WORKED_SIZE, f"raise {RAISE}", "print('bad')")).repair
    walked = edited(Lesson(3).solution("search_this_way"), "row + i * dr][col + i * dc", "row][col")
    result = checked(
        3, edited(walked, "i = i + 1", "i = i + 1\n        row += dr\n        col += dc")
    )
    assert (result.mistake, result.repair, result.line) == ("reports the end cell", None, None)


@pytest.mark.parametrize(
    ("lesson", "source", "mended"),
    [
        (5, "def is_listed(p, words):\n    for w in words:\n        if p in w:\n            return True\n    return False", "p == w"),
        (4, "def main(a, b):\n    d = read_dictionary(a)\n    rows = read_grid(open(b).read())\n    for w in scan_grid(rows, d):\n        print(w)", "(open(a).read())"),
    ],
)  # fmt: skip
def test_the_repair_is_the_one_that_was_meant(lesson, source, mended):
    assert mended in checked(lesson, source).repair


def test_slow_wrong_code_is_not_given_every_case(monkeypatch):
    names = learner(0, "import time\ndef count_letters(r, c):\n    tick()\n    return -1")
    calls = []
    names["tick"] = lambda: calls.append(1)
    monkeypatch.setattr(time, "thread_time", lambda: len(calls) * 0.6)
    assert not Lesson(0).check(names["count_letters"]) and len(calls) < 5


def test_the_case_that_is_shown_reaches_the_blamed_line():
    early = "def is_listed(p, words):\n    for w in words:\n        if w == p:\n            return True\n        else:\n            return False"
    result = checked(5, early)
    assert (result.mistake, result.line, result.got) == ("returns too early", 6, "False")


SWAPPED = edited(FIND, "w, r, c", "w, c, r")


@pytest.mark.parametrize(
    ("source", "mended"),
    [
        (edited(SWAPPED, '[w + " not found"]', 'w + " not found"'), ("w, c, r", "w, r, c")),
        (edited(FIRST, "len(p) - 1", "len(p) - 2", "((r, c))", "([r, c])"), ("- 2", "- 1")),
        (edited(FIRST, "(1, len(p[0])", "(2, len(p[0])", "return out", "p.pop()\n    return out"), ("(2,", "(1,")),
    ],
    ids=range(3),
)  # fmt: skip
def test_with_two_mistakes_the_case_and_the_cause_are_the_blamed_lines(source, mended):
    result = checked(2, source)
    assert mended[0] in source.splitlines()[result.line - 1]
    before, after = (eval(result.call, learner(2, s)) for s in (source, edited(source, *mended)))
    assert before != after
    assert result.mistake not in ("wrong kind of value", "changes its input")


@pytest.mark.parametrize("printed", ["r, c", "(r, c)", "'Found at row', r, 'and column', c"])
def test_a_function_that_prints_each_find_is_shown_how_to_gather_them(printed):
    source = edited(FIRST, "out.append((r, c))", f"print({printed})", "    return out\n", "")
    result = checked(2, source)
    assert (result.mistake, result.line, result.repair) == ("prints instead of returns", 6, FIRST)


def test_a_crash_leads_with_its_error_and_its_line():
    lines = str(checked(*SEEN[3][:2])).splitlines()
    assert "TypeError" in lines[1] and "line 6" in lines[2] and "is still text" in lines[4]


def test_two_mistakes_that_look_like_a_third_get_no_name():
    source = edited(
        FIRST, "(1, len(p) - 1)", "(len(p) - 2)", "(1, len(p[0]) - 1)", "(len(p[0]) - 2)"
    )
    assert "too small" not in str(checked(2, edited(source, "((r, c))", "((r + 1, c + 1))")))


def test_a_repair_keeps_the_learners_layout_and_may_be_in_a_helper():
    helper = "def same(a,b):   # é, mine\n\n    return a!=b\n"
    source = helper + edited(FIRST, "p[r][c] == w[0]", "same(p[r][c], w[0])")
    result = checked(2, source)
    assert (result.where, result.line, result.repair) == ("same", 3, helper.replace("!=", "=="))
    assert checked(2, source) == result


@pytest.mark.parametrize("body", ["return 7", "pass", "x = rows\n    y = cols\n    return 'no'"])
def test_the_answer_is_never_passed_off_as_a_repair(body):
    result = checked(0, f"def count_letters(rows, cols):\n    {body}")
    assert result.repair is None and "makes every case pass" not in str(result)


@pytest.mark.parametrize(
    ("body", "mended"),
    [
        ("if len(bag) >= 2:\n        return False\n    return True", "len(bag) != 1"),
        ("return len(bag) >= 3", "len(bag) == 1"),
        ("if len(bag) == 1:\n        return True\n    'A note, left below the code.'", "return False"),
        ('if len(bag) == 1:\n        return True\n    """A note."""\n    pass', "return False"),
        ("bgg = len(bga)\n    return bggg == 1", "bgg = len(bag)"),
    ],
)  # fmt: skip
def test_a_test_with_two_mistakes_a_stray_note_and_two_misspelt_names(body, mended):
    def is_once(items):
        return items.count(1) == 1

    once = Exercise(is_once, lambda rng: [(rng.choices([1, 2], k=n % 5),) for n in range(30)])
    source = f"def is_once(items):\n    bag = [x for x in items if x == 1]\n    {body}"
    assert mended in Lesson(0, extra=[once]).check(learner(0, source)["is_once"]).repair


def test_a_repair_must_pass_fresh_cases():
    def double(n):
        return n + n

    # With the first seed the one case is 2, which `n + 2` would pass too.
    exercise = Exercise(double, lambda rng: [(2 if rng.random() > 0.5 else 9,)])
    mine = learner(0, "def double(n):\n    m = n + 1\n    return m")["double"]
    assert learner(0, Lesson(0, extra=[exercise]).check(mine).repair)["double"](50) == 100


@pytest.mark.parametrize("solutions", [True, False])
def test_hints_climb_to_the_change_only_where_solutions_are_on(solutions):
    lesson = Lesson(3, solutions=solutions)
    result = lesson.check(learner(3, edited(WAY, "!= letter", "== letter"))["search_this_way"])
    part, kind, third = (lesson.hint("search_this_way").split("\n\n")[-2] for _ in range(3))
    assert part.endswith("\n    puzzle[r][c] == letter") and "another comparison" in kind
    assert ("!= letter" in third) == (result.repair == WAY) == solutions and result.line == 4
    assert solutions or "!= letter" not in repr(vars(result))


@pytest.mark.parametrize(
    "effect",
    [
        "open(PATH, 'a').write('x')",
        "Path(PATH).write_text(Path(PATH).read_text() + 'x')",
        "os.write(os.open(PATH, os.O_APPEND | os.O_WRONLY), b'x')",
        "log.write('x'); log.flush()",
        "note()",
    ],
)
def test_code_that_writes_files_is_not_searched(tmp_path, effect):
    path = tmp_path / "log"
    path.touch()
    before = f"import os\nfrom pathlib import Path\nPATH = {str(path)!r}\nlog = open(PATH, 'a')\n"
    before += "def note():\n    print(end='x', file=log, flush=True)\n"
    result = checked(0, f"{before}def count_letters(r, c):\n    {effect}\n    return r + c")
    assert result.repair is None and 10 <= len(path.read_bytes()) < 30  # the check's own calls


@pytest.mark.parametrize("name", ["n", "vars", "help", "eval", "power", "maxsize", "count"])
@pytest.mark.parametrize("remark", ["Student 20271234", "**2027**, itertools.count()"])
def test_no_name_or_remark_turns_the_search_off(name, remark):
    source = f'def count_letters(r, c):\n    "{remark}"\n    {name} = r + c  # {remark}\n    return {name}\n'
    assert checked(0, source).repair == edited(source, "r + c", "r * c")


@pytest.mark.parametrize("line", ["help = 0", "def help(): return 0"])
def test_nor_does_a_global_that_hides_a_built_in(line):
    source = "def count_letters(r, c):\n    help\n    return r + c\n"
    assert "r * c" in checked(0, f"{line}\n{source}").repair


@pytest.mark.parametrize(
    "line",
    ["n = 0xFFFFFFFF", "n = 10_000_000", "n = int('10000000')", "n = 2**1000", "n = pow(2, 1000)",
     "from sys import maxsize", "import itertools as it; n = it.count()", "n = eval('1')"],
)  # fmt: skip
def test_code_that_an_edit_could_make_unstoppable_is_not_searched(line):
    assert checked(0, f"def count_letters(r, c):\n    {line}\n    return r + c\n").repair is None


def test_trying_edits_leaves_the_learners_variables_alone():
    source = "deep = [[]]\ndef count_letters(r, c):\n    deep[0].append(1)\n    return r + c"
    names = learner(0, source)
    assert Lesson(0).check(names["count_letters"]).line == 4 and len(names["deep"][0]) < 30


def test_a_function_may_be_allowed_to_change_its_arguments():
    def ordered(items):
        items.sort()
        return items

    def lesson(**options):
        return Lesson(0, extra=[Exercise(ordered, lambda rng: [([2, 1],)], **options)])

    assert lesson(may_change=True).check(ordered)
    assert lesson().check(ordered).mistake == "changes its input"


@pytest.mark.parametrize(
    ("words", "test"),
    [({"cat"}, lambda p, w: {p} & w), ({"cat"}, lambda p, w: w & {p}), ({"cat"}, lambda p, w: {p} <= w),
     ({"cat"}, lambda p, w: not {p} - w), ({"cat"}, lambda p, w: p in w | {"x"}), ({"cat"}, lambda p, w: w == {p}),
     (["cat"], lambda p, w: p in w + ["x"]), (["cat"], lambda p, w: p in ["x"] + w)],
)  # fmt: skip
def test_counted_words_take_the_operators_that_real_ones_do(words, test):
    results = []
    assert count_work(lambda p, w: results.append(bool(test(p, w))), "cat", words) > 0
    assert results == [True]


def test_keys_are_counted_as_the_dict_is():
    with_keys = learner(5, edited(FROM, "node.get(letter) is None", "letter not in node.keys()"))
    without = learner(5, edited(FROM, "node.get(letter) is None", "letter not in node"))
    trie = without["build_trie"](["cat", "cats"])
    assert [count_work(n["words_from"], "cats", 0, trie) for n in (with_keys, without)] == [12, 12]


SLOW = "import copy\n" + edited(WAY, "    r, c =", "    puzzle = copy.deepcopy(puzzle)\n    r, c =")
WRAPPER = "def logged(f):\n    def wrapper(*args):\n        return f(*args)\n    return wrapper\n"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("lesson", "name", "source"),
    [
        (3, "find_word", edited(WAY, "    r, c =", "    print('trying', row, col)\n    r, c =") + FIND),
        (3, "main", edited(WAY, "    r, c =", "    print('x' * 99)\n    r, c =") + FIND + MAIN),
        (3, "find_word", SLOW),
        (0, "count_letters", "count_letters = lambda r, c: r * c"),
        (3, "search_at", f"{WRAPPER}@logged\n{AT}"),
        (1, "main", edited(MAIN_1, "    text", "    import sys; sys.stdout.reconfigure(encoding='utf-8')\n    text")),
        (2, "first_letters", "import numpy\nseen = [numpy.ones(3)]\n" + edited(FIRST, "    out =", "    seen[0] = numpy.ones(3)\n    out =")),
        (0, "count_letters", "from time import sleep\ndef count_letters(r, c):\n    sleep(2)\n    return r * c"),
    ],
    ids=range(8),
)  # fmt: skip
def test_right_code_passes_however_the_wall_clock_runs(lesson, name, source, monkeypatch):
    real = time.perf_counter
    monkeypatch.setattr(guard.time, "perf_counter", lambda: real() * 20)
    result = Lesson(lesson).check(learner(lesson, source)[name])
    assert result.passed and result.name == name, result


@pytest.mark.parametrize(
    ("source", "line"),
    [
        ("count_letters = lambda r, c: r + c", 1),
        (f"{WRAPPER}@logged\ndef count_letters(r, c):\n    return r + c", 7),
        ("def count_letters(r, c):\n    return 10**5000", None),
        ("def count_letters(r, c):\n    n = 10**5000\n    return [n][r]", 3),
    ],
)
def test_odd_wrong_code_does_not_break_the_check(source, line):
    names = learner(0, source) | {"arrays": [np.ones(2)]}
    result = Lesson(0).check(names["count_letters"])
    assert (result.passed, result.line) == (False, line) and "Not yet" in result._repr_html_()


def test_lines_are_numbered_as_in_the_editor(tmp_path):
    wrong, crash = (f"def count_letters(r, c):\n    return r {x} c\n" for x in ("+", "@"))
    sources = [f"\n\n{wrong}\n", f"\n{wrong}", f" \n\n# a\n{crash}", f"%%time\n\n{wrong}"]
    cells = ["from wordsearch_lib.course import Lesson"]
    cells += [each for source in sources for each in (source, "Lesson(0).check(count_letters)")]
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, cells)])
    said = map(text_of, execute(notebook, tmp_path).cells[2::2])
    assert [{*re.findall(r"line (\d+)", text)} for text in said] == [{"4"}, {"3"}, {"5"}, {"4"}]


def test_the_digits_of_an_arguments_address_are_no_huge_number():
    class Double:
        def __call__(self, x):
            return 2 * x

        def __repr__(self):
            return "<function double at 0x7f1234567890>"

    def apply_all(f, xs):
        return [f(x) for x in xs]

    lesson = Lesson(0, extra=[Exercise(apply_all, [(Double(), [1, 2, 3])])])
    source = "def apply_all(f, xs):\n    return [f(x) for x in xs[1:]]"
    assert lesson.check(learner(0, source)["apply_all"]).line == 2


def test_a_repair_does_not_make_one_of_two_like_values_another_kind():
    source = """def add_border(rows):
    count = len(rows[0]) + 2
    inside = [["=", *row, "="] for row in rows]
    top = ["="] * count
    bottom = ["="] * count
    inside.append(bottom)
    return top + inside
"""
    assert "return [top] + inside" in checked(1, source).repair


HALVES = """def is_listed_by_halves(piece, words):
    low = 0
    high = len(words)
    while low < high:
        middle = (low + high) // 2
        if words[middle] == piece:
            return True
        if words[middle] < piece:
            low = middle
        else:
            high = middle
    return False
"""
BY_INDEX = """def first_letters(puzzle, word):
    cells = []
    for row in puzzle:
        for letter in row:
            if letter == word[0]:
                cells.append((puzzle.index(row), row.index(letter)))
    return cells
"""


def test_a_value_is_not_set_and_then_put_right_in_the_next_line(monkeypatch):
    monkeypatch.undo()  # Endless runs need all the effort that a learner gets.
    monkeypatch.setattr(budget, "MAX_SECONDS", 600)
    assert "low = middle + 1" in checked(5, HALVES).repair


def test_the_outer_of_two_loops_counts_with_i():
    assert "cells.append((i, j))" in checked(2, BY_INDEX).repair


def test_a_borrowed_test_has_no_needless_brackets():
    test = ast.parse("a < 1 or a > 20 or b < 1 or b > 20 or (c > 1 and d)", mode="eval").body
    assert renamed(test, {}) == "a < 1 or a > 20 or b < 1 or b > 20 or (c > 1 and d)"
    test = ast.parse("a < 1 or a > 20 or b < 1 or b > 20", mode="eval").body
    assert "(" not in renamed(test, {})
