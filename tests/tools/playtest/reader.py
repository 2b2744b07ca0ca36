"""What a child who cannot read, and hears nothing, can tell from the picture of a move.

It is given the panel's bitmap alone. It knows the art's pictures, at 18 pixels or more, and can count spaces.
"""

from collections import Counter
from functools import lru_cache
from math import atan2, tau
from typing import Literal, NamedTuple

from engine.deck import SIGNS
from engine.rules import COLOURS
from firmware.art.shapes import FACES
from firmware.screens.canvas import HEIGHT, WIDTH
from firmware.symbols import SPACE_PICTURES
from tests.tools.playtest.sight import WHOLE, Sight

_SMALL, _LARGE = (21, 22, 18, 20, 19, 27, 28), (40, 42, 51)  # the sizes that it looks for
_SEATS = [f"seat-{colour}" for colour in COLOURS]
_STARTS = [f"start-{colour}" for colour in COLOURS]
_PICTURES = [f"space-{name}" for name in SPACE_PICTURES]
_SIGNS = [f"sign-{sign}" for sign in SIGNS]
_LANDMARKS = [*_STARTS, *_PICTURES, "garage", "lane", "warp", "double"]
_REACH = 6  # how far a space reaches above and below the line that joins it to the next


class Spot(NamedTuple):
    """A place, by as much of the real board as was shown."""

    kind: Literal["track", "waiting", "lane"] = "track"
    start: str | None = None  # the colour of a Start
    steps: int | None = None  # past that Start, or into the lane. None if it is only somewhere near, or inside
    picture: str | None = None

    @property
    def is_named(self):
        return self.kind != "track" or self.steps is not None or self.picture is not None


class LapMove(NamedTuple):
    colour: str
    face: str | None
    asking: bool = False
    number: int | None = None
    stands: Spot | None = None  # None if no car is pointed out
    landing: Spot | None = None
    victims: frozenset[str] = frozenset()
    bearing: float | None = None  # of the car on a map of the whole board, in turns clockwise from its top left
    entrants: tuple[tuple[str, int | None], ...] = ()  # the colour and the number of each car that a flag brings out

    @property
    def spaces(self):
        """How many the die shows; none for a flag."""
        return int(self.face) if self.face and self.face.isdigit() else 0


class RaceMove(NamedTuple):
    colour: str
    face: str
    landing: str | None  # its sign
    back: int
    besides: int  # cars to put beside their sign, or back on it
    wins: bool
    asking: bool


class _Cell(NamedTuple):
    left: int
    right: int
    what: str  # a symbol, or "dot" or "lane-space"


class Unreadable(Exception):
    """The panel does not show whose move it is."""


@lru_cache(maxsize=20_000)
def read_lap(bitmap):
    sight = Sight(bitmap)
    pawn, face = _who_and_face(sight)
    seen = LapMove(_name(pawn), _name(face), asking=_has_a_white_strip(sight))
    if face and face.top >= pawn.bottom:
        return seen._replace(asking=False, entrants=_entrants(sight, pawn))  # its bottom row is victims, not a band
    if pawn.size > _LARGE[0] and sight.find(("stop", "again"), _LARGE[::-1]):
        return seen
    seen = seen._replace(number=sight.digit((pawn.left, pawn.top, pawn.right, pawn.bottom), ink=False))
    below = (0, pawn.bottom, WIDTH, HEIGHT - 17)
    landmarks = sight.find(_LANDMARKS, (18, 22) if seen.asking else (22, 18), below, ink=not seen.asking)
    if picture := sight.find(_PICTURES, _LARGE[:1]):
        return _with_picture(sight, seen, pawn, picture[0], landmarks, below)
    return _with_strip(sight, seen, pawn, landmarks) or _with_map(sight, seen)


@lru_cache(maxsize=20_000)
def read_race(bitmap):
    sight = Sight(bitmap)
    pawn, face = _who_and_face(sight)
    backs = [f"back-{spaces}" for spaces in range(1, 21)]
    row = sight.find([*backs, *_SEATS, "leave", "undo", "cup"], (face.size,), (face.right, face.top, WIDTH, 1))
    symbols = [each.symbol for each in row]
    returning = symbols[: symbols.index("undo")] if "undo" in symbols else symbols
    card = sight.find(_SIGNS, (28,), ink=False)
    return RaceMove(
        _name(pawn),
        _name(face),
        _name(card[0]) if card else None,
        back=sum(int(_name(each)) for each in row if each.symbol in backs),
        besides=symbols.count("leave") + ("undo" in symbols) * sum(symbol in _SEATS for symbol in returning),
        wins="cup" in symbols,
        asking=_has_a_white_strip(sight),
    )


@lru_cache(maxsize=2_000)
def signs_offered(bitmap):
    """At the question about an unknown card: the one sign on the dark card, or else all of those on the white."""
    sight, white = Sight(bitmap), (40, 20, WIDTH, HEIGHT - 17)
    if on_the_card := sight.find(_SIGNS, (28,), white):
        return {_name(on_the_card[0])}
    limits = {f"limit{number}" for number in sight.small_digits(white, ink=False)}
    return limits | set(map(_name, sight.find(_SIGNS, (28, 27, 18), white, ink=False)))


def spaces_back(bitmap):
    """After the answer to that question."""
    found = Sight(bitmap).find(["back-2", "back-4"], (20,), (0, 0, WIDTH, 1))
    return int(_name(found[0])) if found else 0


