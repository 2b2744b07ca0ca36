"""Race Champions at the table."""

from collections.abc import Sequence

from engine.board import Pawn
from engine.deck import DETOURS, LIMITS, equal_neighbours
from engine.events import Event, Move, find, moves
from engine.race_champions import RacePosition
from firmware.match.history import Step
from firmware.match.offers import due
from firmware.message import Message, message
from firmware.scene import symbols
from firmware.scene.scene import Choice, Sound, Speech
from firmware.scene.symbols import Symbol
from firmware.scene.views import Asking, Story
from firmware.table.games.narrator import CHECK_THE_BOARD, Narrator, Report, calling, counting, place_name
from firmware.table.games.signs import kind_of, short_name, which_sign
from firmware.table.question import Context, Dialog


class RaceNarrator(Narrator):
    def report_pop(self, since: int) -> Report:
        match = self.match
        colour, face = self.last_pop()
        events = self.events_to_tell(since)
        report = _won(colour, face, events) if find(events, "token") else self._landed(colour, face, events)
        missed = [event for event in events if event.kind == "missed"]
        waits = tuple(_onto_sign(message("story.waits"), event.colour, event.end or 0) for event in missed)
        pawns = len(moves(events)) + len(missed)
        return report._replace(
            stories=report.stories + waits + self._twins(events),
            before=match.before(since),
            speech=report.speech + tuple(message("say.missed", colour=event.colour) for event in missed),
            pawns_to_move=pawns,
            pops_again=bool(find(events, "again")),
            for_robot=bool(pawns) and colour in match.drivers,
            told_by_question=bool(match.steps[-1].face) and not find(events, "detour"),
        )

    def report(self, since: int) -> Report:
        report = super().report(since)
        if find(self.match.steps[since].events, "turn"):
            return self._with_repairs(report, self.match.before(since))
        return report

    def recap(self) -> Report:
        match, report = self.match, super().recap()
        if not report.before:
            return report
        if find(match.last_events, "token"):
            won = _won(*self.last_pop(), match.last_events)
            speech = (*won.speech, message("say.was-made"), CHECK_THE_BOARD)
            return report._replace(stories=report.stories + won.stories, speech=speech)
        return self._with_repairs(report, match.before(match.last_pop()))

    def put_back(self, undone: Step) -> Report:
        report = super().put_back(undone)
        if token := find(undone.events, "token"):
            caption = message("story.token-back")
            story = Story(message("story.undo"), token.colour, icon="cup", caption=caption, centre="lane")
            speech = (*report.speech, message("say.token-back"))
            report = report._replace(stories=(story, *report.stories), speech=speech)
        return self._with_repairs(report, undone.position)

    def choose(self, context: Context, tells_move: bool) -> Dialog[str]:
        colour, face = self.match.position.turn, self.match.position.face
        [card] = self.pieces.places(colour)
        story = Story(message("story.look"), colour, face, lit=(Pawn(colour, card),))
        speech: Speech = ()
        if tells_move:
            story = story._replace(heading=message("story.go", face=face), moves=moves(self.match.last_events))
            speech = (*calling(colour, face), message("say.move-only"))
        counted = counting(int(face) if tells_move else 0)

        def view(icon: Symbol, centre: Symbol, *lines: Message) -> Asking:
            return Asking(story._replace(icon=icon, centre=centre, lines=lines), self.pieces, self.pieces)

        if due(self.match) == "sign":
            question = self.choosing("sign", (), (*speech, message("say.ask-sign")), counted)
            which_card = message("story.which-sign", card=card)
            question = question._replace(wait=context.pace.look)
            return f"sign {(yield from which_sign(question, lambda icon, name: view(icon, icon, which_card, name)))}"
        sign = symbols.sign(self.pieces.signs[card - 1])
        again = Choice("again", view("again", sign, message("story.roll-again")), (message("say.ask-again"),))
        stay = Choice("stay", view("stop", sign, message("story.would.stay")), (message("say.ask-stay"),))
        action: str = yield self.choosing("roll-again", (again, stay), speech, counted)._replace(wait=context.pace.look)
        return action

    def put_back_stories(self, back: tuple[Move, ...]) -> tuple[Story, ...]:
        whole_way: dict[str, Move] = {}
        for move in back:
            start = whole_way.get(move.colour, move).start
            whole_way[move.colour] = move._replace(start=start or move.end)  # from the start line, no way is drawn
        stories = []
        for colour, move in whole_way.items():
            caption = message("story.back-to-card", card=move.end) if move.end else message("story.back-to-start")
            stories.append(Story(message("story.undo"), colour, None, "undo", colour, caption, moves=(move,)))
        return tuple(stories)

    def whereabouts(self, colour: str) -> Story:
        [card] = self.pieces.places(colour)
        lines = [place_name(self.board, colour, card)]
        if colour in self.pieces.repairing:
            lines.append(message("story.beside-it"))
        lines.append(message("story.tokens", count=self.pieces.tokens.count(colour)))
        centre = symbols.sign(self.pieces.signs[card - 1]) if card else None
        return Story(message(f"colour.{colour}"), colour, lines=tuple(lines), lit=(Pawn(colour, card),), centre=centre)

    def _landed(self, colour: str, face: str, events: Sequence[Event]) -> Report:
        signs = [event for event in events if event.kind == "sign"]
        if due(self.match) in ("choice", "drive"):
            signs = signs[:-1]  # the question will show the last
        drive = find(events, "moved")
        story = Story(message("story.sign"), colour, face)
        if drive:
            story = story._replace(heading=message("story.go", face=face), moves=moves([drive]))
        if not signs:
            return _stayed(story, events)
        spaces = int(face) if drive else 0
        speech = calling(colour, face) if drive else ()
        detours = list(moves(event for event in events if event.kind == "detour"))
        stories = []
        for event in signs:
            if event.detail in DETOURS:
                story = story._replace(moves=(*story.moves, detours.pop(0)))
            icon, caption, advice = _obeying(event.detail, events)
            lit = (Pawn(colour, event.end or 0),)
            stories.append(story._replace(icon=icon, caption=caption, centre=symbols.sign(event.detail), lit=lit))
            speech += (message(f"say.sign-{kind_of(event.detail)}"), *advice)
            story = Story(message("story.then"), colour)
        last_sign = signs[-1].detail
        sounds = (*counting(spaces), _sound_of(last_sign, events))
        return Report(f"sign-{kind_of(last_sign)}", tuple(stories), None, speech, sounds, spaces_to_count=spaces)

    def _with_repairs(self, report: Report, was: RacePosition) -> Report:
        """Adds the cars that an undo or a fix has sent beside their sign, or back onto it."""
        now = self.match.position
        for colour, index in self.match.game.index.items():
            story = _onto_sign(message("story.sign"), colour, now.spaces[index])
            if colour in now.repairing and colour not in was.repairing:
                story = story._replace(icon="leave", caption=message("story.beside-sign"))
                advice = message("say.beside")
            elif colour in was.repairing and colour not in now.repairing and was.spaces[index] == now.spaces[index]:
                advice = message("say.on-sign")
            else:
                continue
            report = report._replace(
                stories=(*report.stories, story) if report.pawns_to_move else (story,),
                speech=(*report.speech, message("say.name", colour=colour), advice),
                pawns_to_move=report.pawns_to_move + 1,
            )
        return report

    def _twins(self, events: Sequence[Event]) -> tuple[Story, ...]:
        """Equal neighbours are allowed, but may mean that an answer was wrong."""
        learned = find(events, "learned")
        for card in equal_neighbours(self.pieces.signs):
            if learned and learned.end in (card, card + 1):
                both = message("story.twins.cards", card=card, next=card + 1, name=short_name(learned.detail))
                return (Story(message("story.twins"), lines=(both,), centre=symbols.sign(learned.detail)),)
        return ()


