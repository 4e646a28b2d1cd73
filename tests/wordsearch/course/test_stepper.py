import ipywidgets
import pytest
from kit import control, html, parts, picture
from programs import BARE, FIND, FIRST, WAY, edited, learner

from labtutor.running.recording import Recorder
from wordsearch_lib import Grid, steps
from wordsearch_lib.cli import the_course
from wordsearch_lib.course import Lesson
from wordsearch_lib.course.reads import watched
from wordsearch_lib.course.stepper import latest_walk

PUZZLE = Grid(["cat", "dog"]).bordered()


def replay(widget):
    position = control(widget, "Step")
    for number in range(1, position.max + 1):
        position.value = number
        yield repr(widget).splitlines()


def test_it_replays_each_read_with_its_line_and_variables():
    widget = Lesson(3).watch(learner(3, WAY)["search_this_way"], PUZZLE, "dogs", 2, 1, dr=0, dc=1)
    pages = list(replay(widget))
    assert [lines[0] for lines in pages] == [
        "Step 1 of 4: puzzle[2][1] is 'd'.",
        "Step 2 of 4: puzzle[2][2] is 'o'.",
        "Step 3 of 4: puzzle[2][3] is 'g'.",
        "Step 4 of 4: puzzle[2][4] is '='. That is the border.",
    ]
    assert "c = 2, letter = 'o'" in pages[1][1]
    assert pages[1][2] == "In search_this_way, line 4: if puzzle[r][c] != letter:"
    assert pages[3][
        -1
    ] == "It returned ''." and " 4         if puzzle[r][c] != letter:</mark>" in html(widget)


def test_each_control_moves_it():
    widget = Lesson(3).watch(learner(3)["search_at"], "pie", row=4, col=5)
    first, (play,) = picture(widget), parts(widget, ipywidgets.Play)
    control(widget, "Next").click()
    assert repr(widget).startswith("Step 2 ") and picture(widget) != first
    control(widget, "Back").click()
    assert picture(widget) == first
    play.value = 5
    assert repr(widget).startswith("Step 5 ")


def test_a_wrap_and_a_fall_are_plain_to_see():
    names = learner(3, edited(BARE, "r < 0 or c < 0 or ", ""))
    *_, last = replay(Lesson(3).watch(names["search_this_way"], PUZZLE, "ct", 1, 1, 0, -1))
    assert "[-1] is 't'. A negative index wraps round! This is row 1, column 3." in last[0]
    *_, last = replay(Lesson(3).watch(lambda p: p[1][9], PUZZLE))
    assert "puzzle[1][9] is off the grid!" in last[0] and "IndexError" in last[3]


@pytest.mark.parametrize(
    "read",
    [
        lambda p: [letter.upper() for letter in p[1][1:4]],
        lambda p: "".join(p[1:][0][1:-1]),
        lambda p: "z" in p[-3][1:4],
        lambda p: [c for row in p[1:2] for c in list(row[1:4])],
        lambda p: p[1][1:4].count("a") + 0,
    ],
)
def test_every_way_of_reading_is_recorded_and_gives_the_usual_value(read):
    recorder = Recorder()
    recording = recorder.record(read, [watched(PUZZLE, recorder.note)])
    assert recording.run.value == read(PUZZLE)
    assert [step.event.cell for step in recording.events] == [(1, 1), (1, 2), (1, 3)]


def test_it_takes_up_a_new_definition():
    names = learner(2)
    widget = Lesson(2).watch(names["first_letters"], PUZZLE, "cat")
    exec("def first_letters(puzzle, word):\n    return puzzle[2][3]", names)
    control(widget, "Next").click()
    assert repr(widget).startswith("Step 1 of 1: puzzle[2][3]")


def test_an_unwritten_function_is_not_tried_and_then_goes_read_by_read():
    names = learner(2, "def first_letters(puzzle, word):\n    raise NotImplementedError")
    widget = Lesson(2).watch(names["first_letters"], PUZZLE, "cat")
    assert repr(widget).startswith("Not tried yet")
    exec(FIRST, names)
    control(widget, "Next").click()
    assert repr(widget).startswith("Step 1 of 6: puzzle[1][1]")


def test_a_row_off_the_grid_is_a_step():
    *_, last = replay(Lesson(3).watch(lambda p: p[1][1] + p[7][1], PUZZLE))
    assert last[0] == "Step 2 of 2: puzzle[7] is off the grid!"


