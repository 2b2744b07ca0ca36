"""In every language, no text is clipped, broken or lacks a letter: each can be read back from the finished picture."""

from functools import partial
from random import Random

import pytest

from engine.catalogue import GAMES
from engine.rules import COLOURS
from firmware import wording
from firmware.match.commands import Start
from firmware.match.history import Car
from firmware.message import Message, message
from firmware.scene import views
from firmware.scene.moment import Moment
from firmware.screens import presenter
from firmware.screens.canvas import drawn
from firmware.wording import in_language, languages
from tests.rig import FOUR
from tests.screens.reading import pages_of, pictures_of, tried_out, watched
from tests.sweeps import first_is_quick
from tests.tools.pictures import journeys, places, sheet


def messages_in(part):
    """Those that are shown by themselves, and not inside another."""
    if isinstance(part, Message):
        return [part]
    return [said for each in part for said in messages_in(each)] if isinstance(part, tuple) else []


def wording_of(scene, moment):
    """What decides how a picture's words are set."""
    view = scene.picture_at(moment)
    page = moment.page if isinstance(view, views.Notice) else 0
    return type(view), getattr(view, "colour", None), *messages_in(view), page, moment.choices, moment.hold


def faults_in(scenes):
    """Every picture in English, and in the other languages one of each set that have the same words."""
    pictures = {picture for scene in scenes for picture in pictures_of(scene)}
    assert pictures
    one_of_each = {wording_of(*picture): picture for picture in pictures}.values()
    faults = set()
    for code in languages():
        with in_language(code):
            for scene, moment in pictures if code == languages()[0] else one_of_each:
                canvas = watched(partial(presenter.draw, scene=scene), moment)
                faults |= {(code, scene.name, *fault) for fault in canvas.faults()}
    return faults


def unplaced(scenes):
    """The keys that a kind of view shows although the table of places does not say so."""
    placed = {(place.view, key) for place in places.PLACES for key in places.keys_of(place.keys)}
    shown = {scene.picture_at(moment) for each in scenes for scene, moment in pictures_of(each)}
    return {(type(view), said.key) for view in shown for said in messages_in(view)} - placed


def twins(scenes):
    """The scenes in which two choices look the same, in any language."""
    questions = {tuple(choice.view for choice in scene.choices): scene for scene in scenes if scene.choices[1:]}
    found = set()
    for scene in questions.values():
        for code in languages():
            looks = [look_of(scene, cursor, code) for cursor in range(len(scene.choices))]
            if len(set(looks)) < len(looks):
                found.add((code, scene.name))
    return found


def look_of(scene, cursor, code):
    """Its pages without the dots, which always differ. A preference applies while its choice is showing."""
    choice = scene.choices[cursor]
    preferences = tried_out(choice, code)
    with in_language(preferences.language):
        picture = partial(presenter.draw, scene=scene._replace(choices=(choice,)))
        moments = [Moment(page=page, turns=preferences.turns) for page in range(pages_of(choice.view))]
        pages = tuple(drawn(picture, moment).image.tobytes() for moment in moments)
    return pages, preferences.panel_chip  # which shifts the picture on its way to the panel


def audit(scenes):
    assert faults_in(scenes) == set()
    assert unplaced(scenes) == set()
    assert twins(scenes) == set()


def test_the_check_notices_each_kind_of_fault():
    def stamped(canvas):
        canvas.text("whole", 0, 0)
        canvas.text("Édge", 40, 0)
        canvas.text("off the edge", 100, 10)
        canvas.text("covered", 0, 20)
        canvas.fill((3, 20, 5, 24))
        canvas.text("小", 0, 30)

    def fitted(canvas):
        canvas.fit("one line too many", (0, 0, 40, 7))
        canvas.fit("unbreakable", (0, 20, 30, 60))
        canvas.fit("well-broken", (60, 20, 100, 60))

    assert [
        (text, problem.split(":")[0]) for each in (stamped, fitted) for text, problem in watched(each).faults()
    ] == [
        ("Édge", "leaves the panel"),
        ("off the edge", "leaves the panel"),
        ("covered", "is overdrawn"),
        ("小", "has letters that the font lacks"),
        ("one line too many", "is clipped"),
        ("unbreakable", "has a word broken"),
    ]


