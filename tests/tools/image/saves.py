"""A backup onto a new card, a damaged saves partition, and a box that cannot start."""

from hardware.image.card import ROOT, SAVES
from hardware.image.host import run
from hardware.image.release import FACTORY, LIBRARIES
from tests.tools.image import card_files
from tests.tools.image.reading import shows
from tests.tools.image.trial import PiTrial
from tests.tools.vm.failure import expect

_BACKUP, _REPORT, _SETTINGS = "victory-lane-backup-1.zip", "victory-lane-report.txt", "victory-lane.toml"
_OWN_SETTINGS = "[table]\ndim_seconds = 500\n"


def a_backup_onto_a_new_card(trial: PiTrial) -> None:
    faces = trial.take_played_card()
    card_files.write_file(trial.card, _SETTINGS, _OWN_SETTINGS)
    with trial.boot(trial.card) as (machine, family):
        faces = family.plays_on(faces)
        record = machine.run("victory-lane export")
        family.opens_the_menu("Check the box", "SD card", "Make a backup")
        family.accepts("games are in")
        family.opens_the_menu("Bedtime", "Power off")
        family.press("next")
        machine.set_button("pop", True)
        trial.report(machine.turns_itself_off(300), "powers off from the menu", "with no login manager")
    backup = card_files.copy_out(trial.card, _BACKUP, trial.rig.folder)
    card_files.copy_in(trial.take_flashed_card(), backup)
    with trial.boot(trial.card) as (machine, family):
        family.answers_the_first_questions()
        family.reads("Restore the backup?")
        family.chooses("Yes")
        family.accepts("been restored")
        expect(machine.run("victory-lane export") == record, "the record differs")
        family.plays_on(faces)
    expect(card_files.read_file(trial.card, _SETTINGS) == _OWN_SETTINGS, "the settings did not come back")
    trial.report(True, "restores a backup onto a new card", f"{len(faces)} pops, the preferences and the settings")


def damaged_saves(trial: PiTrial) -> None:
    faces = trial.take_played_card()
    card_files.overwrite(trial.card, SAVES, 1024, bytes(1024))
    with trial.boot(trial.card) as (_, family):
        family.plays_on(faces)
        trial.report(True, "repairs the saves partition", "whose superblock was erased, and lost no move")
    card_files.overwrite(trial.card, SAVES, 0, wreck := trial.chance.randbytes(1 << 20) * SAVES.size)
    with trial.boot(trial.card) as (_, family):
        family.accepts("No")  # the warning may cover the question about the speaker
        family.accepts("beyond repair")
        family.accepts("Erase")
        family.pops(2)
        family.watch(lambda bitmap: shows(bitmap, "Not saving"), "the warning", 15)
        expect(card_files.read_bytes(trial.card, SAVES, slice(0, len(wreck))) == wreck, "the partition has changed")
        trial.report(True, "plays without saving", "and says so; POP alone left a wrecked partition as it was")
        family.opens_the_menu("Check the box", "SD card", "Erase", "Yes")
        family.does_the_sums()
        family.answers_the_first_questions()
        family.accepts("saved again")
        trial.report(True, "erases it when a grown-up agrees", f"and then saved {family.plays(2, [])}")


def a_box_that_cannot_start(trial: PiTrial) -> None:
    root = f"{trial.take_flashed_card()}?offset={ROOT.offset}"
    run("debugfs", "-w", "-R", f"rm /{FACTORY / LIBRARIES}/firmware/box.py", root)
    with trial.boot(trial.card) as (machine, _):
        machine.run(f"until grep -qs 'doctor found' /boot/firmware/{_REPORT}; do sleep 1; done; sleep 1", 900)
    report = card_files.read_file(trial.card, _REPORT)
    is_clear = "could not start" in report and "No module named 'firmware.box'" in report and "FAIL  Service" in report
    trial.report(is_clear, "reports a game that cannot start", "the log names the cause" if is_clear else report)

    card_files.overwrite(trial.take_flashed_card(), ROOT, 0, bytes(1 << 20))
    with trial.boot(trial.card) as (machine, _):
        machine.turns_itself_off(120)
    report = card_files.read_file(trial.card, _REPORT)
    trial.report("cannot be read" in report, "reports a root that cannot be read", report.splitlines()[0])
