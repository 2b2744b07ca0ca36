"""In Race Champions the box shows and says where a car stands and where it ends, by the signs."""

import re

import pytest

from engine.deck import CARDS, UNKNOWN
from engine.events import Move
from firmware.scene.moment import Moment
from firmware.screens import presenter
from firmware.settings.model import SpeechSettings
from firmware.wording import text
from tests.rig import scenes_shown
from tests.screens.reading import Watched

GAME = "race-champions"
SIGNS = ("limit1", "mater", "limit3", "oil", "works2", "guido", "limit6", "limit2", "limit4", "limit5")
TRACK = (SIGNS * 5)[:CARDS]


def but_for(*cards):
    return [UNKNOWN if card in cards else sign for card, sign in enumerate(TRACK, 1)]


def test_a_throw_gives_the_face_the_sign_its_neighbours_and_where_the_car_stands(boot):
    rig = boot(GAME, track=TRACK).start()
    rig.pop("4")
    assert rig.voice.saying == (
        "Four. Drive to the oil. Between limit three and the road works. From the start line. Again Red."
    )
    assert (rig.pictures[0].move, rig.pictures[0].face) == (Move("red", 0, 4), "4")
    rig.pop("4")
    assert rig.voice.clips == "face-4 land.limit2 between.limit6 and.limit4 from.oil too-fast turn-green"


def test_a_robots_throw_is_told_in_the_same_way(boot):
    rig = boot(GAME, track=TRACK, drivers={"green": "normal"}).start()
    rig.rolls.extend("22")
    rig.pop()
    rig.wait(60)
    assert "land.mater" in rig.voice.clips
    assert "between.limit1 and.limit3 from.line" in rig.voice.clips
    assert rig.pictures[0].move == Move("green", 0, 2)


def test_road_works_give_the_card_that_the_car_finally_ends_on(boot):
    rig = boot(GAME, track=TRACK).start()
    rig.pop("5")
    assert rig.voice.clips == (
        "face-5 land.works between.oil and.guido from.line detour-2 to.limit3 between.mater and.oil turn-green"
    )
    assert [(each.move[1:], each.reason) for each in rig.pictures[:2]] == [((0, 5), "face-5"), ((5, 3), "back-2")]


def test_the_first_and_last_cards_lie_beside_the_start_line_and_the_finish(boot):
    rig = boot(GAME, track=TRACK).start()
    rig.pop("1")
    assert rig.voice.clips.startswith("face-1 land.limit1 between.line and.mater")
    rig.arrange("fix red 1 40")
    rig.pop("1")
    assert rig.voice.clips.startswith("face-1 land.limit1 between.limit5 and.finish from.limit5")
    rig.pop("6")
    assert rig.voice.clips.startswith("face-6 land.finish from.limit1 race-red")
    assert rig.pictures[0].move == Move("red", CARDS, CARDS + 1)


@pytest.mark.parametrize(
    ("unknown", "said"),
    [
        ((4,), "Four. Between limit three and the road works. From the start line. What is it?"),
        ((4, 5), "Four. One card after limit three. From the start line. What is it?"),
        ((3, 4, 5), "Four. 2 cards after the tow truck. From the start line. What is it?"),
        ((3,), "Four. Drive to the oil. One card before the road works. From the start line. Again Red."),
        (range(1, CARDS + 1), "Four. From the start line. What is it?"),
    ],
)
def test_only_the_signs_that_the_box_knows_are_named(boot, unknown, said):
    rig = boot(GAME, track=but_for(*unknown)).start()
    rig.pop("4")
    assert rig.voice.saying.startswith(said)
    assert rig.pictures[0].move == Move("red", 0, 4)


def test_another_car_marks_a_landing_among_unknown_cards(boot):
    rig = boot(GAME).start()
    rig.pop("6")
    rig.pop()
    rig.pop("5")
    assert rig.voice.saying.startswith("Five. One card before Red.")


def test_each_answer_to_roll_again_shows_the_landing(boot):
    rig = boot(GAME, track=TRACK, rules={"extra_roll": "ask"}).start()
    rig.pop("4")
    assert rig.voice.clips == "face-4 land.oil between.limit3 and.works from.line ask-again"
    assert [(each.view.move, each.view.asking) for each in rig.scene.choices] == [(Move("red", 0, 4), True)] * 2
    rig.take("stay")
    rig.undo()
    assert rig.voice.clips.endswith("on.oil between.limit3 and.works ask-again")
    assert rig.view.move == Move("red", 4, 4)


def test_the_last_move_is_recalled_by_its_signs(boot):
    rig = boot(GAME, track=TRACK).start()
    rig.pop("2")
    last = rig.pictures[-1].last
    assert (text(last.caption), last.extras) == ("Mater", ("sign-limit1", "sign-mater", "sign-limit3"))


def test_the_card_to_correct_is_offered_by_its_neighbours(boot):
    rig = boot(GAME, track=TRACK).start()
    rig.pop("2")
    rig.menu("Fix board", "One of the signs")
    assert rig.voice.saying == "Which card? Tow truck. Between limit one and limit three. 2 cards after the start line."
    assert rig.view.row == ("sign-limit1", "sign-mater", "sign-limit3")


def test_a_robot_lets_the_voice_finish(boot):
    """With espeak-ng, the order to go back and where to takes over nine seconds."""
    rig = boot(GAME, pace="brisk", track=TRACK, drivers={"green": "easy"}, speech=SpeechSettings(enabled=True)).start()
    rig.prefer("commentary", False)
    rig.pop("5")
    rig.wait(9.5)
    assert rig.actions[-1] == "pop 5"
    assert rig.state["turn"] == "green"
    rig.rolls.append("2")
    rig.wait(5)
    assert rig.actions[-1] == "pop 2"


@pytest.mark.parametrize("known", [TRACK, ()])
def test_no_card_is_called_by_a_number_once_the_track_is_laid(boot, known):
    rig = boot(GAME, track=known).start()
    with scenes_shown() as scenes:
        for _ in range(12):
            rig.pop()
        rig.undo()
        rig.restart()
        rig.pop()
        rig.menu("Fix board", "One of the cars", "red", "Further on")
        rig.pop()
        rig.take("One of the signs")
        rig.pop()
        rig.take("guido")
        rig.take("done")
        rig.menu("Show board")
        rig.pop()
    said = {text(each) for scene in scenes for choice in scene.choices for each in (*scene.speech, *choice.speech)}
    written = set()
    for scene in scenes:
        canvas = Watched(Moment(choices=len(scene.choices)))
        presenter.draw(canvas, scene)
        written |= {words for words, *_ in canvas.texts}
    assert {"put-back", "fix-where", "fix-card", "fixed", "board-colour"} <= {scene.name for scene in scenes}
    assert [words for words in said | written if re.search(r"card (number )?\d", words, re.IGNORECASE)] == []


def test_when_a_fix_puts_a_car_on_road_works_the_voice_says_whose_it_is(boot):
    rig = boot(GAME, rules={"extra_roll": "ask"}).start().arrange("card 3 oil", "card 9 works4")
    rig.pop("3")
    rig.arrange("place red 9")
    assert "name-red sign-works detour-4" in rig.voice.clips
