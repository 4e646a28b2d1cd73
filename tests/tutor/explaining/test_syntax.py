import random
import sys
import tomllib

import pytest
from kit import ROOT

from labtutor.explaining.syntax.faults import faults_in
from labtutor.explaining.syntax.habits import HABITS
from labtutor.explaining.syntax.outline import outline_of
from labtutor.explaining.syntax.splitting import statements_in
from labtutor.explaining.syntax.text import Text

DOCSTRINGS = 'def f():\n    """One.\n    return 1\n\ndef g():\n    """Two."""\n    return 2'
CORRECTED = [
    ('if word = "cat":\n    pass', 1, 'if word == "cat":', "`==`"),
    ("if row:\n    pass\nelse row == 0:\n    pass", 3, "elif row == 0:", "takes no test"),
    ("for i in range(3)  # rows\n    pass", 1, "for i in range(3):  # rows", "colon"),
    ('print "hi"', 1, 'print("hi")', "round brackets"),
    ("if a && b:\n    pass", 1, "if a and b:", "`and`"),
    ("count++", 1, "count += 1", "no `++`"),
    ("def f(x): return 2x", 1, "def f(x): return 2 * x", "multiply"),
    ("row + 1 = row", 1, "row = row + 1", "on the left"),
    ("xs = [1,\n  2,\n  3\ny = 4\nprint(y)", 3, "  3]", "`[` on line 1"),
    ("n = max(len(word), 2\n\n\nprint(n)", 1, "n = max(len(word), 2)", "never closed"),
    (DOCSTRINGS, 2, '    """One."""', "both of its ends"),
    ('print("Hi" word "!")', 1, 'print("Hi", word, "!")', "comma"),
    ('s = "Hi " word', 1, 's = "Hi " + word', "Nothing joins"),
    ('print("Hi, I am, word)', 1, 'print("Hi, I am", word)', "no partner"),
    ("for i in range(3:)\n    pass", 1, "for i in range(3):", "very end"),
    ("print(“hi”)", 1, 'print("hi")', "straight quote"),
    ("if a:\n    a = 1\n\tb = 2", 3, "    b = 2", "a tab"),
    ("def f():\nreturn 1", 2, "    return 1", "must be indented"),
    ("class = 3", 1, "my_class = 3", "Python's own words"),
    ("if a:\n    pass\nelse if b:\n    pass", 3, "elif b:", "`elif`"),
    ("print(3)\npie not found here", 2, "# pie not found here", "not read as code"),
    ("row = b - 4ab", 1, "row = b - 4 * a * b", "multiply"),
    ("row = b/2a", 1, "row = b/(2 * a)", "multiply"),
    ("letter in word:\n    print(letter)", 1, "for letter in word:", "`for`"),
    ("if word == +:\n    pass", 1, 'if word == "+":', "quotes"),
    ("class A:\n    def f:\n        pass", 2, "    def f(self):", "`self`"),
    ('print(*, end="")', 1, 'print("*", end="")', "as text"),
    ("row = {size = 1}", 1, 'row = {"size": 1}', "needs quotes"),
    ("row = {word = 1}", 1, "row = {word: 1}", "colon goes between"),
    ("def f():\n    return g({'a' = 1})", 2, "    return g({'a': 1})", "colon goes between"),
    ("row = dict(\n    a=1\n    b=2\n)", 2, "    a=1,", "comma is missing"),
    ('print(f"{word[0])}!")', 1, 'print(f"{word[0]}!")', "no `(`"),
    ('print(f"{word row}")', 1, 'print(f"{word, row}")', "Nothing joins"),
    ("if a:\n\tb = 1\n\t\trow = 2", 3, "\trow = 2", "indented further"),
    ("if a:\n    b = 1\nrow = 2\nelse:\n    b = 3", 3, "    row = 2", "ends the block"),
    ("if a: b = 1\n    row = 2", 1, "", "code after its colon"),
    ("try:\n    a = 1\nprint(a)", 1, "", "No `except`"),
    ("def f():\n\ndef g():\n    return 1", 1, "", "cannot be empty"),
    ("if a:\n    b = 1\nelif:\n    b = 2\nelse:\n    b = 3", 3, "", "nothing after it"),
    ("if a and\n    b:\n    row = 1", 1, "", "goes on in the next line"),
    ("row = {'a': , 'b': 1}", 1, "", "no value"),
    ("row = word[]", 1, "", "must hold an index"),
    ("def f(a + b):\n    return a", 1, "", "only plain names"),
    ("row = [a for a word]", 1, "row = [a for a in word]", "`in`"),
    ("print(a, b# done)", 1, "", "starts a comment"),
    ("a = 1\n# if a:\n    b = 2", 3, "", "now a comment"),
    ("row = 1 if a", 1, "", "needs an `else`"),
    ("row = word.split(,)", 1, 'row = word.split(",")', "as text"),
    ("if word isalpha():\n    pass", 1, "if word.isalpha():", "A dot is missing"),
    ("print(a, end' ')", 1, "print(a, end=' ')", "An `=` goes"),
    ("def f\n(a, b):\n    return a", 1, "", "goes on in the next line"),
    ("print(a)b = 1", 1, "", "more than one statement"),
    ("full_name 'Ada'", 1, "full_name = 'Ada'", "An `=` is missing"),
    ("print(a,", 1, "", "never closed"),
    ("word.", 1, "", "name after it"),
    ("a = 1\nb = 2\nid a, b", 3, "", "two names"),
    ("if a == 1, 2:\n    pass", 1, "if a in (1, 2):", "any of several"),
    ('print("MENU\n1. add\n2. quit")', 1, "", "several lines"),
    ("for k v in a.items():\n    print(k, v)", 1, "for k, v in a.items():", "two variables"),
    ("if a：\n    pass", 1, "if a:", "another character"),
    ("for i in 1..9:\n    pass", 1, "for i in range(1, 9 + 1):", "`range`"),
    ("for a < 3:\n    pass", 1, "", "`while`"),
    ('word = input "Word?"', 1, 'word = input("Word?")', "round brackets"),
    ("a = b and b = 1", 1, "", "two assignments"),
    ("repeat 4 times:\n    a += 1", 1, "", "no `repeat`"),
    ("if a:\n    add a to count", 2, "", "write it in Python"),
    ("= = = =\n= a b =", 1, "# = = = =", "not read as code"),
    ("%%time\ndef f():\n    retrun 1", 3, "    return 1", "`return`"),
    ("row = [\n1, 2 3,\nword\n]", 2, "1, 2, 3,", "comma"),
    ("if (a and\n    b = 3):\n    pass", 2, "    b == 3):", "`==`"),
    ("async def f()\n    pass", 1, "async def f():", "colon"),
    ("match a:\n    case 1: pass\n    case 2\n        pass", 3, "    case 2:", "colon"),
    ("match a:\n    default:\n        pass", 2, "", "does not start with a word"),
    ("row = (a\n  %b)\nif a\n  pass", 3, "if a:", "colon"),
    ("! pip install x\n!{a}\na, b = !ls\nlen?\nif a\n  pass", 5, "if a:", "colon"),
    ("a = 1\rif a\r  pass", 2, "if a:", "colon"),
    ("if a {\n b = {\n 1: 2\n }\n}", 1, "if a:", "line 5"),
    ("print a;", 1, "print(a)", "round brackets"),
    ("print a,", 1, 'print(a, end=" ")', "same line"),
    ("int a, b = 0", 1, "", "does not declare"),
    ("* * *\n* *", 1, "# * * *", "not read as code"),
    ("a // = 10", 1, "a //= 10", "`//=`"),
    ("for a in b:\n\tf(a)\n        f(b)\n\tf(1)", 3, "\tf(b)", "has spaces"),
    ("def f():\n    while a:\n    return b", 3, "", "If not, write"),
    ("row2 = 1\nprint(a > row 2)", 2, "print(a > row2)", "space in it"),
    ("def add_up(n):\n    return n\nprint(add up(a))", 3, "print(add_up(a))", "space in it"),
    ("print(a len(b))", 1, "print(a, len(b))", "comma"),
    ("print(word.lower() = a)", 1, "print(word.lower() == a)", "`==`"),
    ("<ul>\n<li>Tea</li>", 1, "# <ul>", "not read as code"),
    ("for a in b:\n    if a:\nprint(a)", 3, "", "If this line belongs"),
    ("1import math", 1, "import math", "line's number"),
    ("word = input(“a（b）”)", 1, 'word = input("a（b）")', "straight quote"),
    ("while a:\n    f()\nif b:\n        f()\n        break", 3, "    if b:", "ends the loop"),
    ("while(nnnot a.b(0):\n    pass", 1, "", "`nnnot`"),
    ("try:\n    f()\nexpect OSError as a:\n    f()", 3, "except OSError as a:", "misspelling"),
    ("row = *word", 1, "", "spreads out"),
    ('row = "Hi"z\nprint(z)', 1, "", "Nothing joins"),
    ("while a:\n    f()\n    else:\n        f()", 3, "", "no `if` to belong to"),
    ("a = 1\n  b = 2\n  row = 3", 2, "b = 2", "down to line 3"),
    ("file:\n    a = 1", 1, "", "does not start with a word"),
    ("row = [\n    f(1)),\n    f(2),\n]", 2, "    f(1),", "no `(`"),
    ("row = [f(1)\n)\n]", 2, "", "no `(`"),
    ('{\n    "a": 1\n    "b": 2\n}', 2, '    "a": 1,', "comma is missing"),
    ("class A:\n    @property\ndef f(self):\n    pass", 3, "", "same column"),
    ("for i in len(word)\n    print(i)", 1, "", "colon"),
    ('print("Age: " + 5', 1, "", "never closed"),
    ("row = f(a, , b)", 1, "", "no value before it"),
    ("word.(1)", 1, "", "Add the name"),
    ("row = word.strip)", 1, "row = word.strip()", "no `(`"),
    ("row = int(input))", 1, "row = int(input())", "no `(`"),
    ("row = [::-1]", 1, "", "A slice needs"),
    ("if a%!=0:\n    pass", 1, "", "just before the `!=`"),
    ("math import sqrt", 1, "from math import sqrt", "`from`"),
    ("numpy as np", 1, "import numpy as np", "`import`"),
    ("Dog(Animal):\n    pass", 1, "class Dog(Animal):", "`class`"),
    ("n m = word.split()\nprint(n, m)", 1, "n, m = word.split()", "two variables"),
    ("def f():\n    return a b", 2, "", "Nothing joins"),
    ("row = word.", 1, "", "name after it"),
    ("if word.\n    pass", 1, "", "name after it"),
    ("row.append(\nprint(a)", 1, "", "never closed"),
    ("row = [\n  [1, 2,\n  [3, 4],\n]", 2, "  [1, 2],", "never closed"),
    ("row =\n    f(1),\n    f(2),\n]", 1, "row = [", "on line 4"),
    ('def f():\n    ""Adds two\n    numbers up."""\n    return 1', 2, '    """Adds two', "three"),
    ('row = {"a""b", "c": 1}', 1, 'row = {"a": "b", "c": 1}', "colon goes between"),
    ("row = [a: 2 for a in b]", 1, "row = {a: 2 for a in b}", "curly brackets"),
    ("a = a **= 2", 1, "", "a line of its own"),
    ('print("X"\\n)', 1, 'print("X\\n")', "only inside quotes"),
    ("row = int(", 1, "", "never closed"),
    ("'print(1)", 1, "print(1)", "no partner"),
    ("if a:\xa0\n\xa0\xa0b = '\xa0'\n\xa0", 1, "if a: ", "lines 2 and 3"),
    ("def f():\n  try:\n    f()\nexcept:\n    f()", 4, "  except:", "as its `try`"),
    ("def f():\n    break", 2, "", "`return` leaves"),
    ('print("Hi"0', 1, 'print("Hi")', "share a key"),
    ("print9word)", 1, "print(word)", "share a key"),
    ('print["Hi")', 1, 'print("Hi")', "do not match"),
    ("row = a[1] + a(2]", 1, "row = a[1] + a[2]", "do not match"),
    ('print("Hi")x', 1, 'print("Hi")', "slip of the finger"),
    ("print(a)\\\nprint(b)", 1, "print(a)", "joins it"),
    ("row = max(1; -2)", 1, "row = max(1, -2)", "by commas"),
    ("row = list()'", 1, "row = list()", "no partner"),
    ("row = = 1", 1, "", "`==`"),
    ("print(('Hi')", 1, "print('Hi')", "2 of `(`, and only 1 of `)`"),
    ("row = a.eye((3, 3)", 1, "", "`row = a.eye(3, 3)` or `row = a.eye((3, 3))`"),
    ("row = int((a + b) / 2", 1, "row = int((a + b) / 2)", "never closed"),
    ("row = {'a:'word}", 1, "row = {'a':word}", "outside the quotes"),
    ("frommath import *", 1, "from math import *", "space is missing"),
    ('word = "Hi\n"', 1, "", "must end on the line"),
    ("f(lambda a: a if a > 0)", 1, "", "needs an `else`"),
    ("xs = [1]\nfor i in range xs:\n    pass", 2, "", "`range`"),
    ("n = 5\nprint('n is ' + n", 2, "", "never closed"),
    ("n = 5\ns = 'n is ' n", 2, "", "Nothing joins"),
    ("print(f {a} is even)", 1, 'print(f"{a} is even")', "f-string needs quotes"),
    ("print(f')", 1, "", "no partner"),
    ("row = list(map(int, word.split())", 1, "row = list(map(int, word.split()))", "only 2"),
    ("# A class\n  def f(self):\n    pass\nf(1)", 2, "", "first line of code"),
    ('row = {\n  "a":"b"\n  "c":"d",\n}', 2, '  "a":"b",', "comma is missing"),
    ("import os import path", 1, "from os import path", "only once"),
    ("row = [1, 2], a = 3", 1, "", "two assignments"),
    ("print(word[-1:-", 1, "", "after `-`"),
    ('print("Hi" {}.format(a))', 1, "", "inside the quotes"),
    ("as, b = word.split()\nprint(len(as))", 1, "my_as, b = word.split()", "own words"),
    ("a = int(input())print(a)", 1, "", "more than one statement"),
    ("print(a, it is not a prime)", 1, 'print(a, "it is not a prime")', "needs quotes"),
    ("any(for a in b)", 1, "", "`for`"),
    ("Exercise 2", 1, "# Exercise 2", "not read as code"),
    ("row = [1, 9. 78]", 1, "row = [1, 9, 78]", "full stop"),
    ("class A:\n  a = 0\n\tb = 1\n\trow = 2", 2, "\ta = 0", "has spaces"),
    ("while a:\n    f()\nf()\nif b:\n    f()\nelse:\n    break", 7, "", "line 1 has ended"),
    ("if a > 1 not b == 2:\n    pass", 1, "", "`and` or `or`"),
    ("row = [afor a in b]", 1, "row = [a for a in b]", "space is missing"),
    ('print(f"Hi,\n    {a}!")', 1, "", "must end on the line"),
    ("row = a if b else\n    word", 1, "", "goes on in the next line"),
    ("row = abs((a-b)**2 + (b-a))**2)", 1, "", "or `row = abs((a-b)**2 + (b-a)**2)`"),
    ("print('It's here')", 1, 'print("It\'s here")', "apostrophe"),
    ('if word == "a = b" && a:\n    pass', 1, 'if word == "a = b" and a:', "`and`"),
]
KNOWN = ["word", "row", "a", "b", "count"]


