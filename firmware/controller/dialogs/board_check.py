"""Set-up's check of the board. A wrong colour order, lap or die would make the box's rulings wrong."""

from firmware import symbols
from firmware.controller.dialogs import rules
from firmware.controller.lists import Entry
from firmware.controller.question import Dialog, Question
from firmware.match.history import RED_ONE
from firmware.match.saved import Answers
from firmware.match.set_up import board_rules, rule_question
from firmware.message import Message, message
from firmware.scene.scene import Choice, Scene
from firmware.scene.views import BoardCheck

_TITLE = message("set-up.check")
_DIFFERS = Entry(False, "no", message("set-up.check.differs"))


def check_the_board(answers: Answers) -> Dialog[Answers]:
    """One picture shows it all. Only if that is wrong is each thing asked by itself."""
    first_time = () if answers.game in answers.matched else (message("say.check-board"),)
    choices = (_as_it_is(answers), _DIFFERS.as_choice(_TITLE))
    if not (yield Question(Scene("board-check", choices, (_TITLE, *first_time), colours=answers.seat_colours))):
        answers = yield from rules.ask_rules(answers, board_rules(answers))
        answers = yield from rules.colour_order(answers)
    return answers.with_board_matched()


def _as_it_is(answers: Answers) -> Choice:
    game = answers.to_game()
    faces = tuple(RED_ONE if face == "1" and game.board.red_one else face for face in game.faces)
    steps = int(game.rules["side"]) if "side" in game.rules else None
    spaces = [name for name in board_rules(answers) if rule_question(answers, name).kind == "space"]
    marks = sorted((int(game.rules[name]), name) for name in spaces)
    speech: list[Message] = [message("say.clockwise"), *(message(f"colour.{colour}") for colour in game.seats)]
    if steps:
        speech += message("rule.side"), message("rule.side.count", count=steps)
    speech += message("rule.die"), *(message(f"say.face-{face}") for face in faces)
    for count, name in marks:
        speech += message(f"rule.{name}"), message("rule.space.count", count=count)
    view = BoardCheck(_TITLE, game.seats, steps, faces, tuple((count, symbols.mark(name)) for count, name in marks))
    return Choice(True, view, (*speech, message("say.board-is-right")))
