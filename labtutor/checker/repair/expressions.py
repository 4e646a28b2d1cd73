"""Edits of one expression. Each gives other texts for it, and is a usual slip turned round."""

import ast
import builtins
import re
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import combinations, pairwise, product
from typing import NamedTuple

from .code import Spot
from .seen import could_be, types_of
from .trees import names_under

Texts = Iterator[str]

SIGNS = [
    ["<=", ">=", "==", "!=", "<", ">"],
    ["not in", "in"],
    ["is not", "is"],
    ["and", "or"],
    ["+=", "-=", "=", "*="],
    ["+", "-", "*", "//", "/", "%"],
]
FOR_NUMBERS = ("<", ">", "<=", ">=", "-", "-=", "*=", "//", "/", "%")
FOR_EQUALS = {"in": ["=="], "is": ["=="], "not in": ["!="], "is not": ["!="]}
METHODS = [
    ["append", "extend", "add", "update"],
    ["split", "splitlines"],
    ["read", "readline", "readlines"],
    ["lower", "upper"],
]
USUAL_METHODS = ["lower", "strip", "split"]
FUNCTIONS = [["min", "max"], ["any", "all"], ["list", "tuple", "set", "sorted"]]
SWAPPED = (",", "+", "-", "in", "not in", "and", "or")
CONVERSIONS = {
    "list": (str, list, tuple, set),
    "set": (list,),
    "tuple": (list,),
    "int": (str,),
    "str": (int,),
}
EMPTY = ("[]", '""', "set()", "{}")
SEQUENCES = (str, list, tuple)
BUILT_IN = dir(builtins)


def alike(word: str, groups: list[list[str]]) -> list[str]:
    """The words that are easily taken for this one."""
    return [other for group in groups if word in group for other in group if other != word]


class Joint(NamedTuple):
    """A piece of code, cut round two neighbouring parts and what stands between them."""

    before: str
    left: str
    gap: str
    right: str
    after: str

    @property
    def sign(self) -> str:
        return self.gap.strip("() \n\\")


def joints(spot: Spot) -> Iterator[Joint]:
    for left, right in pairwise(map(spot.code.span, spot.parts)):
        cuts = [spot.span.start, *left, *right, spot.span.end]
        yield Joint(*(spot.code.text[start:end] for start, end in pairwise(cuts)))


def other_signs(spot: Spot) -> Texts:
    """Each sign between two parts, as another that suits their types."""
    kinds = set[type]().union(*(types_of(part, spot.code.types) for part in spot.parts))
    are_numbers = kinds <= {int, float}
    equalities = FOR_EQUALS if len(kinds) == 1 else {}  # Values of two types are never equal.
    for joint in joints(spot):
        for other in alike(joint.sign, SIGNS) + equalities.get(joint.sign, []):
            if are_numbers or other not in FOR_NUMBERS or joint.sign in FOR_NUMBERS:
                yield "".join(joint._replace(gap=joint.gap.replace(joint.sign, other)))


def in_for_equals(spot: Spot) -> Texts:
    """A value is compared with a whole list or set, when it should be looked for there."""
    match spot.node:
        case ast.Compare(item, [ast.Eq() | ast.NotEq() as sign], [items]):
            if types_of(items, spot.code.types) & {list, set, dict, tuple}:
                word = "in" if isinstance(sign, ast.Eq) else "not in"
                yield f"{spot.code.of(item)} {word} {spot.code.of(items)}"


def first_letter_for_any(spot: Spot) -> Texts:
    """`letter == word[0]`, for `letter in word`."""
    match spot.node:
        case ast.Compare(item, [ast.In() | ast.NotIn() as sign], [ast.Name(name) as text]):
            if types_of(text, spot.code.types) == {str}:
                yield f"{spot.code.of(item)} {'==' if isinstance(sign, ast.In) else '!='} {name}[0]"


def other_comparison(spot: Spot) -> Texts:
    """`<` for `<=`, and the like."""
    if isinstance(spot.node, ast.Compare):
        yield from other_signs(spot)


def other_operator(spot: Spot) -> Texts:
    """`+` for `-`, `and` for `or`, `=` for `+=`."""
    if not isinstance(spot.node, ast.Compare):
        yield from other_signs(spot)


def swap_sides(spot: Spot) -> Texts:
    """Two neighbours the other way round."""
    for joint in joints(spot):
        if joint.sign in SWAPPED and not (joint.sign == "+" and spot.types == {int}):
            yield "".join(joint._replace(left=joint.right, right=joint.left))


