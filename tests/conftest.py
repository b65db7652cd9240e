import gc

import assemble
import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=200,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """The solvers make many short-lived lists, and each collection would walk pytest's objects."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session")
def site():
    """The built site's files, by name."""
    return assemble.site_files()
