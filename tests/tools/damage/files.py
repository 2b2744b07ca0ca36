"""Faults in the files: a flipped bit, a file cut short, zeroed, removed or put back as it was earlier."""

import shutil
import tempfile
from pathlib import Path
from typing import NamedTuple

from firmware.doctor.saves import check_save
from firmware.storage.reader import past_games
from tests.rig import Rig
from tests.tools.damage.evening import actions_and_position


class Fault(NamedTuple):
    kind: str
    name: str
    detail: object = None

    def strike(self, folder):
        path = folder / self.name
        data = bytearray(path.read_bytes()) if path.exists() else bytearray()
        if self.kind == "flipped" and self.detail // 8 < len(data):
            data[self.detail // 8] ^= 1 << self.detail % 8
            path.write_bytes(data)
        elif self.kind == "cut short":
            path.write_bytes(data[: self.detail])
        elif self.kind == "zeroed":
            path.write_bytes(data[: self.detail] + bytes(len(data[self.detail :][:512])) + data[self.detail + 512 :])
        elif self.kind in ("removed", "aged"):
            path.unlink(missing_ok=True)
            if self.kind == "aged" and (self.detail / self.name).exists():
                shutil.copy(self.detail / self.name, path)


def faults(evening, chance, region):
    """A bit in every `region` bytes that are in use, and the coarser faults of each file."""
    for path in sorted(evening.now.iterdir()):
        data = path.read_bytes()
        for start in range(0, len(data), region):
            if any(part := data[start : start + region]):
                yield Fault("flipped", path.name, 8 * start + chance.randrange(8 * len(part)))
        yield Fault("removed", path.name)
        yield from (Fault("cut short", path.name, size) for size in (0, len(data) // 2, len(data) - 1))
        yield from (Fault("zeroed", path.name, start) for start in (0, len(data) // 1024 * 512))
        yield from (Fault("aged", path.name, age) for age in evening.ages)


class Outcome(NamedTuple):
    really_played: bool  # the game that resumed was really played, or none resumed
    actions_lost: int  # counted in commands
    games_lost: int
    told: bool  # the panel showed a notice
    doctor_failed: bool
    repaired: bool  # the next start shows no notice, and resumes the same game


def outcome(evening, *applied):
    """Raises if the box does not start, or cannot play on."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = shutil.copytree(evening.now, Path(scratch) / "state")
        for fault in applied:
            fault.strike(folder)
        doctor = check_save(folder)
        rig = Rig(folder)
        resumed, told = actions_and_position(rig.match), rig.screen == "notice"
        lost = evening.played[::-1].index(resumed) if resumed in evening.played else len(evening.played)
        past = [game.record.actions for game in past_games(folder)]
        stamp = rig.stamp
        rig.play_until(lambda: rig.stamp != stamp, limit=20)
        left = actions_and_position(rig.match)
        rig.restart()
        repaired = rig.screen == "resume" and actions_and_position(rig.match) == left and not check_save(folder).failed
        rig.close()
    really = (resumed is None or resumed in evening.played) and all(game in evening.past for game in past)
    return Outcome(really, lost, sum(game not in past for game in evening.past), told, doctor.failed, repaired)
