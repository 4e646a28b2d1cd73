"""What first-year exercises hold, with nothing but an answer and cases."""

import pytest
from programs import learner

from labtutor.errors import InputError
from labtutor.explaining.function import check
from labtutor.judging.exercise import Exercise

NUMBERS = [([3, 1, 2],), ([5, 5, 4, 9],), ([1],), ([],)]
DEGREES = [(f,) for f in range(-40, 213, 7)] + [(32,)]


def function(source):
    imports = "from datetime import date, timedelta; from fractions import Fraction"
    return learner(0, f"{source}\n{imports}")["f"]


def verdict(answer, cases, attempt, **options):
    exercise = Exercise(function(answer), cases, **options)
    assert check({"f": exercise}, "f", function(answer))[0], "it fails against itself"
    return check({"f": exercise}, "f", function(attempt))[0]


@pytest.mark.parametrize(
    "shape", ["{}", "[{}]", "({}, 'c')", "{{'c': [{}]}}", "{{{}}}", "print({})", "print('C', {})"]
)
def test_a_float_may_differ_in_its_last_digits_and_no_more(shape):
    def giving(formula):
        return f"def f(x):\n    return {shape.format(formula)}"

    answer = giving("(x - 32) * 5 / 9")
    assert verdict(answer, DEGREES, giving("(x - 32) / 1.8"))
    assert not verdict(answer, DEGREES, giving("(x - 32) * 0.5555"))
    assert not verdict(answer, DEGREES, giving("(x - 32) * 5 // 9"))


@pytest.mark.parametrize(
    ("answer", "attempt", "passes"),
    [
        ("[x / 2, x / 10 + 0.2 - 0.2 - x / 10]", "[x / 2, 0]", True),
        ("x * 6.626e-34", "6.626 * x / 1e34", True),
        ("x * 6.626e-34", "0.0", False),
        ("x * 6.626e-34", "x * 6.6e-34", False),
        ("10**20 + x", "1e20 + x", False),
        ("x / 3", "Fraction(x, 3)", True),
        ("float('nan') if x < 0 else x / 2", "x * 0.5 if x >= 0 else float('nan')", True),
        ("[float('nan'), float('inf')]", "[float('nan'), float('inf')]", True),
        ("float('nan')", "0.0", False),
        ("x / 2", "float('nan')", False),
        ("range(x)", "range(0, x, 1)", True),
        ("range(x)", "list(range(x))", True),
        ("range(x)", "range(x + 1)", False),
        ("list(range(x))", "range(x)", False),
        ("(n * n for n in range(x))", "[n**2 for n in range(x)]", True),
        ("map(abs, range(x))", "iter(int, 1)", False),
        ("{x: 1}.keys()", "[x]", True),
        ("date(2027, 1, 1) + timedelta(x)", "date(2027, 1, 2) + timedelta(x - 1)", True),
        ("Fraction(x, 3)", "Fraction(x, 4)", False),
        ("print(f'{x / 2:.2f}')", "print(x / 2)", False),
        ("print(x / 2)", "print(f'{x / 2:.12f}')", False),
    ],
)
def test_results_of_every_kind(answer, attempt, passes):
    sources = [f"def f(x):\n    return {each}" for each in (answer, attempt)]
    assert verdict(sources[0], DEGREES[:12], sources[1]).passed is passes


def test_the_tolerance_can_be_set():
    def giving(formula):
        return f"def f(x):\n    return {formula}"

    for attempt, passes in [("round(x * 3.14159, 2)", True), ("x * 3.14", False)]:
        assert (
            verdict(giving("x * 3.14159"), DEGREES, giving(attempt), tolerance=0.01).passed
            is passes
        )


@pytest.mark.parametrize(
    ("answer", "attempt"),
    [
        ("return len(xs) > 1", "import numpy\n    return numpy.all(len(xs) > 1)"),
        ("return len(xs) / 2", "import numpy\n    return numpy.float32(len(xs) / 2)"),
        ("print(xs)", "stdout.write(f'{xs}\\n')\nfrom sys import stdout"),
    ],
)
def test_a_right_answer_by_another_road_passes(answer, attempt):
    assert verdict(f"def f(xs):\n    {answer}", NUMBERS, f"def f(xs):\n    {attempt}")


def test_an_empty_case_does_not_make_a_tuple_a_matter_of_order():
    found = verdict(
        "def f(xs):\n    return sorted(xs)", NUMBERS, "def f(xs):\n    return tuple(sorted(xs))"
    )
    assert (found.mistake, found.got) == ("wrong kind of value", "(1,)")


