import linecache
import traceback
from pathlib import Path

import pytest

from labtutor.explaining.crashes.crash import Cells
from labtutor.explaining.program import check_program
from labtutor.notebook.error_card import on_crash
from labtutor.notebook.result import program_report
from wordsearch_lib.cli import the_course


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    the_course()  # It tells the tutor which code is the kit's.


def card_for(*cells, unrun=(), names=None):
    names = {"__name__": "__main__"} if names is None else names
    with pytest.raises(Exception) as raised:  # noqa: B017
        for cell in cells:
            place = f"<cell {hash(cell)}>"
            linecache.cache[place] = (0, None, cell.splitlines(True), place)
            exec(compile(cell, place, "exec"), names)
    error = raised.value.with_traceback(raised.tb.tb_next)
    return on_crash(error, Cells(cells, [*unrun, *cells]))


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        (["p = [[1]] * 5\nr = 5\np[r][0]"], "`r` is 5, and `p` has 5 rows, numbered 0 to 4."),
        (["total = 1", "print(totl)"], "Did you mean `total`?"),
        (["xs = []\nxs = xs.append(1)", "xs[0]"], "set by `xs = xs.append(1)`. `append` changes"),
        (["def f():\n    print(1)", "f() + 1"], "`f` prints, but has no `return`"),
        (["age = '17'\nage + 1"], "convert it: `int(age)`"),
        (["n = 3\n'n is ' + n"], "use `str(...)`"),
        (["xs = [1]\nxs(0)"], "write `xs[0]`"),
        (["list = [1]", "list('ab')"], "hides Python's own `list`"),
        (["print = 3", "print(1)"], "`del print`"),
        (["ages = {'Ann': 1}\nages['ann']"], "Did you mean `'Ann'`?"),
        (["def f(a, b):\n    pass", "f(1)"], "2 parameters: `a, b`. This call gives it 1 value."),
        (["def f(n):\n    return f(n - 1)\nf(2)"], "`f(2)`, then `f(1)`, then `f(0)`"),
        (["n = 0\ndef f():\n    n += 1\nf()"], "has a `n` of its own"),
        (["class A:\n    def f(n): 0", "A().f(2)"], "needs `self` first"),
        (["width = 5\n' ' * (width / 2)"], "a whole number for how often. `/` always"),
        (["[0] * 2.0"], "needs a whole number for how often."),
        (["import json\njson.dumps([], cls=3)"], "from inside `dumps(obj, "),
        (["from textwrap import indent\nindent('a', prefx='>')"], "Did you mean `prefix`?"),
        (["from wordsearch_lib.steps import add_border\nadd_border([['a']])"], "Its description"),
        (["def f(n):\n    return f(n - 1) if n else 0\nf(50_000)"], "too many calls"),
        (["n = 0\nn += ' 1'.strip()"], "`' 1'.strip()` gives a string"),
        (["'%d and %d' % 3"], "fills its places"),
        (["import random\ndef shuffle(a, b): 0", "random.shuffle([1], 2)"], "not the arguments"),
        (["class A:\n    def __init__(self, n): 0", "A.__init__(1)"], "needs `self` as its first"),
        (["for i in 3:\n    pass"], "`range(3)`"),
        (["xs = ['a\\n']\nxs.remove('a')"], "Spaces and line ends count"),
        (["n = 0\nfor x in []:\n    n += 1\n1 / n"], "`n += 1` has not run even once"),
        (["d = {}\nd['a'] = d['a'] + 1"], "uses the key's old value"),
        (["xs = []\n1 / len(xs)"], "`xs` is empty"),
        (["from random import random\nrandom.randint(1, 2)"], "Write `import random`"),
        (["def f(a, b): 0\ndef f(a): 0", "f(*[1, 2])"], "1 parameter: `a`. Each `*`"),
        (["def f(xs, n):\n    for x in xs: 0", "f(2, [1])"], "from the call `f(2, [1])`"),
        (["def f(s):\n    range(s)", "f('ab')"], "If that call is right, then to count"),
        (["from datetime import datetime", "datetime.datetime"], "a class, and not the module"),
        (["name = 'Ann'.lower", "name[:2]"], "set by `name = 'Ann'.lower`. A call needs"),
        (["class A:\n    def __str__(self):\n        return 1, 2", "str(A())"], "one string"),
        (["import re\nm = re.match('b', 'ab')", "m.group()"], "at the start of the text"),
        (["xs = map(int, '12')\nsum(xs)", "max(xs)"], "only once"),
        (["def f():\n    return True", "a, b = f()"], "`f()` gave one value"),
        (["xs = [1]\ni = 0\nys = [xs[i] for i in range(3)]"], "`xs` has 1 item"),
    ],
)  # fmt: skip
def test_the_cause_is_in_the_learners_own_values(cells, words):
    assert words in repr(card_for(*cells))


FIND = "def find(xs):\n    for x in xs:\n        return None\n"


