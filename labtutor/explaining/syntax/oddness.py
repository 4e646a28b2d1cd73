"""How unlikely it is that someone meant this code. Many edits parse, and few make sense."""

import ast
import builtins
import keyword
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import pairwise

from ...running.bindings import names_made_by
from .habits import METHODS
from .splitting import Statement, statements_in
from .text import OPENERS, STAND_IN, Text

ODD = 1.0
UNKNOWN_NAME = 1.0  # and much less for one that is used more than once
UNCALLED = 0.8  # the name of a method, with no brackets
OUT_OF_SHAPE = 0.6  # a head with no body, or a body under what is no head
STILL_WANTED = 0.5  # a name that other lines use, and none makes
BRANCHES = ("elif", "else")
A_FEW_WORDS = 2  # too few for a sentence
WHOLE = 0  # in place of a line
WORD = re.compile(r"[^\W\d]\w*")
# The parts of a line that name what it was meant to make.
MAKES = re.compile(r"^[\w, ]+(?==[^=])|(?<=\bdef ).*|(?<=\bclass )\w+|(?<=\bfor )[\w, ]*?(?= in\b)")
MOST_ARGUMENTS = {
    **dict.fromkeys("len str int float abs input sorted list set ord chr type".split(), 1),  # noqa: SIM905
    **dict.fromkeys("append lower upper strip join write remove extend keys".split(), 1),  # noqa: SIM905
    **{"round": 2, "sum": 1, "range": 3, "enumerate": 2},
}
LEAST_ARGUMENTS = {"len": 1, "range": 1, "append": 1, "randint": 2, "replace": 2, "isinstance": 2}
NEEDS_A_VALUE = (*LEAST_ARGUMENTS, "type", "sum", "max", "min", "sorted", "open")
ONLY_METHODS = {*METHODS, "read", "readlines", "close"} - {"index", "count"}
GIVES_NOTHING = ("print", "append", "write")
TAKES_A_TEST = re.compile("print|bool|append|format|assert.*|where")
TAKES_NO_SUM = ("len", "sum", "max", "min", "sorted")
GIVES_TEXT = ("input", "str", "chr")
NO_EFFECT = ast.BinOp | ast.Compare | ast.Tuple | ast.BoolOp | ast.UnaryOp
LITERAL = ast.Constant | ast.JoinedStr | ast.List | ast.Tuple | ast.Dict
SIGN_OF_CODE = re.compile(r"==|[\[%_]|\w\(|\.(?=[a-z)])")
NEEDLESS_BRACKETS = re.compile(r"(?:= |return )\([^(),]*(?:\([^()]*\)[^(),]*)*\)$|\( *\(\w+\),")
CODE_IN_TEXT = re.compile(r"""[,+] *([A-Za-z_]\w*)(?:[(\[].*)?$|^ *(\w+)(?= *[,+])|" (\w+) \"""")


@dataclass(frozen=True)
class Setting:
    """What the rest of the notebook says of one statement."""

    made: frozenset[str]  # the names that have values
    variables: frozenset[str]
    used: frozenset[str]
    words: frozenset[str]  # of the statement as it was typed
    signs: int  # likewise
    functions: Mapping[str, ast.arguments]
    uses: Mapping[str, int]  # of each word in the cell
    has_body: bool  # The next line is indented further.
    was_a_head: bool  # It was typed with a colon, and has a body.
    is_in_class: bool
    is_before_a_branch: bool  # An `elif` or an `else` lines up with it, further down.


def setting_of(statement: Statement, cell: Text, known: Collection[str]) -> Setting:
    """`known` has the names that other cells have made."""
    others = [each for each in statements_in(cell) if each.first != statement.first]
    trees = (each.parsed for each in others if isinstance(each.parsed, ast.Module))
    nodes = [node for tree in trees for node in ast.walk(tree)]
    broken = (line.code for each in others if not each.is_sound for line in each.lines)
    meant = {name for code in broken for part in MAKES.findall(code) for name in WORD.findall(part)}
    variables = [node for node in nodes if isinstance(node, ast.Name)]
    indent = statement.lines[0].indent
    owners = [line.word for line in cell.above(statement.first) if line.indent < indent]
    later = [line for line in cell.below(statement.last) if line.indent <= indent][:1]
    has_body = any(line.indent > indent for line in cell.below(statement.last)[:1])
    return Setting(
        made=frozenset(
            {name for node in nodes for name in names_made_by(node)}.union(known, meant, [STAND_IN])
        ),
        variables=frozenset(name for node in variables for name in names_made_by(node)),
        used=frozenset(node.id for node in variables),
        words=words_in(statement),
        signs=signs_in(statement),
        functions={node.name: node.args for node in nodes if isinstance(node, ast.FunctionDef)},
        uses=Counter(word for line in cell.lines for word in WORD.findall(line.code)),
        has_body=has_body,
        was_a_head=has_body and statement.opens,
        is_in_class=owners[:1] == ["class"],
        is_before_a_branch=any(line.indent == indent and line.word in BRANCHES for line in later),
    )


