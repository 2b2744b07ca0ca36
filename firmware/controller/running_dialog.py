"""A dialog in progress: the question that is showing, its cursor and its timers."""

from itertools import accumulate
from math import inf
from typing import Any, Literal

from firmware.controller.beats import SLACK, count_beats
from firmware.controller.context import Context
from firmware.controller.question import MakeDialog, OnUndo, Outcome, Purpose, Question
from firmware.match.commands import SetPreference
from firmware.match.preferences import Preferences
from firmware.pace import PAGE_SECONDS
from firmware.scene.moment import Moment
from firmware.scene.scene import Choice, Scene
from firmware.scene.views import View, WhatToPress

BLINK_SECONDS = 0.45
REMINDERS_AFTER = (12, 30, 60)  # seconds for which a choice has been left alone
_STILL = (Purpose.CHOOSE_MOVE, Purpose.CHOOSE_TRUTH, Purpose.PUT_BACK, Purpose.RESUME)


class RunningDialog:
    question: Question
    scene: Scene  # the question's scene, with the state of the game added
    cursor: int
    takes_pop_at: float
    _is_fresh: bool  # nothing has broken in since its sounds began, so its pictures may move

    def __init__(self, make_dialog: MakeDialog, context: Context, now: float) -> None:
        self._make_dialog, self._context = make_dialog, context
        self._answers: list[Any] = []
        self._ask(self._replay(), now)

    @property
    def choice(self) -> Choice:
        return self.scene.choices[self.cursor]

    @property
    def has_choices(self) -> bool:
        return len(self.scene.choices) > 1

    @property
    def can_go_back(self) -> bool:
        return bool(self._answers) and self.question.on_undo is OnUndo.PREVIOUS_QUESTION

    def preview(self, preferences: Preferences) -> Preferences:
        """A preference applies for as long as its choice is showing, so that the family can try it."""
        value = self.choice.value
        return value.apply(preferences) if isinstance(value, SetPreference) else preferences

    def answer(self, value: Any, now: float) -> tuple[bool, Outcome]:
        """Returns whether the dialog has ended, and if so what it asks for."""
        try:
            question = self._dialog.send(value)
        except StopIteration as end:
            return True, end.value
        self._answers.append(value)
        self._ask(question, now)
        return False, None

    def go_back(self, now: float) -> None:
        """Passes over any question that takes UNDO as its answer, since the next UNDO would come forward again."""
        self._answers.pop()
        while (question := self._replay()).on_undo is OnUndo.ANSWER and self._answers:
            self._answers.pop()
        self._ask(question, now)
        self._is_fresh = False

    def set_preferences(self, preferences: Preferences) -> None:
        """Asks the same question under new preferences. Its pages do not start again."""
        self._context = self._context.with_preferences(preferences)
        self._set_question(self._replay())
        self.cursor = min(self.cursor, len(self.scene.choices) - 1)

    def has_been_seen(self, now: float) -> bool:
        """False while the players may have missed pawns that the question was to point out."""
        if self.question.purpose is Purpose.PUT_BACK:
            return now >= self._asked_at + PAGE_SECONDS
        return self.question.purpose is not Purpose.RESUME

    def replace_view(self, view: View) -> None:
        """For a question with one choice, whose picture arrives later."""
        self.scene = self.scene._replace(choices=(self.choice._replace(view=view),))

    def reset_cursor(self, now: float, wait: float) -> None:
        self.cursor, self._stepped_by_hand = 0, False
        self.restart_timers(now, wait)

    def restart_timers(self, now: float, wait: float) -> None:
        self.takes_pop_at = self._idle_since = now + wait
        self._cursor_moved_at, self._is_fresh = now, False
        self._reminders_given, self._reminds_until = 0, -inf
        ready_at = now + max(wait, self._context.pace.quiet)
        self._scans_at = ready_at + 1.5 * self._step_seconds  # the default shows longest

    def step(self, now: float, by_hand: bool) -> None:
        """Moves the cursor to the next choice."""
        self._reminds_until, self._pages_began_at, self._is_fresh = -inf, now, False
        self.cursor = (self.cursor + 1) % len(self.scene.choices)
        if self.choice.by_hand and not by_hand:
            self.cursor = 0
        self._cursor_moved_at, self._scans_at = now, now + self._step_seconds
        if by_hand:
            self._stepped_by_hand, self._reminders_given = True, 0
            self.takes_pop_at = self._idle_since = now

    def reminds_at(self) -> float:
        """When it next shows and says what to press."""
        still_to_come = REMINDERS_AFTER[self._reminders_given :] if self.scene.reminder else ()
        return self._idle_since + min(still_to_come, default=inf)

    def remind(self, now: float) -> None:
        """Scanning waits meanwhile."""
        self._reminders_given = sum(self._idle_since + seconds <= now for seconds in REMINDERS_AFTER)
        self._reminds_until = now + PAGE_SECONDS
        self._scans_at += PAGE_SECONDS

    def scans_at(self) -> float:
        """When the cursor next moves by itself. It stops doing so once somebody has stepped by hand."""
        return self._scans_at if self._is_scanning() else inf

    def times_out_at(self) -> float:
        """Before a dialog closes, it leaves time to scan its choices twice."""
        seconds, then = self.question.timeout
        if then == "close the dialog" and self._is_scanning():
            seconds = max(seconds, 2 * len(self.scene.choices) * self._step_seconds)
        return self._idle_since + seconds

    def needs_light_until(self) -> float:
        """By then it takes POP, has shown each page and each scanned choice once, and has timed out if it will."""
        pages = self.question.animation.page_seconds
        ends = [self.takes_pop_at, self._asked_at + sum(seconds for seconds in pages if seconds < inf)]
        if self._is_scanning():
            ends.append(self._idle_since + (len(self.scene.choices) + 1) * self._step_seconds + 1)
        if self.question.timeout.seconds < inf:
            ends.append(self.times_out_at() + 1)
        return max(ends)

    def animate(self, now: float, map_turns: int) -> tuple[Moment, bool, float]:
        """Returns the moment to draw, whether the POP lamp is off for a wink, and when either next changes."""
        page, shown_at, page_turns_at = self._page(now)
        blinks, blinks_at = count_beats(self._cursor_moved_at, now, BLINK_SECONDS)
        is_blinking = self._context.pace.animated and blinks < self.question.animation.blink_seconds / BLINK_SECONDS
        is_winking = False
        if self.question.purpose is Purpose.CHOOSE_MOVE:
            thirds, blinks_at = count_beats(self._cursor_moved_at, now, BLINK_SECONDS / 3)
            is_winking = thirds % 6 == 5
        elif not is_blinking:
            blinks_at = inf
        moment = Moment(is_blinking and blinks % 2 == 1, page, self.cursor, len(self.scene.choices), map_turns)
        if now < self._reminds_until:
            return moment._replace(reminds=True), is_winking, min(self._reminds_until, blinks_at)
        if self._is_fresh and self._context.pace.animated:
            moment = moment._replace(shown_at=shown_at)
        return moment, is_winking, min(page_turns_at, blinks_at)

    def still_moment(self, map_turns: int) -> Moment:
        """What a dimmed panel shows: the page that would have stayed, or else the first."""
        page = -1 if self.question.animation.page_seconds[-1] == inf else 0
        return Moment(False, page, self.cursor, len(self.scene.choices), map_turns)

    def _page(self, now: float) -> tuple[int, float, float]:
        """How many pages have turned, when the last one did, and when the next one does."""
        ends = list(accumulate(self.question.animation.page_seconds))
        rounds, began_at = 0, self._pages_began_at
        if ends[-1] < inf:
            rounds, round_ends_at = count_beats(began_at, now, ends[-1])
            began_at = round_ends_at - ends[-1]
        turned = sum(began_at + end <= now + SLACK for end in ends[:-1])
        return rounds * len(ends) + turned, began_at + [0, *ends][turned], began_at + ends[turned]

    @property
    def _step_seconds(self) -> float:
        return max(self._context.settings.table.step_seconds, self.question.scan_seconds or 0)

    def _is_scanning(self) -> bool:
        if not (self._context.settings.table.scan or self.question.scan_seconds) or self._stepped_by_hand:
            return False
        return any(not choice.by_hand for choice in self.scene.choices[1:])

    def _stepping(self) -> Literal["next", "hold", "scan"]:
        if self._context.settings.table.scan:
            return "scan"
        return "hold" if self._context.one_button else "next"

    def _replay(self) -> Question:
        """Runs the dialog from its start with the answers so far."""
        self._dialog = self._make_dialog(self._context)
        question = next(self._dialog)
        for value in self._answers:
            question = self._dialog.send(value)
        return question

    def _set_question(self, question: Question) -> None:
        self.question = question
        colours = self._context.saved.colours if question.scene.colours is None else question.scene.colours
        game_state = question.scene.game_state or self._context.game_state
        self.scene = question.scene._replace(game_state=game_state, colours=colours)
        if question.purpose in (Purpose.CHOOSE_MOVE, Purpose.CHOOSE_TRUTH) and self.scene.seat:
            self.scene = self.scene._replace(reminder=WhatToPress(self.scene.seat, self._stepping()))
        if question.back_choice and self._context.one_button and self.can_go_back:
            self.scene = self.scene._replace(choices=(*self.scene.choices, question.back_choice))

    def _ask(self, question: Question, now: float) -> None:
        self._set_question(question)
        self._asked_at = self._pages_began_at = now
        self.reset_cursor(now, question.wait)
        self._is_fresh = question.purpose not in _STILL
