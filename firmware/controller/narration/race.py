"""The narrator for Race Champions."""

from collections.abc import Sequence
from typing import Literal

from engine.card_names import called, name_card, name_landing, sign_at
from engine.deck import DETOURS, LIMITS, UNKNOWN, equal_neighbours
from engine.events import Event, Move, find, moves
from engine.race_champions import GO, is_within
from firmware import symbols
from firmware.controller.context import Context
from firmware.controller.narration.head_starts import head_start_pages
from firmware.controller.narration.narrator import (
    Narrator,
    Report,
    ReportKind,
    ReportPicture,
    say_roll,
    tick_sounds,
)
from firmware.controller.narration.signs import kind_of, short_name, three_signs
from firmware.controller.narration.unknown_card import what_the_card_does
from firmware.controller.question import Dialog
from firmware.match.offers import due
from firmware.match.unknown_cards import answers_to_offer
from firmware.message import message
from firmware.places import place_phrase, say_card
from firmware.scene.scene import Choice, Speech
from firmware.scene.sounds import Sound
from firmware.scene.views import Consequence, Instruction, LastMove, PawnMove
from firmware.symbols import Symbol

_GUIDO = symbols.sign("guido")


class RaceNarrator(Narrator):
    def report_pop(self, since: int) -> Report:
        match = self.match
        colour, face = self.last_pop()
        events = self.events_to_tell(since)
        if find(events, "token"):
            report = self._report_race_won(colour, face, events)
        elif check := find(events, "checked"):
            report = _report_limit_check(face, check)
        else:
            report = self._report_landing(colour, face, events)
        missed = [event.colour for event in events if event.kind == "missed"]
        waits = tuple(Consequence(other, (_GUIDO, "undo"), message("story.put-it-back")) for other in missed)
        pawns = len(moves(events)) + len(missed) or int(colour in self.pieces.repairing)  # or it only steps aside
        twins = self._equal_neighbours_warning(events)
        only_drove = find(events, "popped") and all(step.action == GO for step in match.steps[match.last_pop() + 1 :])
        question_tells_it = only_drove and not (find(events, "detour") or match.robot_level(colour))
        speech = report.speech + tuple(message("say.missed", colour=other) for other in missed)
        return report._replace(
            pictures=_add_missed_turn_symbols(report.pictures, missed) + waits + twins,
            speech=(*speech, message("say.twins")) if twins else speech,
            pawns_to_move=pawns,
            pops_again=bool(find(events, "again")),
            for_robot=bool(pawns and match.robot_level(colour)),
            moves=moves(events),
            kind=ReportKind.TOLD_BY_QUESTION if question_tells_it else ReportKind.MOVE,
        )

    def last_move(self) -> LastMove:
        colour, face = self.last_pop()
        events = self.events_to_tell(self.match.last_pop())
        if find(events, "token"):
            return LastMove(colour, face, message("story.wins"), ("cup",))
        [card] = self.pieces.places(colour)
        caption = place_phrase("story", "place", self.board, colour, card, self.pieces.signs)
        return LastMove(colour, face, caption, three_signs(self.pieces.signs, card))

    def choose(self, context: Context, tells_move: bool) -> Dialog[str]:
        colour, face = self.match.position.turn, self.match.position.face
        events = self.events_to_tell(self.match.last_pop())
        [card] = self.pieces.places(colour)
        moved, wait = moves(events) if tells_move else (), context.pace.look_after_die
        if moved:
            asked = PawnMove(moved[0], symbols.face(face), asking=True)
            speech, counted = self._say_drive(moved[0], face), tick_sounds(int(face))
        else:
            asked, counted = PawnMove(Move(colour, card, card), asking=True), ()
            where = say_card("on", name_card(self.pieces.signs, card)._replace(extra_count=None))
            speech = (message("say.name", colour=colour), *where)
        if due(self.match) == "sign":
            question = self.move_question("sign", (), (*speech, message("say.ask-sign")), counted, moved)
            groups = answers_to_offer(self.match, context.saved.answers.deck)
            return (yield from what_the_card_does(question._replace(wait=wait), asked, groups, face))
        if tells_move and (check := find(events, "checked")):
            asked, speech = asked._replace(reason=symbols.face(face)), _report_limit_check(face, check).speech
        again = asked._replace(extras=("pop", "again"), hinted=context.offers.hint == "again")
        stay = asked._replace(extras=("stop",))
        choices = Choice("again", again, (message("say.ask-again"),)), Choice("stay", stay, (message("say.ask-stay"),))
        action: str = yield self.move_question("roll-again", choices, speech, counted, moved)._replace(wait=wait)
        return action

    def _report_landing(self, colour: str, face: str, events: Sequence[Event]) -> Report:
        """The drive, if it has not been told yet, and then what each sign does."""
        signs = [
            event._replace(detail=UNKNOWN) if event.kind == "go" else event
            for event in events
            if event.kind in ("sign", "go")
        ]
        if due(self.match) in ("choice", "drive"):
            signs = signs[:-1]  # the question will show the last
        drives = moves(event for event in events if event.kind == "moved")
        detours = moves(event for event in events if event.kind == "detour")
        pictures: list[ReportPicture] = []
        speech: Speech = ()
        sounds = tick_sounds(int(face) if drives else 0)
        if drives:
            pictures.append(PawnMove(drives[0], symbols.face(face), extras=_what_follows(signs, detours)))
            speech = self._say_drive(drives[0], face)
        elif signs and signs[0].detail != UNKNOWN:
            speech = (message(f"say.sign-{kind_of(signs[0].detail)}"),)
        for event in signs:
            picture, spoken = self._sign_effect(event, events, is_last=event is signs[-1])
            pictures.append(picture)
            speech += spoken
        if not signs:
            return Report("stayed", tuple(pictures), speech=speech, sounds=sounds)
        last = signs[-1].detail
        return Report(
            f"sign-{kind_of(last)}", tuple(pictures), speech=speech, sounds=(*sounds, _sound_of(last, events))
        )

    def _sign_effect(self, met: Event, events: Sequence[Event], is_last: bool) -> tuple[ReportPicture, Speech]:
        """What a sign tells its car to do."""
        colour, sign, card = met.colour, met.detail, met.end or 0
        if sign in DETOURS:
            spaces = DETOURS[sign]
            [back, *_] = moves(event for event in events if event.kind == "detour" and event.start == card)
            view = PawnMove(back, symbols.back_by(spaces), caption=message("story.then-back", count=spaces))
            return view, (message(f"say.detour-{spaces}"), *self._say_landing("to", back))
        effect: Symbol
        speech: Speech = ()
        if is_last and self.match.position.checking:
            effect, caption, speech = "query", message("story.to-check"), (message("say.to-check"),)
        elif sign == "guido":
            effect, caption, speech = "leave", message("story.beside-sign"), (message("say.beside"),)
        elif find(events, "again"):
            effect, caption = "pop", message("story.roll-again")
        elif sign in LIMITS and not find(events, "stayed"):
            effect, caption, speech = "stop", message("story.too-fast"), (message("say.too-fast"),)
        else:
            effect, caption = "stop", message("story.stop-here")
        return Consequence(colour, (symbols.sign(sign), effect), caption), speech

    def _say_drive(self, drive: Move, face: str) -> Speech:
        """The face and the landing come first. Where the car stands is left out if the box does not know that sign."""
        left = sign_at(self.pieces.signs, drive.start)
        origin = () if left == UNKNOWN else (message(f"say.from.{called(left)}"),)
        return (*say_roll(drive.colour, face), *self._say_landing("land", drive), *origin)

    def _say_landing(self, way: Literal["land", "to"], move: Move) -> Speech:
        kind = self.board.place_name(move.colour, move.end).kind
        if kind == "card":
            return say_card(way, name_landing(self.pieces, move))
        return (message(f"say.{way}.{kind}"),)

    def _report_race_won(self, colour: str, face: str, events: Sequence[Event]) -> Report:
        [drive] = moves(event for event in events if event.kind == "moved")
        over_the_line = PawnMove(drive, symbols.face(face), extras=("cup",))
        token = Consequence(colour, ("cup",), message("story.take-token"), "lane")
        speech: Speech = (*self._say_drive(drive, face), message("say.race", colour=colour))
        ticks = tick_sounds(drive.end - drive.start)
        if find(events, "finished"):
            speech += (message("say.wins", colour=colour),)
            return Report("race-won", (over_the_line, self.winner(colour), token), speech, (*ticks, "win"))
        line_up = Consequence(None, ("lane", "back", "car"), message("story.go-to-start"))
        pictures: tuple[ReportPicture, ...] = (over_the_line._replace(extras=("cup", "undo", "car")), token, line_up)
        speech += (message("say.to-start"),)
        for picture, said in head_start_pages(self.match):
            pictures, speech = (*pictures, picture), (*speech, *said)
        return Report("race-won", pictures, speech, (*ticks, "lane", "cheer"))

    def _equal_neighbours_warning(self, events: Sequence[Event]) -> tuple[Consequence, ...]:
        """Equal neighbours are allowed, but may mean that an answer was wrong."""
        learned = find(events, "learned")
        for card in equal_neighbours(self.pieces.signs):
            if learned and learned.end in (card, card + 1):
                both = message("story.same-twice", name=short_name(learned.detail))
                sign = symbols.sign(learned.detail)
                return (Consequence(None, (sign, sign, "query"), both),)
        return ()


