"""A game's Board as things to draw in a 1000 by 1000 square, the same way up as the map on the panel."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from itertools import zip_longest
from math import cos, pi, sin
from typing import Any

from engine.board import Pieces, Point, quarter_turned
from firmware.scene.game_state import GameState
from firmware.web.words import place_name
from firmware.wording import text

Spot = tuple[int, int]
Json = dict[str, Any]


class Drawing(ABC):
    car_size: int

    def __init__(self, game_state: GameState, turns: int) -> None:
        self._game_state, self._board, self._turns = game_state, game_state.board, turns
        self._players = [player.colour for player in game_state.players]

    @abstractmethod
    def spot(self, colour: str, place: int) -> Spot: ...

    @abstractmethod
    def scenery(self) -> Json:
        """`bands` are thick lines, and `spaces` are discs on top of them."""

    @abstractmethod
    def drop_spots(self, colour: str, place: int) -> list[Spot]:
        """Where a dragged car may be dropped to mean that place. The first is marked."""

    def cars(self, pieces: Pieces, colour: str) -> list[tuple[int, Spot]]:
        """The place of each of a colour's cars, and where to draw it."""
        return [(place, self.spot(colour, place)) for place in pieces.places(colour)]

    def cards(self, pieces: Pieces) -> list[Json]:
        """The sign cards that make up the track."""
        return []

    def way(self, colour: str, start: int, end: int) -> list[Spot]:
        ends = [self._board.space(colour, place) for place in (start, end)]
        is_a_warp = all(space.mark == "warp" for space in ends) and 2 * abs(end - start) == self._board.lap
        if is_a_warp or any(space.kind == "waiting" for space in ends):
            return [self.spot(colour, start), self.spot(colour, end)]
        step = 1 if end >= start else -1
        return [self.spot(colour, place) for place in range(start, end + step, step)]

    def layout(self) -> Json:
        places = {colour: [self._place(colour, at) for at in self._board.distinct_places] for colour in self._players}
        return {**self.scenery(), "places": places, "carSize": self.car_size}

    def _place(self, colour: str, at: int) -> Json:
        name, picture = text(place_name(self._game_state, colour, at)), self._board.picture_at(colour, at)
        return {"at": at, "name": name, "picture": picture, "spots": self.drop_spots(colour, at)}

    def _to_page(self, point: Point, margin: float = 0) -> Spot:
        x, y = quarter_turned(point, self._turns)
        return round(margin + x * (1000 - 2 * margin)), round(margin + y * (1000 - 2 * margin))


def _band(kind: str, spots: Sequence[Spot], width: float, colour: str | None = None, closed: bool = False) -> Json:
    return {"kind": kind, "spots": spots, "width": round(width), "colour": colour, "closed": closed}


