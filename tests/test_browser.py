import os

import pytest
from lab import CHROMIUM, expect, open_lab


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    if not CHROMIUM:
        stop = pytest.fail if os.environ.get("WORDSEARCH_NEEDS_BROWSER") else pytest.skip
        stop("Chromium is not installed: put chromium or google-chrome on the PATH")
    home = tmp_path_factory.mktemp("jupyter")
    with open_lab(home, home / "mes leçons") as lab:
        assert lab.page.url.endswith("00_start_here.ipynb")
        yield lab


def test_typing_a_word_changes_the_picture_and_the_text(lab):
    lab.run_all("03_all_directions.ipynb")
    cell = lab.cell("explore(thanksgiving")
    image, text = cell.locator("img.widget-image"), cell.get_by_role("status")
    expect(text).to_contain_text("turkey at 4,2 SE")
    before = image.screenshot()
    cell.get_by_label("Words").fill("")
    cell.get_by_label("Words").press_sequentially("pie")
    expect(text).to_have_text("pie at 4,5 NW pie at 4,5 SW pie at 4,5 SE")
    expect(image).to_have_count(1)
    assert image.screenshot() != before
