"""The docs' examples run, and print what the docs say."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest
from kit import ROOT, wordsearch

from wordsearch_lib.cli import command_line

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.slow
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_and_links_on_a_page(page, tmp_path, monkeypatch):
    text, names = page.read_text(encoding="utf-8"), {}
    for link, anchor in re.findall(r'(?:\]\(|src=")([^)"#:]*)(?:#([^)]+))?[)"]', text):
        target = page.parent / link if link else page
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
    monkeypatch.chdir(tmp_path)
    for folder in "puzzles", "examples":
        shutil.copytree(ROOT / folder, folder)
    for kind, block in re.findall(r"^```(\w+)\n(.*?)^```", text, re.M | re.S):
        if named := re.match(r"# (\w+\.\w+)\n", block):
            Path(named[1]).write_text(block, encoding="utf-8")
        if kind == "python":
            exec(block, names)
        elif kind == "pycon":
            example = doctest.DocTestParser().get_doctest(block, names, page.name, None, 0)
            failed, tried = doctest.DocTestRunner().run(example)
            assert (failed, tried) == (0, block.count(">>> "))
        elif kind == "console":
            for command, output in re.findall(
                r"^\$ wordsearch (.*)\n((?:(?!\$ ).*\n)*)", block, re.M
            ):
                before = set(Path().rglob("*"))
                done = wordsearch(*shlex.split(command))
                assert done.returncode == 0, done.stderr
                shown = [line.rstrip() for line in done.stdout.decode().splitlines()]
                made = set(Path().rglob("*")) - before
                assert shown == output.splitlines() if output else made, command


def test_every_option_is_in_the_reference():
    reference = (ROOT / "docs" / "reference.md").read_text(encoding="utf-8")
    for name, parser in command_line().commands.items():
        section = reference.split(f"### `{name} ")[1].split("\n#")[0]
        for option in set(re.findall(r"--[a-z-]+", parser.format_usage())):
            assert f"`{option}" in section, (name, option)
