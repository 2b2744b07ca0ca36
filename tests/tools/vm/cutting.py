"""The stages that cut the power. docs/testing.md says what each kind of cut is."""

import time
from bisect import bisect_left
from collections.abc import Callable, Sequence
from math import inf
from pathlib import Path

from hardware.image.host import REPO, copy
from tests.tools.vm import installing, pixels, running
from tests.tools.vm.box import STATE
from tests.tools.vm.cuts import Cut, Judge, choose, just_before, with_flushes_ignored
from tests.tools.vm.failure import expect
from tests.tools.vm.history import UNREAD, History, State, actions
from tests.tools.vm.image import CLONE
from tests.tools.vm.machine import Machine
from tests.tools.vm.player import Player
from tests.tools.vm.recovery import QUESTIONS, AfterCut, read_answers, recover
from tests.tools.vm.sd_card import Event
from tests.tools.vm.trial import Trial

FLUSH_SECONDS = 0.04
UNDO_SHARE = 0.15
PERCENT = {"play": 50, "boot": 12, "upgrade": 20, "migration": 15, "kills": 3, "control": 10}
FORMAT_1 = "tests/storage/format-1"


def _recover_copy(trial: Trial, card: Path) -> AfterCut:
    copy(card, scratch := trial.rig.folder / "recovered.img")
    return recover(scratch)


def _judge(trial: Trial, *more_programs: str) -> Judge:
    return Judge(trial.rig.folder, (_recover_copy(trial, trial.installed).program, *more_programs), trial.chance)


def _sweep(trial: Trial, judge: Judge, machine: Machine, span: range, history: History, kind: str) -> list[AfterCut]:
    log = machine.card.log
    places = choose(log, span, trial.share_of_cuts(PERCENT[kind]), trial.chance)
    return [judge.judge(just_before(machine.source, log, place), history) for place in places]


def _verdict(trial: Trial, name: str, judge: Judge, remark: str) -> None:
    complaints = "".join(f"\n      {complaint}" for complaint in judge.tally.complaints[:5])
    trial.report(not complaints, name, remark + judge.tally.figures() + complaints)


def _agrees(machine: Machine, player: Player, recovered: AfterCut) -> None:
    """A real boot of a cut's card must find what the recovery on the host found."""
    bitmaps = player.sees_it_start()
    if recovered.actions and all(action.startswith("pop ") for action in recovered.actions):
        faces = {f"pop {face}" for bitmap in bitmaps if (face := pixels.last_move(bitmap))}
        expect(recovered.actions[-1] in faces, f"it woke showing {faces}, and the host found {recovered}")
    _agrees_by_its_commands(machine, recovered)
    player.sees_it_start()  # doctor has restarted it


def _agrees_by_its_commands(machine: Machine, recovered: AfterCut) -> None:
    booted = read_answers(machine.run(f"systemctl is-system-running --wait; {QUESTIONS}"))
    expect(booted == recovered, f"a boot found {booted}, and the host found {recovered}")


def during_play(trial: Trial) -> None:
    with trial.boot() as (machine, player):
        player.sees_it_start()
        machine.run("systemctl is-system-running --wait; sync")
        machine.card.flush_seconds, start = FLUSH_SECONDS, len(machine.card.log)
        player.play(min(trial.share_of_cuts(30), 400), UNDO_SHARE)
        span = range(start, len(machine.card.log))
        player.expect_saved()
    judge, shown = _judge(trial), len(player.history.states) - 1
    _sweep(trial, judge, machine, span, player.history, "play")
    _verdict(trial, "replayed cuts during play", judge, f"{shown} actions, {len(span)} writes and flushes")

    control, log = _judge(trial), machine.card.log
    for place in choose(log, span, trial.share_of_cuts(PERCENT["control"]), trial.chance):
        control.judge(with_flushes_ignored(just_before(machine.source, log, place), start), player.history, survival=0)
    noticed = control.tally.shown_actions_lost > 0 and not control.tally.broken_programs
    trial.report(noticed, "control: a card that ignores flushes loses actions", control.tally.figures())
    _notices_a_wrecked_save(trial, machine.image)