def test_it_opens_at_the_blamed_line_and_goes_into_helpers():
    early = edited(FIND, "    return out or", "            return out or")
    widget = Lesson(3).check(learner(3, early)["find_word"]).watch()
    opened = repr(widget).splitlines()
    assert opened[0].endswith("The check points to line 6.")
    assert opened[2].startswith("In find_word, line 6: return out")
    assert " 6             return out or" in html(widget).split("<mark")[1]
    control(widget, "Go").value = "read by read"
    first, *_ = replay(widget)
    assert [line.split(",")[0] for line in first[2:5]] == [
        *("In search_this_way", "Called from search_at", "Called from find_word")
    ]


def test_a_failing_check_offers_its_own_case():
    lesson = Lesson(2)
    result = lesson.check(
        learner(2, edited(FIRST, "p[r][c] ==", "p[r][c] != '<b>' !="))["first_letters"]
    )
    assert "lesson.watch()" in str(result)
    assert repr(lesson.watch()) == repr(result.watch())
    assert "puzzle[1][1] is " in repr(result.watch())
    assert "&lt;b&gt;" in html(result.watch())


def test_changing_the_pace_keeps_the_place():
    widget = Lesson(2).watch(learner(2)["first_letters"], PUZZLE, "cat")
    control(widget, "Step").value = 5
    assert repr(widget).startswith("Step 5 of 6: puzzle[2][2] is 'o'.")
    control(widget, "Go").value = "line by line"
    assert "puzzle[2][2] is 'o'." in repr(widget)
    assert control(widget, "Step").max > 6
    assert "is cut" not in repr(widget)


def test_a_read_gives_the_letter_that_is_there_by_then():
    source = "def f(puzzle):\n    puzzle[1][1] = '*'\n    return puzzle[1][1]"
    assert "puzzle[1][1] is '*'." in repr(Lesson(2).watch(learner(2, source)["f"], PUZZLE))


@pytest.mark.parametrize(
    ("number", "name", "args"),
    [
        (1, "add_border", [["cat", "dog"]]),
        (1, "read_rows", ["2 3\ncat\ndog\n"]),
        (4, "words_in_line", ["cats", {"cat"}]),
    ],
)
def test_each_kind_of_grid_is_drawn(number, name, args):
    function = learner(number)[name]
    widget = Lesson(number).watch(function, *args)
    assert picture(widget).startswith(b"<svg")
    *_, last = replay(widget)
    assert last[-1] == f"It returned {function(*args)!r}."


def test_a_function_that_a_lesson_imports_can_be_watched():
    widget = Lesson(5).watch(steps.words_in_line, "cats", {"cat"})
    assert "In words_in_line, line " in repr(widget)
    assert control(widget, "Step").max > 10


def test_a_program_that_is_given_a_file_shows_what_it_has_printed():
    source = "def main(name, words):\n    for line in open(name):\n        print(line.strip())"
    result = Lesson(2).check(learner(2, source)["main"])
    *_, last = replay(result.watch())
    assert "Printed so far:" in last
    assert "labtutor-" not in "".join(last)


@pytest.mark.parametrize(
    ("number", "name"),
    [(n, q) for n, unit in the_course().lessons.items() for q in unit.questions],
)
def test_each_choice_of_a_question_gets_its_own_feedback(number, name):
    widget = Lesson(number).ask(name)
    (buttons,), replies = parts(widget, ipywidgets.RadioButtons), []
    assert buttons.value is None and "Yes." not in repr(widget) + html(widget)
    for choice in buttons.options:
        buttons.value = choice
        replies.append(html(widget))
    assert len(set(replies)) == 3 and sorted("Not quite" in r for r in replies) == [0, 1, 1]


def test_a_function_that_is_no_exercise_is_given_a_puzzle():
    def corner(p, word="x"):
        return p[1][1] + word

    def longest(words):
        return max(words)

    assert "It returned 'cx'" in str([*replay(Lesson(3).watch(corner, ["cat", "dog"]))][-1])
    assert "puzzle[1][1]" in repr(Lesson(3).watch(corner, "pie"))
    assert "It returned 'dog'" in str([*replay(Lesson(3).watch(longest, ["cat", "dog"]))][-1])


@pytest.mark.parametrize(
    ("cells", "walk"),
    [
        ([(1, 1), (1, 2), (2, 2), (2, 2), (3, 2)], ["walk at 1,2 S"]),
        ([(1, 1), (1, 2), (3, 3)], []),
        ([(1, 1)], []),
    ],
)
def test_the_arrow_follows_the_latest_straight_walk(cells, walk):
    assert list(map(str, latest_walk(cells))) == walk
