"""One stage's guests, and its report."""

import random
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from hardware.image.host import empty
from tests.tools.vm.failure import Failure
from tests.tools.vm.machine import Machine, Rig
from tests.tools.vm.player import Player

Check = Callable[[Machine, Player], str]  # raises Failure, or returns a line about what it saw


class Trial:
    machine_class, player_class = Machine, Player  # `make image-test` has its own

    def __init__(self, stage: str, rig: Rig, installed: Path, seed: int, cuts: int = 0) -> None:
        self.stage, self.rig, self.installed = stage, rig, installed
        self.chance = random.Random(f"{stage} {seed}")
        self.failures = 0
        self._cuts, self._began = cuts, time.monotonic()

    def run(self, stage: Callable[[Self], None]) -> int:
        """Returns the number of failures. After one, the stage's files are kept."""
        empty(self.rig.folder)
        try:
            stage(self)
        except Failure as failure:
            self.report(False, "the stage broke off", str(failure))
        if not self.failures:
            shutil.rmtree(self.rig.folder)
        return self.failures

    def share_of_cuts(self, percent: int) -> int:
        return max(self._cuts * percent // 100, 1)

    @contextmanager
    def boot(self, card: Path | None = None, rig: Rig | None = None) -> Iterator[tuple[Machine, Player]]:
        with self.machine_class(rig or self.rig, card or self.installed) as machine:
            yield machine, self.player_class(machine, self.chance)

    def check(self, machine: Machine, player: Player, *checks: Check) -> None:
        for check in checks:
            name = check.__name__.replace("_", " ")
            try:
                self.report(True, name, check(machine, player))
            except Failure as failure:
                self.report(False, name, f"{failure}\n{machine.log()}")

    def report(self, passed: bool, name: str, detail: str) -> None:
        self.failures += not passed
        seconds = time.monotonic() - self._began
        print(f"{'ok' if passed else 'FAIL':<5} [{self.stage} {seconds:.0f} s] {name}: {detail}", flush=True)
