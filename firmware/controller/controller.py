"""The one owner of the game. Presses and commands go in, and frames come out."""

from collections.abc import Hashable, Sequence
from functools import partial
from math import inf
from random import Random

from firmware.controller import faults
from firmware.controller.announcer import Announcer
from firmware.controller.buttons import Intent
from firmware.controller.context import Context, make_context
from firmware.controller.dialog_stack import DialogStack
from firmware.controller.dialogs import fitting, menu, phones, preferences, sd_card, start_up
from firmware.controller.dialogs.confirm_menu import confirm_menu
from firmware.controller.equipment import Equipment, SdCardJob
from firmware.controller.frame import Frame
from firmware.controller.pending import PendingResult, hold_back
from firmware.controller.presses import Presses
from firmware.controller.question import GO_BACK, LANGUAGES, NEXT, UNDO, MakeDialog, OnUndo, Outcome, Purpose, Request
from firmware.controller.running_dialog import RunningDialog
from firmware.controller.session import Save, Session
from firmware.controller.sleep import Sleep
from firmware.match.commands import Command, GameCommand, Pop, SetPreference, Start, Undo
from firmware.match.offers import offers
from firmware.match.perform import RollDie
from firmware.match.preferences import Preferences
from firmware.match.refusals import Refused
from firmware.match.saved import Activity, Saved
from firmware.message import message
from firmware.pace import DOUBLE_TAP_SECONDS, Pace
from firmware.scene.moment import Moment
from firmware.scene.scene import Scene
from firmware.scene.sounds import Sounds
from firmware.scene.views import Invitation, Notice


