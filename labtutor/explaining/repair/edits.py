"""The list of named edits, and all that they make of one function."""

import ast
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import combinations, groupby, pairwise
from typing import NamedTuple

from . import (
    brackets,
    calls,
    conditions,
    constants,
    lines,
    names,
    pieces,
    signs,
    sorts,
    statements,
    strings,
)
from .code import Code, Spot
from .lines import Statement


class Edit(NamedTuple):
    """One change to a function."""

    kind: str  # a key of [changes] in advice.toml
    cost: float  # how unlikely it is as the true mend
    line: int  # to blame
    part: str  # of that line
    text: str  # the whole function afterwards
    in_loop: bool


class InPlace(NamedTuple):
    """A way to put other text where a statement or an expression stands."""

    kind: str
    cost: float
    texts: Callable[[Spot], Iterator[str]]
    is_one_mistake: bool = False  # wherever it is made, though the words that it changes differ


class ByLine(NamedTuple):
    """A way to move, add or take out lines."""

    kind: str
    cost: float
    rewrites: Callable[[Statement], lines.Rewrites]


OF_ANY_PART = [
    InPlace("comparison", 1, signs.nearest_comparison),
    InPlace("comparison", 1.1, signs.other_comparison),
    InPlace("joining word", 1.1, signs.and_for_or),
    InPlace("operator", 1.1, signs.other_operator),
    InPlace("order", 1.3, signs.swap_sides),
    InPlace("order", 1.4, names.swap_variables),
    InPlace("name", 0.8, names.respell),
    InPlace("name", 1.2, names.variable_of_the_same_type),
    InPlace("name", 1.6, names.variable_of_another_type),
]
OF_A_VALUE = [
    InPlace("text", 0.8, strings.add_the_f),
    InPlace("text", 1.2, strings.other_string),
    InPlace("text", 1.2, strings.other_spaces),
    InPlace("text", 1.3, strings.mend_a_typo),
    InPlace("text", 1.3, strings.variable_for_word),
    InPlace("text", 1.5, strings.add_a_mark),
    InPlace("comma", 0.6, strings.add_the_comma),
    InPlace("text", 1, strings.one_value_each),
    InPlace("keyword", 0.8, signs.word_for_sign),
    InPlace("comparison", 1, signs.empty_for_none),
    InPlace("comparison", 1.55, signs.start_for_whole),
    InPlace("both ends", 1.3, constants.leave_out_the_ends),
    InPlace("name", 1, names.other_table),
    InPlace("name", 1, names.result_for_function),
    InPlace("rewrite", 1.7, names.width_for_height),
    InPlace("name", 1, names.error_from_answer),
    InPlace("name", 1.1, names.origin_for_copy, is_one_mistake=True),
    InPlace("name", 1.1, names.copy_for_origin, is_one_mistake=True),
    InPlace("number", 1, constants.one_more, is_one_mistake=True),
    InPlace("number", 1, constants.one_less, is_one_mistake=True),
    InPlace("number", 1, constants.other_number),
    InPlace("value", 1, constants.other_truth),
    InPlace("value", 1.1, constants.other_empty_value),
    InPlace("order", 1.3, signs.swap_terms),
    InPlace("order", 1.3, signs.swap_row_for_column),
    InPlace("call", 1.3, calls.other_function),
    InPlace("call", 1.1, calls.other_method),
    InPlace("call", 1.8, calls.method_from_answer),
    InPlace("comparison", 1.3, signs.in_for_equals),
    InPlace("comparison", 1.3, signs.first_letter_for_any),
    InPlace("too much", 2.1, pieces.drop_a_term),
    InPlace("off by one", 1.1, constants.count_from_one),
    InPlace("rewrite", 1.8, brackets.each_for_whole),
    InPlace("order", 1.3, signs.swap_comprehension_loops),
    InPlace("call", 1.3, calls.add_all_for_one),
    InPlace("too much", 1.1, pieces.keep_a_part),
    InPlace("too much", 1.2, pieces.drop_last_argument),
    InPlace("too much", 1.7, conditions.drop_a_test),
    InPlace("slice", 1.5, brackets.spread_a_pair),
    InPlace("call", 1.5, calls.method_that_was_meant),
    InPlace("brackets", 1.2, brackets.other_brackets),
    InPlace("brackets", 1.4, brackets.put_in_a_list),
    InPlace("slice", 1.5, brackets.other_slice),
    InPlace("slice", 1.5, brackets.other_end),
    InPlace("slice", 1.7, brackets.only_the_first),
    InPlace("slice", 1.6, brackets.index_it),
    InPlace("brackets", 1.1, signs.regroup),
    InPlace("argument", 1.3, calls.add_an_argument),
    InPlace("condition", 1.6, conditions.add_the_other_bound),
    InPlace("slice", 1.8, brackets.item_for_index),
    InPlace("off by one", 1.4, constants.shift_a_bound),
    InPlace("off by one", 2, constants.shift_by_one),
    InPlace("amount", 1.6, constants.shift_a_bound_by_two),
    InPlace("amount", 1.9, constants.shift_by_more),
    InPlace("multiple", 1.6, constants.times_the_count, is_one_mistake=True),
    InPlace("operator", 1.9, constants.negate_number),
    InPlace("missing call", 1.6, calls.convert_it),
    InPlace("missing call", 1.5, calls.call_an_answer_method),
    InPlace("missing call", 2.1, calls.call_a_usual_method),
    InPlace("missing call", 1.5, calls.call_a_function_on_an_argument),
    InPlace("missing call", 2.2, calls.call_a_function),
    InPlace("variable", 1.5, names.variable_for_constant),
    InPlace("variable", 1.8, names.variable_for_call),
    InPlace("number", 2.2, constants.one_for_variable),
    InPlace("condition", 1, conditions.compare_each),
    InPlace("condition", 1.4, conditions.negate_test),
    InPlace("condition", 1.8, conditions.add_a_usual_test),
    InPlace("condition", 2, conditions.add_a_test_of_theirs),
    InPlace("condition", 2.3, conditions.add_a_borrowed_test),
    InPlace("rewrite", 1.5, conditions.test_for_the_key),
    InPlace("rewrite", 2, signs.compare_with_constant),
    InPlace("rewrite", 2.8, pieces.borrow_expression),
    InPlace("rewrite", 2.8, conditions.opposite_of_a_borrowed_test),
]
OF_A_STATEMENT = [
    InPlace("keyword", 1.1, statements.print_for_return),
    InPlace("keyword", 1.3, statements.other_jump),
    InPlace("operator", 0.8, statements.assign_for_compare),
    InPlace("order", 0.8, statements.signs_the_right_way),
    InPlace("unused", 1.1, statements.keep_the_value),
    InPlace("too much", 1.15, statements.drop_the_assignment),
    InPlace("call", 1.3, statements.append_for_add),
    InPlace("replace", 1.5, statements.gather_for_return),
    InPlace("replace", 1.1, statements.change_then_return),
    InPlace("condition", 1.5, statements.keep_the_flag),
    InPlace("loop", 1.3, statements.print_each),
    InPlace("rewrite", 2.4, statements.return_something),
    InPlace("replace", 3, statements.borrow_statement),
]
OF_A_BLOCK = [
    InPlace("keyword", 1.3, statements.other_block_word),
    InPlace("swap loops", 1.3, statements.swap_nested_loops),
    InPlace("count", 1.1, statements.count_the_places),
]
OF_ANY_LINE = [
    ByLine("delete", 1.4, lines.delete),
    ByLine("move", 1.4, lines.move_out_of_a_branch),
    ByLine("move out", 1, lines.move_out_of_a_loop),
    ByLine("move", 1.3, lines.indent_further),
    ByLine("move", 1.6, lines.move_along),
    ByLine("move", 1.3, lines.move_into_a_block),
]
OF_A_LINE_THAT_RAN = [
    ByLine("delete", 1.6, lines.always_run),
    ByLine("else", 1.5, lines.narrow_the_else),
    ByLine("overwrites", 1.5, lines.convert_at_next_use),
    ByLine("gather", 1.2, lines.gather_for_print),
    ByLine("loop variable", 1.1, lines.store_the_item),
    ByLine("outside", 0.7, lines.make_it_inside),
    ByLine("guard", 1.8, lines.put_under_a_usual_test),
    ByLine("guard", 2.3, lines.put_under_a_borrowed_test),
    ByLine("last return", 0.6, lines.insert_last_return),
    ByLine("insert", 1.5, lines.insert_a_step),
    ByLine("insert", 1.6, lines.insert_the_other_end),
    ByLine("insert", 1.9, lines.insert_first_value),
    ByLine("insert", 2.3, lines.insert_empty_case),
    ByLine("insert", 2.4, lines.insert_borrowed),
]
WORDS = re.compile(r"\w+|\S")
AGAIN = 0.3  # what it adds to an edit's cost to make it in several places
MAX_COST_AGAIN = 2  # Only a usual mistake is likely to have been made twice.
MAX_PLACES = 4
NEAR = 2  # lines
COPIED = (
    "comparison",
    "joining word",
    "operator",
    "number",
    "text",
    "name",
    "call",
    "slice",
    "off by one",
    "multiple",
    "too much",
    "missing call",
    "brackets",
)
SWAP = 1.2  # the cost of two constants changing places
MAX_SWAPPED = 10


