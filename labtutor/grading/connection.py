"""The grader's end of a worker. Nothing that a worker sends is unpickled or evaluated."""

import json
import pickle
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from subprocess import DEVNULL, PIPE
from threading import Event, Thread
from typing import Any

import cloudpickle

from ..running.host import Host
from ..running.process import Process

WORKER = [sys.executable, "-P", "-m", f"{__package__}.worker"]
PATIENCE = 120  # seconds, for a request that is the kit's own and keeps its own limits
MAX_REPLY = 100_000_000  # bytes
MAX_REASON = 200  # characters
GRACE = 0.3  # seconds. Ctrl-C reaches a worker too, and may end it before the grader knows why.


class Ended(Exception):
    """A request ended its worker, or hung it. The message says how."""


class Connection:
    """One worker."""

    def __init__(self, host: Host, answer: Callable[[Any], Any]) -> None:
        """`answer` gives the result of a helper that the worker calls."""
        self.answer = answer
        self.process = Process(WORKER, host, stdin=PIPE, stdout=PIPE, stderr=DEVNULL)
        self.answered = Event()
        self.line = b""

    def ask(self, *request: Any, seconds: float = PATIENCE) -> Any:
        """Call a method of the worker's `Observer`: its name, and then its arguments."""
        deadline = time.monotonic() + max(seconds, PATIENCE)
        reply = self.reply_to(request, seconds)
        while "call" in reply:
            if time.monotonic() > deadline:
                raise Ended(f"did not finish in {PATIENCE} s")
            reply = self.reply_to(self.answer(reply["call"]), seconds)
        if "broken" in reply:
            raise ChildProcessError(str(reply["broken"])[:MAX_REASON])
        return reply.get("value")

    def reply_to(self, message: Any, seconds: float) -> dict[str, Any]:
        self.answered.clear()
        self.line = b""
        Thread(target=self.exchange, args=[cloudpickle.dumps(message)], daemon=True).start()
        if why := self.process.watch(self.answered.wait, seconds):
            raise Ended(why)
        if not self.line:
            self.process.host.cancelled.wait(GRACE)
            raise Ended(self.process.watch(self.answered.wait, seconds) or "made Python end")
        try:
            return {**json.loads(self.line)}
        except (ValueError, TypeError, RecursionError):
            raise Ended("gave results that are too large, or unreadable") from None

    def exchange(self, request: bytes) -> None:
        """In a thread of its own, since a worker may stop reading or writing at any moment."""
        with suppress(OSError, ValueError):
            pickle.dump(request, self.process.popen.stdin)
            self.process.popen.stdin.flush()
            self.line = self.process.popen.stdout.readline(MAX_REPLY)
        self.answered.set()

    def close(self) -> None:
        self.process.close()
        if self.answered.wait(GRACE):
            for pipe in (self.process.popen.stdin, self.process.popen.stdout):
                with suppress(OSError):
                    pipe.close()
