"""Every screen, reached through the buttons and read back from the modelled panel.

Each journey yields (name, caption) when the panel shows something worth keeping. The pictures are both the
manual's gallery and the golden images.
"""

import tempfile
from pathlib import Path

from engine.deck import OUR_DECK, SIGNS
from firmware.devices import frames
from firmware.screens import splash
from firmware.screens.canvas import drawn
from firmware.storage.reader import SAVE
from firmware.table.prompt import BLINK_SECONDS, PAGE_SECONDS
from tests.rig import FOUR, Rig, settings

TRACK = ("limit3", "oil", "mater", "works2", "guido", "limit1", *OUR_DECK[::-1][:35])


def set_up(rig):
    """Setting up"""
    rig = rig(players="")
    yield "game", "Which game"
    for name, caption in [
        ("seats", "The board's colour order"),
        ("players", "Who plays"),
    ]:
        rig.pop()
        yield name, caption
    rig.take("Pick each seat")
    rig.pop()
    rig.pop()
    rig.step()
    rig.step()
    yield "seat", "Any seat can be a robot"
    rig.pop()
    rig.pop()
    yield "starter", "Who starts"
    rig.pop()
    rig.step()
    yield "rule-cars", "A short or a full race"
    rig.pop()
    yield "house-rules", "House rules"
    rig.take("Change them")
    yield "rule-side", "The size of the board"
    rig.pop()
    yield "rule-die", "The faces of the die"
    rig.pop()
    yield "rule-flag-entry", "A house rule"
    rig.pop()
    yield "line-up", "Where the cars begin, and who pops"


def lap(rig):
    """Cars Trouble and classic Trouble"""
    rig = rig(players=FOUR, pace="brisk").start()
    rig.ready()
    rig.rolls.append("4")
    rig.press()
    rig.wait(0.3)
    yield "tumble", "The die tumbles"
    rig.wait(0.2)
    yield "landed", "It lands"
    rig.wait(10)
    yield "move", "A forced move, and who is next"
    rig.arrange("fix green 0 8", "fix blue 0 7", "fix red 4 14", "fix yellow -1 12")
    rig.pop("flag")
    yield "flag-bump", "A flag: who comes out, and who is bumped"
    rig.pop("3")
    yield "choose", "Choosing: the left half is white"
    rig.wait(BLINK_SECONDS - 0.2)
    yield "choose-blink", "The car blinks to its target"
    rig.wait(2 * BLINK_SECONDS)
    rig.step()
    yield "choose-next", "NEXT shows the next car"
    rig.press("undo")
    rig.press("undo")
    yield "put-back-many", "Undo of a flag"
    rig.pop()
    rig.pop()
    rig.pop()
    yield "bump", "A bump"
    rig.press("undo")
    yield "put-back", "Undo: what to put back"
    rig.press("next")
    yield "other-car", "Then NEXT: we moved the other car"
    rig.pop()
    yield "made", "It is pointed out, not ordered again"
    rig.pop("2")
    rig.pop()
    rig.restart()
    rig.pop()
    yield "last-move", "After power-on: was the last move made?"


def lap_endings(rig):
    """The end of a lap"""
    rig = rig(players="red yellow green", rules={"cars": "2"}).start()
    rig.arrange("fix red -1 3")
    rig.pop("3")
    rig.take("move 0")
    yield "hop", "A hop past your own car"
    rig.arrange("fix yellow 0 -1")
    rig.pop("2")
    yield "no-move", "No car can move"
    rig.pop("flag")
    yield "flag", "A flag that brings one car out"
    rig.pop("flag")
    yield "flag-none", "A flag that brings none"
    rig.arrange("fix red 4 26", "turn red")
    rig.pop("5")
    rig.take("move 26")
    yield "lane", "Into Victory Lane"
    rig.arrange("fix red 3 27", "turn red")
    rig.pop("1")
    yield "finish", "The last car is home"
    rig.pop()
    yield "first-winner", "Race on, or stop"
    rig.pop()
    yield "whose-turn", "Whose turn"
    rig.arrange("fix yellow 0 28", "fix yellow -1 28")
    rig.pop()
    yield "podium", "The podium"
    rig.menu("Past winners")
    yield "winners", "Past winners, and how the die fell"


def choices(rig):
    """House rules and robots"""
    rig = rig(rules={"flag_entry": "ask"}, drivers={"green": "hard"}).start()
    rig.rolls.extend("32")
    rig.pop()
    yield "robot", "A robot has popped: move its pawn, then POP"
    rig.pop()
    rig.pop("flag")
    yield "ask-out", "Asking before a car comes out"
    rig.menu("New game", True, "trouble")
    rig.play_until(lambda: rig.screen == "line-up")
    rig.pop("6")
    yield "enter", "Classic Trouble: a 6 brings a car out"


