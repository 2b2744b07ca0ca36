"""A game as plain text: headers, a blank line, then one action a line."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from types import MappingProxyType
from typing import Any, NamedTuple

from engine.actions import VERBS
from engine.catalogue import EVERY_GAME, new_game
from engine.editions import editions
from engine.errors import BadRecord, BadSetup, GameError, quoted, unknown
from engine.events import Events
from engine.game import Game
from engine.rules import COLOURS, DRIVERS

LONGEST_NAME = 16  # characters as people see them: a letter with its accents, a flag or an emoji is one
MOST_CODE_POINTS = 160  # in a name; the longest emoji have ten each
LONGEST_LINE = 1000  # without its comment
HEADERS = ("game", "players", "rules", "drivers", "name")

_LINE_END = "\r\n|[\r\n\x85\u2028\u2029]"
_DIRECTION_CONTROLS = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
_PLAIN_PUNCTUATION = str.maketrans(
    dict.fromkeys(",\"'\u2018\u2019\u201a\u201c\u201d\u201e", " ")
    | dict.fromkeys("\u2010\u2011\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u00ad\u200b\u200e\u200f\u2060\ufeff", "")
)


class Record(NamedTuple):
    game: Game[Any]
    actions: tuple[str, ...]
    names: Mapping[str, str] = MappingProxyType({})  # colour -> the player's name
    drivers: Mapping[str, str] = MappingProxyType({})  # colour -> the computer's level

    @property
    def players(self) -> tuple[str, ...]:
        """Those who began the game, and then those who joined it."""
        return _with_latecomers(self.game, self.actions)

    def positions(self) -> Iterator[tuple[Any, Events]]:
        """The position after each action, and what happened."""
        position = self.game.start
        for action in self.actions:
            position, events = self.game.play(position, action)
            yield position, events

    def end(self) -> Any:
        """The position after the last action."""
        position = self.game.start
        for action in self.actions:
            position, _ = self.game.play(position, action)
        return position


def _with_latecomers(game: Game[Any], actions: Iterable[str]) -> tuple[str, ...]:
    joined = (words[1] for words in map(str.split, actions) if words[:1] == ["join"] and words[1:])
    return tuple(dict.fromkeys((*game.players, *joined)))


def check_name(text: str) -> str:
    """A player's name, trimmed. An empty one means no name. Raises BadSetup."""
    name = text.strip()
    if len(name) > LONGEST_NAME:
        _check_length(name)
    for character in name:
        if unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp") or character in _DIRECTION_CONTROLS:
            code = f"U+{ord(character):04X}"
            words = f"a name cannot hold a line break or control character ({code})"
            raise BadSetup(words, why="name-not-text", code=code)
    return name


def _check_length(name: str) -> None:
    from wcwidth import iter_graphemes  # slow to load, and few names need it

    length = sum(1 for _ in iter_graphemes(name))
    if length > LONGEST_NAME:
        words = f"a name has at most {LONGEST_NAME} characters, and {quoted(name)} has {length}"
        raise BadSetup(words, why="name-too-long", most=LONGEST_NAME, name=quoted(name), length=length)
    if len(name) > MOST_CODE_POINTS:
        words = f"a name has at most {MOST_CODE_POINTS} code points, and this one has {len(name)}"
        raise BadSetup(words, why="name-too-many-marks")


def game_name(text: str) -> str:
    """The name of a game that was typed by name or by title. Raises BadSetup."""
    return _find_name(text, {name: kind.title for name, kind in EVERY_GAME.items()})


def edition_name(text: str) -> str:
    """The same for any edition, and so for any game. Raises BadSetup."""
    return _find_name(text, {name: edition.title for name, edition in editions().items()})


def _find_name(text: str, titles: Mapping[str, str]) -> str:
    typed = "-".join(_words(text)).replace("_", "-")
    for name, title in titles.items():
        if typed in (name, "-".join(_words(title))):
            return name
    raise BadSetup(unknown("game", typed, titles))


def write_record(record: Record) -> str:
    """The record's text, with every rule. Names and drivers of colours that never play are left out."""
    game, players = record.game, record.players
    lines = [f"game: {game.name}"]
    if game.players:
        lines.append(f"players: {' '.join(game.players)}")
    lines.append(f"rules: {_format_pairs(game.rules)}")
    if drivers := {colour: _checked_driver(record.drivers[colour]) for colour in players if colour in record.drivers}:
        lines.append(f"drivers: {_format_pairs(drivers)}")
    names = {colour: check_name(record.names.get(colour, "")) for colour in players}
    lines += [f"name: {colour} {name}" for colour, name in names.items() if name]
    return "\n".join([*lines, "", *(" ".join(action.split()) for action in record.actions), ""])


def _format_pairs(pairs: Mapping[str, str]) -> str:
    return " ".join(f"{key}={value}" for key, value in pairs.items())


class _Line(NamedTuple):
    number: int
    header: str  # empty for an action
    text: str  # what follows the header's colon, or the action


