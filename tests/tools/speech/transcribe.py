"""Lists the English clips that a recogniser mishears: `python -m tests.tools.speech.transcribe`."""

import argparse
import sys
from collections import Counter
from functools import cache, partial
from random import Random

from firmware.errors import BoxError
from firmware.speech.clips import joined
from firmware.speech.phrases import closed_set, for_a_voice
from firmware.speech.render import clip
from firmware.speech.voices import find_voice
from tests.tools.speech.hearing import is_same, is_within, normal_words
from tests.tools.speech.reports import every_game, of_the_journeys

IN_EVERY_COLOUR = ("say.turn", "say.again", "say.name")


def sample(prefixes, sentences):
    """Each message with one of its numbers or colours: one that the box was heard to say, if there is any."""
    met, series = {phrase for speech in sentences for phrase in speech}, {}
    for phrase in closed_set():
        if phrase.key.startswith(prefixes):
            series.setdefault(phrase if phrase.key in IN_EVERY_COLOUR else phrase.key, []).append(phrase)
    return [
        Random(phrases[0].key).choice([phrase for phrase in phrases if phrase in met] or phrases)
        for phrases in series.values()
    ]


def commonest_sentences(sentences):
    """For each phrase, of those that have more than one."""
    found = {}
    for speech, _ in Counter(speech for speech in sentences if len(speech) > 1).most_common():
        for phrase in speech:
            found.setdefault(for_a_voice(phrase), speech)
    return found


def report(wanted_voice, prefixes, hear):
    """A clip that is misheard alone is tried again within its commonest sentence."""
    voice = find_voice(wanted_voice)
    sound = cache(partial(clip, voice))
    sentences = [*(each.speech for game in every_game().values() for each in game), *of_the_journeys()]
    clips = list(
        {tuple(normal_words(for_a_voice(each))): for_a_voice(each) for each in sample(prefixes, sentences)}.values()
    )
    alone = hear([sound(words) for words in clips])
    misheard = [words for words in clips if not is_same(words, alone[sound(words)])]
    usual = commonest_sentences(sentences)
    wholes = {
        words: joined([sound(for_a_voice(each)) for each in usual[words]]) for words in misheard if words in usual
    }
    within = hear(list(wholes.values()))
    mended = [words for words, whole in wholes.items() if is_within(words, within[whole])]
    for words in misheard:
        line = f"{'alone ' if words in mended else 'ALWAYS'} {words!r} as {alone[sound(words)]!r}"
        print(f"{line}, and in its sentence {within[wholes[words]]!r}" if words in wholes else line)
    right = len(clips) - len(misheard)
    print(f"{voice.name}: of {len(clips)} clips, {right} heard alone, and {right + len(mended)} alone or in a sentence")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--voice", action="append", help="as for victory-lane speech (default: espeak-ng, then piper)")
    parser.add_argument("--keys", nargs="+", default=[""], help="only the messages whose keys begin so, such as say.")
    parser.add_argument("--threads", type=int, default=1)
    args = parser.parse_args()
    try:
        from tests.tools.speech.recogniser import transcripts
    except ModuleNotFoundError as error:
        sys.exit(f"{error}: run pip install '.[transcribe]' in the clone")
    try:
        for voice in args.voice or ("espeak-ng", "piper"):
            report(voice, tuple(args.keys), partial(transcripts, threads=args.threads))
    except BoxError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
