"""What the box says after each pop of seeded whole games. Reports hold messages, and so suit every language."""

from contextlib import closing
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple
from unittest.mock import patch

from engine.deck import OUR_DECK, deal
from engine.editions import editions
from engine.events import moves
from engine.rules import COLOURS, OTHER_COLOURS
from firmware.match.commands import Start
from firmware.scene.scene import Speech
from firmware.speech.phrases import without_name
from tests.rig import FOUR, Rig, Voice, settings
from tests.tools.pictures.journeys import JOURNEYS, pictures
from tests.tools.playtest.children import HANDS, TELLING

MOST_POPS = 100  # of each game; one of just a die has no end


class Report(NamedTuple):
    speech: Speech
    hands_seconds: float  # from its start until quick hands press again


class Game(NamedTuple):
    reports: list[Report]
    sentences: list[Speech]  # all that was said, with the choices that were stepped through and the undos


class Setup(NamedTuple):
    edition: str
    players: str = "red green"
    numbered: bool = False
    pictures: bool = False
    recoloured: bool = False
    green: str | None = None  # who drives it, if no person does
    knows_track: bool = True


def setups(edition):
    laps = [
        {"players": FOUR, "green": "normal"},
        {"recoloured": True, "numbered": True, "green": "little"},
        {"pictures": True},
        {"pictures": True, "recoloured": True, "green": "easy"},
    ]
    race = [{"players": FOUR, "green": "normal"}, {"recoloured": True, "knows_track": False}]
    return [Setup(edition, **kind) for kind in {"die": [{}], "race-champions": race}.get(edition, laps)]


@cache
def games_of(edition):
    return [play_game(setup, seed) for seed, setup in enumerate(setups(edition))]


def every_game():
    """The reports of each edition, by its name."""
    return {name: [report for game in games_of(name) for report in game.reports] for name in editions()}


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
    """With POP, and now and then NEXT or UNDO."""
    track = deal(OUR_DECK, Random(seed)) if setup.knows_track else ()
    drivers = {"green": setup.green} if setup.green else {}
    given = settings(
        setup.edition,
        setup.players,
        track=track,
        numbered=setup.numbered,
        picture_spaces=setup.pictures,
        drivers=drivers,
    )
    voice, chance, reports = _Listener(), Random(seed), []
    with TemporaryDirectory() as folder, closing(Rig(Path(folder), given, seed=seed, voice=voice).start()) as rig:
        if setup.recoloured:
            rig.remote(Start(rig.saved.answers.with_colours(dict(zip(COLOURS, OTHER_COLOURS, strict=True)))))
        while not rig.match.winner and len(reports) < MOST_POPS:
            pops, heard = sum(rig.match.faces().values()), len(voice.said)
            rig.pop()
            if sum(rig.match.faces().values()) > pops:
                reports.append(Report(voice.said[heard], hands_seconds(rig.match, HANDS["quick"], chance)))
            if rig.frame.is_choosing:
                rig.press("next")
            elif chance.random() < 0.1:
                rig.undo()
    return Game(reports, voice.said)


def hands_seconds(match, hands, chance):
    """The playtest's hands move the pawns for the latest pop, and then press."""
    pop = match.last_pop()
    events, face, options = match.events_since(pop), match.steps[pop].face, match.position.options
    pawns = moves(events)
    driven = [event for event in events if event.kind in ("moved", "lane", "detour")]
    spaces = sum(abs(event.end - event.start) for event in driven)
    if (options or not match.follows_pawns) and face.isdigit():
        spaces = spaces or int(face)
    moving = hands.car * bool(spaces) + hands.space * spaces + hands.extra * (len(pawns) - len(driven))
    pressing = TELLING if options else chance.uniform(0.7, 1.5)
    return moving * chance.uniform(0.7, 1.3) + pressing * chance.uniform(0.7, 1.3)
