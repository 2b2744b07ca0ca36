"""A dialog in progress: the question showing, the cursor, and when a press may count."""

from math import inf
from typing import Any

from firmware.scene.moment import Moment
from firmware.scene.scene import Choice, Scene
from firmware.scene.views import View
from firmware.table.question import Context, Outcome, Question, Script

BLINK_SECONDS = 0.45
PAGE_SECONDS = 3.0


def beats(since: float, now: float, period: float) -> tuple[int, float]:
    """How many whole periods have passed, and when the next one ends."""
    count = int((now - since) / period + 1e-6)
    return count, since + (count + 1) * period


class Prompt:
    question: Question
    scene: Scene  # the question's, with the tabletop
    cursor: int

    def __init__(self, script: Script, context: Context, now: float) -> None:
        self._script, self._context = script, context
        self._answers: list[Any] = []
        self._replay(now)

    @property
    def choice(self) -> Choice:
        return self.scene.choices[self.cursor]

    def answer(self, value: Any, now: float) -> tuple[bool, Outcome]:
        """Whether the dialog has ended, and if so what it asks for."""
        try:
            question = self._dialog.send(value)
        except StopIteration as end:
            return True, end.value
        self._answers.append(value)
        self._ask(question, now)
        return False, None

    def replace_view(self, view: View) -> None:
        """For a question with one choice, when what it waited for has come."""
        self.scene = self.scene._replace(choices=(self.choice._replace(view=view),))

    @property
    def can_rewind(self) -> bool:
        return bool(self._answers) and self.question.rewinds

    def rewind(self, now: float) -> None:
        self._answers.pop()
        self._replay(now)

    def show(self, now: float, wait: float) -> None:
        """Starts the question afresh."""
        self.cursor, self._by_hand = 0, False
        self.reopen(now, wait)

    def reopen(self, now: float, wait: float) -> None:
        """Starts its timers afresh, at the choice that is showing."""
        self.guarded = wait > 0
        self.opens_at = now + wait
        self._moved_at = now
        self._touched_at = self.opens_at
        self._steps_at = self.opens_at + 1.5 * self._context.step_seconds  # the default shows longest

    def step(self, now: float, by_hand: bool) -> None:
        self.cursor = (self.cursor + 1) % len(self.scene.choices)
        if self.choice.by_hand and not by_hand:
            self.cursor = 0
        self._moved_at, self._steps_at = now, now + self._context.step_seconds
        if by_hand:  # whoever presses NEXT is not mashing
            self._by_hand, self.guarded = True, False
            self.opens_at = self._touched_at = now

    def hold_off(self, until: float) -> None:
        """Keeps the question closed, and its cursor still, for longer."""
        if until > self.opens_at:
            self._steps_at = max(self._steps_at, until + self._context.step_seconds)
            self.opens_at = until

    def steps_at(self, one_button: bool) -> float:
        steps = one_button or (self.question.steps_itself and not self._by_hand)
        return self._steps_at if steps and len(self.scene.choices) > 1 else inf

    def times_out_at(self) -> float:
        return inf if self.question.timeout is None else self._touched_at + self.question.timeout

    def moment(self, now: float, turns: int) -> tuple[Moment, bool, float]:
        """The moment to draw, whether the lamp is in a wink, and when either next changes."""
        question = self.question
        page, turns_at = beats(self._moved_at, now, PAGE_SECONDS) if question.turns_pages else (0, inf)
        blink, blinks_at = beats(self._moved_at, now, BLINK_SECONDS)
        blinking = self._context.pace.animated and blink < question.blinks / BLINK_SECONDS
        wink = False
        if question.choosing:
            third, blinks_at = beats(self._moved_at, now, BLINK_SECONDS / 3)
            wink = third % 6 == 5
        elif not blinking:
            blinks_at = inf
        moment = Moment(blinking and blink % 2 == 1, page, self.cursor, len(self.scene.choices), turns)
        return moment, wink, min(turns_at, blinks_at)

    def _replay(self, now: float) -> None:
        self._dialog = self._script(self._context)
        question = next(self._dialog)
        for value in self._answers:
            question = self._dialog.send(value)
        self._ask(question, now)

    def _ask(self, question: Question, now: float) -> None:
        self.question = question
        self.scene = question.scene._replace(tabletop=self._context.tabletop)
        self.show(now, question.wait)
