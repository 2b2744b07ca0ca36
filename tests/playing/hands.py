"""Hands that do just what each picture says, on a board of their own."""

from firmware.match.fixes import number_cars, park_cars
from firmware.match.offers import moves_on_offer
from firmware.scene.views import Consequence, Landed, PawnMove, Wave
from tests.tools.playtest.boards import WAITING, LapBoard


def counted_cars(picture):
    """For a page of a board check that counts a colour's cars in the lane or the starting area: how many."""
    is_count = isinstance(picture, Consequence) and picture.caption.key.startswith("story.cars-")
    return dict(picture.caption.arguments)["count"] if is_count else 0


class LapHands:
    """A throw is counted out from wherever the car stands, so one that is ordered twice is made twice.

    A picture without a die only says where a pawn belongs, and they put it there unless that has been done.
    """

    def __init__(self, match):
        game = match.game
        self.board = LapBoard(game.name, game.seats, game.rules)
        self.numbered, self._spaces = match.numbered, match.board
        for colour in game.free_seats(game.start):
            self._take_off(colour)

    @property
    def places(self):
        return self.board.cars

    def agree_with(self, game_state):
        """Where any lane space will do, the order in the lane does not matter."""
        same, pieces = self._spaces.distinct_place, game_state.pieces
        on_stickers = all(same(self.places[colour][car - 1]) == same(place) for colour, car, place in game_state.cars)
        return on_stickers and all(
            sorted(map(same, mine)) == list(map(same, pieces.places(colour) or [WAITING] * len(mine)))
            for colour, mine in self.places.items()
        )

    def put(self, colour, places):
        """Where any lane space will do, they close up the lane as the box does."""
        self.places[colour][:] = [car.place for car in park_cars(self._spaces, number_cars({colour: places}))]

    def obey(self, pictures):
        checked = set()
        for picture in pictures:
            if counted_cars(picture) or getattr(picture, "reason", None) == "lens":
                if picture.colour not in checked:
                    checked.add(picture.colour)
                    self._take_off(picture.colour)
                self._set_out(picture)
            elif isinstance(picture, Wave):
                for colour, number, _ in picture.entrants:
                    self.board.drive(colour, self._car_on(colour, WAITING, number), 0)
            elif isinstance(picture, PawnMove) and not picture.asking:
                self.pick(picture) if picture.face else self._shift(*picture.move, picture.number)
            elif getattr(picture, "symbols", ()) in (("car", "leave"), ("car", "garage")):
                self._take_off(picture.colour)

    def pick(self, picture):
        """The landing that is shown must be the one that they count to, or the Warp that they leave by."""
        if isinstance(picture, PawnMove):
            colour, start, end = picture.move
            car = self._car_on(colour, start, picture.number)
            steps = int(picture.face) if (picture.face or "").isdigit() else 0
            counted = self.places[colour][car] + steps
            self.board.drive(colour, car, steps)
            shown = self._spaces.distinct_place(end)
            assert shown in map(self._spaces.distinct_place, (counted, self.places[colour][car])), picture

    def has_made(self, picture):
        """Whether the pawn has left the place that the picture takes it from."""
        colour, start, _ = picture.move
        mine = self.places[colour]
        if self.numbered:
            return mine[picture.number - 1] != start
        return 0 in mine if start == WAITING else start not in mine

    def _car_on(self, colour, place, number=None):
        same = self._spaces.distinct_place
        return number - 1 if number else list(map(same, self.places[colour])).index(same(place))

    def _park(self, colour, car, place):
        mine = list(self.places[colour])
        mine[car] = place
        self.put(colour, mine)

    def _shift(self, colour, start, end, number=None):
        same = self._spaces.distinct_place
        mine = list(map(same, self.places[colour]))
        has_room = end == WAITING or self._spaces.is_anywhere_in_lane(end) or end not in mine
        if start != end and (number or (same(start) in mine and has_room)):
            self._park(colour, self._car_on(colour, start, number), end)

    def _take_off(self, colour):
        self.places[colour][:] = [WAITING] * len(self.places[colour])

    def _set_out(self, picture):
        colour = picture.colour
        if isinstance(picture, PawnMove):
            self._park(colour, self._car_on(colour, WAITING, picture.number), picture.move.end)
        elif picture.symbols[-1] == "lane":
            for _ in range(counted_cars(picture)):
                self._park(colour, self._car_on(colour, WAITING), self.board.lap)


