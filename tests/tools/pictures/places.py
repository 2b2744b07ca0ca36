"""Where on the panel each message of the catalogue can stand, so that all can be drawn without playing up to them."""

from collections.abc import Callable
from fnmatch import fnmatch
from functools import cache, partial
from itertools import product
from string import Formatter
from typing import NamedTuple

from babel.messages.pofile import read_po

from engine.catalogue import new_game
from engine.deck import SIGNS
from engine.events import Move
from engine.rules import COLOURS, LEVELS, OTHER_COLOURS
from firmware.controller.equipment import SdCardJob
from firmware.match.preferences import IN_MENU
from firmware.match.standing import Rank
from firmware.message import ENGLISH, message
from firmware.scene import views
from firmware.scene.game_state import GameState
from firmware.scene.moment import Moment
from firmware.scene.scene import Choice, Scene
from firmware.screens import font, marks, presenter, splash
from firmware.screens.pages import notice_pages
from firmware.wording import FOLDER, text

_GAME = new_game("trouble", COLOURS, {})
_PIECES = _GAME.pieces(_GAME.start)
_GAME_STATE = GameState(1, _GAME.name, _GAME.board, _PIECES, (), (), None, None, (), (), None, True)
_EVERY_COLOUR = (*COLOURS, *OTHER_COLOURS)
_RANK = Rank("red", 1, 4, 0.5)
_ANY = message("face.1")  # stands in the places that are not being tried


class Place(NamedTuple):
    name: str
    view: type | None  # the kind of view that has the place
    picture: Callable  # draws one message there
    keys: str  # patterns, parted by spaces. One that begins with `!` leaves keys out


def showing(view, colours=()):
    return partial(presenter.draw, scene=Scene("", (Choice(None, view),), game_state=_GAME_STATE, colours=colours))


def _place(name, view_of, keys):
    return Place(name, type(view_of(_ANY)), lambda said: showing(view_of(said)), keys)


def _colour(said):
    return dict(said.arguments).get("colour") or said.key.removeprefix("colour.")


def _called(colour, view):
    """With the first seat called so."""
    return showing(view, (("red", colour),))


def _at_every_corner(said):
    return showing(views.Seating(_ANY, COLOURS), tuple((seat, _colour(said)) for seat in COLOURS))


def _map(heading=_ANY, caption=_ANY, asking=False):
    return views.WholeMap(heading, "board", caption, asking=asking)


def _stretch(title=_ANY, label=_ANY):
    return views.Stretch(title, label, COLOURS[:2], 16, 16, ())


def _board_check(title):
    return views.BoardCheck(title, COLOURS, 16, ("1",) * 6, ((14, "double"), (15, "warp")))


def _on_the_board(said):
    colour = _colour(said)
    return _called("red" if colour in COLOURS else colour, _board_check(_ANY))


def _warned(said):
    return lambda canvas: marks.draw_warning(canvas, text(said), spelled=True)


_COLOURS = " ".join(f"colour.{colour}" for colour in _EVERY_COLOUR)
_RULES = "rule.* !rule.*.* !rule.die !rule.side !rule.warp !rule.double"
_PARTS = "check.buttons check.buzzer check.lamps check.panel check.speaker"
_ADVICE = (
    "check.buttons.dead check.buttons.swapped check.buzzer.active check.buzzer.dead check.buzzer.passive "
    "check.inverted check.lamps.dead check.panel.driver check.panel.rotation check.put-in check.take-out "
    "check.speaker.* !check.speaker.heard"
)
_SD_CARD_JOBS = " ".join(f"sd-card.{job.value}" for job in SdCardJob)
_VERSION = "2030-12-30-abcdef0"
_PREFERENCE_TITLES = " ".join(f"menu.{name}" for name in IN_MENU)


def _preference_labels(with_row):
    values = ((name, value) for name, declared in IN_MENU.items() for value in declared.values)
    return " ".join(dict.fromkeys(value.label_for(name).key for name, value in values if bool(value.row) == with_row))


