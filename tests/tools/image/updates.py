"""Update files on the boot partition: a good one, one that is interrupted, damaged ones and one that cannot start."""

import shutil
from pathlib import Path

from firmware.image.releases import VERSION_FILE
from firmware.image.update_file import HEADER_BYTES, read_header, write_update
from hardware.image import release
from hardware.image.host import run
from tests.tools.image import card_files
from tests.tools.image.family import Family
from tests.tools.image.pi import EmulatedPi
from tests.tools.image.trial import PiTrial
from tests.tools.vm.box import RELEASE
from tests.tools.vm.failure import expect

_CHECK_SECONDS = _INSTALL_SECONDS = 300


def _later_update(trial: PiTrial, name: str, days_later: int, can_start: bool = True) -> Path:
    """The file that was built, under another version. One that cannot start is small, as it has no speech."""
    built, folder = read_header(trial.rig.update).version, trial.rig.folder / "release"
    version = built._replace(name=name, made=built.made + days_later * 86_400)
    run("unsquashfs", "-offset", str(HEADER_BYTES), "-dest", folder, trial.rig.update)
    (folder / VERSION_FILE).write_text(version.to_json())
    if not can_start:
        shutil.rmtree(folder / "speech")
        (folder / release.LIBRARIES / "firmware/box.py").unlink()
    release.pack(folder, squashfs := folder.with_suffix(".squashfs"))
    write_update(update := trial.rig.folder / f"{name}.update", version, squashfs)
    shutil.rmtree(folder)
    return update


def _running(machine: EmulatedPi) -> str:
    return machine.run(f"cut -d '\"' -f 4 {RELEASE}/{VERSION_FILE}")


def _agrees_to_update(family: Family) -> None:
    family.reads("Install the update?", _CHECK_SECONDS)
    family.chooses("Yes")
    family.reads("plugged in")


def a_good_update(trial: PiTrial) -> None:
    faces, factory = trial.take_played_card(), read_header(trial.rig.update).version.name
    card_files.copy_in(trial.card, _later_update(trial, "good", 1))
    with trial.boot(trial.card) as (machine, family):
        _agrees_to_update(family)
        copied = "find /run/victory-lane-image/updates -name '*.new' -size +20M"
        machine.run(f'until [ -n "$({copied})" ]; do sleep 0.2; done; sync -f /run/victory-lane-image/updates', 900)
    with trial.boot(trial.card) as (machine, family):
        _agrees_to_update(family)
        expect(_running(machine) == factory, f"{_running(machine)} runs")
        trial.report(True, "survives a kill while it copies an update", "the factory copy ran, and offered it again")
        began = machine.seconds()
        family.reads("now has version good", _INSTALL_SECONDS)
        took = machine.seconds() - began
    with trial.boot(trial.card) as (machine, family):
        family.accepts("now has version good")
        faces = family.plays_on(faces)
        expect(_running(machine) == "good", f"{_running(machine)} runs")
        machine.run("while systemctl list-units --no-legend 'victory-lane-helper@*' | grep -q .; do sleep 1; done")
        trial.report(True, "installs a good update", f"in {took:.0f} s; killed at its first start, it kept its game")
    card_files.copy_in(trial.card, _later_update(trial, "bad", 2, can_start=False))
    with trial.boot(trial.card) as (machine, family):
        _agrees_to_update(family)
        family.accepts("did not start", _INSTALL_SECONDS)
        faces = family.plays_on(faces)
        expect(_running(machine) == "good", f"{_running(machine)} runs")
        trial.report(True, "rolls a bad update back", "to the good one, at the same turn")
        family.opens_the_menu("Check the box", "SD card", "Factory version", "Yes")
        family.does_the_sums()
        family.plays_on(faces)
        trial.report(_running(machine) == factory, "goes back to the factory copy", "from the menu, at the same turn")


def damaged_updates(trial: PiTrial) -> None:
    faces, factory = trial.take_played_card(), read_header(trial.rig.update).version.name
    update = _later_update(trial, "later", 1, can_start=False)
    whole = update.read_bytes()
    at = trial.chance.randrange(HEADER_BYTES, len(whole))
    for name, data in (("cut short", whole[:at]), ("one bit", whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :])):
        update.write_bytes(data)
        card_files.copy_in(trial.card, update)
        with trial.boot(trial.card) as (machine, family):
            family.accepts("damaged or cut short")
            faces = family.plays_on(faces)
            held = machine.run("ls -A /run/victory-lane-image/updates")
            unchanged = _running(machine) == factory and held == "lost+found"
            trial.report(unchanged, f"refuses a damaged update ({name})", f"the updates partition holds {held}")
