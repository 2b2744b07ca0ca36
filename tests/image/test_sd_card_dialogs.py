"""Updates, backups and damaged saves, from the buttons to root's helper and back."""

import shutil

import pytest

from firmware.match.commands import Pop, Undo
from firmware.wording import text
from tests.image.image_rig import image_settings
from tests.image.scratch_card import FACTORY, ScratchCard


def words(rig):
    return text(rig.view.words)


def playing(flash, **more):
    rig = flash(image_settings(**more)).answer_the_first_questions().start()
    rig.pop("3", "2")
    return rig


@pytest.mark.parametrize("buttons", [1, 3])
def test_an_update_is_offered_installed_and_kept_once_a_press_has_worked(flash, buttons):
    rig = playing(flash, buttons=buttons)
    actions = rig.actions
    rig.card.add_update("new")
    rig.restart()
    assert (rig.screen, rig.choice.value, rig.voice.saying) == ("sd-card-update", False, "Install the update? No")
    rig.take(True)
    assert (rig.screen, rig.card.restarts) == ("sd-card-wait", 1)
    rig.restart()
    assert words(rig) == "The box now has version new."
    rig.pop()
    for _ in range(3):
        rig.restart()
    assert (rig.card.running, rig.screen, rig.actions) == ("new", "resume", actions)


def test_an_update_whose_buttons_or_panel_are_dead_goes_when_the_plug_is_pulled_twice(flash):
    rig = playing(flash)
    rig.card.add_update("new")
    rig.restart()
    rig.take(True)
    for _ in range(3):
        rig.restart()
        rig.wait(700)
    assert words(rig) == f"The update did not start, so the box has gone back to version {FACTORY.name}."
    rig.restart()
    assert rig.screen == "resume"
    rig.menu("Check the box", "SD card", "Install update", True)
    assert rig.card.restarts == 2


def test_a_notice_that_comes_by_itself_does_not_vouch_for_an_update(flash):
    rig = playing(flash)
    rig.card.add_update("new")
    rig.restart()
    rig.take(True)
    (rig.card.boot / "other.update").touch()
    for _ in range(3):
        rig.restart()
        assert "damaged" in words(rig)
    assert rig.card.running == FACTORY.name


def test_a_child_who_only_presses_pop_changes_nothing_and_gets_to_the_end_of_a_game(flash, tmp_path):
    card = ScratchCard(tmp_path / "own")
    card.add_update("new")
    card.broken.add("saves")
    rig = flash(image_settings(buttons=None, rules={"cars": "1"}), card)
    rig.play_until(lambda: rig.screen == "podium")
    assert (card.restarts, card.broken) == (0, {"saves"})


def test_an_older_update_is_only_in_the_menu(flash):
    rig = playing(flash)
    rig.card.add_update("old", made=FACTORY.made - 1)
    rig.restart()
    assert rig.screen == "resume"
    rig.menu("Check the box", "SD card", "Install update")
    assert rig.screen == "sd-card-update"


@pytest.mark.parametrize(
    ("length", "system", "said"), [(9, None, "damaged"), (5000, None, "damaged"), (None, "x", "fit")]
)
def test_a_file_that_cannot_be_used_is_named_and_not_offered(flash, length, system, said):
    rig = playing(flash)
    path = rig.card.add_update("new", system=system or FACTORY.system)
    path.write_bytes(path.read_bytes()[:length])
    rig.restart()
    assert words(rig).startswith("new.update ")
    assert said in words(rig)
    rig.pop()
    rig.menu("Check the box", "SD card")
    assert [text(choice.view.label) for choice in rig.scene.choices] == [
        "Go back",
        "Make a backup",
        "Write a report",
        "Version",
    ]


def test_a_new_card_gets_the_games_the_preferences_and_the_settings_back(flash, tmp_path):
    old = playing(flash, drivers={"green": "easy"})
    old.card.system.settings.write_text("[table]\nscan = false\n")
    old.prefer("brightness", 0)
    old.menu("Check the box", "SD card", "Make a backup")
    assert "victory-lane-backup-1.zip" in words(old)
    card = ScratchCard(tmp_path / "new")
    shutil.copy(old.card.boot / "victory-lane-backup-1.zip", card.boot)
    new = flash(old.settings, card).answer_the_first_questions()
    new.take(True)
    new.restart()
    assert words(new) == "Your games and preferences have been restored."
    assert (new.actions, new.saved.preferences) == (old.actions, old.saved.preferences)
    assert card.system.settings.read_text() == "[table]\nscan = false\n"
    new.restart()
    assert new.screen == "resume"
    new.remote(Undo())
    assert len(new.actions) < len(old.actions)


@pytest.mark.parametrize("job", ["Restore backup", "Factory version"])
def test_only_a_grown_up_replaces_games_or_goes_back(flash, job):
    rig = playing(flash)
    rig.card.add_update("new")
    rig.card.ask("back-up")
    rig.card.ask("update")
    rig.restart()
    rig.pop()
    rig.menu("Check the box", "SD card", job, True, 1)
    assert (rig.screen, rig.card.restarts) == ("not-grown-up", 1)
    rig.pop()
    rig.menu("Check the box", "SD card", job, True)
    rig.do_the_sums()
    assert rig.card.restarts == 2


def test_damaged_saves_are_told_of_and_erased_only_after_the_sums(flash):
    rig = playing(flash)
    rig.card.broken.add("saves")
    rig.restart()
    rig.answer_the_first_questions()
    assert "beyond repair" in words(rig)
    rig.pop()
    rig.take(True)
    assert rig.card.broken
    rig.do_the_sums()
    rig.restart()
    rig.answer_the_first_questions()
    assert "saved again" in words(rig)
    rig.start().pop("4")
    rig.restart()
    assert rig.actions[-1] == "pop 4"


def test_play_goes_on_while_a_job_takes_its_time_and_the_outcome_still_shows(flash):
    rig = playing(flash)
    rig.is_helper_busy = True
    rig.menu("Check the box", "SD card", "Make a backup")
    assert rig.screen == "sd-card-wait"
    rig.remote(Undo())
    rig.remote(Pop())
    rig.is_helper_busy = False
    rig.wait(1)
    assert "Your games are in" in words(rig)
    rig.pop()
    assert rig.screen != "sd-card-wait"


def test_a_damaged_backup_is_told_of(flash):
    rig = flash()
    (rig.card.boot / "victory-lane-backup-1.zip").write_bytes(b"PK")
    rig.restart()
    rig.answer_the_first_questions().take(True)
    assert "damaged or cut short, and nothing has changed" in words(rig)
    rig.pop()
    assert rig.screen == "game"


@pytest.mark.parametrize(("content", "reports"), [("", 1), ("an old report", 0)])
def test_an_empty_file_asks_for_a_report(flash, content, reports):
    rig = flash()
    (rig.card.boot / "victory-lane-report.txt").write_text(content)
    rig.restart()
    assert sum("victory-lane-report.service" in command for command in rig.card.commands) == reports


def test_an_installed_box_has_no_such_item(boot):
    rig = boot().start()
    rig.menu("Check the box")
    assert "sd-card" not in [choice.value for choice in rig.scene.choices]
