import pytest

from firmware import paths
from tests.image.image_rig import ImageRig
from tests.image.scratch_card import ScratchCard


@pytest.fixture
def card(tmp_path):
    card = ScratchCard(tmp_path)
    card.power_on()
    return card


@pytest.fixture
def flash(tmp_path):
    """Boots a box on a new card, or on the given one."""
    rigs = []

    def make(*args, **more):
        rigs.append(ImageRig(tmp_path / f"card-{len(rigs)}", *args, **more))
        return rigs[-1]

    yield make
    for rig in rigs:
        rig.close()


@pytest.fixture
def on_image(monkeypatch):
    monkeypatch.setattr(paths, "is_image", lambda: True)
