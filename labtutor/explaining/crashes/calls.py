"""A call of what is no function, or with the wrong arguments, or that never ends."""

import ast
import inspect
import re
import sys
from collections.abc import Iterator
from typing import Any

from ...errors import InputError
from ...phrases import count
from ...running.kit import is_learner_code
from ...running.source import signature_of
from ..spelling import likeliest
from .crash import Crash, in_scope, learners_steps, quoted
from .names import did_you_mean, misspelt_init, uncalled
from .operations import DIVISION
from .origins import (
    class_named,
    definition_of,
    hiding,
    name_called,
    set_by,
    unless_passed_wrongly,
    why_none,
)
from .values import INERT, NUMBERS, UNKNOWN, converter, is_function, is_numeral, kind_of

MISCOUNTED = r"(positional|keyword) argument|takes (no|exactly|at)|expected (at \w+ )?\d|multiple"
ONE_ITEM = "To add them as one item, put brackets round them. To add each, call it for each."
MAX_PARAMETERS = 4  # that are shown, of a library's function
MAX_PURPOSE = 200  # characters
MAX_CALLS = 3  # that are shown, of a recursion


def bad_call(crash: Crash) -> str:
    call = crash.node
    if not isinstance(call, ast.Call):
        return ""
    if crash.message.endswith("is not callable") and crash.is_direct:
        return not_callable(crash, call)
    if re.search(MISCOUNTED, crash.message) and crash.is_direct:
        return next(wrong_arguments(crash, call), "")
    return next(wrong_kinds(crash, call), "")


def not_callable(crash: Crash, call: ast.Call) -> str:
    value = crash.value_of(call.func)
    if callable(value):  # What it was given is at fault.
        given = [each.value for each in call.keywords if each.arg == "key"] or call.args[:1]
        if hidden := "".join(hiding(crash, each) for each in given):
            return hidden
        return "".join(f"{quoted(each)} should be a function, with no brackets." for each in given)
    if hidden := hiding(crash, call.func):
        return hidden
    if value is UNKNOWN:
        return f"The brackets after {quoted(call.func)} call it, but it is not a function."
    fact = f"{crash.what_is(call.func)}, so round brackets cannot call it."
    if isinstance(call.func, ast.Attribute):
        owner = type(crash.value_of(call.func.value))
        if is_function(vars(owner).get(call.func.attr)):
            return f"{fact} An attribute hides the method of the same name. Rename one of them."
    name = ast.unparse(call.func)
    if type(value) in (list, tuple, str, dict) and len(call.args) == 1:
        if not isinstance(call.func, ast.Constant | ast.Tuple):
            return f"{fact} To get an item, write `{name}[{ast.unparse(call.args[0])}]`."
    if type(value) in NUMBERS and len(call.args) == 1:
        return f"{fact} To multiply, put `*` before the bracket."
    if kind_of(value) == "a module":
        return f"{fact} Name one of its functions, after a dot."
    if type(value) in (str, tuple) and call.args:
        return f"{fact} Is a comma or a `+` missing before the bracket?"
    return f"{fact}{'' if call.args else ' To use its value, leave them out.'}"


