"""Set-up's way to a game: which board, one picture to check it, who plays, and then Go or More.

Each question offers the last answer first.
"""

from engine.die import Die
from engine.head_start import HeadStarts
from firmware import symbols
from firmware.controller.context import Context
from firmware.controller.dialogs import head_starts, rules, track
from firmware.controller.dialogs.board_check import check_the_board
from firmware.controller.dialogs.more import MORE, go, more
from firmware.controller.dialogs.players import who_plays
from firmware.controller.lists import BACK, Entry, as_choices, pick
from firmware.controller.question import GO_BACK, LANGUAGES, Dialog, Question, change_questions, in_colours
from firmware.match.commands import Start
from firmware.match.fairness import suggestion
from firmware.match.head_starts import given, with_head_starts
from firmware.match.line_ups import keep_opposite
from firmware.match.saved import Answers
from firmware.match.set_up import last_real_game, rule_question, which_game, with_game
from firmware.match.track import has_track
from firmware.message import message
from firmware.scene.scene import Choice, Scene
from firmware.scene.views import Item, Series

_BACK_CHOICE = BACK._replace(value=GO_BACK).as_choice(message("set-up.title"))
_READY = message("set-up.ready")
_LANGUAGE = Entry(LANGUAGES, "globe", message("menu.language"))


def set_up(context: Context) -> Dialog[Start]:
    """Every question that has choices also has a way back to the one before."""
    return change_questions(
        _questions(context), lambda asked: asked._replace(back_choice=_BACK_CHOICE if asked.scene.choices[1:] else None)
    )


def _questions(context: Context) -> Dialog[Start]:
    last = context.saved.answers
    answers = with_game(last, (yield _which_game(context)))
    if answers.game == Die.name:
        return (yield from _just_a_die(context, answers))
    answers = keep_opposite((yield from check_the_board(answers)), last_real_game(last))
    answers = yield from in_colours(answers.seat_colours, who_plays(answers))
    return (yield from (_lay_the_track if has_track(answers.game) else _go_or_more)(context, answers))


def _just_a_die(context: Context, answers: Answers) -> Dialog[Start]:
    """Two players take turns in the same way whatever the colour order, so they are not asked for it."""
    answers = yield from rules.ask_rules(answers, ["die"])
    answers = answers.with_rule("again_on", rule_question(answers, "again_on").present)  # the new die may lack the face
    answers = yield from in_colours(answers.seat_colours, who_plays(answers))
    if not answers.players:
        return Start(answers)
    if len(answers.players) > 2:
        answers = yield from rules.colour_order(answers)
    return (yield from _go_or_more(context, answers))


def _go_or_more(context: Context, answers: Answers) -> Dialog[Start]:
    suggested = suggestion(context.saved, answers)
    answer = yield _ready(context, answers, suggested)
    if answer != MORE.value:
        return Start(with_head_starts(answers, suggested) if answer is True else answers)
    changed = yield from more(context, answers)
    if given(changed) != given(answers):
        return Start(changed)
    return Start((yield from head_starts.suggest(changed, suggestion(context.saved, changed))))


def _ready(context: Context, answers: Answers, suggested: HeadStarts) -> Question:
    """A suggested head start costs no press: Go is then offered first without it, and then with it."""
    if not suggested:
        return pick("ready", _READY, [go(context, answers), MORE])
    question = head_starts.offer(answers, suggested)
    choices = []
    for choice, chosen in zip(question.scene.choices, (answers, with_head_starts(answers, suggested)), strict=True):
        then_go = go(context, chosen).as_choice(_READY)
        assert isinstance(choice.view, Series)
        assert isinstance(then_go.view, Item)
        pictures = (*choice.view.pictures, then_go.view)
        choices.append(Choice(choice.value, Series(pictures), choice.speech + then_go.speech))
    return question._replace(scene=question.scene._replace(name="ready", choices=(*choices, MORE.as_choice(_READY))))


def _lay_the_track(context: Context, answers: Answers) -> Dialog[Start]:
    """The track is laid afresh each evening, so its question takes the place of Go."""
    answers = yield from head_starts.suggest(answers, suggestion(context.saved, answers))
    ways = track.ways(context, answers)
    way = yield pick("track", track.TITLE, [*ways[:2], MORE, *ways[2:]])
    if way == MORE.value:
        answers = yield from more(context, answers)
        way = yield pick("track", track.TITLE, ways)
    chosen = yield from track.follow_way(context, answers, way)
    return Start(answers._replace(track=chosen.track, deck=chosen.deck), chosen.dealt, chosen.just_pop)


def _which_game(context: Context) -> Question:
    """A new box also offers its languages here, since a family that cannot read it could not find them in the menu."""
    question = which_game(context.saved.answers)
    entries = [Entry(game.value, symbols.game(game.value), game.label) for game in question.present_first]
    choices = as_choices(question.title, entries)
    if context.saved.match is None:
        choices += (_LANGUAGE.as_choice(_LANGUAGE.label)._replace(by_hand=True),)
    return Question(Scene(question.name, choices, (question.title,)))
