"""How long the box speaks after a pop, from real clips: `python -m tests.tools.speech.lengths`."""

import argparse
import sys
from functools import cache
from statistics import mean
from typing import NamedTuple

from engine.rules import COLOURS, OTHER_COLOURS
from firmware.errors import BoxError
from firmware.message import message
from firmware.speech.clips import join_sounds
from firmware.speech.phrases import for_a_voice, without_name
from firmware.speech.render import render_clip
from firmware.speech.voices import find_voice
from firmware.wording import in_language, languages, text
from tests.tools.speech.reports import every_game

LIMIT_SECONDS = 2.0
SLOWEST = 8
_NEXT = ("say.turn", "say.again")


class Figures(NamedTuple):
    usual: int
    mean: float
    longest: float
    within: float
    reports: int
    mean_of_all: float
    heard_out: float

    def __str__(self):
        usual = f"{self.usual:6} {self.mean:6.2f} {self.longest:8.2f} {self.within:11.1%}"
        return f"{usual} {self.reports:12} {self.mean_of_all:6.2f} {self.heard_out:17.1%}"


HEADING = f"{'':16} usual   mean  longest  within 2 s  all reports   mean  heard to the end"


def stopwatch(voice):
    """Times a sentence as the box joins it, and renders each of its clips once."""
    rendered = cache(lambda words: render_clip(voice, words))
    return cache(lambda speech: join_sounds([rendered(for_a_voice(without_name(phrase))) for phrase in speech]).seconds)


def in_every_colour(reports):
    """Their sentences, with each colour in turn to play next, since the seeds need not meet the slowest."""
    return {
        tuple(message(phrase.key, colour=colour) if phrase.key in _NEXT else phrase for phrase in report.speech)
        for report in reports
        for colour in (*COLOURS, *OTHER_COLOURS)
    }


def figures(reports, seconds):
    usual = [seconds(report.speech) for report in reports if report.is_usual]
    return Figures(
        len(usual),
        mean(usual),
        max(map(seconds, in_every_colour(report for report in reports if report.is_usual))),
        mean(length <= LIMIT_SECONDS for length in usual),
        len(reports),
        mean(seconds(report.speech) for report in reports),
        mean(seconds(report.speech) <= report.hands_seconds for report in reports),
    )


def slowest(reports, seconds):
    """Of those that differ in more than the face and the colours."""
    kinds = {}
    for speech in sorted(in_every_colour(reports), key=seconds, reverse=True):
        kinds.setdefault(tuple(phrase.key for phrase in speech if not phrase.key.startswith("say.face")), speech)
    return [f"{seconds(speech):6.2f} s  {' '.join(map(text, speech))}" for speech in list(kinds.values())[:SLOWEST]]


def measure(code, wanted_voice, games):
    """Prints one language's figures, and says whether it keeps to the limit."""
    with in_language(code):
        voice = find_voice(wanted_voice)
        seconds = stopwatch(voice)
        reports = [report for game in games.values() for report in game]
        print(f"\n{code}, spoken by {voice.name}\n{HEADING}")
        for name, game in (games | {"every game": reports}).items():
            print(f"{name:15} {figures(game, seconds)}")
        print("The slowest usual moves:", *slowest([each for each in reports if each.is_usual], seconds), sep="\n")
        print("The slowest others:", *slowest([each for each in reports if not each.is_usual], seconds)[:3], sep="\n")
        return figures(reports, seconds).longest <= LIMIT_SECONDS


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--language", action="append", choices=languages(), help="(default: all)")
    parser.add_argument("--voice", default="espeak-ng", help="as for victory-lane speech (default: espeak-ng)")
    args = parser.parse_args()
    games = every_game()
    try:
        slow = [code for code in args.language or languages() if not measure(code, args.voice, games)]
    except BoxError as error:
        sys.exit(str(error))
    if slow:
        sys.exit(f"A usual move lasts more than {LIMIT_SECONDS:g} s in: {', '.join(slow)}")


if __name__ == "__main__":
    main()