def swap_terms(spot: Spot) -> Texts:
    """The last two terms of a longer sum, the other way round."""
    match spot.node:
        case ast.BinOp(ast.BinOp(first, ast.Add(), second), ast.Add(), third):
            if spot.types != {int}:
                yield " + ".join(map(spot.code.of, (first, third, second)))


def swap_variables(spot: Spot) -> Texts:
    """Two variables, each in the other's places."""
    if spot.role != "part":
        named = dict.fromkeys(name.id for name in names_under(spot.node))
        for one, other in combinations([name for name in named if name in spot.code.variables], 2):
            if could_be(spot.code.variable_types[one], spot.code.variable_types[other]):
                yield with_names(spot.text, {one: other, other: one})


def swap_row_for_column(spot: Spot) -> Texts:
    """The two indexes of `table[i][j]`, the other way round."""
    match spot.node:
        case ast.Subscript(ast.Subscript(table, first), second):
            yield "{}[{}][{}]".format(*map(spot.code.of, (table, second, first)))


def with_names(text: str, names: dict[str, str]) -> str:
    return "".join(names.get(word, word) for word in re.split(r"(\w+)", text))


def is_function_name(spot: Spot) -> bool:
    is_known = spot.text in BUILT_IN or spot.text in spot.model.functions
    return spot.place == "func" or (is_known and spot.text not in spot.code.variables)


def respell(spot: Spot) -> Texts:
    """A name that is not known may be a slip of the fingers."""
    if isinstance(spot.node, ast.Name):
        known = [*spot.code.variables, *spot.model.functions, *BUILT_IN]
        if spot.text not in known:
            yield from get_close_matches(spot.text, known, 2)
            yield spot.text.title()


def is_variable(spot: Spot) -> bool:
    return isinstance(spot.node, ast.Name) and not is_function_name(spot)


def variable_of_the_same_type(spot: Spot) -> Texts:
    """Another variable. One that is being set may be meant as one that never is."""
    if is_variable(spot):
        yield from spot.variables(*spot.code.variable_types[spot.text])
        if not spot.is_read:
            yield from spot.code.unset


def variable_of_another_type(spot: Spot) -> Texts:
    """Such as the list in place of its item, or the text in place of what was read from it."""
    if is_variable(spot) and spot.is_read:
        alike = spot.variables(*spot.code.variable_types[spot.text])
        yield from (name for name in spot.variables() if name not in alike)


def other_function(spot: Spot) -> Texts:
    if isinstance(spot.node, ast.Name) and is_function_name(spot):
        yield from alike(spot.text, FUNCTIONS)
        yield from spot.model.functions


def other_method(spot: Spot) -> Texts:
    """One that is easily taken for this one."""
    if isinstance(spot.node, ast.Attribute):
        yield from methods_in_place(spot, alike(spot.node.attr, METHODS))


def method_of_the_answer_s(spot: Spot) -> Texts:
    if isinstance(spot.node, ast.Attribute):
        yield from methods_in_place(spot, spot.model.methods)


def methods_in_place(spot: Spot, methods: list[str]) -> Texts:
    owner = spot.node.value
    for method in having(types_of(owner, spot.code.types), methods):
        yield f"{spot.code.of(owner)}.{method}"


def having(kinds: set[type], methods: list[str]) -> list[str]:
    """Those of the methods that a value of these kinds has."""
    return [name for name in dict.fromkeys(methods) if all(hasattr(kind, name) for kind in kinds)]


def add_all_for_one(spot: Spot) -> Texts:
    """`extend(items)` for `append(items[0])`."""
    match spot.node:
        case ast.Call(ast.Attribute(owner, "append"), [ast.Subscript(items, ast.Constant())]):
            yield f"{spot.code.of(owner)}.extend({spot.code.of(items)})"


def method_that_was_meant(spot: Spot) -> Texts:
    """`insert(-1, x)` does not put x last, and `strip()` leaves the spaces inside."""
    of = spot.code.of
    match spot.node:
        case ast.Call(ast.Attribute(owner, "insert"), [_, item]):
            yield f"{of(owner)}.append({of(item)})"
        case ast.Call(ast.Attribute(owner, "strip")):
            yield f"{of(owner)}.replace({spot.code.literal(' ')}, {spot.code.literal('')})"


def constant(spot: Spot, kind: type) -> bool:
    return isinstance(spot.node, ast.Constant) and type(spot.node.value) is kind


