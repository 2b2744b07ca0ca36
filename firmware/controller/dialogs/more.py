"""Set-up's More: a list of everything that has a good default, from which the family picks what to change."""

from collections.abc import Iterator

from firmware import symbols
from firmware.controller.context import Context
from firmware.controller.dialogs import head_starts, players, rules
from firmware.controller.lists import Entry, pick
from firmware.controller.question import Dialog, Question, in_colours
from firmware.match.commands import SetPictureSpaces
from firmware.match.game_length import length_of
from firmware.match.saved import Answers
from firmware.match.set_up import (
    NUMBERED,
    PLAIN,
    WITH_PICTURES,
    SetUpQuestion,
    rule_question,
    which_pawns,
    which_spaces,
    who_starts,
)
from firmware.message import message
from firmware.symbols import Symbol

_GO = Entry("go", "pop", message("set-up.go"))
MORE = Entry("more", "list", message("set-up.more"), row=symbols.repeated("dot", 3))


def go(context: Context, answers: Answers) -> Entry:
    """It says how long the game will take."""
    return _GO._replace(note=length_of(answers, context.saved.pop_seconds))


def more(context: Context, answers: Answers) -> Dialog[Answers]:
    """Once something has been asked, Go comes first, so that POP alone leaves the list."""
    entries = [*_entries(context, answers), go(context, answers)]
    while (name := (yield _in_its_colours(answers, pick("more", MORE.label, entries)))) != _GO.value:
        if name == "seats":
            answers = yield from rules.colour_order(answers)
        else:
            answers = yield from in_colours(answers.seat_colours, _change(context, answers, name))
        entries = [go(context, answers), *_entries(context, answers)]
    return answers


def picture_spaces(context: Context) -> Dialog[SetPictureSpaces | None]:
    """Set-up's question, for the game in play."""
    had_pictures = context.match.picture_spaces
    has_pictures = (yield _which_spaces(had_pictures)) == WITH_PICTURES
    return None if has_pictures == had_pictures else SetPictureSpaces(has_pictures)


def _in_its_colours(answers: Answers, question: Question) -> Question:
    return question._replace(scene=question.scene._replace(colours=answers.seat_colours))


def _entries(context: Context, answers: Answers) -> Iterator[Entry]:
    """Only what this game has, with what an evening needs most often first."""
    game = answers.to_game()
    if "cars" in game.rules:
        yield _entry(rule_question(answers, "cars", context.saved.pop_seconds), "clock")
    yield _entry(who_starts(answers), symbols.seat(game.players[0]))
    if game.board.pawns_each:
        yield Entry("head-starts", "hop", message("set-up.head-starts"))
    else:  # there was no board to check
        yield Entry("seats", "paints", message("rule.seats"))
    if game.board.pawns_each > 1:
        yield _entry(which_pawns(answers), symbols.car(1))
    if answers.may_have_pictures:
        yield _entry(which_spaces(answers.has_pictures), symbols.space(symbols.SPACE_PICTURES[0]))
    if rules.has_house_rules(answers):
        yield Entry("house-rules", "list", message("set-up.house-rules"))


def _entry(question: SetUpQuestion, icon: Symbol) -> Entry:
    return Entry(question.name, icon, question.title, question.present_option.label)


def _change(context: Context, answers: Answers, name: str) -> Dialog[Answers]:
    match name:
        case "starter":
            return (yield from players.starter(answers))
        case "head-starts":
            return (yield from head_starts.choose(answers))
        case "pawns":
            return answers._replace(numbered_cars=(yield _which_pawns(answers)) == NUMBERED)
        case "spaces":
            return answers.with_pictures((yield _which_spaces(answers.has_pictures)) == WITH_PICTURES)
        case "house-rules":
            return (yield from rules.house_rules(answers))
    return (yield from rules.ask_rules(answers, [name], context.saved.pop_seconds))


def _which_pawns(answers: Answers) -> Question:
    question = which_pawns(answers)
    icons: dict[str, Symbol] = {PLAIN: "car", NUMBERED: symbols.car(1)}
    entries = [Entry(option.value, icons[option.value], option.label) for option in question.present_first]
    return pick(question.name, question.title, entries)


def _which_spaces(has_pictures: bool) -> Question:
    """Each choice shows a piece of track: bare spaces, or the first few pictures."""
    question = which_spaces(has_pictures)
    tracks: dict[str, tuple[Symbol, ...]] = {
        PLAIN: symbols.repeated("dot", 4),
        WITH_PICTURES: tuple(map(symbols.space, symbols.SPACE_PICTURES[:4])),
    }
    entries = [
        Entry(option.value, tracks[option.value][0], option.label, row=tracks[option.value][1:])
        for option in question.present_first
    ]
    return pick(question.name, question.title, entries)
