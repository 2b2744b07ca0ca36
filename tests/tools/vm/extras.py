"""Checks of what the installer's options add: an SPI panel, a speaker and the page."""

import re
import shlex
import time
from array import array

from tests.tools.vm.box import INSTALL, INSTALL_SECONDS, PROCESSES, SETTINGS, STATE, unit
from tests.tools.vm.failure import Failure, expect
from tests.tools.vm.machine import Machine
from tests.tools.vm.player import Player
from tests.tools.vm.wires import DATA_LINE, RESET_LINE

_WAV_HEADER = 44


def adds_an_spi_panel_a_speaker_and_the_page(machine: Machine, player: Player) -> str:
    """The kernel's dummy sound card is card 0, and takes the amplifier's name."""
    machine.run("modprobe snd-dummy id=MAX98357A; systemctl stop victory-lane")  # the install is quicker so
    machine.run(f"{INSTALL} --spi --speaker --web", INSTALL_SECONDS)
    player.sees_it_start()
    return machine.run(f"find {STATE}/speech -name '*.wav' | wc -l") + " clips rendered"


def draws_on_the_spi_panel(machine: Machine, player: Player) -> str:
    files = machine.run(f"readlink /proc/{unit(machine, 'MainPID')}/fd/*").split()
    expect("/dev/spidev0.0" in files and "/dev/i2c-1" not in files, f"it has open {files}")
    player.play(5, undo_share=0.3)
    player.expect_saved()
    driven = {(line, high) for _, line, high in machine.wires.outputs if line in (DATA_LINE, RESET_LINE)}
    expect(len(driven) == 4, f"the data and reset lines were only {driven}")
    return "export has the faces that were read from the SPI bus, after a pulse on the reset line"


def _stream(machine: Machine, card: int) -> str:
    return machine.run(f"grep -E 'state|owner_pid|closed' /proc/asound/card{card}/pcm0p/sub0/status")


def speaks_through_the_amplifier(machine: Machine, player: Player) -> str:
    for _ in range(20):
        player.play(1)
        if "RUNNING" in _stream(machine, 0):
            return "the service plays to the card that the installer named"
    raise Failure("nothing plays to card 0")


def _loudest(machine: Machine, since: int) -> int:
    sound = (machine.rig.folder / "speaker.wav").read_bytes()[max(since, _WAV_HEADER) // 4 * 4 :]
    return max(map(abs, array("h", sound[: len(sound) // 2 * 2])), default=0)


def finds_the_usb_speaker(machine: Machine, player: Player) -> str:
    cards = machine.run("cat /proc/asound/cards")
    expect(re.search(r"(?s)0 .*: Dummy.* 1 .*: USB-Audio", cards), f"the cards are:\n{cards}")
    machine.run(f"sed -i '/^device = /d' {SETTINGS}; systemctl restart victory-lane")
    player.sees_it_start()
    streams, peaks = set(), []
    for _ in range(3):
        since = (machine.rig.folder / "speaker.wav").stat().st_size
        player.play(1)
        time.sleep(5)
        peaks.append(_loudest(machine, since))
        streams.add(_stream(machine, 1).splitlines()[-1])
    expect(min(peaks) > 500, f"the loudest samples after each pop were {peaks}")
    expect(len(streams) == 1 and "closed" not in streams, f"between sentences, the stream was {streams}")
    expect(_stream(machine, 0) == "closed", "card 0 is in use")
    return f"with no device named, three sentences reached card 1 (peaks {peaks}) through one stream that stayed open"


def serves_the_page(machine: Machine, player: Player) -> str:
    fetch = "import urllib.request as web; print(web.urlopen('http://127.0.0.1:8080/', timeout=60).status)"
    listening = "grep -q ' 00000000:1F90 ' /proc/net/tcp"
    status, _ = machine.attempt(f'timeout 120 sh -c "until {listening}; do sleep 1; done"')
    expect(status == 0, "nothing listens on 0.0.0.0:8080")
    expect(machine.run(f"python3 -c {shlex.quote(fetch)}") == "200", "the page is not served")
    processes = PROCESSES.format("victory-lane")
    server = machine.run(f"for p in $(cat {processes}); do grep -q firmware.web /proc/$p/cmdline && echo $p; done; :")
    expect(server.isdecimal(), "the page's server is not in the unit")
    parent, niceness = machine.run(f"cut -d' ' -f4,19 /proc/{server}/stat").split()
    main = unit(machine, "MainPID")
    expect(parent == main and int(niceness) > 0, f"the server has parent {parent} and niceness {niceness}")
    return f"a child of the service answers on 0.0.0.0:8080, at niceness {niceness}"
