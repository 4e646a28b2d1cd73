"""A cell's output is whole, or else only its two ends."""

from functools import partial

import pytest

from labtutor.running import output
from labtutor.running.output import CAPPED, Output, Piece


def shown_for(*writes):
    """What is on the page in the end. None stands for a display."""
    page = []
    cell = Output(page.clear, page.append)
    cell.begin()
    for number, text in enumerate(writes):
        display = partial(page.append, f"<{number}>")
        cell.take(Piece(page.append, text) if text else Piece(display))
    cell.end()
    return page


def rows(numbers):
    return "".join(f"{n}\n" for n in numbers)


@pytest.mark.parametrize("size", [1, 7, 10**6])
def test_a_flood_shows_its_first_and_last_lines_however_it_is_written(size):
    text = rows(range(9000))
    page = "".join(shown_for(*(text[at : at + size] for at in range(0, len(text), size))))
    assert page == rows(range(6)).rstrip() + CAPPED + rows(range(8994, 9000))


def test_a_long_line_and_many_displays_are_cut_too():
    assert "".join(shown_for("a" * 150_000, "z" * 150_000)) == "a" * 600 + CAPPED + "z" * 600
    assert shown_for(*[None] * 300) == ["<0>", "<1>", CAPPED, "<298>", "<299>"]


@pytest.mark.parametrize("in_browser", [False, True])
def test_output_within_the_limits_is_whole_and_a_browser_gets_few_messages(in_browser, monkeypatch):
    monkeypatch.setattr(output, "IN_BROWSER", in_browser)
    page = shown_for(*rows(range(4000)).splitlines(True), None, "end")
    assert "".join(page) == rows(range(4000)) + "<4000>end"
    assert (len(page) < 300) == in_browser
