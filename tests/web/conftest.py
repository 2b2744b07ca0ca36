import pytest

from tests.web.client import Client
from tests.web.home import Home


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    with Home(tmp_path_factory.mktemp("state")) as running:
        yield running


@pytest.fixture(scope="module")
def client(home):
    return Client(home.port).pair()
