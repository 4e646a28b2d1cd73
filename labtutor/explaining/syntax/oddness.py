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
from .sense import Values, cannot_work, has_odd_arguments, is_odd, plain_values, with_values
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
ONLY_METHODS = {*METHODS, "read", "readlines", "close"} - {"index", "count"}
SIGN_OF_CODE = re.compile(r"==|[\[%_]|\w\(|\.(?=[a-z)])")
NEEDLESS_BRACKETS = re.compile(r"(?:= |return )\([^(),]*(?:\([^()]*\)[^(),]*)*\)$|\( *\(\w+\),")


@dataclass(frozen=True)
class Setting:
    """What the rest of the notebook says of one statement."""

    made: frozenset[str]  # the names that have values
    variables: frozenset[str]
    values: Values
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
        values=plain_values(nodes),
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
    nodes = list(ast.walk(statement.parsed))
    own = {name for node in nodes for name in names_made_by(node)}
    values = {name: value for name, value in setting.values.items() if name not in own}
    filled = ast.walk(with_values(statement.parsed, values))
    return any(cannot_work(node, setting.made) for node in filled)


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
