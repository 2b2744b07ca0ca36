"""Draws a scene on the panel."""

from typing import assert_never

from firmware.scene import views
from firmware.scene.moment import Moment
from firmware.scene.scene import Scene
from firmware.screens import (
    board_check,
    die,
    invitation,
    pages,
    pawn_move,
    podium,
    race_strip,
    standing,
    turn,
    whole_map,
)
from firmware.screens.canvas import HEIGHT, WIDTH, Canvas
from firmware.wording import with_colours


def draw(canvas: Canvas, scene: Scene) -> None:
    """Draws the choice and the picture that `canvas.moment` selects."""
    with with_colours(scene.colours or ()):
        _draw(canvas, scene)


def _draw(canvas: Canvas, scene: Scene) -> None:
    match scene.picture_at(canvas.moment):
        case views.PawnMove() as view:
            assert scene.game_state
            if scene.game_state.board.shape == "ring":
                race_strip.draw(canvas, scene.game_state.pieces, view)
            else:
                pawn_move.draw(canvas, scene.game_state.board, view)
        case views.Instruction() as view:
            turn.draw_instruction(canvas, view)
        case views.WhatToPress() as view:
            turn.draw_what_to_press(canvas, view)
        case views.Wave() as view:
            turn.draw_wave(canvas, view)
        case views.Consequence() as view:
            turn.draw_consequence(canvas, view)
        case views.WholeMap() as view:
            assert scene.game_state
            whole_map.draw(canvas, view, scene.game_state)
        case views.Tumble() as view:
            die.draw_tumble(canvas, view)
        case views.Landed() as view:
            die.draw_landed(canvas, view)
        case views.Item() as view:
            pages.draw_item(canvas, view)
        case views.LineUp() as view:
            pages.draw_line_up(canvas, view)
        case views.BoardCheck() as view:
            board_check.draw(canvas, view)
        case views.Seating() as view:
            pages.draw_seating(canvas, view)
        case views.Stretch() as view:
            pages.draw_stretch(canvas, view)
        case views.Faces() as view:
            pages.draw_faces(canvas, view)
        case views.SignCards() as view:
            pages.draw_sign_cards(canvas, view)
        case views.Notice() as view:
            pages.draw_notice(canvas, view)
        case views.PanelCheck() as view:
            pages.draw_panel_check(canvas, view)
        case views.WhoseTurn() as view:
            turn.draw_whose_turn(canvas, view)
        case views.Podium() as view:
            podium.draw_podium(canvas, view)
        case views.Winner() as view:
            podium.draw_winner(canvas, view)
        case views.Prize() as view:
            podium.draw_prize(canvas, view)
        case views.Standing() as view:
            standing.draw_standing(canvas, view)
        case views.Placed() as view:
            standing.draw_placed(canvas, view)
        case views.Tally() as view:
            pages.draw_tally(canvas, view)
        case views.Invitation() as view:
            invitation.draw(canvas, view)
        case unknown:
            assert_never(unknown)


def pixels(scene: Scene) -> list[list[bool]]:
    """The scene's first picture, row by row."""
    canvas = Canvas(Moment(choices=len(scene.choices)))
    draw(canvas, scene)
    return [[bool(canvas.image.getpixel((x, y))) for x in range(WIDTH)] for y in range(HEIGHT)]
