"""Parts of code that parse, and yet are sure to fail, or are seldom meant."""

import ast
import builtins
import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from copy import deepcopy

from ...running.bindings import names_made_by

MOST_ARGUMENTS = {
    **dict.fromkeys("len str int float abs input sorted list set ord chr type".split(), 1),  # noqa: SIM905
    **dict.fromkeys("append lower upper strip join write remove extend keys".split(), 1),  # noqa: SIM905
    **{"round": 2, "sum": 1, "range": 3, "enumerate": 2},
}
LEAST_ARGUMENTS = {
    **dict.fromkeys(["len", "range", "append"], 1),
    **dict.fromkeys("randint replace isinstance map filter zip pow divmod".split(), 2),  # noqa: SIM905
}
NEEDS_A_VALUE = (*LEAST_ARGUMENTS, "type", "sum", "max", "min", "sorted", "open")
GIVES_NOTHING = ("print", "append", "write")
TAKES_A_TEST = re.compile("print|bool|append|format|assert.*|where")
TAKES_NO_SUM = ("len", "sum", "max", "min", "sorted")
GIVES_TEXT = ("input", "str", "chr")
NO_EFFECT = ast.BinOp | ast.Compare | ast.Tuple | ast.BoolOp | ast.UnaryOp
LITERAL = ast.Constant | ast.JoinedStr | ast.List | ast.Tuple | ast.Dict
SWALLOWED_F = re.compile(r"f(?![a-z])(?:$|.*\{)")  # of an f-string
CODE_IN_TEXT = re.compile(r"""[,+] *([A-Za-z_]\w*)(?:[(\[].*)?$|^ *(\w+)(?= *[,+])|" (\w+) \"""")

Values = Mapping[str, ast.expr]


def plain_values(nodes: Sequence[ast.AST]) -> Values:
    """The variables that are set just once, to something whose type is plain to see."""
    times = Counter(name for node in nodes for name in names_made_by(node))
    found = {}
    for node in nodes:
        match node:
            case ast.Assign([ast.Name(name)], value) if times[name] == 1:
                if isinstance(value, ast.List | ast.Tuple | ast.Dict):
                    found[name] = ast.parse("[]", mode="eval").body
                elif is_text(value) or is_number(value):
                    found[name] = ast.Constant("text" if is_text(value) else 1)
    return found


def with_values(tree: ast.AST, values: Values) -> ast.AST:
    """The code with a value of the same type in place of each of those variables."""

    class Filler(ast.NodeTransformer):
        def visit_Name(self, node: ast.Name) -> ast.expr:
            return values.get(node.id, node) if isinstance(node.ctx, ast.Load) else node

    filled: ast.AST = Filler().visit(deepcopy(tree))
    return filled


def called(node: ast.AST) -> str:
    """The name of the function or the method, if this is a call."""
    match node:
        case ast.Call(ast.Name(name)) | ast.Call(ast.Attribute(attr=name)):
            return name
    return ""


def is_text(node: ast.AST) -> bool:
    match node:
        case ast.Constant(str()) | ast.JoinedStr():
            return True
        case ast.BinOp(left, ast.Add(), right):
            return is_text(left) or is_text(right)
    return called(node) in GIVES_TEXT


def is_number(node: ast.AST) -> bool:
    match node:
        case ast.Constant(int() | float()) | ast.BinOp(op=ast.Div()):
            return True
        case ast.BinOp(left, ast.Sub(), right):  # Sets can be subtracted too.
            return is_number(left) or is_number(right)
    return called(node) in ("len", "int", "float", "round", "sum")


def is_uncalled(node: ast.AST, made: Collection[str]) -> bool:
    return isinstance(node, ast.Name) and node.id in vars(builtins) and node.id not in made