def _won(colour: str, face: str, events: Sequence[Event]) -> Report:
    story = Story(message("story.wins"), colour, face, "cup", caption=message("story.take-token"), centre="lane")
    speech = (*calling(colour, face), message("say.race", colour=colour))
    if find(events, "finished"):
        return Report("race-won", (story,), speech=speech, sounds=("lane",))
    line_up = Story(message("story.line-up"), icon="back", caption=message("story.go-to-start"), centre="lane")
    return Report("race-won", (story, line_up), speech=(*speech, message("say.to-start")), sounds=("win",))


def _stayed(story: Story, events: Sequence[Event]) -> Report:
    """For steps that meet no sign, such as the answer to "Roll again?"."""
    if find(events, "again"):
        return Report("stayed", (story._replace(heading=message("story.again"), icon="again"),))
    if find(events, "moved", "sign", "stayed"):
        return Report("stayed", (story._replace(heading=message("story.stay"), icon="stop"),))
    return Report("stayed", ())


def _obeying(sign: str, events: Sequence[Event]) -> tuple[Symbol, Message, Speech]:
    """What a sign tells its car to do."""
    if sign in DETOURS:
        return "back", message("story.then-back", count=DETOURS[sign]), (message(f"say.detour-{DETOURS[sign]}"),)
    if sign == "guido":
        return "leave", message("story.beside-sign"), (message("say.beside"),)
    if find(events, "again"):
        return "again", message("story.roll-again"), ()
    if sign in LIMITS and not find(events, "stayed"):
        return "stop", message("story.too-fast"), (message("say.too-fast"),)
    return "stop", message("story.stop-here"), ()


def _sound_of(sign: str, events: Sequence[Event]) -> Sound:
    if find(events, "again"):
        return "again"
    return "bump" if sign in (*DETOURS, "guido") else "no-move"


def _onto_sign(heading: Message, colour: str, card: int) -> Story:
    story = Story(heading, colour, icon="undo", other=colour, caption=message("story.put-it-back"))
    return story._replace(lit=(Pawn(colour, card),), centre=symbols.sign("guido"))
