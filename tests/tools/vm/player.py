"""Plays the guest's box as a person does: presses its buttons, and watches its panel."""

import random
import time
from collections.abc import Callable

from tests.tools.vm import finger, pixels
from tests.tools.vm.failure import Failure, expect
from tests.tools.vm.history import History, actions
from tests.tools.vm.machine import Machine
from tests.tools.vm.pixels import BLANK, without_mark
from tests.tools.vm.wires import Picture

STILL_SECONDS = 0.35  # a picture that has not changed for this long is whole


class Player:
    """`act` and `play` need the game of just a die, with two players, at the instant pace: each press is then one
    action, and its picture differs from the one before."""

    def __init__(self, machine: Machine, chance: random.Random) -> None:
        self.history = History()
        self.chance = chance
        self._machine, self._wires = machine, machine.wires
        self._seen = 0

    @property
    def bitmap(self) -> bytes:
        self._wires.catch_up()
        return without_mark(self._wires.pictures[-1].bitmap)

    def press(self, button: str, seconds: float = 0.1) -> int:
        """Returns at once, with the moment of the press. It has no bounce, which a busy host can stretch into a second
        press. The timing stage tests bounce, on a clock that the host cannot stretch."""
        self._wires.catch_up()
        self._seen, moment = len(self._wires.pictures), self._wires.moment()
        self._machine.finger.send(finger.script(finger.clean(button, seconds, 0.1)))
        return moment

    def watch(self, wanted: Callable[[bytes], object], what: str, seconds: float = 30) -> int:
        """Waits for a new picture as wanted, and then for the panel to be still. Returns its place among them all."""
        deadline, found = time.monotonic() + seconds, None
        bitmap, changed = self.bitmap, time.monotonic()
        while found is None or time.monotonic() < changed + STILL_SECONDS:
            if time.monotonic() > deadline or not self._machine.is_on:
                raise Failure(f"the panel did not show {what} within {seconds} s")
            time.sleep(0.01)
            if bitmap != (bitmap := self.bitmap):
                changed = time.monotonic()
            for place in range(self._seen, len(self._wires.pictures)):
                found = place if wanted(without_mark(self._wires.pictures[place].bitmap)) else found
            self._seen = len(self._wires.pictures)
        return found

    def sees_it_start(self, seconds: float = 240) -> list[bytes]:
        """Waits until the panel has gone dark and the splash has given way. Returns the pictures since."""
        splash = without_mark(pixels.golden("hello"))
        deadline, pictures = time.monotonic() + seconds, self._wires.pictures
        while time.monotonic() < deadline and self._machine.is_on:
            time.sleep(0.05)
            self._wires.catch_up()
            bitmaps = [without_mark(picture.bitmap) for picture in pictures[self._seen :]]
            starts = [place for place, bitmap in enumerate(bitmaps) if bitmap in (BLANK, splash)]
            if starts and starts[-1] < len(bitmaps) - 1:
                self._seen = first = self._seen + starts[-1] + 1
                self.watch(bool, "a picture")
                return [picture.bitmap for picture in pictures[first:]]
        raise Failure(f"the box did not start within {seconds} s")

    def watch_for_light(self, seconds: float = 240) -> None:
        deadline = time.monotonic() + seconds
        while self.bitmap == BLANK:
            expect(time.monotonic() < deadline, f"the panel stayed dark for {seconds} s")
            time.sleep(0.01)

    def takes_over(self) -> None:
        """Goes on from whatever game the box has."""
        self.history = History(actions(self._machine.run("victory-lane export")))

    def act(self, button: str) -> None:
        before = pixels.die(self.bitmap)
        pressed = self.press(button)
        if button == "undo":
            self.history.undone(pressed, self._began(self.watch(pixels.is_undo, "an undo"), pressed))
            return

        def is_new(bitmap: bytes) -> bool:
            die = pixels.die(bitmap)
            return bool(die and not (before and before.shape == die.shape))

        place = self.watch(is_new, "a new die")
        die = pixels.die(self._wires.pictures[place].bitmap)
        assert die
        self.history.popped(die.face, pressed, self._began(place, pressed))

    def play(self, count: int, undo_share: float = 0) -> None:
        """It begins and ends with a pop. A second undo in a row would change no pixel, so there is none."""
        button = "undo"
        for left in reversed(range(count)):
            button = "undo" if left and button == "pop" and self.chance.random() < undo_share else "pop"
            self.act(button)

    def expect_saved(self) -> None:
        saved = actions(self._machine.run("victory-lane export"))
        expect(saved == self.history.latest, f"the panel showed {self.history.latest}, and export has {saved}")

    def turn(self, button: str, seconds: float = 0.1) -> bytes:
        """Presses, and returns the picture that follows."""
        before = self.bitmap
        self.press(button, seconds)
        self.watch(lambda bitmap: bitmap != before, f"anything new after {button}")
        return self.bitmap

    def open_the_menu(self) -> None:
        self.press("next", 2.6)
        time.sleep(2.8)
        gate = without_mark(pixels.golden("menu-gate"))[: 5 * pixels.WIDTH]
        self.watch(lambda bitmap: bitmap.startswith(gate[: 2 * pixels.WIDTH]), "the menu's question")
        self.turn("next")
        self.turn("pop")

    def count_choices(self) -> int:
        """Steps once round the list that is showing."""
        first, count = self.bitmap, 1
        while self.turn("next") != first:
            count += 1
            expect(count < 40, "the list never comes round")
        return count

    def _began(self, place: int, pressed: int) -> int:
        return first_pixel_time(self._wires.pictures[: place + 1], pressed)


def first_pixel_time(pictures: list[Picture], pressed: int) -> int:
    """The moment at which the last picture began to be drawn: every change since has been a part of it."""
    whole, began = without_mark(pictures[-1].bitmap), pictures[-1].moment
    for place in range(len(pictures) - 1, 0, -1):
        before, after = (without_mark(picture.bitmap) for picture in pictures[place - 1 : place + 1])
        if pictures[place].moment <= pressed or any(b != a != w for b, a, w in zip(before, after, whole, strict=True)):
            break
        if before != after:
            began = pictures[place].moment
    return began
