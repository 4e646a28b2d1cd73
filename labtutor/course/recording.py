"""A lesson's exercises with no answers in them: only what each answer did on some cases.

The file is JSON. What is not plain data, such as a mistake's test, is pickled by `portable`.
"""

import base64
import json
import pickle
import sys
from collections.abc import Collection
from dataclasses import asdict, dataclass, replace
from inspect import Parameter, isfunction, unwrap
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

from ..judging.exercise import Exercise
from ..judging.mistakes import Mistake
from ..judging.program import Program
from ..observing.cases import Case, Function
from ..observing.encoding import to_json
from ..observing.observation import Observation
from ..observing.plain import without_addresses
from ..running.source import names_in, signature_of
from .cells import functions_in, has_solution, read_code
from .course import Unit
from .portable import packed

VERSION = 1
RECORDING = "lesson-{}.checks.json"
SPARE_SEED = "spare"  # which grading never uses
MAX_SPARE = 20  # cases of that seed
MAX_LADDER = 200  # smaller forms of the cases
PER_RUNG = 3  # ways of making one case smaller
MAX_SIZE = 2000  # characters, of a case that is small enough to be worth it
MISTAKE_TEXTS = ("name", "advice", "why", "line", "min_cases", "is_convention")


def ladder(exercise: Exercise) -> list[Case]:
    """Smaller forms of the cases, since none can be made where there is no answer to ask."""
    cases = [*exercise.cases_for(0), *exercise.cases_for(SPARE_SEED)[:MAX_SPARE]]
    found = {repr(case.values): case for case in cases}
    seen = {repr(case.values) for case in exercise.cases_for(0)}
    rung = [case for case in cases if case.size < MAX_SIZE]
    rng = Random(0)
    while rung and len(found) < len(cases) + MAX_LADDER:
        options = [list(islice(case.smaller(), MAX_LADDER)) for case in rung]
        picked = [rng.sample(own, min(len(own), PER_RUNG - 1)) + own[:1] for own in options if own]
        room = len(cases) + MAX_LADDER - len(found)
        found |= {repr(case.values): case for own in picked[:room] for case in own}
        rung = [own[-1] for own in picked]
    return sorted((case for key, case in found.items() if key not in seen), key=lambda c: c.size)


def secrets_of(unit: Unit) -> list[Function]:
    """A lesson's own answers and wrong versions, with the course's functions that they call."""
    own = [each for each in unit.in_reach.values() if not each.is_published]
    likes = [mistake.like for each in own for mistake in each.mistakes if mistake.like]
    found = [unwrap(each) for each in [*(each.answer for each in own), *likes]]
    cells = read_code(unit.notebook) if unit.declared else []
    given = {name for cell in cells if not has_solution(cell) for name in functions_in(cell)}
    for function in filter(isfunction, found):  # It grows as it is read.
        used = map(function.__globals__.get, names_in(function.__code__) - given)
        called = (unwrap(each) for each in used if callable(each))
        found += [each for each in called if is_unshipped(each) and each not in found]
    return found


def is_unshipped(function: Any) -> bool:
    """Whether it is from the course's own files, whose modules do not stay loaded."""
    return isfunction(function) and function.__module__ not in sys.modules


@dataclass(frozen=True)
class Recorder:
    """Records one lesson."""

    unit: Unit
    files: Collection[Path]
    program: Program | None
    solutions: bool  # Students get its modules, and the text of its notebook's answers.

    def recording(self) -> bytes:
        names = self.unit.declared if self.solutions else self.unit.custom_exercises
        exercises = [self.unit.exercises[name] for name in names]
        has_own_program = self.program and self.program.main.name in names
        record = {
            "version": VERSION,
            "exercises": list(map(self.of_exercise, exercises)),
            "program": self.of_program(self.program) if self.program and has_own_program else None,
        }
        return json.dumps(record, separators=(",", ":")).encode()

    def pack(self, name: str, value: Any) -> str:
        try:
            return base64.b64encode(packed(value, self.files, secrets_of(self.unit))).decode()
        except (ValueError, TypeError, SyntaxError, RecursionError, pickle.PickleError) as error:
            raise ValueError(f"{name}: a case or a test cannot be handed out: {error}") from None

    def cases_of(self, exercise: Exercise) -> list[list[Case]]:
        """Those that are checked, the spare ones, and those of the whole program."""
        whole = []
        if self.program and self.program.main.name == exercise.name:
            whole = [
                case
                for check in self.program.checks.values()
                for case in exercise.as_cases(check.cases)
            ]
        return [exercise.cases_for(0), ladder(exercise), whole]

    def of_exercise(self, exercise: Exercise) -> dict[str, Any]:
        groups = self.cases_of(exercise)
        cases = [case for group in groups for case in group]
        right = list(map(exercise.answer_on, cases))
        code = {
            "cases": [[(case.values, case.kinds, case.keywords) for case in own] for own in groups],
            "when": [mistake.when for mistake in exercise.mistakes],
            "measures": [rule.measure for rule in exercise.rules],
            "accepts": exercise.accepts,
            "kind": exercise.kind,
        }
        return {
            "name": exercise.name,
            "points": exercise.worth,
            "has_hidden_cases": exercise.has_hidden_cases,
            "by_hand": exercise.by_hand,
            "any_order": exercise.any_order,
            "given": sorted(exercise.given),
            "solution": exercise.solution if self.solutions else "",
            "parameters": list(
                map(of_parameter, signature_of(exercise.answer).parameters.values())
            ),
            "contract": asdict(exercise.contract),
            "hints": list(exercise.hints),
            "kinds": exercise.kinds,
            "may_change": exercise.may_change,
            "observations": list(map(as_recorded, right)),
            "mistakes": [of_mistake(exercise, each, cases, right) for each in exercise.mistakes],
            "rules": [vars(rule) | {"measure": None} for rule in exercise.rules],
            "code": self.pack(exercise.name, code),
        }

    def of_program(self, program: Program) -> dict[str, Any]:
        checks = {name: vars(check) for name, check in program.checks.items()}
        code = {"accepts": program.accepts, "blames_the_file": program.blames_the_file}
        known = program.exercise.mistakes
        return {
            "files": list(program.files),
            "mistakes": [i for i, each in enumerate(program.main.mistakes) if each in known],
            "code": self.pack("the program", code | {"checks": checks}),
        }


def as_recorded(observation: Observation) -> Any:
    raised = observation.raised and replace(observation.raised, message="")  # It may quote code.
    return to_json(replace(observation, raised=raised))


def of_parameter(parameter: Parameter) -> dict[str, Any]:
    default = (
        "" if parameter.default is parameter.empty else without_addresses(repr(parameter.default))
    )
    return {"name": parameter.name, "kind": int(parameter.kind), "default": default}


def of_mistake(
    exercise: Exercise, mistake: Mistake, cases: list[Case], right: list[Observation]
) -> Any:
    """Its words, and what it does on each case where that is not what the answer does."""
    texts = {name: getattr(mistake, name) for name in MISTAKE_TEXTS}
    if not mistake.like:
        return texts | {"differences": None}
    differences = {}
    for at, case in enumerate(cases):
        own = exercise.contract.observation_of(mistake.like, case)
        if own and own != replace(right[at], counts={}):
            differences[at] = as_recorded(own)
    return texts | {"differences": differences}
