"""Checks of the installed unit, in a guest that runs freely."""

import re
import time

from tests.tools.vm import pixels
from tests.tools.vm.box import RELEASE, unit
from tests.tools.vm.failure import expect
from tests.tools.vm.history import actions
from tests.tools.vm.machine import Machine
from tests.tools.vm.player import Player

LAMP, RED, GREEN = 23, 5, 13


def boots_into_the_game(machine: Machine, player: Player) -> str:
    player.sees_it_start()
    player.play(5, undo_share=0.5)
    player.expect_saved()
    machine.run("systemctl is-system-running --wait")
    expect(machine.run("ls /sys/class/net") == "lo", "the guest has a network")
    expect(not machine.run("loginctl list-sessions --no-legend"), "somebody is logged in")
    expect(unit(machine, "NRestarts") == "0", "it did not start at the first try")
    return "export has the faces that the panel showed, with no login and no network card"


def lights_whose_turn_it_is(machine: Machine, player: Player) -> str:
    for _ in range(2):
        player.play(1)
        wanted = {LAMP, GREEN if len(player.history.latest) % 2 else RED}
        machine.run("sleep 0.5")
        levels = {line: high for _, line, high in machine.wires.outputs}
        lit = {line for line in (LAMP, RED, GREEN) if levels.get(line)}
        expect(lit == wanted, f"lines {lit} are high, and should be {wanted}")
    return "the lamp's line is high, and the red and the green one in turn"


def runs_within_its_limits(machine: Machine, player: Player) -> str:
    process = unit(machine, "MainPID")
    expect(not unit(machine, "DropInPaths"), "the unit is not as it is shipped")
    expect(machine.run(f"stat -c %U /proc/{process}") == "victory-lane", "the service is not its own user")
    files = machine.run(f"readlink /proc/{process}/fd/*; grep -o _lgpio /proc/{process}/maps").split()
    expect({"/dev/gpiochip0", "/dev/i2c-1", "_lgpio"} <= set(files), f"it has open only {files}")
    opens = "sh -c ': </dev/ttyS3'"
    machine.run(opens)
    group = "/sys/fs/cgroup/system.slice/victory-lane.service"
    expect(machine.attempt(f"echo 0 >{group}/cgroup.procs; {opens}").status, "it may open a spare serial port")
    exposure = machine.run("systemd-analyze security --threshold=30 victory-lane | tail -1 | grep -o '[0-9]\\.[0-9]'")
    expect(float(exposure) <= 3, f"the exposure is {exposure}")
    return f"exposure {exposure}; holds the GPIO chip through lgpio and the I2C bus, and is refused another device"


def exports_for_an_ordinary_user(machine: Machine, player: Player) -> str:
    saved = actions(machine.run("runuser -u pi -- /usr/local/bin/victory-lane export"))
    expect(saved == player.history.latest, f"the panel showed {player.history.latest}, and export has {saved}")
    return f"{len(saved)} actions"


def _comes_back(player: Player) -> None:
    """After a start, the game shows its last face again."""
    faces = {f"pop {face}" for bitmap in player.sees_it_start() if (face := pixels.last_move(bitmap))}
    expect(player.history.latest[-1] in faces, f"it came back showing {faces}, after {player.history.latest}")


def watchdog_restarts_a_frozen_process(machine: Machine, player: Player) -> str:
    process = unit(machine, "MainPID")
    time.sleep(35)
    expect(unit(machine, "MainPID") == process, "an idle box was restarted")
    machine.run(f"kill -STOP {process}")
    frozen = time.monotonic()
    _comes_back(player)
    seconds = time.monotonic() - frozen
    machine.run("journalctl --boot --unit victory-lane | grep 'Watchdog timeout'")
    player.play(1)
    player.expect_saved()
    return f"left alone for 35 s idle; back with the same game {seconds:.0f} s after SIGSTOP"


def doctor_restarts_the_service(machine: Machine, player: Player) -> str:
    process = unit(machine, "MainPID")
    status, report = machine.attempt("victory-lane doctor")
    _comes_back(player)
    expect(status == 0 and "ok    Service: running again" in report, report)
    expect(unit(machine, "MainPID") not in (process, "0"), "the service was not restarted")
    return f"finds no fault in {report.count('ok    ')} checks, and restarts the service"


def doctor_finds_a_held_pin(machine: Machine, player: Player) -> str:
    script = (
        "import lgpio, pathlib, signal; "
        f"lgpio.gpio_claim_input(lgpio.gpiochip_open(0), {LAMP}); pathlib.Path('held').touch(); signal.pause()"
    )
    machine.run("systemctl stop victory-lane")
    machine.run(f'systemd-run --unit=holder --working-directory=/run {RELEASE}/bin/python -c "{script}"')
    try:
        machine.run("until [ -e /run/held ]; do sleep 0.5; done")
        status, report = machine.attempt("victory-lane doctor")
    finally:
        machine.run("systemctl stop holder; systemctl start victory-lane")
    _comes_back(player)
    held = re.findall(r"GPIO (\d+), which is held by (\w+)", report)
    expect(status != 0 and held == [(str(LAMP), "lg")], report)
    return "the kernel names another program that holds the lamp's line, and no other line"


def _plays_with_a_warning(machine: Machine, player: Player) -> None:
    saved = machine.run("victory-lane export")
    machine.run("systemctl restart victory-lane")
    _comes_back(player)
    player.play(3)
    expect(pixels.warns(player.bitmap), "the panel has no warning")
    expect(machine.run("victory-lane export") == saved, "the card took a write after all")


def starts_on_a_full_sd_card(machine: Machine, player: Player) -> str:
    """A save that ends part of the way through a block would have room to grow, so the box plays until it has none."""
    machine.run("systemctl stop victory-lane")
    machine.attempt("fallocate -l $(($(df --output=avail / | tail -1) - 1024))K /filler; cat /dev/zero >>/filler")
    try:
        machine.run("systemctl start victory-lane")
        _comes_back(player)
        for _ in range(60):
            player.play(1)
            if pixels.warns(player.bitmap):
                break
        expect(pixels.warns(player.bitmap), "the panel has no warning")
        player.play(3)
    finally:
        machine.run("rm /filler; sync")
    player.play(2)
    expect(not pixels.warns(player.bitmap), "the warning stays")
    player.expect_saved()
    return "plays on with the same game and a warning, and saves it all once there is room"


def starts_on_a_read_only_sd_card(machine: Machine, player: Player) -> str:
    """Leaves the card read-only, so only power-off may follow."""
    machine.run("sync; echo u >/proc/sysrq-trigger; until grep -q ' / ext4 ro' /proc/mounts; do sleep 1; done")
    _plays_with_a_warning(machine, player)
    return "plays without saving, and warns"


def powers_off_from_the_menu(machine: Machine, player: Player) -> str:
    player.open_the_menu()
    for button in ("next", "next", "pop"):  # Bedtime
        player.turn(button)
    items = player.count_choices()
    for button in (*["next"] * (items - 1), "pop", "next"):
        player.turn(button)
    player.press("pop")
    expect(machine.turns_itself_off(120), "the guest is still on")
    machine.wires.catch_up()
    expect(pixels.golden("goodbye") in (picture.bitmap for picture in machine.wires.pictures), "it said no goodbye")
    expect(player.bitmap == pixels.BLANK, "the panel is still lit")
    return f"the last of Bedtime's {items} items says goodbye, turns the panel off, and has the kernel power down"
