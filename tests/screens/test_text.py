"""No text is clipped: every word that is set can be read back, pixel for pixel, from the finished picture."""

from functools import partial
from random import Random

import pytest
from PIL import ImageChops

from engine.catalogue import GAMES
from engine.record import LONGEST_NAME
from engine.rules import COLOURS
from firmware.message import message
from firmware.scene import views
from firmware.scene.moment import Moment
from firmware.scene.scene import Choice, Scene
from firmware.screens import font, presenter, splash
from firmware.screens.canvas import HEIGHT, WIDTH
from tests.rig import FOUR
from tests.screens.reading import Watched, pictures_of
from tests.tools.pictures import journeys

LONG_NAMES = ["W" * LONGEST_NAME, ("Mm Ww " * LONGEST_NAME)[:LONGEST_NAME].strip(), "Zoë", "小明", "<b>&#;"]


def spoiled(picture, moment=None):
    """The texts that leave the panel, or share pixels with anything else."""
    canvas = Watched(moment)
    picture(canvas)
    found = []
    for text, x, y, size, ink in canvas.texts:
        mask = font.render(text, size)
        seen = canvas.image.crop((x, y, x + mask.width, y + mask.height))
        inside = 0 <= x <= WIDTH - mask.width and 0 <= y <= HEIGHT - mask.height
        if not inside or ImageChops.logical_xor(seen, mask).getextrema() != ((0, 0) if ink else (255, 255)):
            found.append(text)
    return found


@pytest.fixture
def audit(scenes):
    """Checks every choice, page and blink of each scene that the box has shown."""
    yield scenes
    pictures = {picture for scene in scenes for picture in pictures_of(scene)}
    faults = {
        (scene.name, text)
        for scene, moment in pictures
        for text in spoiled(partial(presenter.draw, scene=scene), moment)
    }
    assert faults == set()


def showing(view):
    return partial(presenter.draw, scene=Scene("", (Choice(None, view),)))


def test_the_check_notices_text_off_the_edge_and_text_drawn_over():
    def picture(canvas):
        canvas.text("whole", 0, 0)
        canvas.text("off the edge", 100, 10)
        canvas.text("covered", 0, 20)
        canvas.fill((3, 20, 5, 24))

    assert spoiled(picture) == ["off the edge", "covered"]


@pytest.mark.parametrize("journey", journeys.JOURNEYS)
def test_the_gallery(journey, audit):
    assert list(journeys.pictures(journey))
    assert audit


@pytest.mark.sweep
@pytest.mark.parametrize("game", GAMES)
def test_whole_games_with_wandering_through_the_menus(game, boot, audit):
    chance = Random(4)
    rules = {"cars-trouble": {"flag_entry": "ask"}, "race-champions": {"extra_roll": "ask"}}.get(game, {})
    rig = boot(game, FOUR, rules=rules, drivers={"yellow": "normal"}).start()
    for turn in range(700):
        if turn % 25 == 24:
            rig.menu()
            for _ in range(4):
                choices = [c for c in rig.scene.choices if c.value is not True]
                rig.take(chance.choice(choices).value)
        if turn % 9 == 0:
            rig.press(chance.choice(["undo", "next"]))
        rig.pop()
    assert {scene.seat for scene in audit if scene.name == "put-back"} >= set(COLOURS)


@pytest.mark.parametrize("colour", COLOURS)
@pytest.mark.parametrize("game", GAMES)
def test_each_colour_winning_and_leaving(game, colour, boot, audit):
    others = [other for other in COLOURS if other != colour]
    rig = boot(game, " ".join([colour, *others]), rules={} if game == "race-champions" else {"cars": "1"}).start()
    rig.menu("Drop out", others[0], True)
    if game == "race-champions":
        for _ in range(2):
            rig.arrange(f"fix {colour} 0 41", *[f"turn {colour}"] * (rig.state["turn"] != colour))
            rig.pop("1")
            rig.play_until(lambda: rig.screen in ("whose-turn", "podium"))
    else:
        rig.arrange(f"fix {colour} {rig.cars(colour)[0]} 27")
        rig.pop("1")
        rig.pop()
        rig.take("Stop")
    assert (rig.screen, rig.scene.seat) == ("podium", colour)
    rig.menu("Past winners")


@pytest.mark.parametrize("name", LONG_NAMES)
@pytest.mark.parametrize("colour", COLOURS)
def test_names(colour, name):
    for view in (
        views.WhoseTurn(colour, name, robot=False),
        views.Podium((colour,), name, "again", message("podium.new-game")),
        views.Tally(message("winners.won", name=name), colour, tuple((face, 99_999) for face in "123456")),
        views.Item(message("set-up.starter"), "car", message(f"colour.{colour}"), name),
        views.Landed(colour, "6"),
    ):
        assert spoiled(showing(view)) == []


def test_pictures_outside_any_question():
    assert spoiled(splash.hello) == spoiled(splash.goodbye) == []


def test_a_long_notice_loses_no_word():
    words = "line 12: " + "a-very-long-setting-" * 5 + " is unknown. " + "Did you mean pace? " * 6
    notice = showing(views.Notice(message("settings.title"), message("refusal.of-a-script", detail=words)))
    pages = []
    for page in range(10):
        canvas = Watched(Moment(page=page))
        notice(canvas)
        pages.append("".join(text for text, *_ in canvas.texts[1:]))
        assert spoiled(notice, Moment(page=page)) == []
    assert "".join(dict.fromkeys(pages)).replace(" ", "") == words.replace(" ", "")
