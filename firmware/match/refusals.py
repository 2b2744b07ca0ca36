"""Why a command or an answer was not taken."""

from engine.errors import GameError
from firmware.message import Message, message


class Refused(Exception):
    """Nothing has changed."""

    def __init__(self, reason: Message) -> None:
        super().__init__(reason)
        self.reason = reason


def reason_for(error: GameError) -> Message:
    """An error with no `why` is one that only a script can cause, and keeps the engine's own words."""
    if error.why:
        return message(f"refusal.{error.why}", **error.facts)
    return message("refusal.of-a-script", detail=str(error))
