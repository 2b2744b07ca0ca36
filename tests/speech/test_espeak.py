"""The real espeak-ng, and a stand-in that hangs."""

from array import array

import pytest

from firmware.errors import BoxError
from firmware.speech.espeak import RATE, Espeak
from firmware.speech.levels import PEAK
from firmware.wording import in_language, languages, words
from tests.programs import need
from tests.speech.bench import StandInEspeak

READ = {
    "Søren": "Søren",
    "An\N{COMBINING TILDE}o": "Año",
    "ANNA": "Anna",
    "Jo-Ann 2": "Jo Ann 2",
    "D\N{RIGHT SINGLE QUOTATION MARK}Angelo 😀": "D'angelo",
    "[[Max]]": "Max",
}
NOT_READ = ("Саша", "Ян", "小明", "明", "😀", "42", "Nguyễn", "Xzqw", "Anna Саша", "")


@pytest.fixture(params=languages())
def voice(request):
    need("espeak-ng")
    with in_language(request.param):
        yield Espeak.for_current_language()._replace(patience=60)


def test_it_speaks_within_6_db_of_a_clip(voice):
    sound = voice.speak(words("say.sound-check"))
    assert sound.rate == RATE
    assert max(map(abs, array("h", sound.samples))) > PEAK / 2


def test_a_name_is_read_only_if_it_would_not_be_spelled_out(voice):
    assert {name: voice.pronounceable(name) for name in (*READ, *NOT_READ)} == READ | dict.fromkeys(NOT_READ)


def test_what_can_be_read_depends_on_the_voice():
    need("espeak-ng")
    assert [Espeak(voice, "175").pronounceable("Νίκος") for voice in ("en-us", "de", "el")] == [None, None, "Νίκος"]
    assert Espeak("ru", "175").pronounceable("Саша") == "Саша"


def test_one_that_hangs_is_stopped(tmp_path, monkeypatch):
    StandInEspeak(tmp_path).becomes("exec /bin/sleep 600")
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(BoxError, match="took more than"):
        Espeak("en", "175", patience=0.2).speak("Four.")
