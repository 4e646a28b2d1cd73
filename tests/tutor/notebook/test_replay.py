"""The stepper, on functions of no subject."""

from dataclasses import replace

import ipywidgets
import pytest
from kit import control, html, parts
from programs import learner

from labtutor.explaining.function import check
from labtutor.judging.exercise import Exercise
from labtutor.judging.subject import Arguments, Subject
from labtutor.notebook.calls import chosen_call, failing_call
from labtutor.notebook.stepper import Stepper
from labtutor.running.snapshot import brief

GROW = """def total(prices):
    seen = []
    for price in prices:
        seen.append(price)
        print("<b>", price)
    return seen
"""


def total(prices):
    return sum(prices)


EXERCISE = Exercise(total, lambda rng: [([1, 2],), ([3, 4, 5],)])


def watch(source, *args, **named):
    function = learner(1, source)["total"]
    return Stepper(chosen_call(function, Arguments(args, named), None, Subject()))


def failure(source, **blame):
    verdict, trial = check({"total": EXERCISE}, "total", learner(1, source)["total"])
    return Stepper(failing_call(trial, replace(verdict, **blame)))


def page(widget, number):
    control(widget, "Step").value = number
    return repr(widget)


def last_page(widget):
    return page(widget, control(widget, "Step").max)


def changed(widget):
    return [each.name for each in widget._page.variables if each.is_changed]


def test_each_step_has_the_list_and_the_output_as_they_were():
    widget = watch(GROW, [7, 8])
    assert not parts(widget, ipywidgets.Image)
    assert "seen = [], price = 7\nIn total, line 4" in page(widget, 3)
    assert changed(widget) == ["price"]
    assert "seen = [7], price = 7" in page(widget, 4)
    assert changed(widget) == ["seen"]
    assert "Printed" not in repr(widget)
    assert page(widget, 5).endswith("Printed so far:\n<b> 7")
    assert "&lt;b&gt; 7" in html(widget)
    assert last_page(widget).endswith("<b> 7\n<b> 8\nIt returned [7, 8].")


def test_a_crash_in_a_helper_opens_where_it_happens():
    source = "def part(n):\n    return 1 // (2 - n)\ndef total(p):\n    return sum(map(part, p))"
    opened = repr(failure(source, where="part", line=2))
    assert "n = 2\nIn part, line 2" in opened
    assert "Called from total, line 4" in opened
    assert "ZeroDivisionError" in opened


def test_an_endless_loop_opens_at_its_line_however_late_it_starts():
    source = "def total(p):\n    for i in range(5000):\n        n = i\n    while p:\n        n += 1"
    widget = failure(source, where="total", line=4)
    assert "In total, line 4: while p:" in repr(widget)
    assert "cut at 2,000 steps: it jumps ahead after step 1,800 and after" in repr(widget)
    assert "never finishes" in last_page(widget)


@pytest.mark.parametrize(
    ("where", "said"),
    [("RATES", "Step 3 of 6: the lit line runs next. The check points to RATES"), ("X", "Step 1 ")],
)
def test_a_blamed_table_opens_where_it_is_first_read(where, said):
    source = """RATES = [2]
X = 0
def total(prices):
    cost = 0
    for price in prices:
        cost += price * RATES[0]
    return cost
"""
    opened = repr(failure(source, where=where, line=1))
    assert opened.startswith(said)
    assert "RATES = [2]" in opened


def test_it_says_so_if_the_blamed_line_does_not_run():
    widget = failure("def total(p):\n    if not p:\n        return 0", where="total", line=3)
    assert "it never reaches line 3 of total" in repr(widget)


def test_state_left_over_is_replayed_after_the_call_that_left_it():
    widget = failure("def total(p, seen=[]):\n    seen += p\n    return sum(seen)")
    assert "seen = [3, 4, 5]" in page(widget, 1)
    assert last_page(widget).endswith("It returned 24.")


def test_watching_changes_none_of_the_notebooks_variables():
    names = learner(1, "kept = []\ndef total(p):\n    kept.append(p.pop())\n    return kept")
    prices = [1]
    widget = Stepper(chosen_call(names["total"], Arguments([prices], {}), None, Subject()))
    assert last_page(widget).endswith("It returned [1].")
    assert (prices, names["kept"]) == ([1], [])


def test_an_argument_may_be_named_or_impossible_to_copy():
    widget = watch("def total(p, *, tip):\n    return sum(p) + tip", (n for n in [1, 2]), tip=4)
    assert last_page(widget).endswith("It returned 7.")


@pytest.mark.parametrize("value", [[], (1,), {"b": 1, "a": [2]}, {"a"}, set(), "it's\n", range(3)])
def test_a_small_value_is_shown_as_python_shows_it(value):
    assert brief(value) == repr(value)


def test_a_large_or_odd_value_is_short_and_runs_no_code():
    class Trap:
        def __repr__(self):
            raise AssertionError

    loop = []
    loop += [loop, loop]
    assert brief([*range(10**5)]).endswith(", ..., 99999] (100,000 items)")
    assert len(brief(loop)) < 400
    assert brief([Trap()]) == "[<Trap>]"
