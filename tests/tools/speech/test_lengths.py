"""These measure sound, and not the speed of the machine."""

import pytest

from engine.catalogue import EVERY_GAME
from firmware.speech.clips import PAUSE_SECONDS, Sound
from firmware.speech.voices import Voice, find_voice
from firmware.wording import in_language, languages
from tests.programs import need
from tests.speech.bench import said
from tests.tools.speech.lengths import LIMIT_SECONDS, figures, slowest, stopwatch
from tests.tools.speech.reports import Report, play_game, setups


@pytest.mark.sweep
def test_the_usual_move_takes_at_most_two_seconds_in_every_language():
    """One test, so that the games are played once."""
    need("espeak-ng")
    seeded = [each for game in EVERY_GAME for each in enumerate(setups(game))]
    usual = [report for seed, setup in seeded for report in play_game(setup, seed) if report.is_usual]
    assert len(usual) > 1000
    too_slow = {}
    for code in languages():
        with in_language(code):
            seconds = stopwatch(find_voice("espeak-ng"))
            if figures(usual, seconds).longest > LIMIT_SECONDS:
                too_slow[code] = slowest(usual, seconds)[0]
    assert too_slow == {}


def test_the_figures_count_the_pauses_and_tell_usual_moves_from_the_rest():
    seconds = stopwatch(Voice("A second", lambda words: Sound(1000, b"@@" * 1000)))
    one, two, three = (said(*["face-1"] * count) for count in (1, 2, 3))
    found = figures([Report(one, True, 1.5), Report(two, True, 2), Report(three, False, 4)], seconds)
    assert (found.usual, found.within, found.reports) == (2, 0.5, 3)
    assert (found.longest, found.heard_out) == pytest.approx((2 + PAUSE_SECONDS, 2 / 3))
