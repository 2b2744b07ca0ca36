"""The card as it is flashed: it plays, speaks and is shut to the outside."""

import re

from tests.tools.image import card_files
from tests.tools.image.family import Family
from tests.tools.image.pi import EmulatedPi
from tests.tools.image.reading import has_four_edges
from tests.tools.image.trial import PiTrial
from tests.tools.vm.box import RELEASE, unit
from tests.tools.vm.failure import expect

_NEEDS_A_TERMINAL = r"sudo|install\.sh|\bapt\b|raspi-config|alsamixer|journalctl|systemctl"
_ONE_PICTURE = 1200  # bytes: its 1,024, and the commands that set a panel up
_SAY_IN_EACH_LANGUAGE = """
from pathlib import Path
from firmware.message import message
from firmware.speech.sentences import Sentences
from firmware.wording import in_language, languages
for code in languages():
    with in_language(code):
        sound = Sentences(Path('/opt/victory-lane/current/speech')).sound((message('say.resume'),))
    print(code, round(sound.seconds, 1))
"""
_FIND_THE_SPEAKER = """
from pathlib import Path
from firmware.speech.sound_cards import find_speaker, list_sound_cards
print(find_speaker(list_sound_cards(Path('/'))))
"""
_LOUDEST_SAMPLE = "import array, sys; print(max(map(abs, array.array('h', sys.stdin.buffer.read()))))"


def open_ports(machine: EmulatedPi) -> list[int]:
    tables = machine.run("grep -h ' 0A ' /proc/net/tcp /proc/net/tcp6; cat /proc/net/udp /proc/net/udp6")
    return sorted({int(port, 16) for port in re.findall(r"(?m)^ *\d+: \w+:(\w{4}) ", tables)})


def is_shut_to_the_outside(machine: EmulatedPi, family: Family) -> str:
    state = machine.attempt("systemctl is-system-running --wait").output
    expect(state == "running", f"the system is {state}: {machine.run('systemctl --failed')}")
    expect(machine.run("ls /sys/class/net") == "lo", "the guest has a network card")
    expect(not (ports := open_ports(machine)), f"ports {ports} are open")
    programs = machine.run("cat /proc/[0-9]*/comm").split()
    expect(not {"agetty", "sshd", "NetworkManager", "wpa_supplicant"} & set(programs), f"these run: {programs}")
    for folder in ("/", "/opt/victory-lane/factory", "/boot/firmware"):
        expect("Read-only" in machine.attempt(f"touch {folder}/new").output, f"{folder} can be written")
    status = machine.run(f"cat /proc/{unit(machine, 'MainPID')}/status")
    expect(re.search(r"(?s)Uid:\t[1-9].*CapBnd:\t0+\n.*NoNewPrivs:\t1", status), f"the game has privileges: {status}")
    stranger = f"setpriv --reuid=65534 --regid=65534 --clear-groups {RELEASE}/bin/python -c"
    asked = machine.run(f"{stranger} 'from firmware.image.requests import *; ask_helper(\"back-up\")'")
    expect("Permission denied" in asked, f"another user may ask root's helper: {asked}")
    expect(unit(machine, "NRestarts") == "0", "it did not start at the first try")
    return "no port, login or network; the root and the boot partition are read-only; the game has no privilege"


def speaks(machine: EmulatedPi, family: Family) -> str:
    record = "arecord -q -D plughw:CARD=MAX98357A,DEV=1 -f S16_LE -r 22050 -t raw -d 4"
    machine.run(f"systemd-run --unit=listener sh -c '{record} >/run/heard'")
    family.opens_the_menu("Back to the game")
    machine.run("while systemctl is-active --quiet listener; do sleep 1; done")
    peak = int(machine.run(f'python3 -c "{_LOUDEST_SAMPLE}" </run/heard'))
    expect(peak > 1000, f"the sound card heard a peak of {peak}")
    lengths = machine.run(f'{RELEASE}/bin/python -c "{_SAY_IN_EACH_LANGUAGE}"').splitlines()
    expect(len(lengths) == 6 and all(float(line.split()[1]) > 0.4 for line in lengths), f"{lengths}")
    return f"the menu reached the loopback card with a peak of {peak}; seconds for one sentence: {', '.join(lengths)}"


def doctor_finds_no_fault(machine: EmulatedPi, family: Family) -> str:
    """The report is the only way for a family to run it."""
    family.opens_the_menu("Check the box", "SD card", "report")
    family.reads("Play on", 120)
    machine.run("while systemctl is-active victory-lane-report | grep -q activating; do sleep 1; done")
    report = card_files.read_file(machine.image, "victory-lane-report.txt").partition("The check-up")[2]
    expect("No faults found." in report and "FAIL" not in report and "skip" not in report, report)
    expect(re.search(r"Speech clips: all \d+", report), report)
    expect(not re.search(_NEEDS_A_TERMINAL, report), f"its advice needs a terminal: {report}")
    return f"{report.count('ok    ')} checks, in the report on the boot partition"


def finds_the_amplifier(machine: EmulatedPi, family: Family) -> str:
    """Nothing may play on it, so the game is stopped for good."""
    machine.run("systemctl stop victory-lane; modprobe -r snd_aloop; modprobe snd_soc_bcm2835_i2s; sleep 2")
    speaker = machine.run(f'{RELEASE}/bin/python -c "{_FIND_THE_SPEAKER}"')
    expect("Kind.I2S" in speaker, f"the speaker is {speaker}")
    return speaker


def plays_as_flashed(trial: PiTrial) -> None:
    with trial.boot() as (machine, family):
        family.answers_the_first_questions()
        family.reads("Cars Trouble")
        faces = family.plays(10, [])
        expect("cars-trouble" in machine.run("victory-lane export"), "the game is not Cars Trouble")
        trial.report(True, "plays from the first boot by POP alone", f"the panel and export agree on {faces}")
        trial.check(machine, family, is_shut_to_the_outside)
    trial.leave_played_card(faces)


def is_healthy(trial: PiTrial) -> None:
    faces = trial.take_played_card()
    with trial.boot(trial.card) as (machine, family):
        family.plays_on(faces)
        trial.report(True, "comes back at the same turn", f"after it was killed with {len(faces)} pops")
        machine.wait(20)  # the box waits this long for an amplifier, which the loopback card is not
        trial.check(machine, family, speaks, doctor_finds_no_fault, finds_the_amplifier)


def finds_other_panels(trial: PiTrial) -> None:
    rig = trial.rig._replace(chip="sh1106", address=0x3D)
    with trial.boot(rig=rig) as (machine, family):
        family.reads("four edges")
        expect(not has_four_edges(family.bitmap), "an SH1106 shows the first try whole")
        family.answers_the_first_questions()
        family.reads("Which board?")
    with trial.boot(trial.card, rig) as (machine, family):
        family.reads("Which board?")
        family.opens_the_menu("Check the box", "Screen")
        family.watch(has_four_edges, "a whole test card", 5)
        trial.report(True, "finds an SH1106 at 0x3D", "POP alone got to a whole picture, and the box remembered it")
    with trial.boot(rig=trial.rig._replace(address=None)) as (machine, family):
        machine.run("until systemctl is-active --quiet victory-lane; do sleep 1; done; sleep 2")
        sent = int(machine.run("cat /sys/bus/spi/devices/spi0.0/statistics/bytes_tx"))
        errors = machine.run("cat /sys/bus/spi/devices/spi0.0/statistics/errors")
        trial.report(
            sent > _ONE_PICTURE and errors == "0", "drives SPI without an I2C panel", f"the kernel sent {sent} bytes"
        )