def is_odd(node: ast.AST, made: Collection[str]) -> bool:
    """Whether it is code that beginners seldom mean."""
    match node:
        case ast.Expr(value):
            return isinstance(value, NO_EFFECT) or (is_text(value) and not called(value))
        case ast.Assert(msg=ast.Constant(int() | float())) | ast.UnaryOp(ast.UAdd()):
            return True
        case ast.Assign([ast.Name()], ast.Tuple()) | ast.Call(ast.Call()):
            return True
        case ast.For(iter=ast.BinOp() | ast.Tuple()):
            return True
        case ast.Subscript(_, ast.Tuple() | ast.Compare() | ast.BoolOp()):
            return True
        case ast.Set([_]):
            return True
        case ast.Compare(ast.BinOp() as left):
            return is_text(left)
        case ast.BoolOp(values=values):
            return any(isinstance(each, ast.Tuple) for each in values)
        case ast.List(items):
            return len({isinstance(each, ast.List | ast.Dict | ast.Tuple) for each in items}) > 1
        case ast.Constant(str(text)):
            words = {found[found.lastindex or 0] for found in CODE_IN_TEXT.finditer(text)}
            if SWALLOWED_F.match(text):
                return True
            return bool(words & {*made, "str", "len", "end"}) or text.count("(") != text.count(")")
    return cannot_work(node, made)


def cannot_work(node: ast.AST, made: Collection[str]) -> bool:
    """Whether it is sure to fail, or to do nothing of use. We never tell anyone to write it."""
    match node:
        case ast.AnnAssign(value=None) | ast.If(ast.Tuple()) | ast.While(ast.Tuple()):
            return True
        case ast.Assign([ast.Tuple()], ast.Constant() | ast.BinOp()):
            return True
        case ast.Call(args=[], keywords=[]) if called(node) in NEEDS_A_VALUE:
            return True
        case ast.For(iter=value) | ast.comprehension(iter=value) | ast.withitem(value):
            return is_number(value) or is_uncalled(value, made)
        case ast.BinOp(left, operator, right):
            sides = (left, right)
            is_mixed = any(map(is_text, sides)) and any(map(is_number, sides))
            is_mixed = is_mixed and not isinstance(operator, ast.Mult | ast.Mod)
            is_mixed |= isinstance(right, ast.Tuple) and not isinstance(operator, ast.Mod)
            is_mixed |= any(is_uncalled(each, made) for each in sides)
            return is_mixed or any(called(each) in (*GIVES_NOTHING, "range") for each in sides)
        case ast.Expr(ast.Compare()) | ast.Subscript(ast.Constant(int() | float())):
            return True
        case ast.Subscript(ast.Name("print" | "input" | "len" | "range" | "int" | "open") as name):
            return is_uncalled(name, made)
        case ast.UnaryOp(ast.USub(), value):
            return is_text(value)
        case ast.Attribute(value) | ast.Subscript(value):
            return called(value) in (*GIVES_NOTHING, "len", "int", "float")
        case ast.Call(ast.Name("range"), values):
            return any(isinstance(each, ast.List) or is_text(each) for each in values)
        case ast.Call(function):
            return isinstance(function, LITERAL)
    return False


def has_odd_arguments(node: ast.AST, own: Mapping[str, ast.arguments]) -> bool:
    if isinstance(node, ast.Subscript):
        return ast.unparse(node.value) in own
    if not isinstance(node, ast.Call):
        return False
    name = called(node)
    given = len(node.args)
    if name in own and isinstance(node.func, ast.Name):
        most = len(own[name].args)
        return not most - len(own[name].defaults) <= given + len(node.keywords) <= most
    if not LEAST_ARGUMENTS.get(name, 0) <= given <= MOST_ARGUMENTS.get(name, given):
        return True
    match node.args:
        case [*_, ast.Compare() | ast.BoolOp()]:
            return not TAKES_A_TEST.fullmatch(name)
        case [ast.Name("input" | "raw_input")]:
            return name in ("int", "float", "str")
        case [ast.BinOp(right=right)] if called(right) == name:
            return True
        case [ast.BinOp() as value]:
            return name in TAKES_NO_SUM or (name in ("str", "int", "float") and is_text(value))
    return False
