"""The games of the lap board at the table."""

from collections.abc import Iterable, Sequence

from engine.board import Pawn
from engine.drivers import rank
from engine.events import Event, Move, find, moves
from engine.layouts import WAITING
from firmware.message import Message, message
from firmware.scene.scene import Choice, Sounds, Speech
from firmware.scene.symbols import Icon
from firmware.scene.views import Asking, Story
from firmware.table.games.narrator import Narrator, Report, calling, counting, place_name
from firmware.table.question import Context, Dialog

_ORDER = {1: ("only",), 2: ("front", "back"), 3: ("front", "middle", "back"), 4: ("front", "second", "third", "back")}
_MOST_LINES = 3


class LapNarrator(Narrator):
    def report_pop(self, since: int) -> Report:
        match = self.match
        colour, face = self.last_pop()
        events, before_last = self.events_to_tell(since), match.before(len(match.steps) - 1)
        if face.isdigit():
            report, before = self._number(colour, face, events), before_last
        else:
            report, before = _flag(colour, face, events), match.before(since)
        moved = moves(events)
        return report._replace(
            stories=(report.stories[0]._replace(moves=moved),),
            before=before,
            speech=calling(colour, face) + report.speech,
            pawns_to_move=len(moved),
            pops_again=bool(find(events, "again")),
            for_robot=bool(moved) and before_last.turn in match.drivers,
        )

    def choose(self, context: Context, tells_move: bool) -> Dialog[str]:
        position = self.match.position
        speech = calling(position.turn, position.face)
        if "stay" not in position.options:
            speech += (message("say.pick"),)
        choices = tuple(self._option(action, message("story.pick")) for action in rank(self.match.game, position))
        action: str = yield self.choosing("choose", choices, speech)._replace(wait=context.pace.look)
        return action

    def other_cars(self, taken: str) -> tuple[Choice, ...]:
        if taken not in self.match.position.options:
            return ()
        others = [action for action in rank(self.match.game, self.match.position) if action != taken]
        return tuple(self._option(action, message("story.this-car")) for action in others)

    def put_back_stories(self, back: tuple[Move, ...]) -> tuple[Story, ...]:
        story = Story(message("story.undo"), moves=back)
        if len(back) == 1:
            [(colour, _, end)] = back
            icon: Icon = "garage" if end == WAITING else "undo"
            return (story._replace(colour=colour, icon=icon, other=colour, caption=message("story.put-it-back")),)
        to_board = tuple(move.colour for move in back if move.end != WAITING)
        to_garage = tuple(move.colour for move in back if move.end == WAITING)
        groups: tuple[tuple[Icon, tuple[str, ...]], ...] = (("undo", to_board), ("garage", to_garage))
        return (story._replace(groups=groups, caption=message("story.put-them-back")),)

    def whereabouts(self, colour: str) -> Story:
        mine = self.pieces.places(colour)
        track = self._on_track(colour, mine)
        waiting = mine.count(WAITING)
        in_lane = len(mine) - waiting - len(track)
        lines = []
        if waiting:
            lines.append(message("story.cars-waiting", count=waiting))
        if in_lane:
            lines.append(message("story.cars-in-lane", count=in_lane))
        if len(lines) + len(track) > _MOST_LINES:
            first, second, *track = track
            lines.append(message("story.two-places", first=first, second=second))
        lines += [place_name(self.board, colour, car) for car in track]
        lit = tuple(Pawn(colour, car) for car in mine)
        return Story(message(f"colour.{colour}"), colour, lines=tuple(lines), lit=lit)

    def _option(self, action: str, heading: Message) -> Choice:
        game, position = self.match.game, self.match.position
        story = Story(heading, position.turn, position.face)
        if action == "stay":
            story = story._replace(icon="garage", lines=(message("story.would.stay-in"),))
            return Choice(action, self.asking(story), (message("say.ask-stay"),))
        after, events = game.play(position, action)
        [move], bump = moves(events[:1]), find(events, "bumped")
        icon, effect, warning = _effect(events[0], bump, position.face)
        car = self._which(move.colour, self.pieces.places(move.colour), move.start)
        lines = (message(f"story.car.{car}"), effect)
        story = story._replace(icon=icon, other=bump.colour if bump else None, lines=lines, moves=(move,))
        asked = message("say.ask-out") if "stay" in position.options else message(f"say.option-{car}")
        return Choice(action, Asking(story, self.pieces, game.pieces(after)), (asked, *warning))

    def _number(self, colour: str, face: str, events: Sequence[Event]) -> Report:
        event = find(events, "moved", "lane", "entered")
        if event is None:
            story = Story(message("story.stuck"), colour, face, "stop", caption=message("story.no-move"))
            return Report("no-move", (story,), speech=(message("say.no-move"),), sounds=("no-move",))
        [(_, start, end)] = moves([event])
        stood = [start if car == end else car for car in self.pieces.places(colour)]
        car = self._which(colour, stood, start)
        spaces = 0 if start == WAITING else min(int(face), end - start)
        story = Story(message("story.go", face=face), colour, face, "move", caption=message(f"story.car.{car}"))
        report = Report("move", (story,), speech=(message(f"say.move-{car}"),), sounds=counting(spaces))
        if event.kind == "entered":
            report = _with_twist(report, "enter", message("story.out"), "out", ("out",))
        if event.detail == "hop":
            report = _with_twist(report, "hop", message("story.hop"), "hop", ("hop",), message("say.hop"))
        if event.kind == "lane":
            report = _with_twist(report, "lane", message("story.lane"), "lane", ("lane",), message("say.lane"))
        if bump := find(events, "bumped"):
            report = _with_bump(report, bump.colour)
        if (finish := find(events, "finished")) and finish.colour == colour:
            report = _with_finish(report, finish)
        return report._replace(spaces_to_count=spaces)

    def _on_track(self, colour: str, cars: Iterable[int]) -> list[int]:
        return [car for car in cars if self.board.space(colour, car).kind not in ("waiting", "lane")]

    def _which(self, colour: str, mine: Iterable[int], car: int) -> str:
        """How a child would pick a car out from the rest of its colour."""
        if car == WAITING:
            return "new"
        if self.board.space(colour, car).kind == "lane":
            return "lane"
        front_first = sorted(self._on_track(colour, mine), reverse=True)
        return _ORDER[len(front_first)][front_first.index(car)] if car in front_first else "only"


