"""Set-up's questions about who plays, and who starts."""

from collections.abc import Iterable, Sequence

from engine.rules import LEVELS, LITTLE
from firmware import symbols
from firmware.controller.lists import Entry, notice, pick, with_first
from firmware.controller.names import spoken_name
from firmware.controller.question import Dialog, Question
from firmware.match import line_ups
from firmware.match.line_ups import Seated
from firmware.match.saved import Answers
from firmware.match.seats import reseat
from firmware.match.set_up import NOBODY, PERSON, Option, sitter_name, who_sits, who_starts
from firmware.message import message
from firmware.scene.scene import Choice, Scene
from firmware.scene.views import LineUp
from firmware.symbols import Icon

_TITLE = message("set-up.players")
_SEAT_ICONS: dict[str, Icon] = {PERSON: "person", LITTLE: "child", NOBODY: "no"}
_LITTLE_DRIVERS = Entry("little", "child", message("set-up.players.little"), row=("person", "child", "child"))
_TWO = Entry(2, "paints", message("set-up.players.two"), row=symbols.repeated("person", 2))
_THREE = Entry(3, "paints", message("set-up.players.three"), row=symbols.repeated("person", 3))
_ROBOTS = Entry("robots", "robot", message("set-up.players.robots"))
_EACH_SEAT = Entry("each-seat", "list", message("set-up.players.each-seat"))
_NO_TURNS = Entry(Seated(()), "no", message("set-up.turns.no"))


def who_plays(answers: Answers) -> Dialog[Answers]:
    """Nobody is seated only if the game can be played without turns."""
    while True:
        way = yield Question(Scene("players", _ways(answers), (_TITLE,)))
        if way == _NO_TURNS.value:
            return answers._replace(players=())
        seated = way if isinstance(way, Seated) else (yield from _follow(way, answers))
        if len(seated.players) >= 2:
            return reseat(answers, seated.players, dict(seated.drivers))
        yield notice("too-few", message("set-up.too-few"), message("set-up.too-few.why"))


def starter(answers: Answers) -> Dialog[Answers]:
    question, players = who_starts(answers), answers.to_game().players
    labels = {option.value: option.label for option in question.options}
    names = {colour: name for colour, name in answers.names.items() if colour in players}
    entries = [
        Entry(colour, symbols.seat(colour), labels[colour], names.get(colour), speech=(spoken_name(colour, names),))
        for colour in players
    ]
    first = yield pick(question.name, question.title, entries)
    return answers._replace(players=tuple(with_first(first, players)))


def seat_entry(option: Option) -> Entry:
    """For a person, a little driver, a robot or nobody."""
    if option.value in LEVELS:
        bolts = symbols.repeated("bolt", _bolts(option.value))
        return Entry(option.value, "robot", option.label, row=bolts)
    return Entry(option.value, _SEAT_ICONS[option.value], option.label)


def _ways(answers: Answers) -> tuple[Choice, ...]:
    """The last game's players come first. A game without pawns has nothing for a robot or a little driver to do."""
    game, before = answers.to_game(), line_ups.as_before(answers)
    four = [] if len(before.players) == 4 and not before.drivers else [Seated(game.seats)]
    ways: list[Seated | Entry]
    if game.board.pawns_each:
        ways = [before, _LITTLE_DRIVERS, _TWO, _THREE, *four, _ROBOTS, _EACH_SEAT]
    elif before.players:
        ways = [before, _NO_TURNS, _TWO, _THREE, *four]
    else:
        ways = [_NO_TURNS, _TWO, _THREE, *four]
    return tuple(line_up_choice(way, game.seats) if isinstance(way, Seated) else way.as_choice(_TITLE) for way in ways)


def _follow(way: int | str, answers: Answers) -> Dialog[Seated]:
    seats, before = answers.to_game().seats, line_ups.as_before(answers)
    if isinstance(way, int):
        passed_over = None if before.drivers else set(before.players)
        offered = sorted(line_ups.people(seats, way), key=lambda each: set(each.players) == passed_over)
        return (yield from _pick_line_up(offered, seats))
    if way == _LITTLE_DRIVERS.value:
        entries = [Entry(colour, symbols.seat(colour), message(f"colour.{colour}")) for colour in seats]
        nobody = Entry(None, _SEAT_ICONS[NOBODY], sitter_name(NOBODY))
        grown_up = yield pick("grown-up", message("set-up.grown-up"), [*entries, nobody])
        return (yield from _pick_line_up(line_ups.with_little_drivers(seats, grown_up), seats))
    if way == _ROBOTS.value:
        seated = yield from _pick_line_up(line_ups.with_robots(seats, before), seats)
        levels = (seat_entry(Option(level, sitter_name(level))) for level in with_first("normal", LEVELS))
        return seated.with_robots(seated.robots, (yield pick("robot-level", message("set-up.level"), levels)))
    return (yield from _each_seat(answers))


def _pick_line_up(offered: Iterable[Seated], seats: Sequence[str]) -> Dialog[Seated]:
    seated: Seated = yield Question(Scene("colours", tuple(line_up_choice(each, seats) for each in offered), (_TITLE,)))
    return seated


def line_up_choice(seated: Seated, seats: Sequence[str]) -> Choice:
    """The voice names each colour, and adds who drives it unless that is a person."""
    players, drivers = tuple(colour for colour in seats if colour in seated.players), dict(seated.drivers)
    kinds = (drivers.get(colour, PERSON) for colour in players)
    sitters = tuple(symbols.robot(_bolts(kind)) if kind in LEVELS else _SEAT_ICONS[kind] for kind in kinds)
    speech = []
    for colour in players:
        speech.append(message(f"colour.{colour}"))
        if colour in drivers:
            speech.append(sitter_name(drivers[colour]))
    return Choice(seated, LineUp(_TITLE, players, sitters), tuple(speech))


def _each_seat(answers: Answers) -> Dialog[Seated]:
    taken = {}
    for colour in answers.to_game().seats:
        question = who_sits(answers, colour)
        taken[colour] = yield pick(question.name, question.title, map(seat_entry, question.present_first), colour)
    players = tuple(colour for colour, who in taken.items() if who != NOBODY)
    return Seated(players, tuple((colour, who) for colour, who in taken.items() if who not in (PERSON, NOBODY)))


def _bolts(level: str) -> int:
    """How many lightning bolts a robot is drawn with. A stronger one has more."""
    return LEVELS.index(level) + 1
