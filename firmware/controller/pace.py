"""How long the box takes over things, in seconds."""

from typing import NamedTuple

BLINK_FOR = 5.4  # a map then stands still
PAGE_SECONDS = 3.0  # for a page of words, or a map


class Pace(NamedTuple):
    tumble: float
    land: float  # the die lies still, large
    look: float  # a result shows this long before it takes a press
    quiet: float  # a press counts only this long after the last one, which is what defeats mashing
    picture: float  # an instruction or a consequence shows this long, unless a press comes first
    per_space: float  # added to an instruction
    robot: float  # its turn shows this long before it pops
    settle: float  # a button must be up this long to count as released

    @property
    def animated(self) -> bool:
        return self.tumble > 0

    @property
    def look_after_die(self) -> float:
        """Where hands have nothing to do before the next press, the landed die has been the result already."""
        return max(self.look - self.land, 0)


PACES = {
    "relaxed": Pace(0.42, 0.28, 0.6, 0.5, 1.8, 0.4, 2.5, 0.025),
    "brisk": Pace(0.35, 0.2, 0.4, 0.45, 1.2, 0.2, 1.2, 0.025),
    "instant": Pace(0, 0, 0, 0, 1.2, 0.2, 0, 0.012),
}
