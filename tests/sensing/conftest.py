import pytest

from tests.sensing.sensed import FITTED, Sensed


@pytest.fixture
def sensed(boot):
    def make(*args, **more):
        return Sensed(boot(*args, **{"pace": "relaxed", "board": FITTED, **more}))

    return make
