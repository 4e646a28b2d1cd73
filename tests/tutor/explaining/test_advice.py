"""The line and the change are a teacher's. All the programs and their labels are model-written."""

import ast
import tomllib

import pytest
from kit import ROOT
from programs import QUICK, edited, learner
from test_checks import checked

from labtutor.explaining.repair.fitness import flaws
from wordsearch_lib.course import Lesson

SLIPS = tomllib.loads((ROOT / "tests" / "slips.toml").read_text(encoding="utf-8"))["slip"]
HARD = tomllib.loads((ROOT / "tests" / "hard-mistakes.toml").read_text(encoding="utf-8"))
MORE = {int(number): entry for number, entry in HARD.items()}


def same(one, other):
    return ast.unparse(ast.parse(one)) == ast.unparse(ast.parse(other))


def slip(number, source=None):
    return checked(SLIPS[number]["lesson"], source or SLIPS[number]["wrong"])


@pytest.mark.parametrize("number", [0, 2, 5, 13, 22, 24, 25, 26, 31, 40, 46, 52, 53, 57, 76, 77])
def test_the_change_is_the_teachers(number):
    result = slip(number)
    assert result.line in SLIPS[number]["lines"] and same(result.repair, SLIPS[number]["right"])


@pytest.mark.parametrize(
    "number",
    [35, 106, 132, 136, 141, 142, 171, 201, 203, 217, 219, 248]
    + [pytest.param(n, marks=pytest.mark.slow) for n in (119, 134, 145, 228, 264, 267, 275)]
    + [pytest.param(n, marks=pytest.mark.slow) for n in (285, 291, 304, 312, 317, 332, 339)]
    + [pytest.param(n, marks=pytest.mark.slow) for n in (359, 361, 363, 377, 396, 432, 455, 456)]
    + [pytest.param(n, marks=pytest.mark.slow) for n in (628, 655)],
)
def test_the_change_is_the_teachers_where_a_lesser_one_passes_too(number):
    result = checked(MORE[number]["lesson"], MORE[number]["wrong"])
    assert result.line in MORE[number]["lines"] and result.repair
    mended = {ast.unparse(each) for each in ast.parse(result.repair).body}
    assert mended <= {ast.unparse(each) for each in ast.parse(MORE[number]["right"]).body}


@pytest.mark.parametrize(
    ("number", "unfit"),
    [
        (583, "int(values[0])"),  # The learner's own conversions would have nothing left to do.
        (616, "        return compass\n    return compass"),  # nor would their return
        (648, "new_words = found +"),
        pytest.param(609, "word.split()[0]", marks=pytest.mark.slow),  # It is the word itself.
        pytest.param(641, "lines + columns", marks=pytest.mark.slow),  # Their last loop is right.
    ],
)
def test_a_change_leaves_the_learners_code_its_purpose(number, unfit):
    result = checked(MORE[number]["lesson"], MORE[number]["wrong"])
    assert not result.passed and unfit not in (result.repair or "")


ANYWHERE_AHEAD = """def search_this_way(puzzle, word, row, col, dr, dc):
    ahead = ""
    while puzzle[row + len(ahead) * dr][col + len(ahead) * dc] != "=":
        ahead += puzzle[row + len(ahead) * dr][col + len(ahead) * dc]
    return f"{word} at {row},{col} {direction_name(dr, dc)}" if word in ahead else ""
"""


def test_wrong_answers_that_few_cases_tell_from_right_ones():
    neighbour = "word[0] in (puzzle[row][col], puzzle[row - 1][col - 1])"
    assert not checked(2, edited(AT_2, "puzzle[row][col] == word[0]", neighbour)).passed
    assert not checked(3, ANYWHERE_AHEAD).passed
    assert checked(3, edited(ANYWHERE_AHEAD, "word in ahead", "ahead.startswith(word)")).passed
    stops_at_a_gap = edited(MORE[399]["wrong"], "i = 0", "i = -1", "update", "add")
    assert not checked(4, stops_at_a_gap).passed


def test_two_names_that_change_places_on_one_line_are_one_change():
    result = checked(3, edited(NAMES, "\n    (0, -1)", " (0, -1)"))
    assert "A small change to this line makes every case pass" in str(result)


def test_a_variable_that_hides_pythons_own_is_named():
    names = learner(1)
    names["list"] = ["a"]
    assert "run del list" in str(Lesson(1).check(names["add_border"]))


