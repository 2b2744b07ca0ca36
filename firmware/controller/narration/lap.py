"""The narrator for Cars Trouble, and for classic Trouble with its editions."""

from collections.abc import Iterator, Sequence
from itertools import takewhile, zip_longest

from engine.board import Board
from engine.events import Event, Kind, Move, find, has_a_winner, legs, moves
from engine.layouts import WAITING
from firmware import symbols
from firmware.controller.context import Context
from firmware.controller.narration.landing import car_name, say_landing, say_which_car
from firmware.controller.narration.narrator import (
    Narrator,
    Report,
    ReportKind,
    ReportPicture,
    say_roll,
    tick_sounds,
)
from firmware.controller.question import Dialog, Speaking
from firmware.match.history import RED_ONE
from firmware.match.numbers import Movers, number_at
from firmware.match.offers import Option, options
from firmware.message import Message, message
from firmware.scene.scene import Choice, Speech
from firmware.scene.sounds import Sound
from firmware.scene.views import Consequence, Entrant, Instruction, LastMove, PawnMove, Wave
from firmware.symbols import Icon, Symbol

_ICONS: dict[Kind, Icon] = {"lane": "lane", "warped": "warp", "doubled": "double"}


class LapNarrator(Narrator):
    def report_pop(self, since: int) -> Report:
        return self._report(since, picked=False)

    def report_pick(self, since: int) -> Report:
        return self._report(since, picked=True)

    def last_move(self) -> LastMove:
        colour, face = self.last_pop()
        since = self.match.last_pop()
        events = self.events_to_tell(since)
        if not face.isdigit():
            out = tuple(symbols.seat(event.colour) for event in events if event.kind == "entered")
            return LastMove(colour, face, message("story.flag.cars-out" if out else "story.flag.none-out"), out)
        move = find(events, "moved", "lane", "entered")
        if move is None:
            return LastMove(colour, face, message("story.no-move"))
        return LastMove(colour, face, message(f"colour.{colour}"), _extras(events))

    def choose(self, context: Context, tells_move: bool) -> Dialog[str]:
        position = self.match.position
        speech = say_roll(position.turn, position.face)
        if "stay" not in position.options:
            speech += (message("say.pick"),)
        choices = tuple(self._option(option, option.action == context.offers.hint) for option in context.offers.options)
        question = self.move_question("choose", choices, speech)
        action: str = yield question._replace(wait=context.pace.look_after_die, speaking=Speaking.USUAL)
        return action

    def other_cars(self, taken: str) -> tuple[Choice, ...]:
        if taken not in self.match.position.options:
            return ()
        return tuple(self._option(option, hinted=False) for option in options(self.match) if option.action != taken)

    def _report(self, since: int, picked: bool) -> Report:
        match = self.match
        colour, face = self.last_pop()
        events, movers = self.events_to_tell(since), self.numbers.movers_in(since)
        own_pick = match.steps[since].events[0] if picked else None
        if face.isdigit():
            report = self._report_number(colour, face, events, movers, picked)
        else:
            none_out = not find(match.events_since(match.last_pop()), "entered")
            report = _report_flag(self.board, colour, face, events, movers, own_pick, none_out)
        to_move = moves(event for event in events if event != own_pick)
        last_chooser = match.before(len(match.steps) - 1).turn
        return report._replace(
            speech=report.speech if picked else say_roll(colour, face) + report.speech,
            pawns_to_move=len(to_move),
            pops_again=bool(find(events, "again")),
            for_robot=bool(to_move and match.robot_level(last_chooser)),
            moves=legs(events),
            kind=ReportKind.PICKED_MOVE if picked else ReportKind.MOVE,
        )

    def _report_number(self, colour: str, face: str, events: Sequence[Event], movers: Movers, picked: bool) -> Report:
        move = find(events, "moved", "lane", "entered")
        if move is None:
            stuck = Instruction(colour, face, "stop", caption=message("story.no-move"))
            return Report("no-move", (stuck,), speech=(message("say.no-move"),), sounds=("no-move",))
        report = Report("enter" if move.kind == "entered" else "move", ())
        stood, number = self._places_before(move, events), movers.get(move)
        order, drive = pawn_move(self.board, face, events, stood, number), legs(events)[0]
        if not picked and move.kind == "entered":
            spoken = message(f"say.bring-{number}" if number else "say.move-new")
            report = report._replace(pictures=(order,), speech=(spoken,), sounds=("out",))
        elif not picked:
            speech = (self._say_landing(order), *say_which_car(self.board, drive, stood, number))
            sounds = tick_sounds(min(int(face), drive.end - drive.start))
            report = report._replace(pictures=(order,), speech=speech, sounds=sounds)
        if move.detail == "hop":  # the landing includes the hop, so it is only explained
            report = report._replace(
                name="hop", speech=(*report.speech, message("say.hop")), sounds=(*report.sounds, "hop")
            )
        if move.kind == "lane" and not has_a_winner(events):  # the winner's own picture must not wait for this one
            into_lane = Consequence(colour, (_car(movers.get(move)), "lane"), message("story.lane"), "lane")
            report = _add_consequence(report, "lane", into_lane, "lane", message("say.lane"))
        if move.detail == "warp":
            leap = legs(events)[1]
            across = PawnMove(leap, "warp", number, _victim_at(self.board, events, leap), others=order.others)
            report = _add_consequence(report, "warp", across, "hop", message("say.warp"))
        for bump in (event for event in events if event.kind == "bumped"):
            report = _add_consequence(report, "bump", _sent_back(bump, movers), "bump", *_say_sent_back(bump, movers))
        if find(events, "doubled"):
            once_more = Consequence(colour, ("double", "pop"), message("story.double"))
            report = _add_consequence(report, "double", once_more, "again", message("say.double"))
        if (finish := find(events, "finished")) and finish.colour == colour:
            report = self._add_finish(report, finish)
        # A picked car may have been moved already. If there is nothing else to show, this is where it belongs.
        belongs = PawnMove(drive._replace(start=drive.end), "yes", number, others=order.others)
        return report if report.pictures else report._replace(pictures=(belongs,))

    def _add_finish(self, report: Report, finish: Event) -> Report:
        colour = finish.colour
        if finish.detail == "1":
            return _add_consequence(report, "finish", self.winner(colour), "win", message("say.wins", colour=colour))
        placed = Consequence(colour, ("cup",), message(f"story.finished.{finish.detail}"))
        return _add_consequence(report, "finish", placed, "cheer", message("say.finished", colour=colour))

    def _option(self, option: Option, hinted: bool) -> Choice:
        colour, face = self.match.position.turn, self.match.position.face
        move = option.events[0]
        events, hint = _first_move_events(option.events), (message("say.hint"),) if hinted else ()
        if move.start is None:
            stay = Instruction(colour, face, "garage", asking=True, hinted=hinted)
            return Choice(option.action, stay, (message("say.ask-stay"), *hint))
        mine, number = self.pieces.places(colour), number_at(self.numbers.cars, colour, move.start)
        view = pawn_move(self.board, face, events, mine, number)._replace(asking=True, hinted=hinted)
        if "stay" in self.match.position.options:
            popper, _ = self.last_pop()
            view = view if popper == colour else view._replace(reason="out")
            speech: Speech = (message("say.ask-out"),)
        elif move.start == WAITING:
            speech = (
                message(f"say.option-{car_name(self.board, WAITING, mine, number)}"),
                self._say_landing(view),
            )
        else:
            landing = self._say_landing(view)
            speech = (landing, *say_which_car(self.board, view.move, mine, number, asking=True))
        return Choice(option.action, view, (*speech, *say_what_it_would_do(events), *hint), moves=legs(events))

    def _say_landing(self, view: PawnMove) -> Message:
        """The victim names the landing, unless another pawn of its colour could be taken for it."""
        (colour, start, end), victim, index = view.move, view.victim, self.board.track_index
        nearby = {index(colour, place) for place in range(start + 1, end + 3)} - {index(colour, end)}
        others = (pawn for pawn in self.pieces.pawns if pawn.colour == victim and 0 <= pawn.place < self.board.lap)
        is_in_doubt = any(index(*pawn) in nearby for pawn in others)
        return say_landing(self.board, view.move, None if is_in_doubt else victim)

    def _places_before(self, move: Event, events: Sequence[Event]) -> list[int]:
        """Where the mover's cars stood before a move that has been played."""
        [(colour, start, end)] = moves([move])
        places = [start if car == end else car for car in self.pieces.places(colour)]
        return [*places, end] if _bumps_own_car(events) else places


