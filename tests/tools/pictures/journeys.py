"""Every screen, reached through the buttons and read back from the modelled panel.

Each journey yields (name, caption) when the panel shows something worth keeping. The pictures are both the
manual's gallery and the golden images.
"""

import tempfile
from pathlib import Path

from engine.deck import OUR_DECK, SIGNS
from firmware.controller.dialogs.likely_slips import MoreSlips
from firmware.devices import bitmaps
from firmware.match.commands import SetPreference, Start
from firmware.scene.views import WhoseTurn
from firmware.screens import splash
from firmware.screens.canvas import drawn
from firmware.settings.model import SpeechSettings
from firmware.storage.journal import COPIES
from tests.image.image_rig import ImageRig
from tests.playing.setting_up import go_to
from tests.rig import FOUR, Rig, settings

_HOTSPOT = {"name": "VICTORY-LANE-7K3F", "password": "MN4RTX9CHE"}
TRACK = ("limit3", "oil", "mater", "works2", "guido", "limit1", *OUR_DECK[::-1][:35])


def _step_to(rig, value):
    for _ in range([choice.value for choice in rig.scene.choices].index(value) - rig.frame.moment.cursor):
        rig.step()


def set_up(rig):
    """Setting up"""
    rig = rig(players="")
    yield "game", "Which board"
    rig.pop()
    yield "board-check", "One picture to check: colour order, steps between Starts, die"
    rig.take("Not like mine")
    yield "rule-side", "If it differs: count from Start to Start"
    rig.pop()
    yield "rule-die", "The die"
    rig.pop()
    yield "seats", "The board's colour order"
    rig.pop()
    yield "players", "Who is playing"
    rig.take("With little drivers")
    rig.pop()
    yield "family", "A grown-up with two little drivers"
    rig.undo()
    rig.undo()
    rig.take("Pick each seat")
    rig.step()
    yield "seat-little", "Any seat can be a little driver"
    rig.pop()
    rig.pop()
    for _ in range(4):
        rig.step()
    yield "seat-robot", "Or a robot: more bolts are stronger"
    go_to(rig, "ready")
    rig.next_picture()
    yield "ready", "Go, or More"
    rig.take("More")
    yield "more", "More lists what else can be changed"
    rig.pop()
    rig.step()
    yield "rule-cars", "How long, and how many cars"
    rig.take("4")
    rig.take("starter")
    yield "starter", "Who starts"
    rig.pop()
    rig.take("pawns")
    rig.step()
    yield "pawns", "Plain or numbered pawns"
    rig.pop()
    rig.take("spaces")
    rig.step()
    yield "spaces", "Plain spaces, or picture stickers"
    for wanted in ("plain", "House rules", "flag_entry"):
        rig.take(wanted)
    yield "rule-flag-entry", "A house rule"
    rig.start()
    yield "line-up", "Where the cars begin"


def turn(rig):
    """A turn, with plain pawns"""
    rig = rig(players=FOUR, pace="relaxed").start()
    while not isinstance(rig.picture, WhoseTurn):
        rig.next_picture()
    yield "first-turn", "Whose turn"
    rig.rolls.append("4")
    rig.press()
    rig.wait(0.25)
    yield "tumble", "The die tumbles"
    rig.wait(0.2)
    yield "landed", "It lands"
    rig.wait(0.3)
    yield "move", "Where the car stands, and where it ends"
    rig.next_picture()
    yield "whose-turn", "The next turn, with the last move in small"
    rig.arrange("fix green 0 8", "fix blue 0 7", "fix red 4 14", "fix yellow -1 12")
    rig.pop("flag")
    yield "flag-bump", "A flag: who comes out, and whom they send to the garage"
    rig.arrange("fix red 0 20")
    rig.pop("1")
    yield "choose", "A white strip means choose: the front car comes first"
    rig.step()
    yield "choose-next", "NEXT shows another"
    rig.wait(12)
    yield "what-to-press", "If nobody answers: what to press"
    rig.pop()
    yield "picked", "After the pick: where that car belongs"
    rig.press("undo")
    yield "put-back", "Undo: what to put back"
    rig.press("next")
    rig.pop()
    yield "made", "After NEXT and POP: the other car was moved"
    rig.pop("2")
    rig.pop()
    rig.restart()
    rig.pop()
    yield "last-move", "After power-on: was the last move made?"
    rig.arrange("place red -1 -1 3 17", "turn red")
    rig.pop("5")
    rig.restart()
    rig.pop()
    yield "moved-already", "Or, during a choice: has a car been moved?"
    rig.step()
    yield "moved-already-yes", "NEXT shows where each move would have ended"


