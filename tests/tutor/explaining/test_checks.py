import ast
import json
import re
import sys
from dataclasses import asdict

import pytest
from markupsafe import escape
from programs import (
    AT,
    BORDER,
    FIND,
    FIRST,
    FORMAT,
    MAIN,
    MAIN_1,
    NAME,
    RIGHT,
    WAY,
    WRONG,
    edited,
    learner,
)

from labtutor.errors import InputError
from labtutor.explaining.diagnosis import TEXTS
from labtutor.explaining.function import check
from labtutor.kinds.texts import difference
from labtutor.observing.cases import Case, File
from wordsearch_lib import Grid
from wordsearch_lib.cli import the_course
from wordsearch_lib.course import Exercise, Lesson, Mistake, Result, count_work, mistakes
from wordsearch_lib.course.sketch import picture_of

COURSE = the_course()
EXERCISES = [(number, name) for number in COURSE.lessons for name in COURSE.points(number)]
KNOWN = {
    mistake.name
    for unit in COURSE.lessons.values()
    for exercise in unit.exercises.values()
    if exercise.worth  # test_further.py has the others.
    for mistake in [*exercise.mistakes, *exercise.rules]
}


def last_name(source):
    return re.findall(r"^def (\w+)", source, re.M)[-1]


def checked(lesson, source):
    return Lesson(lesson).check(learner(lesson, source)[last_name(source)])


@pytest.mark.parametrize(("lesson", "name"), EXERCISES)
def test_the_worked_answer_passes_and_an_unwritten_one_is_not_tried(lesson, name):
    assert Lesson(lesson).check(learner(lesson)[name]).passed
    result = checked(lesson, f"def {name}(*args):\n    raise NotImplementedError")
    assert (result.passed, result.tried, result.mistake) == (False, False, None)
    assert str(result).startswith(f"Not tried yet: write {name}")


@pytest.mark.parametrize(("lesson", "source"), RIGHT, ids=[last_name(s) for _, s in RIGHT])
def test_a_right_answer_passes_whatever_its_style(lesson, source, capsys):
    result = checked(lesson, source)
    assert result.passed and result.mistake is None, result
    assert capsys.readouterr().out == ""


def test_every_exercise_and_every_mistake_has_its_programs():
    tested = [(lesson, last_name(source)) for lesson, source in RIGHT]
    assert [each for each in EXERCISES if tested.count(each) < 2] == []
    in_no_lesson = {"returns instead of changes"}  # test_first_year.py has it.
    assert set(WRONG) | in_no_lesson == KNOWN | {*TEXTS["mistakes"], *mistakes.TEXTS}


@pytest.mark.parametrize(
    ("mistake", "lesson", "source"),
    [
        pytest.param(mistake, *program, id=f"{mistake}-{i}", marks=[pytest.mark.slow] if i else [])
        for mistake, programs in WRONG.items()
        for i, program in enumerate(programs)
    ],
)
def test_a_wrong_program_draws_its_diagnosis(mistake, lesson, source):
    names = learner(lesson, source)
    result = Lesson(lesson).check(names[last_name(source)])
    assert (result.passed, result.mistake) == (False, mistake), result
    assert str(result).startswith(f"Not yet: {last_name(source)}. Mistake: {mistake}.\n")
    assert len(result.advice) > 20 and result.advice in str(result)
    assert result.line is None or result.where in source
    assert escape(result.call.splitlines()[0] if result.call else "def ") in result._repr_html_()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("lesson", "source"),
    [
        *RIGHT[::9],
        *WRONG["0, 0 not skipped"],
        *(programs[0] for programs in [*WRONG.values()][::5]),
    ],
)
def test_renaming_a_learners_variables_never_changes_the_verdict(lesson, source):
    tree = ast.parse(source)
    own = {n.arg for n in ast.walk(tree) if isinstance(n, ast.arg)}
    own |= {n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and type(n.ctx) is ast.Store}
    traps = ["filename", "dictionary", "dc", "dr", "words", "puzzle", "run", "col", "row", "text"]
    new = dict(zip(sorted(own), [*traps, *(f"my_file_{n}" for n in range(9))], strict=False))
    renamed = ast.parse(source)
    for node in ast.walk(renamed):
        for key in {"id", "arg", "names"} & {*vars(node)} if type(node) is not ast.keyword else ():
            old = getattr(node, key)
            setattr(node, key, [*map(new.get, old, old)] if key == "names" else new.get(old, old))
    before, after = (checked(lesson, ast.unparse(each)) for each in (tree, renamed))
    for field in "passed", "mistake", "call", "got":
        assert getattr(before, field) == getattr(after, field)
    assert before.error.count(" is ") == after.error.count(" is ")