def number_at(spot: Spot) -> int | None:
    """The whole number that is written here, with its sign."""
    match spot.node:
        case ast.UnaryOp(ast.USub(), ast.Constant(int(number))):
            return -number
    is_signed = isinstance(spot.parent, ast.UnaryOp) and isinstance(spot.parent.op, ast.USub)
    return int(spot.node.value) if constant(spot, int) and not is_signed else None


def other_number(spot: Spot) -> Texts:
    """A number that is near this one, or that the answer has."""
    number = number_at(spot)
    if number is not None:
        yield from map(str, (number + 1, number - 1, -number, 0, 1))
        yield from (str(other) for other in spot.model.constants if type(other) is int)


def other_empty_value(spot: Spot) -> Texts:
    """An empty list for an empty string, and the like."""
    if spot.text.replace("'", '"') in (*EMPTY, "None"):
        yield from (text.replace('"', spot.code.quote) for text in EMPTY)


def other_truth(spot: Spot) -> Texts:
    if constant(spot, bool):
        yield str(not spot.node.value)


def variable_for_constant(spot: Spot) -> Texts:
    """A variable in place of a value that was copied from an example."""
    if number_at(spot) is not None or constant(spot, str):
        yield from spot.variables(*spot.types)


def variable_for_call(spot: Spot) -> Texts:
    """A variable that already holds what a call works out again."""
    if isinstance(spot.node, ast.Call) and spot.types - {type(None)}:
        yield from spot.variables(*spot.types)


def one_for_variable(spot: Spot) -> Texts:
    if is_variable(spot) and spot.place in ("value", "right") and spot.may_be(int):
        yield "1"


def keep_a_part(spot: Spot) -> Texts:
    """A call, an index or a sign goes, or a constant that is added."""
    of = spot.code.of
    match spot.node:
        case ast.Call(ast.Name(), [ast.Call(ast.Name(), [inner]) as argument]):
            yield from (of(argument), of(inner))
        case ast.Call(ast.Name(), [part, *_]) | ast.Call(ast.Attribute(part)):
            yield of(part)
        case ast.Subscript(part) | ast.UnaryOp(_, part) | ast.List([part]) | ast.Tuple([part]):
            yield of(part)
        case ast.BinOp(part, _, ast.Constant()) | ast.BinOp(ast.Constant(), _, part):
            yield of(part)


def drop_a_term(spot: Spot) -> Texts:
    if isinstance(spot.node, ast.BinOp | ast.IfExp):
        yield from map(spot.code.of, spot.parts)


def drop_a_test(spot: Spot) -> Texts:
    """One of several tests goes."""
    match spot.node:
        case ast.BoolOp(word, values):
            joint = " and " if isinstance(word, ast.And) else " or "
            for gone in values:
                yield joint.join(spot.code.of(value) for value in values if value is not gone)


def drop_last_argument(spot: Spot) -> Texts:
    match spot.node:
        case ast.Call(function, arguments, keywords) if arguments or keywords:
            kept = ", ".join(map(spot.code.of, [*arguments, *keywords][:-1]))
            yield f"{spot.code.of(function)}({kept})"


def spread_a_pair(spot: Spot) -> Texts:
    """A pair is given to a call as its two values."""
    if spot.place == "args" and isinstance(spot.node, ast.Name) and tuple in spot.types:
        yield f"{spot.text}[0], {spot.text}[1]"


def other_brackets(spot: Spot) -> Texts:
    """Round brackets for square ones, and the like."""
    of = spot.code.of
    match spot.node:
        case ast.Attribute() if spot.place != "func":
            yield f"{spot.text}()"
        case ast.Name(name) if spot.place != "func" and name in spot.model.functions:
            pieces = (piece for role in spot.code.pieces.values() for piece in role)
            yield from (piece for piece in pieces if piece.startswith(f"{name}("))
        case ast.Call(ast.Name("list"), [argument]):
            yield f"[{of(argument)}]"
        case ast.Call(function, [argument]) if not spot.types:
            yield f"{of(function)}[{of(argument)}]"
        case ast.Call(function, [_, _, *_] as arguments) if not spot.types:
            yield f"{of(function)}(({', '.join(map(of, arguments))}))"
        case ast.Subscript(whole, index) if not spot.types:
            yield f"{of(whole)}({of(index)})"
        case ast.List() | ast.Tuple() | ast.ListComp() | ast.SetComp() | ast.Dict():
            inside = spot.text[1:-1] if spot.text[0] in "([{" else spot.text
            yield from (f"({inside})", f"[{inside}]", f"{{{inside}}}", f"({inside},)")