def wrong_arguments(crash: Crash, call: ast.Call) -> Iterator[str]:
    function = crash.value_of(call.func)
    name = name_called(call)
    values = len(call.args) + len(call.keywords) - (name == "__init__" and passes_self(call))
    given = f"This call gives it {count(values, 'value')}"
    if any(isinstance(each, ast.Starred) for each in call.args):
        given = "Each `*` in this call gives it all the items of its value"
    is_class = issubclass(type(function), type)
    if is_class and (typo := misspelt_init([*vars(function)])):
        yield typo
    owner = crash.value_of(call.func.value) if isinstance(call.func, ast.Attribute) else UNKNOWN
    is_method = is_class or (owner is not UNKNOWN and kind_of(owner) != "a module")
    is_method |= owner is UNKNOWN and bool(re.match(rf"[\w.<>]*\w\.{name}\(", crash.message))
    own = method_of(crash, name, "__init__") if is_class else definition_of(crash, name)
    if not own or own.name not in crash.message or kind_of(owner) == "a module":
        if name in ("input", "write", "append") and call.args[1:]:
            way = ONE_ITEM if name == "append" else "Join the parts into one string."
            yield f"`{name}` takes one value. {given}. {way}"
        if found := re.search(r"unexpected keyword argument '(\w+)'", crash.message):
            yield no_such_parameter(name, found[1], parameters_of(function))
        yield f"These are not the arguments that `{name}` takes. {given}."
        return
    parameters = [each.arg for each in own.args.args]
    if is_method and parameters[:1] != ["self"] and not own.decorator_list:
        yield f"Python passes a method its object first, so `def {own.name}` needs `self` first."
    if issubclass(type(owner), type) and own.name == "__init__" and not passes_self(call):
        yield f"Called on the class, `{ast.unparse(call.func)}` needs `self` as its first value."
    if issubclass(type(owner), type) and not own.decorator_list and own.name != "__init__":
        made = f"`{owner.__name__}(...)`"
        yield f"`{owner.__name__}` is the class itself. Make an object with {made}, and use that."
    parameters = parameters[is_method:]
    for keyword in (each.arg for each in call.keywords if each.arg not in parameters):
        yield no_such_parameter(name, keyword or "", parameters)
    for keyword in (each.arg for each in call.keywords if each.arg in parameters[: len(call.args)]):
        yield f"`{keyword}` gets two values: one by its place in the call, and one by its name."
    listed = f": `{', '.join(parameters)}`" if parameters else ""
    way = "Change the `def` line or the call, so that they agree."
    if not call.args and not call.keywords and isinstance(crash.around[0], ast.Return | ast.Call):
        way = "If you meant the function itself, leave off the brackets."
    besides = " besides `self`" if is_method else ""
    yield f"`{name}` has {count(len(parameters), 'parameter')}{besides}{listed}. {given}. {way}"


def passes_self(call: ast.Call) -> bool:
    return [ast.unparse(each) for each in call.args[:1]] == ["self"]


def no_such_parameter(name: str, keyword: str, parameters: list[str]) -> str:
    listed = f"Its parameters are `{', '.join(parameters)}`." if parameters else ""
    near = likeliest(keyword, parameters)
    advice = did_you_mean(near) if near else listed
    return f"`{name}` has no parameter named `{keyword}`. {advice}".strip()


def parameters_of(function: Any) -> list[str]:
    """Those of a function that is written in Python."""
    return list(signature_of(function).parameters) if inspect.isfunction(function) else []


def stopped_inside(crash: Crash) -> str:
    """What a function that is not the learner's says it is for, if the error came from within."""
    call = crash.node
    if crash.is_direct or not isinstance(call, ast.Call) or isinstance(crash.error, InputError):
        return ""
    function = crash.value_of(call.func)
    if not inspect.isfunction(function) or is_learner_code(function.__code__):
        return ""
    name = name_called(call)
    parameters = parameters_of(function)
    listed = ", ".join(parameters[:MAX_PARAMETERS] + ["…"] * bool(parameters[MAX_PARAMETERS:]))
    purpose = " ".join((inspect.getdoc(function) or "").partition("\n\n")[0].split())
    said = f"The error came from inside `{name}({listed})`, so look at what this line gives it."
    is_brief = 0 < len(purpose) <= MAX_PURPOSE
    return f"{said} Its description is: {purpose}" if is_brief else said


def method_of(crash: Crash, owner: str, name: str) -> ast.FunctionDef | None:
    found = class_named(crash, owner)
    members = found.body if found else []
    return next((n for n in members if isinstance(n, ast.FunctionDef) and n.name == name), None)


