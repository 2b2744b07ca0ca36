"""One page with the buttons and the screens of a turn, for those who cannot read yet."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from engine.deck import UNKNOWN
from engine.events import Move
from engine.game import Game
from engine.layouts import WAITING
from firmware import symbols
from firmware.art import icons
from firmware.art.palette import GOLD, INK, MIST, PAPER, SEAT_INKS
from firmware.match.history import Match
from firmware.match.saved import Saved
from firmware.message import message
from firmware.printing.pen import Pen
from firmware.printing.sheets import WIDTH, Sheet
from firmware.printing.typeface import BOLD
from firmware.scene.game_state import GameState, game_state_of
from firmware.scene.scene import Choice, Scene
from firmware.scene.views import Consequence, Instruction, Landed, PawnMove, View, WhoseTurn
from firmware.wording import colour_of, words

Panel = Callable[[Scene], Sequence[Sequence[bool]]]  # gives the pixels that the box shows for a scene

_BUTTONS = (("pop", icons.POP, SEAT_INKS["red"]), ("next", icons.NEXT, INK), ("undo", icons.UNDO, INK))
_COLUMNS, _COLUMN, _ROW = 3, 65, 42
_DOT = 56 / 128
_FIRST_SIGNS = ("limit2", "mater", "oil", "guido", "limit4", "works2", "mater", UNKNOWN, "limit5")
_THEN_POP = Consequence(None, ("yes", "pop"), message("story.then-pop"))
SCREENS_TOP = 58


def sheet(game: Game[Any], panel: Panel) -> Sheet:
    return Sheet(words("print.pictures"), words("print.pictures.advice"), partial(_draw, game, panel))


def _draw(game: Game[Any], panel: Panel, pen: Pen) -> None:
    for index, (button, icon, ink) in enumerate(_BUTTONS):
        with pen.at(index * _COLUMN, -3):
            pen.box((0, 0, 60, 39), MIST, radius=4)
            pen.disc((15, 13), 22, ink)
            pen.art(icon, (15, 12.7), 13, PAPER, ink)
            pen.write(words(f"ui.box.{button}"), (28, 9, 31, 8), 5, BOLD)
            pen.write(words(f"print.pictures.{button}"), (2, 25, 56, 13), 3.4, align="centre")
    has_starts = game.board.shape == "square"
    with pen.at(0, 39):
        _draw_hold(pen, WIDTH / 2 - 2 if has_starts else WIDTH)
    if has_starts:
        with pen.at(WIDTH / 2 + 2, 39):
            _draw_pawn_and_start(pen, game.seats[0], WIDTH / 2 - 2)
    colours = tuple((seat, colour_of(seat)) for seat in game.seats)
    for index, (name, view) in enumerate(_examples(game).items()):
        row, column = divmod(index, _COLUMNS)
        scene = Scene(name, (Choice(None, view),), game_state=_game_state(game, name == "picture"), colours=colours)
        with pen.at(column * _COLUMN, SCREENS_TOP + row * _ROW):
            pen.box((0, 0, 60, 32), INK, radius=2)
            pen.pixels(panel(scene), (2, 2), _DOT, PAPER)
            pen.write(words(f"print.pictures.{name}"), (0, 32.5, 60, 8.5), 3.3, align="centre")


def _draw_hold(pen: Pen, width: float) -> None:
    pen.box((0, 0, width, 16), MIST, radius=4)
    pen.art(icons.POP, (7.5, 8), 9, INK, MIST)
    pen.line([(14, 8), (20, 8)], GOLD, 2.4)
    pen.art(icons.NEXT, (26, 8), 8)
    pen.write(words("print.pictures.hold"), (33, 1, width - 35, 14), 3.3)


def _draw_pawn_and_start(pen: Pen, colour: str, width: float) -> None:
    pen.box((0, 0, width, 16), MIST, radius=4)
    pen.seat(colour, (8.5, 8), 10)
    pen.write(words("print.pictures.pawn"), (16, 1, width / 2 - 17, 14), 3.3)
    pen.start(colour, (width / 2 + 7, 8), 12)
    pen.write(words("print.pictures.start"), (width / 2 + 15, 1, width / 2 - 17, 14), 3.3)


def _game_state(game: Game[Any], picture_spaces: bool) -> GameState:
    """A game that has just begun. On a ring, its first cards are known."""
    state = game_state_of(Saved(match=Match(1, game, {}, {}, picture_spaces=picture_spaces)))
    assert state
    if game.board.shape != "ring":
        return state
    signs = (*_FIRST_SIGNS, *state.pieces.signs[len(_FIRST_SIGNS) :])
    return state._replace(pieces=state.pieces._replace(signs=signs))


def _examples(game: Game[Any]) -> dict[str, View]:
    """The screens, each by the name of its caption."""
    you = game.seats[0]
    face = min((face for face in game.faces if face.isdigit()), key=lambda face: abs(int(face) - 3))
    first: dict[str, View] = {"turn": WhoseTurn(you, None, robot=False), "die": Landed(you, face)}
    return first | (_race_examples(you) if game.board.shape == "ring" else _lap_examples(game, face))


def _race_examples(you: str) -> dict[str, View]:
    three = symbols.face("3")
    return {
        "drive": PawnMove(Move(you, 0, 3), three),
        "works": PawnMove(Move(you, 3, 6), three, extras=(symbols.back_by(2),)),
        "sign": PawnMove(Move(you, 5, 8), three, extras=(symbols.sign("oil"),), asking=True),
        "again": Consequence(you, (symbols.sign("oil"), "pop"), message("story.roll-again")),
        "repairs": Consequence(you, (symbols.sign("guido"), "leave"), message("story.beside-sign")),
        "token": Consequence(you, ("cup",), message("story.take-token")),
        "robot": _THEN_POP,
    }


def _lap_examples(game: Game[Any], face: str) -> dict[str, View]:
    you, rival, *_ = game.seats
    end = next(place for place in range(int(face) + 1, game.board.lap) if place % game.board.side == 1)
    move = PawnMove(Move(you, end - int(face), end), symbols.face(face))
    short, no_bump = message("story.truth.short"), message("story.truth.no-bump")
    return {
        "move": move,
        "picture": move,
        "number": move._replace(number=2),
        "choose": move._replace(asking=True),
        "out": PawnMove(Move(you, WAITING, 0), symbols.face(max(game.faces))),
        "bump": Consequence(rival, ("move", "garage"), message("story.bumped"), "bump"),
        "stuck": Instruction(you, face, "stop", caption=message("story.no-move")),
        "robot": _THEN_POP,
        "not-there": PawnMove(move.move._replace(end=end - 1), "query", asking=True, caption=short),
        "no-bump": PawnMove(Move(rival, 2, 2), extras=("no", "bump"), asking=True, caption=no_bump),
    }
