"""Sets a game's rules on one sheet."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from engine.game import Game
from firmware.art import icons
from firmware.art.palette import GOLD, GREY, INK, MIST, PAPER, SEAT_INKS, tint
from firmware.art.shapes import FACES
from firmware.match.history import RED_ONE
from firmware.match.saved import NOTHING
from firmware.printing.cards import draw_sign
from firmware.printing.pen import Pen
from firmware.printing.rules_text import Topic
from firmware.printing.sheets import HEIGHT, WIDTH, Sheet
from firmware.printing.typeface import BOLD, LEADING, RACING, sizes, text_width, wrapped
from firmware.wording import words

_STRIP = 27  # the turn order and the die, above the topics
_PICTURE, _INDENT = 15, 20
_LARGEST, _SMALLEST = 3.8, 3.0  # of the paragraphs, which all have one size
_LEAST_GAP, _MOST_GAP = 2, 11
_HEADING = 6.2


def sheet(game: Game[Any], topics: Sequence[Topic], usual: Mapping[str, str] = NOTHING) -> Sheet:
    """A house rule is one that differs from the `usual` of the edition."""
    changed = {rule.name for rule in game.RULES if game.rules[rule.name] != usual.get(rule.name, rule.default)}
    return Sheet(words("card.title"), words("card.advice"), partial(_draw, game, topics, changed))


def _draw(game: Game[Any], topics: Sequence[Topic], changed: set[str], pen: Pen) -> None:
    _draw_turn_order(pen, game.seats)
    _draw_die(pen, [RED_ONE if face == "1" and game.board.red_one else face for face in game.faces])
    size = next((size for size in sizes(_LARGEST, _SMALLEST) if _gap(topics, size) >= _LEAST_GAP), None)
    if not size:
        pen.complain(f"the rules of {game.title} are too long for one page")
        size = _SMALLEST
    gap = min(_gap(topics, size), _MOST_GAP)
    top = _STRIP + gap / 2
    for index, topic in enumerate(topics):
        if index:
            pen.line([(_INDENT, top - gap / 2), (WIDTH, top - gap / 2)], GREY, 0.15)
        with pen.at(0, top):
            _draw_topic(pen, topic, size, not changed.isdisjoint(topic.rules))
        top += _height(topic, size) + gap


def _gap(topics: Sequence[Topic], size: float) -> float:
    """The room that is left over for each topic."""
    return (HEIGHT - _STRIP - sum(_height(topic, size) for topic in topics)) / len(topics)


def _height(topic: Topic, size: float) -> float:
    return max(_PICTURE, _HEADING + _paragraph_height(topic, size))


def _paragraph_height(topic: Topic, size: float) -> float:
    return LEADING * size * len(wrapped(topic.words, size, WIDTH - _INDENT))


def _draw_turn_order(pen: Pen, seats: Sequence[str]) -> None:
    pen.box((0, 0, 93, _STRIP - 2), MIST, radius=4)
    pen.write(words("card.turn-order"), (5, 2.3, 83, 5), 3.8, RACING)
    for index, colour in enumerate(seats):
        x = 12 + 23 * index
        pen.seat(colour, (x, 13.5), 9)
        pen.write(words(f"colour.{colour}"), (x - 10.5, 19.3, 21, 4), 3, align="centre")
        if index:
            pen.art(icons.MOVE, (x - 11.5, 13.5), 4.5, GREY)


def _draw_die(pen: Pen, faces: Sequence[str]) -> None:
    pen.box((97, 0, 93, _STRIP - 2), MIST, radius=4)
    pen.write(words("card.die"), (102, 2.3, 83, 5), 3.8, RACING)
    for index, face in enumerate(faces):
        x = 107.5 + 14.4 * index
        pen.art(FACES[face], (x, 13.5), 10, SEAT_INKS["red"] if face == RED_ONE else INK)
        pen.write(words(f"face.{face}"), (x - 6.8, 19.3, 13.6, 4), 3, align="centre")


def _draw_topic(pen: Pen, topic: Topic, size: float, is_house_rule: bool) -> None:
    middle = (_PICTURE / 2, _PICTURE / 2)
    if isinstance(topic.picture, str):
        draw_sign(pen, topic.picture, middle, _PICTURE)
    else:
        pen.box((0, 0, _PICTURE, _PICTURE), tint(GOLD, 0.7), radius=_PICTURE / 4)
        pen.art(topic.picture, middle, 0.64 * _PICTURE, INK, tint(GOLD, 0.7))
    heading_room = min(text_width(topic.heading, 4.8, RACING), 110)
    pen.write(topic.heading, (_INDENT, -0.2, heading_room, 6), 4.8, RACING)
    if is_house_rule:
        _draw_house_rule_mark(pen, _INDENT + heading_room + 4)
    pen.write(topic.words, (_INDENT, _HEADING, WIDTH - _INDENT, _paragraph_height(topic, size)), size)


def _draw_house_rule_mark(pen: Pen, left: float) -> None:
    mark = words("card.house-rule")
    room = min(text_width(mark, 2.8, BOLD), WIDTH - left - 5)
    pen.box((left, 0.5, room + 5, 4.6), INK, radius=2.3)
    pen.write(mark, (left + 2.5, 0.5, room, 4.6), 2.8, BOLD, PAPER)
