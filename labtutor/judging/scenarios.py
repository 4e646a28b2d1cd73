"""Turn what an instructor wrote, such as asserts, a doctest or typed lines, into cases.

Each line that does something becomes the last line of a case of its own. So the shortest case that
fails ends at the first line whose result differs.
"""

import ast
import re
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any

from ..errors import InputError
from ..kinds.contract import items_of, random_states, trusted_run
from ..observing.cases import Case, Function
from ..observing.observation import Observation, observed
from ..observing.plain import ADDRESS, Array, Table, plain
from ..observing.scenario import Scenario, Use
from ..running.bindings import names_made, names_read
from ..running.errors import describe
from ..running.guard import Run

DOCTEST = re.compile(r"^\s*>>>", re.M)
NOT_PLAIN = (
    "the value of `{}` cannot be compared, since it is not plain data. Go on to use it: call it, "
    "print it, or read one of its attributes"
)


@dataclass(frozen=True)
class Given:
    """A case with lines of `code`, lines that are `typed` when `input` asks, and `files`."""

    code: str = ""
    _: KW_ONLY
    typed: Sequence[Any] | str = ()
    files: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Step:
    """One statement of a case, as it is to be run."""

    line: str
    tree: ast.stmt
    shown: str | None = None  # what a doctest says that it shows
    raises: bool = False  # A doctest says so.
    literal: ast.expr | None = None  # that an assert says it equals

    @property
    def is_assertion(self) -> bool:
        return isinstance(self.tree, ast.Assert) and not self.literal

    @property
    def is_only_setup(self) -> bool:
        is_definition = isinstance(self.tree, ast.FunctionDef | ast.ClassDef)
        has_call = any(isinstance(node, ast.Call) for node in ast.walk(self.tree))
        return is_definition or not (has_call or isinstance(self.tree, ast.Expr | ast.Assert))


def steps_in(code: str) -> Iterator[Step]:
    if not DOCTEST.search(code):
        yield from statements_in(textwrap.dedent(code))
        return
    import doctest  # It loads the debugger, and a student's check reads no doctest.

    for example in doctest.DocTestParser().get_examples(code):
        steps = list(statements_in(example.source))
        yield from steps[:-1]
        for last in steps[-1:]:
            yield replace(last, shown=example.want, raises=example.exc_msg is not None)


def is_as_shown(wanted: str, got: str) -> bool:
    import doctest

    loosely = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    return doctest.OutputChecker().check_output(wanted, got, loosely)


def statements_in(code: str) -> Iterator[Step]:
    for node in ast.parse(code).body:
        match node:
            case ast.Assert(ast.Compare(left, [ast.Eq()], [right])) if is_literal(right):
                yield Step(text_of(code, left), node, literal=right)
            case ast.Assert(ast.Compare(left, [ast.Eq()], [right])) if is_literal(left):
                yield Step(text_of(code, right), node, literal=left)
            case ast.Assert(test):
                yield Step(text_of(code, test), node)
            case ast.Expr(ast.Constant(str())):
                pass  # a docstring
            case _:
                yield Step(text_of(code, node), node)


def text_of(code: str, node: ast.AST) -> str:
    """As it was written, if that is one line."""
    written = ast.get_source_segment(code, node) or "\n"
    return ast.unparse(node) if "\n" in written else written


def is_literal(node: ast.expr) -> bool:
    with suppress(ValueError, TypeError):
        return ast.literal_eval(node) is not None
    return False


def is_simple(value: Any) -> bool:
    """Whether it is plain data that `==` would compare as we do. An array or an object is not."""
    data = plain(value, {})
    return is_plain(value) and not isinstance(data, Array | Table)


def is_plain(value: Any) -> bool:
    return bool(plain(value, {}) == plain(value, {}))  # Anything else equals nothing.


@dataclass(frozen=True)
class Tried:
    """What the answer did in a scenario."""

    run: Run
    observation: Observation
    is_test: bool  # Its value is only whether an assertion held.