def oddness(statement: Statement, setting: Setting) -> dict[int, float]:
    """How odd each line of a statement that parses is."""
    assert isinstance(statement.parsed, ast.Module)
    nodes = list(ast.walk(statement.parsed))
    made = setting.made.union(*map(names_made_by, nodes))
    # Words of English are not called, and have no attributes.
    tools = [node.func for node in nodes if isinstance(node, ast.Call)]
    tools += [node.value for node in nodes if isinstance(node, ast.Attribute)]
    odd: dict[int, float] = defaultdict(float)
    for node in nodes:
        line = statement.line_of(node)
        if isinstance(node, ast.Name) and node.id not in made and node.id not in vars(builtins):
            uses = setting.uses[node.id] + (node in tools) if node.id in setting.uses else 1
            odd[line] += UNKNOWN_NAME / uses**2
        if is_odd(node, made) or has_odd_arguments(node, setting.functions):
            odd[line] += ODD
        if isinstance(node, ast.Call) and f"{ast.unparse(node.func)}[" in statement.source:
            odd[line] += ODD  # It is a list, or a string.
        if isinstance(node, ast.Attribute) and node.attr in ONLY_METHODS and node not in tools:
            odd[line] += UNCALLED
        if isinstance(node, ast.FunctionDef) and is_odd_function(node, setting):
            odd[line] += ODD
    for each in statement.lines:
        odd[each.number] += ODD * bool(NEEDLESS_BRACKETS.search(each.text))
    odd[WHOLE] += ODD * is_ragged(statement)
    odd[WHOLE] += STILL_WANTED * len(setting.used - made - vars(builtins).keys())
    odd[statement.first] += ODD * hides_code(statement, setting)
    is_last_branch = any(line.word == "else" for line in statement.lines[:1])
    odd[WHOLE] += ODD * (is_last_branch and setting.is_before_a_branch)
    odd[WHOLE] += OUT_OF_SHAPE * (statement.opens != setting.has_body)
    odd[statement.first] += ODD * (setting.was_a_head and not statement.opens)
    return odd


def is_unfit(statement: Statement, setting: Setting) -> bool:
    """Whether a statement that parses is still no good."""
    assert isinstance(statement.parsed, ast.Module)
    return any(cannot_work(node, setting.made) for node in ast.walk(statement.parsed))


def hides_code(statement: Statement, setting: Setting) -> bool:
    """Whether what has become a string or a comment reads as code, more than as words."""
    hidden = setting.words - words_in(statement) - {*keyword.kwlist}
    names = setting.made | vars(builtins).keys()
    if len(hidden) > 1 and hidden <= names:
        return True
    if words_in(statement) - setting.words:  # They are parts of a longer name now.
        return False
    if signs_in(statement) < setting.signs:
        return bool(hidden & names)
    return len(hidden) <= A_FEW_WORDS and bool(hidden & setting.made)


def is_ragged(statement: Statement) -> bool:
    """Whether two of its items start in one column, and yet one is inside the other."""
    items = [line for line in statement.lines[1:] if line.code.lstrip()[0] not in OPENERS]
    return any(a.indent == b.indent and a.inside != b.inside for a, b in pairwise(items))


def signs_in(statement: Statement) -> int:
    """How many it has of those that code has, and sentences lack."""
    return sum(len(SIGN_OF_CODE.findall(line.code)) for line in statement.lines)


def words_in(statement: Statement) -> frozenset[str]:
    return frozenset(word for line in statement.lines for word in WORD.findall(line.code))


def is_odd_function(node: ast.FunctionDef, setting: Setting) -> bool:
    is_taken = node.name in setting.variables or node.name in setting.functions
    return not node.args.args if setting.is_in_class else is_taken and not setting.has_body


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
        case ast.Constant(int() | float()) | ast.BinOp(op=ast.Sub() | ast.Div()):
            return True
    return called(node) in ("len", "int", "float", "round", "sum")


def is_uncalled(node: ast.AST, made: Collection[str]) -> bool:
    return isinstance(node, ast.Name) and node.id in vars(builtins) and node.id not in made


def is_odd(node: ast.AST, made: Collection[str]) -> bool:
    """Whether it is code that beginners seldom mean."""
    match node:
        case ast.Expr(value):
            return isinstance(value, NO_EFFECT) or is_text(value) and not called(value)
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