@pytest.mark.parametrize(("source", "line", "corrected", "words"), CORRECTED)
def test_the_line_the_words_and_the_correction(source, line, corrected, words):
    (fault,) = faults_in(source, KNOWN)
    assert (fault.line, fault.corrected) == (line, corrected) and words in fault.says


@pytest.mark.skipif(sys.version_info >= (3, 12), reason="Later versions allow it.")
def test_an_f_string_that_has_its_own_kind_of_quote_in_a_field():
    (fault,) = faults_in("print(f'{'Name: ':<9} {a}')", KNOWN)
    assert fault.corrected == """print(f'{"Name: ":<9} {a}')""" and "other kind" in fault.says


def test_a_cell_may_have_several():
    found = faults_in("for i in range(3)\n    If i = 1:\n        print(i", KNOWN)
    assert [each.corrected for each in found] == [
        "for i in range(3):",
        "    if i == 1:",
        "        print(i)",
    ]


def test_a_mistake_that_cannot_be_mended_hides_no_other():
    first, second = faults_in("if a = 1:\n    a ? ? b", KNOWN)
    assert first.corrected == "if a == 1:" and second.line == 2 and "`?`" in second.says
    first, second = faults_in("a ? ? b\nif a = 1:\n    pass", KNOWN)
    assert first.line == 1 and second.corrected == "if a == 1:"