def moving(rig):
    """Pictures that move"""
    rig = rig(players="red yellow green", pace="relaxed", rules={"cars": "2"}).start()
    rig.arrange("fix red 0 8", "fix yellow 0 5")
    rig.pop("4")
    rig.wait(0.1)
    yield "driving", "A small car reaches each space with its tick"
    rig.wait(1.05)
    yield "hit", "The victim is hit as the bump sounds"
    rig.next_picture()
    rig.wait(0.15)
    yield "spinning", "Its car spins into the garage"
    rig.arrange("place red -1 25", "turn red").pop("3")
    rig.next_picture()
    rig.wait(0.5)
    yield "cheering", "Into the lane"
    rig.arrange("fix red -1 26", "turn red").pop("2")
    rig.next_picture()
    rig.wait(1.1)
    yield "celebrating", "The win, with no further press"


def picture_spaces(rig):
    """A turn, with picture spaces"""
    rig = rig(players="red yellow green", picture_spaces=True, drivers={"red": "little"}).start()
    rig.arrange("fix red 0 11", "fix yellow -1 5", "fix green 0 3")
    rig.pop("4")
    yield "picture-move", "The car on the small picture drives to the large one"
    rig.pop("3")
    yield "picture-choose", "A choice that would bump"
    rig.pop()
    rig.press("undo")
    yield "picture-undo", "Undo adds the nearest Start"


def miscounts(rig):
    """That is not where I am"""
    rig = rig(players="red yellow green").start()
    rig.arrange("fix red 0 5", "fix yellow 0 2")
    rig.pop("4")
    yield "move-bump", "A move that bumps"
    rig.press("next")
    yield "as-shown", "NEXT: put the car where the box says"
    rig.step()
    yield "truth", "Or step to where it really is"
    rig.step()
    yield "truth-next", "Another"
    rig.pop()
    yield "truth-fixed", "The box follows"
    rig.arrange("place red 0 3 9 15 yellow -1 -1 -1 -1")
    for face in "25":
        rig.arrange("turn red").pop(face)
        rig.pop()
    rig.press("next")
    for _ in range(3):
        rig.step()
    assert isinstance(rig.choice.value, MoreSlips)
    yield "slip-shared", "Of many guesses, one car is asked first"


def editions(rig):
    """Other editions"""
    rig = rig(players="")
    _step_to(rig, "trouble-warp")
    yield "board-warp", "An edition"
    rig.step()
    yield "board-maedn", "Another"
    _step_to(rig, "kimble")
    yield "board-kimble", "One with its own colour order"
    rig.take("trouble-warp")
    yield "board-check-warp", "A board with special spaces, and their steps from Start"
    rig.take("Not like mine")
    rig.pop()
    yield "rule-red-one", "The die's red 1"
    rig.pop()
    yield "rule-warp", "Where the Warp lies"
    rig.pop()
    yield "rule-double", "And Double Trouble"
    rig.pop()
    _step_to(rig, "other-colours")
    yield "other-colours", "The board has other colours"
    rig.pop()
    rig.pop()
    _step_to(rig, "purple")
    yield "colour", "What a seat is called"
    rig.pop()
    rig.take("orange")
    rig.take("black")
    yield "seats-called", "The order, in those colours"
    rig.play_until(lambda: rig.screen == "players")
    rig.take((("red", "green", "blue", "yellow"), ()))
    rig.start().arrange("fix red -1 4", "fix green -1 27", "fix yellow -1 27", "fix blue -1 1")
    rig.pop("2")
    yield "warp", "A move through a Warp, with a bump at each end"
    rig.next_picture()
    yield "warp-across", "From one Warp to the other"
    rig.pop("1")
    yield "red-one", "A red 1: the others come out"
    rig.pop("2")
    rig.take("move 1")
    yield "double", "Double Trouble"
    rig.menu("Show board")
    yield "board-marks", "The map marks both kinds of space"
    rig.remote(Start(rig.saved.answers._replace(game="mens-erger-je-niet", players=("red", "yellow"))))
    rig.arrange("place red -1 -1 0 3").pop("3")
    rig.next_picture()
    yield "own-bump", "Mens erger je niet: landing on your own car"