PLACES = (
    _place(
        "Title",
        lambda said: views.Item(said, "yes", _ANY),
        f"{_PARTS} check.*.heard check.lamps.pop check.panel.edges check.panel.upright drop.title "
        "fix.car.whose fix.done fix.more fix.sign.is fix.slip fix.sign.which fix.title "
        "fix.tokens.whose fix.turn.whose grown-up.sum menu.*.sure menu.check "
        f"menu.gate menu.language menu.new-game menu.pair menu.title menu.winners {_PREFERENCE_TITLES} "
        "resume.title set-up.game set-up.house-rules set-up.pawns set-up.players set-up.spaces set-up.starter "
        "menu.group.* set-up.check set-up.grown-up set-up.level set-up.more set-up.ready set-up.title "
        "track.card-is track.title",
    ),
    _place("Title of a rule", lambda said: views.Item(said, "yes", _ANY), _RULES),
    _place("Title over a stretch", lambda said: _stretch(title=said), "rule.double rule.side rule.warp"),
    _place("Count under a stretch", lambda said: _stretch(label=said), "rule.side.count rule.space.*"),
    _place(
        "Title beside a shape",
        lambda said: views.Item(said, "yes", _ANY, colour="red"),
        "check.lamps.now check.lamps.seat drop.sure fix.car.where fix.tokens.how-many set-up.colour set-up.seat",
    ),
    _place("Title over the players", lambda said: views.LineUp(said, ("red",), ("person",)), "set-up.players"),
    _place("Title over the colours", lambda said: views.Seating(said, COLOURS), "rule.seats"),
    _place("Title over the board", _board_check, "set-up.check"),
    _place("Title over the faces", lambda said: views.Faces(said, ("1",)), "rule.die"),
    _place(
        "Title over cards",
        lambda said: views.SignCards(said, 38, SIGNS[:4]),
        "track.as-before track.lay-these track.title",
    ),
    _place("Title of a tally", lambda said: views.Tally(said, "red", ()), "winners.every-pop winners.won"),
    _place(
        "Choice",
        lambda said: views.Item(_ANY, "yes", said),
        f"{_PARTS} {_preference_labels(with_row=False)} "
        "answer.* check.buzzer.endless check.buzzer.rasp check.not-fitted check.passed grown-up.answer "
        "check.yes drop.yes fix.cancel fix.car fix.car.further-* fix.car.in-lane fix.car.waiting fix.sign fix.track "
        "fix.tokens fix.turn game.* language.name menu.* !menu.*.sure !menu.*.note !menu.gate !menu.group.* "
        "!menu.title pair.wait "
        "set-up.check.differs set-up.go set-up.head-starts set-up.house-rules set-up.house-rules.* "
        "set-up.other-colours set-up.pawns.* set-up.players.* set-up.seat.* "
        "!set-up.seat.robot set-up.turns.* short-sign.* track.all-laid track.done track.show-cards "
        "track.title winners.none",
    ),
    _place(
        "Choice over a note",
        lambda said: views.Item(_ANY, "yes", said, _ANY),
        f"{_COLOURS} check.buttons.press menu.just-pop track.enter track.keep track.learn track.own track.printed "
        "track.show",
    ),
    _place(
        "Question in a list, over its answer",
        lambda said: views.Item(_ANY, "yes", said, _ANY),
        "rule.* !rule.*.* set-up.go set-up.pawns set-up.spaces set-up.starter",
    ),
    _place(
        "Answer under its question",
        lambda said: views.Item(_ANY, "yes", _ANY, said),
        "rule.*.* !rule.*.note set-up.pawns.* set-up.spaces.*",
    ),
    _place(
        "Way to fill the seats",
        lambda said: views.Item(_ANY, "yes", said, row=("dot",)),
        "set-up.players.* set-up.more",
    ),
    _place(
        "Choice over pictures",
        lambda said: views.Item(_ANY, "yes", said, row=("dot",)),
        f"{_preference_labels(with_row=True)} fix.tokens.? rule.*.* !rule.*.note !rule.side.* !rule.space.* "
        "menu.new-game.same "
        "menu.group.* resume.play-on set-up.seat.robot set-up.spaces.* short-sign.* story.board.next story.place.*",
    ),
    _place(
        "Note",
        lambda said: views.Item(_ANY, "yes", _ANY, said),
        "check.buttons.or-pop menu.*.note track.*.note",
    ),
    _place(
        "Heading of a notice",
        lambda said: views.Notice(said, _ANY),
        f"{_PARTS} fix.refused menu.forget no-page.title save.title set-up.too-few settings.title track.cannot-deal "
        "grown-up.wrong track.hint wiring.title",
    ),
    _place(
        "Notice",
        lambda said: views.Notice(_ANY, said),
        f"{_ADVICE} fix.refused.why forget.* no-page.* !no-page.title refusal.* save.* !save.title set-up.too-few.why "
        "grown-up.wrong.why settings.why track.cannot-deal.why track.hint.* wiring.why",
    ),
    _place("Heading beside the map", lambda said: _map(heading=said), "story.board"),
    _place("Caption beside the map", lambda said: _map(caption=said), "story.board.*"),
    Place("What POP does at the map", views.WholeMap, lambda said: showing(_map()), "onward.more"),
    _place("Question beside the map", lambda said: _map(heading=said, asking=True), "map.title"),
    _place("Answer beside the map", lambda said: _map(caption=said, asking=True), "map.like-yours"),
    _place(
        "Caption of a move",
        lambda said: views.Instruction("red", "1", "out", caption=said),
        f"{_COLOURS} story.flag.none-out story.no-move",
    ),
    _place(
        "Caption beside a pawn, if there is room",
        lambda said: views.PawnMove(Move("red", -1, 0), caption=said),
        "answer.go-back fix.car.here fix.car.spaces-* fix.car.which fix.done fix.in-the-way short-sign.* story.check "
        "story.done story.fixed story.has-moved story.head-start story.line-up story.not-moved story.then-back "
        "story.truth.* story.undo",
    ),
    Place(
        "Whose choice",
        views.Instruction,
        lambda said: _called(_colour(said), views.Instruction("red", "1", "out", asking=True)),
        "panel.asking",
    ),
    Place(
        "What comes of a move, beside a colour",
        views.Consequence,
        lambda said: _called(max(_EVERY_COLOUR, key=_width), views.Consequence("red", ("cup",), said)),
        "story.beside-sign story.bumped story.finished.* story.lane story.put-it-back "
        "story.roll-again story.stop-here story.take-token story.then-back story.too-fast story.double "
        "story.slow-enough story.to-check story.bumped-own story.done.last-move story.undo "
        "fix.tokens.? story.cars-* story.left.cars-off story.next-for-other story.no-move story.token-back "
        "story.head-start story.undone.dropped",
    ),
    _place(
        "Sentence under pictures",
        lambda said: views.Consequence(None, ("pop",), said),
        "story.fixed story.go-to-start story.just-pop story.press-pop story.then-pop story.same-twice story.undo "
        "short-sign.* story.track.ready story.undone.* track.learn",
    ),
    _place("Whose turn", lambda said: views.WhoseTurn("red", said, False), "colour.*"),
    _place(
        "Last move",
        lambda said: views.WhoseTurn("red", None, False, views.LastMove("red", "1", said, ("cup",) * 3)),
        "colour.* short-sign.* story.flag.* story.no-move story.place.* story.wins",
    ),
    _place(
        "On the podium", lambda said: views.Podium(COLOURS, "A", "car", said), "podium.* !podium.wins !podium.award.*"
    ),
    Place(
        "Winner without a name", views.Podium, lambda said: showing(views.Podium(COLOURS, said, "car", _ANY)), _COLOURS
    ),
    Place(
        "Winner",
        views.Podium,
        lambda said: showing(views.Podium(COLOURS, dict(said.arguments)["name"], "car", _ANY)),
        "podium.wins",
    ),
    _place("Winner at the winning move", lambda said: views.Winner("red", said), _COLOURS),
    _place("Name on a prize", lambda said: views.Prize("red", said, "home", "cup"), _COLOURS),
    Place(
        "Award",
        views.Prize,
        lambda said: showing(views.Prize("red", "A", said.key.removeprefix("podium.award."), "cup")),
        "podium.award.*",
    ),
    _place("Title at bedtime", lambda said: views.Item(said, "yes", _ANY), "bedtime.over bedtime.where menu.who-is-*"),
    _place("Choice at bedtime", lambda said: views.Item(_ANY, "yes", said), "bedtime.find-winner bedtime.none-moved"),
    _place(
        "Choice over pictures at bedtime",
        lambda said: views.Item(_ANY, "yes", said, row=("dot",)),
        "bedtime.ask-grown-up menu.last-rounds*",
    ),
    _place("Sentence under moons", lambda said: views.Consequence(None, ("moon",), said), "menu.last-rounds*"),
    _place("Place in the standing", lambda said: views.Placed(int(said.key[-1]), _RANK, "car"), "story.standing.*"),
    Place(
        "Colour in the standing",
        views.Placed,
        lambda said: _called(_colour(said), views.Placed(1, _RANK, "car")),
        _COLOURS,
    ),
    _place("Title of a head start", lambda said: views.Item(said, "yes", _ANY), "head-start.offer"),
    _place("Size of a head start", lambda said: views.Item(_ANY, "yes", said, row=("dot",)), "head-start.size.*"),
    _place("Title of a join", lambda said: views.Item(said, "yes", _ANY), "join.who swap.which"),
    _place("Title beside a latecomer", lambda said: views.Item(said, "yes", _ANY, colour="red"), "join.where"),
    _place("Where to join", lambda said: views.Item(_ANY, "yes", said, row=("dot",)), "join.at-start join.near-last"),
    _place("Who has a seat", lambda said: views.Item(_ANY, "yes", _ANY, said), "set-up.seat.*"),
    Place(
        "Change of seats",
        views.Consequence,
        lambda said: _called(max(_EVERY_COLOUR, key=_width), views.Consequence("red", ("robot",), said)),
        "set-up.seat.* !set-up.seat.nobody story.all-cars story.joins",
    ),
    Place("Colour at a corner", views.Seating, _at_every_corner, _COLOURS),
    Place("Colour on the board", views.BoardCheck, _on_the_board, _COLOURS),
    _place("How to step on", lambda _: views.Item(_ANY, "yes", _ANY), "panel.hold"),
    _place("Count in a tally", lambda _: views.Tally(_ANY, None, (("1", 98_000),) * 7), "panel.thousands"),
    _place("Test card", lambda _: views.PanelCheck("ssd1306"), "check.panel.top"),
    _place("Trying the panel's chips", lambda _: views.PanelCheck(None), "check.panel.whole"),
    _place(
        "Hotspot",
        lambda _: views.Invitation("W" * 10, "VICTORY-LANE-WWWW", ("#",), joins_hotspot=True),
        "pair.password pair.then-pop",
    ),
    _place("Title about the SD card", lambda said: views.Item(said, "yes", _ANY), "sd-card.title sd-card.*.sure"),
    _place("Job on the SD card", lambda said: views.Item(_ANY, "yes", said), f"sd-card.title {_SD_CARD_JOBS}"),
    _place(
        "Choice over a version or a file",
        lambda said: views.Item(_ANY, "yes", said, _VERSION),
        "check.yes sd-card.restore sd-card.update sd-card.version",
    ),
    _place("Heading of the image's notices", lambda said: views.Notice(said, _ANY), "sd-card.title wifi.title"),
    _place(
        "Notice of the image",
        lambda said: views.Notice(_ANY, said),
        "wifi.* sd-card.* !*.title !*.sure !*.version " + " ".join(f"!{job}" for job in _SD_CARD_JOBS.split()),
    ),
    _place("Pairing", lambda _: views.Invitation("000000", "localhost:8080", ("#",)), "pair.box-only pair.code"),
    Place("Warning", None, _warned, "warning.* button.*"),
    Place("Starting", None, lambda _: splash.hello, "product"),
    Place("Powering off", None, lambda _: splash.goodbye, "panel.bye panel.unplug"),
)

