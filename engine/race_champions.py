"""Race Champions: one car each, round 41 signs, until someone has won two races."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from engine.actions import whole_number
from engine.board import Board, Pawn, Pieces
from engine.deck import CARDS, DETOURS, LIMITS, SIGNS, UNKNOWN, check_track
from engine.errors import BadSetup, IllegalAction, either, unknown
from engine.events import Event, Kind
from engine.game import Game
from engine.layouts import ring_board
from engine.position import padded, with_item
from engine.rules import one_of, seats

FINISH = CARDS + 1
TOKENS_TO_WIN = 2
GO = "go"  # the unknown card just reached is oil, or a speed limit that the roll keeps to
_WHICH_SIGN = tuple(f"sign {sign}" for sign in SIGNS)


class RacePosition(NamedTuple):
    turn: str | None
    spaces: tuple[int, ...]  # for each of `Game.indexed`
    tokens: tuple[int, ...]
    track: tuple[str, ...] = (UNKNOWN,) * CARDS
    repairing: tuple[str, ...] = ()  # who misses their next turn
    rolled: bool = False  # whether this race has had its first roll
    finished: tuple[str, ...] = ()
    dropped: tuple[str, ...] = ()
    joined: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    face: str | None = None
    checking: bool = False  # the next roll moves nothing, and is only compared with the speed limit


class RaceChampions(Game[RacePosition]):
    name = "race-champions"
    title = "Race Champions"
    RULES = (
        seats("red,yellow,green,blue"),
        one_of("extra_roll", "auto", "ask"),
        one_of("detour_sign", "off", "on"),
        one_of("limit_roll", "landing", "fresh"),
        one_of("next_starter", "left", "winner", "first"),
    )

    def __init__(self, players: Iterable[str], rules: Mapping[str, str] | None = None) -> None:
        super().__init__(players, rules)
        zeros = (0,) * len(self.players)
        self.start = RacePosition(self.players[0], zeros, zeros)

    @property
    def board(self) -> Board:
        return ring_board(self.seats, CARDS, TOKENS_TO_WIN)

    def pieces(self, position: RacePosition) -> Pieces:
        seated = self.seated(position)
        playing = [colour for colour in seated if colour not in position.dropped]
        pawns = tuple(Pawn(colour, position.spaces[self.index[colour]]) for colour in playing)
        tokens = tuple(colour for colour in seated for _ in range(position.tokens[self.index[colour]]))
        return Pieces(pawns, position.track, tokens, position.repairing)

    def is_choice(self, position: RacePosition) -> bool:
        return bool(position.options) and position.options != _WHICH_SIGN

    def describe(self, position: RacePosition) -> dict[str, Any]:
        return super().describe(position) | {"track": list(position.track), "repairing": list(position.repairing)}

    def describe_player(self, position: RacePosition, index: int) -> dict[str, Any]:
        return {"space": position.spaces[index], "tokens": position.tokens[index]}

    def progress(self, position: RacePosition, colour: str) -> tuple[int, ...]:
        return position.tokens[self.index[colour]], position.spaces[self.index[colour]]

    def play_pop(self, position: RacePosition, colour: str, face: str, events: list[Event]) -> RacePosition:
        start = position.spaces[self.index[colour]]
        if position.checking:
            sign = position.track[start - 1]
            events.append(Event("checked", colour, None, start, sign))
            position = position._replace(face=face, checking=False)
            go_on = self._may_roll_again if is_within(face, sign) else self._pass_turn
            return go_on(position, colour, events)
        end = min(start + int(face), FINISH)
        events.append(Event("moved", colour, start, end))
        position = self.put_car(position._replace(rolled=True, face=face), colour, end)
        return self._win_race(position, colour, events) if end == FINISH else self._land(position, colour, events)

    def play_option(self, position: RacePosition, colour: str, action: str, events: list[Event]) -> RacePosition:
        if action == "again":
            return self._roll_again(position, colour, events)
        if action == "stay":
            events.append(Event("stayed", colour))
            return self._pass_turn(position, colour, events)
        card = position.spaces[self.index[colour]]
        return self._learn_sign(position, colour, card, action.removeprefix("sign "), events)

    def put_car(self, position: RacePosition, colour: str, space: int) -> RacePosition:
        return position._replace(spaces=with_item(position.spaces, self.index[colour], space))

    def _land(self, position: RacePosition, colour: str, events: list[Event]) -> RacePosition:
        """Applies the sign under a car, or asks which it is."""
        card = position.spaces[self.index[colour]]
        if card == 0:
            return self._pass_turn(position, colour, events)
        sign = position.track[card - 1]
        if sign == UNKNOWN:
            return position._replace(options=_WHICH_SIGN)
        events.append(Event("sign", colour, None, card, sign))
        assert position.face is not None
        if sign in LIMITS and self.rules["limit_roll"] == "fresh":
            return self._roll_again(position, colour, events)._replace(checking=True)
        if sign == "oil" or is_within(position.face, sign):
            return self._may_roll_again(position, colour, events)
        if sign == "guido":
            position = position._replace(repairing=(*position.repairing, colour))
        elif sign in DETOURS:
            back = max(card - DETOURS[sign], 0)
            events.append(Event("detour", colour, card, back))
            position = self.put_car(position, colour, back)
            if self.rules["detour_sign"] == "on":
                return self._land(position, colour, events)
        return self._pass_turn(position, colour, events)

    def _may_roll_again(self, position: RacePosition, colour: str, events: list[Event]) -> RacePosition:
        if self.rules["extra_roll"] == "ask":
            return position._replace(options=("again", "stay"))
        return self._roll_again(position, colour, events)

    def _roll_again(self, position: RacePosition, colour: str, events: list[Event]) -> RacePosition:
        events.append(Event("again", colour))
        return self.give_turn(position, colour)

    def _pass_turn(self, position: RacePosition, colour: str, events: list[Event]) -> RacePosition:
        colour = self.next_player(position, colour)
        while colour in position.repairing:
            events.append(Event("missed", colour, None, position.spaces[self.index[colour]]))
            position = _freed_from_guido(position, colour)
            colour = self.next_player(position, colour)
        return self.give_turn(position, colour)

    def give_turn(self, position: RacePosition, colour: str) -> RacePosition:
        return _freed_from_guido(position, colour)._replace(turn=colour, options=(), face=None, checking=False)

    def _win_race(self, position: RacePosition, colour: str, events: list[Event]) -> RacePosition:
        held = position.tokens[self.index[colour]] + 1
        events.append(Event("token", colour, detail=str(held)))
        position = position._replace(tokens=with_item(position.tokens, self.index[colour], held))
        position = self._end_race(position, colour, events)
        return _won_by(position, colour, events) if held == TOKENS_TO_WIN else position

    def _end_race(self, position: RacePosition, winner: str, events: list[Event]) -> RacePosition:
        cars = zip(self.indexed, position.spaces, strict=False)
        events.extend(Event("returned", owner, space, 0) for owner, space in cars if space)
        starter, spaces = self._next_starter(position, winner), (0,) * len(position.spaces)
        lined_up = RacePosition(starter, spaces, position.tokens, position.track)
        return lined_up._replace(dropped=position.dropped, joined=position.joined)

    def _next_starter(self, position: RacePosition, winner: str) -> str:
        match self.rules["next_starter"]:
            case "winner":
                return winner
            case "first":
                return self.racing(position)[0]
        return self.next_player(position, winner)

    def _learn_sign(self, position: RacePosition, turn: str, card: int, sign: str, events: list[Event]) -> RacePosition:
        events.append(Event("learned", turn, None, card, sign))
        position = position._replace(track=with_item(position.track, card - 1, sign))
        return self._recheck_card(position, turn, card, events)

    def _recheck_card(self, position: RacePosition, turn: str, card: int, events: list[Event]) -> RacePosition:
        """After a correction to this card or to the car on it, brings any open question or speed check up to date."""
        if position.spaces[self.index[turn]] != card:
            return position
        if position.checking:
            return position._replace(checking=card > 0 and position.track[card - 1] in LIMITS)
        return self._land(position, turn, events) if position.options else position

    def play_correction(self, position: RacePosition, turn: str, words: list[str], events: list[Event]) -> RacePosition:
        match words:
            case ["sign", sign] if sign == UNKNOWN and position.options == _WHICH_SIGN:
                events.append(self._at_unknown_card("stayed", position, turn))
                return self._pass_turn(position, turn, events)
            case [verb] if verb == GO and position.options == _WHICH_SIGN and self.rules["limit_roll"] != "fresh":
                events.append(self._at_unknown_card("go", position, turn))
                return self._may_roll_again(position, turn, events)
            case ["track", *signs]:
                if position.rolled:
                    raise IllegalAction("the track can change only before a race's first roll", why="track-too-late")
                try:
                    check_track(signs)
                except BadSetup as error:
                    raise IllegalAction(str(error)) from None
                events.append(Event("track", turn))
                return position._replace(track=tuple(signs))
            case ["card", number, sign]:
                if not 1 <= whole_number(number) <= CARDS:
                    raise IllegalAction(f"there is no card {number}: they run from 1 to {CARDS}")
                if sign not in (*SIGNS, UNKNOWN):
                    raise IllegalAction(unknown("sign", sign, SIGNS))
                return self._learn_sign(position, turn, int(number), sign, events)
            case ["card", *_]:
                raise IllegalAction("card needs the card's number and its sign")
            case ["tokens", *held]:
                return self._give_tokens(position, _read_tokens(held), events)
        return super().play_correction(position, turn, words, events)

    def _at_unknown_card(self, kind: Kind, position: RacePosition, colour: str) -> Event:
        return Event(kind, colour, None, position.spaces[self.index[colour]], position.face or "")

    def _give_tokens(self, position: RacePosition, held: Mapping[str, int], events: list[Event]) -> RacePosition:
        """No car moves unless the game is won. If every car is on the line, the next race has yet to begin."""
        for colour, count in held.items():
            self._check_racing(position, colour)
            events.append(Event("tokens", colour, detail=str(count)))
            position = position._replace(tokens=with_item(position.tokens, self.index[colour], count))
        match [colour for colour, count in held.items() if count == TOKENS_TO_WIN]:
            case []:
                return position._replace(rolled=position.rolled and any(position.spaces))
            case [champion]:
                return _won_by(self._end_race(position, champion, events), champion, events)
        raise IllegalAction(f"only one player can have {TOKENS_TO_WIN} tokens", why="two-champions")

    def fix_car(self, position: RacePosition, colour: str, start: int, end: int, events: list[Event]) -> RacePosition:
        if position.spaces[self.index[colour]] != start:
            raise IllegalAction(f"{colour} has no car on {start}")
        _check_space(end)
        events.append(Event("fixed", colour, start, end))
        position = self.put_car(_freed_from_guido(position, colour), colour, end)
        return self._recheck_card(position, colour, end, events) if colour == position.turn else position

    def place_cars(self, position: RacePosition, places: Mapping[str, list[int]], events: list[Event]) -> RacePosition:
        """A car still misses its turn only if it has not moved, and its card is still known to be Guido."""
        was = position
        for colour, given in places.items():
            if len(given) != 1:
                raise IllegalAction(f"{colour} needs a place for each car: 1, not {len(given)}")
            start, [end] = position.spaces[self.index[colour]], given
            _check_space(end)
            if end != start:
                events.append(Event("fixed", colour, start, end))
            if end != start or position.track[end - 1] != "guido":
                position = self.put_car(_freed_from_guido(position, colour), colour, end)
        assert position.turn
        card = position.spaces[self.index[position.turn]]
        if card == was.spaces[self.index[position.turn]]:
            return position
        return self._recheck_card(position, position.turn, card, events)

    def drop_player(self, position: RacePosition, colour: str, events: list[Event]) -> RacePosition:
        events.append(Event("removed", colour, position.spaces[self.index[colour]], 0))
        position = self.put_car(_freed_from_guido(position, colour), colour, 0)._replace(
            dropped=(*position.dropped, colour)
        )
        left = self.racing(position)
        if len(left) == 1:
            return _won_by(position, left[0], events)
        return self._pass_turn(position, colour, events) if colour == position.turn else position

    def seat_player(self, position: RacePosition, colour: str, events: list[Event]) -> RacePosition:
        """A player who had left with a token comes back without it."""
        spaces, tokens = (padded(values, len(self.indexed), 0) for values in (position.spaces, position.tokens))
        return position._replace(spaces=spaces, tokens=with_item(tokens, self.index[colour], 0))


def is_within(face: str, sign: str) -> bool:
    """Whether the sign is a speed limit that the roll keeps to."""
    return sign in LIMITS[int(face) - 1 :]


def _read_tokens(words: list[str]) -> dict[str, int]:
    """What follows the word `tokens`."""
    colours, counts = words[::2], words[1::2]
    allowed = [str(count) for count in range(TOKENS_TO_WIN + 1)]
    if not words or len(set(colours)) != len(counts) or len(words) % 2 or not set(counts) <= set(allowed):
        raise IllegalAction(f"tokens needs each colour once, and after it how many it holds: {either(allowed)}")
    return dict(zip(colours, map(int, counts), strict=True))


def _check_space(space: int) -> None:
    if not 0 <= space <= CARDS:
        raise IllegalAction(f"there is no space {space}: the track runs from 0 to {CARDS}")


def _freed_from_guido(position: RacePosition, colour: str) -> RacePosition:
    return position._replace(repairing=tuple(other for other in position.repairing if other != colour))


def _won_by(position: RacePosition, colour: str, events: list[Event]) -> RacePosition:
    events.append(Event("finished", colour, detail="1"))
    return position._replace(turn=None, options=(), face=None, checking=False, finished=(colour,))
