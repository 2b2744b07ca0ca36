"""Sets a game's rules on one sheet."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from engine.game import Game
from firmware.art import icons
from firmware.art.palette import GOLD, GREY, INK, MIST, PAPER, tint
from firmware.art.shapes import FACES
from firmware.printing.cards import draw_sign
from firmware.printing.pen import BOLD, RACING, Pen, text_width, wrapped
from firmware.printing.rules_text import Topic
from firmware.printing.sheets import HEIGHT, WIDTH, Sheet
from firmware.wording import words

_STRIP = 27  # the turn order and the die, above the topics
_PICTURE, _INDENT = 15, 20
_SIZE, _LEADING = 3.8, 5.0
_HEADING = 6.2


def sheet(game: Game[Any], topics: Sequence[Topic]) -> Sheet:
    return Sheet(words("card.title"), words("card.advice"), partial(_draw, game, topics))


def _draw(game: Game[Any], topics: Sequence[Topic], pen: Pen) -> None:
    _turn_order(pen, game.seats)
    _die(pen, game.faces)
    changed = {rule.name for rule in game.RULES if game.rules[rule.name] != rule.default}
    texts = [wrapped(topic.words, _SIZE, WIDTH - _INDENT) for topic in topics]
    heights = [max(_PICTURE, _HEADING + _LEADING * len(lines)) for lines in texts]
    gap = min((HEIGHT - _STRIP - sum(heights)) / len(topics), 11)
    top = _STRIP + gap / 2
    for index, (topic, lines, height) in enumerate(zip(topics, texts, heights, strict=True)):
        if index:
            pen.line([(_INDENT, top - gap / 2), (WIDTH, top - gap / 2)], GREY, 0.15)
        with pen.at(0, top):
            _topic(pen, topic, lines, topic.rule in changed)
        top += height + gap


def _turn_order(pen: Pen, seats: Sequence[str]) -> None:
    pen.box((0, 0, 93, _STRIP - 2), MIST, radius=4)
    pen.text(words("card.turn-order"), (5, 4.8), 3.8, RACING)
    for index, colour in enumerate(seats):
        x = 12 + 23 * index
        pen.seat(colour, (x, 13.5), 9)
        pen.text(words(f"colour.{colour}"), (x, 21.3), 3, align="centre")
        if index:
            pen.art(icons.MOVE, (x - 11.5, 13.5), 4.5, GREY)


def _die(pen: Pen, faces: Sequence[str]) -> None:
    pen.box((97, 0, 93, _STRIP - 2), MIST, radius=4)
    pen.text(words("card.die"), (102, 4.8), 3.8, RACING)
    for index, face in enumerate(faces):
        x = 107.5 + 14.4 * index
        pen.art(FACES[face], (x, 13.5), 10)
        pen.text(words(f"face.{face}"), (x, 21.3), 3, align="centre")


def _topic(pen: Pen, topic: Topic, lines: Sequence[str], is_house_rule: bool) -> None:
    middle = (_PICTURE / 2, _PICTURE / 2)
    if isinstance(topic.picture, str):
        draw_sign(pen, topic.picture, middle, _PICTURE)
    else:
        pen.box((0, 0, _PICTURE, _PICTURE), tint(GOLD, 0.7), radius=_PICTURE / 4)
        pen.art(topic.picture, middle, 0.64 * _PICTURE, INK, tint(GOLD, 0.7))
    pen.text(topic.heading, (_INDENT, 2.8), 4.8, RACING)
    if is_house_rule:
        left = _INDENT + text_width(topic.heading, 4.8, RACING) + 4
        pen.box((left, 0.5, 25, 4.6), INK, radius=2.3)
        pen.text(words("card.house-rule"), (left + 12.5, 2.8), 2.8, BOLD, PAPER, "centre")
    for index, line in enumerate(lines):
        pen.text(line, (_INDENT, _HEADING + _LEADING * (index + 0.5)), _SIZE)