@dataclass(frozen=True)
class Writer:
    """Makes one exercise's scenarios. It tries each on the answer, to learn what counts in it."""

    answer: Function
    blank: Scenario

    def cases(self, given: Given) -> list[Case]:
        typed = given.typed.splitlines() if isinstance(given.typed, str) else given.typed
        start = replace(self.blank, typed=tuple(map(str, typed)), files=dict(given.files))
        try:
            steps = list(steps_in(given.code))
        except (SyntaxError, ValueError) as error:
            raise self.refusal(f"a case is not Python: {error}") from None
        if start.use is Use.RUN:
            lines = tuple(step.line for step in steps)
            return [Case.playing(replace(start, lines=lines, has_value=False))]
        if not steps:
            raise self.refusal("a case needs a line of code that uses it")
        return list(self.step_by_step(start, steps))

    def step_by_step(self, start: Scenario, steps: list[Step]) -> Iterator[Case]:
        made: set[str] = set()
        needed: list[str] = []  # the earlier lines, but for those that stand alone
        for step in steps:
            whole = self.ending_in(start, step, is_last=step is steps[-1])
            short = replace(whole, lines=(*needed, whole.lines[-1]))
            tried = self.tried(whole)
            self.require_as_written(step, tried)
            if step.raises:
                start = replace(start, meant_to_raise=start.meant_to_raise | {step.line})
            if tried.run.error:
                start = replace(start, raising=start.raising | {step.line})
            chance = random_states()
            is_enough = self.tried(short).observation == tried.observation
            # With random numbers it may agree by luck, though it has left out the seed.
            scenario = short if is_enough and random_states() == chance else whole
            if not step.is_only_setup:
                scenario = replace(
                    scenario, raising=start.raising, meant_to_raise=start.meant_to_raise
                )
                yield self.as_call(scenario, tried) or Case.playing(scenario)
            start = replace(start, lines=(*start.lines, step.line))
            if not isinstance(step.tree, ast.Expr | ast.Assert) or names_read(step.tree) & made:
                needed.append(step.line)
            made |= names_made(step.tree) - {start.name}

    def ending_in(self, start: Scenario, step: Step, is_last: bool) -> Scenario:
        """The scenario so far, with one more line, and with what counts of that."""
        scenario = replace(start, lines=(*start.lines, step.line))
        if isinstance(step.tree, ast.Assert):
            scenario = replace(scenario, is_assertion=step.is_assertion, has_output=False)
            if step.literal and not is_simple(self.tried(scenario).run.value):
                test = f"{step.line} == {ast.unparse(step.literal)}"
                return replace(scenario, lines=(*start.lines, test), is_assertion=True)
            return scenario
        value = self.tried(scenario).run.value
        if value is None:  # A method that is called for its effect may return what it likes.
            is_asked = step.shown is not None or (is_last and not start.lines)
            return replace(scenario, has_value=is_asked and isinstance(step.tree, ast.Expr))
        if is_plain(value):
            return scenario
        if not ADDRESS.search(repr(value)) and not isinstance(value, type):
            return replace(scenario, lines=(*start.lines, f"repr({step.line})"))
        if is_last:
            raise self.refusal(NOT_PLAIN.format(step.line))
        return replace(scenario, has_value=False)

    def tried(self, scenario: Scenario) -> Tried:
        case = Case.playing(scenario)
        given = case.fresh()
        run = trusted_run(lambda playing: items_of(playing.play(self.answer)), given)
        return Tried(run, observed(run, case, given), scenario.is_assertion)

    def require_as_written(self, step: Step, tried: Tried) -> None:
        """The answer must do what an assert or a doctest says."""
        run = tried.run
        is_claim = isinstance(step.tree, ast.Assert) or step.shown is not None
        if run.error:
            is_claim |= isinstance(run.error, NameError) or hasattr(step.tree, "body")
            if is_claim and not step.raises:
                raise self.failure(step, f"stops with {describe(run.error)}")
            return
        if step.raises:
            raise self.failure(step, "raises nothing")
        if step.literal and not tried.is_test:
            if not plain(run.value, {}) == ast.literal_eval(step.literal):  # noqa: SIM201
                raise self.failure(step, f"gives {run.value!r:.80}")
        elif isinstance(step.tree, ast.Assert):
            if not run.value:
                raise self.failure(step, "makes it false")
        elif step.shown is not None and is_plain(run.value):
            values = [] if run.value is None else [repr(run.value), str(run.value)]
            shown = [f"{tried.observation.printed}{each}\n" for each in values]
            shown = shown or [tried.observation.printed]
            if not any(is_as_shown(step.shown, each) for each in shown):
                raise self.failure(step, f"shows {shown[0]!r:.80}")

    def as_call(self, scenario: Scenario, tried: Tried) -> Case | None:
        """A line that only calls the function on literals is a case that can shrink, and vary."""
        did = tried.observation
        is_bare = len(scenario.lines) == 1 and not (
            scenario.typed or scenario.files or scenario.data
        )
        is_value = did.returned is not None and not (did.printed or did.files or did.raised)
        if not (is_bare and is_value) or scenario.is_assertion or isinstance(self.answer, type):
            return None
        match ast.parse(scenario.lines[0]).body[0]:
            case ast.Expr(ast.Call(ast.Name(self.blank.name), values, [])):
                if scenario.use is Use.NAME and all(map(is_literal, values)):
                    case = Case.of(list(map(ast.literal_eval, values)), "")
                    given = case.fresh()
                    if not observed(trusted_run(self.answer, given), case, given).changed:
                        return case
        return None

    def failure(self, step: Step, what: str) -> InputError:
        return self.refusal(f"its answer {what}, in the case `{ast.unparse(step.tree)}`")

    def refusal(self, why: str) -> InputError:
        return InputError(f"{self.blank.name}: {why}")
