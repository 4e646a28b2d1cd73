"""Confine a process, and all that it starts, with the system's own means and no special rights.

nono does that with Landlock on Linux, and with Seatbelt on macOS. Landlock leaves some ways out,
which a seccomp filter closes.
"""

import errno
import shutil
import site
import socket
import sys
import sysconfig
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from ..errors import InputError

SYSTEM = """/bin /lib /lib32 /lib64 /usr/bin /usr/lib /usr/lib32 /usr/lib64 /usr/libexec /usr/share
/usr/local/bin /usr/local/lib /etc/alternatives /etc/fonts /etc/ld.so.cache /etc/localtime
/dev/random /dev/urandom /dev/zero /proc/cpuinfo /proc/meminfo /proc/stat /sys/devices/system/cpu
/System/Library /Library/Fonts /Library/Java /private/var/db/timezone /opt/homebrew/Cellar
/opt/homebrew/opt /usr/local/Cellar /usr/local/opt""".split()  # noqa: SIM905
OF_A_PYTHON = ("bin", "lib", "lib64", "pyvenv.cfg", "Python", "Resources")  # below its prefix
# A socket file, such as a key agent's, can be reached whatever Landlock allows.
REFUSED_CALLS = ("socket", "connect", "io_uring_setup", "truncate", "keyctl", "add_key")
# Landlock lets these change any file. They seem to work, so that copying a file still does.
IGNORED_CALLS = """chmod fchmod fchmodat fchmodat2 chown fchown lchown fchownat utime utimes
utimensat futimesat setxattr lsetxattr fsetxattr setxattrat removexattr lremovexattr fremovexattr
removexattrat""".split()  # noqa: SIM905
SOCKET_TYPE = 0xF  # the bits that say which it is
PACKAGES = ("nono-py~=0.16.0", "pyseccomp>=0.1.2")  # the extra "grade"
NOT_INSTALLED = (
    "Nothing was run: grading needs two more packages, to confine the submissions. Install them, "
    'and run this again:\n"{}" -m pip install ' + " ".join(f'"{each}"' for each in PACKAGES)
)
INSTEAD = (
    "Nothing was run. Grade on Linux 5.13 or later, which includes WSL 2 on Windows, or on macOS. "
    "Or give --unconfined, which lets a submission do all that you can."
)


class Confinement:
    """What a submission may read, besides its own folders."""

    def __init__(self, readable: Iterable[Path]) -> None:
        if sys.platform == "win32":
            raise cannot_confine("Windows has no means to")
        try:
            import nono_py

            self.calls = call_filter() if sys.platform == "linux" else None
        except ImportError:
            raise InputError(NOT_INSTALLED.format(sys.executable)) from None
        except RuntimeError as error:  # The system has no libseccomp.
            raise cannot_confine(str(error)) from None
        if not nono_py.is_supported():
            raise cannot_confine(nono_py.support_info().details)
        self.nono: Any = nono_py
        self.readable = [*map(Path, SYSTEM), *of_python(), *of_java(), *readable]

    def to(self, writable: Iterable[Path], readable: Iterable[Path]) -> Callable[[], None]:
        """What a new process calls, before it starts its program."""
        modes = self.nono.AccessMode
        allowed = self.nono.CapabilitySet()
        allowed.block_network()
        access = dict.fromkeys([*self.readable, *readable], modes.READ)
        access |= dict.fromkeys([*writable, Path("/dev/null")], modes.READ_WRITE)
        for path, mode in access.items():
            if path.exists():
                (allowed.allow_path if path.is_dir() else allowed.allow_file)(str(path), mode)

        def confine() -> None:
            if not self.calls:
                self.nono.apply(allowed)
                return
            allowed.allow_path("/proc/self", modes.READ)
            self.nono.apply_seccomp(allowed)
            self.calls.load()

        return confine


def cannot_confine(why: str) -> InputError:
    return InputError(f"Submissions cannot be confined here: {why}. {INSTEAD}")


def call_filter() -> Any:
    import pyseccomp as seccomp

    calls = seccomp.SyscallFilter(seccomp.ALLOW)
    results = dict.fromkeys(REFUSED_CALLS, errno.EPERM) | dict.fromkeys(IGNORED_CALLS, 0)
    for name, result in results.items():
        if seccomp.resolve_syscall(seccomp.Arch.NATIVE, name) >= 0:
            calls.add_rule(seccomp.ERRNO(result), name)
    for kind in (socket.SOCK_DGRAM, socket.SOCK_RAW):  # One of such a pair can send to any other.
        is_such = seccomp.Arg(1, seccomp.MASKED_EQ, SOCKET_TYPE, kind)
        calls.add_rule(seccomp.ERRNO(errno.EPERM), "socketpair", is_such)
    return calls


def of_python() -> list[Path]:
    """Not all of a prefix, since `python -m venv .` makes one of any folder."""
    parts = [Path(prefix, part) for prefix in {sys.prefix, sys.base_prefix} for part in OF_A_PYTHON]
    libraries = [sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages()]
    # Packages keep data there. Outside an environment it may be a user's own, as in ~/.local.
    is_environment = sys.prefix != sys.base_prefix or Path(sys.prefix, "conda-meta").is_dir()
    data = [Path(sys.prefix, "share")] if is_environment else []
    return [*parts, *data, *map(Path, libraries)]


def of_java() -> list[Path]:
    compiler = shutil.which("javac")
    home = Path(compiler).resolve().parent.parent if compiler else Path("/usr")
    settings = [*Path("/etc").glob("java*"), Path("/etc/crypto-policies")]
    return [*settings, *(home / part for part in ("bin", "conf", "lib", "release"))]