def fresh_roll(rig):
    """A fresh roll at a speed limit"""
    rig = rig("race-champions", track=TRACK, rules={"limit_roll": "fresh"}).start()
    rig.pop("1")
    rig.next_picture()
    yield "to-check", "Roll for the limit"
    rig.pop("2")
    yield "limit-check", "That roll moves nothing"


def numbered(rig):
    """A turn, with numbered cars"""
    rig = rig(players="red yellow green", numbered=True, drivers={"yellow": "little"}).start()
    rig.menu("Hints", "Show the best car")
    rig.arrange("fix red -1 9", "fix green 0 17")
    rig.pop("3")
    yield "choose-number", "Car 2 is in front"
    rig.step()
    yield "choose-hint", "Car 1 would bump green, and has the hint's bulb"
    rig.pop()
    yield "bump", "Green's car 1 goes to its garage"
    rig.pop("5")
    yield "move-number", "A little driver is told which car"
    rig.pop("flag")
    yield "flag-numbers", "A flag names each car"
    rig.press("undo")
    yield "put-back-many", "Undo of a flag"


def lap_endings(rig):
    """The end of a lap"""
    rig = rig(players="red yellow green", rules={"cars": "2"}).start()
    rig.arrange("fix red -1 3")
    rig.pop("3")
    rig.take("move 0")
    rig.press("next")
    yield "hop", "A hop past your own car, brought back by NEXT"
    rig.arrange("fix yellow 0 -1")
    rig.pop("2")
    yield "no-move", "No car can move"
    rig.pop("flag")
    yield "flag", "A flag that brings one car out"
    rig.pop("flag")
    yield "flag-none", "A flag that brings none"
    rig.arrange("fix red 4 26", "turn red")
    rig.pop("5")
    yield "lane", "Into Victory Lane"
    rig.pop()
    yield "in-lane", "It is safe"
    rig.arrange("fix red 3 27", "turn red")
    rig.pop("1")
    rig.next_picture()
    yield "winner", "The last car is home"
    rig.pop()
    yield "first-winner", "Race on, or stop"
    rig.pop()
    rig.arrange("fix yellow 0 28", "fix yellow -1 27").pop("1")
    rig.next_picture()
    rig.next_picture()
    yield "finish", "Second place"
    rig.pop()
    yield "podium", "The podium"
    rig.next_picture()
    yield "prize", "Every player has an award"
    rig.menu("Past winners")
    yield "winners", "Past winners, and how the die fell"


def choices(rig):
    """Robots, house rules and one button"""
    rig = rig(pace="brisk", buttons=1, rules={"flag_entry": "ask"}, drivers={"green": "hard"}).start()
    rig.pop("3")
    rig.rolls.append("2")
    rig.next_picture()
    yield "robot", "A robot pops by itself"
    rig.wait(2)
    rig.next_picture()
    yield "then-pop", "Move its pawn, then POP"
    rig.pop()
    rig.pop("flag")
    yield "ask-out", "Asking before a car comes out"
    rig.ready()
    rig.down()
    rig.wait(0.2)
    yield "holding", "With one button, the arrow fills while POP is held"
    rig.wait(0.65)
    rig.up()
    yield "ask-stay", "Then the next choice shows: stay in"
    rig.menu("New game", True, "trouble")
    for _ in range(len(rig.scene.choices) - 1):
        rig.step()
    yield "way-back", "Set-up's way back"
    rig.step()
    rig.play_until(lambda: rig.screen == "line-up")
    rig.pop("6")
    yield "enter", "Classic Trouble: a 6 brings a car out"


