"""`make vm-test`: installs into a Debian guest, tries the unit there, and cuts its power. See docs/power-cuts.md."""

import argparse
import os
import random
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from functools import partial
from pathlib import Path

from tests.tools.vm import checks, image
from tests.tools.vm.cuts import Tally, cut_repeatedly
from tests.tools.vm.machine import Failure, Machine, best_accelerator
from tests.tools.vm.player import Player

PROGRAMS = ("apt-get", "debootstrap", "git", "mke2fs", "qemu-system-x86_64", "unshare")
STAGES = ("install", "unit", "power-off", "upgrade", "uninstall", "cuts", "control")
IN_USE = (
    checks.boots_into_the_game,
    checks.runs_within_its_limits,
    checks.exports_for_an_ordinary_user,
    checks.watchdog_restarts_a_frozen_process,
    checks.doctor_gives_the_service_back,
    checks.starts_on_a_full_card,
    checks.starts_on_a_read_only_card,
)
UPGRADED = (
    checks.upgrades,
    checks.survives_an_upgrade_that_does_not_build,
    checks.survives_an_upgrade_that_does_not_start,
    checks.adds_a_speaker_and_the_page,
    checks.serves_the_page,
    checks.powers_off_from_the_menu,
)


class Trial:
    def __init__(self, folder: Path, accelerator: str, seed: int) -> None:
        self.failures = 0
        self._folder = folder
        self._boot = partial(Machine, folder, accelerator)
        self._chance = random.Random(seed)

    def in_one_boot(self, *steps: Callable[[Machine, Player], str]) -> None:
        with self._boot() as machine:
            player = Player(machine.probe)
            for step in steps:
                name = step.__name__.replace("_", " ")
                try:
                    self._report(True, name, step(machine, player))
                except Failure as failure:
                    self._report(False, name, f"{failure}\n{machine.log()}")
            if machine.is_on:
                machine.shut_down()

    def cuts(self, count: int) -> None:
        tally = cut_repeatedly(self._boot, count, self._chance)
        self._report(not (tally.shown_actions_lost or tally.damaged_saves), "power cuts", _figures(tally))

    def control(self, count: int) -> None:
        """The judge must notice a wrecked save, and losses once the syncs are left out, or the cuts prove nothing."""
        with self._borrowed_card():
            with self._boot() as machine:
                machine.run("touch /srv/probe/never-sync")
                machine.shut_down()
            tally = cut_repeatedly(self._boot, count, self._chance)
            self._report(tally.shown_actions_lost > 0, "control loses actions without syncs", _figures(tally))
        self.aside(checks.control_notices_a_wrecked_save)

    def aside(self, *steps: Callable[[Machine, Player], str]) -> None:
        with self._borrowed_card():
            self.in_one_boot(*steps)

    @contextmanager
    def _borrowed_card(self) -> Iterator[None]:
        """Puts both partitions back afterwards, so that the stages can be run again in any order."""
        disks = [self._folder / name for name in ("card.img", "boot.img")]
        for disk in disks:
            image.run("cp", "--sparse=always", disk, disk.with_suffix(".spare"))
        try:
            yield
        finally:
            for disk in disks:
                disk.with_suffix(".spare").replace(disk)

    def _report(self, passed: bool, name: str, detail: str) -> None:
        self.failures += not passed
        print(f"{'ok' if passed else 'FAIL':<5} {name}: {detail}", flush=True)


def _figures(tally: Tally) -> str:
    return "".join(f"\n      {count:5}  {name.replace('_', ' ')}" for name, count in asdict(tally).items())


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("must be 1 or more")
    return int(text)


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m tests.tools.vm", description=__doc__)
    parser.add_argument("--suite", choices=image.PYTHONS, default="bookworm")
    parser.add_argument(
        "--only", nargs="+", choices=STAGES, default=STAGES, help="without install, goes on with the last run's guest"
    )
    parser.add_argument("--cuts", type=_count, default=50)
    parser.add_argument("--control-cuts", type=_count, default=6)
    parser.add_argument("--seed", type=int, default=random.randrange(10_000), help="for the presses and the cuts")
    parser.add_argument("--folder", type=Path, default=Path("/var/cache/victory-lane-vm"), help="for the guest's files")
    return parser.parse_args()


def main() -> int | str:
    args = _arguments()
    if missing := [name for name in PROGRAMS if not shutil.which(name)]:
        return f"vm-test needs these programs: {', '.join(missing)}"
    if os.geteuid():
        return "vm-test needs root, for debootstrap"
    folder = args.folder.absolute() / args.suite
    if "install" in args.only:
        commit = image.run("git", "-C", image.REPO, "rev-parse", "--short", "HEAD").strip()
        print(f"Building a {args.suite} guest from commit {commit} in {folder}", flush=True)
        image.build(folder, args.suite, commit)
    elif not (folder / "card.img").exists():
        return f"there is no guest in {folder} yet: add install to --only"
    accelerator = best_accelerator(folder)
    print(f"Accelerator {accelerator}, seed {args.seed}", flush=True)
    trial = Trial(folder, accelerator, args.seed)
    stages = {
        "install": partial(trial.in_one_boot, checks.installs),
        "unit": partial(trial.in_one_boot, *IN_USE),
        "power-off": partial(trial.in_one_boot, checks.boots_into_the_game, checks.powers_off_from_the_menu),
        "upgrade": partial(trial.aside, *UPGRADED),
        "uninstall": partial(trial.aside, checks.uninstalls),
        "cuts": partial(trial.cuts, args.cuts),
        "control": partial(trial.control, args.control_cuts),
    }
    for stage in sorted(set(args.only), key=STAGES.index):
        stages[stage]()
        if stage == "install" and trial.failures:
            return "vm-test cannot go on without an install"
    return f"vm-test: {trial.failures} failed" if trial.failures else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (Failure, RuntimeError) as error:
        sys.exit(f"vm-test: {error}")
