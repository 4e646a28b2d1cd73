import signal

import pytest
from hypothesis import HealthCheck, settings

from labtutor.explaining.repair import budget
from wordsearch_lib import read_puzzle
from wordsearch_lib.course import puzzle_file

# A test run that was started in the background ignores Ctrl-C, and so would the commands it starts.
signal.signal(signal.SIGINT, signal.default_int_handler)
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def repairs_by_effort_alone(monkeypatch):
    """A busy machine must not change a repair. Less effort than usual keeps the tests quick."""
    monkeypatch.setattr(budget, "MAX_SECONDS", 600)
    monkeypatch.setattr(budget, "EFFORT", budget.EFFORT * 2 // 3)


@pytest.fixture
def thanksgiving():
    return read_puzzle(puzzle_file("thanksgiving.txt"))
