"""An observation is plain data, and is the same after a trip through JSON."""

import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from programs import learner

from labtutor.explaining.function import check
from labtutor.lessons import Exercise
from labtutor.observing.encoding import decoded, encoded
from labtutor.observing.plain import plain

SINGLES = st.one_of(
    st.none(),
    st.booleans(),
    st.integers(),
    st.floats(),
    st.text(),
    st.binary(),
    st.fractions(),
    st.decimals(allow_nan=False),
    st.complex_numbers(allow_nan=False),
    st.dates(),
    st.datetimes(),
    st.times(),
    st.timedeltas(),
    st.just(3600).map(lambda power: 7**power),
)
ARRAYS = st.lists(st.integers(0, 3), max_size=3).map(lambda shape: np.ones(shape) / 3)
VALUES = st.recursive(
    SINGLES | ARRAYS | st.sets(SINGLES) | st.frozensets(SINGLES),
    lambda inner: st.lists(inner) | st.tuples(inner, inner) | st.dictionaries(SINGLES, inner),
    max_leaves=8,
)
CASES = [(np.array([1.0, 2.0, 4.0]),), (np.array([[1, 2], [3, 4]]),), (np.array([5]),)]


@given(VALUES)
def test_plain_data_comes_back_from_json_as_it_was(value):
    data = plain(value, {})
    back = decoded(json.loads(json.dumps(encoded(data))))
    assert back == data and type(back) is type(data)


@pytest.mark.parametrize("data", [{"eval": "1"}, {"set": [[1]]}, {"date": "x"}, {}, {"dict": [1]}])
def test_other_json_is_refused(data):
    with pytest.raises((ValueError, LookupError, TypeError)):
        decoded(data)


def feedback(answer, attempt, cases=CASES, **options):
    functions = [
        learner(0, f"def f(a):\n    import numpy as np\n    {body}")["f"]
        for body in (answer, attempt)
    ]
    return check({"f": Exercise(functions[0], cases, **options)}, "f", functions[1])[0]


@pytest.mark.parametrize(
    ("answer", "attempt", "said"),
    [
        ("return a / 3", "return a * (1 / 3)", None),
        ("return [a * 2], {'k': a > 1}", "return [a + a], {'k': 1 < a}", None),
        ("return a * np.nan", "return np.full(a.shape, np.nan)", None),
        ("return a / 3", "return a // 3", ""),
        ("return a * 2", "return (a * 2).tolist()", "We expected an array"),
        ("return a * 2", "return (a * 2).ravel()", "We expected the shape (2, 2)"),
        ("return np.zeros((0, 2))", "return np.zeros((0, 3))", "the shape (0, 2)"),
        ("a *= 2", "a += a", None),
        ("a *= 2", "a = a * 2", ""),
    ],
)
def test_arrays_are_compared_by_shape_and_items(answer, attempt, said):
    found = feedback(answer, attempt)
    assert found.passed is (said is None) and (said or "") in found.difference


@pytest.mark.parametrize(
    ("case", "array"),
    [
        (np.arange(1, 4), "a"),
        (np.arange(1, 2), "a"),
        ([np.arange(1, 4)], "a[0]"),
        ({1: np.arange(1.0, 4)}, "a[1]"),
        (np.ones(200_000), "a"),
    ],
)
def test_a_function_that_zeroes_its_array_changes_its_input(case, array):
    answer = f"return {array}.sum()"
    assert feedback(answer, answer, [(case,)])
    zeroing = f"s = {array}.sum(); {array}[:] = 0; return s"
    assert feedback(answer, zeroing, [(case,)]).mistake == "changes its input"
    assert feedback(answer, zeroing, [(case,)], may_change=True)