def test_a_verdict_is_json_and_the_feedback_is_a_view_of_it():
    names = learner(3, edited(WAY, "r += dr", "r -= dr"))
    verdict, _ = check(COURSE.lessons[3].in_reach, "search_this_way", names["search_this_way"])
    sent = Result(**json.loads(json.dumps(asdict(verdict))), _draw=COURSE.subject.picture)
    shown = Lesson(3).check(names["search_this_way"])
    assert sent == shown and sent._repr_html_() == shown._repr_html_()


def test_a_helper_may_have_any_name():
    assert checked(1, edited(MAIN_1, "def main", "def run") + "def main(name):\n    run(name)")


@pytest.mark.parametrize(
    "case", [({"a": 1}, 3, 4), (["ab", "cd"], "x", None), ({"a"}, (1, 2), 2.5)], ids=str
)
def test_a_parameters_name_means_nothing(case):
    def total(dictionary, words, filename):
        return len(dictionary)

    result = Lesson(1, extra=[Exercise(total, lambda rng: [case])]).check(lambda *_: 0, "total")
    assert not result and result.got == "0" and "<div" in result._repr_html_()


def test_a_grid_with_no_border_shrinks_to_one_that_really_fails():
    def vowels(puzzle):
        return sum(row.count("a") for row in puzzle)

    grid = [list("xyxx"), list("xaxa"), list("xxxx")]
    lesson = Lesson(1, extra=[Exercise(vowels, lambda rng: [(grid,)])])
    result = lesson.check(lambda p: sum("a" in row for row in p), "vowels")
    assert (result.call, result.expected, result.got) == ("<lambda>([['a', 'a']])", "2", "1")


@pytest.mark.parametrize(
    "source",
    [
        edited(WAY, "!= letter", "!= letter or letter == 'o'"),
        edited(WAY, "{row},{col}", "{row * 2},{col}"),
        edited(FIND, "return out or", "return out[1:] or"),
        "def find_word(puzzle, word):\n    return 7",
    ],
)
def test_a_mistake_that_it_does_not_know_gets_no_name(source):
    result = checked(3, source)
    assert (result.passed, result.mistake) == (False, None)


def test_the_smallest_case_can_be_pasted():
    names = learner(3, edited(WAY, "r += dr", "r -= dr"))
    text = str(Lesson(3).check(names["search_this_way"]))
    call, expected, got = re.search(
        r"wrong:\n(.*)\nExpected:\n(.*?)\nYours:\n(.*?)\n", text, re.S
    ).groups()
    assert call.count("\n") == 3 and call.count("'='") == 10  # two letters and their border
    assert eval(call.strip(), names) == eval(got.strip())
    assert eval(call.strip(), learner(3)) == eval(expected.strip()) != eval(got.strip())


def test_a_failing_main_can_be_pasted(capsys):
    names = learner(3, edited(MAIN, "in words", "in words[1:]"))
    call = re.search(r"wrong:\n +(.*)", str(Lesson(3).check(names["main"])))[1]
    assert re.fullmatch(
        r"main\(scratch_file\('1\\n1\\n.\\n'\), \['\w+'\]\)", call.replace("1 1", "1\\n1")
    )
    eval(call, names)
    assert capsys.readouterr().out.endswith(" \n\n")


def test_a_variable_from_another_cell_is_pointed_out():
    names = learner(1, "values = ['2', '3', 'cat']", "def read_rows(text):\n    return values[2:]")
    result = Lesson(1).check(names["read_rows"])
    assert "It takes values from outside the function" in str(result)


def test_a_name_from_a_cell_that_was_not_run():
    assert "has the cell that makes it been run?" in str(
        checked(3, edited(WAY, "direction_", "my_"))
    )


def test_a_good_size_is_shown_before_a_bad_one():
    assert "(1, 1)" in str(checked(1, "def read_size(text):\n    return text.split[0]"))


def test_invisible_differences_are_named():
    text = str(checked(1, edited(FORMAT, 's += "\\n"', 's = s[:-1] + "\\n"')))
    assert "we expected a space, and yours has a line end" in text
    assert r"yours has '\xa0'" in str(checked(1, edited(FORMAT, '" "', '"\\xa0"')))