def _car(number: int | None) -> Symbol:
    return symbols.car(number) if number else "car"


def _first_move_events(events: Sequence[Event]) -> list[Event]:
    """The first move and what comes of it, without the cars that a flag goes on to bring out."""
    return [events[0], *takewhile(lambda event: event.kind != "entered", events[1:])]


def pawn_move(board: Board, face: str, events: Sequence[Event], mine: Sequence[int], number: int | None) -> PawnMove:
    """For the events of one move, as far as it is counted. A Warp then takes it further."""
    drive = legs(events)[0]
    victim = _victim_at(board, events, drive)
    extras = list(_extras(events))
    if victim:  # it is shown at the landing
        extras.remove(symbols.seat(victim))
        if sum(event.kind == "bumped" for event in events) == 1:
            extras.remove("garage")
    others = () if number else tuple(place for place in mine if place not in (drive.start, WAITING))
    return PawnMove(drive, symbols.face(face), number, victim, tuple(extras), others)


def _victim_at(board: Board, events: Sequence[Event], leg: Move) -> str | None:
    """Whose pawn is bumped where that part of the move ends."""
    landing = board.track_index(leg.colour, leg.end)
    bumps = moves(event for event in events if event.kind == "bumped")
    return next((colour for colour, stood, _ in bumps if board.track_index(colour, stood) == landing), None)


