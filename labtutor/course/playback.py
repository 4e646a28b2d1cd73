"""Load the exercises in a lesson's recording, each with a `Recorded` in place of its answer."""

import base64
import json
import pickle
from dataclasses import replace
from inspect import Parameter, Signature
from pathlib import Path
from typing import Any

from ..judging.exercise import Exercise
from ..judging.mistakes import Mistake, Rule
from ..judging.program import Check, Program
from ..judging.subject import Subject
from ..kinds.contract import Contract
from ..kinds.recorded import Recorded
from ..observing.cases import GENERAL, Case
from ..observing.encoding import from_json
from ..observing.plain import Other, Tolerance
from .course import Unit
from .recording import MISTAKE_TEXTS, VERSION


def with_recording(unit: Unit, path: Path, subject: Subject) -> Unit:
    """A lesson, with the exercises and any program that were recorded for it."""
    record = json.loads(path.read_bytes())
    if record["version"] > VERSION:
        raise ValueError("it was made by a newer version of the kit")
    new = {each["name"]: exercise_from(each, subject) for each in record["exercises"]}
    unit = replace(
        unit, exercises={**unit.exercises, **new}, custom_exercises=[*unit.custom_exercises, *new]
    )
    if record["program"]:
        return replace(unit, program=lambda main, rng: program_from(record["program"], main))
    return unit


def code_in(record: Any) -> Any:
    """It is from the instructor, as the lesson's own cells are."""
    return pickle.loads(base64.b64decode(record["code"]))


def exercise_from(record: Any, subject: Subject) -> Exercise:
    code = code_in(record)
    known = (*GENERAL, *subject.kinds)
    groups = [
        [Case(values, kinds, known, names) for values, kinds, names in own] for own in code["cases"]
    ]
    tolerance = Tolerance(**record["contract"]["tolerance"])
    contract = Contract(**record["contract"] | {"tolerance": tolerance})
    signature = Signature(list(map(parameter_from, record["parameters"])))
    right = [from_json(each, tolerance) for each in record["observations"]]

    def recorded(differences: dict[str, Any]) -> Recorded:
        made = Recorded(record["name"], signature, contract)
        made.cases, made.spare = groups[:2]
        made.has_hidden_cases = record["has_hidden_cases"]
        for at, case in enumerate(case for group in groups for case in group):
            own = differences.get(str(at))
            made.add(case, from_json(own, tolerance) if own else right[at])
        return made

    mistakes = [
        Mistake(
            **{name: each[name] for name in MISTAKE_TEXTS},
            like=None if each["differences"] is None else recorded(each["differences"]),
            when=when,
        )
        for each, when in zip(record["mistakes"], code["when"], strict=True)
    ]
    measures = zip(record["rules"], code["measures"], strict=True)
    return Exercise(
        recorded({}),
        (),
        record["hints"],
        mistakes,
        kinds=record["kinds"],
        may_change=record["may_change"],
        rules=[Rule(**each | {"measure": measure}) for each, measure in measures],
        accepts=code["accepts"],
        points=record["points"],
        by_hand=record["by_hand"],
        any_order=record["any_order"],
        kind=code["kind"],
        solution=record["solution"],
        given=frozenset(record["given"]),
        subject=subject,
    )


def parameter_from(record: Any) -> Parameter:
    default = Other(record["default"]) if record["default"] else Parameter.empty
    return Parameter(record["name"], record["kind"], default=default)


def program_from(record: Any, main: Exercise) -> Program:
    code = code_in(record)
    checks = {name: Check(**each) for name, each in code.pop("checks").items()}
    mistakes = [main.mistakes[at] for at in record["mistakes"]]
    return Program(main, checks, record["files"], mistakes=mistakes, **code)