def _notices_a_wrecked_save(trial: Trial, card: Path) -> None:
    sound = _recover_copy(trial, card)
    copy(card, scratch := trial.rig.folder / "recovered.img")
    wrecked = recover(scratch, f"dd if=/dev/zero of={STATE}/game-a.save bs=512 seek=1 count=1 conv=notrunc")
    trial.report(wrecked.damaged and not sound.damaged, "control: a zeroed sector counts as damage", wrecked.save)


def _at_random(machine: Machine, player: Player, has_changed: Callable[[], bool]) -> None:
    time.sleep(player.chance.uniform(0, 0.2))


def _in_a_flush(machine: Machine, player: Player, has_changed: Callable[[], bool]) -> None:
    _until(lambda: machine.card.flushing)
    time.sleep(player.chance.uniform(0, FLUSH_SECONDS))


def _at_the_first_pixel(machine: Machine, player: Player, has_changed: Callable[[], bool]) -> None:
    _until(has_changed)


def _until(condition: Callable[[], bool]) -> None:
    deadline = time.monotonic() + 30
    while not condition():
        expect(time.monotonic() < deadline, "the press did nothing")
        time.sleep(0.001)


def _kill_in_a_pop(machine: Machine, player: Player, wait: Callable[..., None]) -> None:
    """The press is made once the last die has given way to whose turn it is, which stays until the next pop."""
    player.watch(lambda bitmap: not pixels.die(bitmap), "whose turn it is")
    still = player.bitmap
    pressed = player.press("pop")
    wait(machine, player, lambda: player.bitmap != still)
    machine.kill()
    pictures = machine.wires.pictures
    shown = [each.moment for each in pictures if each.moment > pressed and pixels.without_mark(each.bitmap) != still]
    player.history.popped(UNREAD, pressed, *shown[:1])


def by_killing_the_guest(trial: Trial) -> None:
    """Each boot follows a kill, so the replayed cuts during boot include the recovery from an earlier one."""
    kills, boots, card = _judge(trial), _judge(trial), trial.rig.folder / "killed.img"
    count, left = trial.share_of_cuts(PERCENT["kills"]), _recover_copy(trial, trial.installed)
    copy(trial.installed, card)
    for number in range(count + 1):
        with trial.boot(card) as (machine, player):
            player.history = History(left.actions)
            machine.card.flush_seconds = FLUSH_SECONDS
            if number % 4 == 2 and number < count:  # during boot, as the panel lights up
                player.watch_for_light()
                machine.kill()
            else:
                _agrees(machine, player, left) if number else player.sees_it_start()
                span = range(len(machine.card.log))
                player.play(trial.chance.randint(2, 6), UNDO_SHARE)
                if number == count:
                    player.expect_saved()
                    break
                _kill_in_a_pop(machine, player, (_at_the_first_pixel, _in_a_flush, _at_random)[number % 3])
        cut = Cut(card, machine.card.log, machine.wires.moment(), machine.card.flushing)
        left = kills.judge(cut, player.history, keep=True)
        kills.card.replace(card)
    _verdict(trial, "kills of QEMU", kills, "each boot that was not itself killed found what the host had found")
    _sweep(trial, boots, machine, span, player.history, "boot")
    _verdict(trial, "replayed cuts during boot", boots, f"{len(span)} writes and flushes")