def read_record(text: str) -> Record:
    """The record that a text holds, with every action checked. Raises BadRecord."""
    lines = list(_read_lines(text))
    count = next((index for index, line in enumerate(lines) if not line.header), len(lines))
    headers, actions = _single_headers(lines[:count]), lines[count:]
    if "game" not in headers:
        raise _missing_header("'game: cars-trouble'", actions[:1] or lines[-1:])
    with _errors_at(headers["game"]):
        name = game_name(headers["game"].text)
    if "players" not in headers and EVERY_GAME[name].needs_players:
        raise _missing_header("'players: red green'", actions[:1] or lines[-1:])
    game = _read_game(name, headers)
    players = _with_latecomers(game, (line.text for line in actions))
    drivers = _read_drivers(players, headers["drivers"]) if "drivers" in headers else {}
    names = _read_names(players, (line for line in lines[:count] if line.header == "name"))
    return Record(game, tuple(_checked_actions(game, actions)), names, drivers)


def _missing_header(example: str, where: list[_Line]) -> BadRecord:
    """An error at the first action, or else at the last header."""
    if not where:
        return BadRecord(1, f"the record is empty: it must begin with a line such as {example}")
    [line] = where
    if line.header:
        return BadRecord(line.number, f"the record ends without a line such as {example}")
    return BadRecord(line.number, f"{quoted(line.text)} is not a header, and a line such as {example} must come first")


def _read_lines(text: str) -> Iterator[_Line]:
    for number, whole in enumerate(re.split(_LINE_END, text), 1):
        line = whole.partition("#")[0].strip()
        if len(line) > LONGEST_LINE:
            raise BadRecord(number, f"the line is longer than {LONGEST_LINE} characters")
        before, colon, after = line.partition(":")
        words = _words(before)
        if colon and words == ["name"]:
            yield _Line(number, "name", whole.partition(":")[2])
        elif colon and len(words) == 1 and words[0] not in VERBS:
            yield _Line(number, words[0], after)
        elif words and (header := words[0].partition("=")[0]) in HEADERS:
            raise BadRecord(number, f"a header needs a colon straight after its name, as in '{header}:'")
        elif words or colon:
            yield _Line(number, "", " ".join(_words(line)))


def _words(text: str) -> list[str]:
    """The words of a line, whatever their case and the spaces, commas and quotes around them."""
    return unicodedata.normalize("NFKC", text).translate(_PLAIN_PUNCTUATION).lower().split()


@contextmanager
def _errors_at(line: _Line) -> Iterator[None]:
    try:
        yield
    except GameError as error:
        raise BadRecord(line.number, str(error)) from None


def _single_headers(lines: Iterable[_Line]) -> dict[str, _Line]:
    headers: dict[str, _Line] = {}
    for line in lines:
        if line.header not in HEADERS:
            raise BadRecord(line.number, unknown("header", line.header, HEADERS))
        if line.header in headers:
            raise BadRecord(line.number, f"{line.header} is already given on line {headers[line.header].number}")
        if line.header != "name":
            headers[line.header] = line
    return headers


def _read_game(name: str, headers: Mapping[str, _Line]) -> Game[Any]:
    players_line = headers.get("players", _Line(0, "players", ""))
    players = _words(players_line.text)
    with _errors_at(players_line):
        game = new_game(name, players)
    if "rules" not in headers:
        return game
    with _errors_at(headers["rules"]):
        return new_game(name, players, _read_pairs(headers["rules"].text, "cars=2"))


def _read_pairs(text: str, example: str) -> dict[str, str]:
    """Reads `a=1 b=2,3`. A value runs up to the word before the next equals sign."""
    words = _words(text.replace("=", " = "))
    starts = [index - 1 for index, word in enumerate(words) if word == "="]
    if words and starts[:1] != [0]:
        raise BadSetup(f"{quoted(words[0])} is not a pair such as {example}")
    pairs: dict[str, str] = {}
    for start, end in zip(starts, [*starts[1:], len(words)], strict=False):
        key = words[start].replace("-", "_")
        if key in pairs:
            raise BadSetup(f"{quoted(key)} is given twice")
        pairs[key] = ",".join(words[start + 2 : end])
    return pairs


def _read_drivers(players: tuple[str, ...], line: _Line) -> dict[str, str]:
    with _errors_at(line):
        return {
            _checked_colour(players, colour): _checked_driver(level)
            for colour, level in _read_pairs(line.text, "green=hard").items()
        }


def _checked_driver(level: str) -> str:
    if level not in DRIVERS:
        raise BadSetup(unknown("driver", level, DRIVERS))
    return level


def _checked_colour(players: tuple[str, ...], colour: str) -> str:
    if colour not in COLOURS:
        raise BadSetup(unknown("colour", colour, players or COLOURS))
    if colour not in players:
        raise BadSetup(f"{colour} is not playing")
    return colour


def _read_names(players: tuple[str, ...], lines: Iterable[_Line]) -> dict[str, str]:
    names: dict[str, str] = {}
    for line in lines:
        with _errors_at(line):
            parts = line.text.split(None, 1)
            if len(parts) < 2:
                raise BadSetup("name needs a colour and a name, as in 'name: red Big Sister'")
            colour = _checked_colour(players, "".join(_words(parts[0])))
            if colour in names:
                raise BadSetup(f"{colour} has a name already")
            names[colour] = check_name(parts[1])
    return names


def _checked_actions(game: Game[Any], lines: Iterable[_Line]) -> Iterator[str]:
    position = game.start
    for line in lines:
        if line.header:
            raise BadRecord(line.number, f"{quoted(line.header + ':')} is not an action: headers come first")
        with _errors_at(line):
            position, _ = game.play(position, line.text)
        yield line.text
