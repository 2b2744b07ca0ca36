"""The screens for lining up and fixing the board: a story on the left, beside the whole map."""

from engine.board import Pawn, Pieces
from firmware.scene.game_state import GameState
from firmware.scene.views import MapQuestion, MapReport, Story
from firmware.screens import lap_map, parts, race_map, typesetting
from firmware.screens.canvas import Canvas
from firmware.screens.font import SMALL
from firmware.wording import text


def draw_report(canvas: Canvas, view: MapReport, game_state: GameState) -> None:
    """The pawns that moved blink between where they stood and where they stand."""
    story = view.story
    parts.draw_heading(canvas, text(story.heading), story.colour)
    caption = text(story.caption or "")
    if story.groups:
        parts.draw_groups(canvas, story.groups)
        if not all(colours for _, colours in story.groups):
            parts.draw_caption(canvas, caption)
    elif story.lines:
        _draw_lines(canvas, story, top=18, most=3, ink=True)
    else:
        parts.draw_pictures(canvas, story.face, story.icon, story.other)
        parts.draw_caption(canvas, caption)
    parts.draw_footer(canvas, view.onward)
    if canvas.moment.blink and view.before and story.moves:
        _draw_map(canvas, game_state, story, view.before, moved=False)
    else:
        _draw_map(canvas, game_state, story, view.pieces, moved=True)


def draw_question(canvas: Canvas, view: MapQuestion, game_state: GameState) -> None:
    story = view.story
    parts.draw_question_background(canvas, text(story.heading), story.colour)
    parts.draw_pictures(canvas, story.face, story.icon, story.other, ink=False)
    _draw_lines(canvas, story, top=40, most=2, ink=False)
    _draw_map(canvas, game_state, story, view.pieces, moved=False)


def _draw_lines(canvas: Canvas, story: Story, top: int, most: int, ink: bool) -> None:
    """Each sentence gets one line, but a single sentence may take up to `most` lines."""
    left, pitch = 0 if ink else 1, SMALL.height + typesetting.LEADING
    room = (most if len(story.lines) == 1 else 1) * pitch - typesetting.LEADING
    for sentence in map(text, story.lines):
        height = min(typesetting.fitted(sentence, (SMALL,), parts.HALF - left, room).height, room)
        canvas.fit(sentence, (left, top, parts.HALF, top + height), (SMALL,), ink)
        top += pitch


def _draw_map(canvas: Canvas, game_state: GameState, story: Story, pieces: Pieces, moved: bool) -> None:
    lit = [*story.lit, *(Pawn(move.colour, move.end if moved else move.start) for move in story.moves)]
    if game_state.board.shape == "ring":
        race_map.draw(canvas, game_state.board, pieces, story.moves, [pawn.colour for pawn in lit], story.centre)
    else:
        players = [player.colour for player in game_state.players]
        lap_map.draw(canvas, game_state.board, players, pieces, story.moves, lit, dict(story.numbers))