def _has_a_white_strip(sight):
    return sight.row(HEIGHT - 1).bit_count() > WIDTH // 2


def _name(found):
    return found and found.symbol.partition("-")[2]


def _who_and_face(sight):
    pawns = sight.find(_SEATS, _LARGE, (0, 0, WIDTH, 4), hollow=True)
    if not pawns:
        raise Unreadable
    return pawns[0], next(iter(sight.find([f"face-{face}" for face in FACES], _SMALL)), None)


def _entrants(sight, popper):
    shapes = sight.find(_SEATS, (20, 27, 40), (popper.right, 0, WIDTH, 4))
    return tuple(
        (_name(each), sight.digit((each.left, each.bottom, each.middle, each.bottom + 5), ink=True)) for each in shapes
    )


def _with_picture(sight, seen, pawn, picture, landmarks, below):
    """The landing's picture is large. Under the pawn is its own space, and a Start beside either says which one."""
    under = next((each for each in landmarks if abs(each.middle - pawn.middle) < 3), None)
    starts = [each for each in landmarks if each.symbol in _STARTS and each is not under]
    beside = next((each for each in starts if under and each.left - under.right < 3), None)
    landing = Spot(start=next((_name(each) for each in starts if each is not beside), None), picture=_name(picture))
    stands = _spot_of(under.symbol) if under else landing
    victims = [each for size in _SMALL[:5] for each in sight.find(_SEATS, (size,), below, ink=not seen.asking)]
    return seen._replace(
        stands=stands._replace(start=_name(beside)) if beside else stands,
        landing=landing,
        victims=frozenset(map(_name, victims)),
    )


def _spot_of(symbol):
    kind, _, name = symbol.partition("-")
    spots = {"garage": Spot("waiting"), "lane": Spot("lane"), "start": Spot(start=name, steps=0)}
    return Spot(picture=name) if kind == "space" else spots.get(kind, Spot())


def _with_strip(sight, seen, pawn, landmarks):
    """The pawn stands above its space, and an arrow or another pawn above the landing."""
    pieces = _pieces(sight, pawn.bottom + 1, landmarks, ink=not seen.asking)
    stands = _spot_under(pawn.middle, pieces, seen.colour)
    if stands is None:
        return None
    victims = sight.find(_SEATS, (18, 19, 20), (pawn.right, pawn.bottom - 22, WIDTH, pawn.bottom - 17))
    tip = sight.row(pawn.bottom - 1) >> pawn.right
    if victims:
        landing = _spot_under(victims[0].middle, pieces, seen.colour)
    else:
        landing = _spot_under(pawn.right + tip.bit_length() - 1, pieces, seen.colour) if tip else stands
    return seen._replace(stands=stands, landing=landing, victims=frozenset(map(_name, victims[:1])))


def _pieces(sight, top, landmarks, ink):
    """The spaces along the bottom, in runs that a line joins."""
    rows = {y: sight.row(y, ink) for y in range(top, min(top + 18, HEIGHT))}
    if landmarks:
        line = landmarks[0].top + landmarks[0].size // 2
    else:
        bare = Counter({y: (rows[y] & ~rows[y - 1] & ~rows[y + 1]).bit_count() for y in list(rows)[_REACH:-_REACH]})
        [(line, _)] = bare.most_common(1)
    thick = rows[line - 1] | rows[line + 1]
    for y in range(2, _REACH + 1):
        thick |= rows[line - y] | rows[line + y]
    tall = rows[line - _REACH] & rows[line + _REACH]
    symbols = {each.left: each for each in landmarks}
    pieces, x, gap = [], 0, WIDTH
    while x < WIDTH:
        if x in symbols:
            cell = _Cell(x, symbols[x].right, symbols[x].symbol)
        elif thick >> x & 1:
            right = next(at for at in range(x, WIDTH + 1) if at in symbols or not thick >> at & 1)
            cell = _Cell(x, right, "lane-space" if tall >> x & 1 else "dot")
        else:
            gap, x = gap + (not rows[line] >> x & 1), x + 1
            continue
        if gap > 1:
            pieces.append([])
        pieces[-1].append(cell)
        gap, x = 0, cell.right
    return pieces


def _spot_under(x, pieces, colour):
    """Counts from the nearest Start on the same piece of track. Each lane begins where its colour's Start would."""
    for piece in pieces:
        for index, cell in enumerate(piece):
            if cell.left <= x < cell.right:
                return _counted([each.what for each in piece], index, colour)
    return None


def _counted(cells, index, colour):
    lane = [at for at, what in enumerate(cells) if what in ("lane", "lane-space")]
    if cells[index] == "lane-space":
        return Spot("lane", steps=index - lane[0] + 1)
    spot = _spot_of(cells[index])
    starts = {at: what.partition("-")[2] for at, what in enumerate(cells) if what in _STARTS}
    starts |= dict.fromkeys(lane[:1], colour)
    if spot.kind != "track" or not starts:
        return spot
    nearest = min(starts, key=lambda at: abs(index - at))
    return spot._replace(start=starts[nearest], steps=index - nearest)


def _with_map(sight, seen):
    """A map takes the right half of the panel."""
    marks = sight.find([f"seat-{seen.colour}"], _SMALL, (WIDTH // 2, *WHOLE[1:]))
    if not marks:
        return seen
    across, down = marks[0].middle - WIDTH * 3 // 4, marks[0].top + marks[0].size // 2 - HEIGHT // 2
    return seen._replace(stands=Spot(), bearing=(atan2(down, across) / tau + 3 / 8) % 1)
