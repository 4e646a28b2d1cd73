"""A student's work on the site: kept, downloaded, marked, moved, and spared by a rebuild."""

import csv
import io
import json
import shutil
import threading
import zipfile

import nbformat
import pytest
from kit import ROOT, lesson_notebook, wordsearch
from playwright.sync_api import expect
from site_lab import PATIENCE, SiteLab, browser, build, open_lesson, serve, withholding_python

pytestmark = pytest.mark.slow
expect.set_options(timeout=PATIENCE)

ONE = "01_read_and_print.ipynb"
TWO = "02_first_letters.ipynb"
KEPT = "01_read_and_print (kept 1).ipynb"
DOCUMENT = "window.jupyterapp?.shell.currentWidget?.context"
STORED = ROOT / "tests" / "released" / "1.2" / "stored"
PROGRESS = ".wordsearch-progress.json"
MAX_BYTES = 200_000_000  # that a download may unpack to
RESTORE_STORAGE = """async ({localStorage: items, databases}) => {
    Object.assign(localStorage, items);
    for (const {name, version, tables} of databases) {
        const request = indexedDB.open(name, version);
        request.onupgradeneeded = () => {
            for (const [table, rows] of Object.entries(tables)) {
                const store = request.result.createObjectStore(table);
                Object.entries(rows).forEach(([key, value]) => store.put(value, key));
            }
        };
        await new Promise(resolve => { request.onsuccess = resolve });
        request.result.close();
    }
}"""
HURRIED = """{
    const later = setTimeout;
    window.setTimeout = (act, ms, ...more) => later(act, ms == 15 * 60000 ? 8000 : ms, ...more);
}"""
IN_FOLDER = "(await navigator.storage.getDirectory()).getFileHandle('my-work.zip', {create: true})"
PUT_IN_FOLDER = f"""async bytes => {{
    const stream = await (await {IN_FOLDER}).createWritable();
    await stream.write(new Uint8Array(bytes));
    await stream.close();
}}"""
READ_FOLDER = f"""async () => {{
    const file = await (await {IN_FOLDER}).getFile();
    return [...new Uint8Array(await file.arrayBuffer())];
}}"""
MOVES_ON_AT_ONCE = f"""{{
    const watch = setInterval(() => {{
        if (!sessionStorage.hasMoved && {DOCUMENT}?.path == {TWO!r}) {{
            sessionStorage.hasMoved = true;
            clearInterval(watch);
            jupyterapp.commands.execute('docmanager:open', {{path: {ONE!r}}});
        }}
    }});
}}"""
START_UP_MS = 5000  # for which JupyterLite goes on starting, after it shows a notebook
FULL = """() => {
    const put = IDBObjectStore.prototype.put;
    window.makeRoom = () => { IDBObjectStore.prototype.put = put };
    IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError') };
}"""


# Most of these tests run no cell, and starting Python would take most of their time.
NO_PYTHON = withholding_python(threading.Event())


@pytest.fixture(scope="module")
def address(site):
    with serve(site, NO_PYTHON) as address:
        yield address


def shown(page, name):
    """Wait for this notebook and for the bar above it, but not for Python."""
    page.wait_for_function(f"{DOCUMENT}?.path == {name!r} && {DOCUMENT}.isReady")
    expect(page.get_by_role("link", name="Start page")).to_be_visible()


def visit(page, address, name):
    page.goto(f"{address}lab/index.html?path={name}")
    shown(page, name)


def text_on(page):
    return page.evaluate(f"{DOCUMENT}.model.toString()")


def type_in(page, text):
    """Type at the end of the first code cell, and press no Save."""
    page.evaluate("""() => {
        const notebook = jupyterapp.shell.currentWidget.content;
        notebook.activeCellIndex = notebook.widgets.findIndex(cell => cell.model.type == 'code');
        return notebook.scrollToItem(notebook.activeCellIndex);
    }""")
    page.locator(".jp-CodeCell.jp-mod-active .cm-content:visible").click()
    page.keyboard.press("ControlOrMeta+End")
    page.keyboard.insert_text(f"\n# {text}")
    page.wait_for_function(f"text => {DOCUMENT}.model.toString().includes(text)", arg=text)


def wait_until_saved(page):
    is_begun = f"{DOCUMENT}.model.getMetadata('labtutor_edition')"
    page.wait_for_function(f"{is_begun} && !{DOCUMENT}.model.dirty")


