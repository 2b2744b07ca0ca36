"""What is tried in a running guest. Each check raises Failure, or returns a line about what it saw."""

import shlex
import time
from collections.abc import Iterator
from contextlib import contextmanager

from tests.tools.vm.cuts import is_damaged
from tests.tools.vm.image import CLONE
from tests.tools.vm.machine import Machine, expect
from tests.tools.vm.player import Player

INSTALL = f"/{CLONE}/systemd/install.sh"
SETTINGS = "/boot/firmware/victory-lane.toml"
STATE = "/var/lib/victory-lane"
RELEASE = "/opt/victory-lane/current"
BOOT_CONFIG = "dtparam=audio=on"
INSTALL_SECONDS = 1800


def _unit(machine: Machine, name: str) -> str:
    return machine.run(f"systemctl show --value --property {name} victory-lane")


def _restart(machine: Machine, player: Player) -> str:
    """Returns the game that the box came back with."""
    machine.run("systemctl restart victory-lane")
    return str(player.wait_for("started")["game"])


def _kept(machine: Machine) -> str:
    return machine.run(f"cat {SETTINGS}; victory-lane export")


def installs(machine: Machine, player: Player) -> str:
    machine.run(f"echo {BOOT_CONFIG} >/boot/firmware/config.txt")
    machine.run(INSTALL, INSTALL_SECONDS)
    player.wait_for("started")
    expect(machine.attempt("command -v cc gcc").status, "the guest has a compiler")
    expect(not machine.run(f"find /{CLONE} -user root"), "the installer left files in the clone")
    machine.run(f"ls {RELEASE}/lib/*/site-packages/firmware/__pycache__/box.*.pyc")
    machine.run(f"""sed -i 's/^# pace = .*/pace = "instant"/; s/^# buttons = .*/buttons = 3/' {SETTINGS}; sync""")
    return machine.run(f"systemctl --version | head -1; {RELEASE}/bin/python --version").replace("\n", ", ")


def boots_into_the_game(machine: Machine, player: Player) -> str:
    player.wait_for("started")
    first = player.until(lambda sight: sight["pixels"], "a picture")
    player.play(5)
    player.until(lambda sight: sight["frame"] != first["frame"], "another picture")
    expect(machine.run("ls /sys/class/net") == "lo", "the guest has a network")
    expect(not machine.run("loginctl list-sessions --no-legend"), "somebody is logged in")
    expect(_unit(machine, "NRestarts") == "0", "it did not start at the first try")
    return "five actions played, with no login and no network card"


def runs_within_its_limits(machine: Machine, player: Player) -> str:
    facts = player.ask("sandbox")
    expect(facts["user"] != 0, "the service runs as root")
    expect(facts["opens"] == ["/dev/i2c-0"], f"it should open the I2C bus and no spare serial port: {facts}")
    expect(facts["lgpio"] is not False, "lgpio has no pipe in the runtime folder")
    exposure = machine.run("systemd-analyze security --threshold=30 victory-lane | tail -1 | grep -o '[0-9]\\.[0-9]'")
    expect(float(exposure) <= 3, f"the exposure is {exposure}")
    return f"exposure {exposure}; opens the I2C bus; lgpio {'loads' if facts['lgpio'] else 'not tried'}"


def exports_for_an_ordinary_user(machine: Machine, player: Player) -> str:
    record = machine.run("runuser -u pi -- /usr/local/bin/victory-lane export")
    actions = record.partition("\n\n")[2].splitlines()
    shown = player.history.played[player.history.shown]
    expect(f" {len(actions)} actions" in shown, f"the box shows {shown}, but the export is:\n{record}")
    return f"{len(actions)} actions"


