"""The one owner of the game: answers and commands go in, and a result comes out only once it is saved."""

from collections.abc import Hashable, Sequence
from functools import partial
from random import Random

from firmware.controller.dialogs import gate, podium, start_up
from firmware.controller.keeper import Keeper
from firmware.controller.names import by_name
from firmware.controller.no_panel import GRACE_SECONDS, NoPanel
from firmware.controller.outlets import Outlets
from firmware.controller.pace import PACES
from firmware.controller.pending import Pending, hold_back
from firmware.controller.prompt import Prompt
from firmware.controller.question import LANGUAGES, REWIND, UNDO, Context, Request, Script
from firmware.controller.sleep import WAKING_SECONDS, Sleep
from firmware.controller.stage import Stage
from firmware.match.commands import GameCommand, Pop, Prefer, Undo
from firmware.match.offers import offers
from firmware.match.refusals import Refused
from firmware.match.saved import Activity
from firmware.message import message, recoloured
from firmware.scene.game_state import game_state_of
from firmware.scene.scene import Sounds, Speech
from firmware.scene.views import Notice
from firmware.settings.model import TableSettings


class Table:
    def __init__(
        self,
        keeper: Keeper,
        settings: TableSettings,
        outlets: Outlets,
        chance: Random,
        notices: Sequence[Notice],
        now: float,
    ) -> None:
        self.keeper = keeper
        self.sleep = Sleep(settings.dim_seconds, settings.blank_seconds, now)
        self.no_panel = NoPanel()
        self.pending: Pending | None = None
        self.powering_off = False
        self._settings, self._outlets, self._chance = settings, outlets, chance
        self.pace = PACES[self._pace_name]
        scripts: list[Script] = [start_up.start_up, *(partial(start_up.tell, notice) for notice in reversed(notices))]
        context = self._context()
        self.stage = Stage([Prompt(script, context, now) for script in scripts], self.sound, outlets.page)

    @property
    def one_button(self) -> bool:
        if self._settings.buttons:
            return self._settings.buttons == 1
        return not self.keeper.saved.preferences.three_buttons

    @property
    def steps_by_holding(self) -> bool:
        """Whether holding POP would move the cursor."""
        return self.one_button and not self._settings.scan and len(self.stage.prompt.scene.choices) > 1

    @property
    def sleeps_at(self) -> float:
        return max(self.sleep.begins_at, self.stage.prompt.needs_light_until())

    @property
    def can_undo(self) -> bool:
        """Whether UNDO has anything to do."""
        prompt = self.stage.prompt
        goes_back = prompt.question.takes_undo or prompt.can_rewind or self.stage.covers_game
        return goes_back or offers(self.keeper.saved).can_undo

    def is_asleep(self, now: float) -> bool:
        return not self.pending and now >= self.sleeps_at

    def wake(self, now: float) -> None:
        self.sleep.touch(now)
        self.sleep.awake_until = now + WAKING_SECONDS
        self.stage.prompt.reopen(now, self.pace.quiet)

    def panel_changed(self, present: bool, now: float) -> None:
        if present and not self.sleep.panel_present:
            self.wake(now)
            self.no_panel.end()
        elif self.sleep.panel_present and not present:
            self.no_panel.begin(now + GRACE_SECONDS)
        self.sleep.panel_present = present

    def answer(self, value: Hashable, now: float) -> None:
        """Answers the question that is showing."""
        if value == REWIND:
            self.undo(now, unseen_steps=0)
            return
        if value == LANGUAGES:
            from firmware.controller.dialogs.preferences import language  # start-up does not wait for it

            self.stage.cover(Prompt(language, self._context(), now))
            return
        ended, outcome = self.stage.prompt.answer(value, now)
        if not ended:
            self.stage.announce()
            if self.stage.prompt.scene.name == podium.NAME:
                self.keeper.ending_told()
            return
        match outcome:
            case None:
                self._uncover(now)
            case Request.OPEN_MENU:
                from firmware.controller.dialogs import menu  # start-up does not wait for its many dialogs

                self.stage.cover_game(Prompt(menu.menu, self._context(), now))
            case Request.FORGET_PHONES:
                assert self._outlets.page
                self._outlets.page.forget()
                self._uncover(now)
            case Request.POWER_OFF:
                self.powering_off = True
                self._uncover(now)
            case Prefer():
                self.keeper.prefer(outcome)
                self.pace = PACES[self._pace_name]
                self.stage.refresh(self._context())
                self._uncover(now)
            case _:
                self._play(outcome, now)

    def undo(self, now: float, unseen_steps: int) -> None:
        """Goes back by one screen. Only from the game's own screens does that take back an action."""
        if self.stage.prompt.question.takes_undo:
            self.answer(UNDO, now)
        elif self.stage.prompt.can_rewind:
            self.stage.prompt.rewind(now)
            self.stage.remind()
        elif self.stage.covers_game:
            self._uncover(now)
        elif offers(self.keeper.saved).can_undo:
            self._play(Undo(unseen_steps), now)

    def time_out(self, now: float) -> None:
        prompt = self.stage.prompt
        if prompt.question.closes:
            self._uncover(now)
        else:
            self.answer(prompt.scene.choices[0].value, now)

    def tell_the_page(self) -> None:
        """What the box is doing, for a page that would otherwise seem to hang."""
        match, rolling = self.keeper.saved.in_play, bool(self.pending and self.pending.roll)
        robots_turn = bool(match and not self.pending and match.robot_level(match.position.turn))
        held_up = self.stage.covers_game or self.stage.prompt.question.timeout is None or not self.sleep.panel_present
        self.keeper.busy_with(Activity(rolling, robots_turn and held_up, self.pace.look))

    def ask_for_menu(self, now: float) -> None:
        self.sleep.touch(now)
        if self.stage.prompt.scene.name == gate.NAME:
            self.stage.announce()
        else:
            self.stage.cover(Prompt(gate.gate, self._context(), now))

    def remote(self, command: GameCommand, stamp: str, now: float) -> None:
        """Carries out a command from the page. Raises Refused."""
        if stamp != self.keeper.stamp or self.pending:
            raise Refused(message("refusal.moved-on"))
        self._play(command, now)
        self.sleep.touch(now)

    def reveal(self, pending: Pending, now: float) -> None:
        self.pending = None
        self.sleep.touch(now)
        self.keeper.show(pending.revision)
        self.stage.begin(Prompt(pending.script, pending.context, now))

    def sound(self, sounds: Sounds, speech: Speech | None, prompt: Prompt | None = None) -> None:
        """As the family prefers, or as the prompt is trying out."""
        preferences = self.keeper.saved.preferences
        wanted = "on" if prompt and prompt.question.is_never_muted else preferences.sound
        if speech and wanted != "on":
            speech = ()
        if speech and (match := self.keeper.saved.match):
            speech = by_name(speech, match.names)
        if speech and prompt:
            speech = tuple(recoloured(said, prompt.scene.colours or ()) for said in speech)
        if prompt:
            preferences = prompt.trying_out(preferences)
        self._outlets.sound(() if wanted == "off" else sounds, speech, preferences)

    def sound_the_alarm(self) -> None:
        """Even on a muted box, since without a panel nobody can reach the menu."""
        self._outlets.sound(("no-panel",), (), self.keeper.saved.preferences)

    @property
    def _pace_name(self) -> str:
        return self.keeper.saved.preferences.pace or self._settings.pace

    def _play(self, command: GameCommand, now: float) -> None:
        told = self.stage.game_prompt.scene.name != start_up.RESUME
        before = self.keeper.play(command)
        self.pending = hold_back(command, before, self._context(), told, self.keeper.revision, now)
        self.sound(("pop",) if isinstance(command, Pop) else ("step",), ())

    def _uncover(self, now: float) -> None:
        self.stage.uncover(now)
        self.sleep.touch(now)

    def _context(self) -> Context:
        saved, page = self.keeper.saved, self._outlets.page
        return Context(
            saved,
            game_state_of(saved),
            self._pace_name,
            seed=self._chance.getrandbits(64),
            step_seconds=self._settings.step_seconds,
            scans=self._settings.scan,
            one_button=self.one_button,
            can_speak=self._outlets.can_speak,
            has_page=page is not None,
            page_problem=page.problem if page else None,
            wiring=self._outlets.wiring,
            languages=self._outlets.languages,
        )
