"""Tell an error that an answer means to raise from one that it runs into."""

import dis

from ..kinds.contract import trusted_run
from ..observing.cases import Case
from ..running.kit import PYTHON_FOLDERS, is_in_kit
from .exercise import Exercise


def accident(exercise: Exercise, case: Case) -> BaseException | None:
    """The answer's error on a case, unless a `raise`, a doctest or its exercise declares it."""
    error = trusted_run(exercise.contract.calling(exercise.answer, case), case.fresh()).error
    meant = exercise.raises if isinstance(exercise.raises, type) else tuple(exercise.raises)
    if not error or isinstance(error, meant):
        return None
    if case.scenario and case.scenario.meant_to_raise & {*case.scenario.lines[-1:]}:
        return None
    step = error.__traceback__
    while step and step.tb_next:
        step = step.tb_next
    assert step
    code = step.tb_frame.f_code
    is_own = is_in_kit(code.co_filename) or not code.co_filename.startswith(PYTHON_FOLDERS)
    is_raised = code.co_code[step.tb_lasti] == dis.opmap["RAISE_VARARGS"]
    return None if is_own and is_raised and not isinstance(error, EOFError) else error