def during_an_upgrade(trial: Trial) -> None:
    with trial.boot() as (machine, player):
        trial.check(machine, player, running.boots_into_the_game)
        start = len(machine.card.log)
        trial.check(machine, player, installing.upgrades)
        log = machine.card.log[:]
        new = read_answers(machine.run(QUESTIONS)).program
    judge = _judge(trial, new)
    # Nearly all the writes build the new release. Most cuts go to the few around the switch to it.
    flushes = [place for place in range(start, len(log)) if log[place].is_flush]
    switch = _first_with(trial, new, machine.source, log, flushes)
    near = range(flushes[max(switch - 6, 0)], len(log))
    count = trial.share_of_cuts(PERCENT["upgrade"])
    places = choose(log, range(start, near.start), count // 3, trial.chance)
    places += choose(log, near, count - len(places) - 1, trial.chance)
    programs = [judge.judge(just_before(machine.source, log, place), player.history).program for place in places]
    left = judge.judge(just_before(machine.source, log, flushes[switch]), player.history, survival=0.5, keep=True)
    programs.append(left.program)
    remark = f"{len(log) - start} writes and flushes; {programs.count(new)} cuts left the new version"
    _verdict(trial, "replayed cuts during an upgrade", judge, remark)
    with trial.boot(judge.card) as (machine, booted):
        _agrees(machine, booted, left)
        trial.report(True, "a cut at the switch boots", "and the boot found what the host had found")
        booted.history = player.history
        trial.check(machine, booted, installing.survives_an_upgrade_that_does_not_build)
        trial.check(machine, booted, installing.survives_an_upgrade_that_does_not_start)


def _first_with(trial: Trial, program: str, source: Path, log: Sequence[Event], flushes: list[int]) -> int:
    """Which of the flushes puts that program on the card."""

    def has_it(place: int) -> bool:
        Cut(source, log[: place + 1], 0, False).leave(scratch, 0, trial.chance)
        return recover(scratch).program == program

    scratch = trial.rig.folder / "recovered.img"
    found = bisect_left(flushes, True, key=has_it)
    expect(found < len(flushes), "the installer ended before the new version was on the card")
    return found


def during_a_migration(trial: Trial) -> None:
    """The sample is a board game, whose pictures are not read. So what must survive is the sample: its game in play,
    with or without the actions that followed, and its past games."""
    sample = actions((REPO / FORMAT_1 / "game-3.txt").read_text())
    with trial.boot() as (machine, player):
        player.sees_it_start()
        machine.run(f"systemctl stop victory-lane; rm -r {STATE}/*; cp /{CLONE}/{FORMAT_1}/save.sqlite3 {STATE}")
        machine.run(f"chown -R victory-lane: {STATE}; systemctl is-system-running --wait; sync")
        machine.card.flush_seconds, start = FLUSH_SECONDS, len(machine.card.log)
        machine.run("systemctl start victory-lane")
        player.sees_it_start()
        for _ in range(4):
            player.turn("pop")
        machine.run(f"test -s {STATE}/game-b.save -a -s {STATE}/past-b.save")
        span, played = range(start, len(machine.card.log)), actions(machine.run("victory-lane export"))
    expect(played[: len(sample)] == sample != played, f"the sample did not play on: {played}")
    history = History(sample)
    history.states += [State(played[:end], 0, inf) for end in range(len(sample) + 1, len(played) + 1)]
    judge, log = _judge(trial), machine.card.log
    places = choose(log, span, trial.share_of_cuts(PERCENT["migration"]) - 1, trial.chance)
    middle = next(place for place in span if log[place].is_flush and _wrote_a_save(log[start:place]))
    left = [judge.judge(just_before(machine.source, log, place), history) for place in places]
    left.append(judge.judge(just_before(machine.source, log, middle), history, survival=0.5, keep=True))
    judge.tally.complaints += [f"past games are lost: {each}" for each in left if "and 2 past games" not in each.save]
    _verdict(trial, "replayed cuts during the migration", judge, f"{len(span)} writes and flushes")
    with trial.boot(judge.card) as (machine, player):
        player.sees_it_start()
        _agrees_by_its_commands(machine, left[-1])
        trial.report(True, "a cut in the migration's first write boots", "and the boot found what the host had found")


def _wrote_a_save(log: Sequence[Event]) -> bool:
    return any(b'"format":2' in event.data.replace(b" ", b"") for event in log)