def other_slice(spot: Spot) -> Texts:
    """A slice for an index, or a slice with an end more or less."""
    match spot.node:
        case ast.Subscript(whole, index):
            yield f"{spot.code.of(whole)}[{spot.code.of(index)}:]"
        case ast.Slice():
            yield from (re.sub(side, ":", spot.text) for side in (r"^.*?:", r":.*"))
            yield from (f"{spot.text}-1", f"1{spot.text}", "::-1")


def test_for_the_key(spot: Spot) -> Texts:
    """`key in table`, in place of a test that reads `table[key]`."""
    if is_test(spot):
        for node in ast.walk(spot.node):
            if isinstance(node, ast.Subscript) and dict in types_of(node.value, spot.code.types):
                key = spot.code.of(node.slice)
                yield from (f"{key} {word} {spot.code.of(node.value)}" for word in ("in", "not in"))


def compare_each(spot: Spot) -> Texts:
    """`a > 9 or b > 9` for `a or b > 9`, and `a == 1 or a == 2` for `a == 1 or 2`."""
    match spot.parent:
        case ast.BoolOp(_, values) if not isinstance(spot.node, ast.Compare | ast.BoolOp):
            for other in (value for value in values if isinstance(value, ast.Compare)):
                whole = spot.code.of(other)
                yield spot.text + whole.removeprefix(spot.code.of(other.left))
                yield whole.removesuffix(spot.code.of(other.comparators[-1])) + spot.text


def compare_with_constant(spot: Spot) -> Texts:
    """Both the sign and the number of a comparison."""
    match spot.node:
        case ast.Compare(left, _, [ast.Constant(int())]):
            numbers = [each for each in spot.model.constants if type(each) is int]
            for sign, other in product(("==", "!="), numbers):
                yield f"{spot.code.of(left)} {sign} {other}"


def is_test(spot: Spot) -> bool:
    return spot.place in ("test", "ifs") or isinstance(spot.node, ast.Compare)


def is_operand(spot: Spot, *kinds: type) -> bool:
    """Whether it is a value of these kinds, to which something may have yet to be done."""
    is_whole = isinstance(spot.node, ast.Constant | ast.BoolOp | ast.JoinedStr | ast.Slice)
    if is_whole or is_test(spot) or spot.place == "func" or number_at(spot) is not None:
        return False
    return bool(spot.types & {*kinds} if kinds else spot.types - {type(None)})


def is_in_a_sum(spot: Spot) -> bool:
    return isinstance(spot.parent, ast.BinOp) and isinstance(spot.parent.op, ast.Add | ast.Sub)


def negate_test(spot: Spot) -> Texts:
    if is_test(spot) and not isinstance(spot.node, ast.Compare):
        yield f"not {spot.atom}"


def shift_by_one(spot: Spot) -> Texts:
    if is_operand(spot, int) and not is_in_a_sum(spot):
        yield from (f"{spot.text} + 1", f"{spot.text} - 1")


def shift_a_bound(spot: Spot) -> Texts:
    """The same, but not of a loop's variable: it is mostly the loop's bounds that are out."""
    if spot.code.variables.get(spot.text) != "loop":
        yield from shift_by_one(spot)


def shift_by_more(spot: Spot) -> Texts:
    """By a variable, as when a length is taken for an end, or by a number of the answer's."""
    if is_operand(spot, int) and not is_in_a_sum(spot):
        used = {name.id for name in names_under(spot.node)}
        for name in (name for name in spot.variables(int) if name not in used):
            yield from (f"{name} + {spot.text}", f"{spot.text} - {name}")
        for number in (n for n in spot.model.constants if type(n) is int and n > 1):
            yield from (f"{spot.text} + {number}", f"{spot.text} - {number}")


def negate_number(spot: Spot) -> Texts:
    if is_operand(spot, int) and not is_in_a_sum(spot):
        yield f"-{spot.atom}"


def put_in_a_list(spot: Spot) -> Texts:
    is_text = constant(spot, str) or isinstance(spot.node, ast.JoinedStr)
    is_handed_on = spot.role == "value" or is_in_a_sum(spot) or spot.place == "args"
    is_handed_on = is_handed_on and not (is_text and isinstance(spot.parent, ast.Assign))
    if (is_operand(spot) or is_text) and is_handed_on:
        yield f"[{spot.text}]"


