"""The command that each verb of `/api/act` asks for."""

from typing import Any

from engine.errors import unknown
from engine.rules import COLOURS
from firmware.match.commands import (
    ChooseForDriver,
    Finish,
    Join,
    JustPop,
    LastRounds,
    Play,
    Pop,
    Start,
    Stop,
    SwapSeat,
    Undo,
)
from firmware.match.rematch import rematch
from firmware.match.saved import Snapshot
from firmware.match.set_up import PERSON
from firmware.match.track import laid_afresh
from firmware.web import fixes, guard, set_up
from firmware.web.head_starts import with_requested_head_starts
from firmware.web.limits import Refusal
from firmware.web.menu import SITTERS
from firmware.web.wire import PageCommand
from firmware.wording import words

_VERBS = (
    *("pop", "drive", "undo", "stop", "play", "mend", "fix", "truth", "just-pop", "start", "rematch"),
    *("join", "swap", "last-rounds", "finish"),
)


def read_command(body: dict[str, Any], snapshot: Snapshot) -> PageCommand:
    """Raises Refusal or BadSetup for a body that makes no sense. Whether the game allows it is for the box to say."""
    _check_game_number(body, snapshot)
    match guard.read_text(body, "verb"):
        case "pop":
            return Pop()
        case "drive":
            return ChooseForDriver()
        case "undo":
            return Undo()
        case "stop":
            return Stop()
        case "play":
            return Play(guard.read_text(body, "action"))
        case "mend":
            return fixes.read_mend(body)
        case "fix":
            return fixes.read_draft(body, snapshot)
        case "truth":
            return fixes.read_truth(body)
        case "just-pop":
            return JustPop()
        case "start":
            return Start(set_up.answers(body, snapshot.saved.answers))
        case "rematch":
            answers = with_requested_head_starts(rematch(snapshot.saved), body, for_others={})
            return Start(laid_afresh(answers, ()) if guard.read_yes_or_no(body, "new_track", False) else answers)
        case "join":
            driver = _read_driver({"driver": PERSON} | body)
            return Join(_read_colour(body), driver, guard.read_yes_or_no(body, "catch_up", False), _read_name(body))
        case "swap":
            return SwapSeat(_read_colour(body), _read_driver(body), _read_name(body))
        case "last-rounds":
            return LastRounds(guard.read_yes_or_no(body, "on", True))
        case "finish":
            return Finish(fixes.read_draft(body, snapshot) if body.get("follow") is True else None)
        case verb:
            raise Refusal(400, unknown("verb", verb, _VERBS))


def _check_game_number(body: dict[str, Any], snapshot: Snapshot) -> None:
    """The page sends its menu's actions again if a robot moves first, but they must not reach a later game."""
    match = snapshot.saved.match
    if "game_number" in body and not (match and match.number == body["game_number"]):
        raise Refusal(409, words("refusal.moved-on"))


def _read_colour(body: dict[str, Any]) -> str:
    if (colour := guard.read_text(body, "colour")) not in COLOURS:
        raise Refusal(400, unknown("colour", colour, COLOURS))
    return colour


def _read_driver(body: dict[str, Any]) -> str | None:
    if (driver := guard.read_text(body, "driver")) not in SITTERS:
        raise Refusal(400, unknown("driver", driver, SITTERS))
    return None if driver == PERSON else driver


def _read_name(body: dict[str, Any]) -> str | None:
    return guard.read_text(body, "name") if "name" in body else None