def race(rig):
    """Race Champions"""
    rig = rig("race-champions", FOUR, track=TRACK, rules={"extra_roll": "ask"})
    rig.play_until(lambda: rig.screen == "track")
    yield "track", "Keep, learn or deal the track"
    rig.take("show")
    yield "cards", "The cards in order"
    rig.start().pop("2")
    yield "roll-again", "Oil, under the house rule that asks first"
    rig.take("stay")
    for face, name, first, then in [
        ("3", "mater", "Drive to the tow truck", "And stop"),
        ("4", "works", "Road works: forward by the die, then back 2", "The way back"),
        ("6", "limit", "Drive to a speed limit", "Too fast: stop"),
        ("3", "guido", "Guido: drive, and stand beside the sign", "Beside the sign"),
    ]:
        rig.pop(face)
        yield f"sign-{name}", first
        rig.next_picture()
        yield f"obey-{name}", then
    rig.arrange("turn blue", "fix blue 6 0")
    rig.pop("3")
    rig.next_picture()
    rig.next_picture()
    yield "missed", "The missed turn: put it back"
    rig.arrange("fix yellow 3 40")
    rig.pop("2")
    yield "race-won", "Over the line"
    rig.next_picture()
    rig.next_picture()
    yield "to-start", "All cars go to the start"
    rig.press("undo")
    yield "token-back", "Undo of a win"
    rig.play_until(lambda: rig.screen == "track")
    rig.take("learn")
    rig.pop("4")
    yield "sign-kind", "An unknown card: POP for any of these, which end the turn"
    rig.step()
    yield "sign-go", "NEXT: these give another roll"
    rig.step()
    yield "sign-works-asked", "Road works and Guido are shown alone"
    rig.take("every-sign")
    rig.take("limit")
    rig.step()
    rig.step()
    yield "sign-number", "After the kind of sign, its number"
    rig.pop()
    rig.pop("5")
    rig.take("every-sign")
    rig.take("limit")
    rig.take("limit3")
    rig.next_picture()
    yield "twins", "A hint about equal neighbours"


def signs(rig):
    """The eleven signs"""
    rig = rig("race-champions", track=(SIGNS * 4)[:41])
    rig.play_until(lambda: rig.screen == "track")
    rig.take("show")
    for page in (1, 2, 3):
        yield f"signs-{page}", ", ".join((SIGNS * 2)[4 * page - 4 : 4 * page])
        rig.pop()


def fixing(rig):
    """Keeping box and board together"""
    rig = rig(players=FOUR).start()
    rig.arrange("fix red -1 9", "fix red -1 28", "fix green -1 5", "fix blue 0 20")
    rig.press("next")
    yield "board", "The whole board"
    rig.press("next")
    yield "board-colour", "Then each colour's pawns, large"
    rig.restart()
    yield "resume", "After power-on"
    rig.press("next")
    yield "start-again", "NEXT offers a new game with the same players"
    rig.restart()
    rig.pop()
    rig.next_picture()
    yield "recap", "After a fix, every pawn is checked"
    rig.play_until(lambda: isinstance(rig.pictures[-1], WhoseTurn))
    rig.press("next", 2.1)
    yield "menu-gate", "A long hold asks first"
    rig.take(True)
    rig.step()
    yield "menu", "The menu has groups"
    rig.pop()
    rig.pop()
    yield "fix", "Fixing the board"
    rig.take("One of the cars")
    rig.take("red")
    rig.step()
    yield "fix-which", "Which car"
    rig.pop()
    rig.take("Further on")
    for _ in range(9):
        rig.step()
    yield "fix-where", "Where it really is"
    rig.pop()
    yield "fix-done", "Nothing changes until Done"
    rig.pop()
    yield "refused", "An impossible position"
    rig.pop()
    yield "fix-in-the-way", "Back in the list, the car that is in the way comes first"
    rig.pop()
    rig.take("Starting area")
    rig.take("done")
    yield "fixed", "Fixed"
    rig.play_until(lambda: isinstance(rig.pictures[-1], WhoseTurn))
    rig.pop("3")
    rig.pop()
    rig.pop("2")
    rig.menu("Fix board")
    yield "slip-whose", "After some pops, it first asks whose car is elsewhere"
    rig.pop()
    yield "slip", "Then the likeliest slip"
    rig.pop()
    yield "slip-fixed", "What has changed"
    rig.menu("Turn the map")
    rig.step()
    yield "turn-map", "Turning the map"
    rig.pop()
    rig.menu("Drop out", "blue", True)
    yield "dropped", "A player has left"
    rig.arrange("place red 3 17 -1 -1 yellow 5 12 -1 -1 green 9 -1 -1 31")
    rig.menu("Join", "blue", "Person")
    yield "join-where", "A latecomer is offered a place near the last player"
    rig.pop()
    yield "joined", "A player joins"
    rig.menu("Swap a seat", "blue", "normal")
    yield "swapped", "A robot takes over a seat"