def test_prefixes_that_are_built_from_another_cells_words_are_no_missing_break():
    names = learner(
        5,
        edited(QUICK, "    out = []", "    out = []\n    prefixes = prefixes | all_prefixes(MANY)"),
    )
    names["MANY"] = [f"q{n}" for n in range(500)]
    assert Lesson(5).check(names["words_in_line"]).mistake == "whole set read on every call"


def test_a_loop_is_mended_where_it_starts():
    assert "for first in range(0, len(line))" in slip(66).repair
    assert "line[first:last + 1]" in slip(66).repair


@pytest.mark.slow
def test_the_line_is_right_across_the_set():
    faulty = {1: 0, 2: 0}
    innocent = []
    shown = 0
    for number, each in enumerate(SLIPS):
        result = slip(number)
        faulty[len(each["mistakes"])] += result.line in each["lines"]
        innocent += [number] if result.line not in [*each["lines"], None] else []
        shown += bool(result.repair)
        assert not result.repair or slip(number, f"{each['wrong']}\n{result.repair}\n").passed
    assert faulty[1] >= 48 and faulty[2] >= 25 and len(innocent) <= 2 and shown >= 55, innocent


def test_two_mistakes_are_shown_one_after_the_other():
    first = slip(15)
    assert first.line == 3 and "At least one other needs a change too" in str(first)
    second = slip(15, edited(SLIPS[15]["wrong"], "len(puzzle))", "len(puzzle) - 1)"))
    assert second.line == 7 and "makes every case pass" in str(second)


def test_a_mistake_that_no_edit_mends_does_not_hide_one_that_can_be():
    source = """def first_letters(puzzle, word):
    cells = []
    for row in range(1, len(puzzle) - 2):
        if word[0] in puzzle[row]:
            cells.append((row, puzzle[row].index(word[0])))
    return cells
"""
    result = checked(2, source)
    assert (result.line, result.repair) == (3, None) and "There may be more" in str(result)


NO_LAST_RETURN = """def search_this_way(puzzle, word, row, col, dr, dc):
    i = 0
    while puzzle[row + i * dr][col + i * dc] == word[i]:
        i = i + 1
        if i == len(word):
            return f"{word} at {row},{col} {direction_name(dr, dc)}"
        if puzzle[row + i * dr][col + i * dc] != word[i]:
            return ""
"""


def test_a_missing_last_return_is_no_early_one():
    result = checked(3, NO_LAST_RETURN)
    assert "The last return is missing" in str(result) and "too early" not in str(result)
    assert result.repair == NO_LAST_RETURN + '    return ""\n'


BORDER = 'mark = "-"\n\n' + Lesson(1).solution("add_border").replace('["="]', "[mark]").replace(
    '"=" + letters + "="', "mark + letters + mark"
)
NAMES = """NAMES = {
    (-1, -1): "NW", (-1, 0): "N", (-1, 1): "NE",
    (0, -1): "E", (0, 1): "W",
    (1, -1): "SW", (1, 0): "S", (1, 1): "SE",
}

def direction_name(dr, dc):
    return NAMES[dr, dc]
"""
FILLED = """ends = {}
ends[-1] = "W"
ends[0] = ""
ends[1] = "W"

def direction_name(dr, dc):
    return ["N", "", "S"][dr + 1] + ends[dc]
"""
PARTS = """def down(dr, dc):
    return ["N", "", "S"][dr + 1]

def across(dr, dc):
    return ["W", "", "E"][dc + 1]

PARTS = [across, down]

def direction_name(dr, dc):
    return "".join(part(dr, dc) for part in PARTS)
"""
LIMITS = """def read_size(text):
    rows, cols = map(int, text.split()[:2])
    if rows < 20 and cols < 20:
        if rows > 0 and cols > 0:
            return (rows, cols)
    raise ValueError("bad size")
"""


@pytest.mark.parametrize(
    ("lesson", "source", "line", "mended"),
    [
        (1, BORDER, 1, 'mark = "="'),
        (3, NAMES, 3, '(0, -1): "W", (0, 1): "E"'),
        (3, FILLED, 4, 'ends[1] = "E"'),
        (3, PARTS, 7, "[down, across]"),
        (3, edited(PARTS, "across, down]", "down, across]", "[dc + 1]", "[dr + 1]"), 5, "[dc + 1]"),
        (1, LIMITS, 3, "rows <= 20 and cols <= 20"),
    ],
    ids=range(6),
)
def test_all_of_the_cell_is_the_learners_code(lesson, source, line, mended):
    result = checked(lesson, source)
    assert result.line == line and mended in result.repair and "another cell" not in str(result)


