"""What the box says after each pop of seeded whole games. Reports hold messages, and so suit every language."""

from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple
from unittest.mock import patch

from engine.catalogue import EVERY_GAME
from engine.deck import OUR_DECK, deal
from engine.events import moves
from firmware.scene.scene import Speech
from firmware.speech.phrases import without_name
from tests.rig import FOUR, Rig, Voice, settings
from tests.tools.pictures.journeys import JOURNEYS, pictures
from tests.tools.playtest.children import HANDS, TELLING

DIE_POPS = 40  # a game of just a die has no end
_PLAIN = {"popped", "moved", "again", "sign"}
_WARNINGS = ("say.would-", "say.hint")


class Report(NamedTuple):
    speech: Speech
    is_usual: bool  # a plain move forward, or the question which car or which sign, with no warning
    hands_seconds: float  # from its start until quick hands press again


class Setup(NamedTuple):
    game: str
    players: str
    numbered: bool = False
    little: bool = False
    knows_track: bool = True


def setups(game):
    laps = [{}, {"numbered": True}, {"little": True}]
    kinds = {"die": [{}], "race-champions": [{}, {"knows_track": False}]}.get(game, laps)
    return [Setup(game, players, **kind) for players in ("red green", FOUR) for kind in kinds]


def every_game():
    """The reports of each game, by its name."""
    return {
        game: [report for seed, setup in enumerate(setups(game)) for report in play_game(setup, seed)]
        for game in EVERY_GAME
    }


def of_the_journeys():
    """Every sentence of the gallery's journeys, which visit set-up, the menus and Fix the board."""
    sentences = []
    with patch.object(Voice, "say", lambda voice, speech: sentences.append(tuple(map(without_name, speech)))):
        for journey in JOURNEYS:
            list(pictures(journey))
    return sentences


class _Listener(Voice):
    def say(self, speech):
        self.said.append(speech)


def play_game(setup, seed):
    """To the first winner, with POP alone."""
    drivers = dict.fromkeys(setup.players.split(), "little") if setup.little else {}
    track = deal(OUR_DECK, Random(seed)) if setup.knows_track else ()
    given = settings(setup.game, setup.players, track=track, numbered=setup.numbered, drivers=drivers)
    most_pops = DIE_POPS if setup.game == "die" else 10_000
    voice, chance, reports = _Listener(), Random(seed), []
    with TemporaryDirectory() as folder, closing(Rig(Path(folder), given, seed=seed, voice=voice).start()) as rig:
        while not rig.match.winner and len(reports) < most_pops:
            pops = sum(rig.match.faces().values())
            voice.said.clear()
            rig.pop()
            if sum(rig.match.faces().values()) > pops:
                reports.append(_report(rig.match, voice.said[0], chance))
    return reports


def _report(match, speech, chance):
    pop = match.last_pop()
    events, face, options = match.events_since(pop), match.steps[pop].face, match.position.options
    signs = [event.detail for event in events if event.kind == "sign"]
    is_plain = all(event.kind in _PLAIN and event.detail != "hop" for event in events) and "guido" not in signs
    goes_forward = any(event.kind == "moved" for event in events) or bool(options) or not match.follows_pawns
    warns = any(phrase.key.startswith(_WARNINGS) for phrase in speech)
    is_usual = is_plain and goes_forward and face.isdigit() and not warns
    return Report(speech, is_usual, _hands_seconds(events, face, options, match.follows_pawns, chance))


def _hands_seconds(events, face, options, follows_pawns, chance):
    """The playtest's quick hands move the pawns, and then press."""
    hands, pawns = HANDS["quick"], moves(events)
    driven = [event for event in events if event.kind in ("moved", "lane", "detour")]
    spaces = sum(abs(event.end - event.start) for event in driven)
    if (options or not follows_pawns) and face.isdigit():
        spaces = spaces or int(face)
    moving = hands.car * bool(spaces) + hands.space * spaces + hands.extra * (len(pawns) - len(driven))
    pressing = TELLING if options else chance.uniform(0.7, 1.5)
    return moving * chance.uniform(0.7, 1.3) + pressing * chance.uniform(0.7, 1.3)
