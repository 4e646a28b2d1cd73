"""Wrong code that passes a check: python benchmarks/gaps.py FILE.toml [MUTANTS] [SEED]

Each right answer gets up to MUTANTS changes, one at a time. A mutant that passes its check is then
compared with its original on the inputs of allowed.py. One that is wrong there shows a gap.
With --survivors, the others are listed too. It needs a timer that Windows lacks.
"""

import ast
import io
import pickle
import signal
import sys
import tomllib
import warnings
from collections import Counter
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from difflib import ndiff
from functools import cache
from pathlib import Path
from random import Random

from allowed import inputs

from labtutor.judging.trial import attempt
from labtutor.judging.verdict import verdict_on
from labtutor.kinds.kind import Limits
from labtutor.observing.cases import Case
from wordsearch_lib.cli import the_course

sys.path[:0] = [str(Path(__file__).parent.parent / folder) for folder in ("", "tests")]
from programs import RIGHT, learner  # noqa: E402

COURSE = the_course()
CAPS = (2, 5, 8, 12, 19)
RANDOM_INPUTS = 2000
CALL_SECONDS = 0.1  # Many mutants never finish, and no right answer needs a tenth of this.
COMPARE_SECONDS = 10
COMPARISONS = (ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE)
OPERATORS = {ast.Add: "-", ast.Sub: "+", ast.Mult: "+"}


@dataclass(frozen=True)
class Answer:
    lesson: int
    name: str
    source: str


@dataclass(frozen=True)
class Mutant:
    original: Answer
    source: str
    passes: bool
    wrong_on: Case | None


def answers(mistakes_file=None):
    """The worked answers, and the model-written ones."""
    found = [
        (number, answer.source)
        for number, unit in COURSE.lessons.items()
        for answer in unit.answers
        if answer.notebook == unit.notebook.stem and answer.name in COURSE.points(number)
    ]
    found += RIGHT
    if mistakes_file:
        entries = tomllib.loads(Path(mistakes_file).read_text(encoding="utf-8"))["slip"]
        found += [(entry["lesson"], entry["right"]) for entry in entries]
    for lesson, source in found:
        tree = ast.parse(source)
        names = [node.name for node in tree.body if isinstance(node, ast.FunctionDef)]
        name = [name for name in names if name in COURSE.lessons[lesson].exercises][-1]
        others = {*COURSE.lessons[lesson].exercises} - {name}  # Each has a check of its own.
        tree.body = [node for node in tree.body if getattr(node, "name", "") not in others]
        yield Answer(lesson, name, ast.unparse(tree))


def mutations_of(node, names):
    """The mutations of one part of a program, as text."""
    text = ast.unparse(node)
    match node:
        case ast.Constant(bool(value)):
            yield str(not value)
        case ast.Constant(int(value)):
            yield from (str(value + 1), str(value - 1))
        case ast.Compare(left, [op], [right]) if isinstance(op, COMPARISONS):
            yield from (ast.unparse(ast.Compare(left, [new()], [right])) for new in COMPARISONS)
        case ast.BinOp(left, op, right) if type(op) in OPERATORS:
            yield f"({ast.unparse(left)}) {OPERATORS[type(op)]} ({ast.unparse(right)})"
            yield from map(ast.unparse, (left, right))
        case ast.BoolOp(op, values):
            yield ast.unparse(ast.BoolOp(ast.Or() if type(op) is ast.And else ast.And(), values))
            yield from (
                ast.unparse(ast.BoolOp(op, [v for v in values if v is not x])) for x in values
            )
        case ast.Call(ast.Name("len")):
            yield from (f"{text} - 1", f"{text} + 1", *(f"min({text}, {cap})" for cap in CAPS))
        case ast.Call(ast.Attribute(value), []):
            yield ast.unparse(value)
        case ast.Name(_, ast.Load()) if text in names:
            yield from names


def cuts_of(node):
    """A sequence with a part left out."""
    ends = (f":{cap}" for cap in (*CAPS, -1))
    return [f"({ast.unparse(node)})[{part}]" for part in (*ends, "1:")]


def changes(tree):
    """Each node that may be changed, and the text of what may take its place."""
    nodes = list(ast.walk(tree))
    given = {node.arg for node in nodes if isinstance(node, ast.arg)}
    stored = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    for node in nodes:
        yield from ((node, new) for new in mutations_of(node, sorted(given | stored)))
        match node:
            case ast.For(iter=items) | ast.comprehension(iter=items):
                yield from ((items, new) for new in cuts_of(ast.parse(f"[*{ast.unparse(items)}]")))
            case ast.Return(ast.expr() as value):
                yield from ((value, new) for new in cuts_of(value))
            case ast.Name(name, ast.Load()) if name in given:
                yield from ((node, new) for new in cuts_of(node))
            case ast.If(test) | ast.IfExp(test):
                yield from ((test, new) for new in ("True", "False"))
            case ast.Break() | ast.Continue():
                yield from ((node, new) for new in ("break", "continue", "pass"))
            case ast.Assign() | ast.AugAssign() | ast.Expr(ast.Call()):
                yield node, "pass"


