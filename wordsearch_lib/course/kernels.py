"""A fresh kernel in a scratch folder, with limits, that leaves no process behind."""

import asyncio
import os
import shutil
import subprocess
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any

import nbformat
import psutil
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError

from ..files.shipped import PUZZLES

MAX_MEMORY = 1_500_000_000  # bytes, for a kernel and all that it starts
OPTIONS = ["--IPKernelApp.capture_fd_output=False", "--HistoryManager.enabled=False"]

Execute = Callable[[str, int], Awaitable[str]]  # code and seconds; the name of its error, or ""


class Died(Exception):
    """The kernel is gone. The message says why."""


def this_python() -> AsyncKernelManager:
    """A manager for a kernel of the running Python, whatever "python3" means to the user."""
    return AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))


@asynccontextmanager
async def fresh_kernel() -> AsyncIterator[Execute]:
    """Yields a way to run code, which raises TimeoutError or Died if that spoils the kernel."""
    with tempfile.TemporaryDirectory(prefix="grading-", ignore_cleanup_errors=True) as scratch:
        shutil.copytree(PUZZLES, Path(scratch, "puzzles"))
        manager = this_python()
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell()])
        client = NotebookClient(notebook, manager, allow_errors=True, store_widget_state=False)
        seen: set[psutil.Process] = set()
        cause = "the kernel died"

        def family() -> list[psutil.Process]:
            with suppress(psutil.Error):
                if pid := getattr(manager.provisioner, "pid", None):
                    kernel = psutil.Process(pid)
                    seen.update([kernel, *kernel.children(recursive=True)])
            return list(seen)

        async def watch_memory() -> None:
            nonlocal cause
            while sum(map(memory_of, family())) < MAX_MEMORY:
                await asyncio.sleep(0.1)
            cause = f"it used over {MAX_MEMORY / 1e9} GB of memory"
            kill(family())

        async def execute(code: str, seconds: int) -> str:
            client.timeout, cell = seconds, nbformat.v4.new_code_cell(code)
            try:
                await client.async_execute_cell(cell, 0)
            except CellTimeoutError:
                raise TimeoutError from None
            except DeadKernelError:
                if (task := asyncio.current_task()) and task.cancelling():
                    raise asyncio.CancelledError from None  # nbclient takes Ctrl-C for a death.
                raise Died(cause) from None
            return "".join(output.get("ename", "") for output in cell.outputs[-1:])

        watcher = asyncio.create_task(watch_memory())
        quiet: dict[str, Any] = dict.fromkeys(("stdout", "stderr"), subprocess.DEVNULL)
        env = os.environ | {"IPYTHONDIR": scratch, "OPENBLAS_NUM_THREADS": "1"}
        try:
            await manager.start_kernel(extra_arguments=OPTIONS, cwd=scratch, env=env, **quiet)
            await client.async_start_new_kernel_client()
            yield execute
        finally:
            watcher.cancel()
            # A process that has cut loose from the kernel is known by its working folder.
            here = str(Path(scratch).resolve())
            loose = [
                p for p in psutil.process_iter(["cwd"]) if (p.info["cwd"] or "").startswith(here)
            ]
            kill(family() + loose)
            if client.kc:
                client.kc.stop_channels()
            if manager.has_kernel:
                await manager.shutdown_kernel(now=True)


def memory_of(process: psutil.Process) -> int:
    with suppress(psutil.Error):
        return int(process.memory_info().rss)
    return 0


def kill(processes: list[psutil.Process]) -> None:
    for process in processes:
        with suppress(psutil.Error):
            process.kill()
