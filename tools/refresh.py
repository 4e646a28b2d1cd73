"""Run the notebooks and store their outputs: python tools/refresh.py [NOTEBOOK ...]

What differs from run to run is left out, so a second run changes nothing. A cell that measures
time is tagged nbval-ignore-output, and keeps its stored output unless --timings is given.
"""

import copy
import sys
from pathlib import Path

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient

from labtutor.handout.editions import as_bytes

ROOT = Path(__file__).parent.parent
WIDGET = "application/vnd.jupyter.widget-view+json"
KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}


def this_python() -> AsyncKernelManager:
    """A manager for a kernel of the running Python, whatever "python3" means to the user."""
    return AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))


def refresh(path: Path, timings: bool) -> bool:
    """Run one notebook, store it, and return whether it changed."""
    stored = nbformat.read(path, as_version=4)
    notebook = copy.deepcopy(stored)
    client = NotebookClient(
        notebook, this_python(), record_timing=False, coalesce_streams=True, timeout=60
    )
    client.execute(cwd=str(path.parent), cleanup_kc=True)
    ours = {key: value for key, value in notebook.metadata.items() if key.startswith("labtutor")}
    notebook.metadata = {"kernelspec": KERNEL, "language_info": {"name": "python"}} | ours
    for cell, before in zip(notebook.cells, stored.cells, strict=True):
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET, None)  # A still picture and text stand in for it.
        if "nbval-ignore-output" in cell.metadata.get("tags", []) and before.get("outputs"):
            cell.outputs = cell.outputs if timings else before.outputs
    data, old = as_bytes(notebook), path.read_bytes()
    path.write_bytes(data)
    return data != old


if __name__ == "__main__":
    named = [Path(name) for name in sys.argv[1:] if name != "--timings"]
    every = [*ROOT.glob("notebooks/*.ipynb"), *ROOT.glob("examples/*/*.ipynb")]
    for path in named or sorted(every):
        changed = refresh(path, "--timings" in sys.argv)
        print(path.name, "refreshed" if changed else "unchanged")
