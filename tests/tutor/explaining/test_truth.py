"""A check says nothing false, and passes nothing wrong. The programs are model-written."""

import signal
import sys
from random import Random

import pytest
from kit import ROOT
from programs import FIRST, FORMAT, MAIN_1, PREFIXES, QUICK, WAY, edited, learner

from labtutor.kinds.texts import difference, output_difference
from wordsearch_lib.cli import the_course
from wordsearch_lib.course import Lesson


@pytest.fixture(autouse=True)
def no_repairs(monkeypatch):
    """Nothing here depends on the search, which takes seconds where no edit mends a program."""
    monkeypatch.setattr("labtutor.explaining.failure.blamed_line", lambda *args, **named: None)


def first_letters(body):
    source = "def first_letters(p, w):\n    " + body.replace("\n", "\n    ")
    return Lesson(2).check(learner(2, source)["first_letters"])


@pytest.mark.parametrize(
    "call",
    [
        "import pdb; pdb.set_trace()",
        "breakpoint()",
        "import pdb; pdb.Pdb().set_trace()",
        "from pdb import set_trace as stop; stop()",
        "from IPython.core.debugger import set_trace; set_trace()",
    ],
)
@pytest.mark.parametrize("form", ["if p:\n    {}", "try:\n    {}\nexcept:\n    pass"])
def test_the_debugger_is_named_on_its_own_line(call, form):
    pytest.importorskip("IPython.core.debugger")  # A kernel has it already.
    before = sys.gettrace()
    result = first_letters(form.format(call) + "\nreturn []")
    assert "starts the debugger" in result.error and "input()" not in str(result)
    assert f"line 3:\n    {call}" in result.error and sys.gettrace() is before


def test_a_learners_own_set_trace_is_no_debugger():
    source = "def set_trace():\n    pass\n" + edited(FIRST, "out = []", "out = set_trace() or []")
    assert Lesson(2).check(learner(2, source)["first_letters"])


@pytest.mark.parametrize(
    ("value", "got", "mistake"),
    [
        ("(c for c in w)", "<generator object>", "items not gathered"),
        ("map(str, w)", "<map object>", "items not gathered"),
        ("filter(None, w)", "<filter object>", "items not gathered"),
        ("zip(w, w)", "<zip object>", "items not gathered"),
        ("range(2)", "<range object>", "items not gathered"),
        ("reversed([1])", "<reversed object>", "items not gathered"),
        ("{}.keys()", "<dict_keys object>", "items not gathered"),
        ("[].copy", "<method copy>", "function not called"),
        ("[w.lower]", "[<method lower>]", "function not called"),
        ("sorted", "<function sorted>", "function not called"),
        ("first_letters", "<function first_letters>", "function not called"),
        ("list", "<class list>", None),
        ("object()", "<object object>", None),
    ],
)
def test_what_was_returned_is_named(value, got, mistake):
    result = first_letters(f"return {value}")
    assert (result.got, result.mistake) == (got, mistake)


def test_what_is_printed_to_debug_is_not_called_the_answer():
    source = edited(
        FIRST, "            if", "            print(r, c)\n            if", "return out", ""
    )
    assert Lesson(2).check(learner(2, source)["first_letters"]).mistake == "returns None"


def test_only_a_search_is_said_to_find_nothing():
    def mistake(number, name):
        return Lesson(number).check(lambda *values: [], name).mistake

    lessons = the_course().lessons.items()
    told = {k for n, unit in lessons for k in unit.exercises if mistake(n, k) == "finds nothing"}
    assert told == {
        *("first_letters", "search_at", "find_word", "search_this_way"),
        *("words_in_line", "scan_grid", "scan_with_set", "words_from"),
        *("likely_starts", "search_bare", "words_going_south", "longest_word", "hidden_message"),
    }


def test_a_function_that_finds_a_single_letter_is_not_said_to_find_nothing_at_all():
    source = edited(WAY, "        r += dr\n        c += dc\n", "")
    advice = Lesson(3).check(learner(3, source)["search_this_way"]).advice
    assert advice.startswith("It never finds a word that has two different letters")


def test_a_function_that_yields_is_told_what_to_do_in_its_place():
    result = first_letters("yield 1, 1")
    assert "It yields, and should return a list." in str(result) and "iterator" not in str(result)
    result = Lesson(1).check(learner(1, MAIN_1 + "    yield")["main"])
    assert "It yields, and should print." in str(result) and result.got == "''"


def test_an_objects_label_is_not_read_as_the_learners_text():
    source = "class Row: pass\ndef read_grid(text):\n    return [Row()]"
    assert Lesson(4).check(learner(4, source)["read_grid"]).mistake is None


@pytest.mark.parametrize(
    "value",
    [
        "list(p[9] for c in w)",
        "[p[99] for c in w]",
        "{c: [p[99] for d in w] for c in w}",
        "sorted(w, key=lambda c: p[99])",
    ],
)
def test_a_crash_in_a_nameless_function_is_in_the_learners_own(value):
    result = first_letters(f"return {value}")
    assert "In first_letters, line 2" in result.error and "<" not in result.error
    assert "That line is in" not in result.error and result.where == "first_letters"


def test_a_crash_in_a_helper_names_it_and_its_caller():
    helpers = "inner = lambda p: list(p[99] for _ in p)\ndef outer(p):\n    return inner(p)\n"
    source = helpers + "def first_letters(p, w):\n    return [outer(p) for c in w]"
    result = Lesson(2).check(learner(2, source)["first_letters"])
    assert "That line is in inner, which outer calls." in result.error


