"""Set-up's questions as data. The box asks them one by one, and the page lays them out as a form."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from engine.die import Die
from engine.editions import editions
from engine.head_start import sizes
from engine.lap import LapGame
from engine.rules import COLOURS, FLAG, LEVELS, LITTLE, NUMBERS, OFF, OTHER_COLOURS, Rule, clashing
from firmware.match.game_length import length_of
from firmware.match.head_starts import given, size_name, size_sentence
from firmware.match.saved import NOTHING, Answers, Seats
from firmware.match.seats import reseat
from firmware.message import Message, message

PERSON, NOBODY = "person", "nobody"
PLAIN, NUMBERED, WITH_PICTURES = "plain", "numbered", "pictures"
CARDS_ON_OFFER = (0, 3, 5, 8, 10, 15, 20)  # as a head start

# What a question's values are: a colour order, a number of cars, of spaces or of anything else, a special space, a die,
# or words.
Kind = Literal["seats", "cars", "side", "number", "space", "die", "words"]


class Option(NamedTuple):
    value: str
    label: Message
    note: Message | None = None


class SetUpQuestion(NamedTuple):
    name: str
    title: Message
    options: tuple[Option, ...]
    present: str  # the value that is offered first
    kind: Kind = "words"
    needs: str | None = None  # it does not matter while that rule is off
    dice_for: Mapping[str, tuple[str, ...]] = NOTHING  # each of these values is offered only with one of its dice

    @property
    def present_first(self) -> list[Option]:
        """The options with the present one first. Counts go on upwards from it, as most boards are close to it."""
        if self.kind in ("side", "space"):
            at = [option.value for option in self.options].index(self.present)
            return [*self.options[at:], *self.options[:at]]
        return sorted(self.options, key=lambda option: option.value != self.present)

    @property
    def present_option(self) -> Option:
        return next(option for option in self.options if option.value == self.present)

    @property
    def is_house_rule(self) -> bool:
        """Whether a question about a rule is one that most families leave alone."""
        return self.kind not in ("seats", "cars")


def with_game(last: Answers, game: str) -> Answers:
    """Just a die borrows the seats, without robots or little drivers. The next real game gets them back."""
    if game != Die.name:
        return last_real_game(last)._replace(game=game)
    if last.game == Die.name:
        return last
    return reseat(last, last.players, {})._replace(game=game, before_die=_seats(last))


def last_real_game(answers: Answers) -> Answers:
    """The answers as they were before Just a die. If no players had been chosen by then, the die's stay."""
    if not (seats := answers.before_die):
        return answers
    real = answers._replace(**seats._asdict()) if seats.players else reseat(answers, answers.players, seats.drivers)
    return real._replace(game=seats.game, before_die=None)


def with_drivers(answers: Answers, drivers: Mapping[str, str]) -> Answers:
    """If the game is Just a die, they are for the next real game."""
    real = last_real_game(answers)
    real = reseat(real, real.to_game().players, drivers)._replace(players=real.players)
    return answers._replace(before_die=_seats(real)) if answers.before_die else real


def _seats(answers: Answers) -> Seats:
    return Seats(answers.game, answers.players, answers.drivers, answers.names)


def which_game(answers: Answers) -> SetUpQuestion:
    options = tuple(Option(name, message(f"game.{name}")) for name in editions())
    return SetUpQuestion("game", message("set-up.game"), options, answers.game)


def which_colour(answers: Answers, seat: str) -> SetUpQuestion:
    options = tuple(Option(colour, message(f"colour.{colour}")) for colour in (seat, *OTHER_COLOURS))
    return SetUpQuestion(
        "colour", message("set-up.colour", colour=seat), options, dict(answers.seat_colours).get(seat, seat)
    )


def who_sits(answers: Answers, colour: str) -> SetUpQuestion:
    """A game without pawns has nothing for a robot or a little driver to do."""
    game = answers.to_game()
    kinds = (PERSON, LITTLE, NOBODY, *LEVELS) if game.board.pawns_each else (PERSON, NOBODY)
    options = tuple(Option(kind, sitter_name(kind)) for kind in kinds)
    present = answers.drivers.get(colour, PERSON) if colour in game.players else NOBODY
    return SetUpQuestion(
        "seat", message("set-up.seat", colour=colour), options, present if present in kinds else PERSON
    )


def sitter_name(kind: str) -> Message:
    return message("set-up.seat.robot", level=kind) if kind in LEVELS else message(f"set-up.seat.{kind}")


def who_starts(answers: Answers) -> SetUpQuestion:
    """Of its options, only the colours that have a seat can be taken."""
    options = tuple(Option(colour, message(f"colour.{colour}")) for colour in COLOURS)
    return SetUpQuestion("starter", message("set-up.starter"), options, next(iter(answers.to_game().players), ""))