class Change(NamedTuple):
    """Other text for one spot."""

    spot: Spot
    way: InPlace
    new: str

    def edit(self) -> Edit:
        spot = self.spot
        text = spot.replaced(self.new)
        return Edit(self.way.kind, self.way.cost, spot.node.lineno, spot.shown, text, spot.in_loop)

    @property
    def mistake(self) -> object:
        """What it has in common with the same change in another place."""
        if self.way.is_one_mistake:
            return self.way.texts
        old, new = (frozenset(WORDS.findall(text)) for text in (self.spot.text, self.new))
        growth = len(self.new) - len(self.spot.text)
        return self.way.texts, type(self.spot.node), old - new, new - old, growth


def edits_of(code: Code, ran: set[int]) -> Iterator[Edit]:
    """Every edit that could matter to a call that ran these lines."""
    changes: list[Change] = []
    spots = code.spots()
    for spot in spots:
        if could_matter(spot, ran):
            changes += changes_at(spot)
        if isinstance(spot.node, ast.stmt) and not spot.before.strip():
            yield from line_edits(Statement(spot), ran)
    yield from (change.edit() for change in changes)
    yield from same_mistake_again(changes)
    yield from swapped_constants(spots)


def changes_at(spot: Spot) -> Iterator[Change]:
    """Each other text once, by the cheapest way to it."""
    seen = {spot.text}
    for way in sorted(ways(spot), key=lambda way: way.cost):
        for new in way.texts(spot):
            if new not in seen:
                seen.add(new)
                yield Change(spot, way, new)


