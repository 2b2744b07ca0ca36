"""Show board: the whole position, and then each colour's pawns."""

from firmware.message import Message, message
from firmware.scene.scene import Choice, Scene
from firmware.scene.views import Onward, Story, Telling
from firmware.table.dialogs import track
from firmware.table.games import narrator_for
from firmware.table.question import Context, Dialog, Question


def show_board(context: Context) -> Dialog[None]:
    narrator, turn = narrator_for(context.match), context.match.position.turn

    def page(name: str, story: Story, spoken: Message) -> Question:
        view = Telling(story, Onward(message("onward.more")), narrator.pieces)
        scene = Scene(name, (Choice(None, view),), (spoken,), seat=story.colour)
        return Question(scene, takes_next=True, rewinds=False)

    caption = message("story.board.next", colour=turn) if turn else message("story.board.end")
    yield page("board", Story(message("story.board"), icon="board", other=turn, caption=caption), message("say.check"))
    for colour in narrator.pieces.colours:
        yield page("board-colour", narrator.whereabouts(colour), message("say.cars", colour=colour))
    yield from track.offer_the_cards(context)
