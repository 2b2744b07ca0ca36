"""Show board: the whole position, and then each colour's pawns."""

from firmware.controller.context import Context
from firmware.controller.dialogs import track
from firmware.controller.narration import narrator_for
from firmware.controller.question import UNDO, Animation, Dialog, OnUndo, Question
from firmware.message import message
from firmware.pace import PAGE_SECONDS
from firmware.scene.scene import Choice, Scene, Speech
from firmware.scene.views import MapReport, NextPressHint, Series, Story

_MOST_LINES = 3


def show_board(context: Context) -> Dialog[None]:
    """UNDO closes it."""
    narrator, turn = narrator_for(context.match), context.match.position.turn

    def page(name: str, story: Story, speech: Speech) -> Question:
        views = [
            MapReport(part, NextPressHint(message("onward.more")), narrator.pieces) for part in _split_lines(story)
        ]
        scene = Scene(name, (Choice(None, Series(tuple(views)) if views[1:] else views[0]),), speech, (), story.colour)
        question = Question(scene, takes_next=True, on_undo=OnUndo.ANSWER)
        return question._replace(animation=Animation((PAGE_SECONDS,))) if views[1:] else question

    caption = message("story.board.next", colour=turn) if turn else message("story.board.end")
    whole = Story(message("story.board"), icon="board", other=turn, caption=caption)
    if (yield page("board", whole, (message("say.check"),))) == UNDO:
        return
    for colour in narrator.pieces.colours:
        if (
            yield page("board-colour", narrator.show_where_cars_stand(colour), narrator.say_where_cars_stand([colour]))
        ) == UNDO:
            return
    yield from track.offer_the_cards(context)


def _split_lines(story: Story) -> list[Story]:
    """Lines that do not fit on one page are shown on two."""
    if len(story.lines) <= _MOST_LINES:
        return [story]
    return [story._replace(lines=story.lines[:2]), story._replace(lines=story.lines[2:])]
