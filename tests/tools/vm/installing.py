"""Checks of the installer: a first install, upgrades good and bad, and removal."""

import shlex

from tests.tools.vm import pixels
from tests.tools.vm.box import INSTALL, INSTALL_SECONDS, RELEASE, SETTINGS, STATE, unit
from tests.tools.vm.failure import Failure, expect
from tests.tools.vm.history import actions
from tests.tools.vm.image import CLONE
from tests.tools.vm.machine import Machine
from tests.tools.vm.player import Player

BOOT_CONFIG = "dtparam=audio=on"
JUST_A_DIE = {"name": '"die"', "players": '["red", "green"]', "pace": '"instant"', "buttons": "3"}
NEVER_ASLEEP = {"dim_seconds": "86400", "blank_seconds": "86400"}  # or a press after an install would only wake it


def installs(machine: Machine, player: Player) -> str:
    machine.run(f"systemctl is-system-running --wait; echo {BOOT_CONFIG} >/boot/firmware/config.txt")
    machine.run(INSTALL, INSTALL_SECONDS)
    player.sees_it_start()
    expect(machine.attempt("command -v cc || command -v gcc").status, "the guest has a compiler")
    expect(not machine.run(f"find /{CLONE} -user root"), "the installer left files in the clone")
    machine.run(f"ls {RELEASE}/lib/*/site-packages/firmware/__pycache__/box.*.pyc")
    return ", ".join(machine.run(f"uname -r; systemctl --version | head -1; {RELEASE}/bin/python -V").splitlines())


def _pop_until(machine: Machine, player: Player, count: int) -> int:
    """Presses POP until there is a game with so many actions. Returns the number of presses."""
    for presses in range(1, 40):
        player.press("pop")
        status, record = machine.attempt("sleep 1; victory-lane export")
        if status == 0 and len(actions(record)) >= count:
            return presses
    raise Failure(f"POP alone does not get through set-up: {record}")


def plays_with_default_settings(machine: Machine, player: Player) -> str:
    presses = _pop_until(machine, player, 2)
    game = machine.run("victory-lane export | grep ^game:")
    return f"{presses} presses of POP got from the default settings to two actions of {game}"


def takes_new_settings(machine: Machine, player: Player) -> str:
    """Leaves the box as every other stage starts from it: with a new game whose every action can be read."""
    edits = "; ".join(f"s/^# {key} = .*/{key} = {value}/" for key, value in (JUST_A_DIE | NEVER_ASLEEP).items())
    machine.run(f"systemctl stop victory-lane; rm -r {STATE}/*; sed -i '{edits}' {SETTINGS}")
    machine.run("systemctl start victory-lane")
    player.sees_it_start()
    _pop_until(machine, player, 0)
    expect(machine.run("victory-lane export | grep ^game:") == "game: die", "set-up did not offer the die first")
    expect(not pixels.die(player.bitmap), "the new game has been played already")
    return "a new game of just a die, at the instant pace"


def kept(machine: Machine) -> str:
    return machine.run(f"cat {SETTINGS}; victory-lane export")


def upgrades(machine: Machine, player: Player) -> str:
    before = kept(machine)
    machine.run(f"echo '# the next version' >>/{CLONE}/firmware/paths.py; {INSTALL}", INSTALL_SECONDS)
    player.sees_it_start()
    machine.run(f"grep -q 'the next version' {RELEASE}/lib/*/site-packages/firmware/paths.py")
    expect(machine.run(f"readlink {RELEASE}") in _command_line(machine), "the old version is still running")
    expect(kept(machine) == before, "the settings or the game changed")
    return "the new version runs, with the same settings and game"


def _command_line(machine: Machine) -> str:
    return machine.run(f"tr '\\0' ' ' </proc/{unit(machine, 'MainPID')}/cmdline")


def _upgrade_badly(machine: Machine, line: str) -> None:
    file = f"/{CLONE}/firmware/commands/run.py"
    before = kept(machine), _command_line(machine)
    machine.run(f"cp {file} /run/good.py; echo {shlex.quote(line)} >>{file}")
    status, output = machine.attempt(INSTALL, INSTALL_SECONDS)
    machine.run(f"cat /run/good.py >{file}")
    expect(status and "the old version stays" in output, f"the installer did not notice:\n{output}")
    expect((kept(machine), _command_line(machine)) == before, "the settings, the game or the version changed")


def survives_an_upgrade_that_does_not_build(machine: Machine, player: Player) -> str:
    process = unit(machine, "MainPID")
    _upgrade_badly(machine, "this is not Python")
    expect(unit(machine, "MainPID") == process, "the old version was interrupted")
    player.play(1)
    player.expect_saved()
    return "the old process plays on"


def survives_an_upgrade_that_does_not_start(machine: Machine, player: Player) -> str:
    _upgrade_badly(machine, "main = lambda args: 1")
    player.sees_it_start()
    player.play(1)
    player.expect_saved()
    return "the old version is put back, and plays"


def uninstalls(machine: Machine, player: Player) -> str:
    before = kept(machine)
    machine.run(f"{INSTALL} --uninstall")
    expect(unit(machine, "LoadState") + unit(machine, "MainPID") == "not-found0", "the service is still there")
    left = machine.run("find /etc /opt /usr/local -name '*victory-lane*'; id victory-lane || :")
    expect("/" not in left and "uid=" not in left, f"left behind: {left}")
    expect(machine.run("cat /boot/firmware/config.txt") == BOOT_CONFIG, "config.txt is not as it was")
    machine.run(INSTALL, INSTALL_SECONDS)
    player.sees_it_start()
    expect(kept(machine) == before, "the settings or the game changed")
    player.play(1)
    player.expect_saved()
    return "only the settings and the saves are left, and a new install plays on with them"