def watchdog_restarts_a_frozen_process(machine: Machine, player: Player) -> str:
    process = _unit(machine, "MainPID")
    player.listen(35)
    expect(_unit(machine, "MainPID") == process, "an idle box was restarted")
    machine.run(f"kill -STOP {process}")
    frozen, shown = time.monotonic(), player.history.played[player.history.shown]
    expect(player.wait_for("started")["game"] == shown, "it came back with another game")
    seconds = time.monotonic() - frozen
    machine.run("journalctl --boot --unit victory-lane | grep 'Watchdog timeout'")
    player.play(1)
    return f"left alone for 35 s idle; back with the same game {seconds:.0f} s after SIGSTOP"


def doctor_gives_the_service_back(machine: Machine, player: Player) -> str:
    process = _unit(machine, "MainPID")
    status, report = machine.attempt("victory-lane doctor")
    player.wait_for("started")
    expect(status == 1 and "FAIL  Board" in report and "Traceback" not in report, report)
    expect("ok    Save folder" in report and "ok    Service: running again" in report, report)
    expect(_unit(machine, "MainPID") not in (process, "0"), "the service was not restarted")
    return "reports that the guest is no Pi, and restarts the service"


@contextmanager
def _full_card(machine: Machine) -> Iterator[None]:
    machine.attempt("fallocate -l $(($(df --output=avail / | tail -1) - 1024))K /filler; cat /dev/zero >>/filler")
    try:
        yield
    finally:
        machine.run("rm /filler")


def starts_on_a_full_card(machine: Machine, player: Player) -> str:
    machine.run("systemctl stop victory-lane")
    player.listen(1)
    shown = player.history.played[player.history.shown]
    with _full_card(machine):
        resumed = _restart(machine, player)
        player.until(lambda sight: not sight["saving"], "that it is not saving", "pop")
        player.play(3)
    expect(resumed == shown, f"it showed {shown}, and came back with {resumed}")
    player.until(lambda sight: sight["saving"], "that it is saving again")
    return "plays on with the same game, and saves again once there is room"


def starts_on_a_read_only_card(machine: Machine, player: Player) -> str:
    """Leaves the card read-only, so it comes last in its boot."""
    machine.run("sync; echo u >/proc/sysrq-trigger; until grep -q 'vda / ext4 ro' /proc/mounts; do sleep 1; done")
    _restart(machine, player)
    player.until(lambda sight: not sight["saving"], "that it is not saving", "pop")
    player.play(3)
    return "plays without saving"


def control_notices_a_wrecked_save(machine: Machine, player: Player) -> str:
    player.wait_for("started")
    player.play(2)
    machine.run("systemctl stop victory-lane")
    expect(not is_damaged(machine), "a sound save counts as damaged")
    machine.run(f"dd if=/dev/zero of={STATE}/game-a.save bs=512 seek=1 count=1 conv=notrunc")
    expect(is_damaged(machine), "a save with a sector of zeros counts as sound")
    return "a sound save passes, and fails once one sector is zeroed"


def upgrades(machine: Machine, player: Player) -> str:
    player.wait_for("started")
    player.play(3)
    before = _kept(machine)
    machine.run(f"echo '# the next version' >>/{CLONE}/firmware/paths.py; {INSTALL}", INSTALL_SECONDS)
    player.wait_for("started")
    machine.run(f"grep -q 'the next version' {RELEASE}/lib/*/site-packages/firmware/paths.py")
    expect(machine.run(f"readlink {RELEASE}") in _command_line(machine), "the old version is still running")
    expect(_kept(machine) == before, "the settings or the game changed")
    return "the new version runs, with the same settings and game"


def _command_line(machine: Machine) -> str:
    return machine.run(f"tr '\\0' ' ' </proc/{_unit(machine, 'MainPID')}/cmdline")


