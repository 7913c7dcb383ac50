"""Real torch builds from the store, and the command line as a user has it."""

import pytest
from hypothesis import HealthCheck, settings

from samples import Project
from torchmatrix.inventory.table import load_inventory
from torchmatrix.running.client import ProbeClient
from torchmatrix.running.target import Target

OLD, NEW = "1.12", "2.16"

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"old_environment", "new_environment", "probe", "real_sources"} & set(item.fixturenames):
            item.add_marker("torch")


@pytest.fixture(scope="session")
def old_environment():
    with Target(OLD).open() as environment:
        yield environment


@pytest.fixture(scope="session")
def new_environment():
    with Target(NEW).open() as environment:
        yield environment


@pytest.fixture(scope="session")
def old_probe(old_environment):
    with ProbeClient(old_environment) as probe:
        yield probe


@pytest.fixture(scope="session")
def new_probe(new_environment):
    with ProbeClient(new_environment) as probe:
        yield probe


@pytest.fixture(params=["old", "new"])
def probe(request):
    return request.getfixturevalue(f"{request.param}_probe")


@pytest.fixture(scope="session")
def inventory():
    return load_inventory()


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)
