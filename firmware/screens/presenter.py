"""Draws a scene on the panel."""

from typing import assert_never

from firmware.scene import views
from firmware.scene.scene import Scene
from firmware.screens import die, invitation, pages, story
from firmware.screens.canvas import Canvas


def draw(canvas: Canvas, scene: Scene) -> None:
    """The choice that the canvas's moment points at."""
    match scene.choices[canvas.moment.cursor].view:
        case views.Telling() as view:
            assert scene.tabletop
            story.telling(canvas, view, scene.tabletop)
        case views.Asking() as view:
            assert scene.tabletop
            story.asking(canvas, view, scene.tabletop)
        case views.Tumble() as view:
            die.tumble(canvas, view)
        case views.Landed() as view:
            die.landed(canvas, view)
        case views.Item() as view:
            pages.item(canvas, view)
        case views.LineUp() as view:
            pages.line_up(canvas, view)
        case views.Seating() as view:
            pages.seating(canvas, view)
        case views.Faces() as view:
            pages.faces(canvas, view)
        case views.Cards() as view:
            pages.cards(canvas, view)
        case views.Notice() as view:
            pages.notice(canvas, view)
        case views.WhoseTurn() as view:
            pages.whose_turn(canvas, view)
        case views.Podium() as view:
            pages.podium(canvas, view)
        case views.Tally() as view:
            pages.tally(canvas, view)
        case views.Invitation() as view:
            invitation.draw(canvas, view)
        case unknown:
            assert_never(unknown)