def _report_limit_check(face: str, check: Event) -> Report:
    """A fresh roll for a speed limit, which moves nothing."""
    colour, sign, passed = check.colour, symbols.sign(check.detail), is_within(face, check.detail)
    verdict = "slow-enough" if passed else "too-fast"
    pictures = (
        Instruction(colour, face, sign, ("no", "move")),
        Consequence(colour, (sign, "yes" if passed else "stop"), message(f"story.{verdict}")),
    )
    name, rolled = say_roll(colour, face)
    speech = (name, message("say.only-a-check"), rolled, message(f"say.{verdict}"))
    return Report("limit-check", pictures, speech=speech, sounds=("again" if passed else "no-move",))


def _what_follows(signs: Sequence[Event], detours: Sequence[Move]) -> tuple[Symbol, ...]:
    """What else the car must do after its drive: go back by all the road works together, and stand beside Guido."""
    back = (symbols.back_by(detours[0].start - detours[-1].end),) if detours else ()
    return (*back, "leave") if signs and signs[-1].detail == "guido" else back


def _add_missed_turn_symbols(pictures: tuple[ReportPicture, ...], missed: Sequence[str]) -> tuple[ReportPicture, ...]:
    """The first picture also holds the cars that go back onto their signs."""
    if not (missed and pictures and isinstance(first := pictures[0], PawnMove | Instruction)):
        return pictures
    return first._replace(extras=(*first.extras, *map(symbols.seat, missed), "undo")), *pictures[1:]


def _sound_of(sign: str, events: Sequence[Event]) -> Sound:
    if find(events, "again"):
        return "again"
    if sign in DETOURS:
        return "works"
    return "tow" if sign in ("mater", "guido") else "no-move"