def download(page, path):
    with page.expect_download() as started:
        page.get_by_role("button", name="Download my work").click()
    assert started.value.suggested_filename == "my-work.zip"
    started.value.save_as(path)
    return texts_in(path)


def texts_in(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def upload(page, path):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Open a download").click()
    chooser.value.set_files(path)


def marks(path, *options):
    done = wordsearch("grade", path, *options)
    rows = csv.reader(io.StringIO(done.stdout.decode()))
    return [row[1:4] for row in rows][1:]


def answer_lesson_1(lab):
    lab.run("Lesson(1)")
    for cell in lesson_notebook(1).cells:
        if "# BEGIN SOLUTION" in cell.source:
            lab.run(cell.source.partition("(")[0], cell.source)
    lab.run("lesson.check(read_size)")
    lab.run("lesson.export(main)")


def test_work_outlives_the_browser_is_marked_and_moves_to_another(site, tmp_path):
    work = tmp_path / "my-work.zip"
    with serve(site) as address:
        with browser(tmp_path / "school") as page:
            page.goto(address)
            expect(page.locator("#work")).to_contain_text("in this browser only")
            answer_lesson_1(open_lesson(page, address, ONE))
            type_in(page, "before a reload é")
            wait_until_saved(page)
            page.reload()
            shown(page, ONE)
            assert "before a reload é" in text_on(page)
            visit(page, address, TWO)
            wait_until_saved(page)
            visit(page, address, ONE)
            type_in(page, "before closing")
            wait_until_saved(page)

        with browser(tmp_path / "school") as page:
            page.goto(address)
            shown(page, ONE)
            assert "before closing" in text_on(page)
            page.get_by_role("link", name="Start page").click()
            expect(page.get_by_role("link", name=f"Carry on with {ONE}")).to_be_visible()
            files = download(page, work)
        assert {ONE, TWO, "printer.py", PROGRESS} <= {*files}
        assert marks(work) == [["1", "5", "5"]]

        with browser(tmp_path / "home") as page:
            visit(page, address, ONE)
            type_in(page, "begun at home")
            wait_until_saved(page)
            upload(page, site / "course.json")
            expect(page.locator("#work")).to_contain_text("course.json could not be opened")
            upload(page, work)
            expect(page.locator("#work")).to_contain_text(f"Your {ONE} here is newer")
            assert "begun at home" in text_on(page)
            progress = SiteLab(page).python("print(open('.wordsearch-progress.json').read())")
            assert json.loads(progress)["checks"]["1 read_size"]["passed"]
            moved = download(page, tmp_path / "moved.zip")
        assert "before closing" in moved[KEPT]
        assert moved["printer.py"] == files["printer.py"]

        with browser(tmp_path / "school") as page:
            visit(page, address, ONE)
            SiteLab(page).run("Lesson(1)")  # This saves it, but its work is no newer.
            wait_until_saved(page)
            upload(page, tmp_path / "moved.zip")
            expect(page.locator("#work")).to_contain_text(f"The download's {ONE} is newer")
            assert "begun at home" in text_on(page)


def test_a_corrected_lesson_is_offered_and_costs_no_work(site, pyodide, tmp_path):
    site = shutil.copytree(site, tmp_path / "host" / "course")
    course = tmp_path / "course.toml"
    course.write_text('title = "The corrected edition"\n', encoding="utf-8")
    with serve(site, NO_PYTHON) as address, browser(tmp_path / "profile") as page:
        visit(page, address, ONE)
        type_in(page, "my own line")
        wait_until_saved(page)
        expect(page.get_by_role("button", name="Get the fresh copy")).to_have_count(0)
        page.goto("about:blank")
        build(site, "--pyodide", pyodide, "--course", course)
        page.goto(address)
        shown(page, ONE)
        assert "my own line" in text_on(page)
        page.get_by_role("button", name="Get the fresh copy").click()
        expect(page.locator("#work")).to_contain_text(f"Your work is in {KEPT}")
        assert "The corrected edition" in text_on(page)
        files = download(page, tmp_path / "my-work.zip")
    assert "my own line" in files[KEPT]
    assert "my own line" not in files[ONE]
    assert json.loads(files["labtutor-work.json"])["supplied"] == ["course.toml"]


def test_two_tabs_on_one_lesson_lose_no_work(address, tmp_path):
    with browser(tmp_path / "profile") as first:
        visit(first, address, ONE)
        wait_until_saved(first)
        second = first.context.new_page()
        visit(second, address, ONE)
        type_in(second, "in the second tab")
        wait_until_saved(second)
        type_in(first, "in the first tab")
        wait_until_saved(first)
        files = download(first, tmp_path / "my-work.zip")
    assert "in the first tab" in files[ONE]
    assert "in the second tab" in files.get(KEPT, files[ONE])


def test_full_storage_is_reported_and_the_download_still_has_the_work(address, tmp_path):
    with browser(tmp_path / "profile") as page:
        visit(page, address, ONE)
        wait_until_saved(page)
        page.evaluate(FULL)
        type_in(page, "with no room")
        expect(page.locator("#work")).to_contain_text("could not be saved")
        page.locator(".jp-Dialog").get_by_role("button").last.click()
        assert "with no room" in download(page, tmp_path / "my-work.zip")[ONE]
        page.evaluate("makeRoom()")
        type_in(page, "with room again")
        wait_until_saved(page)
        expect(page.locator("#work")).not_to_contain_text("could not be saved")


def test_blocked_storage_is_reported_and_the_download_still_has_the_work(address, tmp_path):
    settings = tmp_path / "profile" / "Default" / "Preferences"
    settings.parent.mkdir(parents=True)
    block_site_data = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    settings.write_text(json.dumps(block_site_data), encoding="utf-8")
    with browser(tmp_path / "profile") as page:
        page.goto(address)
        expect(page.locator("#work")).to_contain_text("does not let the site store anything")
        visit(page, address, ONE)
        expect(page.locator("#work")).to_contain_text("does not let the site store anything")
        type_in(page, "kept nowhere")
        assert "kept nowhere" in download(page, tmp_path / "my-work.zip")[ONE]


def assert_is_the_work_of_release_1_2(files):
    old = texts_in(STORED / "my-work.zip")
    assert files["printer.py"] == old["printer.py"]
    assert json.loads(files[PROGRESS]) == json.loads(old[PROGRESS])
    assert sources_in(files[ONE]) == sources_in(old[ONE])


def sources_in(notebook):
    return [cell.source for cell in nbformat.reads(notebook, 4).cells]


def test_work_that_a_browser_saved_under_release_1_2_opens(page, address, tmp_path):
    page.goto(f"{address}course.json")
    page.evaluate(RESTORE_STORAGE, json.loads((STORED / "browser.json").read_bytes()))
    page.goto(address)
    shown(page, ONE)
    assert "typed in release 1.2 é" in text_on(page)
    assert_is_the_work_of_release_1_2(download(page, tmp_path / "my-work.zip"))


def zip_again(path, method, more):
    """Release 1.2's download, unpacked into a folder and zipped with `more` files."""
    with zipfile.ZipFile(path, "w", method) as archive:
        archive.comment = b"zipped again"
        for name, text in (texts_in(STORED / "my-work.zip") | more).items():
            archive.writestr(f"my work/{name}", text)
    return path


def assert_opens(page, path):
    upload(page, path)
    expect(page.locator("#work")).to_contain_text(f"Opened {path.name}.")


def test_a_download_of_release_1_2_opens_as_it_is_and_zipped_again(page, address, tmp_path):
    page.goto(address)
    assert_opens(page, STORED / "my-work.zip")
    expect(page.get_by_role("link", name=f"Carry on with {ONE}")).to_be_visible()
    assert_is_the_work_of_release_1_2(download(page, tmp_path / "my-work.zip"))

    assert_opens(page, zip_again(tmp_path / "stored.zip", zipfile.ZIP_STORED, {"é.txt": ""}))
    deflated = zip_again(tmp_path / "deflated.zip", zipfile.ZIP_DEFLATED, {"sub/ж.txt": "ж"})
    assert_opens(page, deflated)
    # The zip command of macOS writes names in UTF-8, and does not set the flag that says so.
    unflagged = zip_again(tmp_path / "unflagged.zip", zipfile.ZIP_STORED, {"XX.txt": "mac"})
    unflagged.write_bytes(unflagged.read_bytes().replace(b"XX.txt", "ü.txt".encode()))
    assert_opens(page, unflagged)
    files = download(page, tmp_path / "my-work.zip")
    added = {name: files[name] for name in files.keys() - texts_in(STORED / "my-work.zip").keys()}
    assert added == {"é.txt": "", "sub/ж.txt": "ж", "ü.txt": "mac"}
    assert_is_the_work_of_release_1_2(files)


def test_a_zip_that_cannot_be_used_is_refused_with_the_reason(page, address, tmp_path):
    whole = (STORED / "my-work.zip").read_bytes()
    half = tmp_path / "half.zip"
    half.write_bytes(whole[: len(whole) // 2])
    empty = tmp_path / "empty.zip"
    empty.touch()
    large = zip_again(tmp_path / "large.zip", zipfile.ZIP_DEFLATED, {"a": bytes(MAX_BYTES)})
    outside = zip_again(tmp_path / "outside.zip", zipfile.ZIP_STORED, {"../a": ""})
    reasons = {
        half: "it is not a zip, or it is damaged",
        empty: "it is not a zip, or it is damaged",
        large: "it is too large",
        outside: "it names a file outside its own folder",
    }
    page.goto(address)
    for path, reason in reasons.items():
        upload(page, path)
        expect(page.locator("#work")).to_contain_text(f"{path.name} could not be opened: {reason}")


def test_with_no_lasting_storage_a_backup_is_downloaded_unasked(page, address, tmp_path):
    page.add_init_script(HURRIED)
    visit(page, address, ONE)
    expect(page.locator("#work")).to_contain_text("a backup is downloaded")
    with page.expect_download() as timed:
        type_in(page, "early in the lab")
    assert timed.value.suggested_filename.startswith("my-work backup 20")
    assert "early in the lab" in texts_in(timed.value.path())[ONE]

    type_in(page, "the last keys")
    page.on("dialog", lambda dialog: dialog.dismiss())
    with page.expect_download() as leaving:
        page.close(run_before_unload=True)
    assert "the last keys" in texts_in(leaving.value.path())[ONE]


def test_with_lasting_storage_nothing_is_downloaded(page, address):
    page.add_init_script("navigator.storage.persist = async () => true")
    downloads = []
    page.on("download", lambda each: downloads.append(each))
    visit(page, address, ONE)
    type_in(page, "safe here")
    wait_until_saved(page)
    page.reload()
    shown(page, ONE)
    expect(page.locator("#work")).to_contain_text("download it first")
    assert downloads == []


def test_a_chosen_folder_is_kept_up_to_date_and_its_work_is_not_written_over(page, address):
    """No test can work the browser's own dialog, so this picks the browser's private folder."""
    page.add_init_script("window.showDirectoryPicker = () => navigator.storage.getDirectory()")
    visit(page, address, TWO)
    page.evaluate(PUT_IN_FOLDER, list((STORED / "my-work.zip").read_bytes()))
    page.get_by_role("button", name="Save to a folder").click()
    expect(page.locator("#work")).to_contain_text("in your folder")
    shown(page, ONE)
    visit(page, address, ONE)
    type_in(page, "after a reload")
    wait_until_saved(page)
    for _ in range(60):
        page.wait_for_timeout(1000)
        held = texts_in(io.BytesIO(bytes(page.evaluate(READ_FOLDER))))[ONE]
        if "after a reload" in held:
            break
    assert "after a reload" in held and "typed in release 1.2" in held


def test_from_a_frame_the_lab_opens_in_a_tab_of_its_own(page, address):
    page.goto(f"{address}course.json")
    page.set_content(f'<iframe width=900 height=600 src="{address}lab/index.html?path={TWO}">')
    with page.context.expect_page() as opened:
        page.frame_locator("iframe").get_by_role("link", name="a tab of its own").click()
    shown(opened.value, TWO)


def test_a_link_does_not_call_back_a_student_who_has_moved_on(page, address):
    page.add_init_script(MOVES_ON_AT_ONCE)
    page.goto(f"{address}lab/index.html?path={TWO}")
    shown(page, ONE)
    page.wait_for_timeout(START_UP_MS)
    assert page.evaluate(f"{DOCUMENT}.path") == ONE
    page.reload()
    shown(page, ONE)
    assert "path=" not in page.url


def test_a_link_opens_each_file_that_it_names_and_says_which_is_missing(page, address, site):
    text_file = next((site / "files").glob("*/*.txt")).relative_to(site / "files").as_posix()
    page.goto(f"{address}lab/index.html?path={text_file}&path=gone.ipynb&path={TWO}")
    shown(page, TWO)
    expect(page.locator("#work")).to_contain_text("gone.ipynb could not be opened")
    opened = page.evaluate("[...jupyterapp.shell.widgets('main')].map(it => it.context?.path)")
    assert [path for path in opened if path] == [text_file, TWO]
