"""Wheels for the browser, packed from what is installed here, so that none has to be fetched."""

import json
from collections.abc import Mapping
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipInfo

from wheel.wheelfile import WheelFile

TAG = "py3-none-any"
WHEEL = f"Wheel-Version: 1.0\nGenerator: labtutor\nRoot-Is-Purelib: true\nTag: {TAG}\n"
IPYTHON_CONFIG = "etc/ipython/ipython_config.json"  # below sys.prefix
COMPILED = {".pyc", ".so", ".pyd", ".dylib", ".dll"}


class ReproducibleWheel(WheelFile):
    """A wheel whose members, even RECORD, have no date: the same files give the same bytes."""

    def writestr(self, name: str, data: Any) -> None:
        super().writestr(ZipInfo(name), data, ZIP_DEFLATED)


def repack(name: str, folder: Path) -> Path:
    """A wheel of an installed package. It must work without its compiled modules."""
    spec = find_spec(name)
    assert spec and spec.origin, name
    return pack(name, {name: Path(spec.origin).parent}, folder)


def pack(project: str, sources: Mapping[str, Path], folder: Path, extension: str = "") -> Path:
    """A wheel of an installed project, with each source folder under its name in `sources`.

    Where it is installed, IPython loads the module `extension` as it starts.
    """
    installed = metadata.distribution(project)
    project = project if len(sources) > 1 else next(iter(sources))  # It may be only a part.
    stem = f"{project.replace('-', '_')}-{installed.version}"
    info = f"{stem}.dist-info"
    files: dict[str, bytes] = {}
    for name, source in sources.items():
        files |= {f"{name}/{within}": data for within, data in portable_files(source).items()}
    files |= {f"{info}/licenses/{name}": data for name, data in licences(installed).items()}
    if extension:
        config = {"InteractiveShellApp": {"extensions": [extension]}}
        files[f"{stem}.data/data/{IPYTHON_CONFIG}"] = json.dumps(config).encode()
    about = f"Metadata-Version: 2.1\nName: {project}\nVersion: {installed.version}\n"
    files[f"{info}/METADATA"] = about.encode()
    files[f"{info}/WHEEL"] = WHEEL.encode()

    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{stem}-{TAG}.whl"
    with ReproducibleWheel(path, "w") as wheel:
        for name, data in files.items():
            wheel.writestr(name, data)
    return path


def portable_files(source: Path) -> dict[str, bytes]:
    """The files below `source`, except those that are compiled or hidden."""
    files = {}
    for path in sorted(source.rglob("*")):
        within = path.relative_to(source)
        is_hidden = any(part.startswith(".") for part in within.parts)
        if path.is_file() and path.suffix not in COMPILED and not is_hidden:
            files[within.as_posix()] = path.read_bytes()
    return files


def licences(installed: metadata.Distribution) -> dict[str, bytes]:
    """A project's licences, which must go wherever its code goes."""
    listed = [each for each in installed.files or [] if each.parts[0].endswith(".dist-info")]
    return {each.name: each.read_binary() for each in listed if "LICEN" in each.name.upper()}
