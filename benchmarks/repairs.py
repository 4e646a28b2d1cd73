"""Repairs of real students' programs: python benchmarks/repairs.py data.zip [--random] [EVERY_NTH]

data.zip is the Refactory data set of the National University of Singapore, from the GitHub
repository githubhuyang/refactory. Only questions 1 to 3 are opened. Each function gets an
Exercise with the reference answer. Its cases are the data set's own tests or, with --random, random
ones, so that the tests which judge a repair are ones that it has never seen.
EVERY_NTH thins out the wrong programs.
"""

import ast
import statistics
import sys
import time
import zipfile
from concurrent.futures import ProcessPoolExecutor
from functools import cache

from cells import run_cell

from labtutor.running.guard import run
from wordsearch_lib.course import Exercise, Lesson

RANDOM = "--random" in sys.argv
MONTHS = ["January", "May", "June", "July"]


def searches(rng):
    for length in [0, 0, *range(1, 7)] * 6:
        items = sorted(rng.sample(range(-9, 12), length))
        yield (
            rng.choice([rng.randint(-12, 14), *items[:1], *items[-1:]]),
            rng.choice([list, tuple])(items),
        )


def birthdays(place):
    def cases(rng):
        dates = [(month, str(day)) for month in MONTHS for day in range(14, 18)]
        for length in [*range(2, 9)] * 6:
            yield rng.choice(dates)[place], tuple(sorted(rng.sample(dates, length)))

    return cases


def lists(rng):
    return [(rng.choices(range(1, 7), k=length),) for length in [0, *[*range(1, 8)] * 5]]


CASES = {
    1: {"search": searches},
    2: {
        "unique_day": birthdays(1),
        "unique_month": birthdays(0),
        "contains_unique_day": birthdays(0),
    },
    3: {"remove_extras": lists},
}


@cache
def files(question, folder):
    with zipfile.ZipFile(sys.argv[1]) as data:
        start = f"data/question_{question}/{folder}"
        names = sorted(name for name in data.namelist() if name.startswith(start))
        return [data.read(name).decode() for name in names if name.endswith((".py", ".txt"))]


def loaded(question, *sources):
    names = {}
    for source in [*files(question, "code/global.py"), *sources]:
        run(run_cell, [source, names])
    return names


def theirs(question, name):
    names = loaded(question) | {name: lambda *args: args}
    calls = [call for call in files(question, "ans/input") if call.startswith(f"{name}(")]
    return lambda rng: [eval(call, names) for call in calls]


def passes_their_tests(question, names):
    tests = zip(files(question, "ans/input"), files(question, "ans/output"), strict=True)
    return all(
        run(eval, [call, names]).value == ast.literal_eval(out.strip()) for call, out in tests
    )


def outcome(question, source):
    """Whether it passed, was mended, and passes their tests in the end; and the checks' times."""
    answers, names = loaded(question, *files(question, "code/reference")), loaded(question, source)
    chosen = (
        CASES[question] if RANDOM else {name: theirs(question, name) for name in CASES[question]}
    )
    own = [Exercise(answers[name], cases, may_change=True) for name, cases in chosen.items()]
    lesson, passed, mended, times = Lesson(0, extra=own), True, True, []
    for name in CASES[question]:
        if not callable(names.get(name)):
            return False, False, False, times
        start = time.process_time()
        result = lesson.check(names[name], name)
        times += [] if result else [time.process_time() - start]
        passed, mended = passed and result.passed, mended and bool(result or result.repair)
        if result.repair:
            run_cell(result.repair, names)
    return passed, mended, passes_their_tests(question, names), times


if __name__ == "__main__":
    step, totals, all_times = int(sys.argv[-1]) if sys.argv[-1].isdigit() else 1, [], []
    print("| Question | Wrong | Mended | Repairs that fail their tests | Right | Passed |")
    with ProcessPoolExecutor() as pool:
        for question in CASES:
            wrong, right = (
                list(pool.map(outcome, [question] * 9999, files(question, f"code/{kind}")[::nth]))
                for kind, nth in (("wrong", step), ("correct", 1))
            )
            mended = [good for passed, mended, good, _ in wrong if mended and not passed]
            all_times += [seconds for *_, times in wrong for seconds in times]
            totals.append(
                (len(wrong), sum(mended), mended.count(False), len(right), sum(r[0] for r in right))
            )
            print(f"| {question} | {' | '.join(map(str, totals[-1]))} |", flush=True)
    sums = [sum(column) for column in zip(*totals, strict=True)]
    print(f"| All | {' | '.join(map(str, sums))} |\n{sums[1] / sums[0]:.1%} mended")
    print(f"A check: median {statistics.median(all_times):.2f} s, at most {max(all_times):.2f} s")