# The keys that have no place of their own. Signs and levels reach the panel inside other messages.
ELSEWHERE = (
    "adjective.* card.* face.* language language.elisions language.in-english level.* list list.* ordinal.* page.* "
    "picture.* print.* rule.*.note say.* sign.* terminal.* ui.* voice.*"
)

_ENGLISH_DETAIL = ("line 12: no such setting",)
_REASONS = (message("refusal.space-shared", colour="yellow", rival="green"),)
_VALUES = {  # with the widest of each
    "colour": _EVERY_COLOUR,
    "rival": ("green",),
    "level": LEVELS,
    "button": ("pop", "next", "undo"),
    "sign": SIGNS,
    "count": (1, 2, 4),
    "number": (40,),
    "step": (4,),
    "name": tuple(message(f"colour.{colour}") for colour in _EVERY_COLOUR),
    "refusal": _REASONS,
    "fix": (message("check.take-out", part="buzzer"),),
    "problem": (message("no-page.keeps-stopping"),),
    "driver": ("ssd1306",),
    "part": ("buzzer",),
    "network": ("Our house",),
    "version": (_VERSION,),
    "file": ("victory-lane-backup-1.zip",),
} | dict.fromkeys(("cause", "detail", "mistake"), _ENGLISH_DETAIL)
_VALUES_OF_ONE_KEY = {
    "fix.car.spaces-*": {"count": (1, 2, 60)},
    "rule.cars.minutes": {"count": (1, 2, 100)},
    "rule.cars.tens-of-seconds": {"count": (1, 14)},
    "rule.s*.count": {"count": (1, 2, 16)},
    "track.*.note": {"count": (1, 2, 40)},
    "panel.thousands": {"number": (98,)},
    "story.place.*": {"count": (1, 2, 21)},
    "story.same-twice": {"name": tuple(message(f"short-sign.{sign}") for sign in SIGNS)},
}