@pytest.mark.parametrize(
    ("body", "flaw"),
    [
        ("return (--1, a)", "double_negative"),
        ("return a - 2 + 1", "sum_left_undone"),
        ("return list([a])", "needless_conversion"),
        ("a.lower()\n    return a", "no_effect"),
        ("b = a[0]\n    b = int(a[1])\n    return b", "overwritten"),
        ("b = a + 1\n    return a", "unread"),
        ("return a\n    print(a)", "unreachable"),
        ("for b in a:\n        print(b)\n        continue", "loop_that_never_turns"),
        ("for b in a:\n        print(b)\n    return len(b)", "leaked"),
        ("b = []\n    b.append(a)\n    return a", "unread"),
        ("b = a\n    return b", "second name"),
        (
            "b = a[0]\n    print(b)\n    if a:\n        print(a)\n    b = a[1]\n    return b",
            "set again",
        ),
        ('b = ""\n    return a + b', "never filled"),
        ("return len(a) >= 0", "settled_test"),
        ("return 9 > len(a) - 1", "bound_the_long_way"),
        ("return [_ for _ in a]", "throwaway_read"),
        ("for i in a:\n        print(i)", "item_named_as_an_index"),
        ("return a[::-1][1:]", "slices_piled_up"),
        ("return a > 9 and a > 9", "same_on_both_sides"),
        ("if a:\n        print(a)\n    if a:\n        print(2)", "asked twice"),
        ("return a[0:]", "needless_conversion"),
        ("b = 0\n    b = b + a\n    return a", "unread"),
        ("return a > 9 and a or a < 0", "bare_value_in_a_test"),
    ],
)
def test_a_flaw_is_seen(body, flaw):
    assert [name for name, _ in flaws(f"def f(a):\n    {body}\n")] == [flaw]


def test_a_list_that_holds_another_many_times_over_is_not_written_out():
    source = "def read_rows(text):\n    a = []\n    for _ in range(60):\n        a = [a, a]\n    return a"
    assert Lesson(1).check(learner(1, source)["read_rows"]).got == "<a huge list>"


AT_2 = Lesson(2).solution("search_at")
AT_3 = Lesson(3).solution("search_at")
FIRST = Lesson(2).solution("first_letters")
SKIPPING = edited(
    AT_3,
    "if dr != 0 or dc != 0:",
    "if dr == 0 and dc == 0:\n                continue\n            else:",
)
SIDEWAYS = edited(FIRST, "len(puzzle[row])", "len(puzzle[0])")
ROW_LOOP = "for row in range(1, len(puzzle) - 1):"
COLUMN_LOOP = "for col in range(1, len(puzzle[0]) - 1):"


@pytest.mark.parametrize(
    ("lesson", "right", "slips"),
    [
        (2, AT_2, ("word[0]", "word")),
        (2, AT_2, ("== word[0]", "in word")),
        (3, SKIPPING, ("dr == 0 and dc == 0", "dr + dc == 0")),
        (2, SIDEWAYS, (ROW_LOOP, "@", COLUMN_LOOP, ROW_LOOP, "@", COLUMN_LOOP)),
        (4, Lesson(4).solution("read_dictionary"), (".add(", ".update(")),
    ],
    ids=range(5),
)
def test_a_mistake_in_a_worked_answer_is_turned_back_and_not_made_up_for(lesson, right, slips):
    assert same(checked(lesson, edited(right, *slips)).repair, right)


def test_a_crash_in_a_helper_that_has_passed_lights_the_call():
    main = "import os\ndef main(filename):\n    puzzle = os.stat(filename).st_size\n    print(format_puzzle(puzzle))"
    result = Lesson(1).check(learner(1, main)["main"])
    assert (result.where, result.line) == ("main", 4) and "passes its own check" in str(result)


def test_a_type_that_another_line_gives_is_not_told_of_the_lit_line():
    source = """def find_word(puzzle, word):
    lines = []
    for row, col in first_letters(puzzle, word):
        lines = lines + search_at(puzzle, word, col, row)
    if len(lines) == 0:
        return f"{word} not found"
    return lines
"""
    result = Lesson(2).check(learner(2, source)["find_word"])
    assert (result.line, result.mistake) == (4, None)
    assert result.difference == "Once line 4 is mended, this case comes out right."
