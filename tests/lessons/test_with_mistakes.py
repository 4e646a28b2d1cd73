"""A lesson as beginners work it, in a browser. At each refusal, the test does what it says."""

import re

import pytest
from kit import require
from lab import CHROMIUM, KERNEL, expect, open_lab
from programs import WAY, edited

from wordsearch_lib.cli import the_course
from wordsearch_lib.course import Lesson

pytestmark = pytest.mark.slow

ANSWERS = {name: str(Lesson(2).solution(name)) for name in the_course().points(2)}
EXPORT = "lesson.export(main)"
CHECK = "lesson.check_program()"
PROGRESS = "lesson.progress()"
SCREENS = {"200% zoom": (683, 384), "tablet": (768, 1024)}
LEAST_CONTRAST = 4.5
# The lowest contrast of any text in an element, by the formula of the web's accessibility rules.
CONTRAST = """root => {
    const parts = colour => colour.match(/[\\d.]+/g).map(Number);
    const light = colour => parts(colour).slice(0, 3)
        .map(x => x / 255).map(x => x <= 0.03928 ? x / 12.92 : ((x + 0.055) / 1.055) ** 2.4)
        .reduce((sum, x, i) => sum + x * [0.2126, 0.7152, 0.0722][i], 0.05);
    const behind = each => {
        const colour = getComputedStyle(each).backgroundColor;
        return (parts(colour)[3] ?? 1) > 0.9 ? colour : behind(each.parentElement);
    };
    const hasText = each => [...each.childNodes].some(n => n.nodeType == 3 && n.data.trim());
    return Math.min(...[...root.querySelectorAll('*')]
        .filter(each => each.checkVisibility() && hasText(each))
        .map(each => light(getComputedStyle(each).color) / light(behind(each)))
        .map(ratio => Math.max(ratio, 1 / ratio)));
}"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("jupyter") / "lab"


@pytest.fixture(scope="module")
def lab(folder):
    require(CHROMIUM, "chromium or google-chrome")
    with open_lab(folder.parent, folder) as lab:
        yield lab


def restart(lab):
    lab.page.evaluate(f"{KERNEL}.restart()")
    lab.wait()


def run_all_above(lab, source):
    """The advice of lesson 0 on a NameError."""
    lab.command("notebook:clear-all-cell-outputs")
    lab.page.evaluate(
        "index => { jupyterapp.shell.currentWidget.content.activeCellIndex = index }",
        lab.index(source),
    )
    lab.page.evaluate("jupyterapp.commands.execute('notebook:run-all-above').then(() => 0)")


def test_out_of_order_twice_and_after_a_restart(lab, folder):
    lab.open("02_first_letters.ipynb")
    expect(lab.run(CHECK)).to_contain_text("name 'lesson' is not defined")
    run_all_above(lab, CHECK)
    expect(lab.run(CHECK)).to_contain_text("Run lesson.export(main) first")
    expect(lab.run(EXPORT)).to_contain_text("Not tried yet")

    # main comes before its parts, and uses the kit's puzzle_file and a pattern of its own.
    main = edited(ANSWERS["main"], "open(filename", "open(puzzle_file(filename)")
    main = edited(main, "print(line)", "print(SPACES.sub(' ', line))")
    main = f"import re\nSPACES = re.compile(' +')\n\n{main}"
    lab.run("def main(", main)
    expect(lab.run(EXPORT)).to_contain_text("find_word")
    for name in "find_word", "search_at", "first_letters", "first_letters":
        lab.run(f"def {name}(", ANSWERS[name])
    for name in ANSWERS:
        expect(lab.run(f"lesson.check({name})")).to_contain_text("Passed")
    expect(lab.run(PROGRESS)).to_contain_text(re.compile("4 of 5.*not made +finder.py", re.S))

    refusal = lab.run(EXPORT)
    expect(refusal.locator("mark")).to_contain_text("open(puzzle_file(filename)")
    expect(lab.run(CHECK)).to_contain_text("open that name as it is")
    main = edited(main, "puzzle_file(filename)", "filename")
    lab.run("def main(", main)
    for _ in range(2):
        expect(lab.run(EXPORT)).to_contain_text("Wrote finder.py")
    expect(lab.run(CHECK)).to_contain_text("11 of 11 checks passed")

    script = folder / "finder.py"
    script.write_bytes(mine := b"# By A. Student\n" + script.read_bytes())
    restart(lab)
    question = lab.cell("lesson.ask(")
    expect(question.get_by_text("The controls are asleep")).to_be_visible()
    expect(question.locator(".labtutor")).to_be_hidden()
    run_all_above(lab, EXPORT)
    expect(lab.run(EXPORT)).to_contain_text("all your latest code")
    expect(lab.run(PROGRESS)).to_contain_text("5 of 5")

    lab.run("def main(", edited(main, "' +'", "' {1,}'"))
    expect(lab.run(CHECK)).to_contain_text("does not hold your latest SPACES")
    expect(lab.run(PROGRESS)).to_contain_text("export again")
    offer = lab.run(EXPORT)
    offer.get_by_role("button", name="Export again").click()
    expect(offer).to_contain_text("kept as finder (kept 1).py")
    expect(offer).not_to_contain_text("Not exported")
    expect(offer.get_by_role("button", name="Export again")).to_have_count(0)
    assert (folder / "finder (kept 1).py").read_bytes() == mine
    expect(lab.run(CHECK)).not_to_contain_text("does not hold")
    expect(lab.run(PROGRESS)).to_contain_text("changed since it passed")
    expect(lab.run("lesson.check(main)")).to_contain_text("Passed")
    expect(lab.run(PROGRESS)).to_contain_text("5 of 5")


@pytest.mark.parametrize("screen", SCREENS)
def test_the_card_the_stepper_and_the_explorer_in_the_dark_on_a_small_screen(lab, screen, tmp_path):
    lab.open_and_run_once("03_all_directions.ipynb")
    lab.command("apputils:change-theme", theme="JupyterLab Dark")
    expect(lab.page.locator("body")).to_have_attribute("data-jp-theme-light", "false")
    expect(lab.page.locator("#jupyterlab-splash")).to_have_count(0)
    lab.page.set_viewport_size(dict(zip(("width", "height"), SCREENS[screen], strict=True)))
    lab.page.evaluate("jupyterapp.shell.collapseLeft()")
    lab.run("def direction_name(", str(Lesson(3).solution("direction_name")))
    lab.run("def search_this_way(", edited(WAY, "r += dr", "r -= dr"))
    card = lab.run("lesson.check(search_this_way)")
    card.get_by_role("button", name="Watch").click()
    card.get_by_role("button", name="Next").click()
    expect(card.get_by_role("status")).to_contain_text("changed")
    card.get_by_role("button", name="Next").evaluate("button => button.scrollIntoView()")
    expect(card.get_by_role("status").locator("mark")).to_be_in_viewport(ratio=0.9)
    for name, source in {"card": "lesson.check(search_this_way)", "explorer": "explore(t"}.items():
        output = lab.cell(source).locator(".jp-OutputArea")
        output.screenshot(path=tmp_path / f"{name}.png")
        assert output.evaluate(CONTRAST) >= LEAST_CONTRAST, name
        for part in output.locator("button:visible, input:visible, img:visible, pre:visible").all():
            box = part.bounding_box()
            assert box["x"] + box["width"] <= SCREENS[screen][0], name
        assert output.locator("img.widget-image").bounding_box()["width"] > 100
