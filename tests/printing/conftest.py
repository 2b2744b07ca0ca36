import pytest

from firmware.printing.pen import Pen


@pytest.fixture
def without_pictures(monkeypatch):
    """Leaves out the vector pictures, which take nearly all of a print's time."""
    monkeypatch.setattr(Pen, "polygon", lambda *_, **__: None)
