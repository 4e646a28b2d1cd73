"""The mistakes that an exercise knows by name, and the rules that a right result must also keep."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any

from ..observing.cases import Function

Sign = Callable[[Any], Any]  # a test of one Trial


@dataclass(frozen=True)
class Mistake:
    """A known mistake: code that behaves `like` a wrong function, or that fails only `when` so."""

    name: str
    advice: str = ""
    _: KW_ONLY
    like: Function | None = None
    when: Sign | None = None
    why: str = ""  # a cause, which is told only if the blamed line matches the pattern `line`
    line: str = ""
    min_cases: int = 1  # that must fail, for it to be named
    is_convention: bool = False  # A whole program `like` this one only reports in another way.


@dataclass(frozen=True)
class Rule:
    """A limit on what `measure(function, *arguments)` counts: so many `times` the answer's count,
    and some to `spare`. It fails a case whose result is right."""

    name: str
    advice: str = ""
    _: KW_ONLY
    measure: Function
    times: float = 0
    spare: float = 0


def mistake_from(name: str, text: Mapping[str, Any], **test: Any) -> Mistake:
    """A mistake, from its entry in a table of them."""
    extras = {key: text[key] for key in ("why", "line", "min_cases") if key in text}
    return Mistake(name, text.get("says", ""), **extras, **test)