def wrong_kinds(crash: Crash, call: ast.Call) -> Iterator[str]:
    """An argument of a type that the function cannot use."""
    name = name_called(call)
    known = {each: crash.value_of(each) for each in call.args}
    for node, value in known.items():
        could_be = value is None or (value is UNKNOWN and len(known) == 1)
        if could_be and "NoneType" in crash.message and not isinstance(node, ast.Constant):
            yield why_none(crash, node)
    known = {node: value for node, value in known.items() if value is not UNKNOWN}
    for node, value in known.items():
        is_named = re.search(rf"\b{type(value).__name__}\b", crash.message)
        if is_function(value) and is_named:
            yield uncalled(crash, node)
        if name in ("sum", "join", "max", "min", "sorted") and type(value) in (
            list,
            tuple,
            set,
            dict,
        ):
            yield from wrong_items(name, node, list(value))
        # From inside a function, the message may be of some other value of that type.
        is_usable = type(value) is int and name in ("range", "round", "pop", "insert")
        if is_named and crash.is_direct and not is_usable:
            advice = unless_passed_wrongly(crash, node, remedy(name, node, value))
            advice = advice or set_by(crash, node)
            yield f"`{name}` cannot use this: {crash.what_is(node)}. {advice}".strip()
    if name == "sort" and isinstance(call.func, ast.Attribute):
        if type(items := crash.value_of(call.func.value)) is list:
            yield from wrong_items(name, call.func.value, items)


def wrong_items(name: str, node: ast.expr, items: list[Any]) -> Iterator[str]:
    wanted = {"sum": (*NUMBERS, bool), "join": (str,)}.get(
        name, (type(items[0]) if items else int,)
    )
    for item in (each for each in items if type(each) not in wanted):
        needs = {"sum": "numbers", "join": "strings"}.get(name, "items that can be compared")
        way = " Convert each with `str`." if name == "join" else ""
        way = " Convert each with `int` or `float`." if name != "join" and is_numeral(item) else way
        has = f"{quoted(node)} has `{INERT.repr(item)}`, which is {kind_of(item)}"
        yield f"`{name}` needs {needs}, and {has}.{way}"


def remedy(name: str, node: ast.expr, value: Any) -> str:
    code = ast.unparse(node)
    if name == "range" and type(value) is float:
        return f"It needs whole numbers. {DIVISION}"
    if is_numeral(value):
        return f"Convert it first, with `{converter(value)}({code})`."
    if name == "range" and type(value) in (list, str, tuple):
        return f"To count through its places, write `range(len({code}))`."
    if name == "write":
        return f"It writes only strings, such as `str({code})`."
    if name in ("int", "float") and type(value) is list:
        return "It converts one value, so use it on each item."
    if name in ("sum", "max", "min", "list", "sorted") and type(value) in NUMBERS:
        return "It needs something that has items, such as a list."
    return ""


def endless_recursion(crash: Crash) -> str:
    frames = [step.tb_frame for step in learners_steps(crash.error)]
    code = crash.frame.f_code
    own = [frame for frame in frames if frame.f_code is code]
    if len(own) < MAX_CALLS:
        return ""
    parameters = [name for name in code.co_varnames[: code.co_argcount] if name != "self"]
    given = [", ".join(INERT.repr(f.f_locals.get(n)) for n in parameters) for f in own[:MAX_CALLS]]
    calls = ", then ".join(f"`{code.co_name}({each})`" for each in given)
    is_direct = frames[-2].f_code is code
    fact = f"`{code.co_name}` {'calls itself' if is_direct else 'is called'} again and again"
    if not parameters or len(set(given)) == 1:
        return f"{fact}, with nothing changed, so it never gets nearer to stopping."
    fact += f": {calls}, and on, until Python gives up."
    tests = ast.If | ast.IfExp | ast.For | ast.While | ast.BoolOp | ast.Match | ast.Try
    if (
        is_direct
        and crash.function
        and not any(isinstance(n, tests) for n in in_scope(crash.function))
    ):
        return f"{fact} It needs a base case: an `if` that returns without calling it again."
    limit = f"If they would, there are too many calls: Python allows {sys.getrecursionlimit():,}."
    return f"{fact} Do those values ever reach the case in which it stops? {limit}"