def _effect(move: Event, bump: Event | None, face: str) -> tuple[Icon, Message, Speech]:
    """The most notable thing that a move would do."""
    if bump:
        return "bump", message("story.would.bump", colour=bump.colour), (message("say.would-bump"),)
    if move.kind == "lane":
        return "lane", message("story.would.lane"), (message("say.would-lane"),)
    if move.detail == "hop":
        return "hop", message("story.hop"), (message("say.would-hop"),)
    if move.kind == "entered":
        return "out", message("story.would.enter"), ()
    return "move", message("story.would.move", face=face), ()


def _with_twist(report: Report, name: str, heading: Message, icon: Icon, sounds: Sounds, *speech: Message) -> Report:
    """A later twist takes the picture, and every twist is heard."""
    story = report.stories[0]._replace(heading=heading, icon=icon)
    return report._replace(name=name, stories=(story,), speech=report.speech + speech, sounds=report.sounds + sounds)


def _with_bump(report: Report, victim: str) -> Report:
    report = _with_twist(report, "bump", message("story.bump"), "bump", ("bump",), message("say.back", colour=victim))
    story = report.stories[0]._replace(other=victim, caption=message("story.bump.back", colour=victim))
    return report._replace(stories=(story,))


def _with_finish(report: Report, finish: Event) -> Report:
    story = report.stories[0]._replace(caption=message(f"story.finished.{finish.detail}"))
    speech = (*report.speech, message("say.finished", colour=finish.colour))
    return report._replace(name="finish", stories=(story,), speech=speech)


def _flag(colour: str, face: str, events: Sequence[Event]) -> Report:
    heading = message("story.flag")
    out = tuple(event.colour for event in events if event.kind == "entered")
    back = tuple(event.colour for event in events if event.kind == "bumped")
    if not out:
        story = Story(heading, colour, face, "again", caption=message("story.flag.none-out"))
        return Report("flag", (story,), speech=(message("say.nobody-out"),))
    speech = tuple(
        message("say.out" if event.kind == "entered" else "say.back", colour=event.colour)
        for event in events
        if event.moves_pawn
    )
    story = Story(heading, colour, groups=(("out", out), ("garage", back)), caption=message("story.flag.cars-out"))
    if back:
        return Report("flag-bump", (story,), speech=speech, sounds=("out", "bump"))
    if len(out) == 1:
        story = Story(heading, colour, face, "out", out[0], message("story.flag.one-out", colour=out[0]))
    return Report("flag", (story,), speech=speech, sounds=("out",))
