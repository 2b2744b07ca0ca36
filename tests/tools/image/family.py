"""Somebody at the emulated box, who has only its buttons and its panel. Every wait is by the guest's clock."""

import random
from collections.abc import Callable

from firmware.devices.bitmaps import unpack
from firmware.screens.canvas import HEIGHT
from firmware.screens.pawn_move import SMALL_PICTURE
from tests.tools.image.pi import EmulatedPi
from tests.tools.image.reading import die_face, has_four_edges, is_tumbling, shows
from tests.tools.vm.failure import Failure, expect
from tests.tools.vm.history import actions

_BETWEEN_PRESSES = 0.7  # the box takes a quicker second press for mashing


class Family:
    def __init__(self, machine: EmulatedPi, chance: random.Random) -> None:
        self.chance, self._machine, self._wires = chance, machine, machine.wires

    @property
    def bitmap(self) -> bytes:
        self._wires.catch_up()
        return self._wires.pictures[-1].bitmap

    def press(self, button: str = "pop", seconds: float = 0.1) -> None:
        self._machine.set_button(button, True)
        self._machine.wait(seconds)
        self._machine.set_button(button, False)
        self._machine.wait(_BETWEEN_PRESSES)

    def watch(self, wanted: Callable[[bytes], object], what: str, seconds: float = 60) -> None:
        end = self._machine.seconds() + seconds
        while not wanted(self.bitmap):
            if self._machine.seconds() > end:
                unpack(self.bitmap).save(picture := self._machine.rig.folder / "panel.png")
                raise Failure(f"the panel did not show {what} within {seconds} s, but {picture}")
            self._machine.wait(0.02)

    def reads(self, words: str, seconds: float = 60) -> None:
        """Waits for them, and then for as long as it takes a person to react."""
        self.watch(lambda bitmap: shows(bitmap, words), repr(words), seconds)
        self._machine.wait(_BETWEEN_PRESSES)

    def accepts(self, words: str, seconds: float = 60) -> None:
        self.reads(words, seconds)
        self.press()

    def chooses(self, *labels: str) -> None:
        for label in labels:
            for _ in range(12):
                if shows(self.bitmap, label):
                    break
                self.press("next")
            self.reads(label, 1)
            self.press()

    def opens_the_menu(self, *path: str) -> None:
        self.press("next", 2.3)
        self.press("next")
        self.press()
        self.chooses(*path)

    def does_the_sums(self) -> None:
        for _ in range(3):
            self.watch(lambda bitmap: shows(bitmap, "divided by"), "a sum")
            asked = self._wires.pictures[-1].bitmap  # a warning may cover it at any moment
            answer = next(number for number in range(3, 10) if shows(asked, str(7 * number)))
            for _ in range(answer):
                self.press("next")
            self.press()

    def answers_the_first_questions(self) -> None:
        """By POP alone."""
        self.reads("four edges")
        self.watch(has_four_edges, "a whole frame", 15)
        self.press()
        self.accepts("Hear a voice?")

    def pops(self, count: int) -> list[str]:
        """Presses POP until it has rolled so often, and returns the faces that the panel showed."""
        faces = []
        for _ in range(6 * count + 10):
            first = len(self._wires.pictures)
            self.press()
            self._machine.wait(0.8)
            bitmaps = [picture.bitmap for picture in self._wires.pictures[first:]]
            if any(map(is_tumbling, bitmaps)):
                landed = filter(None, (die_face(bitmap, HEIGHT) for bitmap in bitmaps))
                faces.append(next(landed, None) or die_face(bitmaps[-1], SMALL_PICTURE))  # a choice has a small die
            if len(faces) == count:
                return faces
        raise Failure(f"the die did not land {count} times")

    def saved_pops(self) -> list[str]:
        record = self._machine.run("victory-lane export")
        return [action.split()[1] for action in actions(record) if action.startswith("pop ")]

    def plays(self, count: int, before: list[str]) -> list[str]:
        """`before` are the game's earlier faces. Returns them all, having compared them with `export`."""
        seen, saved = before + self.pops(count), self.saved_pops()
        expect(seen == saved, f"the panel showed {seen}, and export has {saved}")
        return seen

    def plays_on(self, before: list[str]) -> list[str]:
        """After a start: the box must offer the game that it had, and then take two more pops."""
        self.reads("Play on")
        saved = self.saved_pops()
        expect(saved == before, f"the panel had shown {before}, and the box came back with {saved}")
        return self.plays(2, before)