def _extras(events: Sequence[Event]) -> tuple[Symbol, ...]:
    extras: list[Symbol] = []
    if any(event.detail == "hop" for event in events):
        extras.append("hop")
    extras += [icon for kind, icon in _ICONS.items() if find(events, kind)]
    if victims := [symbols.seat(event.colour) for event in events if event.kind == "bumped"]:
        extras += [*victims, "garage"]
    return tuple(extras)


def say_what_it_would_do(events: Sequence[Event]) -> Speech:
    """The most notable thing that a move would do. A Warp is always told, since it can lose ground."""
    warp = (message("say.would-warp"),) if find(events, "warped") else ()
    if _bumps_own_car(events):
        return (message("say.would-bump-own"),)
    if find(events, "bumped"):
        return (*warp, message("say.would-bump"))
    if find(events, "lane"):
        return (message("say.would-lane"),)
    if find(events, "doubled"):
        return (message("say.would-double"),)
    return (message("say.would-hop"),) if events[0].detail == "hop" else warp


def _bumps_own_car(events: Sequence[Event]) -> bool:
    return any(event.is_own_bump for event in events)


def _sent_back(bump: Event, movers: Movers) -> Consequence:
    number = movers.get(bump)
    if bump.is_own_bump:
        return Consequence(bump.colour, ("bump", _car(number), "garage"), message("story.bumped-own"), "bump")
    car: Symbol = symbols.car(number) if number else "move"
    return Consequence(bump.colour, (car, "garage"), message("story.bumped"), "bump")


def _say_sent_back(bump: Event, movers: Movers) -> Speech:
    if not bump.is_own_bump:
        return (message("say.back", colour=bump.colour),)
    number = movers.get(bump)
    return message("say.back-own"), *([message(f"say.car-{number}")] if number else [])


def _add_consequence(report: Report, name: str, picture: ReportPicture, sound: Sound, *spoken: Message) -> Report:
    """The report with one more consequence, which gives it its name."""
    return report._replace(
        name=name,
        pictures=(*report.pictures, picture),
        speech=(*report.speech, *spoken),
        sounds=(*report.sounds, sound),
    )


def _report_flag(
    board: Board,
    colour: str,
    face: str,
    events: Sequence[Event],
    movers: Movers,
    own_pick: Event | None,
    none_out: bool,
) -> Report:
    """Also reports a red 1, which brings cars out in the same way."""
    name = "red-one" if face == RED_ONE else "flag"
    entries = [(move, bump) for move, bump in _entries(events) if move != own_pick]
    pictures: list[ReportPicture] = []
    if [move.colour for move, _ in entries] == [colour]:
        [(move, bump)] = entries
        pictures.append(pawn_move(board, face, [move, bump] if bump else [move], (), movers.get(move)))
    elif entries:
        entrants = (Entrant(move.colour, movers.get(move), bump.colour if bump else None) for move, bump in entries)
        pictures.append(Wave(colour, face, tuple(entrants)))
    elif none_out and not own_pick:
        nobody = Instruction(
            colour, face, "stop" if face == RED_ONE else "again", caption=message("story.flag.none-out")
        )
        return Report(name, (nobody,), speech=(message("say.nobody-out"),))
    speech: list[Message] = []
    for event in events:
        if event.kind == "bumped":
            if not (pictures and isinstance(pictures[0], Wave) and len(entries) > 1):  # or the next turn would wait
                pictures.append(_sent_back(event, movers))
            speech.append(message("say.back", colour=event.colour))
        elif event.kind == "entered" and event != own_pick:
            speech.append(message("say.out", colour=event.colour))
            if number := movers.get(event):
                speech.append(message(f"say.car-{number}"))
    start: Sound = "out" if face == RED_ONE or own_pick else "flag"
    if find(events, "bumped"):
        return Report(f"{name}-bump", tuple(pictures), speech=tuple(speech), sounds=(start, "bump"))
    return Report(name, tuple(pictures), speech=tuple(speech), sounds=(start,) if entries else ())


def _entries(events: Sequence[Event]) -> Iterator[tuple[Event, Event | None]]:
    """Each car that comes out, and the bump that follows if there is one."""
    for event, following in zip_longest(events, events[1:]):
        if event.kind == "entered":
            yield event, following if following and following.kind == "bumped" else None
