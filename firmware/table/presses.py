"""Whether a press counts, what it means, and when the table moves on by itself."""

from collections import deque
from collections.abc import Callable
from math import inf

from firmware.match.commands import Prefer
from firmware.table.gestures import Gesture
from firmware.table.pending import Pending
from firmware.table.question import NEXT
from firmware.table.table import Table


class Presses:
    def __init__(self, table: Table, heard: Callable[[bool], None]) -> None:
        """`heard` is told of each press at once, and whether it counts."""
        self.stuck: set[str] = set()
        self._table, self._heard = table, heard
        # Buttons that are down and will act on release, each with the stamp that it was meant for if it counts.
        self._armed: dict[str, str | None] = {}
        self._early: deque[str] = deque(maxlen=16)  # presses that count, made while a result is pending
        self._popped_at = -inf

    def gesture(self, gesture: Gesture, now: float) -> None:
        table, button = self._table, gesture.button
        match gesture.kind:
            case "press":
                self._press(button, now)
            case "release":
                self.stuck.discard(button)
                if self._armed.pop(button, None) == table.keeper.stamp:
                    self._act(button, now)
            case "hold" if button in self._armed:
                del self._armed[button]
                if table.sleep.panel_present and not table.pending:
                    table.ask_for_menu(now)
            case "stuck":
                self.stuck.add(button)

    def tick(self, now: float) -> None:
        table = self._table
        while (pending := table.pending) and now >= self.reveals_at(pending):
            table.reveal(pending, now)
            unseen_steps = pending.steps_added if table.pace.animated else 0
            while self._early and not table.pending:
                self._act(self._early.popleft(), now, unseen_steps)
        if table.pending or table.is_asleep(now) or now < self.moves_on_at():
            return
        prompt = table.stage.prompt
        if now >= prompt.times_out_at():
            table.answer(prompt.scene.choices[0].value, now)
        else:
            table.stage.step(now, by_hand=False)

    def reveals_at(self, pending: Pending) -> float:
        """A press that is waiting cuts the die's roll short, but never the save."""
        table = self._table
        safe_at = table.keeper.safe_at(pending.revision, pending.since)
        if not pending.roll or self._early:
            return safe_at
        return max(safe_at, pending.since + table.pace.tumble) + table.pace.land

    def moves_on_at(self) -> float:
        """When the question times out or its cursor steps. Neither happens under a finger or in the dark."""
        table = self._table
        if self._armed or not table.sleep.panel_present:
            return inf
        return min(table.stage.prompt.times_out_at(), table.stage.prompt.steps_at(table.one_button))

    def opens_at(self) -> float:
        """When the question that is showing begins to take POP."""
        prompt = self._table.stage.prompt
        return max(prompt.opens_at, self._popped_at + self._table.pace.quiet) if prompt.guarded else prompt.opens_at

    def counts(self, button: str, now: float) -> bool:
        table = self._table
        if not table.sleep.panel_present or table.is_asleep(now):
            return False
        if table.pending:
            return not table.pace.animated or (button == "undo" and self._may_undo_early(table.pending))
        if button == "pop":
            return now >= self.opens_at()
        if button == "next":
            return table.stage.prompt.question.takes_next or len(table.stage.prompt.scene.choices) > 1
        return table.can_undo

    def _may_undo_early(self, pending: Pending) -> bool:
        """One undo at a time, so that each one's pawns are shown."""
        return not self._early and pending.steps_added >= 0

    def _press(self, button: str, now: float) -> None:
        table = self._table
        if button != "pop" and not table.keeper.saved.preferences.three_buttons:
            table.keeper.prefer(Prefer(three_buttons=True))
        counts = self.counts(button, now)
        self._heard(counts)
        if table.is_asleep(now):
            table.wake(now)
        elif not counts:
            table.sound(() if table.pending else ("ignored",), None)
        table.sleep.touch(now)
        if button == "next" or (button == "pop" and table.one_button):
            self._armed[button] = table.keeper.stamp if counts else None
        elif counts:
            self._act(button, now)
        if button == "pop":
            self._popped_at = now
            if not counts and table.stage.prompt.guarded:
                table.stage.prompt.hold_off(now + table.pace.quiet)

    def _act(self, button: str, now: float, unseen_steps: int = 0) -> None:
        table, prompt = self._table, self._table.stage.prompt
        if table.pending:
            self._early.append(button)
        elif button == "pop":
            table.answer(prompt.choice.value, now)
        elif button == "undo":
            table.undo(now, unseen_steps)
        elif prompt.question.takes_next:
            table.answer(NEXT, now)
        elif len(prompt.scene.choices) > 1:
            table.stage.step(now, by_hand=True)