def test_every_key_has_a_place_on_the_panel_or_is_known_to_have_none():
    placed = {key for place in places.PLACES for key in places.keys_of(place.keys)}
    elsewhere = set(places.keys_of(places.ELSEWHERE))
    assert set(places.arguments_by_key()) - placed - elsewhere == set(), "add them to tests/tools/pictures/places.py"
    assert placed & elsewhere == set()


@pytest.mark.parametrize("code", languages())
def test_every_message_fits_every_place_where_it_can_stand(code):
    with in_language(code):
        faults, _ = sheet.audit()
    assert faults == []


def test_a_translation_that_does_not_fit_is_named_with_its_room(monkeypatch):
    english = wording.catalogue()
    monkeypatch.setitem(english._catalog, "story.board", "The whole of the board")
    monkeypatch.setitem(english._catalog, "save.repaired", "m" * 30)
    faults, _ = sheet.audit()
    assert [fault.split()[0] for fault in faults] == ["save.repaired", "story.board"]
    assert faults[1].endswith("the room is 62 px by 1 line")


def test_the_contact_sheets_are_drawn_in_the_language_in_force(monkeypatch):
    monkeypatch.setattr(journeys, "JOURNEYS", [journeys.set_up])
    with in_language(languages()[-1]):
        name, translated = next(sheet.screens())
    assert name == "game"
    assert translated != next(sheet.screens())[1]


@pytest.mark.sweep
def test_the_gallery():
    audit({scene for journey in journeys.JOURNEYS for scene in sheet.scenes_of(journey)})


@pytest.mark.sweep
@pytest.mark.parametrize("game", GAMES)
def test_whole_games_with_wandering_through_the_menus(game, boot, scenes):
    chance = Random(4)
    rules = {"cars-trouble": {"flag_entry": "ask"}, "race-champions": {"extra_roll": "ask"}}.get(game, {})
    rig = boot(game, FOUR, rules=rules, drivers={"yellow": "normal"}).start()

    def put_back():
        return {scene.seat for scene in scenes if scene.name == "put-back"}

    for turn in range(2000):
        if turn >= 700 and put_back() >= set(COLOURS):
            break
        if turn % 25 == 24:
            rig.menu()
            for _ in range(4):
                choices = [c for c in rig.scene.choices if c.value is not True]
                value = chance.choice(choices).value
                rig.take(value.place if isinstance(value, Car) else value)
        if turn % 9 == 0:
            rig.press(chance.choice(["undo", "next"]))
        rig.pop()
    assert put_back() >= set(COLOURS)
    audit(scenes)


@pytest.mark.parametrize("game", first_is_quick(GAMES))
def test_each_colour_winning_and_leaving(game, boot, scenes):
    rules = {} if game == "race-champions" else {"cars": "1"}
    rig = boot(game, FOUR, rules=rules).start()
    for colour in COLOURS:
        others = [other for other in COLOURS if other != colour]
        rig.remote(Start(rig.saved.answers._replace(players=(colour, *others))))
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
    audit(scenes)


def test_a_long_notice_loses_no_word():
    words = "line 12: " + "a-very-long-setting-" * 5 + "é" * 40 + " is unknown.\n" + "Did you mean pace? " * 6
    notice = views.Notice(message("settings.title"), message("refusal.of-a-script", detail=words))
    pages = [watched(places.showing(notice), Moment(page=page)) for page in range(pages_of(notice))]
    assert len(pages) > 2
    assert [canvas.faults() for canvas in pages] == [[]] * len(pages)
    assert "".join(text for canvas in pages for text, *_ in canvas.texts[1:]).replace(" ", "") == "".join(words.split())
