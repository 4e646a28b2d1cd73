"""An exercise that is a variable, or a choice. Its right value is never shown."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, ClassVar

from ..observing.cases import Case
from ..observing.copying import copied
from ..observing.observation import Observation
from ..observing.plain import Tolerance, plain
from ..observing.scenario import Use
from ..observing.secret import Secret, secret_of
from ..running.errors import BRIEF, NOT_TRIED
from ..running.pieces import holding, raising
from ..running.source import variables_of
from .contract import Contract, items_of
from .function import FunctionKind
from .kind import Workspace

SEVERAL = (list, tuple, set)


@dataclass(frozen=True)
class VariableKind(FunctionKind):
    """With `choices`, it is one of those, or a list of them in any order."""

    choices: Sequence[Any] = ()
    use: ClassVar[Use] = Use.READ
    is_called: ClassVar[bool] = False
    is_helper: ClassVar[bool] = False

    def find(self, name: str, workspace: Workspace) -> Any:
        if name not in workspace.variables:
            return None
        value = workspace.variables[name]
        if value is ...:
            return raising(name, NotImplementedError(self.to_write(name)))
        with suppress(Exception):  # A later cell may change it in place.
            value = items_of(copied(value))
        return holding(name, value, workspace.variables)

    def chosen(self, value: Any) -> list[int] | None:
        """The places among the choices, whatever the letter case; or None if it is no choice."""
        known = [spelling(choice) for choice in self.choices]
        parts = value if isinstance(value, SEVERAL) and spelling(value) not in known else [value]
        if not all(spelling(part) in known for part in parts):
            return None
        return sorted({known.index(spelling(part)) for part in parts})

    def as_expected(
        self, name: str, answer: Observation, case: Case, within: Tolerance
    ) -> Observation:
        if answer.raised or (case.scenario and case.scenario.is_assertion):
            return answer
        value = self.as_compared(answer.returned)
        return Observation(returned=secret_of(value, name, within))

    def as_compared(self, value: Any) -> Any:
        """A choice is sealed as one number, which has no length to give away."""
        return sum(2**at for at in self.chosen(value) or ()) if self.choices else value

    def compared(
        self, observation: Observation, expected: Any, case: Case, contract: Contract
    ) -> Any:
        got = super().compared(observation, expected, case, contract)
        if isinstance(expected, Secret) and not observation.raised:
            return got if expected.difference(self.as_compared(got)) else expected
        return got

    def difference(self, expected: Any, got: Any) -> str:
        if not isinstance(expected, Secret):
            return ""
        if self.choices:
            return self.no_choice(got) or f"{BRIEF.repr(got)} is not the right choice."
        said = expected.difference(got)
        return f"{said[:1].upper()}{said[1:]}."

    def no_choice(self, value: Any) -> str:
        if not self.choices or self.chosen(value) is not None:
            return ""
        choices = ", ".join(map(repr, self.choices))
        return f"{BRIEF.repr(value)} is not among the choices: {choices}."

    def to_write(self, name: str) -> str:
        return f"{NOT_TRIED} give `{name}` its value, and run that cell with no error."

    def unchecked(self, name: str, work: Any) -> str:
        if name not in variables_of(work):
            return self.to_write(name)
        if why := self.no_choice(plain(variables_of(work)[name], {})):
            return f"Not answered: {name}. {why}"
        return f"Answered: {name}. Whether it is right is hidden until it is graded."


def spelling(choice: Any) -> str:
    return str(choice).strip().casefold()
