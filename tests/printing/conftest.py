import pytest

from firmware.printing.pen import Pen


@pytest.fixture
def without_pictures(monkeypatch):
    """For a test that reads only the words, since the pictures take nearly all of a print's time."""
    monkeypatch.setattr(Pen, "polygon", lambda *_, **__: None)
    monkeypatch.setattr(Pen, "pixels", lambda *_: None)
