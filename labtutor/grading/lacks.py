"""Tell work that is wrong from work that needs a package, or a Python, which the grader lacks.

As a program, it reads Python from its standard input, and says whether a newer Python could.
"""

import ast
import re
import sys

NEWEST = (3, 14)  # the Python of the site
VERSION = "{}.{}".format(*sys.version_info)
IS_OLDER = sys.version_info < NEWEST
NEWER_SYNTAX = f"it needs a newer Python than the grader's {VERSION}"
NO_MODULE = re.compile(r"No module named '([\w.]{1,60})'")
NO_MEMBER = re.compile(
    r"cannot import name '(?P<imported>\w{1,60})' from '(?P<package>[\w.]{1,60})'"
    r"|module '(?P<module>[\w.]{1,60})' has no attribute '(?P<used>\w{1,60})'"
)


def lack_in(error: str, message: str) -> str:
    """What an error of this name says that the grader lacks, if anything."""
    if error not in ("ModuleNotFoundError", "ImportError", "AttributeError"):
        return ""
    if found := NO_MODULE.search(message):
        return f"it needs the package or module {found[1]}, which the grader lacks"
    if found := NO_MEMBER.search(message):
        module = found["package"] or found["module"]
        if IS_OLDER and module.partition(".")[0] in sys.stdlib_module_names:
            name = found["imported"] or found["used"]
            return f"it uses {module}.{name}, which the grader's Python {VERSION} lacks"
    return ""


def is_newer_syntax(source: str) -> bool:
    """Whether this Python cannot parse it, and a later one can."""
    try:
        ast.parse(source)
    except SyntaxError:
        if not IS_OLDER:
            return False
        import libcst

        try:
            return bool(libcst.parse_module(source))
        except (libcst.ParserSyntaxError, libcst.CSTValidationError):
            return False
    return False


if __name__ == "__main__":
    print(NEWER_SYNTAX if is_newer_syntax(sys.stdin.read()) else "", end="")