def which_head_start(answers: Answers, colour: str) -> SetUpQuestion:
    """For a game with pawns. Each option's value is a size as text, and its note says that size in a sentence."""
    game, present = answers.to_game(), given(answers).get(colour, 0)
    offered = sizes(game) if isinstance(game, LapGame) else sorted({*CARDS_ON_OFFER, present})
    options = tuple(Option(str(size), size_name(game, size), size_sentence(game, size)) for size in offered)
    return SetUpQuestion("head-start", message("set-up.head-starts"), options, str(present))


def which_pawns(answers: Answers) -> SetUpQuestion:
    """For a game in which a player has more than one car."""
    options = tuple(Option(kind, message(f"set-up.pawns.{kind}")) for kind in (PLAIN, NUMBERED))
    return SetUpQuestion("pawns", message("set-up.pawns"), options, NUMBERED if answers.numbered_cars else PLAIN)


def which_spaces(has_pictures: bool) -> SetUpQuestion:
    """For a board that may have picture spaces."""
    options = tuple(Option(kind, message(f"set-up.spaces.{kind}")) for kind in (PLAIN, WITH_PICTURES))
    return SetUpQuestion("spaces", message("set-up.spaces"), options, WITH_PICTURES if has_pictures else PLAIN)


def rule_questions(answers: Answers, pop_seconds: float | None = None) -> list[SetUpQuestion]:
    """One for each rule of the chosen game. A rule's words are `rule.NAME` and `rule.NAME.VALUE` in the catalogue.

    `pop_seconds` is the family's pace, for the minutes that each number of cars takes.
    """
    present = answers.every_rule()
    return [_rule_question(answers, rule, present[rule.name], pop_seconds) for rule in answers.edition.kind.RULES]


def rule_question(answers: Answers, name: str, pop_seconds: float | None = None) -> SetUpQuestion:
    """For asking the rules one by one: it leaves out the values that cannot go with the rules before it."""
    present, kind = answers.every_rule(), answers.edition.kind
    rule = next(rule for rule in kind.RULES if rule.name == name)
    question = _rule_question(answers, rule, present[name], pop_seconds)
    clashes = [clash for clash in kind.CLASHES if clash.second == name]
    options = tuple(option for option in question.options if not clashing(clashes, present | {name: option.value}))
    not_on_the_die = [value for value, dice in question.dice_for.items() if present["die"] not in dice]
    options = tuple(option for option in options if option.value not in not_on_the_die)
    first = options[0].value if question.present in not_on_the_die else question.present
    return question._replace(options=options, present=first)


def board_rules(answers: Answers) -> list[str]:
    """What a family can check against its board: the count, the die, and the special spaces that it should have."""
    present, rules = answers.every_rule(), answers.edition.kind.RULES
    if "side" not in present:
        return []
    return [
        rule.name
        for rule in rules
        if rule.name in ("side", "die", "red_one") or (_kind(rule) == "space" and present[rule.name] != OFF)
    ]


def _rule_question(answers: Answers, rule: Rule, present: str, pop_seconds: float | None) -> SetUpQuestion:
    kind = _kind(rule)
    values = rule.offers[::-1] if kind == "cars" else rule.offers
    if kind == "seats":  # the same order, counted from another colour, is no other option
        values = tuple(order for order in values if order == present or order not in f"{present},{present}")
    if present not in values:
        values = (present, *values)
    options = tuple(_rule_option(answers, rule.name, kind, value, pop_seconds) for value in values)
    dice_for = _dice_with_each_face(answers) if rule.name == "again_on" else NOTHING
    return SetUpQuestion(rule.name, message(f"rule.{rule.name}"), options, present, kind, rule.needs, dice_for)


def _dice_with_each_face(answers: Answers) -> dict[str, tuple[str, ...]]:
    dice = [option.value for option in rule_question(answers, "die").options]
    return {face: tuple(die for die in dice if face in die.split(",")) for face in (FLAG, *NUMBERS)}


def _kind(rule: Rule) -> Kind:
    match rule.name:
        case "seats" | "cars" | "side" | "die" as name:
            return name
        case "warp" | "double":
            return "space"
    return "number" if rule.default.isdigit() else "words"


def _rule_option(answers: Answers, rule: str, kind: Kind, value: str, pop_seconds: float | None) -> Option:
    match kind:
        case "seats":
            colours = tuple(message(f"colour.{colour}") for colour in value.split(","))
            return Option(value, message("list", items=colours))
        case "die":
            faces = tuple(message(f"face.{face}") for face in value.split(","))
            return Option(value, message("list", items=faces))
        case "cars":
            length = length_of(answers.with_rule(rule, value), pop_seconds)
            assert length
            return Option(value, length, message("rule.cars.note", count=int(value)))
        case "side":
            lap = len(COLOURS) * int(value)
            return Option(value, message("rule.side.count", count=int(value)), message("rule.side.note", lap=lap))
        case "space" if value == OFF:
            return Option(value, message("rule.space.off"))
        case "space":
            return Option(value, message("rule.space.count", count=int(value)))
        case "number":
            return Option(value, message(f"rule.{rule}.count", count=int(value)))
        case "words":
            return Option(value, message(f"rule.{rule}.{value}"))