def mutated(source, rng, most):
    """Up to `most` programs that differ from `source` in one place."""
    lines = source.encode().splitlines(True)
    every = list(changes(ast.parse(source)))
    found = set()
    for node, new in rng.sample(every, len(every)):
        before = b"".join(lines[: node.lineno - 1]) + lines[node.lineno - 1][: node.col_offset]
        after = lines[node.end_lineno - 1][node.end_col_offset :] + b"".join(
            lines[node.end_lineno :]
        )
        part = f"({new})" if isinstance(node, ast.expr) else new
        try:
            found.add(ast.unparse(ast.parse(before + part.encode() + after)))
        except SyntaxError:  # inside an f-string
            continue
        found.discard(source)
        if len(found) == most:
            break
    return sorted(found)


@cache
def worked(lesson):
    return learner(lesson)


def function_of(answer, source):
    """The function that `source` makes. It calls the worked answers."""
    names = dict(worked(answer.lesson))
    exec(compile(source, "<mutant>", "exec"), names)
    return names[answer.name]


@cache
def cases_for(lesson, name, number):
    """Each allowed case, with its arguments pickled, so that every call can have its own."""
    exercise = COURSE.lessons[lesson].exercises[name]
    made = inputs(worked(lesson), lesson, name, Random(0), number)
    cases = sorted((Case.of(values, exercise.kinds) for values in made), key=lambda c: c.size)
    return [(case, pickle.dumps(case.fresh())) for case in cases]


def behaviour(function, pickled):
    """All that a call shows: its result or its error, its output, and its arguments afterwards."""
    args = pickle.loads(pickled)
    with redirect_stdout(io.StringIO()) as printed:
        try:
            result = function(*args)
        except Exception as error:
            result = type(error)
    return result, printed.getvalue(), args


@cache
def behaviours(answer, number):
    function = function_of(answer, answer.source)
    return [behaviour(function, args) for _, args in cases_for(answer.lesson, answer.name, number)]


@contextmanager
def time_limit():
    """Raise an error in whatever is running when the processor time is up."""

    def stop(*_):
        raise TimeoutError

    earlier = signal.signal(signal.SIGVTALRM, stop)
    signal.setitimer(signal.ITIMER_VIRTUAL, COMPARE_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, earlier)


def wrong_on(answer, function, number):
    """The smallest allowed case on which `function` differs from the original, and is wrong."""
    exercise = COURSE.lessons[answer.lesson].exercises[answer.name]
    cases = cases_for(answer.lesson, answer.name, number)
    pairs = zip(cases, behaviours(answer, number), strict=True)
    with time_limit():
        for (case, args), original in pairs:
            result, printed, after = behaviour(function, args)
            if (result, printed if exercise.contract.prints else original[1], after) != original:
                if attempt(exercise, function, case).fails:
                    return case
    return None


def judged(answer, source, number=RANDOM_INPUTS):
    function = function_of(answer, source)
    exercises = COURSE.lessons[answer.lesson].in_reach
    exercise = exercises[answer.name]
    limits = Limits(exercises.keys() - {answer.name}, seconds=CALL_SECONDS)
    verdict = verdict_on(exercise, function, exercise.cases_for(0), limits, patience=0)
    wrong = wrong_on(answer, function, number) if verdict.passed else None
    return Mutant(answer, source, verdict.passed, wrong)


def show(mutant):
    answer = mutant.original
    print(f"{'GAP' if mutant.wrong_on else 'same'}: lesson {answer.lesson}, {answer.name}")
    for line in ndiff(answer.source.splitlines(), mutant.source.splitlines()):
        if line[0] in "+-":
            print(f"  {line[0]} {line[1:].strip()}")
    if mutant.wrong_on:
        print(f"  on {mutant.wrong_on.values!r:.150}", flush=True)


def main(mistakes_file, most=25, seed=0):
    warnings.simplefilter("ignore", SyntaxWarning)
    counts = Counter()
    for answer in dict.fromkeys(answers(mistakes_file)):
        counts["right answers"] += 1
        for source in mutated(answer.source, Random(f"{seed} {answer.source}"), int(most)):
            mutant = judged(answer, source)
            counts["mutants"] += 1
            counts["pass"] += mutant.passes
            counts["gaps"] += bool(mutant.wrong_on)
            if mutant.wrong_on or (mutant.passes and "--survivors" in sys.argv):
                show(mutant)
        behaviours.cache_clear()
    print(", ".join(f"{number:,} {what}" for what, number in counts.items()))


if __name__ == "__main__":
    main(*(arg for arg in sys.argv[1:] if arg != "--survivors"))
