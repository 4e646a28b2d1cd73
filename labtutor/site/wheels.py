"""Wheels for the browser, packed from what is installed here, so that none has to be fetched."""

import hashlib
from collections.abc import Iterable, Mapping
from importlib import metadata
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from wheel.wheelfile import WheelFile

TAG = "py3-none-any"
WHEEL = f"Wheel-Version: 1.0\nGenerator: labtutor\nRoot-Is-Purelib: true\nTag: {TAG}\n"
IN_A_BROWSER = {"sys_platform": "emscripten", "platform_system": "Emscripten", "extra": ""}
COMPILED = {".pyc", ".so", ".pyd", ".dylib", ".dll"}


class ReproducibleWheel(WheelFile):
    """A wheel whose members, even RECORD, have no date: the same files give the same bytes."""

    def writestr(self, name: str, data: Any) -> None:
        super().writestr(ZipInfo(name), data, ZIP_DEFLATED)


def repack(project: str, folder: Path) -> Path:
    """A wheel of an installed project. It must work without its compiled modules."""
    installed = metadata.distribution(project)
    tops = {each.parts[0] for each in installed.files or [] if each.suffix == ".py"} - {".."}
    sources = {top: Path(str(installed.locate_file(top))) for top in sorted(tops)}
    return pack(project, sources, folder)


def is_installed(project: str) -> bool:
    return any(metadata.distributions(name=project))


def is_pure(project: str) -> bool:
    """Whether it is installed here, and has nothing compiled."""
    installed = metadata.distributions(name=project)
    return any("-none-any" in (each.read_text("WHEEL") or "") for each in installed)


def with_requirements(projects: Iterable[str]) -> list[str]:
    """These, and all that the pure ones need. Pyodide knows what its compiled ones need."""
    found = [str(canonicalize_name(each)) for each in projects]
    for project in found:  # It grows as it is read.
        needs = (metadata.requires(project) or []) if is_pure(project) else []
        for need in map(Requirement, needs):
            is_needed = not need.marker or need.marker.evaluate(IN_A_BROWSER)
            if is_needed and (name := canonicalize_name(need.name)) not in found:
                found.append(name)
    return found


def described(wheel: Path, site: Path) -> dict[str, Any]:
    """What the site's scripts know of a wheel."""
    with ZipFile(wheel) as archive:
        tops = {name.split("/")[0].removesuffix(".py") for name in archive.namelist()}
    return {
        "name": wheel.name.partition("-")[0],
        "path": wheel.relative_to(site).as_posix(),
        "imports": sorted(filter(str.isidentifier, tops)),
        "sha256": hashlib.sha256(wheel.read_bytes()).hexdigest(),
    }


def pack(project: str, sources: Mapping[str, Path], folder: Path) -> Path:
    """A wheel of an installed project, with each source folder under its name in `sources`."""
    installed = metadata.distribution(project)
    if len(sources) == 1:  # It may be only a part of its project.
        project = next(iter(sources)).removesuffix(".py")
    stem = f"{project.replace('-', '_')}-{installed.version}"
    info = f"{stem}.dist-info"
    files: dict[str, bytes] = {}
    for name, source in sources.items():
        files |= {f"{name}/{within}": data for within, data in portable_files(source).items()}
        files |= {name: source.read_bytes()} if source.is_file() else {}
    files |= {f"{info}/licenses/{name}": data for name, data in licences(installed).items()}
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