def fixing_a_race(rig):
    """Putting a race right"""
    rig = rig("race-champions", "green red", drivers={"green": "normal"}).start()
    rig.pop("5")
    while rig.screen != "stayed":
        rig.wait(0.1)
    yield "robot-unknown-card", "A robot's car is moved before the box asks about its card"
    rig.pop()
    rig.pop()
    rig.menu("Fix board", "One of the signs", 5, "works", "works2")
    yield "fix-done-sign", "Done shows each change: a sign"
    for answer in ("The tokens", "red"):
        rig.take(answer)
    rig.step()
    yield "fix-tokens", "Who holds a token"
    for answer in (1, "Whose turn", "green"):
        rig.take(answer)
    rig.next_picture()
    yield "fix-done-token", "A token"
    rig.next_picture()
    yield "fix-done-turn", "And the turn"


def head_starts(rig):
    """Head starts"""
    rig = rig(drivers={"green": "normal"})
    go_to(rig, "ready")
    rig.step()
    yield "head-start-offer", "Against a robot, the box suggests one"
    rig.take("More")
    rig.take("head-starts")
    _step_to(rig, 0.5)
    yield "head-start-size", "Or choose one for each seat"
    for wanted in (2, 0, "go"):
        rig.take(wanted)
    rig.next_picture()
    rig.next_picture()
    yield "head-start", "The line-up tells everybody"


def bedtime(rig):
    """Bedtime"""
    rig = rig(players=FOUR).start()
    rig.arrange("place red 9 29 30 31 yellow 30 31 -1 -1 green 20 31 -1 -1")
    rig.menu("Who is ahead?")
    yield "standing", "Who is ahead, with the cars in each lane"
    rig.next_picture()
    yield "placed", "Each player's lane, and how far the other cars have come"
    rig.pop()
    rig.menu("Last three rounds")
    rig.next_picture()
    yield "turns-left", "A moon for each turn that is left"
    rig.menu("Finish now")
    yield "podium-of-four", "The podium of a game that was cut short"


def just_pop(rig):
    """Just pop, and the die as a game of its own"""
    rig = rig(players="red yellow green").start()
    rig.menu("Just pop", True)
    yield "just-pop", "The box follows no pawns"
    rig.pop("5")
    rig.next_picture()
    yield "just-pop-turn", "After the die, whose turn"
    rig.restart()
    yield "just-pop-recalled", "After power-on: was this roll played?"
    rig.undo()
    yield "just-pop-undone", "Undo names the roll"
    rig.menu("Follow the cars again")
    yield "follow", "Place the cars, and Done follows them again"
    rig.pop()
    yield "following", "Every car is pointed out"
    rig.menu("New game", True)
    _step_to(rig, "die")
    yield "game-die", "For any other board game"
    rig.pop()
    rig.take("1,2,3")
    rig.step()
    yield "turns", "With or without turns"
    rig.pop()
    rig.pop("2")
    yield "die-alone", "Without turns, the face stays"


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
    (rig.folder / COPIES[0]).write_bytes(b"not a save" * 100)
    rig.restart()
    yield "notice", "A notice"


def checks(rig):
    """Checking the box"""
    rig = rig(speech=SpeechSettings(enabled=True)).start()
    rig.menu("Volume")
    rig.step()
    yield "volume", "Each step of the volume is heard"
    rig.pop()
    rig.menu("Buzzer volume")
    rig.step()
    yield "buzzer-volume", "The buzzer has a quiet step"
    rig.undo()
    rig.menu("Turn on the web page", True)
    rig.step()
    yield "grown-up", "Three sums keep a small child from turning the page on"
    rig.pop()
    rig.pop()
    rig.menu("Check the box")
    rig.step()
    yield "check", "The parts that can be checked"
    rig.pop()
    yield "check-card", "The test card"
    rig.pop()
    yield "check-edges", "Each check asks what was seen or heard"
    rig.pop()
    rig.pop()
    yield "check-passed", "A part that works"
    rig.pop()
    rig.take("Buttons")
    yield "check-button", "POP answers for a button that does nothing"
    rig.pop()
    yield "check-fault", "A fault, and what to do about it"
    rig.pop()
    rig.take("The lights")
    rig.pop()
    yield "check-lamp", "Each light in turn"
    rig.play_until(lambda: rig.screen == "check")
    rig.take("Buzzer")
    rig.step()
    rig.step()
    yield "check-buzzer", "A buzzer that works the other way round"
    rig.pop()
    rig.pop()
    rig.take("Speaker")
    yield "check-speaker", "The speaker"