def could_matter(spot: Spot, ran: set[int]) -> bool:
    """Whether it ran, or is a branch that was passed over."""
    is_skipped_elif = spot.text.startswith("elif") and spot.parent.lineno in ran
    has_run = bool({spot.statement.lineno, spot.node.lineno} & ran)
    return has_run or is_skipped_elif or spot.place == "type"


def ways(spot: Spot) -> list[InPlace]:
    if spot.role == "block":
        return OF_A_BLOCK
    if spot.role == "statement":
        return OF_ANY_PART + OF_A_STATEMENT
    return OF_ANY_PART + OF_A_VALUE if spot.is_read else OF_ANY_PART


def line_edits(statement: Statement, ran: set[int]) -> Iterator[Edit]:
    for way in OF_ANY_LINE + OF_A_LINE_THAT_RAN if statement.line in ran else OF_ANY_LINE:
        for line, text in way.rewrites(statement):
            part = statement.lines[line - 1].strip()
            yield Edit(way.kind, way.cost, line, part, text, statement.spot.in_loop)


def same_mistake_again(changes: list[Change]) -> Iterator[Edit]:
    """One change in several places: wherever the text is the same, or in neighbouring code."""
    alike: dict[object, list[Change]] = defaultdict(list)
    for change in changes:
        if change.way.kind in COPIED and change.way.cost <= MAX_COST_AGAIN and change.spot.is_read:
            alike[change.mistake].append(change)
    for group in (each for each in alike.values() if len(each) > 1):
        group.sort(key=lambda change: change.spot.span)
        for key in (lambda c: c.spot.text, lambda c: c.spot.node.lineno):
            for _, same in groupby(sorted(group, key=key), key):
                yield from together(list(same))
        if group[0].way.kind not in ("name", "slice"):
            for one, other in combinations(group, 2):
                if are_twins(one.spot, other.spot):
                    yield from together([one, other])


def are_twins(one: Spot, other: Spot) -> bool:
    """Whether two spots are near, and have the same place in code of the same shape."""
    is_near = other.node.lineno - one.node.lineno <= NEAR
    is_alike = one.place == other.place and type(one.parent) is type(other.parent)
    return is_near and is_alike and type(one.statement) is type(other.statement)


def together(changes: list[Change]) -> Iterator[Edit]:
    """The changes as one edit, unless they overlap."""
    are_apart = (a.spot.span.end <= b.spot.span.start for a, b in pairwise(changes))
    if 1 < len(changes) <= MAX_PLACES and all(are_apart):
        text = ""
        for change in reversed(changes):
            text = change.spot.replaced(change.new, text)
        first = changes[0].edit()
        is_one_line = first.line == changes[-1].spot.node.lineno
        kind = "twice on the line" if is_one_line else "twice"
        yield first._replace(kind=kind, cost=first.cost + AGAIN, text=text)


def swapped_constants(spots: list[Spot]) -> Iterator[Edit]:
    """Two strings, each in the other's place, as two names in a table may be."""
    texts = sorted((s for s in spots if sorts.constant(s, str)), key=lambda s: s.span)
    for one, other in combinations(texts[:MAX_SWAPPED], 2):
        if one.text != other.text:
            text = one.replaced(other.text, other.replaced(one.text))
            yield Edit("swap", SWAP, one.node.lineno, one.shown, text, one.in_loop)
