"""Whether work uses a name, a keyword or a sign: itself, or through the learner's own helpers."""

import ast
import inspect
import io
import tokenize
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from keyword import iskeyword
from types import CodeType
from typing import Any

from ..running.kit import BUILT, is_learner_code
from ..running.source import definition, methods_of, names_in, undecorated, variables_of

COMPARISONS = ("==", "!=", "<=", ">=")
EDITED = "_edited_texts"  # an attribute of a repair's copy, whose source is in no file


@dataclass(frozen=True)
class Mentions:
    """A rule's measure: 1 if the work has the word though it is not `wanted`, or lacks it."""

    word: str
    is_wanted: bool
    given: frozenset[str]  # the lesson's other functions, which may use what they like

    def __call__(self, ready: Any, *values: Any) -> bool:
        work = getattr(ready, "work", ready)
        texts = getattr(work, EDITED, None) or dict(texts_of(work, self.given))
        own = [text for name, text in texts.items() if name not in self.given]
        has_it = any(self.word in words_in(text) for text in own)
        if self.word in texts:  # The work's own name stands for recursion, which a helper may do.
            has_it = has_it or any(map(calls_itself, own))
        return has_it != self.is_wanted


def calls_itself(source: str) -> bool:
    functions = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.FunctionDef))
    return any(
        isinstance(node, ast.Call) and ast.unparse(node.func) == function.name
        for function in functions
        for node in ast.walk(function)
    )


def texts_of(work: Any, given: frozenset[str]) -> Iterator[tuple[str, str]]:
    """The source of the work, and of the functions that were written to help it."""
    functions = methods_of(work) if isinstance(work, type) else [undecorated(work)]
    for function in filter(inspect.isfunction, functions):  # It grows as it is read.
        yield function.__qualname__, text_of(function.__code__)
        used = map(variables_of(function).get, names_in(function.__code__) - given)
        for each in filter(inspect.isfunction, map(undecorated, filter(callable, used))):
            is_written = is_learner_code(each.__code__) or each.__module__ == BUILT
            if is_written and each not in functions:
                functions.append(each)


@lru_cache(maxsize=64)
def text_of(code: CodeType) -> str:
    return own.text if (own := definition(code)) else ""


@lru_cache(maxsize=64)
def words_in(source: str) -> frozenset[str]:
    """A variable of the learner's own that is named `sum` is no use of `sum`."""
    nodes = list(ast.walk(ast.parse(source)))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    own = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    own |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    words = {name.id for name in names} - own
    words |= {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    words |= {node.name for node in nodes if isinstance(node, ast.alias)}
    words |= {str(node.module) for node in nodes if isinstance(node, ast.ImportFrom)}
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        if token.type == tokenize.OP or iskeyword(token.string):
            is_update = token.string[1:].endswith("=") and token.string not in COMPARISONS
            words |= {token.string, token.string[:-1] if is_update else token.string}
    return frozenset(words)
