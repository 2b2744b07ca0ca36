"""The short answers to "Which sign?". They are the box's own, in its order."""

from firmware.match.saved import Saved
from firmware.match.unknown_cards import answers_to_offer
from firmware.web.boards import Json
from firmware.wording import words


def sign_groups(saved: Saved) -> list[Json]:
    """An offer for each group of signs that do the same to the roll. A single sign is in the palette already."""
    assert saved.match
    return [
        {
            "verb": "play",
            "action": group.action,
            "label": words(f"say.{group.effect}-signs-{saved.match.position.face}"),
            "signs": group.signs,
        }
        for group in answers_to_offer(saved.match, saved.answers.deck)
        if group.action and group.signs[1:]
    ]
