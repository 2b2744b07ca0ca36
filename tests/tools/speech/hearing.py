"""Whether a transcript has the words that were spoken. Only what cannot be heard is forgiven."""

import re

_UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBERS = [*_UNITS.split(), *(f"{ten} {unit}" for ten in _TENS.split() for unit in ["", *_UNITS.split()[1:10]])]
_SOUND_ALIKE = (
    "one won", "two to too", "four for fore", "eight ate", "second 2nd", "third 3rd", "red read", "blue blew",
    "colour color", "board bored", "die dye", "hear here", "no know", "ours hours", "plain plane", "tow toe",
    "road rode", "roll role", "whose whos", "choose chews", "new knew", "sign sine",
)  # fmt: skip
_SPELLING = {word: group.split()[0] for group in _SOUND_ALIKE for word in group.split()}


def normal_words(words):
    """Without case or punctuation, with numbers in words, and with one spelling for words that sound the same."""
    spelled = re.sub(r"(?<![0-9])[0-9]{1,2}(?![0-9]|nd|rd)", lambda digits: f" {_NUMBERS[int(digits[0])]} ", words)
    plain = spelled.lower().replace("'", "").replace("onto", "on to")
    return [_SPELLING.get(word, word) for word in re.findall(r"\w+", plain)]


def is_same(said, heard):
    """Spaces do not count, so "roadworks" is "road works"."""
    return "".join(normal_words(said)) == "".join(normal_words(heard))


def is_within(said, heard):
    words, wanted = normal_words(heard), "".join(normal_words(said))
    return any("".join(words[start:end]) == wanted for end in range(len(words) + 1) for start in range(end))