def _width(colour):
    return font.width(text(message(f"colour.{colour}")), font.SMALL)


@cache
def arguments_by_key():
    """Every key of the English catalogue, with the names of its arguments."""
    with (FOLDER / ENGLISH / "messages.po").open("rb") as file:
        entries = [entry for entry in read_po(file) if entry.id]
    found = {}
    for entry in entries:
        key, forms = (entry.id[0], [*entry.string, "{count}"]) if entry.pluralizable else (entry.id, [entry.string])
        found[key] = sorted({name for _, name, _, _ in Formatter().parse(" ".join(forms)) if name})
    return found


@cache
def keys_of(patterns):
    wanted = [pattern for pattern in patterns.split() if not pattern.startswith("!")]
    unwanted = [pattern[1:] for pattern in patterns.split() if pattern.startswith("!")]
    matches = {pattern: [key for key in arguments_by_key() if fnmatch(key, pattern)] for pattern in wanted + unwanted}
    assert all(matches.values()), f"no key is like {[pattern for pattern in matches if not matches[pattern]]}"
    left_out = {key for pattern in unwanted for key in matches[pattern]}
    return list(dict.fromkeys(key for pattern in wanted for key in matches[pattern] if key not in left_out))


def filled_in(key):
    """The message with each colour, plural and largest number that it can hold."""
    values = _VALUES.copy()
    for pattern, own in _VALUES_OF_ONE_KEY.items():
        values |= own if fnmatch(key, pattern) else {}
    names = arguments_by_key()[key]
    for chosen in product(*(values.get(name, (40,)) for name in names)):
        yield message(key, **dict(zip(names, chosen, strict=True)))


def samples():
    """Each message in each of its places: the place, the message, its picture, and a moment for each page of that."""
    for place in PLACES:
        for key in keys_of(place.keys):
            for said in filled_in(key):
                pages = len(notice_pages(views.Notice(_ANY, said))) if place.name.startswith("Notice") else 1
                moments = [Moment(page=page, choices=2, hold=0) for page in range(pages)]
                yield place, said, place.picture(said), moments
