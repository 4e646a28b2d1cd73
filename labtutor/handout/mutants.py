"""Tell whether an exercise's cases are weak: a wrong version, one edit away, passes them all."""

import ast
import inspect
import os
import re
import textwrap
from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice
from pathlib import Path
from random import Random
from typing import Any

from ..grading.answer_key import answer_keys, has_a_result
from ..judging.exercise import Exercise
from ..judging.trial import Trial, attempt
from ..kinds.kind import Workspace
from ..kinds.texts import call_text
from ..observing.cases import Case, Function
from ..observing.scenario import Scenario, Use
from ..observing.variations import OURS, variations
from ..running.guard import run
from ..running.host import Host
from ..running.kit import is_in_kit
from ..running.source import compiled, globals_of

MAX_MUTANTS = 60
MAX_OTHERS = 200  # cases, on which a mutant that passes is tried
MAX_NUMBERS = 12  # of those that the answer and its cases name
LINES = 100_000  # that a mutant may run on one case
PLACE = "<mutant>"
NUMERAL = re.compile(r"(?<![\w.])\d+(?:\.\d+)?(?![\w.])")
NEAREST: dict[type, type] = {ast.Lt: ast.LtE, ast.Gt: ast.GtE, ast.Eq: ast.NotEq, ast.In: ast.NotIn}
NEAREST |= {ast.Add: ast.Sub, ast.Div: ast.FloorDiv, ast.And: ast.Or}
NEAREST |= {new: old for old, new in NEAREST.items()} | {ast.Mult: ast.Add, ast.Pow: ast.Mult}
WEAK = "{}: its cases are weak. With `{}` in place of `{}`, the answer passes them all. {}"
WRONG_ON = "Yet it then goes wrong on the case below. If that is a fair one, add it.\n{}"
NEVER_RUN = "No case runs that line."


@dataclass(frozen=True)
class Mutant:
    source: str
    line: int  # that is changed
    old: str
    new: str


def changes_of(node: ast.AST) -> Iterator[tuple[str, Any]]:
    """Each other value for one of a node's fields."""
    match node:
        case ast.Compare(ops=[sign, *rest]) if type(sign) in NEAREST:
            yield "ops", [NEAREST[type(sign)](), *rest]
        case ast.BinOp(op=sign) | ast.AugAssign(op=sign) | ast.BoolOp(op=sign) if (
            type(sign) in NEAREST
        ):
            yield "op", NEAREST[type(sign)]()
        case ast.Constant(bool(value)):
            yield "value", not value
        case ast.Constant(int(value) | float(value)):
            yield from (("value", value + step) for step in (1, -1))
        case ast.If() | ast.IfExp():
            yield "test", ast.Constant(False)


def mutants_of(source: str, given: frozenset[str]) -> Iterator[Mutant]:
    """Those that change a line which a student writes."""
    tree = ast.parse(source)
    lines = ast.unparse(tree).splitlines()
    for at, node in enumerate(ast.walk(tree)):
        for field, value in changes_of(node):
            if source.splitlines()[getattr(node, "lineno", 1) - 1].rstrip() not in given:
                copy = deepcopy(tree)
                setattr(next(islice(ast.walk(copy), at, None)), field, value)
                text = ast.unparse(copy)
                for line, (old, new) in enumerate(zip(lines, text.splitlines(), strict=False), 1):
                    if old != new:
                        yield Mutant(text, line, old.strip(), new.strip())


def source_of(exercise: Exercise) -> str:
    """The program, or else the one statement that makes the function or the class."""
    source = exercise.solution
    with suppress(OSError, TypeError):
        source = source or textwrap.dedent(inspect.getsource(exercise.answer))
    if exercise.kind.use is Use.RUN:
        return source
    with suppress(SyntaxError):
        for node in reversed(ast.parse(source).body):
            if getattr(node, "name", "") == exercise.name:
                first = min(each.lineno for each in [node, *getattr(node, "decorator_list", [])])
                return "".join(source.splitlines(True)[first - 1 : node.end_lineno])
    return ""


