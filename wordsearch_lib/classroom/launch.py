"""Start JupyterLab on a folder of lessons."""

import json
import os
import sys
import tempfile
from pathlib import Path

from jupyterlab.labapp import LabApp

NUMBERED = {"@jupyterlab/notebook-extension:tracker": {"codeCellConfig": {"lineNumbers": True}}}


def open_lab(folder: Path, first: str, arguments: list[str]) -> None:
    """Run JupyterLab, open on the notebook `first`, until the user stops it."""
    with tempfile.TemporaryDirectory() as data:
        # The user may have a "python3" kernel of another environment. JUPYTER_PATH outranks it.
        argv = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
        kernel = {"argv": argv, "display_name": "Python 3", "language": "python"}
        spec = Path(data, "kernels", "python3", "kernel.json")
        spec.parent.mkdir(parents=True)
        spec.write_text(json.dumps(kernel | {"metadata": {"debugger": True}}), encoding="utf-8")
        # Checks name lines by their numbers. This is a default, which the user may still change.
        settings = Path(data, "settings", "overrides.json")
        settings.parent.mkdir()
        settings.write_text(json.dumps(NUMBERED), encoding="utf-8")
        earlier = os.environ.get("JUPYTER_PATH")
        os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, (data, earlier)))
        # So that `python` in JupyterLab's terminal is the kit's too.
        os.environ["PATH"] = os.pathsep.join(
            [str(Path(sys.executable).parent), *os.get_exec_path()]
        )
        ours = {"ServerApp.root_dir": folder.resolve(), "LabApp.default_url": f"/lab/tree/{first}"}
        ours["LabApp.app_settings_dir"] = settings.parent
        defaults = [f"--{k}={v}" for k, v in ours.items() if not any(k in a for a in arguments)]
        LabApp.launch_instance([*defaults, *arguments])
