"""Run JupyterLite's builder, with the settings that the lab needs."""

import json
import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from jupyter_core.paths import jupyter_path

from ..errors import InputError
from ..handout.launch import SETTINGS

REQUIREMENTS = ("jupyterlite-core~=0.8.8", "jupyterlite-pyodide-kernel~=0.8.8")  # the extra "site"
KERNEL = "@jupyterlite/pyodide-kernel-extension"
EXTENSIONS = (
    KERNEL,
    "@jupyter-widgets/jupyterlab-manager",
)  # Whatever else is installed stays out.
DRIVERS = ("asyncStorage", "memoryStorageDriver")  # The second is for where storage is blocked.
# JupyterLite installs each of these, unless it is told that Python starts with it.
SEEN_TO = ("micropip", "piplite", "ipykernel", "comm", "pyodide-kernel", "jedi", "ipython")
# These would slow the start. A site has no language server or terminal, and has a splash already.
UNUSED = (
    "@jupyterlab/apputils-extension:splash",
    "@jupyterlab/terminal-extension",
    "@jupyterlab/lsp-extension",
    "@jupyterlab/notebook-extension:language-server",
    "@jupyterlab/fileeditor-extension:language-server",
    "@jupyterlite/application-extension:lsp-connection-manager",
)
# work/main.js opens what a link names. This would do so again, seconds later, over any other tab.
OPENER = "@jupyterlite/application-extension:opener"


def require() -> None:
    """Say what to install, unless JupyterLite and its kernel are here."""
    if all(map(find_spec, ("jupyterlite_core", "jupyterlite_pyodide_kernel"))):
        return
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    wanted = " ".join(f'"{each}"' for each in REQUIREMENTS)
    command = f"{python} -m pip install {wanted}"
    raise InputError(f"A site needs JupyterLite. Install it, and run this again:\n{command}")


def extension_folder(name: str) -> Path:
    """Where one of JupyterLab's extensions is installed."""
    for folder in jupyter_path("labextensions"):
        if Path(folder, name, "package.json").is_file():
            return Path(folder, name)
    raise InputError(f"JupyterLab's extension {name} is missing. Install the kit again.")


def page_settings(title: str) -> dict[str, Any]:
    """What the page is told. Our own script starts Python, and finds its packages."""
    kernel = {
        "pyodideUrl": "./python/start.js",
        "disablePyPIFallback": True,
        "loadPyodideOptions": {"packages": SEEN_TO},
    }
    return {
        "appName": title,
        "exposeAppInBrowser": True,
        "disabledExtensions": [*UNUSED, OPENER],
        "enableMemoryStorage": True,
        "contentsStorageDrivers": DRIVERS,
        "settingsStorageDrivers": DRIVERS,
        "workspacesStorageDrivers": DRIVERS,
        "settingsOverrides": SETTINGS,
        "litePluginSettings": {f"{KERNEL}:kernel": kernel},
    }


def build_lite(scratch: Path, contents: Path, site: Path, settings: dict[str, Any]) -> None:
    """Write JupyterLite into `site`, with `contents` as its files."""
    page = {"jupyter-lite-schema-version": 0, "jupyter-config-data": settings}
    options = {
        "apps": ["lab"],
        "contents": [str(contents)],
        "output_dir": str(site),
        "no_sourcemaps": True,
        "ignore_sys_prefix": ["federated_extensions"],
        "federated_extensions": [str(extension_folder(name)) for name in EXTENSIONS],
    }
    config = {"LiteBuildConfig": options}
    scratch.mkdir()
    (scratch / "jupyter-lite.json").write_text(json.dumps(page), encoding="utf-8")
    (scratch / "jupyter_lite_config.json").write_text(json.dumps(config), encoding="utf-8")
    ours = {name: value for name, value in os.environ.items() if "JUPYTERLITE" not in name}
    done = subprocess.run(
        [sys.executable, "-X", "utf8", "-m", "jupyterlite_core", "build"],
        cwd=scratch,
        env=ours,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    if done.returncode != 0:
        said = done.stdout.decode(errors="replace")
        raise InputError(f"{said}\nJupyterLite could not build the site; the lines above say why.")