def made(exercise: Exercise, source: str) -> Function | None:
    names = dict(globals_of(exercise.answer)) | {"__name__": "__main__"}
    if exercise.kind.is_called and run(exec, [compiled(source, PLACE), names]).error:
        return None
    cell = f"{source}\n# Exercise: {exercise.name}"
    workspace = Workspace(names, host=Host(Path(os.devnull)), cells=[cell])  # It is in no file.
    work: Function | None = exercise.kind.find(exercise.name, workspace)
    return work


def number_in(text: str) -> float:
    return float(text) if "." in text else int(text)


def with_a_number(value: Any, numbers: Sequence[float]) -> Iterator[Any]:
    """The value with one of its numbers changed for one of these."""
    if type(value) in (int, float):
        yield from (each for each in numbers if type(value) is float or type(each) is int)
    elif type(value) in (list, tuple):
        for at, item in enumerate(value[:MAX_OTHERS]):
            for new in with_a_number(item, numbers):
                yield type(value)([*value[:at], new, *value[at + 1 :]])
    elif isinstance(value, Scenario):
        for part in ("typed", "lines"):
            texts = getattr(value, part)
            for at, found in (
                (i, each) for i, t in enumerate(texts) for each in NUMERAL.finditer(t)
            ):
                for new in with_a_number(number_in(found[0]), numbers):
                    text = f"{texts[at][: found.start()]}{new}{texts[at][found.end() :]}"
                    changed: Any = {part: (*texts[:at], text, *texts[at + 1 :])}
                    yield replace(value, **changed)


def other_cases(exercise: Exercise, cases: list[Case], source: str) -> list[Case]:
    """Cases that are near to these: most mistakes show at a number that the answer names."""
    if "fixed" in exercise.kinds.split():
        return []
    small = cases[:MAX_OTHERS]
    texts = NUMERAL.findall(" ".join([source, *(repr(case.values)[:MAX_OTHERS] for case in small)]))
    named = list(map(number_in, dict.fromkeys(texts)))[:MAX_NUMBERS]
    numbers = sorted({each + step for each in named for step in (0, 1, -1) if each + step >= 0})
    general = [case for case in small if {*case.kinds} <= OURS]
    near = [
        replace(case, values=new)
        for case in general
        for new in islice(with_a_number(case.values, numbers), MAX_OTHERS)
    ]
    rng = Random(0)
    near = rng.sample(near, min(len(near), MAX_OTHERS))
    every = chain(near, variations(small, rng, MAX_OTHERS // 2))
    return sorted(
        (case for case in every if has_a_result(exercise, case)), key=lambda each: each.size
    )


def weakness(exercise: Exercise, seed: int) -> str:
    """The first mutant that passes every case, and is surely not the answer in other words."""
    if exercise.kind.use is Use.READ or exercise.by_hand or exercise.contract.is_random:
        return ""
    source = source_of(exercise)
    tests = [test for key in answer_keys(exercise, seed) for test in (*key.seen, *key.fresh)]
    others: list[Case] | None = None
    for mutant in islice(mutants_of(source, exercise.given), MAX_MUTANTS):
        if not (work := made(exercise, mutant.source)):
            continue
        trials = []
        for test in tests:
            trials.append(attempt(exercise, work, test.case, test.expected, lines=LINES))
            if trials[-1].fails:
                break
        else:
            others = (
                other_cases(exercise, [each.case for each in tests], source)
                if others is None
                else others
            )
            said = partial(WEAK.format, exercise.name, mutant.new, mutant.old)
            for case in others:
                if not attempt(exercise, work, case, lines=LINES).is_right:
                    return said(
                        WRONG_ON.format(textwrap.indent(call_text(exercise.name, case), "    "))
                    )
            if is_never_run(mutant, trials):
                return said(NEVER_RUN)
    return ""


def is_never_run(mutant: Mutant, trials: list[Trial]) -> bool:
    """Whether its line is a plain statement in a function or a branch, to which no trial came."""
    tree = ast.parse(mutant.source)
    bodies = (node.body for node in ast.walk(tree) if isinstance(node, ast.FunctionDef | ast.If))
    statements = (each for body in bodies for each in body if not hasattr(each, "body"))
    called = (each for trial in trials for each in trial.run.called.items())
    ran = {line for code, lines in called if not is_in_kit(code.co_filename) for line in lines}
    return mutant.line in {each.lineno for each in statements} - ran