@pytest.mark.parametrize("options", [{}, {"may_change": True}])
def test_a_change_in_place_is_what_is_checked(options):
    answer = "def f(xs):\n    xs.sort()"
    assert verdict(answer, NUMBERS, "def f(items):\n    items[:] = sorted(items)", **options)
    idle = verdict(answer, NUMBERS, "def f(xs):\n    pass", **options)
    assert (idle.expected, idle.got) == ("xs afterwards: [2, 3]", "xs afterwards: [3, 2]")
    copy = verdict(answer, NUMBERS, "def f(xs):\n    return sorted(xs)", **options)
    assert copy.mistake == "returns instead of changes"


def test_a_function_that_must_change_and_return():
    answer = "def f(xs):\n    return xs.pop() if xs else None"
    attempt = "def f(xs):\n    return xs[-1] if xs else None"
    assert verdict(answer, NUMBERS, attempt, may_change=True)
    assert not verdict(answer, NUMBERS, attempt, must_change=True)


def test_only_the_argument_that_the_answer_changes_may_change():
    cases = [([1], [2, 3]), ([], [4])]
    moves = "def f(a, b):\n    while b:\n        a.append(b.pop(0))"
    assert verdict("def f(a, b):\n    a.extend(b)", cases, moves).mistake == "changes its input"


def test_printing_is_what_is_checked():
    answer = "def f(xs):\n    for x in xs:\n        print('-', x)"
    assert verdict(answer, NUMBERS, "def f(xs):\n    for x in xs:\n        print(f'- {x}')")
    assert verdict(answer, NUMBERS, "def f(xs):\n    print('banana')").got == "'banana\\n'"
    slip = verdict(answer, NUMBERS, "def f(xs):\n    for x in xs[1:]:\n        print('-', x)")
    assert slip.line == 2 and slip.printed


def test_a_function_that_prints_and_returns_must_do_both():
    answer = "def f(xs):\n    print(len(xs))\n    return sum(xs)"
    assert not verdict(answer, NUMBERS, "def f(xs):\n    print('banana')\n    return sum(xs)")
    assert not verdict(answer, NUMBERS, "def f(xs):\n    print(len(xs))")


GREET = "def f(name, greeting='Hello', *, end='!'):\n    return f'{greeting}, {name}{end}'"
GREETINGS = [("Al",), ("Al", "Hi"), ("Bea", {"end": "?"}), {"name": "Cyril", "greeting": "Yo"}]


def test_default_and_keyword_arguments():
    assert verdict(GREET, GREETINGS, GREET.replace("*, ", ""))
    bare = verdict(GREET, GREETINGS, "def f(name, greeting, end):\n    return name")
    assert "def f(name, greeting='Hello', *, end='!'):" in bare.advice
    assert verdict(GREET, GREETINGS, GREET.replace("Hello", "Hi")).call == "f('Al')"
    assert verdict(GREET, GREETINGS, GREET.replace("{end}", "!")).call == "f('Bea', end='?')"


def test_a_dict_that_is_an_argument_stays_one():
    answer = "def f(key, prices):\n    return prices[key]"
    assert verdict(answer, [("tea", {"tea": 2})], answer)


@pytest.mark.parametrize("item", ["rng.randint(-9, 60)", "rng.random() * 60", "(rng.random(), 1)"])
def test_a_long_list_shrinks(item):
    def cases(rng):
        for limit in 3, 50, 7:
            yield [eval(item, {"rng": rng}) for _ in range(20)], limit

    answer = "def f(xs, limit):\n    return len(xs) + limit"
    found = check({"f": Exercise(function(answer), cases)}, "f", function(f"{answer} + 1"))
    assert len(found[1].case.values[0]) == 1


def test_a_position_stays_inside_its_list():
    cases = [(list(range(20)), at) for at in (7, 12)]
    found = check(
        {"f": Exercise(function("def f(xs, at):\n    return xs[:at]"), cases)},
        "f",
        function("def f(xs, at):\n    return xs[: at - 1]"),
    )
    assert len(found[1].case.values[0]) == 8


def test_a_misspelt_kind_is_refused_by_name():
    with pytest.raises(InputError, match="f: kinds: there is no 'lsit'. Try one of: .*list"):
        verdict("def f(xs):\n    return xs", NUMBERS, "", kinds="lsit")
