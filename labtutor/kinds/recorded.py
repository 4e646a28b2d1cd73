"""What an answer did on some cases. In a handout, this takes the answer's place."""

from collections.abc import Sequence
from inspect import Signature
from typing import Any

from ..observing.cases import Case
from ..observing.observation import Observation

UNRECORDED: Any = object()  # the result on any other case


class NotRecorded(Exception):
    """A case cannot be judged, since there is no answer to ask."""


class Recorded:
    """A right answer or a known mistake, with its name and its parameters but none of its code."""

    def __init__(self, name: str, signature: Signature, contract: Any) -> None:
        self.__name__ = name
        self.__signature__ = signature
        self.contract = contract
        self.cases: Sequence[Case] = ()  # those that a student is checked on
        self.spare: Sequence[Case] = ()  # others, smallest first, to show and to prove a repair on
        self.has_hidden_cases = False
        self.observations: dict[object, Observation] = {}
        self.kept: list[Case] = []  # A case's id must stay its own.

    def add(self, case: Case, observation: Observation) -> None:
        self.kept.append(case)
        self.observations |= dict.fromkeys(keys_of(case), observation)

    def on(self, case: Case) -> Observation | None:
        return next(filter(None, map(self.observations.get, keys_of(case))), None)

    def __call__(self, *values: Any, **named: Any) -> Any:
        raise NotRecorded


def keys_of(case: Case) -> list[object]:
    """A case is known by itself; or, if it is made afresh as a program's is, by its text."""
    return [id(case), (repr(case.values), case.keywords)]