class Controller:
    """It belongs to one thread, does no I/O and reads no clock. After any call, `tick` gives the new frame:

    controller.press(Intent("press", "pop"), now)
    frame = controller.tick(now)  # the die tumbles
    controller.finish_save(revision, copies=2, now=now)
    frame = controller.tick(frame.until)  # and so on, until the move shows
    """

    def __init__(
        self,
        saved: Saved,
        equipment: Equipment,
        notices: Sequence[Notice],
        save: Save,
        roll_die: RollDie,
        chance: Random,
        now: float,
    ) -> None:
        self._equipment, self._settings, self._chance = equipment, equipment.settings.table, chance
        self._session = Session(saved, save, roll_die, chance, now)
        self._presses = Presses(self._settings.hold_seconds)
        self._sleep = Sleep(self._settings.dim_seconds, self._settings.blank_seconds, now)
        self._announcer, self._alarm = Announcer(), faults.NoPanelAlarm(now)
        self._pending: PendingResult | None = None
        self._queued: list[MakeDialog] = []  # notices and offers that have not yet been shown
        self._has_panel, self._is_powering_off, self._has_popped_early = True, False, False
        context = self._make_context()
        in_order: list[MakeDialog] = [
            *fitting.unanswered(context),
            *(partial(start_up.show_notice, each) for each in notices),
            *sd_card.offers_at_start(context),
            start_up.start_up,
        ]
        self._dialogs = DialogStack([RunningDialog(each, context, now) for each in in_order[::-1]], self._announcer)

    @property
    def saved(self) -> Saved:
        """All that the box remembers, including a result that is not yet shown. Outputs use the frame instead."""
        return self._session.saved

    @property
    def stamp(self) -> str:
        """Names the position in `saved`."""
        return self._session.stamp

    def press(self, intent: Intent, now: float) -> None:
        """Takes what a button has done."""
        button = intent.button
        match intent.kind:
            case "touch":
                self._presses.note_touch(button, self._would_count(button, now), now)
            case "press":
                self._take_press(button, now)
            case "release":
                if self._presses.release(button, now) == self.stamp:
                    self._act(button, now)
                self._has_popped_early = False
            case "hold" if self._presses.is_held_for_menu(button):
                self._presses.forget_hold(button)
                if self._has_panel and not self._pending:
                    self._ask_for_menu(now)
            case "stuck":
                self._presses.note_stuck(button)

    def command(self, command: Command, stamp: str, now: float) -> None:
        """Carries out a command from the page, which was meant for the position with that stamp. Raises Refused."""
        if stamp != self.stamp or self._pending:
            raise Refused(message("refusal.moved-on"))
        if isinstance(command, SetPreference):
            self._set_preference(command)
        else:
            self._play(command, now)
        self._sleep.note_activity(now)

    def finish_save(self, revision: int, copies: int, now: float) -> None:
        """Takes how many copies of that revision were written."""
        self._session.finish_save(revision, copies, now)

    def set_panel_present(self, is_present: bool, now: float) -> None:
        """Without a panel the game stands still, and the lamps and the buzzer say why."""
        if is_present and not self._has_panel:
            self._wake(now)
            self._alarm.stop()
        elif self._has_panel and not is_present:
            self._alarm.start(now + faults.GRACE_SECONDS)
        self._has_panel = is_present

    def show_invitation(self, invitation: Invitation) -> None:
        """Takes the pairing code that the page was asked for."""
        self._dialogs.show_invitation(invitation)

    def show_notice(self, notice: Notice) -> None:
        """It is shown and spoken once no result is waiting, because a result would close it."""
        self._queued.append(partial(start_up.show_notice, notice))

    def end_wait(self, outcome: Notice) -> None:
        """Takes what came of a job on the SD card, or why there is no Wi-Fi."""
        self._dialogs.close_waiting()
        self.show_notice(outcome)

    def offer_update(self) -> None:
        """Asks whether to install the update that has been found."""
        self._queued.append(sd_card.offer_update)

    def tick(self, now: float) -> Frame:
        """Does whatever is due, and returns the frame to show. Call it again by the frame's `until`."""
        page = self._equipment.page
        if page and page.problem and self._dialogs.is_pairing:
            self._open_pairing(now)  # which says why no code will come
        if page and now >= self._dialogs.needs_invitation_at():
            self._dialogs.note_invitation_asked(now)
            page.invite()
        if self._alarm.take_beeps(now) and not self._is_asleep(now):
            self._announcer.play(("no-panel",), even_if_muted=True)  # without a panel, nobody could unmute it
        while self._pending and now >= self._shows_result_at(self._pending):
            self._show_result(self._pending, now)
        while self._queued and not self._pending:
            self._sleep.note_activity(now)
            self._dialogs.open(RunningDialog(self._queued.pop(0), self._make_context(), now))
        if not (self._pending or self._is_asleep(now)) and now >= self._moves_on_at():
            self._move_on(now)
        self._session.set_activity(self._activity())
        return self._add_faults(self._build_frame(now), now)

    # Presses

    def _would_count(self, button: str, now: float) -> bool:
        if not self._has_panel or self._is_asleep(now):
            return False
        if button == "undo" and now < self._presses.pressed_at["undo"] + self._pace.quiet:
            return False
        if self._pending:
            # Only one undo can wait, so that the pawns to put back are shown for each.
            may_undo = not self._presses.early and self._pending.steps_added >= 0
            return not self._pace.animated or (button == "undo" and may_undo)
        dialog = self._dialogs.top
        if button == "pop":
            return now >= self._takes_pop_at()
        if button == "next":
            return dialog.question.takes_next or dialog.has_choices
        goes_back = dialog.question.on_undo is OnUndo.ANSWER or dialog.can_go_back or self._dialogs.covers_game
        return goes_back or offers(self.saved).can_undo

    def _take_press(self, button: str, now: float) -> None:
        if button != "pop" and not self.saved.preferences.three_buttons:
            self._session.set_preference(SetPreference("three_buttons", True))
        counts, was_asleep = self._would_count(button, now), self._is_asleep(now)
        if was_asleep and self.saved.match and self._sleep.has_been_long(now):
            self._dialogs.restart_game_dialog(RunningDialog(start_up.start_up, self._make_context(), now))
        self._presses.note_press(button, counts, now)
        self._sleep.note_activity(now)
        if was_asleep:
            self._wake(now)
            self._announcer.remind(self._dialogs.top)
        if not self._has_panel:
            self._alarm.start(now)
        if was_asleep or not self._has_panel:
            return
        if counts:
            self._sleep.end_extra_time(now)
        elif not self._pending:
            self._announcer.play(("ignored",), interrupts=False)
        if button == "next" or (button == "pop" and self._has_one_button):
            is_choosing_move = self._dialogs.top.question.purpose is Purpose.CHOOSE_MOVE
            self._presses.hold(button, self.stamp if counts else None, self._steps_by_holding, is_choosing_move, now)
            if button == "pop":
                self._sleep.stay_awake_until(now + self._settings.hold_seconds + 1)
                self._pop_early(counts)
        elif counts:
            self._act(button, now)

    def _pop_early(self, counts: bool) -> None:
        """One button acts only when it is let go, but the dome must be heard as it goes down."""
        self._has_popped_early = counts and self._dialogs.top.question.rolls_the_die and not self._pending
        if self._has_popped_early:
            self._announcer.play(("pop",))

    def _act(self, button: str, now: float, unseen_steps: int = 0) -> None:
        dialog = self._dialogs.top
        if self._pending:
            self._presses.early.append(button)
        elif button == "pop":
            self._answer(dialog.choice.value, now)
        elif button == "undo":
            self._undo(now, unseen_steps)
        elif dialog.question.takes_next:
            self._answer(NEXT, now)
        elif dialog.has_choices:
            self._presses.pressed_at["pop"] = -inf  # whoever presses NEXT is not mashing
            self._dialogs.step(now, by_hand=True)

    def _move_on(self, now: float) -> None:
        """Steps a held POP on, says what to press, takes a question's timeout, or scans to the next choice."""
        dialog = self._dialogs.top
        if self._presses.is_holding:
            self._step_by_holding(now)
        elif now >= dialog.reminds_at():
            dialog.remind(now)
            self._announcer.say_what_to_press(dialog)
        elif now < dialog.times_out_at():
            self._dialogs.step(now, by_hand=False)
        elif dialog.question.timeout.then == "close the dialog":
            self._close_dialog(now)
        else:
            self._answer(dialog.scene.choices[0].value, now)

    def _step_by_holding(self, now: float) -> None:
        """Past the last choice comes the menu. Within the menu, the first choice comes round again."""
        dialog = self._dialogs.top
        choices = len(dialog.scene.choices)
        self._sleep.stay_awake_until(now + self._settings.hold_seconds + 1)
        if choices == 1:  # the question has changed while POP was held
            self._presses.hold_steps_at = inf
        elif dialog.cursor == choices - 1 and not self._dialogs.covers_game:
            self._presses.forget_hold("pop")
            self._ask_for_menu(now)
        else:
            self._presses.step_hold(now, choices)
            self._dialogs.step(now, by_hand=True)

    # Answers and commands

    def _answer(self, value: Hashable, now: float) -> None:
        if value == GO_BACK:
            self._undo(now, unseen_steps=0)
        elif value == LANGUAGES:
            self._dialogs.open(RunningDialog(preferences.choose_language, self._make_context(), now))
        else:
            has_ended, outcome = self._dialogs.top.answer(value, now)
            if has_ended:
                self._carry_out(outcome, now)
                return
            self._dialogs.announce()
            if self._dialogs.top.question.purpose is Purpose.PODIUM:
                self._session.note_podium_shown()

    def _carry_out(self, outcome: Outcome, now: float) -> None:
        """Does what a dialog has ended with."""
        match outcome:
            case Request.OPEN_MENU:
                self._dialogs.open_menu(RunningDialog(menu.menu, self._make_context(), now))
                return
            case Request.BACK_TO_GAME:
                self._dialogs.close_all_but_top()
            case Request.TURN_PAGE_ON:
                self._set_preference(SetPreference("page", True))
                self._open_pairing(now)
                return
            case Request.FORGET_PHONES:
                assert self._equipment.page
                self._equipment.page.forget()
            case Request.POWER_OFF:
                self._is_powering_off = True
            case SdCardJob():
                assert self._equipment.sd_card
                self._equipment.sd_card.start(outcome)
                self._queued.append(partial(sd_card.wait, outcome))
            case SetPreference():
                self._set_preference(outcome)
            case None:
                pass
            case Start(pops_at_once=True):
                self._session.play(outcome, now)
                self._play(Pop(), now)
                return
            case _:
                self._play(outcome, now)
                return
        self._close_dialog(now)

    def _undo(self, now: float, unseen_steps: int) -> None:
        """Goes back by one screen. Only on the game's own screens does that take back an action."""
        dialog = self._dialogs.top
        if dialog.question.on_undo is OnUndo.ANSWER:
            self._answer(UNDO, now)
        elif dialog.can_go_back:
            dialog.go_back(now)
            self._announcer.remind(dialog)
        elif self._dialogs.covers_game:
            self._close_dialog(now)
        elif offers(self.saved).can_undo:
            self._play(Undo(unseen_steps), now)

    def _ask_for_menu(self, now: float) -> None:
        self._sleep.note_activity(now)
        if self._dialogs.top.question.purpose is Purpose.CONFIRM_MENU:
            self._dialogs.announce()
        else:
            self._dialogs.open(RunningDialog(confirm_menu, self._make_context(), now))

    def _open_pairing(self, now: float) -> None:
        self._dialogs.open_menu(RunningDialog(phones.pair, self._make_context(), now))

    def _close_dialog(self, now: float) -> None:
        self._dialogs.close_top(now)
        self._sleep.note_activity(now)

    def _set_preference(self, command: SetPreference) -> None:
        self._session.set_preference(command)
        self._dialogs.game_dialog.set_preferences(self.saved.preferences)

    def _play(self, command: GameCommand, now: float) -> None:
        previous_move_announced = self._dialogs.game_dialog.has_been_seen(now)
        before = self._session.play(command, now)
        context, revision = self._make_context(), self._session.revision
        self._pending = hold_back(command, before, context, previous_move_announced, revision, now)
        self._announcer.play(self._sounds_for(command))

    def _sounds_for(self, command: GameCommand) -> Sounds:
        if not isinstance(command, Pop):
            return ("step",)
        return ("rattle",) if self._has_popped_early else ("pop", "rattle")

    def _show_result(self, result: PendingResult, now: float) -> None:
        self._pending = None
        self._sleep.note_activity(now)
        self._session.show(result.revision)
        self._dialogs.replace_game_dialog(RunningDialog(result.make_dialog, result.context, now))
        unseen_steps = result.steps_added if self._pace.animated else 0
        while self._presses.early and not self._pending:
            self._act(self._presses.early.popleft(), now, unseen_steps)

    def _make_context(self) -> Context:
        return make_context(self.saved, self._equipment, self._chance)

    # Timing

    @property
    def _pace(self) -> Pace:
        return self._equipment.pace(self.saved.preferences)

    @property
    def _has_one_button(self) -> bool:
        return self._equipment.has_one_button(self.saved.preferences)

    @property
    def _steps_by_holding(self) -> bool:
        return self._has_one_button and not self._settings.scan and self._dialogs.top.has_choices

    def _takes_pop_at(self) -> float:
        return max(self._dialogs.top.takes_pop_at, self._presses.pressed_at["pop"] + self._pace.quiet)

    def _shows_result_at(self, result: PendingResult) -> float:
        """A press that is waiting cuts the die's roll short, but never the save."""
        saved_at = self._session.can_show_at(result.revision, result.played_at)
        if not result.roll or self._presses.early:
            return saved_at
        return result.roll.ends_at(saved_at)

    def _moves_on_at(self) -> float:
        """Nothing times out or scans under a finger, or while there is no panel to show it."""
        if not self._has_panel:
            return inf
        if self._presses.is_holding:
            return self._presses.hold_steps_at
        dialog = self._dialogs.top
        return min(dialog.times_out_at(), dialog.scans_at(), dialog.reminds_at())

    def _sleeps_at(self) -> float:
        return max(self._sleep.begins_at, self._dialogs.top.needs_light_until())

    def _is_asleep(self, now: float) -> bool:
        return not self._pending and now >= self._sleep.begins_at and now >= self._sleeps_at()

    def _wake(self, now: float) -> None:
        self._sleep.wake(now)
        self._dialogs.top.restart_timers(now, self._pace.quiet)

    # The frame

    def _activity(self) -> Activity:
        match, pending = self.saved.in_play, self._pending
        is_robots_turn = bool(match and not pending and match.robot_level(match.position.turn))
        needs_press = self._dialogs.covers_game or self._dialogs.top.question.timeout.seconds == inf
        robot_waits = is_robots_turn and (needs_press or not self._has_panel)
        pace = self._pace
        return Activity(bool(pending and pending.roll), robot_waits, pace.look, max(pace.quiet, DOUBLE_TAP_SECONDS))

    def _build_frame(self, now: float) -> Frame:
        dialog, pending = self._dialogs.top, self._pending
        if pending and pending.roll and not self._dialogs.is_pairing:
            ends_at = self._shows_result_at(pending)
            return self._frame_of(
                *pending.roll.animate(now, ends_at - pending.roll.rest_seconds, ends_at), self.saved.preferences
            )
        preferences = dialog.preview(self.saved.preferences)
        if self._is_asleep(now):
            is_blank = now >= self._sleep.blanks_at
            until = inf if is_blank else self._sleep.blanks_at
            frame = self._frame_of(dialog.scene, dialog.still_moment(preferences.turns), until, preferences)
            return frame._replace(light="blank" if is_blank else "dim")
        moment, is_winking, until = dialog.animate(now, preferences.turns)
        self._announcer.note_picture(dialog, dialog.scene.picture_at(moment))
        until = self._shows_result_at(pending) if pending else min(until, self._next_timer(now))
        if self._steps_by_holding:
            stage, grows_at = self._presses.hold_progress(now)
            moment, until = moment._replace(hold=stage), min(until, grows_at)
        return self._frame_of(dialog.scene, moment, until, preferences)._replace(
            invites_pop=self._would_count("pop", now) and not is_winking,
            is_choosing=dialog.question.purpose is Purpose.CHOOSE_MOVE,
            signal_lamps=dialog.scene.lamps,
        )

    def _next_timer(self, now: float) -> float:
        takes_pop_at = self._takes_pop_at() if self._takes_pop_at() > now else inf
        return min(takes_pop_at, self._sleeps_at(), self._moves_on_at(), self._dialogs.needs_invitation_at())

    def _frame_of(self, scene: Scene, moment: Moment, until: float, preferences: Preferences) -> Frame:
        return Frame(
            scene,
            moment,
            until,
            preferences,
            self._pace,
            game=self._dialogs.game_dialog.scene.game_state,
            snapshot=self._session.shown,
            touch=self._presses.touch,
            cues=self._announcer.take_cues(self.saved),
            is_busy=self._pending is not None,
            is_powering_off=self._is_powering_off,
        )

    def _add_faults(self, frame: Frame, now: float) -> Frame:
        if not (self._has_panel or frame.is_asleep):
            frame = self._alarm.add_flashes(frame, now)
        fault = faults.worst_fault(frame.snapshot.saving, self._session.has_backup, self._presses.stuck)
        return faults.add_warning(frame, fault, now) if fault else frame
