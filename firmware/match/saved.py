"""Everything that the box remembers, as one immutable value."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from engine.catalogue import new_game
from engine.editions import Edition, editions
from engine.game import Game
from engine.lap import LapGame
from engine.rules import OFF, clashing
from firmware.match.history import Match
from firmware.match.past import PastGame
from firmware.match.preferences import Preferences
from firmware.match.remarks import PersonalBest, Remarks
from firmware.match.totals import Totals, add_faces
from firmware.message import Colours

RECENT_WINNERS = 8
NOTHING: Mapping[str, Any] = MappingProxyType({})


class Seats(NamedTuple):
    """Who sat down to a game."""

    game: str
    players: tuple[str, ...]
    drivers: Mapping[str, str]
    names: Mapping[str, str]


class Answers(NamedTuple):
    """What set-up was last told, and so offers first."""

    game: str = "cars-trouble"  # the name of an edition
    players: tuple[str, ...] = ()  # the first starts; none means two opposite seats, or for a die no turns
    drivers: Mapping[str, str] = NOTHING
    names: Mapping[str, str] = NOTHING
    rules: Mapping[str, Mapping[str, str]] = NOTHING  # for each edition
    track: tuple[str, ...] = ()  # the signs as they lie
    deck: tuple[str, ...] = ()  # the family's own cards, once all are known
    numbered_cars: bool = False
    colours: Mapping[str, Mapping[str, str]] = NOTHING  # for each edition whose seats the family has recoloured
    matched: tuple[str, ...] = ()  # the editions whose board the family has checked against the box's
    before_die: Seats | None = None  # while the game is Just a die, who played the last real game
    picture_spaces: bool = False  # what the settings say of every board
    picture_boards: Mapping[str, bool] = NOTHING  # what the family has since said of single editions
    head_starts: Mapping[str, float] = NOTHING  # in cars, for the lap games; `head_starts.given` fits them to the game
    race_head_starts: Mapping[str, float] = NOTHING  # in cards, for Race Champions
    names_away: Mapping[str, str] = NOTHING  # of the people whose seats robots have taken

    @property
    def edition(self) -> Edition:
        return editions()[self.game]

    @property
    def seat_colours(self) -> Colours:
        return tuple(self.colours.get(self.game, self.edition.colours).items())

    @property
    def may_have_pictures(self) -> bool:
        return issubclass(self.edition.kind, LapGame)

    @property
    def has_pictures(self) -> bool:
        """Whether this board's spaces carry the picture stickers."""
        return self.may_have_pictures and self.picture_boards.get(self.game, self.picture_spaces)

    def with_pictures(self, has_pictures: bool) -> "Answers":
        if has_pictures == self.has_pictures or not self.may_have_pictures:
            return self
        return self._replace(picture_boards={**self.picture_boards, self.game: has_pictures})

    def with_colours(self, colours: Mapping[str, str]) -> "Answers":
        others = {seat: colour for seat, colour in colours.items() if colour != seat}
        return self._replace(colours={**self.colours, self.game: others})

    def with_board_matched(self) -> "Answers":
        return self._replace(matched=tuple(sorted({*self.matched, self.game})))

    def with_rule(self, name: str, value: str) -> "Answers":
        """Later rules that cannot go with it are turned off."""
        own = {**self.rules.get(self.game, {}), name: value}
        own |= {clash.second: OFF for clash in clashing(self.edition.kind.CLASHES, self.edition.every_rule(own))}
        return self._replace(rules={**self.rules, self.game: own})

    def every_rule(self) -> dict[str, str]:
        return self.edition.every_rule(self.rules.get(self.game, {}))

    def to_game(self) -> Game[Any]:
        rules = self.every_rule()
        usual = rules["seats"].split(",")[::2] if self.edition.kind.needs_players else ()
        return new_game(self.edition.game, self.players or usual, rules)


class Result(NamedTuple):
    number: int
    winner: str
    name: str
    faces: Mapping[str, int]
    called: str | None = None  # the winner's colour, if that was not the seat's own


class Saved(NamedTuple):
    preferences: Preferences = Preferences()
    answers: Answers = Answers()
    from_settings: Mapping[str, Any] = NOTHING  # the settings as they were when last copied into `answers`
    answers_played: bool = False  # False makes the next game go through set-up rather than be a rematch
    match: Match | None = None
    results: tuple[Result, ...] = ()  # of earlier games, newest first
    faces: Mapping[str, int] = NOTHING  # every pop of every earlier game
    just_pop: Match | None = None  # the die that is played during Just pop, while `match` waits
    last_number: int = 0  # the highest game number so far, in case the game in play is lost
    totals: Totals = Totals()  # of every earlier game
    pop_seconds: float | None = None  # how long this family takes over a pop, once that has been measured
    remarks: Remarks = Remarks()
    personal_bests: tuple[PersonalBest, ...] = ()  # of the earlier games

    @property
    def in_play(self) -> Match | None:
        return self.just_pop or self.match

    @property
    def colours(self) -> Colours:
        return self.match.colours if self.match else ()

    def with_pictures(self, has_pictures: bool) -> "Saved":
        """For the game in play, and for later games on its board."""
        if self.match is None:
            return self
        board = self.answers._replace(game=self.match.board_name).with_pictures(has_pictures)
        match = self.match._replace(picture_spaces=board.has_pictures)
        return self._replace(match=match, answers=board._replace(game=self.answers.game))

    def without_just_pop(self) -> "Saved":
        """With the die of Just pop counted as a part of the game."""
        if not (self.match and self.just_pop):
            return self
        return self._replace(just_pop=None, match=self.match.with_dice_only(self.just_pop, len(self.match.actions)))

    def newest_game(self) -> PastGame | None:
        """The game in play as it stands, with its pops under Just pop."""
        match = self.without_just_pop().match
        return match and PastGame.of(match)

    def archive_match(self) -> "Saved":
        """With the present game counted among the earlier ones."""
        game = self.newest_game()
        return self._replace(match=None, just_pop=None).with_past_game(game) if game else self

    def with_past_game(self, game: PastGame) -> "Saved":
        won = []
        if winner := game.winner:
            name, called = game.record.names.get(winner, ""), dict(game.colours).get(winner)
            won.append(Result(game.number, winner, name, game.faces, called))
        return self._replace(
            results=(*won, *self.results)[:RECENT_WINNERS],
            faces=add_faces(self.faces, game.faces),
            totals=self.totals.with_game(game),
        )


class Activity(NamedTuple):
    """What the box is doing that the position does not show."""

    rolling: bool = False
    robot_waits: bool = False  # a robot has the turn, and will not pop until somebody presses
    look_seconds: float = 0  # how long a result shows before it takes a press
    quiet_seconds: float = 0  # a tap on the page counts only this long after the last one


class Snapshot(NamedTuple):
    """What has been shown. A command from the page must quote the stamp of the position it was meant for."""

    stamp: str
    saved: Saved
    saving: bool
    activity: Activity = Activity()
