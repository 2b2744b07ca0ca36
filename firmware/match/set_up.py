"""Set-up's questions as data. The box asks them one by one, and the page lays them out as a form."""

from typing import Literal, NamedTuple

from engine.catalogue import EVERY_GAME
from engine.duration import minutes
from engine.lap import LapGame
from engine.rules import COLOURS, LEVELS, LITTLE, Rule
from firmware.match.saved import Answers
from firmware.message import Message, message

PERSON, NOBODY = "person", "nobody"
PLAIN, NUMBERED = "plain", "numbered"

# What a question's values are: a colour order, a number of cars, of spaces or of anything else, a die, or words.
Kind = Literal["seats", "cars", "side", "number", "die", "words"]


class Option(NamedTuple):
    value: str
    label: Message
    note: Message | None = None


class SetUpQuestion(NamedTuple):
    name: str
    title: Message
    options: tuple[Option, ...]
    present: str  # the value of the option that stands unless the family picks another
    kind: Kind = "words"

    @property
    def is_house_rule(self) -> bool:
        """Whether a question about a rule is one that most families leave alone."""
        return self.kind not in ("seats", "cars")


def which_game(answers: Answers) -> SetUpQuestion:
    options = tuple(Option(name, message(f"game.{name}")) for name in EVERY_GAME)
    return SetUpQuestion("game", message("set-up.game"), options, answers.game)


def who_sits(answers: Answers, colour: str) -> SetUpQuestion:
    options = tuple(Option(kind, sitter_name(kind)) for kind in (PERSON, LITTLE, NOBODY, *LEVELS))
    present = answers.drivers.get(colour, PERSON) if colour in answers.to_game().players else NOBODY
    return SetUpQuestion("seat", message("set-up.seat", colour=colour), options, present)


def sitter_name(kind: str) -> Message:
    return message("set-up.seat.robot", level=kind) if kind in LEVELS else message(f"set-up.seat.{kind}")


def who_starts(answers: Answers) -> SetUpQuestion:
    """Of its options, only the colours that have a seat can be taken."""
    options = tuple(Option(colour, message(f"colour.{colour}")) for colour in COLOURS)
    return SetUpQuestion("starter", message("set-up.starter"), options, next(iter(answers.to_game().players), ""))


def which_pawns(answers: Answers) -> SetUpQuestion:
    """For a game in which a player has more than one car."""
    options = tuple(Option(kind, message(f"set-up.pawns.{kind}")) for kind in (PLAIN, NUMBERED))
    return SetUpQuestion("pawns", message("set-up.pawns"), options, NUMBERED if answers.numbered_cars else PLAIN)


def rule_questions(answers: Answers) -> list[SetUpQuestion]:
    """One for each rule of the chosen game. A rule's words are `rule.NAME` and `rule.NAME.VALUE` in the catalogue."""
    present = answers.every_rule()
    return [_rule_question(answers, rule, present[rule.name]) for rule in EVERY_GAME[answers.game].RULES]


def _rule_question(answers: Answers, rule: Rule, present: str) -> SetUpQuestion:
    kind = _kind(rule)
    values = rule.offers[::-1] if kind == "cars" else rule.offers
    if kind == "seats":  # the same order, counted from another colour, is no other option
        values = tuple(order for order in values if order == present or order not in f"{present},{present}")
    if present not in values:
        values = (present, *values)
    options = tuple(_rule_option(answers, rule.name, kind, value) for value in values)
    return SetUpQuestion(rule.name, message(f"rule.{rule.name}"), options, present, kind)


def _kind(rule: Rule) -> Kind:
    match rule.name:
        case "seats" | "cars" | "side" | "die" as name:
            return name
    return "number" if rule.default.isdigit() else "words"


def _rule_option(answers: Answers, rule: str, kind: Kind, value: str) -> Option:
    match kind:
        case "seats":
            colours = tuple(message(f"colour.{colour}") for colour in value.split(","))
            return Option(value, message("list", items=colours))
        case "die":
            faces = tuple(message(f"face.{face}") for face in value.split(","))
            return Option(value, message("list", items=faces))
        case "cars":
            game = answers.with_rule(rule, value).to_game()
            assert isinstance(game, LapGame)
            length = message("rule.cars.minutes", count=minutes(game))
            return Option(value, length, message("rule.cars.note", count=int(value)))
        case "side":
            lap = len(COLOURS) * int(value)
            return Option(value, message("rule.side.count", count=int(value)), message("rule.side.note", lap=lap))
        case "number":
            return Option(value, message(f"rule.{rule}.count", count=int(value)))
        case "words":
            return Option(value, message(f"rule.{rule}.{value}"))
