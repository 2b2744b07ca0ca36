"""A seat that is called by another colour is called so wherever a player meets it."""

import re
from functools import partial

import pytest

from engine.record import write_record
from engine.rules import COLOURS, OTHER_COLOURS
from firmware.match.commands import Start
from firmware.screens import presenter
from firmware.speech.phrases import clip_name, phrases
from tests.playing.setting_up import board_differs
from tests.rig import FOUR
from tests.screens.reading import pictures_of, watched
from tests.sweeps import first_is_quick

CALLED = dict(zip(COLOURS, OTHER_COLOURS, strict=True))


def repainted(rig):
    rig.remote(Start(rig.saved.answers.with_colours(CALLED)))
    return rig


def colours_in(texts):
    return set(re.findall("|".join(rf"\b{colour}\b" for colour in (*COLOURS, *OTHER_COLOURS)), " ".join(texts).lower()))


def shown(scenes):
    pictures = {picture for scene in scenes for picture in pictures_of(scene)}
    return [text for scene, at in pictures for text, *_ in watched(partial(presenter.draw, scene=scene), at).texts]


@pytest.mark.parametrize("buttons", [1, 3])
def test_the_colours_are_named_in_set_up_and_kept_for_that_edition(boot, buttons):
    rig = boot(buttons=buttons)
    board_differs(rig, "seats")
    for answer in ("Other colours", "white", "yellow"):
        rig.take(answer)
    assert [choice.value for choice in rig.scene.choices][:4] == ["green", "black", "orange", "purple"]
    rig.take("black")
    rig.pop()
    assert rig.voice.saying == "Colour order? white yellow black blue"
    rig.pop()
    assert rig.voice.saying == "Who is playing? white black"
    rig.start().restart()
    assert rig.match.colours == (("red", "white"), ("green", "black"))
    assert rig.saved.answers._replace(game="trouble").seat_colours == ()


@pytest.mark.parametrize("game", first_is_quick(["cars-trouble", "race-champions"]))
def test_no_id_is_shown_or_said_in_a_game_its_fixes_or_its_end(boot, scenes, game):
    rig = repainted(boot(game, FOUR, rules={"cars": "2", "side": "3"} if game == "cars-trouble" else None).start())
    scenes.clear()
    rig.voice.said.clear()
    rig.play_until(lambda: len(rig.actions) > 12 and not rig.match.position.options)
    rig.press("undo")
    rig.restart()
    rig.take("board")
    rig.play_until(lambda: len(rig.actions) > 16)
    rig.menu("Drop out", "yellow", True)
    rig.menu("Fix board", "Whose turn")
    rig.press("undo")
    rig.press("undo")
    rig.play_until(lambda: rig.screen == "podium")
    rig.menu("Past winners")
    assert colours_in(shown(scenes)) == colours_in(rig.voice.said) == set(OTHER_COLOURS)
    assert not colours_in([write_record(rig.match.record())]) & set(OTHER_COLOURS)


def test_each_colour_has_its_clips(boot):
    rig = repainted(boot().start())
    assert rig.voice.clips.endswith("turn-black")
    assert {clip_name(phrase) for phrase in rig.voice.speech} <= phrases().keys()


def test_a_past_winner_keeps_the_colour_of_that_game(boot):
    rig = boot(rules={"cars": "1"}).start().arrange("fix red 0 27")
    rig.pop("1")
    repainted(rig).arrange("fix red 0 27").pop("1")
    rig.restart()
    rig.menu("Past winners")
    newer = rig.voice.saying
    rig.step()
    assert (colours_in([newer]), colours_in([rig.voice.saying])) == ({"black"}, {"red"})
    assert colours_in(shown([rig.scene])) == {"black", "red"}


def test_mensch_has_a_black_player_and_the_next_board_does_not(boot):
    rig = boot("maedn", "blue red").start()
    assert rig.voice.saying.endswith("Over to Black.")
    rig.menu("New game", True, "trouble")
    assert colours_in([rig.voice.saying]) == set(COLOURS)


def test_a_lamp_is_checked_by_the_name_that_it_is_wired_under(boot):
    rig = repainted(boot().start())
    rig.menu("Check the box", "The lights", "Yes")
    assert colours_in([rig.voice.saying]) == {"red"}
