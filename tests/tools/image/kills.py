"""The machine is killed during its first boot. QEMU has then written just what the kernel had sent to the card."""

import time

from hardware.image.card import SAVES
from tests.tools.image import card_files
from tests.tools.image.trial import PiTrial
from tests.tools.vm import pixels
from tests.tools.vm.failure import expect

_SUPERBLOCK = slice(1024, 2048)


def during_the_first_boot(trial: PiTrial) -> None:
    flashed = card_files.read_bytes(trial.installed, SAVES, _SUPERBLOCK)
    with trial.boot() as (machine, _):
        while card_files.read_bytes(trial.card, SAVES, _SUPERBLOCK) == flashed:
            expect(machine.is_on and machine.seconds() < 60, "nothing wrote to the saves partition")
            time.sleep(0.005)
        moments = [f"{machine.seconds():.1f} s (the first write to the saves partition)"]
    with trial.boot(trial.card) as (machine, family):
        family.watch(lambda bitmap: bitmap == pixels.golden("hello"), "the first picture")
        machine.wait(trial.chance.uniform(0, 1))
        moments.append(f"{machine.seconds():.1f} s (the first picture)")
    with trial.boot(trial.card) as (machine, family):
        family.answers_the_first_questions()
        faces = family.plays(1, [])
    with trial.boot(trial.card) as (machine, family):
        family.plays_on(faces)
    trial.report(True, "survives kills in its first boot", f"at {', at '.join(moments)}, and after its first pop")
