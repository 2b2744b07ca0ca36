"""Another game with the same players."""

from firmware.match.saved import Answers, Saved


def rematch(saved: Saved) -> Answers:
    return saved.answers
