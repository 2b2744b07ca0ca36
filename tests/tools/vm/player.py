"""Plays the guest's box through the probe, and remembers what it played and what it showed."""

import json
import time
from collections.abc import Callable
from typing import Any

from tests.tools.vm.machine import Failure, Port

Facts = dict[str, Any]


class History:
    """Each state of the game since the box started, oldest first."""

    def __init__(self) -> None:
        self.played: list[str] = []
        self.shown = 0  # the place in `played` of the latest that was revealed

    def note(self, event: str, game: str) -> None:
        if event == "played" and self.played[-1:] != [game]:
            self.played.append(game)
        elif event == "shown":
            self.shown = self.played.index(game, self.shown)

    def lost(self, resumed: str) -> int:
        """How many actions that were shown are missing from the game that the box came back with."""
        if resumed in self.played[self.shown :]:
            return 0
        behind = self.played[: self.shown][::-1]
        return behind.index(resumed) + 1 if resumed in behind else max(self.shown, 1)


class Player:
    def __init__(self, probe: Port) -> None:
        self._probe = probe
        self.history = History()

    def wait_for(self, event: str, seconds: float = 180) -> Facts:
        deadline = time.monotonic() + seconds
        while facts := self._next(deadline - time.monotonic()):
            if facts["event"] == event:
                return facts
        raise Failure(f"the probe did not report {event!r} within {seconds} s")

    def listen(self, seconds: float = 0) -> None:
        deadline = time.monotonic() + seconds
        while self._next(deadline - time.monotonic()):
            pass

    def _next(self, seconds: float) -> Facts | None:
        if (line := self._probe.line(seconds)) is None:
            return None
        facts: Facts = json.loads(line)
        self.history.note(facts["event"], facts.get("game", ""))
        return facts

    def ask(self, order: str) -> Facts:
        self._probe.send(order)
        return self.wait_for(order.split()[0], 60)

    def start_press(self, button: str) -> None:
        self._probe.send(f"press {button} 0.03")

    def press(self, button: str = "pop", seconds: float = 0.03) -> None:
        self.ask(f"press {button} {seconds}")

    def pop_until(self, event: str) -> None:
        """Returns the moment that the probe reports the event, with the press perhaps still held."""
        for _ in range(60):
            self.start_press("pop")
            while (facts := self._next(60)) and facts["event"] != "press":
                if facts["event"] == event:
                    return
        raise Failure(f"no press led to {event!r}")

    def until(self, wanted: Callable[[Facts], object], what: str, button: str | None = None) -> Facts:
        """Looks at the box, pressing a button between looks, until it is as wanted."""
        for _ in range(60):
            self.listen(0.5)
            sight = self.ask("look")
            if not sight["busy"] and wanted(sight):
                return sight
            if button and not sight["busy"]:
                self.press(button)
        raise Failure(f"the box never showed {what}: {sight}")

    def play(self, actions: int) -> None:
        goal = self.history.shown + actions
        self.until(lambda sight: self.history.shown >= goal, f"{actions} more actions", "pop")

    def choose(self, label: str) -> None:
        self.until(lambda sight: sight["label"] == label, repr(label), "next")
        self.start_press("pop")
