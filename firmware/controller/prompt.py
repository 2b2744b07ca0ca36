"""A dialog in progress: the question showing, its page and cursor, and when a press may count."""

from itertools import accumulate
from math import inf
from typing import Any

from firmware.controller.question import Context, Outcome, Question, Script
from firmware.match.commands import Prefer
from firmware.match.saved import Preferences
from firmware.scene.moment import Moment
from firmware.scene.scene import Choice, Scene
from firmware.scene.views import View

BLINK_SECONDS = 0.45
_SLACK = 1e-6  # so that a time which was worked out as a deadline counts as having reached it


def beats(since: float, now: float, period: float) -> tuple[int, float]:
    """How many whole periods have passed, and when the next one ends."""
    count = int((now - since) / period + _SLACK)
    return count, since + (count + 1) * period


class Prompt:
    question: Question
    scene: Scene  # the question's, with the tabletop
    cursor: int

    def __init__(self, script: Script, context: Context, now: float) -> None:
        self._script, self._context = script, context
        self._answers: list[Any] = []
        self._ask(self._replay(), now)

    @property
    def choice(self) -> Choice:
        return self.scene.choices[self.cursor]

    @property
    def can_rewind(self) -> bool:
        return bool(self._answers) and self.question.rewinds

    def trying_out(self, preferences: Preferences) -> Preferences:
        """A preference applies for as long as its choice is showing."""
        return self.choice.value.over(preferences) if isinstance(self.choice.value, Prefer) else preferences

    def answer(self, value: Any, now: float) -> tuple[bool, Outcome]:
        """Whether the dialog has ended, and if so what it asks for."""
        try:
            question = self._dialog.send(value)
        except StopIteration as end:
            return True, end.value
        self._answers.append(value)
        self._ask(question, now)
        return False, None

    def rewind(self, now: float) -> None:
        self._answers.pop()
        self._ask(self._replay(), now)

    def refresh(self, context: Context) -> None:
        """Puts the same question again under new preferences. Its pages do not start again."""
        self._context = context._replace(seed=self._context.seed)
        self._put(self._replay())

    def replace_view(self, view: View) -> None:
        """For a question with one choice, when what it waited for has come."""
        self.scene = self.scene._replace(choices=(self.choice._replace(view=view),))

    def show(self, now: float, wait: float) -> None:
        """Puts the cursor back on the default."""
        self.cursor, self._by_hand = 0, False
        self.reopen(now, wait)

    def reopen(self, now: float, wait: float) -> None:
        """Starts its timers afresh, at the choice that is showing."""
        self.opens_at = self._touched_at = now + wait
        self._moved_at = now
        takes_presses_at = now + max(wait, self._context.pace.quiet)
        self._steps_at = takes_presses_at + 1.5 * self._context.step_seconds  # the default shows longest

    def step(self, now: float, by_hand: bool) -> None:
        self.cursor = (self.cursor + 1) % len(self.scene.choices)
        if self.choice.by_hand and not by_hand:
            self.cursor = 0
        self._moved_at, self._steps_at = now, now + self._context.step_seconds
        if by_hand:
            self._by_hand = True
            self.opens_at = self._touched_at = now

    def steps_at(self) -> float:
        """When scanning next moves the cursor. It stops once somebody has stepped by hand."""
        return self._steps_at if self._scans() else inf

    def times_out_at(self) -> float:
        """A question that closes first leaves time to scan its choices twice."""
        if self.question.timeout is None:
            return inf
        scanning = (
            2 * len(self.scene.choices) * self._context.step_seconds if self.question.closes and self._scans() else 0
        )
        return self._touched_at + max(self.question.timeout, scanning)

    def needs_light_until(self) -> float:
        """By then it has opened, shown each page and each scanned choice once, and timed out if it is going to."""
        ends = [self.opens_at, self._asked_at + sum(seconds for seconds in self.question.pages if seconds < inf)]
        if self._scans():
            ends.append(self._touched_at + (len(self.scene.choices) + 1) * self._context.step_seconds + 1)
        if self.question.timeout is not None:
            ends.append(self.times_out_at() + 1)
        return max(ends)

    def moment(self, now: float, turns: int) -> tuple[Moment, bool, float]:
        """The moment to draw, whether the lamp is in a wink, and when either next changes."""
        question = self.question
        page, turns_at = self._page(now)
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

    def _page(self, now: float) -> tuple[int, float]:
        """How many pages have turned, and when the next one does."""
        ends = list(accumulate(self.question.pages))
        rounds, began_at = 0, self._asked_at
        if ends[-1] < inf:
            rounds, round_ends_at = beats(self._asked_at, now, ends[-1])
            began_at = round_ends_at - ends[-1]
        turned = sum(began_at + end <= now + _SLACK for end in ends[:-1])
        return rounds * len(ends) + turned, began_at + ends[turned]

    def _scans(self) -> bool:
        return self._context.scans and not self._by_hand and any(not each.by_hand for each in self.scene.choices[1:])

    def _replay(self) -> Question:
        self._dialog = self._script(self._context)
        question = next(self._dialog)
        for value in self._answers:
            question = self._dialog.send(value)
        return question

    def _put(self, question: Question) -> None:
        self.question = question
        colours = self._context.saved.colours if question.scene.colours is None else question.scene.colours
        self.scene = question.scene._replace(game_state=self._context.game_state, colours=colours)
        if question.way_back and self._context.one_button and self.can_rewind:
            self.scene = self.scene._replace(choices=(*self.scene.choices, question.way_back))

    def _ask(self, question: Question, now: float) -> None:
        self._put(question)
        self._asked_at = now
        self.show(now, question.wait)