@pytest.mark.parametrize(
    "odd", ["\r", "\0", "\x0c", "\x1b", "\xa0", "\u200b", "\ufe0f", "·", "\u0430"]
)
@pytest.mark.parametrize("before", ["", "cat", "x" * 999])
def test_a_character_that_does_not_show_is_named(odd, before):
    name = "a carriage return" if odd == "\r" else ascii(odd)
    expected = f"{before}a {before}\n"
    got = f"{before}{odd}a {before}\n"
    assert name in difference(expected, got) and name in output_difference(expected, got)
    assert name in difference([*"a" * 50, expected], [*"a" * 50, got])
    assert name in difference({"k": expected}, {"k": got})
    assert ascii(odd)[1:-1] in difference({expected}, {got}) or odd == "\r"
    ours, theirs = (line[14:] for line in output_difference(expected, got).split("\n")[1:3])
    assert ours != theirs and theirs.isprintable()


def test_a_functions_check_shows_a_control_character():
    source = edited(FORMAT, '"\\n"', '"\\r\\n"')
    assert "a carriage return" in str(Lesson(1).check(learner(1, source)["format_puzzle"]))


def test_a_plain_difference_past_the_cut_is_told():
    said = difference([*"a" * 50, "b"], [*"a" * 50, "c"])
    assert said == "At index 50: we expected 'b', and yours has 'c'."


def test_what_an_exercise_accepts_is_not_called_wrong():
    source = edited(PREFIXES, "n + 1", "n")
    assert Lesson(5).check(learner(5, source)["all_prefixes"]).difference == "Yours lacks 'cat'."


def test_a_function_that_mostly_crashes_acts_like_no_known_mistake():
    source = edited(FIRST, "len(p[0])", "len(p)", "((r, c))", "(r, c)")
    assert Lesson(2).check(learner(2, source)["first_letters"]).mistake is None


@pytest.mark.parametrize("cap", [2, 8, 19, 20])
def test_every_letter_of_a_word_must_be_compared(cap):
    source = edited(WAY, "in word", f"in word[:{cap}]")
    assert not Lesson(3).check(learner(3, source)["search_this_way"])


@pytest.mark.parametrize("first", [0, -1])
def test_a_scan_must_start_at_the_start_of_its_line(first):
    source = f"""def words_in_line(line, dictionary, prefixes):
    found = []
    for start in range({first}, len(line) - 2):
        for end in range(start + 3, len(line) + 1):
            if line[start:end] not in prefixes:
                break
            if line[start:end] in dictionary:
                found.append(line[start:end])
    return found"""
    assert Lesson(5).check(learner(5, source)["words_in_line"]).passed == (first == 0)


def test_building_the_prefixes_again_costs_the_mark():
    source = edited(QUICK, "out = []", "out, prefixes = [], all_prefixes(words)")
    name = Lesson(5).check(learner(5, source)["words_in_line"]).mistake
    rules = the_course().lessons[5].exercises["words_in_line"].rules
    assert name in [rule.name for rule in rules]


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="the comparison needs a timer")
def test_a_mutant_that_passes_behaves_as_its_original(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    import gaps

    rng = Random(0)
    mutants = [
        gaps.judged(answer, source, number=100)
        for answer in gaps.answers()
        for source in gaps.mutated(answer.source, rng, 4)
    ]
    assert [each.source for each in mutants if each.wrong_on] == []
    assert any(each.passes for each in mutants)
    way = gaps.Answer(3, "search_this_way", WAY)
    assert gaps.wrong_on(way, gaps.function_of(way, edited(WAY, "in word", "in word[:2]")), 100)


def test_a_right_function_that_also_prints_passes_and_is_told():
    source = edited(FIRST, "    return out", "    print(out)\n    return out")
    result = Lesson(2).check(learner(2, source)["first_letters"])
    assert result.passed and "also prints" in result.advice
    assert "prints" not in Lesson(2).check(learner(2, FIRST)["first_letters"]).advice


NUMBERED = """def numbered(rows):
    n = 1
    for row in rows:
        row = f"{n:2} {row}"
        n += 1
    return rows
"""
WORDS_FROM = """mine = build_trie(["cat", "act", "dog"])
def words_from(line, start, trie):
    found = []
    node = mine
    for i in range(start, len(line)):
        if line[i] not in node:
            break
        node = node[line[i]]
        if "$" in node:
            found.append(line[start : i + 1])
    return found
"""


@pytest.mark.parametrize(
    ("number", "name", "source", "mistake"),
    [
        (1, "numbered", NUMBERED, "changes only the loop's variable"),
        (5, "words_from", WORDS_FROM, "made outside the function"),
    ],
)
def test_a_classic_mistake_has_a_reason_and_a_line_with_no_repair(number, name, source, mistake):
    result = Lesson(number).check(learner(number, source)[name])
    assert (result.line, result.mistake) == (4, mistake)


TABLES = """down = {-1: "N", 0: "", 1: "S"}
across = {-1: "W", 0: "", 1: "E"}
def direction_name(dr, dc):
    return down[dr] + across[dr]
"""
NEEDLESS_STEP = """def numbered(rows):
    lines = []
    for i in range(len(rows)):
        lines.append(rows[i] + str(i))
        i = i + 1
    return lines
"""


@pytest.mark.parametrize(
    ("number", "name", "source"), [(3, "direction_name", TABLES), (1, "numbered", NEEDLESS_STEP)]
)
def test_what_only_looks_like_a_classic_mistake_is_not_blamed(number, name, source):
    result = Lesson(number).check(learner(number, source)[name])
    assert not result and not result.line
    assert result.mistake not in ("changes only the loop's variable", "made outside the function")
