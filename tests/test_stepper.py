import ipywidgets
import pytest
from kit import control, html, parts, picture
from programs import BARE, FIND, FIRST, WAY, edited, learner

from wordsearch_lib import Grid
from wordsearch_lib.course import Lesson
from wordsearch_lib.course.material import shipped_course
from wordsearch_lib.running.reads import record

PUZZLE = Grid(["cat", "dog"]).bordered()


def replay(widget):
    position = control(widget, "Step")
    for number in range(1, position.max + 1):
        position.value = number
        yield repr(widget).splitlines()


def test_it_replays_each_read_with_its_line_and_variables():
    widget = Lesson(3).watch(learner(3, WAY)["search_this_way"], PUZZLE, "dogs", 2, 1, dr=0, dc=1)
    steps = list(replay(widget))
    assert [lines[0] for lines in steps] == [
        "Step 1 of 4: puzzle[2][1] is 'd'.",
        "Step 2 of 4: puzzle[2][2] is 'o'.",
        "Step 3 of 4: puzzle[2][3] is 'g'.",
        "Step 4 of 4: puzzle[2][4] is '='. That is the border.",
    ]
    assert "c = 2, letter = 'o'" in steps[1][1]
    assert steps[1][2] == "In search_this_way, line 4: if puzzle[r][c] != letter:"
    assert steps[3][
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
    result, steps, _ = record(read, [PUZZLE], 0)
    assert result.value == read(PUZZLE)
    assert [step.cell for step in steps] == [(1, 1), (1, 2), (1, 3)]


def test_it_takes_up_a_new_definition():
    names = learner(2)
    widget = Lesson(2).watch(names["first_letters"], PUZZLE, "cat")
    exec("def first_letters(puzzle, word):\n    return puzzle[2][3]", names)
    control(widget, "Next").click()
    assert repr(widget).startswith("Step 1 of 1: puzzle[2][3]")


def test_a_row_off_the_grid_is_a_step():
    *_, last = replay(Lesson(3).watch(lambda p: p[1][1] + p[7][1], PUZZLE))
    assert last[0] == "Step 2 of 2: puzzle[7] is off the grid!"


def test_it_shows_the_checked_function_and_opens_at_the_blamed_line():
    early = edited(FIND, "    return out or", "            return out or")
    widget = Lesson(3).check(learner(3, early)["find_word"]).watch()
    opened, (first, *_) = repr(widget).splitlines(), replay(widget)
    assert "reaches the line that the check points to" in opened[0] and opened != first
    assert opened[2].startswith("In find_word, line 6: return out")
    assert [line.split(",")[0] for line in first[2:5]] == [
        *("In search_this_way", "Called from search_at", "Called from find_word")
    ]
    assert " 6             return out or" in html(widget).split("<mark")[1]


def test_a_failing_check_offers_its_own_case():
    lesson = Lesson(2)
    result = lesson.check(
        learner(2, edited(FIRST, "p[r][c] ==", "p[r][c] != '<b>' !="))["first_letters"]
    )
    assert "lesson.watch()" in str(result)
    assert repr(lesson.watch()) == repr(result.watch())
    assert "Step 1 of 1: puzzle[1][1]" in repr(result.watch()) and "&lt;b&gt;" in html(
        result.watch()
    )


@pytest.mark.parametrize(
    ("number", "name"),
    [(n, q) for n, unit in shipped_course().lessons.items() for q in unit.questions],
)
def test_each_choice_of_a_question_gets_its_own_feedback(number, name):
    widget = Lesson(number).ask(name)
    (buttons,), replies = parts(widget, ipywidgets.RadioButtons), []
    assert buttons.value is None and "Yes." not in repr(widget) + html(widget)
    for choice in buttons.options:
        buttons.value = choice
        replies.append(html(widget))
    assert len(set(replies)) == 3 and sorted("Not quite" in r for r in replies) == [0, 1, 1]
