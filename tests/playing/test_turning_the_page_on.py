"""Who can turn the page on in the menu, and what the menu offers then. The page itself is a stand-in."""

from random import Random

import pytest

from firmware.controller.dialogs.grown_up import is_grown_up
from firmware.message import message
from firmware.settings.model import TableSettings, WebSettings
from firmware.speech.phrases import clip_name, phrases
from firmware.wording import in_language, languages, text
from tests.menu_paths import menu_items
from tests.rig import settings

TO_THE_SUMS = ("page-on", True)
TABLES = [TableSettings("relaxed", 3), TableSettings("relaxed", 1), TableSettings("relaxed", 1, scan=True)]


def right_answer(scene):
    return dict(scene.speech[0].arguments)["number"] // 7


def turn_on(rig):
    rig.menu(*TO_THE_SUMS)
    for _ in range(3):
        rig.take(right_answer(rig.box.frame.scene))


def phone_items(rig):
    return [item for item in menu_items(rig.box.controller) if item in ("page-on", "pair", "forget", "page-off")]


@pytest.mark.parametrize("table", TABLES)
def test_a_grown_up_gets_straight_to_the_pairing_code_and_the_page_stays_on_until_it_is_turned_off(boot, table):
    rig = boot(table=table).start()
    rig.pop("1")
    assert phone_items(rig) == ["page-on"]
    turn_on(rig)
    assert (rig.screen, rig.page.invitations, rig.voice.saying) == (
        "pairing",
        1,
        "Pair a phone Point the phone at my screen.",
    )
    rig.pop()
    rig.menu("Undo")
    rig.restart()
    assert phone_items(rig) == ["pair", "forget", "page-off"]
    rig.menu("Turn off the web page", "Yes, turn it off")
    rig.restart()
    assert phone_items(rig) == ["page-on"]


def test_it_can_be_turned_on_before_the_first_game_and_leads_back_to_set_up(boot):
    rig = boot()
    rig.pop()
    asked = rig.screen
    turn_on(rig)
    rig.wait(301)
    assert (rig.saved.preferences.page, rig.screen) == (True, asked)


@pytest.mark.parametrize("code", languages())
def test_the_sums_can_be_done_by_ear_from_clips(boot, code):
    rig = boot(language=code).start()
    with in_language(code):
        clips = phrases()
    rig.menu(*TO_THE_SUMS)
    for _ in range(3):
        heard = [*rig.voice.speech]
        number = int("".join(filter(str.isdigit, rig.voice.phrases[0]))[:2])
        while str(number // 7) not in rig.voice.phrases[-1]:
            rig.step()
            heard += rig.voice.speech
        assert set(map(clip_name, heard)) <= set(clips)
        rig.pop()
    assert rig.screen == "pairing"


@pytest.mark.parametrize("sums_done", [0, 1, 2])
def test_a_wrong_answer_ends_it_and_undo_gives_no_second_guess(boot, sums_done):
    rig = boot().start()
    rig.menu(*TO_THE_SUMS)
    for _ in range(sums_done):
        rig.take(right_answer(rig.scene))
    rig.take(7)
    assert "nothing has changed" in rig.voice.saying
    rig.undo()
    assert (rig.screen, rig.saved.preferences.page) == ("line-up", False)


@pytest.mark.parametrize("path", [TO_THE_SUMS[:1], TO_THE_SUMS])
def test_pop_alone_leads_back_to_the_game(boot, path):
    rig = boot().start()
    rig.menu(*path)
    rig.pop()
    assert (rig.screen, rig.saved.preferences.page) == ("line-up", False)


def passes(seed, choose):
    dialog, answer = is_grown_up(seed), None
    try:
        while True:
            answer = choose(dialog.send(answer).scene.choices).value
    except StopIteration as end:
        return end.value


def test_guessing_passes_about_once_in_a_thousand_tries_and_always_stepping_alike_never_does():
    chance = Random(0)
    assert sum(passes(seed, chance.choice) for seed in range(3000)) <= 8
    for steps in range(10):
        assert not any(passes(seed, lambda choices, at=steps: choices[at % len(choices)]) for seed in range(100))


@pytest.mark.parametrize("buttons", [1, 3])
def test_a_child_who_is_left_at_the_first_sum_does_not_mash_through(boot, buttons):
    rig, chance = boot(buttons=buttons).start(), Random(buttons)
    for _ in range(15):
        rig.menu(*TO_THE_SUMS)
        while rig.screen == "grown-up":
            button = chance.choice(("pop", "next", "next", "next")) if buttons == 3 else "pop"
            rig.press(button, chance.choice((0.05, 0.3) if buttons == 3 else (0.05, 1.2, 2.2, 4.5)))
        assert not rig.saved.preferences.page


def test_a_problem_that_comes_while_the_code_is_awaited_is_shown_and_said(boot):
    rig = boot().start()
    turn_on(rig)
    rig.page.problem = message("no-page.port-taken", port=8080)
    rig.settle()
    assert "Port 8080 is taken" in text(rig.view.words)
    assert "Port 8080 is taken" in rig.voice.saying
    rig.pop()
    assert rig.screen == "line-up"


def test_the_settings_hold_the_page_on_and_taking_that_line_out_turns_it_off(boot):
    rig = boot().start()
    turn_on(rig)
    rig.page.is_always_on = True
    rig.restart(settings(web=WebSettings(enabled=True)))
    assert phone_items(rig) == ["pair", "forget"]
    rig.page.is_always_on = False
    rig.restart(settings())
    assert phone_items(rig) == ["page-on"]
