"""Where a learner's processes run, and what they may use."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event

MAX_MEMORY = 1_500_000_000  # bytes, for a process and all that it starts


@dataclass(frozen=True)
class Host:
    """By default, the user's own folder and variables."""

    folder: Path = field(default_factory=Path.cwd)
    env: Mapping[str, str] = field(default_factory=lambda: dict(os.environ))
    temporary: Path | None = None  # its folder for temporary files, if not the system's
    memory: int = MAX_MEMORY
    cores: int | None = field(default_factory=os.cpu_count)  # that it may use at once
    confine: Callable[[], None] | None = None  # what each process calls first
    cancelled: Event = field(default_factory=Event)

    def name_for(self, path: Path) -> str:
        """A file's name may have to be one value on standard input, so it should hold no space."""
        is_shortened = " " in str(path) and path.is_relative_to(self.folder)
        return str(path.relative_to(self.folder) if is_shortened else path)
