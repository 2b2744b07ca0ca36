import pytest

from tests.tools.speech.hearing import is_same, is_within


@pytest.mark.parametrize(
    ("said", "heard"), [("Road works, four.", "roadworks 4"), ("To space 42.", "2 space forty-two"), ("Red's", "reds")]
)
def test_what_cannot_be_heard_is_forgiven(said, heard):
    assert is_same(said, heard)


@pytest.mark.parametrize(("said", "heard"), [("Green's turn.", "Green turn"), ("Card 14.", "Card 40"), ("Oil.", "")])
def test_nothing_else_is(said, heard):
    assert not is_same(said, heard)


def test_a_phrase_is_within_a_sentence_only_as_whole_words():
    assert is_within("Front car.", "4, front car, green's turn")
    assert not is_within("Front car.", "4 front cart")
