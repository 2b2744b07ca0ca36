"""A player who hears only the speech can set a game up, play it and fix it, and keeps the same board as the box."""

import pytest

from engine.catalogue import GAMES
from firmware.controller.narration import landing, lap, pawn_pages
from firmware.match.commands import Start
from firmware.message import message
from firmware.pace import PACES
from firmware.wording import in_language, languages, words
from tests.playing.ears import ears_for, roll_heard
from tests.playing.evening import SET_UPS, UPSETS, Evening, evenings
from tests.playing.setting_up import open_more
from tests.sweeps import first_is_quick


class EveningByEar(Evening):
    def _new_hands(self):
        return ears_for(self.rig.match)

    def _take_in(self):
        speech = self.rig.voice.listen()
        if not self.rig.saved.just_pop:
            self.hands.hear(speech, self.rig.match.pieces.signs)
        elif roll := roll_heard(speech, self.rig.frame.game.last_pop):
            self.die_hands.note(*roll)

    def _chosen(self):
        self._take_in()
        return self.hands.offered


@pytest.mark.parametrize("set_up", first_is_quick(SET_UPS))
def test_a_short_evening_of_cuts_undos_and_fixes(tmp_path, set_up):
    assert {upset for upset, _ in evenings(tmp_path, set_up, (2, 3, 4), 70, EveningByEar)} >= {None, *UPSETS}


@pytest.mark.sweep
@pytest.mark.parametrize("set_up", SET_UPS)
def test_long_evenings(tmp_path, set_up):
    met = evenings(tmp_path, set_up, range(3, 11), 300, EveningByEar)
    assert {(upset, pace) for upset in UPSETS for pace in PACES.values()} <= set(met)
    assert met[None, "fixed"]


def name_no_place_after_an_undo(monkeypatch):
    monkeypatch.setattr(pawn_pages, "_say_place", lambda *_: ())


def name_the_space_before_the_landing(monkeypatch):
    def one_short(board, drive, *_):
        return landing.say_landing(board, drive._replace(end=max(drive.end - 1, drive.start + 1)))

    monkeypatch.setattr(lap, "say_landing", one_short)


@pytest.mark.parametrize("spoil", [name_no_place_after_an_undo, name_the_space_before_the_landing])
def test_it_notices_a_box_that_is_made_to(tmp_path, monkeypatch, spoil):
    spoil(monkeypatch)
    with pytest.raises(AssertionError):
        evenings(tmp_path, "cars", (2, 3), 70, EveningByEar)


class Listener:
    """Presses buttons and listens. It never looks at the panel, the lamps or the scene."""

    def __init__(self, rig, language):
        self.rig, self.language = rig, language

    def words(self, key, **arguments):
        with in_language(self.language):
            return words(key, **arguments)

    def hears(self, key, **arguments):
        return self.words(key, **arguments) in self.rig.voice.phrases

    def find(self, key, **arguments):
        for _ in range(20):
            if self.hears(key, **arguments):
                return self.rig.press()
            self.rig.press("next")
        raise AssertionError(f"{key} is never said: {self.rig.voice.said[-3:]}")

    def open_menu(self):
        self.rig.press("next", seconds=2.1)
        self.find("menu.gate.yes")

    def play(self, ears, until):
        """Takes the second choice, where the box offers one."""
        rig, stepped = self.rig, False
        for _ in range(3000):
            ears.offered = None
            ears.hear(rig.voice.listen(), rig.match.pieces.signs)
            if until():
                return
            if ears.offered and not stepped:
                stepped = True
                rig.press("next")
                continue
            if ears.offered:
                ears.pick(ears.offered)
            else:
                assert ears.agree_with(rig.scene.game_state), rig.voice.said[-3:]
            stepped = False
            rig.press()
        raise AssertionError("the game never ends")


def set_up_by_ear(listener, game):
    """On a new box, which speaks English."""
    rig, wanted, listener.language = listener.rig, listener.language, "en"
    listener.find("menu.language")
    listener.language = wanted
    listener.find("language.name")
    assert listener.hears("set-up.game")
    listener.find(f"game.{game}")
    while not listener.hears("set-up.players"):
        rig.press()
    listener.find("set-up.players.each-seat")
    for _ in range(4):
        plays = not listener.hears("set-up.seat", colour="yellow")
        listener.find("set-up.seat.person" if plays else "set-up.seat.nobody")
    listener.find("set-up.more")
    listener.find("set-up.starter")
    listener.find("colour.blue")
    if game != "race-champions":
        listener.find("rule.cars")
        listener.find("rule.cars.note", count=2)
    while not listener.hears("say.line-up"):
        assert rig.voice.phrases
        rig.press()


@pytest.mark.parametrize("language", first_is_quick(languages()))
@pytest.mark.parametrize("game", first_is_quick([*GAMES, "trouble-warp"]))
def test_a_whole_game_by_button_and_ear(boot, language, game):
    listener = Listener(rig := boot(), language)
    set_up_by_ear(listener, game)
    assert (rig.match.board_name, rig.match.game.players[0], len(rig.match.game.players)) == (game, "blue", 3)
    listener.play(ears_for(rig.match), until=lambda: listener.hears("say.rematch"))
    assert rig.match.over
    assert listener.hears("say.wins", colour=rig.match.winner)


@pytest.mark.parametrize("language", languages())
def test_a_fix_by_button_and_ear(boot, language):
    rig = boot(language=language).start().arrange("fix green -1 9")
    listener = Listener(rig, language)
    listener.open_menu()
    for key in ("menu.group.game", "menu.fix-board", "fix.car", "colour.green"):
        listener.find(key)
    listener.find("say.on.past", count=2, colour="blue")
    listener.find("fix.car.further-back")
    listener.find("say.spaces-back", count=3)
    assert listener.hears("say.to.before", count=1, colour="blue")
    listener.find("say.fix-done")
    assert rig.cars("green") == [-1, -1, 0, 6]
    assert listener.hears("say.fixed")


def test_a_press_that_wakes_the_box_has_the_question_asked_again(boot):
    rig = boot().start()
    rig.pop("3")
    rig.wait(700)
    rig.voice.hush()
    rig.press()
    assert (rig.voice.clips, rig.actions) == ("turn-green", ["pop 3"])


def test_a_choice_of_cars_has_its_number_said_again_after_the_menu(boot):
    rig = boot().start().arrange("fix red -1 9")
    rig.pop("3")
    rig.menu("Back to the game")
    assert rig.voice.clips == "face-3 land.before-2-green pick from.past-2-yellow option-front"


def test_a_player_is_called_by_name_unless_another_has_it_too(boot):
    rig = boot(players="red yellow green").start()
    names = {"red": "Sam", "yellow": "Mia", "green": "sam"}
    rig.remote(Start(rig.saved.answers._replace(names=names)))
    assert rig.voice.speech[-1] == message("say.turn", colour="red")
    rig.pop("3")
    assert rig.voice.speech[-1] == message("say.named.turn", colour="yellow", name="Mia")
    assert rig.voice.saying.endswith("Over to Mia.")
    rig.menu("New game", True)
    open_more(rig, "starter")
    rig.step()
    assert rig.voice.saying == "Mia,"
