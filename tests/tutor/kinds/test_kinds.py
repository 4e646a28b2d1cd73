"""Each kind of exercise, from a worked notebook to a student's check. The answers are model-written."""

import re
from pathlib import Path

import pytest
from IPython.core.interactiveshell import InteractiveShell
from nbformat.v4 import new_code_cell, new_notebook
from submitted import save

from labtutor.course.course_file import read_course
from labtutor.errors import InputError
from labtutor.handout.editions import edition, write_files
from labtutor.handout.mutants import weakness
from labtutor.handout.validate import in_the_modules

OPENING = "from labtutor.lessons import Given, Group, Lesson\nlesson = Lesson(1)"
NEVER_SHOWN = re.compile(
    r"\bStop\b| at 0x|Traceback|labtutor|Its result is right.*TypeError|TypeError.*Its result is right",
    re.S,
)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / "ipython"))
    yield
    InteractiveShell.clear_instance()


def worked(*cells):
    save(Path("mine/lesson.ipynb"), new_notebook(cells=[*map(new_code_cell, [OPENING, *cells])]))
    return read_course(None, "mine")


def marked(code):
    """A definition's body, or else the whole of the code, as a solution."""
    head, _, body = code.partition("\n")
    if head.startswith(("def ", "class ", "# Exercise")):
        pad = "" if head.startswith("#") else "    "
        return f"{head}\n{pad}# BEGIN SOLUTION\n{body}\n{pad}# END SOLUTION"
    return f"# BEGIN SOLUTION\n{code}\n# END SOLUTION"


class Student:
    """Has the handout of one exercise, and a kernel."""

    def __init__(self, monkeypatch, answer, exercise, *before):
        course = worked(
            *before,
            answer if "SOLUTION" in answer else marked(answer),
            f"lesson.exercise({exercise})",
        )
        assert not list(in_the_modules(course, 1))
        (self.name,) = course.lessons[1].exercises.keys()
        self.files = edition(course, [1])
        write_files(Path("out"), course, self.files)
        monkeypatch.chdir("out")
        self.shell = InteractiveShell.instance()
        for cell in (OPENING, *before):
            self.shell.run_cell(cell, store_history=True).raise_error()

    def writes(self, code):
        self.shell.run_cell(code, store_history=True)
        result = self.shell.user_ns["lesson"].check(self.name)
        assert not NEVER_SHOWN.search(str(result))
        return result


