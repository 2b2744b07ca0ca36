"""Whether a press counts, what it means, and when the table moves on by itself."""

from collections import deque
from collections.abc import Callable
from math import inf

from firmware.controller.gestures import Gesture
from firmware.controller.holding import SHORTEST_STEP, Holding
from firmware.controller.pending import Pending
from firmware.controller.question import NEXT
from firmware.controller.table import Table
from firmware.match.commands import Prefer


class Presses:
    def __init__(self, table: Table, hold_seconds: float, heard: Callable[[bool], None]) -> None:
        """`heard` is told of each touch at once, and whether it will count if it proves to be a press."""
        self.holding: dict[str, Holding] = {}
        self._table, self._hold_seconds, self._heard = table, hold_seconds, heard
        self._stuck: set[str] = set()
        self._marked: dict[str, bool] = {}  # whether each button's touch was shown as one that counts
        self._early: deque[str] = deque(maxlen=16)  # presses that count, made while a result is pending
        self._popped_at = -inf

    @property
    def stuck(self) -> set[str]:
        """A hold that is still stepping through a long list is not stuck."""
        return self._stuck - {"pop"} if self._stuck and self._hold_steps_at() < inf else self._stuck

    def gesture(self, gesture: Gesture, now: float) -> None:
        table, button = self._table, gesture.button
        match gesture.kind:
            case "touch":
                self._mark(button, now)
            case "press":
                self._press(button, now)
            case "release":
                self._stuck.discard(button)
                if (held := self.holding.pop(button, None)) and held.stamp == table.keeper.stamp:
                    self._act(button, now)
            case "hold" if (held := self.holding.get(button)) and held.steps_at == inf and not held.steps_taken:
                del self.holding[button]
                if table.sleep.panel_present and not table.pending:
                    table.ask_for_menu(now)
            case "stuck":
                self._stuck.add(button)

    def tick(self, now: float) -> None:
        table = self._table
        table.stage.renew_invitation(now)
        if table.no_panel.beeps(now) and not table.is_asleep(now):
            table.sound_the_alarm()
        while (pending := table.pending) and now >= self.reveals_at(pending):
            table.reveal(pending, now)
            unseen_steps = pending.steps_added if table.pace.animated else 0
            while self._early and not table.pending:
                self._act(self._early.popleft(), now, unseen_steps)
        if table.pending or table.is_asleep(now) or now < self.moves_on_at():
            return
        prompt = table.stage.prompt
        if self.holding:
            self._step_by_holding(self.holding["pop"], now)
        elif now >= prompt.times_out_at():
            table.time_out(now)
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
        """When a hold steps; or, with no finger down, when the question times out or scans. Never in the dark."""
        prompt = self._table.stage.prompt
        if not self._table.sleep.panel_present:
            return inf
        return self._hold_steps_at() if self.holding else min(prompt.times_out_at(), prompt.steps_at())

    def opens_at(self) -> float:
        """When the question that is showing begins to take POP."""
        return max(self._table.stage.prompt.opens_at, self._popped_at + self._table.pace.quiet)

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

    def _mark(self, button: str, now: float) -> None:
        self._marked[button] = self.counts(button, now)
        self._heard(self._marked[button])

    def _press(self, button: str, now: float) -> None:
        table = self._table
        if button != "pop" and not table.keeper.saved.preferences.three_buttons:
            table.keeper.prefer(Prefer(three_buttons=True))
        counts, asleep = self.counts(button, now), table.is_asleep(now)
        if counts != self._marked.pop(button, None):
            self._heard(counts)
        table.sleep.touch(now)
        if button == "pop":
            self._popped_at = now
        if asleep:
            table.wake(now)
            table.stage.remind()
        if not table.sleep.panel_present:
            table.no_panel.begin(now)
        if asleep or not table.sleep.panel_present:
            return
        if counts:
            table.sleep.awake_until = now
        else:
            table.sound(() if table.pending else ("ignored",), None)
        if button == "next" or (button == "pop" and table.one_button):
            self._hold(button, counts, now)
        elif counts:
            self._act(button, now)

    def _hold(self, button: str, counts: bool, now: float) -> None:
        table = self._table
        held = Holding(table.keeper.stamp if counts else None, max(self._hold_seconds / 2, SHORTEST_STEP))
        if button == "pop" and table.steps_by_holding:
            held.steps_at = now + held.step_seconds
        self.holding[button] = held
        if button == "pop":
            table.sleep.awake_until = max(table.sleep.awake_until, now + self._hold_seconds + 1)

    def _hold_steps_at(self) -> float:
        return self.holding["pop"].steps_at if "pop" in self.holding else inf

    def _step_by_holding(self, held: Holding, now: float) -> None:
        """Past the last choice comes the menu. Within the menu, the first choice comes round again."""
        table, stage = self._table, self._table.stage
        choices = len(stage.prompt.scene.choices)
        table.sleep.awake_until = now + self._hold_seconds + 1
        if choices == 1:  # the question has changed under the finger
            held.steps_at = inf
        elif stage.prompt.cursor == choices - 1 and not stage.covers_game:
            del self.holding["pop"]
            table.ask_for_menu(now)
        else:
            held.step(now, choices)
            stage.step(now, by_hand=True)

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
            self._popped_at = -inf  # whoever presses NEXT is not mashing
            table.stage.step(now, by_hand=True)