def test_the_picture_has_the_expected_arrow_beside_the_learners():
    result = checked(3, edited(WAY, "name(dr, dc)", "name(-dr, -dc)"))
    gids = [
        [p.get_gid() for p in ax.patches if p.get_gid()] for ax in picture_of(**result.sketch).axes
    ]
    assert gids == [[eval(result.expected)], [eval(result.got)]]
    assert 'src="data:image/png' in result._repr_html_()


def test_an_exception_is_shown_at_the_learners_line():
    text = str(checked(2, edited(FIRST, "range(1, len(p) - 1)", "range(1, len(p) + 1)")))
    assert (
        "line 5:\n        if p[r][c] == w[0]:\n    `r` is 3, and `p` has 3 rows, numbered 0 to 2."
        in text
    )
    assert "wordsearch_lib" not in text and "Traceback" not in text


def test_a_fault_in_a_called_function_is_laid_at_its_door():
    result = checked(3, edited(NAME, "[dr]", "[-dr]") + WAY + AT + FIND + MAIN)
    assert (result.name, result.passed, result.mistake) == (
        "main",
        False,
        "north and south flipped",
    )
    assert "This check runs direction_name, which fails its own" in str(result)
    unwritten = "def direction_name(dr, dc):\n    raise NotImplementedError\n"
    assert "write direction_name" in str(checked(3, unwritten + WAY))


def test_a_faulty_function_that_is_not_called_is_not_blamed():
    broken, silent = edited(BORDER, "+ 2", "+ 3"), "def main(name):\n    {}\n    print('no')"
    assert checked(1, broken + silent.format("add_border(['a'])")).helper == "add_border"
    assert checked(1, broken + silent.format("if not name: add_border(['a'])")).helper == ""


@pytest.mark.parametrize(
    "value",
    [
        "Same()",
        "[Same()] * 200_000",
        "loop",
        "iter([])",
        "lambda: 0",
        "'<b>$x$</b>' * 9999",
        "{1: 2}",
    ],
)
def test_any_value_at_all_is_wrong_in_plain_words(value):
    odd = "class Same:\n    __eq__ = lambda *_: True\nloop = []\nloop += [loop, loop]\n"
    for lesson, name in (3, "find_word"), (3, "search_this_way"), (1, "read_size"):
        result = checked(lesson, f"{odd}def {name}(*args):\n    return {value}")
        assert not result.passed and len(str(result)) < 3000 and "0x" not in str(result)
        assert "<b>$" not in result._repr_html_()


def test_hints_come_one_at_a_time():
    for number, name in EXERCISES:
        lesson = Lesson(number)
        assert [lesson.hint(name).count("Hint ") for _ in range(4)] == [1, 2, 3, 3]


@pytest.mark.parametrize(("number", "name"), EXERCISES)
def test_the_solution_is_the_notebooks_and_passes(number, name):
    source = Lesson(number).solution(name)
    assert "SOLUTION" not in source and checked(number, source).passed
    assert "def " not in Lesson(number, solutions=False).solution(name)


def test_progress_follows_the_latest_check():
    lesson, names = Lesson(2), learner(2, edited(FIND, "extend", "append"))
    lesson.check(names["first_letters"])
    lesson.check(names["find_word"])
    lesson.check(lambda *args: names["search_at"](*args), "search_at")
    assert lesson.progress().splitlines() == [
        "Lesson 2: 1 of 5 passed their latest check",
        "passed         first_letters",
        "not tried yet  search_at",
        "not yet        find_word",
        "not tried yet  main",
        "not made       finder.py (run lesson.export(main))",
        "not tried yet  rarest_letter (not marked)",
        "not tried yet  has_room (not marked)",
        "not tried yet  likely_starts (not marked)",
    ]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Lesson(9), "no lesson 9"),
        (lambda: Lesson(1).check((2, 3)), "no brackets"),
        (lambda: Lesson(1).check(len), "read_size, read_rows"),
        (lambda: Lesson(1).hint("nope"), "read_size, read_rows"),
        (lambda: Lesson(1).ask("nope"), "split, index"),
        (lambda: Lesson(1).watch(), "name a function"),
        (lambda: Lesson(1).watch(learner(1)["add_border"]), "rows"),
        (lambda: Lesson(3).watch(learner(3)["search_at"], "pie"), "row"),
    ],
)
def test_a_mistake_in_using_the_lesson_is_named(call, message):
    with pytest.raises(InputError, match=message):
        call()