GREET = '# Exercise: greet\nname = input("Name? ")\nprint("Hello,", name)'
COUNT = '# Exercise: count\nwith open(input("File? ")) as file:\n    print(len(file.readlines()), "lines")'
COPY = '# Exercise: shout\ntext = open("in.txt").read()\nwith open("out.txt", "w") as file:\n    file.write(text.upper())'
ORDERS = "def orders(word):\n    if len(word) < 2:\n        return [word]\n    return [word[i] + rest for i in range(len(word)) for rest in orders(word[:i] + word[i + 1:])]"
STACK = "class Stack:\n    def __init__(self):\n        self.items = []\n    def push(self, x):\n        self.items.append(x)\n    def pop(self):\n        return self.items.pop()"
TABLE = "import pandas as pd\npets = pd.DataFrame({'kind': ['cat', 'dog', 'cat'], 'kilos': [4.0, 20.0, 5.0]})"
ROLL = "def roll(n):\n    import random\n    return [random.randint(1, 6) for _ in range(n)]"
SAVE = (
    "def save(name, words):\n    with open(name, 'w') as file:\n        file.write(' '.join(words))"
)
ASK = "def ask_age():\n    return int(input('Age? '))"
# The answer; what follows the name in lesson.exercise; right work; wrong work, with what its card says.
EXERCISES = {
    "program": (GREET, "'greet', [['Ann'], ['Bo']]", ['# Exercise: greet\nprint("Your name:")\nprint("Hello,  " + input())'], {GREET.replace("Hello", "Hi"): "Hello, Bo", GREET + "\ninput()": "types only 1 line"}),
    "exact": (GREET, "'greet', [['Ann']], exact=True", [GREET], {GREET.replace("Name? ", "Who? "): "Name? Ann"}),
    "reads a file": (COUNT, "'count', [Given(typed=['a.txt'], files={'a.txt': 'x\\ny\\n'})]", [COUNT.replace("file.readlines()", "list(file)")], {COUNT.replace("readlines", "read"): "2 lines"}),
    "writes a file": (COPY, "'shout', [Given(files={'in.txt': 'hey'})]", [COPY.replace("file.write(text.upper())", "print(text.upper(), file=file)")], {COPY.replace("upper", "lower"): "out.txt"}),
    "variable": ("mean = 10 / 3", "'mean'", ["mean = 1 / 3 * 10"], {"mean = '3'": "It is a string, and should be a number", "mean = 3.3": "not the right one"}),
    "list": ("evens = [0, 2, 4]", "'evens'", ["evens = list(range(0, 5, 2))"], {"evens = [0, 2]": "should have 3 items", "evens = [0, 3, 4]": "The item at index 1 is 3"}),
    "choice": ("pick = [1, 3]", "'pick', choices=[1, 2, 3]", ["pick = (3, 1)"], {"pick = 1": "not the right choice", "pick = 7": "not among the choices"}),
    "array": ("import numpy as np\ngrid = np.arange(6).reshape(2, 3)", "'grid'", ["import numpy as np\ngrid = np.array([[0, 1, 2], [3, 4, 5.0]])"], {"grid = grid.T": "should have 2 rows and 3 columns", "grid = grid.T * 2": "value at [0, 1]"}),
    "gives a function": ("def adder(n):\n    return lambda x: x + n", "'adder', ['adder(2)(3)', 'adder(0)(1)']", ["def adder(n):\n    def add(x):\n        return n + x\n    return add"], {"def adder(n):\n    return lambda x: x * n": "adder(", "def adder(n):\n    return lambda x: adder": "adder("}),
    "takes a function": ("def twice(f, x):\n    return f(f(x))", "'twice', ['twice(lambda x: x * 3, 2)', (abs, -2)]", ["def twice(g, y):\n    y = g(y)\n    return g(y)"], {"def twice(f, x):\n    return f(x)": "lambda x: x * 3", "def twice(f, x):\n    return f": "twice("}),
    "function writes": (SAVE, "'save', ['save(\"w.txt\", [\"a\", \"b\"])']", [SAVE], {SAVE.replace("' '", "','"): "w.txt"}),
    "function asks": (ASK, "'ask_age', [Given('ask_age()', typed=[7])]", [ASK.replace("Age? ", "How old? ")], {"def ask_age():\n    return input()": "'7'"}),
    "any order": (ORDERS, "'orders', [('abc',), ('a',)], any_order=True", ["def orders(word):\n    from itertools import permutations\n    return [''.join(p) for p in permutations(word)][::-1]"], {"def orders(word):\n    return [word]": "orders("}),
    "chance": (ROLL, "'roll', [(0,), (9,)], accepts=lambda t: len(t.got) == t.case.values[0] and set(t.got) <= {1, 2, 3, 4, 5, 6}", [ROLL.replace("randint(1, 6)", "randrange(6) + 1")], {ROLL.replace("(1, 6)", "(7, 9)"): "One right result"}),
    "without": ("def size(x):\n    return max(x, -x)", "'size', [(-2,), (3,)], without='abs'", ["def size(x):\n    return x if x > 0 else -x  # no abs"], {"def size(x):\n    return abs(x)": "abs"}),
    "uses": ("def fact(n):\n    return n * fact(n - 1) if n else 1", "'fact', [(0,), (4,)], uses='fact'", ["def fact(n):\n    if n < 2:\n        return 1\n    return fact(n - 1) * n"], {"def fact(n):\n    import math\n    return math.factorial(n)": "use recursion"}),
    "printed dict": ("# Exercise: d\nprint('Counts:', {'a': 1, 'b': 2})", "'d', any_order=True", ["# Exercise: d\nprint('Counts:', {'b': 2, 'a': 1})"], {"# Exercise: d\nprint('Counts:', {'b': 1, 'a': 2})": "lacks \"Counts: {'a': 1, 'b': 2}\""}),
    "crash in a step": ("def maker(n):\n    return lambda x: x + n", "'maker', '>>> h = maker(1)\\n>>> h(2)\\n3'", [], {"def maker(n):\n    return (lambda x: x + n)()": "TypeError"}),
    "class": (STACK, "'Stack', '''\n>>> s = Stack()\n>>> s.push(1)\n>>> s.push(2)\n>>> s.pop()\n2\n>>> s.pop()\n1\n'''", [STACK.replace("items", "pile")], {STACK.replace("items.pop()", "items.pop(0)"): "s.push(2)\n    s.pop()\nExpected"}),
    "raises": ("def first(xs):\n    return xs[0]", "'first', [([],), ([4],)], raises=IndexError", ["def first(xs):\n    return list(xs)[0]"], {"def first(xs):\n    return xs[0] if xs else None": "IndexError"}),
}  # fmt: skip


@pytest.mark.parametrize("kind", EXERCISES)
def test_right_work_passes_and_wrong_work_is_told_why(kind, monkeypatch):
    answer, exercise, right, wrong = EXERCISES[kind]
    student = Student(monkeypatch, answer, exercise)
    assert not student.writes("pass").tried
    for code in right:
        assert (result := student.writes(code)), result
    for code, said in wrong.items():
        result = student.writes(code)
        assert not result and said in str(result), result