class SquareDrawing(Drawing):
    _MARGIN = 76
    _INNER_SIZE = 76  # of a space in a lane or a starting area
    _ROAD = (("kerb", 42), ("stripes", 42), ("road", 24))  # each layer, and how much wider than its spaces it is

    def __init__(self, game_state: GameState, turns: int) -> None:
        super().__init__(game_state, turns)
        self._space_size = min(88, round(0.86 * (1000 - 2 * self._MARGIN) / self._board.side))
        self.car_size = min(84, self._space_size + 6)

    def spot(self, colour: str, place: int) -> Spot:
        return self._to_page(self._board.space(colour, place).point, self._MARGIN)

    def cars(self, pieces: Pieces, colour: str) -> list[tuple[int, Spot]]:
        bays, waiting = iter(self._bays(colour)), self._board.places_of(colour, "waiting")
        return [(place, next(bays) if place in waiting else spot) for place, spot in super().cars(pieces, colour)]

    def drop_spots(self, colour: str, place: int) -> list[Spot]:
        if self._board.space(colour, place).kind == "waiting":
            return self._bays(colour)[::-1]
        if self._board.is_anywhere_in_lane(place):
            return [self.spot(colour, each) for each in reversed(self._board.lane)]
        return [self.spot(colour, place)]

    def _bays(self, colour: str) -> list[Spot]:
        """A row across the starting area, along its seat's side of the board."""
        board, count = self._board, self._board.pawns_each
        [waiting] = board.places_of(colour, "waiting")
        middle, turn = complex(*board.space(colour, waiting).point), 1j ** board.seats.index(colour)
        row = [middle + turn * complex(0.01 + 0.103 * (bay - (count - 1) / 2), -0.03) for bay in range(count)]
        return [self._to_page((bay.real, bay.imag), self._MARGIN) for bay in row]

    def scenery(self) -> Json:
        board, inner = self._board, self._INNER_SIZE
        bands, spaces = [], []
        for colour in self._players:
            lane, bays = [self.spot(colour, place) for place in board.lane], self._bays(colour)
            (x, y), (start_x, start_y) = lane[0], self.spot(colour, 0)
            run = [((x + start_x) // 2, (y + start_y) // 2), lane[-1]]  # from under the road
            bands += [_band("lane-edge", run, inner + 26, colour), _band("lane", run, inner + 16, colour)]
            bands += [_band("bays", [bays[0], bays[-1]], inner + 26, colour)]
            spaces += [{"kind": "inner", "spot": spot, "size": inner - 8, "colour": colour} for spot in lane + bays]
        corners = [self.spot(colour, 0) for colour in board.seats]
        bands += [_band(kind, corners, self._space_size + more, closed=True) for kind, more in self._ROAD]
        for space, picture in zip_longest(board.track, board.pictures):
            drawn: Json = {"kind": space.kind, "spot": self._to_page(space.point, self._MARGIN)}
            if space.kind == "start":
                spaces.append(drawn | {"size": self._space_size, "colour": space.colour})
            else:
                size = self._space_size - (0 if picture else 8)
                spaces.append(drawn | {"size": size, "mark": space.mark, "picture": picture})
        if board.red_one:
            spaces.append({"kind": "red-one", "spot": (500, 612), "size": 50})
        return {"bands": bands, "spaces": spaces, "dieSize": 138, "trailWidth": self._space_size + 14}


class RingDrawing(Drawing):
    """A rounded ring with the signs round its outside, and a lane for each car."""

    _BEND, _SIGNS, _ROAD_FROM, _ROAD_TO = 420, 46, 100, 334  # distances from the edge of the square

    def __init__(self, game_state: GameState, turns: int) -> None:
        super().__init__(game_state, turns)
        self._lane = (self._ROAD_TO - self._ROAD_FROM) / len(self._players)
        self.car_size = min(84, round(self._lane) + 10)

    def spot(self, colour: str, place: int) -> Spot:
        inset = self._ROAD_FROM + self._lane * (self._players.index(colour) + 0.5)
        return self._on_ring(self._board.space(colour, place).along, inset)

    def cards(self, pieces: Pieces) -> list[Json]:
        return [
            {
                "sign": sign,
                "spot": self._on_ring(card.along, self._SIGNS),
                "cars": [self.spot(*pawn) for pawn in pieces.pawns if pawn.place == card.number],
            }
            for card, sign in zip(self._board.track[1:], pieces.signs, strict=True)
        ]

    def drop_spots(self, colour: str, place: int) -> list[Spot]:
        along = self._board.space(colour, place).along
        return [self.spot(colour, place), *(self._on_ring(along, inset) for inset in (self._SIGNS, 170, 290))]

    def _on_ring(self, along: float, inset: float) -> Spot:
        """Spaces are spread along the signs, from the middle of the top left bend."""
        straight, bend = 1000 - 2 * self._BEND, (self._BEND - self._SIGNS) * pi / 2
        side, rest = divmod(along * 4 * (straight + bend) + bend / 2, straight + bend)
        angle, radius = min(rest / bend, 1) * pi / 2, self._BEND - inset
        x, y = self._BEND - radius * cos(angle) + max(rest - bend, 0), self._BEND - radius * sin(angle)
        return self._to_page(quarter_turned((x / 1000, y / 1000), int(side)))

    def scenery(self) -> Json:
        line, *cards = self._board.track
        corners = 3 * self._board.lap

        def ring(inset: float) -> list[Spot]:
            return [self._on_ring(corner / corners, inset) for corner in range(corners)]

        def across(along: float) -> list[Spot]:
            return [self._on_ring(along, self._ROAD_FROM), self._on_ring(along, self._ROAD_TO)]

        middle, width = ring((self._ROAD_FROM + self._ROAD_TO) / 2), self._ROAD_TO - self._ROAD_FROM
        bands = [_band("road", middle, width, closed=True)]
        bands += [_band("rung", across(card.along), 2) for card in cards]
        bands += [_band("line", across(line.along), 34)]
        for edge in (self._ROAD_FROM - 4, self._ROAD_TO + 4):
            bands += [_band(kind, ring(edge), 10, closed=True) for kind in ("kerb", "stripes")]
        spaces = [{"kind": "flag", "spot": self._on_ring(line.along, self._SIGNS + 8), "size": 58}]
        return {"bands": bands, "spaces": spaces, "dieSize": 220, "trailWidth": self.car_size // 3}


class NoDrawing(Drawing):
    """For a die alone."""

    car_size = 0

    def spot(self, colour: str, place: int) -> Spot:
        raise AssertionError("there are no pawns")

    def drop_spots(self, colour: str, place: int) -> list[Spot]:
        return []

    def scenery(self) -> Json:
        return {"bands": [], "spaces": [], "dieSize": 0}


def drawing_of(game_state: GameState, turns: int = 0) -> Drawing:
    kinds: dict[str, type[Drawing]] = {"square": SquareDrawing, "ring": RingDrawing, "none": NoDrawing}
    return kinds[game_state.board.shape](game_state, turns)