@pytest.mark.parametrize(
    ("cell", "borne_out", "guess"),
    [
        ("t = [10, 20]\nt[1][0]", "`t` is a list, `[10, 20]`", "digits"),
        ("pin = 1234\npin[0]", "digits", "first set"),
        (f"{FIND}find([1])[0]", "if it comes to `return None`, or if it reaches its end", "prints"),
        ("def f():\n    print(1)\n    return\nf()[0]", "returns no value", "has no `return`"),
        ("import re\nm = None\nm = re.match('a', 'b')\nm[0]", "`m` is `None`", "no line has"),
        ("i = float('1')\n[1, 2][i]", "`int(i)`", "`/`"),
        ("g = [[1], [2]]\ng[0][1] = 5", "`g[0]` has 1 item", "append"),
        ("def f():\n    print(1)\nf() + f()", "`f` prints", "such values"),
        ("class A:\n    def n(self, k): pass\na = A()\na.n = 0\na.n(2)", "hides", "multiply"),
        ("def put(xs, x):\n    xs.append(x)\nput('a', [])", "is a parameter", "Make a new"),
        ("limit = '7'\n2.5 > limit", "`float(limit)`", "`int("),
        ("# Exercise: p\nn += 1", "first value in this cell", "earlier line"),
        ("def f():\n n = 0\n def g():\n  n += 1\n g()\nf()", "`nonlocal n`", "earlier line"),
        ("def g(x):\n pass\ndef f():\n return g()\nf()", "the function itself", "Change the"),
        ("row = [1]\ntotal = 0\ntotal + row", "a whole collection", "append"),
    ],
)  # fmt: skip
def test_no_cause_is_named_that_the_code_does_not_bear_out(cell, borne_out, guess):
    said = repr(card_for(cell))
    assert borne_out in said and guess not in said


def test_a_variable_that_a_comprehension_hid_is_not_taken_for_its_own():
    assert "is 0" not in repr(card_for("xs = [1]\ni = 0\nys = [xs[i] for i in range(3)]"))


def test_a_cell_that_has_not_been_run_is_named():
    card = card_for("print(rows)", unrun=["a = 1", "rows = 10\ncols = 8"])
    assert "Code cell 2 makes it: the one that starts `rows = 10`" in repr(card)


def test_a_cell_with_a_command_of_ipythons_is_read_like_any_other():
    card = card_for("print(files)", unrun=["%matplotlib inline\nif True:\n    files = !ls"])
    assert "Code cell 1 makes it" in repr(card)


def test_a_file_in_another_folder_is_found():
    Path("data").mkdir()
    Path("data/words.txt").touch()
    assert "But there is `'data/words.txt'`" in repr(card_for("open('words.txt')"))
    by_the_kit = card_for("import wordsearch_lib\nwordsearch_lib.read_puzzle('words.txt')")
    assert "But there is `'data/words.txt'`" in repr(by_the_kit)


def test_only_the_learners_frames_are_named_and_each_rightly():
    card = card_for("import json\ndef f():\n    json.loads('')\n\nf()")
    assert (card.head, card.callers) == (
        "This cell stopped at line 3 of `f`.",
        "It was called from line 5.",
    )
    assert "decoder.py" in card.whole and "decoder.py" not in repr(card)


SPY = """
calls = []
def spy(*args):
    calls.append(args)
    return 5
class Odd:
    __repr__ = __len__ = __dir__ = __lt__ = __bool__ = spy
    size = property(spy)
odd = Odd()
"""


@pytest.mark.parametrize(
    ("cell", "made"),
    [("[1][spy()]", 1), ("[1][odd.size]", 1), ("odd.sise", 0), ("odd + 1", 0), ("[odd][2]", 0),
     ("{odd: 1, Odd(): 2}['a']", 0), ("it = iter([5, 0])\n[1][next(it)]", 0)],
)  # fmt: skip
def test_none_of_the_learners_code_is_run_to_explain_it(cell, made, monkeypatch):
    monkeypatch.setattr(traceback, "format_exception", lambda *a, **k: [])  # Python's calls dir.
    names = {}
    assert card_for(SPY, cell, names=names) and len(names["calls"]) == made
    assert "it" not in names or list(names["it"]) == [0]


def test_a_value_stays_text_in_the_card():
    html = card_for("tag = '<b>`'\ntag + 1")._repr_html_()
    assert "<b>" not in html and "&lt;b&gt;`" in html


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("rows = ['a']\nprint(rows[1])", "`rows` has 1 item, numbered 0."),
        ("if 1 = 1:\n    pass", "Line 1: One `=` gives"),
    ],
)
def test_a_script_gets_the_same_words(source, words):
    Path("mine.py").write_text(source, encoding="utf-8")
    assert words in program_report(check_program(the_course().program(1), Path("mine.py")))


def test_a_module_in_another_folder_is_found():
    Path("week6").mkdir()
    Path("week6", "unit_tools.py").touch()
    assert "`week6/unit_tools.py`" in repr(card_for("import unit_tools"))