def test_a_table_is_compared_by_shape_then_labels_then_cells(monkeypatch):
    pytest.importorskip("pandas")
    right = "heavy = pets[pets.kilos > 4.5]"
    student = Student(monkeypatch, right, "'heavy'", TABLE)
    assert student.writes("heavy = pets.iloc[1:]")
    assert "should have 2 rows and 2 columns" in str(student.writes("heavy = pets"))
    assert "The row labels" in str(student.writes("heavy = pets.iloc[:2]"))
    assert "row 1, column 'kilos'" in str(student.writes(f"{right}.assign(kilos=1.0)"))


def test_a_variable_s_value_is_in_no_file_and_on_no_card(monkeypatch):
    student = Student(monkeypatch, "code = [86753, 'marmot']  # SOLUTION", "'code'")
    cards = [student.writes(code) for code in ("code = [1, 'abcdef']", "code = 5", "code = []")]
    lesson = student.shell.user_ns["lesson"]
    texts = [card._repr_html_() for card in cards] + [lesson.solution("code"), lesson.hint("code")]
    texts += [data.decode() for data in student.files.values()]
    assert not re.search("86753|marmot", "".join(texts))
    assert "code = ..." in student.files["lesson.ipynb"].decode()


def test_a_hidden_choice_gets_the_same_card_right_or_wrong(monkeypatch):
    student = Student(monkeypatch, "pick = 'b'  # SOLUTION", "'pick', choices='abc', hidden=True")
    assert str(student.writes("pick = 'a'")) == str(student.writes("pick = 'b'"))
    assert "not among the choices" in str(student.writes("pick = 'd'"))


def test_a_class_may_build_on_one_that_is_given(monkeypatch):
    pile = "class Pile(Stack):\n    def top(self):\n        return self.items[-1]"
    student = Student(
        monkeypatch, pile, "'Pile', 'p = Pile(); p.push(1); p.push(2); p.top()'", STACK
    )
    assert student.writes(pile)
    assert not student.writes(pile.replace("-1", "0"))


def test_a_line_that_was_given_is_not_lit(monkeypatch):
    answer = "def half(n):\n    part = n / 2  # SOLUTION\n    return part"
    student = Student(monkeypatch, answer, "'half', [(2,), (6,), (9,)]")
    result = student.writes("def half(n):\n    part = n\n    return part")
    assert not result and result.line != 3


def test_the_time_that_an_import_takes_is_no_endless_loop(monkeypatch):
    student = Student(monkeypatch, "def next_one(x):\n    return x + 1", "'next_one', [(1,), (5,)]")
    Path("heavy.py").write_text("import time\nend = time.thread_time() + 2\nwhile time.thread_time() < end:\n    sum(range(10**5))", encoding="utf-8")  # fmt: skip
    monkeypatch.syspath_prepend(Path.cwd())
    assert student.writes("def next_one(x):\n    import heavy\n    return x + 1")


def test_a_long_argument_is_cut_short(monkeypatch):
    answer = "def known(word, words):\n    return word in words"
    cases = "'known', [('w7', [f'w{n}' for n in range(20000)])], kinds='fixed fixed'"
    result = Student(monkeypatch, answer, cases).writes("def known(word, words):\n    return False")
    assert len(result._repr_html_()) < 20_000


def test_an_exercise_with_no_hints_says_so(monkeypatch):
    student = Student(monkeypatch, "x = 1", "'x'")
    assert student.shell.user_ns["lesson"].hint("x") == "This exercise has no hints."


@pytest.mark.parametrize(
    ("answer", "cases", "reason"),
    [
        ("def f(n):\n    return lambda x: x + n", "[(1,)]", "it gives a function"),
        ("def f(name):\n    open(name, 'w').close()", "[('a.txt',)]", "the files that it writes"),
        ("def f(xs):\n    return sum(xs) / len(xs)", "[([],), ([1],)]", "raises=ZeroDivisionError"),
        ("def f():\n    import random\n    return random.random()", "[()]", "another result each time"),
        ("def f(x):\n    return x + 1", "'assert f(1) == 3'", "its answer gives 2"),
    ],
)  # fmt: skip
def test_a_refusal_gives_the_true_reason(answer, cases, reason):
    with pytest.raises(InputError, match=reason):
        course = worked(marked(answer), f"lesson.exercise('f', {cases})")
        raise InputError("".join(in_the_modules(course, 1)))


@pytest.mark.parametrize(("cases", "is_weak"), [("[(3,), (30,)]", True), ("[(3,), (17,), (18,), (19,), (30,)]", False)])  # fmt: skip
def test_weak_cases_are_shown_by_a_mutant_that_passes(cases, is_weak):
    answer = marked("def adult(age):\n    return age >= 18")
    course = worked(answer, f"lesson.exercise('adult', {cases})")
    said = weakness(course.lessons[1].exercises["adult"], 1)
    assert ("return age" in said) if is_weak else not said
