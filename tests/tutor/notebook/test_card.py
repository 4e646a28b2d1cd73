"""A failure's card, and its buttons."""

from html import unescape

import pytest
from kit import control, html
from programs import WAY, edited, learner

from labtutor.kinds.texts import shown
from labtutor.notebook.buttons import Buttons
from labtutor.notebook.result import Result
from wordsearch_lib.course import Lesson


def unfolded(result):
    return unescape(result._repr_html_().partition("<details")[0])


@pytest.mark.parametrize("at", [0, 9, 19])
def test_long_results_are_cut_round_their_first_difference(at):
    expected = [f"item {n}." for n in range(20)]
    got = [*expected[:at], "the odd one", *expected[at + 1 :]]
    result = Result("f", False, call="f()", expected=shown(expected), got=shown(got))
    assert "the odd one" in unfolded(result)
    assert expected[at] in unfolded(result)
    assert unfolded(result).count("item ") < 14
    assert all(item in result._repr_html_() for item in expected)


def test_a_long_line_is_cut_round_its_first_difference():
    expected, got = (f"{'a' * 300}{middle}{'b' * 200}" for middle in ("RIGHT", "WRONG"))
    short = unfolded(Result("f", False, call="f()", expected=expected, got=got))
    assert "aRIGHTb" in short
    assert "aWRONGb" in short
    assert "a" * 250 not in short


def test_two_long_calls_are_still_two_when_they_are_cut():
    call = "f([" + ",\n   ".join(f"[{n}]" for n in range(9)) + "], 'last')"
    short = unfolded(Result("f", False, call=f"{call}\n{call}", expected="1", got="2"))
    assert short.count("f([[0],\n   ⋮\n   [8]], 'last')") == 2


def test_the_cause_of_a_crash_and_what_points_to_the_line_are_not_folded():
    result = Lesson(1).check(learner(1, "def read_rows(t):\n    return t.split()[99]")["read_rows"])
    assert "IndexError: list index out of range" in unfolded(result)
    assert result.look in unfolded(result)
    assert unfolded(result).count("t.split()[99]") == 1


@pytest.mark.parametrize("solutions", [True, False])
def test_the_hint_button_shares_its_count_and_keeps_to_the_edition(solutions):
    lesson = Lesson(3, solutions=solutions)
    result = lesson.check(learner(3, edited(WAY, "r += dr", "r -= dr"))["search_this_way"])
    buttons = Buttons(result._hint, result._replay)
    control(buttons, "Hint").click()
    assert "Press Hint again" in html(buttons)
    assert "cell again" not in html(buttons)
    assert lesson.hint("search_this_way").count("Hint ") == 2
    control(buttons, "Hint").click()
    assert "Hint 3 of" in html(buttons)
    for _ in range(3):
        control(buttons, "Hint").click()
    assert "There are no more." in html(buttons)
    assert ("r += dr" in html(buttons)) == solutions
    assert ("lesson.solution" in html(buttons)) == solutions
