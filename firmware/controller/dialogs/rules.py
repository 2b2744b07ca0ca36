"""Set-up's questions about the board, its colours and the rules. Each offers the last answer first."""

from collections.abc import Sequence

from engine.rules import NUMBERS, OFF
from firmware import symbols
from firmware.controller.lists import Entry, pick
from firmware.controller.question import Dialog, Question, in_colours
from firmware.match.history import RED_ONE
from firmware.match.saved import Answers
from firmware.match.set_up import Option, SetUpQuestion, board_rules, rule_question, rule_questions, which_colour
from firmware.message import message
from firmware.scene.scene import Choice, Scene
from firmware.scene.views import Faces, Seating, Stretch
from firmware.symbols import Icon, Symbol

_OTHER_COLOURS = Entry("other-colours", "paints", message("set-up.other-colours"))
_HOUSE_RULES = message("set-up.house-rules")
_DONE = Entry(None, "yes", message("set-up.house-rules.keep"))
_VALUE_ICONS: dict[str, Icon] = {
    "off": "no", "none": "no", "ask": "query", "far": "hop", "landing": "car", "fresh": "pop", "left": "move",
    "winner": "cup", "first": "child",
}  # fmt: skip
_RULE_ROWS: dict[str, tuple[Symbol, ...]] = {  # what each rule is about
    "flag_entry": (symbols.face("flag"), "out"),
    "first_out": ("car", "out"),
    "forced_entry": (symbols.face("6"), "out"),
    "one_enters": (symbols.face("1"), "out"),
    "three_tries": symbols.repeated("pop", 3),
    "warp_ends": ("warp", "bump", "warp"),
    "one_finishes": (symbols.face(RED_ONE), "lane"),
    "own_bump": (symbols.seat("red"), "bump", symbols.seat("red")),
    "extra_roll": (symbols.sign("oil"), "pop"),
    "again_on": ("pop", "again"),
    "detour_sign": (symbols.sign("works"), "back", symbols.sign("oil")),
    "limit_roll": (symbols.face("3"), symbols.sign("limit3")),
    "next_starter": ("lane", "again", "pop"),
}
_RULE_ICONS: dict[str, Symbol] = {
    **{name: row[0] for name, row in _RULE_ROWS.items()},
    "warp": "warp", "double": "double", "warp_ends": "bump", "own_bump": "bump",
}  # fmt: skip


def ask_rules(answers: Answers, names: Sequence[str], pop_seconds: float | None = None) -> Dialog[Answers]:
    """Asks about each rule in turn. One is skipped if the answers so far leave it no choice, or no effect."""
    for name in names:
        question = rule_question(answers, name, pop_seconds)
        if _is_worth_asking(answers, question):
            counting = (message(f"say.count-{question.kind}"),) if question.kind in ("side", "space") else ()
            scene = Scene(f"rule-{name}", _choices(answers, question), (question.title, *counting))
            answers = answers.with_rule(name, (yield Question(scene)))
    return answers


def house_rules(answers: Answers) -> Dialog[Answers]:
    """A list of them, each with its present answer. POP alone leaves it."""
    names = _house_rule_names(answers)
    while name := (yield pick("house-rules", _HOUSE_RULES, [_DONE, *_house_rule_entries(answers, names)])):
        answers = yield from ask_rules(answers, [name])
    return answers


def has_house_rules(answers: Answers) -> bool:
    return bool(_house_rule_entries(answers, _house_rule_names(answers)))


def colour_order(answers: Answers) -> Dialog[Answers]:
    """If the family names other colours, the order is then asked again in those colours."""
    while True:
        question = rule_question(answers, "seats")
        choices = (*_choices(answers, question), _OTHER_COLOURS.as_choice(question.title))
        order = yield Question(Scene("seats", choices, (question.title,), colours=answers.seat_colours))
        if order != _OTHER_COLOURS.value:
            return answers.with_rule("seats", order)
        answers = yield from in_colours((), _each_colour(answers))


def _each_colour(answers: Answers) -> Dialog[Answers]:
    """No two seats can have one colour."""
    called: dict[str, str] = {}
    for seat in answers.to_game().seats:
        question = which_colour(answers, seat)
        entries = [
            Entry(colour, symbols.seat(seat) if colour == seat else symbols.paint(colour), label)
            for colour, label, _ in question.present_first
            if colour not in called.values()
        ]
        called[seat] = yield pick(question.name, question.title, entries, seat)
    return answers.with_colours(called)


def _is_worth_asking(answers: Answers, question: SetUpQuestion) -> bool:
    return len(question.options) > 1 and not (question.needs and answers.every_rule()[question.needs] == OFF)


def _house_rule_names(answers: Answers) -> list[str]:
    """The die, and whatever else was checked against the board, has been asked already."""
    asked = ("die", *board_rules(answers))
    return [each.name for each in rule_questions(answers) if each.is_house_rule and each.name not in asked]


def _house_rule_entries(answers: Answers, names: Sequence[str]) -> list[Entry]:
    questions = (rule_question(answers, name) for name in names)
    return [
        Entry(each.name, _RULE_ICONS.get(each.name, "list"), each.title, each.present_option.label)
        for each in questions
        if _is_worth_asking(answers, each)
    ]


def _choices(answers: Answers, question: SetUpQuestion) -> tuple[Choice, ...]:
    return tuple(_choice(answers, question, option) for option in question.present_first)


def _choice(answers: Answers, question: SetUpQuestion, option: Option) -> Choice:
    value, label, title = option.value, option.label, question.title
    match question.kind:
        case "seats":
            seats = tuple(value.split(","))
            return Choice(value, Seating(title, seats), tuple(message(f"colour.{colour}") for colour in seats))
        case "die":
            faces = tuple(value.split(","))
            return Choice(value, Faces(title, faces), tuple(message(f"say.face-{face}") for face in faces))
        case "side" | "space":
            return Choice(value, _stretch(answers, question, option), (label,))
        case "cars":
            assert option.note
            entry = Entry(value, "clock", label, row=symbols.repeated("car", int(value)), speech=(option.note, label))
        case "number":
            entry = Entry(value, "board", label, row=symbols.repeated("dot", int(value)))
        case "words" if question.name == "red_one":
            one, *others = map(symbols.face, NUMBERS)
            entry = Entry(value, one if value == OFF else symbols.face(RED_ONE), label, row=tuple(others))
        case "words":
            entry = Entry(value, _VALUE_ICONS.get(value, "yes"), label, row=_RULE_ROWS.get(question.name, ()))
    return entry.as_choice(title)


def _stretch(answers: Answers, question: SetUpQuestion, option: Option) -> Stretch:
    """The picture marks only the special space that is being asked about."""
    rules = answers.every_rule() | {question.name: option.value}
    counted = 0 if option.value == OFF else int(option.value)
    marks = ((counted, symbols.mark(question.name)),) if counted and question.kind == "space" else ()
    starts = tuple(rules["seats"].split(",")[:2])
    return Stretch(question.title, option.label, starts, int(rules["side"]), counted, marks)