def test_no_line_is_given_where_two_are_as_likely():
    (fault,) = faults_in("for a in b:\n    if a:\n        a = 1\n      b = 2", KNOWN)
    assert (fault.line, fault.corrected) == (4, "") and "indentation" in fault.says


def test_an_edit_that_parses_but_makes_no_sense_is_not_told():
    (fault,) = faults_in("word.sort()cat", KNOWN)
    assert not fault.corrected and "should not be there" in fault.says


@pytest.mark.parametrize("source", ["", "%matplotlib inline\nawait f()", "x = 1  # if a = b"])
def test_sound_code_has_no_fault(source):
    assert faults_in(source) == []


@pytest.mark.parametrize("source", ["\0", ")", '"', "(" * 500, "a b " * 9000, "\r\nelse\r\n", "\\"])
def test_any_text_gets_a_line_that_it_has(source):
    found = faults_in(source)
    assert found and all(1 <= each.line <= source.count("\n") + 1 for each in found)


def test_no_correction_of_a_dropped_sign_is_of_another_line():
    rng = random.Random(1)
    cells = tomllib.loads((ROOT / "benchmarks/errors/syntax-1.toml").read_text("utf-8"))["cell"]
    right = []
    for source in (each["meant"] for each in cells):
        signs = [at for at, sign in enumerate(source) if sign in ':)]"']
        at = rng.choice(signs or [0])
        found = faults_in(source[:at] + source[at + 1 :])
        line = source.count("\n", 0, at) + 1
        right += [each.line == line for each in found if each.corrected]
    assert len(right) > 30 and all(right)


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("f(x) = x * x\nprint(f(2))", "`def f(x):`"),
        ("squares = [0, 0]\ni = 1\nsquares(i) = i * i", "square brackets"),
    ],
)
def test_a_call_that_is_given_a_value_is_read_by_what_its_name_is(source, words):
    (fault,) = faults_in(source)
    assert words in fault.says