def test_an_instructors_own_exercise():
    def double(number):
        return 2 * number

    squares = Mistake("squares", "It squares.", like=lambda number: number**2)
    lesson = Lesson(
        1, extra=[Exercise(double, lambda rng: [(2,), (3,), (40,)], ["Add."], [squares])]
    )
    result = lesson.check(lambda n: n * n, "double")
    assert result.mistake == "squares" and "<lambda>(3)" in str(result)
    assert lesson.check(lambda n: n + n, "double") and "2 * number" in lesson.solution("double")


@pytest.mark.parametrize("cases", [["abc", "de"], [("a",), ()], [("a", "b")], [3, 4]])
def test_an_instructors_faulty_cases_are_not_blamed_on_the_learner(cases):
    def shout(word):
        return word.upper()

    with pytest.raises(InputError, match="each case of shout must be a tuple"):
        Lesson(0, extra=[Exercise(shout, lambda rng: cases)]).check(shout)


def test_work_is_counted_through_a_function_that_is_given_a_new_set():
    names, words = learner(5), ["cat", "dog", "hen"]
    assert count_work(names["scan_with_set"], ["cats"], words) == 3
    assert count_work(names["scan_with_set"], ["cats"], words, through=names["scan_grid"]) == 6
    by_name = learner(
        5, "def by_name(r, w):\n    return scan_grid(dictionary=frozenset(w), rows=r)"
    )
    assert count_work(by_name["by_name"], ["cats"], words, through=by_name["scan_grid"]) == 6
    assert [count_work(names["is_listed"], piece, words) for piece in ("dog", "x")] == [2, 3]


def test_work_is_counted_in_lists_sets_and_tries():
    def look(piece, where):
        return piece in where and where["a"]["t"] if piece == "a" else piece in where

    assert [count_work(look, piece, ["x", "y", "z"]) for piece in "xzq"] == [1, 3, 3]
    assert count_work(look, "q", {"x", "y"}) == 1
    assert count_work(look, "a", {"a": {"t": {}}}) == 3


@pytest.mark.parametrize(
    ("expected", "got", "said"),
    [
        ((1, 2), [1, 2], "We expected a tuple where yours has [1, 2], which is a list."),
        (["a"], ["a", "b"], "We expected a length of 1, and yours has 2."),
        (
            ["a", "b c"],
            ["a", "b  c"],
            "At index 1: after 'b ' we expected 'c', and yours has a space.",
        ),
        ({"a", "b"}, {"b", "c"}, "Yours lacks 'a'. Yours should not have 'c'."),
        ("ab", "ab\n", "After 'ab' we expected nothing more, and yours has a line end."),
        ("a", None, ""),
        ("N", "S", ""),
    ],
)
def test_the_first_difference(expected, got, said):
    assert difference(expected, got) == said


def test_shrinking_keeps_the_cell_in_question_and_a_files_lines():
    case = Case.of(
        (Grid(["ab", "cd", "ef"]).bordered(), 2, 2), "puzzle row col", COURSE.subject.kinds
    )
    assert {puzzle[row][col] for puzzle, row, col in (c.values for c in case.smaller())} == {"d"}
    smaller = Case.of((File("at\nto\n"),), "dictionary", COURSE.subject.kinds).smaller()
    assert [less.values for less in smaller] == [("to\n",), ("at\n",)]
    # With no word from the exercise, a number may be a position, so all up to it stays.
    assert [less.values[0] for less in Case.of((list("abcd"), 2), "").smaller()] == [list("abc")]


def test_a_huge_result_is_named_and_a_built_in_function_can_be_checked():
    assert "<a huge list>" in str(checked(1, "def read_rows(text):\n    return [0] * 100_001"))
    assert Lesson(0).check(max, "count_letters").passed is False


@pytest.mark.skipif(sys.version_info < (3, 14), reason="older Pythons refuse the def itself")
@pytest.mark.parametrize("test", ["==", "!="])
def test_an_annotation_may_name_what_was_never_imported(test):
    source = edited(FIRST, "(p, w)", "(p: List[List[str]], w) -> Cells", "==", test)
    function = learner(2, source)["first_letters"]
    result = Lesson(2).check(function)
    assert result.passed if test == "==" else "==" in result.repair
    assert "Step 1 of" in repr(Lesson(2).watch(function, "pie"))


@pytest.mark.parametrize("before", ["", "c = 77\n    "])
def test_a_crash_in_a_comprehension_gives_its_own_variables(before):
    source = f"def first_letters(p, w):\n    {before}return [c for c in range(99) if p[1][c] == w]"
    assert "`c` is 3, and `p[1]` has 3 items, numbered 0 to 2." in str(checked(2, source))