class RaceHands:
    def __init__(self, match):
        self.places, self.beside = {colour: [0] for colour in match.game.seats}, set()

    def agree_with(self, game_state):
        pieces = game_state.pieces
        if game_state.turn is None:  # after the last race nobody lines up
            return True
        in_place = all(self.places[colour] == pieces.places(colour) for colour in pieces.colours)
        return in_place and self.beside & set(pieces.colours) == set(pieces.repairing)

    def obey(self, pictures):
        for picture in pictures:
            symbols = getattr(picture, "symbols", ())
            if isinstance(picture, PawnMove):
                self._move(picture)
            elif symbols == ("sign-guido", "leave"):
                self.beside.add(picture.colour)
            elif symbols == ("sign-guido", "undo"):
                self.beside.discard(picture.colour)
            elif symbols == ("lane", "back", "car"):
                self._line_up()
            elif symbols == ("new", "car"):  # a latecomer's car comes out of the box
                self.put(picture.colour, [0])

    def put(self, colour, places):
        self.places[colour] = places
        self.beside.discard(colour)

    def pick(self, picture):
        """No answer moves a car by itself."""

    def _move(self, picture):
        """A throw and road works are counted out. A question about a car that stands still moves nothing."""
        colour, start, end = picture.move
        if picture.face or (picture.reason or "").startswith("back-"):
            steps = int(picture.face or -int(picture.reason.removeprefix("back-"))) if start != end else 0
            self.places[colour] = [max(self.places[colour][0] + steps, 0)]
        elif not picture.asking and (start != end or picture.reason == "lens"):
            self.put(colour, [end])

    def _line_up(self):
        self.places, self.beside = {colour: [0] for colour in self.places}, set()


class DieHands:
    """Under Just pop the family moves by itself, so all that counts is that each roll is played once."""

    def __init__(self, has_played_all=False):
        self._played, self._has_played_all, self._told = [], has_played_all, []
        self._earlier_spells, self._has_open_roll = 0, None

    def obey(self, pictures):
        for picture in pictures:
            if isinstance(picture, Landed):
                self.note("new", picture.colour, picture.face)
            elif isinstance(picture, Consequence) and picture.symbols[0].startswith("face-"):
                self.note(picture.symbols[1], picture.colour, picture.symbols[0].removeprefix("face-"))

    def note(self, kind, colour, face):
        self._told.append((kind, (colour, face)))

    def agree_with(self, saved):
        """Asked about a roll, they know whether they have played it. A new one they just play."""
        match, die = saved.match, saved.just_pop
        rolls = [(die.before(index).turn, step.face) for index, step in enumerate(die.steps) if step.face]
        if self._has_open_roll is None or len(match.dice_only) < self._earlier_spells:  # a swap may change the offer
            self._has_open_roll = bool(moves_on_offer(match))
        if self._has_open_roll:
            rolls.insert(0, (match.before(match.last_pop()).turn, match.position.face))
        if self._has_played_all or len(match.dice_only) < self._earlier_spells:  # UNDO has led back into one
            self._played, self._has_played_all = list(rolls), False
        self._earlier_spells = len(match.dice_only)
        for kind, roll in self._told:
            if kind == "new" or (kind == "query" and len(self._played) < len(rolls)):
                self._played.append(roll)
            elif kind == "undo" and self._played == [*rolls, roll]:
                self._played.pop()
        self._told = []
        return self._played == rolls
