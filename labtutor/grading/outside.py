"""A right helper whose calls are answered by another worker, so that this one lacks its code."""

import builtins
import json
from collections.abc import Callable
from functools import cache
from typing import Any

from ..kinds.contract import Contract
from ..kinds.function import FUNCTION
from ..kinds.kind import Limits
from ..observing.cases import Case, Function
from ..observing.encoding import decoded, encoded, from_json, to_json
from ..observing.plain import Array, plain

Ask = Callable[[list[str]], Any]  # sends a helper's name and a call to the grader


def stand_in(name: str, own: Function | None, ask: Ask) -> Function:
    """It does what the right answer did. A call that is not plain data goes to their `own`."""
    answer = cache(lambda call: ask([name, call]))

    def call_outside(*placed: Any, **named: Any) -> Any:
        values = [*placed, *named.values()]
        data = plain(values, {})
        if own and data != plain(values, {}):
            return own(*placed, **named)
        observation = from_json(answer(json.dumps([encoded(data), list(named)])))
        print(observation.printed, end="")
        for place, value in observation.changed.items():
            refill(values[place], as_value(value))
        if raised := observation.raised:
            known = (getattr(builtins, base, None) for base in raised.bases)
            raise next(filter(None, known), Exception)(raised.message)
        return as_value(observation.returned)

    call_outside.__name__ = name
    vars(call_outside)["is_an_answer"] = True
    return call_outside


def answer_to(call: str, answer: Function, contract: Contract) -> Any:
    """The other worker's end of that."""
    data, keywords = json.loads(call)
    case = Case(tuple(as_value(decoded(data))), (), keywords=tuple(keywords))
    return to_json(FUNCTION.observe(answer, case, contract, Limits()).observation)


def as_value(data: Any) -> Any:
    """Plain data in the types that it was made from."""
    if isinstance(data, Array):
        import numpy

        return numpy.array([*map(as_value, data)]).reshape(data.shape)
    if isinstance(data, dict):
        return {as_value(key): as_value(value) for key, value in data.items()}
    if isinstance(data, list | tuple | set | frozenset):
        return type(data)(map(as_value, data))
    return float(data) if isinstance(data, float) else data


def refill(argument: Any, value: Any) -> None:
    if isinstance(argument, dict | set):
        argument.clear()
        argument.update(value)
    elif not isinstance(argument, tuple):
        argument[:] = value