def language(rig):
    """Languages"""
    rig = rig(players="")
    for _ in rig.scene.choices[1:]:
        rig.step()
    yield "language-first", "A new box offers its languages after the games"
    rig.pop()
    yield "language", "Each language is written in itself"
    _step_to(rig, SetPreference("language", "fr"))
    yield "language-fr", "And so is the question"
    rig.pop()
    rig.start().next_picture()
    rig.menu("Settings")
    _step_to(rig, "language")
    yield "language-menu", "The menu has the same globe in every language"
    rig.pop()
    rig.take(SetPreference("language", "es"))
    rig.remote(Start(rig.saved.answers._replace(players=("yellow", "green"))))
    yield "line-up-es", "Spanish: a long colour is set smaller"
    rig.pop("flag")
    rig.menu("language", SetPreference("language", "de"))
    rig.press("undo")
    yield "put-back-de", "German"
    rig.menu("language", SetPreference("language", "it"))
    rig.menu("new")
    yield "new-game-it", "Italian"
    rig.pop()
    rig.menu("language", SetPreference("language", "nl"))
    rig.menu("fix")
    yield "fix-nl", "Dutch"


def names(rig):
    """Names"""
    rig = rig(players=FOUR).start()
    tables = [
        {"Søren": "Danish", "Łucja": "Polish", "Begoña": "Spanish", "Nguyễn": "Vietnamese"},
        {"Σοφία": "Greek", "Андрій": "Ukrainian", "Ђорђе": "Serbian", "小明": "A name that the font lacks: the colour"},
    ]
    for number, table in enumerate(tables):
        called = dict(zip(FOUR.split(), table, strict=True))
        rig.remote(Start(rig.saved.answers._replace(names=called)))
        for colour, name in called.items():
            while not isinstance(rig.picture, WhoseTurn):
                rig.next_picture()
            yield f"name-{number + 1}-{colour}", table[name]
            rig.pop("1")


def card_image(rig):
    """On the card image"""
    rig = rig(on_image=True)
    yield "panel-chip", "At the first start, each kind of panel is tried in turn"
    rig.pop()
    yield "speaker-fitted", "The buzzer keeps its tunes unless a speaker is heard"
    rig.pop()
    rig.start()
    rig.card.add_update("2030-01-02-abcdef0")
    rig.restart()
    rig.step()
    yield "update", "An update file has been found and checked"
    rig.pop()
    yield "update-wait", "While it is installed"
    rig.restart()
    rig.pop()
    rig.menu("Check the box", "SD card")
    rig.step()
    yield "sd-card", "The SD card's jobs are under Check the box"
    rig.pop()
    yield "backed-up", "A backup has been made"
    rig.pop()
    rig.turn_the_page_on()
    yield "hotspot", "The QR code that joins the box's hotspot"


JOURNEYS = [
    set_up, turn, moving, numbered, picture_spaces, miscounts, editions, fresh_roll, lap_endings, choices, race, signs,
    fixing, fixing_a_race, head_starts, bedtime, just_pop, language, names, checks, card_image, faults,
]  # fmt: skip
_KEEPS_MARK = {"heard", "tumble", "landed"}


def pictures(journey):
    """The journey's (name, caption, image) in order."""
    with tempfile.TemporaryDirectory() as folder:
        rigs = []

        def rig(*args, on_image=False, **more):
            rigs.append(
                ImageRig(Path(folder), hotspot=_HOTSPOT) if on_image else Rig(Path(folder), settings(*args, **more))
            )
            return rigs[-1]

        for name, caption in journey(rig):
            if name not in _KEEPS_MARK:
                rigs[-1].wait(0.24)
            if journey is not moving:
                rigs[-1].display.serve(now=rigs[-1].frame.moment.shown_at)  # a picture that moves, as it came up
            yield name, caption, rigs[-1].image()
        rigs[-1].close()
    if journey is faults:
        for name, caption in (("hello", "Starting"), ("goodbye", "Powering off")):
            yield name, caption, bitmaps.unpack(bitmaps.pack(drawn(getattr(splash, name)).image))