def _upgrade_badly(machine: Machine, line: str) -> None:
    file = f"/{CLONE}/firmware/commands/run.py"
    before = _kept(machine), _command_line(machine)
    machine.run(f"cp {file} /run/good.py; echo {shlex.quote(line)} >>{file}")
    status, output = machine.attempt(INSTALL, INSTALL_SECONDS)
    machine.run(f"cat /run/good.py >{file}")
    expect(status and "the old version stays" in output, f"the installer did not notice:\n{output}")
    expect((_kept(machine), _command_line(machine)) == before, "the settings, the game or the version changed")


def survives_an_upgrade_that_does_not_build(machine: Machine, player: Player) -> str:
    process = _unit(machine, "MainPID")
    _upgrade_badly(machine, "this is not Python")
    expect(_unit(machine, "MainPID") == process, "the old version was interrupted")
    player.play(1)
    return "the old process plays on"


def survives_an_upgrade_that_does_not_start(machine: Machine, player: Player) -> str:
    _upgrade_badly(machine, "main = lambda args: 1")
    player.wait_for("started")
    player.play(1)
    return "the old version is put back, and plays"


def adds_a_speaker_and_the_page(machine: Machine, player: Player) -> str:
    """The kernel's dummy sound card takes the amplifier's name."""
    machine.run(f"modprobe snd-dummy id=MAX98357A; {INSTALL} --speaker --web", INSTALL_SECONDS)
    player.wait_for("started")
    machine.run("(until grep -q RUNNING /proc/asound/card0/pcm0p/sub0/status; do sleep 0.1; done; : >/run/heard) &")
    player.until(lambda sight: machine.attempt("test -e /run/heard").status == 0, "sound on the card", "pop")
    return machine.run(f"ls {STATE}/speech | wc -l") + " clips rendered, and the service plays to the sound card"


def serves_the_page(machine: Machine, player: Player) -> str:
    fetch = "import urllib.request as web; print(web.urlopen('http://127.0.0.1:8080/', timeout=60).status)"
    listening = "grep -q ' 00000000:1F90 ' /proc/net/tcp"
    status, _ = machine.attempt(f'timeout 120 sh -c "until {listening}; do sleep 1; done"')
    expect(status == 0, "nothing listens on 0.0.0.0:8080")
    expect(machine.run(f"python3 -c {shlex.quote(fetch)}") == "200", "the page is not served")
    main, server, *_ = machine.run("sort -n /sys/fs/cgroup/system.slice/victory-lane.service/cgroup.procs").split()
    expect("firmware.web" in machine.run(f"cat /proc/{server}/cmdline"), f"{server} is not the page's server")
    parent, niceness = machine.run(f"cut -d' ' -f4,19 /proc/{server}/stat").split()
    expect(parent == main and int(niceness) > 0, f"the server has parent {parent} and niceness {niceness}")
    return f"a child of the service answers on 0.0.0.0:8080, at niceness {niceness}"


def powers_off_from_the_menu(machine: Machine, player: Player) -> str:
    player.press("next", 4)
    for label in ("Yes, the menu", "Power off", "Yes, turn off"):
        player.choose(label)
    expect(machine.turns_itself_off(120), "the guest is still on")
    return "the kernel powered the guest down"


def uninstalls(machine: Machine, player: Player) -> str:
    player.wait_for("started")
    before = _kept(machine)
    machine.run(f"{INSTALL} --uninstall")
    expect(_unit(machine, "LoadState") + _unit(machine, "MainPID") == "not-found0", "the service is still there")
    left = machine.run("find /etc /opt /usr/local -name 'victory-lane*' ! -name '*.service.d'; id victory-lane || :")
    expect("/" not in left and "uid=" not in left, f"left behind: {left}")
    expect(machine.run("cat /boot/firmware/config.txt") == BOOT_CONFIG, "config.txt is not as it was")
    machine.run(INSTALL, INSTALL_SECONDS)
    player.wait_for("started")
    expect(_kept(machine) == before, "the settings or the game changed")
    player.play(1)
    expect(player.ask("look")["saving"], "the new install cannot write the old save")
    return "only the settings and the saves are left, and a new install plays on with them"
