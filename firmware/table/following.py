"""Joins a sensing board to the table: it takes moves that are felt, and objects or asks in the game's place."""

from collections.abc import Hashable
from math import inf

from firmware.match.commands import Felt, Mend
from firmware.match.tracking import Tracking
from firmware.message import Message, message
from firmware.sensing.fit import Fit
from firmware.sensing.slips import Slip, as_they_stand
from firmware.sensing.spaces import space_at
from firmware.sensing.verdict import (
    PATIENCE_SECONDS,
    PLAIN_SECONDS,
    REST_SECONDS,
    Agreed,
    Amiss,
    Made,
    Muddled,
    Outcome,
    Reading,
    Unsure,
    Verdict,
)
from firmware.table.dialogs import objections
from firmware.table.prompt import Prompt
from firmware.table.question import Question, ask
from firmware.table.table import Table


class Following:
    def __init__(self, table: Table) -> None:
        self.deadline = inf  # when it next has something to do
        self.wants_readings = False
        self._table = table
        self._closed: frozenset[int] | None = None  # the switches, once they have been read
        self._tracking = Tracking()
        self._reading_since = -inf
        self._news: list[Message] = []
        self._told: set[tuple[int, Message]] = set()  # each fault of the whole board is told once in a game
        self._slip: Slip | None = None  # that the objection which is showing is about
        self._question: Question | None = None  # the game's, that the verdict is for
        self._verdict: Verdict | None = None
        self._is_handled = False

    @property
    def holds_robots(self) -> bool:
        """No robot pops while the pawns are on the move, or out of place."""
        return self._is_watching and not (self._is_handled and isinstance(self._verdict, Agreed))

    def felt(self, closed: frozenset[int] | None, now: float) -> None:
        """Takes the switches that are closed, or None when they cannot be read."""
        self._closed, self._table.sensor = closed, "lost" if closed is None else "working"
        if closed is None:
            self._tell_once(message("sensing.lost"))
            self._table.stage.aside = None
        self._keep_up(now)

    def tick(self, now: float, may_act: bool) -> None:
        """Nothing changes under a finger, so it may not act while a button is held."""
        table = self._table
        is_rolling = bool(table.pending and table.pending.roll)
        wanted = bool(table.switches) and not (is_rolling or table.is_asleep(now))
        if wanted and not self.wants_readings:
            self._reading_since = now
        self.wants_readings, self.deadline = wanted, inf
        self._keep_up(now)
        if not may_act or table.pending or table.is_asleep(now) or not table.sleep.panel_present:
            return
        if self._news and table.stage.prompt.question.sensing:
            table.stage.cover(self._prompt(objections.news(self._news.pop(0)), now))
        while self._is_watching and not self._is_handled:
            if now < (due := self._due_at()):
                self.deadline = due
                return
            if self._verdict:
                self._handle(self._verdict, now)
            else:
                self._verdict = self._with_the_aside(self._judged(), now)
            self._keep_up(now)

    def takes_the_press(self, now: float) -> bool:
        """Whether POP is about the pawns. If not, it answers the game's question as on any box."""
        self._keep_up(now)
        if not self._is_watching:
            return False
        stage = self._table.stage
        if stage.aside:
            self._answer(stage.aside.choice.value, now)
            return True
        match verdict := self._judged():
            case Agreed(fit):
                self._tracking.know(fit.pawns)
                return False
            case Unsure() if stage.prompt.cursor or (self._is_handled and isinstance(self._verdict, Unsure)):
                return False  # the family has picked a car by hand, or has said that it was not this one
            case Amiss() if self._is_only_in_hand(verdict):
                return False
        self._verdict = verdict
        self._handle(verdict, now)
        return True

    # What is known

    @property
    def _is_watching(self) -> bool:
        table, stage = self._table, self._table.stage
        is_about_pawns = stage.game_prompt.question.sensing and not (stage.covers_game or table.pending)
        return bool(is_about_pawns and self._tracking.is_on)

    def _keep_up(self, now: float) -> None:
        """With the game, the switches and the question. A change to any of them needs a new verdict."""
        table, match, switches = self._table, self._table.keeper.saved.in_play, self._table.switches
        if match and not switches and match.game.board.shape == "square":
            self._tell_once(message("sensing.other-board"))
        if not (match and switches) or self._closed is None:
            self._tracking.break_off()
            return
        closed = frozenset(space for space, switch in enumerate(switches) if switch in self._closed)
        question = table.stage.game_prompt.question
        if self._tracking.keep_up(match, closed, now) or question is not self._question:
            self._verdict, self._is_handled = None, False
        self._question = question

    def _judged(self) -> Verdict:
        return self._tracking.judged(self._table.stage.game_prompt.question.sensing == "answers")

    def _due_at(self) -> float:
        """A complaint is timed from when the question opened, too."""
        still_since, opens_at = (
            max(self._tracking.trail.changed_at, self._reading_since),
            self._table.stage.game_prompt.opens_at,
        )
        if isinstance(self._verdict, Amiss | Unsure):
            return max(still_since, opens_at) + self._verdict.after
        return max(still_since + REST_SECONDS, opens_at)

    def _is_only_in_hand(self, amiss: Amiss) -> bool:
        """Whoever is about to pop may hold a car of their own."""
        position = self._tracking.match.position
        found = [(slip.kind, slip.colour) for slip in amiss.slips]
        return found == [("missing", position.turn)] and self._table.stage.prompt.question.sensing == "watches"

    # What is done about it

    def _with_the_aside(self, verdict: Verdict, now: float) -> Verdict:
        """Goes on from the objection or the question that is showing, and gives the verdict its time."""
        shown = self._slip if self._table.stage.aside else None
        if isinstance(verdict, Unsure):
            self._back_to_the_game(now)
        if not isinstance(verdict, Amiss):
            return verdict
        if shown and (same := next((slip for slip in verdict.slips if slip.pawn == shown.pawn), None)):
            is_set_down = same.stands is not None and shown.kind != "unmoved"
            slips = (same, *(slip for slip in verdict.slips if slip is not same))
            return verdict._replace(slips=slips, after=PLAIN_SECONDS if is_set_down else PATIENCE_SECONDS)
        if (
            shown
            and shown.colour
            and (space := space_at(self._tracking.board, shown.colour, shown.belongs)) is not None
        ):
            self._tracking.vouch_for(space)
        question, first = self._table.stage.game_prompt.question, verdict.slips[0]
        if question.sensing == "answers" and verdict.is_untouched:
            self._back_to_the_game(now)
            return verdict._replace(after=inf)
        if shown and not first.is_under_way:
            return verdict._replace(after=REST_SECONDS)
        self._back_to_the_game(now)
        return verdict._replace(after=PATIENCE_SECONDS) if question.scene.name == "line-up" else verdict

    def _handle(self, verdict: Verdict, now: float) -> None:
        self._is_handled = True
        match verdict:
            case Agreed(fit):
                self._agree(fit, now)
            case Made(outcome):
                self._table.play(Felt(*outcome.step), now)
            case Muddled(fit, pawns):
                reading = Reading(Outcome(fit.pawns), fit)
                self._set_aside(objections.which_pawns(self._table.context(), reading, pawns), None, now)
            case Unsure():
                self._set_aside(objections.which_move(self._table.context(), verdict), None, now)
            case Amiss(reading, slips):
                standing = as_they_stand(self._tracking.board, self._tracking.trail, reading.fit, slips)
                self._set_aside(objections.objection(self._table.context(), reading, slips[0], standing), slips[0], now)

    def _agree(self, fit: Fit, now: float) -> None:
        self._tracking.know(fit.pawns)
        if fit.moves:  # a choice that is open may look no different from where they now stand
            self._verdict, self._is_handled = None, False
        stage = self._table.stage
        if stage.game_prompt.question.sensing == "answers":
            stage.aside = None
            self._table.sleep.touch(now)
            self._table.answer(stage.prompt.choice.value, now)
        else:
            self._back_to_the_game(now)

    def _answer(self, value: Hashable, now: float) -> None:
        if isinstance(value, Reading):
            self._take_their_word(value, now)
        elif isinstance(value, Mend | Felt):
            self._table.play(value, now)
        else:
            self._back_to_the_game(now)

    def _take_their_word(self, reading: Reading, now: float) -> None:
        """The family says that the pawn is where it belongs, so the switches that deny it are at fault."""
        fit = self._tracking.fit(reading.outcome.pawns)
        denying = fit.empty | fit.extra
        if slip := self._slip:
            its_own = {slip.stands, slip.colour and space_at(self._tracking.board, slip.colour, slip.belongs)}
            denying = denying & its_own or denying
        if denying and (switches := self._table.switches):
            dead, stuck = ([switches[space] for space in sorted(denying & each)] for each in (fit.empty, fit.extra))
            self._news = [objections.faulty_switches(dead, stuck)]
            self._tracking.distrust(denying)
        self._verdict, self._is_handled = None, False
        if len(denying) < fit.misses:
            return
        if reading.outcome.step == (None, False):
            self._agree(fit, now)
        else:
            self._tracking.know(fit.pawns)
            self._table.play(Felt(*reading.outcome.step), now)

    def _set_aside(self, question: Question, slip: Slip | None, now: float) -> None:
        self._slip = slip
        self._table.sleep.touch(now)
        self._table.stage.set_aside(self._prompt(question, now))

    def _back_to_the_game(self, now: float) -> None:
        stage = self._table.stage
        if stage.aside:
            stage.aside = None
            stage.prompt.show(now, wait=0)
            stage.remind()

    def _prompt(self, question: Question, now: float) -> Prompt:
        return Prompt(lambda context: ask(question), self._table.context(), now)

    def _tell_once(self, words: Message) -> None:
        match = self._table.keeper.saved.in_play
        if match and (match.number, words) not in self._told:
            self._told = {(match.number, words), *(told for told in self._told if told[0] == match.number)}
            self._news.append(words)
