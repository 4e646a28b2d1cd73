"""Observations as JSON. What is read back is checked, and nothing in it is ever run."""

from collections.abc import Callable
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from fractions import Fraction
from typing import Any

from .observation import Observation, Raised
from .plain import EXACT, Array, Huge, Other, Table, Tolerance, plain
from .scenario import Question
from .secret import Secret

MICROSECOND = timedelta(microseconds=1)
COLLECTIONS = {"tuple": tuple, "set": set, "frozenset": frozenset}
# JSON has no such types, so each is written as text, under its name.
AS_TEXT: dict[type, Callable[[Any], str]] = {
    Other: str.__str__,
    Huge: hex,
    bytes: bytes.hex,
    Fraction: lambda value: f"{value.numerator:x}/{value.denominator:x}",
    timedelta: lambda value: str(value // MICROSECOND),
    **dict.fromkeys((complex, Decimal, date, datetime, time), str),
}
FROM_TEXT: dict[str, Callable[[str], Any]] = {
    "Other": Other,
    "Huge": lambda text: Huge(text, 16),
    "bytes": bytes.fromhex,
    "Fraction": lambda text: Fraction(*(int(part, 16) for part in text.split("/"))),
    "timedelta": lambda text: int(text) * MICROSECOND,
    "complex": complex,
    "Decimal": Decimal,
    "date": date.fromisoformat,
    "datetime": datetime.fromisoformat,
    "time": time.fromisoformat,
}


def encoded(value: Any) -> Any:
    """Plain data as JSON can hold it."""
    name = type(value).__name__
    if type(value) in AS_TEXT:
        return {name: AS_TEXT[type(value)](value)}
    if isinstance(value, Table):
        return {name: encoded([*vars(value).values()])}
    if isinstance(value, Secret):
        return {name: [value.salt, value.seal]}
    if isinstance(value, Array):
        return {name: [value.shape, list(map(encoded, value))]}
    if isinstance(value, list):
        return list(map(encoded, value))
    if isinstance(value, dict):
        return {name: [encoded(list(pair)) for pair in value.items()]}
    return {name: list(map(encoded, value))} if name in COLLECTIONS else value


def decoded(data: Any, within: Tolerance = EXACT) -> Any:
    """The plain data that `encoded` was given."""
    if isinstance(data, list):
        return [decoded(each, within) for each in data]
    if not isinstance(data, dict):
        return plain(data, {}, within)
    ((name, inside),) = data.items()
    if name in FROM_TEXT:
        return FROM_TEXT[name](str(inside))
    if name == "Table":
        return Table(*decoded(list(inside), within))
    if name == "Secret":
        return Secret(*inside)
    if name == "Array":
        shape, items = inside
        return Array(decoded(list(items), within), tuple(map(int, shape)))
    return {"dict": dict, **COLLECTIONS}[name](decoded(list(inside), within))


def to_json(observation: Observation) -> dict[str, Any]:
    raised = observation.raised
    return vars(observation) | {
        "returned": encoded(observation.returned),
        "raised": raised and vars(raised),
        "asked": [[*vars(each).values()] for each in observation.asked],
        "changed": {place: encoded(value) for place, value in observation.changed.items()},
    }


def from_json(data: Any, within: Tolerance = EXACT) -> Observation:
    """The observation in `data`. Anything else raises, with any kind of error."""
    return Observation(
        returned=decoded(data["returned"], within),
        printed=str(data["printed"]),
        own_printed=str(data["own_printed"]),
        stderr=str(data["stderr"]),
        raised=raised_from(data["raised"]) if data["raised"] else None,
        changed={int(place): decoded(value, within) for place, value in data["changed"].items()},
        counts={name: float(count) for name, count in data["counts"].items()},
        asked=[Question(*map(int, each)) for each in data["asked"]],
        files={name: str(text) for name, text in data["files"].items()},
    )


def raised_from(data: Any) -> Raised:
    bases = list(map(str, data["bases"]))
    return Raised(str(data["name"]), str(data["message"]), bases, str(data["stop"]))
