"""JupyterLab on loopback, started by `wordsearch lab`, in a real Chromium."""

import json
import os
import re
import secrets
import shutil
import socket
import subprocess
import time
import urllib.request
from contextlib import contextmanager

import psutil
from kit import COMMAND
from playwright.sync_api import expect, sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome")
CHROMIUM = next(filter(None, map(shutil.which, NAMES)), None)
OFFLINE = "background-networking", "component-update", "sync", "quic"
FOLDERS = "JUPYTERLAB_SETTINGS_DIR JUPYTERLAB_WORKSPACES_DIR JUPYTER_RUNTIME_DIR JUPYTER_CONFIG_DIR"
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false"},
    "notebook-extension/tracker": {"windowingMode": "none"},  # keeps every cell in the page
}
KERNEL = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
expect.set_options(timeout=40_000)


def write_json(path, value):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(value), encoding="utf-8")


@contextmanager
def server(home, folder, options, command):
    """Yields the address of a running JupyterLab, and its token."""
    env = {name: str(home / name) for name in [*FOLDERS.split(), "JUPYTER_DATA_DIR", "IPYTHONDIR"]}
    for name, value in SETTINGS.items():
        write_json(home / f"JUPYTERLAB_SETTINGS_DIR/@jupyterlab/{name}.jupyterlab-settings", value)
    # The user's own python3 kernel, which must not be the one that starts.
    other = {"argv": ["no-such-python"], "display_name": "Other", "language": "python"}
    write_json(home / "JUPYTER_DATA_DIR/kernels/python3/kernel.json", other)
    for name in ".bashrc", ".bash_profile":  # Start-up files that lose the kit's python.
        (home / name).write_text("PATH=/nowhere\n", encoding="utf-8")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port, token = free.getsockname()[1], secrets.token_hex(16)
    command = [*command, "lab", folder, *options, "--", "--no-browser", "--allow-root"]
    command += ["--ip=127.0.0.1", f"--port={port}", "--LabApp.expose_app_in_browser=True"]
    command += ["--LabApp.news_url=None", "--LabApp.extension_manager=readonly"]
    command += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    address, direct = f"http://127.0.0.1:{port}", urllib.request.ProxyHandler({})
    with (home / "log").open("wb") as log:
        process = psutil.Popen(
            command,
            env=os.environ | env | {"JUPYTER_TOKEN": token, "HOME": str(home)},
            cwd=home,
            stdin=subprocess.DEVNULL,
            stderr=log,
        )
    try:
        for _ in range(300):
            assert process.poll() is None, (home / "log").read_text(encoding="utf-8")
            try:
                urllib.request.build_opener(direct).open(f"{address}/api/status?token={token}")
                break
            except OSError:
                time.sleep(0.2)
        yield address, token
    finally:
        for each in [*process.children(recursive=True), process] if process.poll() is None else []:
            each.kill()
        process.wait()


@contextmanager
def open_lab(home, folder, *options, command=COMMAND):
    """Yields a Lab on the page that `wordsearch lab` opens."""
    with (
        server(home, folder, options, command) as (address, token),
        sync_playwright() as playwright,
    ):
        flags = [f"--disable-{name}" for name in OFFLINE]
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=flags)
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.set_default_timeout(60_000)
        page.goto(f"{address}/?token={token}")
        yield Lab(page)
        browser.close()


class Lab:
    def __init__(self, page):
        self.page = page
        self.used_kernels = set()
        self.wait()

    def wait(self):
        self.page.wait_for_function(
            f"{KERNEL}?.connectionStatus == 'connected' && {KERNEL}.status == 'idle'"
        )

    def wait_for_terminal(self, text):
        self.page.wait_for_function(
            """text => {
                const lines = jupyterapp.shell.currentWidget.content._term?.buffer.active;
                return lines && [...Array(lines.length).keys()].some(
                    n => lines.getLine(n).translateToString().includes(text));
            }""",
            arg=text,
        )

    def command(self, name, **args):
        """Start one of JupyterLab's commands. Waiting for it here could wait for ever."""
        self.page.evaluate("([n, a]) => { window.jupyterapp.commands.execute(n, a) }", [name, args])

    def notebook(self):
        return self.page.locator("#" + self.page.evaluate("jupyterapp.shell.currentWidget.id"))

    def open(self, name):
        self.command("docmanager:open", path=name)
        self.page.wait_for_function(f"jupyterapp.shell.currentWidget?.context?.path == {name!r}")
        self.wait()

    def open_and_run_once(self, name):
        """Bring a notebook to the front, and run it unless its kernel already has."""
        self.open(name)
        kernel = self.page.evaluate(f"{KERNEL}.id")
        if kernel not in self.used_kernels:
            self.used_kernels.add(kernel)
            self.run_all(name)

    def run_all(self, name):
        self.open(name)
        prompts = self.notebook().locator(".jp-CodeCell .jp-InputPrompt")
        before = prompts.last.text_content()
        self.command("notebook:run-all-cells")
        expect(prompts.last).not_to_have_text(before)
        expect(prompts.last).to_have_text(re.compile(r"\[\d+\]:"))

    def index(self, source):
        return self.page.evaluate(
            """source => jupyterapp.shell.currentWidget.content.widgets.findIndex(cell =>
                cell.model.type == 'code' && cell.model.toJSON().source.includes(source))""",
            source,
        )

    def cell(self, source):
        """The first code cell that holds `source`."""
        cell = self.notebook().locator(".jp-Cell").nth(self.index(source))
        cell.scroll_into_view_if_needed()
        return cell

    def run(self, source, new_source=None):
        """Run the cell that holds `source`, after writing `new_source` in it."""
        cell = self.cell(source)
        before = cell.locator(".jp-InputPrompt").inner_text()
        self.page.evaluate(
            """([index, source]) => {
                const notebook = jupyterapp.shell.currentWidget.content;
                notebook.activeCellIndex = index;
                notebook.deselectAll();
                if (source) notebook.activeCell.model.sharedModel.setSource(source);
            }""",
            [self.index(source), new_source],
        )
        self.command("notebook:run-cell")
        expect(cell.locator(".jp-InputPrompt")).not_to_have_text(before)
        expect(cell.locator(".jp-InputPrompt")).not_to_contain_text("*")
        return cell
