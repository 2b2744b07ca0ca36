"""Rebuilds the SD card as a power cut would leave it, and compares its save with what the panel had shown."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import NamedTuple

from hardware.image.host import copy
from tests.tools.vm.history import History
from tests.tools.vm.recovery import AfterCut, recover
from tests.tools.vm.sd_card import Event, lose_power


class Cut(NamedTuple):
    source: Path  # the card at power-on
    log: Sequence[Event]  # what it had done since
    moment: int
    in_a_flush: bool

    def leave(self, image: Path, survival: float, chance: random.Random) -> int:
        """Returns the number of sectors that were lost."""
        copy(self.source, image)
        return lose_power(image, self.log, survival, chance)


def just_before(source: Path, log: Sequence[Event], place: int) -> Cut:
    """The latest moment before that entry of the log, which is the worst case: the panel has shown the most."""
    return Cut(source, log[:place], log[place].moment, log[place].is_flush)


def choose(log: Sequence[Event], span: range, count: int, chance: random.Random) -> list[int]:
    """Places in the log. Half are flushes, when the most is at stake. None comes again until all have been used."""
    places = []
    for flush, wanted in ((True, count // 2), (False, count - count // 2)):
        kind = [place for place in span if log[place].is_flush == flush] or list(span)
        chance.shuffle(kind)
        places += [kind[turn % len(kind)] for turn in range(wanted)]
    return sorted(places)


def with_flushes_ignored(cut: Cut, start: int) -> Cut:
    """The control: from that place in the log on, the card acknowledges each flush and does nothing."""
    return cut._replace(log=[*cut.log[:start], *(event for event in cut.log[start:] if not event.is_flush)])


@dataclass
class Tally:
    cuts: int = 0
    cuts_between_a_press_and_its_picture: int = 0
    cuts_during_a_flush: int = 0
    cuts_that_lost_sectors: int = 0
    cuts_that_lost_shown_actions: int = 0
    shown_actions_lost: int = 0
    damaged_saves: int = 0
    broken_programs: int = 0
    complaints: list[str] = field(default_factory=list)

    def figures(self) -> str:
        counts = [(each.name.replace("_", " "), getattr(self, each.name)) for each in fields(self)[:-1]]
        return "".join(f"\n      {count:5}  {name}" for name, count in counts)


class Judge:
    def __init__(self, folder: Path, programs: Sequence[str], chance: random.Random) -> None:
        """`programs` are those that a card may hold, as `AfterCut.program` names them."""
        self.tally = Tally()
        self.card = folder / "cut.img"  # the last cut's, as the cut left it
        self._programs, self._chance = programs, chance

    def judge(self, cut: Cut, history: History, survival: float | None = None, keep: bool = False) -> AfterCut:
        """Unless told, every other cut drops all that was not flushed, and the rest drop a random half of it."""
        tally, scratch = self.tally, self.card.with_name("recovered.img")
        survival = 0.5 * (tally.cuts % 2) if survival is None else survival
        dropped = cut.leave(scratch, survival, self._chance)
        if keep:
            copy(scratch, self.card)
        left = recover(scratch)
        scratch.unlink()
        lost, broken = history.lost(left.actions, cut.moment), left.program not in self._programs
        tally.cuts += 1
        tally.cuts_between_a_press_and_its_picture += history.is_saving(cut.moment)
        tally.cuts_during_a_flush += cut.in_a_flush
        tally.cuts_that_lost_sectors += dropped > 0
        tally.cuts_that_lost_shown_actions += lost > 0
        tally.shown_actions_lost += lost
        tally.damaged_saves += left.damaged
        tally.broken_programs += broken
        if lost or left.damaged or broken:
            shown = history.states[history.shown_by(cut.moment)].actions
            tally.complaints.append(f"after {len(cut.log)} events, the panel had shown {shown}, and left is {left}")
        return left
