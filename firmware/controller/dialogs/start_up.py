"""What the box asks after power-on."""

from firmware.controller.context import Context
from firmware.controller.dialogs import just_pop, track
from firmware.controller.dialogs.board import show_board
from firmware.controller.dialogs.podium import podium
from firmware.controller.dialogs.set_up import new_game, set_up
from firmware.controller.dialogs.turn import play_on
from firmware.controller.lists import Entry, notice
from firmware.controller.narration import changes, narrator_for
from firmware.controller.question import Dialog, Purpose, Question
from firmware.match.commands import Command
from firmware.message import message
from firmware.scene.scene import Choice, Scene
from firmware.scene.views import Notice, Story


def start_up(context: Context) -> Dialog[Command]:
    if context.saved.match is None:
        return (yield from set_up(context))
    if not context.match.follows_pawns:
        return (yield from just_pop.after_power_on(context))
    if context.match.ending_untold:
        return (yield from play_on(context, changes.recap(narrator_for(context.match))))
    if context.match.over:
        return (yield from podium(context, quietly=True))
    answer = yield _resume(context)
    if answer == "board":
        yield from show_board(context)
    if answer == "new" and (command := (yield from new_game(context))):
        return command
    yield from track.check_the_cards(context)
    return (yield from play_on(context, changes.recap(narrator_for(context.match))))


def show_notice(fault: Notice, context: Context) -> Dialog[None]:
    """A fault that was found while starting."""
    yield notice("notice", *fault)


def _resume(context: Context) -> Question:
    narrator, turn = narrator_for(context.match), context.match.position.turn
    hello = message("resume.title")
    play = Story(hello, turn, icon="pop", lines=(message("resume.play-on"), message(f"colour.{turn}")))
    board = Story(hello, turn, icon="board", lines=(message("resume.show-board"),))
    choices = (
        Choice("play", narrator.map_question(play), (message("say.resume"),)),
        Choice("board", narrator.map_question(board), (message("menu.show-board"),)),
        Entry("new", "new", message("menu.new-game")).as_choice(hello)._replace(by_hand=True),
    )
    return Question(Scene("resume", choices, seat=turn), purpose=Purpose.RESUME)
