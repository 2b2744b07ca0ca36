"""How long the box takes over things, in seconds."""

from typing import NamedTuple

BLINK_FOR = 5.4  # a report then stands still


class Pace(NamedTuple):
    tumble: float
    land: float  # the die lies still, large
    look: float  # before a new screen takes a press
    per_pawn: float  # added for each pawn that hands must move
    per_space: float
    quiet: float  # a press counts only this long after the last one, which is what defeats mashing
    driver: float  # added before a computer driver pops
    podium: float
    settle: float  # a button must be up this long to count as released

    @property
    def animated(self) -> bool:
        return self.tumble > 0


PACES = {
    "relaxed": Pace(0.9, 0.5, 0.8, 0.8, 0.25, 0.8, 3.5, 4.0, 0.025),
    "brisk": Pace(0.5, 0.2, 0.4, 0.3, 0.08, 0.5, 1.5, 2.5, 0.025),
    "instant": Pace(0, 0, 0, 0, 0, 0, 0, 0, 0.012),
}
