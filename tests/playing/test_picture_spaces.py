"""Telling the box that a board carries the picture stickers, and what it remembers of that."""

import json

import pytest

from firmware.match.commands import JustPop, SetPictureSpaces, Start
from firmware.match.refusals import Refused
from firmware.storage import codec
from firmware.storage.reader import past_games
from firmware.symbols import SPACE_PICTURES
from tests.playing.setting_up import open_more
from tests.rig import settings
from tests.web.home import started


def set_up(rig, board, spaces=None):
    """Takes the defaults, but for the board and any answer about its spaces."""
    number = rig.match.number if rig.match else 0
    if number:
        rig.menu("New game", True)
    rig.take(board)
    if spaces:
        open_more(rig, "spaces", spaces)
    rig.play_until(lambda: rig.match and rig.match.number > number)
    return rig.match.picture_spaces


@pytest.mark.parametrize("setting", [False, True])
def test_pop_alone_gets_through_set_up_with_what_the_settings_say(boot, setting):
    match = boot(buttons=1, picture_spaces=setting).start().match
    assert (match.picture_spaces, match.board.picture_at("red", 1)) == (setting, SPACE_PICTURES[0] if setting else None)


def test_the_choices_show_bare_spaces_or_the_first_pictures(boot):
    rig = boot()
    open_more(rig, "spaces")
    plain, pictures = ((choice.view.icon, *choice.view.row) for choice in rig.scene.choices)
    assert (set(plain), pictures) == ({"dot"}, tuple(f"space-{name}" for name in SPACE_PICTURES[:4]))


@pytest.mark.parametrize(("setting", "answer"), [(False, "pictures"), (True, "plain")])
def test_an_answer_holds_for_its_own_board_and_outlasts_a_restart(boot, setting, answer):
    rig = boot(picture_spaces=setting)
    assert set_up(rig, "trouble", answer) != setting
    rig.restart()
    assert rig.match.picture_spaces != setting
    assert set_up(rig, "cars-trouble") == setting
    assert set_up(rig, "trouble") != setting


@pytest.mark.parametrize("game", ["race-champions", "die"])
def test_a_game_without_a_lap_is_not_asked_and_has_none(boot, game):
    rig = boot(game, picture_spaces=True)
    open_more(rig)
    assert "spaces" not in {choice.value for choice in rig.scene.choices}
    assert not rig.start().match.picture_spaces
    with pytest.raises(Refused, match="no-picture-spaces"):
        rig.remote(SetPictureSpaces(True))


def test_just_pop_a_rematch_and_the_past_games_keep_them(boot):
    rig = boot()
    set_up(rig, "cars-trouble", "pictures")
    rig.pop("2")
    rig.remote(JustPop())
    rig.restart()
    assert rig.frame.game.board.pictures
    rig.place({"red": [-1, -1, -1, 5]})
    assert (rig.saved.just_pop, rig.match.picture_spaces) == (None, True)
    rig.remote(Start(rig.saved.answers))
    assert (rig.match.number, rig.match.picture_spaces) == (2, True)
    assert [game.picture_spaces for game in past_games(rig.folder)] == [True]


def test_a_changed_setting_reaches_the_game_in_play_and_overrules_earlier_answers(boot):
    rig = boot()
    set_up(rig, "cars-trouble", "pictures")
    rig.remote(SetPictureSpaces(False))
    rig.pop("2")
    rig.restart(settings(picture_spaces=True))
    assert (rig.actions, rig.match.picture_spaces, rig.saved.answers.has_pictures) == (["pop 2"], True, True)
    rig.restart(settings())
    assert (rig.actions, rig.match.picture_spaces, rig.saved.answers.has_pictures) == (["pop 2"], False, False)


@pytest.mark.parametrize("buttons", [1, 3])
def test_the_menu_turns_them_on_in_the_middle_of_a_game(boot, buttons):
    rig = boot(buttons=buttons).start()
    rig.pop("2")
    rig.menu("Picture spaces", "With pictures")
    assert SPACE_PICTURES[1] in rig.voice.saying
    rig.restart()
    assert (rig.actions, rig.match.picture_spaces, rig.saved.answers.has_pictures) == (["pop 2"], True, True)


@pytest.mark.parametrize("actions", [(), ("fix red -1 9",)], ids=["line-up", "open choice"])
def test_pop_alone_plays_on_after_they_are_turned_on(boot, actions):
    rig = boot(drivers={"green": "easy"}).start().arrange(*actions)
    if actions:
        rig.pop("3")
    played = rig.actions
    rig.menu("Picture spaces", "With pictures")
    assert rig.actions == played
    rig.play_until(lambda: len(rig.actions) > len(played) + 3, limit=30)


def test_a_save_without_the_fields_has_plain_spaces():
    memory = json.loads(json.dumps(codec.memory_of(started(picture_spaces=True)), default=dict))
    assert codec.read_saved(memory, (), None).match.picture_spaces
    del memory["match"]["picture_spaces"], memory["answers"]["picture_spaces"], memory["answers"]["picture_boards"]
    saved = codec.read_saved(memory, (), None)
    assert (saved.match.picture_spaces, saved.answers.has_pictures) == (False, False)