def convert_it(spot: Spot) -> Texts:
    """To another type, or to its length."""
    for name, kinds in CONVERSIONS.items():
        if is_operand(spot, *kinds) and (name != "str" or not isinstance(spot.parent, ast.Compare)):
            yield f"{name}({spot.text})"
    if is_operand(spot, *SEQUENCES):
        yield f"len({spot.text})"
    if spot.place == "iter":
        yield f"range({spot.text})" if spot.may_be(int) else f"range(len({spot.text}))"


def with_methods(spot: Spot, methods: list[str]) -> Texts:
    if is_operand(spot):
        for name in having(spot.types, methods):
            if name not in ("append", "add", "extend", "join"):
                yield f"{spot.atom}.{name}()"


def call_a_method_of_the_answer_s(spot: Spot) -> Texts:
    return with_methods(spot, spot.model.methods)


def call_a_usual_method(spot: Spot) -> Texts:
    return with_methods(spot, USUAL_METHODS)


def call_a_function(spot: Spot) -> Texts:
    """One that the answer calls, or the learner does elsewhere, and that may be left out here."""
    if is_operand(spot) and spot.types != {int}:
        for name in dict.fromkeys([*spot.code.helpers, *spot.model.functions]):
            if name == "open":
                yield f"open({spot.text}).read()"
            elif name not in (*CONVERSIONS, "len", "print", "range"):
                yield f"{name}({spot.text})"
    if is_operand(spot, list) and "join" in spot.model.methods:
        yield f"{spot.code.literal('')}.join({spot.text})"


def call_a_function_on_an_argument(spot: Spot) -> Texts:
    """The same where a variable is handed on, so that its name still says what it holds."""
    if spot.place == "args" and is_variable(spot):
        yield from call_a_function(spot)


def index_it(spot: Spot) -> Texts:
    if is_operand(spot, *SEQUENCES):
        yield from (spot.atom + index for index in ("[0]", "[1]", "[::-1]", "[1:-1]"))


def item_for_index(spot: Spot) -> Texts:
    """`items[i]` for `i`, or for `items`."""
    if is_variable(spot) and is_operand(spot, int) and spot.place != "slice":
        yield from (f"{name}[{spot.text}]" for name in spot.variables(*SEQUENCES))
    if is_operand(spot, *SEQUENCES) and spot.in_loop:
        yield from (f"{spot.atom}[{name}]" for name in spot.variables(int))


def has_words(source: str) -> bool:
    """Whether code holds a string of words. Those of the answer never replace the learner's."""
    return bool(re.search(r"""["'][^"']*[a-z] [a-z{]""", source))


def borrow_expression(spot: Spot) -> Texts:
    """A piece of the answer that has the same role."""
    for piece in spot.code.pieces.get(spot.role, []):
        is_alike = spot.role != "part" or piece[-1] == spot.text[-1] in ")]"
        if is_alike and not has_words(piece):
            yield piece
    if spot.role == "value" and isinstance(spot.parent, ast.Return):
        yield from [*spot.code.pieces.get("test", []), *spot.variables(), *spot.model.results]


def count_from_one(spot: Spot) -> Texts:
    match spot.node:
        case ast.Call(ast.Name("enumerate"), [items], []):
            yield f"enumerate({spot.code.of(items)}, 1)"


def each_for_whole(spot: Spot) -> Texts:
    """A list of lists that are all one list, or a list reversed where each item should be."""
    of = spot.code.of
    match spot.node:
        case ast.BinOp(ast.List([row]), ast.Mult(), times) if list in types_of(
            row, spot.code.types
        ):
            yield f"[{of(row)} for _ in range({of(times)})]"
        case ast.Subscript(items, ast.Slice(None, None, ast.UnaryOp())) if list in spot.types:
            if "item" not in spot.code.variables and spot.place != "iter":
                yield f"[item[::-1] for item in {of(items)}]"


def swap_comprehension_loops(spot: Spot) -> Texts:
    match getattr(spot.node, "generators", []):
        case [outer, inner] if not outer.ifs:
            one, other = (
                f"for {spot.code.of(g.target)} in {spot.code.of(g.iter)}" for g in (outer, inner)
            )
            yield re.sub(rf"({re.escape(one)})(\s+)({re.escape(other)})", r"\3\2\1", spot.text)
