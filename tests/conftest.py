import pytest
from hypothesis import HealthCheck, settings

from wordsearch_lib import read_puzzle
from wordsearch_lib.course import puzzle_file

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def thanksgiving():
    return read_puzzle(puzzle_file("thanksgiving.txt"))