def race(rig):
    """Race Champions"""
    rig = rig("race-champions", FOUR, track=TRACK)
    rig.play_until(lambda: rig.screen == "track")
    yield "track", "Keep, learn or deal the track"
    rig.take("show")
    yield "cards", "The cards in order"
    rig.start()
    for face, name, caption in [
        ("1", "sign-limit", "Within the limit"),
        ("1", "sign-oil", "Oil"),
        ("1", "sign-mater", "Mater"),
        ("4", "sign-works", "Road works"),
        ("6", "too-fast", "Over the limit"),
        ("5", "sign-guido", "Guido: stand beside the sign"),
    ]:
        rig.pop(face)
        yield name, caption
    rig.arrange("turn green", "fix green 6 0")
    rig.pop("3")
    rig.wait(PAGE_SECONDS)
    yield "missed", "The missed turn: put it back"
    rig.arrange("fix red 3 40")
    rig.pop("2")
    yield "race-won", "A race is won"
    rig.press("undo")
    yield "token-back", "Undo of a win"
    rig.pop()
    rig.pop()
    rig.take("learn")
    rig.pop("4")
    yield "sign-kind", "Learning: the kind of sign"
    rig.pop()
    rig.step()
    rig.step()
    yield "sign-number", "Then its number"
    rig.pop()
    rig.pop("5")
    rig.pop()
    rig.take("limit3")
    rig.wait(PAGE_SECONDS)
    yield "twins", "A hint about equal neighbours"


def signs(rig):
    """The eleven signs"""
    rig = rig("race-champions", track=(SIGNS * 4)[:41])
    rig.play_until(lambda: rig.screen == "track")
    rig.take("show")
    for page in (1, 2, 3):
        yield f"signs-{page}", ", ".join((SIGNS * 2)[4 * page - 4 : 4 * page])
        rig.pop()


def mending(rig):
    """Keeping box and board together"""
    rig = rig(players=FOUR).start()
    rig.arrange("fix red -1 9", "fix red -1 28", "fix green -1 5", "fix blue 0 20")
    rig.press("next")
    yield "board", "NEXT: the whole board"
    rig.press("next")
    yield "board-colour", "Then colour by colour"
    rig.restart()
    yield "resume", "After power-on"
    rig.pop()
    yield "recap", "The last change is pointed out"
    rig.press("next", 2.1)
    yield "menu-gate", "A long hold asks first"
    rig.take(True)
    rig.step()
    rig.step()
    rig.step()
    yield "menu", "The menu"
    rig.pop()
    yield "fix", "Fixing the board"
    rig.take("A car")
    rig.take("red")
    rig.step()
    yield "fix-which", "Which car"
    rig.pop()
    rig.take("Further on")
    rig.step()
    yield "fix-where", "Where it really is"
    rig.pop()
    yield "fixed", "Fixed"
    rig.menu("Fix board", "A car", "red", 11, "Further on", 14)
    yield "refused", "An impossible position"
    rig.pop()
    rig.menu("Turn the map")
    rig.step()
    yield "turn-map", "Turning the map"
    rig.pop()
    rig.menu("Drop out", "blue", True)
    yield "dropped", "A player has left"


def faults(rig):
    """Faults"""
    rig = rig(pace="brisk").start()
    rig.down()
    yield "heard", "An hourglass, top right: heard, but too soon"
    rig.up()
    rig.down("undo")
    rig.wait(12.5 - rig.now % 8 + 8)
    yield "warning", "The warning mark"
    rig.wait(8.5 - rig.now % 8)
    yield "stuck", "Its words come and go"
    rig.up("undo")
    rig.close()
    for path in rig.folder.iterdir():
        path.unlink()
    (rig.folder / SAVE).write_bytes(b"not a save" * 100)
    rig.restart()
    yield "notice", "A notice"


JOURNEYS = [set_up, lap, lap_endings, choices, race, signs, mending, faults]
_KEEPS_MARK = {"heard", "tumble", "landed", "choose-blink"}


def pictures(journey):
    """The journey's (name, caption, image) in order."""
    with tempfile.TemporaryDirectory() as folder:
        rigs = []

        def rig(*args, **more):
            rigs.append(Rig(Path(folder), settings(*args, **more)))
            return rigs[-1]

        for name, caption in journey(rig):
            if name not in _KEEPS_MARK:
                rigs[-1].wait(0.24)
            yield name, caption, rigs[-1].image()
        rigs[-1].close()
    if journey is faults:
        for name, caption in (("hello", "Starting"), ("goodbye", "Powering off")):
            yield name, caption, frames.unpack(frames.pack(drawn(getattr(splash, name)).image))