def test_a_name_is_renamed_in_every_line_and_like_faults_are_told_once():
    (fault,) = faults_in("first name = 'Ada'\nprint(first name)")
    assert fault.corrected == "first_name = 'Ada'"
    (fault,) = faults_in("a =\nb =\nc =")
    assert fault.says.endswith("The same goes for lines 2 and 3.")


def meant_programs():
    for path in sorted((ROOT / "benchmarks" / "errors").glob("syntax-*.toml")):
        yield from (each["meant"] for each in tomllib.loads(path.read_text("utf-8"))["cell"])


def test_nothing_that_is_called_a_sure_mistake_is_found_in_sound_code():
    own = [path.read_text("utf-8") for path in (ROOT / "labtutor" / "explaining").glob("*.py")]
    sure = [each for each in HABITS if each.is_sure]
    for cell in map(Text, [*own, *meant_programs()]):
        assert [each.source for each in statements_in(cell) if not each.is_sound] == []
        assert outline_of(cell, ()).flaws() == [], cell.source
        assert [(line.text, h.says) for line in cell.lines for h in sure if h.matches(line)] == []


def test_after_any_slip_of_the_hand_each_fault_has_words_and_a_line_of_the_cell():
    rng = random.Random(2)
    for source in rng.sample(list(meant_programs()), 300):
        at = rng.randrange(len(source))
        typed = (
            source[:at] + rng.choice(["", *"(]{:,=.'\"\\\n\t x"]) + source[at + rng.randrange(4) :]
        )
        for fault in faults_in(typed):
            assert fault.says and 1 <= fault.line <= typed.count("\n") + 1, typed


@pytest.mark.parametrize("habit", [e for e in HABITS if e.example], ids=lambda e: e.example)
def test_a_pattern_finds_its_example(habit):
    assert habit.matches(Text(habit.example).lines[0])


def test_no_line_is_moved_where_the_head_of_its_block_may_be_missing():
    found = faults_in(
        "def f():\n    f()\n\n\n        return 1\n    elif a:\n        return 2", KNOWN
    )
    assert found[0].line == 5 and not any(each.corrected for each in found)


def test_a_line_is_never_given_back_as_it_was_typed():
    typed = ["while a:", "a = a // 10", "b = a", "if b:", "print(a)", "else:", "print(b)"]
    found = faults_in("\n".join(typed), KNOWN)
    assert found and all(each.corrected != typed[each.line - 1] for each in found)
